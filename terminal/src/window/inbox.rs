//! Everything that can wake the window, in one queue. Each source blocks in a thread of its own,
//! so a window with nothing to do does nothing.

use super::decoder::Input;
use super::{detect, job, keyboard, tty};
use crate::keeper::Keeper;
use anyhow::Result;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

/// A wait this short is slept through. Waking early costs as much as a frame's simulation, and nobody would see it.
const SHORT_WAIT: Duration = Duration::from_millis(35);
/// How long the first frame waits to hear which colours the terminal has. A later answer changes the look.
const ANSWER_WITHIN: Duration = Duration::from_millis(400);
/// How long the window has to close by itself after a signal, whatever it is blocked on.
const TIME_TO_CLOSE: Duration = Duration::from_secs(3);

pub enum Message {
    Input(crossterm::event::Event),
    /// The terminal has said that it shows 24-bit colour.
    TrueColour,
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
    pub fn open(keeper: &Keeper) -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        let [files, signalled] = [(); 2].map(|()| sender.clone());
        keeper.on_change(move || _ = files.send(Message::FilesChanged));

        let mut signals =
            signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
        spawn(move || {
            for signal in signals.forever() {
                // Signals must still end the program when the window has closed.
                let _ = signalled.send(match signal {
                    SIGTSTP => Message::Suspend,
                    SIGCONT => Message::Continued,
                    SIGWINCH => Message::Resized,
                    _ => {
                        spawn(move || enforce(signal));
                        Message::Quit
                    }
                });
            }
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

    /// Starts on the keyboard, and gives the terminal a moment to answer what it was asked.
    pub fn listen_to_keyboard(&self) {
        let sender = self.sender.clone();
        spawn(move || {
            // It reads on when the window has closed, since an answer may yet be owed. An error is a hangup.
            let _ = keyboard::listen(|input| {
                if let Some(message) = message_for(input) {
                    let _ = sender.send(message);
                }
            });
            sender.send(Message::Quit)
        });
        tty::wait_for_answer(ANSWER_WITHIN);
    }
}

fn message_for(input: Input) -> Option<Message> {
    match input {
        Input::Event(event) => Some(Message::Input(event)),
        Input::Reply(reply) if detect::ends_answer(&reply) => {
            tty::note_answered();
            None
        }
        Input::Reply(reply) => detect::shows_true_colour(&reply).then_some(Message::TrueColour),
    }
}

/// Lets a signal end the program if the window does not. In the background it cannot: it is waiting for `fg`.
fn enforce(signal: i32) -> std::io::Result<()> {
    if !job::is_in_background() {
        sleep(TIME_TO_CLOSE);
    }
    tty::abandon();
    signal_hook::low_level::emulate_default_handler(signal)
}
