//! Reading what the terminal sends, for as long as it is ours.

use super::decoder::{Decoder, Input};
use super::{job, tty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

/// Hands over each input as it comes. Returns when the terminal has gone.
pub fn listen(mut receive: impl FnMut(Input)) -> io::Result<()> {
    let mut keyboard = open()?;
    let mut decoder = Decoder::default();
    let mut buffer = [0; 4096];
    loop {
        let since = Instant::now();
        let inputs = if has_input(&keyboard, decoder.patience(tty::is_answer_owed()))? {
            match read(&mut keyboard, &mut buffer)? {
                Some(0) => return Ok(()),
                Some(length) => decoder.feed(&buffer[..length], since.elapsed()),
                None => {
                    std::thread::sleep(job::GLANCE);
                    continue;
                }
            }
        } else {
            decoder.settle()
        };
        for input in inputs {
            receive(input);
        }
    }
}

/// Reads without waiting. It finds nothing if the shell has the terminal, or had it and took the input.
fn read(keyboard: &mut File, buffer: &mut [u8]) -> io::Result<Option<usize>> {
    match tty::hold() {
        Some(_held) if has_input(keyboard, Some(Duration::ZERO))? => keyboard.read(buffer).map(Some),
        _ => Ok(None),
    }
}

/// The device that crossterm puts in raw mode.
fn open() -> io::Result<File> {
    let stdin = io::stdin();
    if stdin.is_terminal() { stdin.as_fd().try_clone_to_owned().map(File::from) } else { File::open("/dev/tty") }
}

/// Waits for something to read. With no `limit` that is the only way to return.
fn has_input(keyboard: &File, limit: Option<Duration>) -> io::Result<bool> {
    let limit = limit.and_then(|limit| Timespec::try_from(limit).ok());
    loop {
        match poll(&mut [PollFd::new(keyboard, PollFlags::IN)], limit.as_ref()) {
            Err(Errno::INTR) => {}
            ready => return Ok(ready? > 0),
        }
    }
}
