//! Taking over the terminal, writing to it without ever waiting, and giving it back.

use anyhow::{Context, Result};
use crossterm::terminal;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::Errno;
use rustix::stdio::stdout;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// Save the title; then the alternate screen, no cursor, no wrapping, and reports of mouse drags, focus and pastes.
const ENTER: &[u8] = b"\x1b[22;0t\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h\x1b[?1004h\x1b[?2004h";
/// Cancel any half-sent sequence and end any frame; then undo all of that.
const LEAVE: &[u8] =
    b"\x18\x1b[?2026l\x1b[0m\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l\x1b[23;0t";
/// A terminal that takes nothing for this long is not coming back.
const PATIENCE: Duration = Duration::from_secs(2);

/// Writes what the terminal will take now, and says how much that was.
fn write_some(bytes: &[u8]) -> std::io::Result<usize> {
    static FLAGS: OnceLock<rustix::io::Result<OFlags>> = OnceLock::new();
    // The shell shares these flags, so they are only changed for a moment.
    let flags = (*FLAGS.get_or_init(|| fcntl_getfl(stdout())))?;
    fcntl_setfl(stdout(), flags | OFlags::NONBLOCK)?;
    let written = rustix::io::write(stdout(), bytes);
    fcntl_setfl(stdout(), flags)?;
    match written {
        Err(Errno::AGAIN | Errno::INTR) => Ok(0),
        other => Ok(other?),
    }
}

/// Writes as much as the terminal takes within `limit`, and returns the rest.
fn write_within(mut bytes: &[u8], limit: Duration) -> std::io::Result<&[u8]> {
    let start = Instant::now();
    loop {
        bytes = &bytes[write_some(bytes)?..];
        let Some(left) = limit.checked_sub(start.elapsed()).filter(|_| !bytes.is_empty()) else { return Ok(bytes) };
        let _ = poll(&mut [PollFd::new(&stdout(), PollFlags::OUT)], Timespec::try_from(left).ok().as_ref());
    }
}

/// Returns when whatever reads our output has gone.
pub fn wait_for_hangup() {
    while poll(&mut [PollFd::new(&stdout(), PollFlags::empty())], None) == Err(Errno::INTR) {}
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        let _ = write_within(LEAVE, PATIENCE);
        let _ = terminal::disable_raw_mode();
    }
}

/// The terminal, while it is ours. Dropping it, or a panic, gives it back.
pub struct Tty {
    /// What has yet to be written. While there is any, no new frame is made: a slow terminal drops frames.
    pub pending: Vec<u8>,
}

impl Tty {
    pub fn take() -> Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // Whichever thread it was, the others must not draw on.
            std::process::exit(101);
        }));
        let mut tty = Self { pending: Vec::new() };
        tty.enter()?;
        Ok(tty)
    }

    fn enter(&mut self) -> Result<()> {
        terminal::enable_raw_mode().context("cannot take over the terminal")?;
        self.pending = write_within(ENTER, PATIENCE)?.to_vec();
        Ok(())
    }

    /// Columns and rows. A terminal that does not know is taken to be the classic size.
    pub fn size() -> (usize, usize) {
        let size = rustix::termios::tcgetwinsize(stdout()).ok().filter(|size| size.ws_col > 0 && size.ws_row > 0);
        size.map_or((80, 24), |size| (size.ws_col.into(), size.ws_row.into()))
    }

    /// Sends what is pending, for at most `limit`. Nearly always that is one `write`.
    pub fn send(&mut self, limit: Duration) -> std::io::Result<()> {
        if !self.pending.is_empty() {
            let sent = self.pending.len() - write_within(&self.pending, limit)?.len();
            self.pending.drain(..sent);
        }
        Ok(())
    }

    /// Gives the terminal to the shell, and stops until `fg`.
    pub fn suspend(&mut self) -> Result<()> {
        restore();
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.enter()
    }

    /// Takes the terminal again, after a stop that gave no warning.
    pub fn retake(&mut self) -> Result<()> {
        restore();
        self.enter()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}
