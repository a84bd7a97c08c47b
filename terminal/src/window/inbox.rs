//! Everything that can wake the window, in one queue. Each source blocks in a thread of its own,
//! so a window with nothing to do does nothing.

use crate::store::{Paths, changes};
use anyhow::Result;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

/// A wait this short is slept through. Waking early costs as much as a frame's simulation, and nobody would see it.
const SHORT_WAIT: Duration = Duration::from_millis(35);

pub enum Message {
    Input(crossterm::event::Event),
    FilesChanged,
    Resized,
    Suspend,
    Continued,
    Quit,
}

pub struct Inbox {
    messages: Receiver<Message>,
    sender: Sender<Message>,
}

impl Inbox {
    /// Starts on all but the keyboard, so that no signal can find the terminal taken and nobody listening.
    pub fn open(paths: &Paths) -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        let [files, signalled, hung_up] = [(); 3].map(|()| sender.clone());
        changes::on_change(paths, move || _ = files.send(Message::FilesChanged));

        let mut signals =
            signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
        spawn(move || {
            signals.forever().try_for_each(|signal| {
                signalled.send(match signal {
                    SIGTSTP => Message::Suspend,
                    SIGCONT => Message::Continued,
                    SIGWINCH => Message::Resized,
                    _ => Message::Quit,
                })
            })
        });
        // crossterm spins on a closed terminal instead of failing, so that is watched for separately.
        spawn(move || {
            super::wait_for_hangup();
            hung_up.send(Message::Quit)
        });
        Ok(Self { messages, sender })
    }

    /// The next message, if there is one already.
    pub fn take(&self) -> Option<Message> {
        self.messages.try_recv().ok()
    }

    /// The next message, if one comes by then.
    pub fn wait_until(&self, due: Instant) -> Option<Message> {
        let wait = due.saturating_duration_since(Instant::now());
        if wait > SHORT_WAIT {
            return self.messages.recv_timeout(wait).ok();
        }
        sleep(wait);
        self.take()
    }

    pub fn listen_to_keyboard(&self) {
        let sender = self.sender.clone();
        spawn(move || {
            while let Ok(event) = crossterm::event::read() {
                sender.send(Message::Input(event))?;
            }
            sender.send(Message::Quit)
        });
    }
}
