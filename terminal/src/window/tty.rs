//! Taking over the terminal, writing to it without ever waiting, and giving it back.

use super::job;
use anyhow::{Context, Result};
use crossterm::terminal;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::Errno;
use rustix::stdio::stdout;
use rustix::termios::{QueueSelector, tcflush};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// Save the title; then the alternate screen, no cursor, no wrapping, and reports of mouse drags, focus and pastes.
const ENTER: &[u8] = b"\x1b[22;0t\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h\x1b[?1004h\x1b[?2004h";
/// Cancel any half-sent sequence and end any frame; then undo all of that.
const LEAVE: &[u8] =
    b"\x18\x1b[?2026l\x1b[0m\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l\x1b[23;0t";
/// A terminal that takes nothing for this long is not coming back.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long leaving waits for an answer that is owed, which the shell would otherwise take for typing.
const LAST_CALL: Duration = Duration::from_secs(2);
/// A terminal that has not answered in this long is not waited for.
const ANSWER_EXPIRES: Duration = Duration::from_secs(15);

/// What the threads know of the terminal.
pub struct Shared {
    is_taken: bool,
    /// When it was asked a question that it has yet to answer.
    asked: Option<Instant>,
}

static SHARED: Mutex<Shared> = Mutex::new(Shared { is_taken: false, asked: None });
static ANSWERED: Condvar = Condvar::new();

fn shared() -> MutexGuard<'static, Shared> {
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// If the terminal is ours, keeps it so until the guard is dropped.
pub fn hold() -> Option<MutexGuard<'static, Shared>> {
    Some(shared()).filter(|shared| shared.is_taken && !job::is_in_background())
}

impl Shared {
    fn is_answer_owed(&self) -> bool {
        self.asked.is_some_and(|asked| asked.elapsed() < ANSWER_EXPIRES)
    }
}

pub fn is_answer_owed() -> bool {
    shared().is_answer_owed()
}

pub fn note_answered() {
    shared().asked = None;
    ANSWERED.notify_all();
}

/// Returns when no answer is owed, or after `limit`.
pub fn wait_for_answer(limit: Duration) {
    drop(ANSWERED.wait_timeout_while(shared(), limit, |shared| shared.is_answer_owed()));
}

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

/// Gives the terminal back, waiting at most `patience` for it to take output and `last_call` for its answer.
fn restore_within(patience: Duration, last_call: Duration) {
    if !shared().is_taken {
        return;
    }
    match write_within(LEAVE, patience) {
        Ok([]) => wait_for_answer(last_call),
        // Frames that it has not read give up their room, so that it is put right if it ever reads again.
        Ok(_) if !job::is_in_background() => {
            let _ = tcflush(stdout(), QueueSelector::OFlush);
            let _ = write_some(LEAVE);
        }
        _ => {}
    }
    shared().is_taken = false;
    // In the background the line's modes are the shell's already.
    if !job::is_in_background() {
        let _ = terminal::disable_raw_mode();
    }
}

fn restore() {
    restore_within(PATIENCE, LAST_CALL);
}

/// Gives back as much of the terminal as can be without waiting.
pub fn abandon() {
    restore_within(Duration::ZERO, Duration::ZERO);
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
        job::wait_for_foreground()?;
        terminal::enable_raw_mode().context("cannot take over the terminal")?;
        shared().is_taken = true;
        self.pending = write_within(ENTER, PATIENCE)?.to_vec();
        Ok(())
    }

    /// Sends a question. Whoever reads its answer calls [`note_answered`].
    pub fn ask(&mut self, question: &[u8]) {
        shared().asked = Some(Instant::now());
        self.pending.extend(question);
        // If the terminal has gone, the first frame finds that out.
        let _ = self.send(PATIENCE);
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
        job::wait_for_foreground()?;
        restore_within(PATIENCE, Duration::ZERO);
        self.enter()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}
