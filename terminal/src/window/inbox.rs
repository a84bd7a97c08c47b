//! Everything that can wake the window, in one queue. Each source blocks in a thread of its own,
//! so a window with nothing to do does nothing.

use crate::store::{Paths, changes};
use anyhow::Result;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::spawn;

pub enum Message {
    Input(crossterm::event::Event),
    FilesChanged,
    Resized,
    Suspend,
    Continued,
    Quit,
}

pub struct Inbox {
    pub messages: Receiver<Message>,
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
