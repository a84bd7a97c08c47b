//! A program on a pseudo-terminal, and an emulator that reads what it draws.

use crate::home::{BONFIRE, Home, eventually};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Signal};
use rustix::termios::{LocalModes, Winsize};
use rustix::{fs::OFlags, pty::OpenptFlags};
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

pub struct Terminal {
    pub child: Child,
    master: Option<File>,
    pub emulator: vt100::Parser,
    /// Every byte so far.
    pub received: Vec<u8>,
}

/// It has a spare column, because it cannot turn wrapping off.
fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), (columns + 1).try_into().unwrap(), 0)
}

impl Terminal {
    /// Opens the window, and waits for its first frame.
    pub fn bonfire(home: &Home, arguments: &[&str]) -> Self {
        let mut terminal = Self::open(home.program(BONFIRE).args(arguments), 80, 24);
        terminal.until("a frame", |terminal| terminal.count("\x1b[?2026l") > 0);
        terminal
    }

    pub fn open(command: &mut Command, columns: u16, rows: u16) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = rustix::pty::openpt(flags).unwrap();
        rustix::pty::unlockpt(&master).unwrap();
        rustix::fs::fcntl_setfl(&master, OFlags::NONBLOCK).unwrap();
        rustix::termios::tcsetwinsize(&master, Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let slave = || rustix::pty::ioctl_tiocgptpeer(&master, flags).unwrap();
        command.stdin(slave()).stdout(slave()).stderr(slave());
        let take_control =
            || Ok(rustix::process::setsid().and_then(|_| rustix::process::ioctl_tiocsctty(rustix::stdio::stdin()))?);
        // SAFETY: two bare system calls are safe between fork and exec.
        let child = unsafe { command.pre_exec(take_control) }.spawn().unwrap();
        Self { child, master: Some(master.into()), emulator: emulator(columns, rows), received: Vec::new() }
    }

    fn master(&self) -> &File {
        self.master.as_ref().unwrap()
    }

    pub fn press(&mut self, keys: &str) {
        self.master().write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        rustix::termios::tcsetwinsize(
            self.master(),
            Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        self.emulator = emulator(columns, rows);
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// The program's end of the terminal.
    fn line(&self) -> File {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        rustix::pty::ioctl_tiocgptpeer(self.master(), flags).unwrap().into()
    }

    /// Takes no more output, as after XOFF.
    pub fn stop_output(&self) {
        rustix::termios::tcflow(self.line(), rustix::termios::Action::OOff).unwrap();
    }

    /// Leaves no room for output until the next read.
    pub fn fill(&self) {
        let mut line = self.line();
        rustix::fs::fcntl_setfl(&line, OFlags::NONBLOCK).unwrap();
        // The kernel makes room once more, when it moves the first bytes along.
        for _ in 0..3 {
            while line.write(&[0; 64]).is_ok() {}
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    /// Whether the program has read all that was pressed.
    pub fn has_read_all(&self) -> bool {
        poll(&mut [PollFd::new(&self.line(), PollFlags::IN)], Some(&Default::default())) == Ok(0)
    }

    pub fn close(&mut self) {
        self.master = None;
    }

    /// What the program has written, waiting this long if there is nothing yet.
    pub fn read(&mut self, patience: Duration) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Some(master) = &self.master {
            let _ = poll(&mut [PollFd::new(master, PollFlags::IN)], patience.try_into().ok().as_ref());
            let _ = master.take(1 << 20).read_to_end(&mut bytes);
        }
        bytes
    }

    pub fn pump(&mut self) {
        let bytes = self.read(Duration::ZERO);
        self.emulator.process(&bytes);
        self.received.extend(bytes);
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_true: impl Fn(&Self) -> bool) {
        eventually(what, || {
            self.pump();
            is_true(self)
        });
    }

    #[track_caller]
    pub fn until_shows(&mut self, text: &str) {
        self.until(text, |terminal| terminal.text().contains(text));
    }

    pub fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// How often these bytes have been sent.
    pub fn count(&self, bytes: &str) -> usize {
        String::from_utf8_lossy(&self.received).matches(bytes).count()
    }

    pub fn exit(&mut self) -> ExitStatus {
        eventually("the program to exit", || {
            self.pump();
            self.child.try_wait().unwrap().is_some()
        });
        self.pump();
        self.child.wait().unwrap()
    }

    /// Whether cursor, colours, mouse, screen and line mode are as a shell expects them.
    pub fn is_restored(&self) -> bool {
        let screen = self.emulator.screen();
        let has_own_colours = (screen.fgcolor(), screen.bgcolor()) == Default::default();
        let is_plain = !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None;
        has_own_colours && is_plain && self.has_line_editing()
    }

    pub fn has_line_editing(&self) -> bool {
        let modes = rustix::termios::tcgetattr(self.master()).unwrap().local_modes;
        modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }
}
