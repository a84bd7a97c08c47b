//! Tells keys from a terminal's replies, however the bytes are split and however late they come.
//!
//! Esc, Alt with a key, and every reply begin with the same byte. Bytes in doubt are held for a moment, and then
//! given out as keys. Even then an opening is remembered, so that the rest of a reply is still known for what it is.

mod sequence;
#[cfg(test)]
mod tests;

use crossterm::event::Event;
use sequence::{ESC, Front, PASTE_BEGINS, PASTE_ENDS};
use std::time::Duration;

/// Bytes that were sent together are seldom further apart than this, and keystrokes seldom closer.
const PAUSE: Duration = Duration::from_millis(50);
/// While the terminal owes an answer, how long a lone Esc is held, and how long anything else in doubt.
const ESCAPE_WHILE_OWED: Duration = Duration::from_millis(400);
const DOUBT_WHILE_OWED: Duration = Duration::from_secs(2);
/// Of a longer paste or reply, the middle is left out.
const MOST_HELD: usize = 1 << 16;
const CTRL_C: u8 = 0x03;

#[derive(Debug, PartialEq)]
pub enum Input {
    Event(Event),
    Reply(Vec<u8>),
}

#[derive(Default)]
pub struct Decoder {
    held: Vec<u8>,
    /// How many of the held bytes came before the first pause among them.
    pause: Option<usize>,
    /// How many of them have been given out as a key already.
    given: usize,
}

impl Decoder {
    /// Takes bytes that came after a `silence`, and returns all that they complete.
    pub fn feed(&mut self, bytes: &[u8], silence: Duration) -> Vec<Input> {
        if silence >= PAUSE && !self.held.is_empty() {
            self.pause.get_or_insert(self.held.len());
            // The way out of a paste that never ends.
            if bytes == [CTRL_C] && self.held.starts_with(PASTE_BEGINS) {
                *self = Self::default();
            }
        }
        if self.held.len() > MOST_HELD + PASTE_ENDS.len() {
            self.held.drain(MOST_HELD..self.held.len() - PASTE_ENDS.len());
        }
        self.held.extend(bytes);
        let mut inputs = Vec::new();
        while !self.held.is_empty() && self.take(sequence::front(&self.held, self.pause), &mut inputs) {}
        inputs
    }

    /// After how much silence to call [`Self::settle`], if anything is in doubt.
    pub fn patience(&self, is_answer_owed: bool) -> Option<Duration> {
        let patience = match self.held[..] {
            _ if !is_answer_owed => PAUSE,
            [ESC] => ESCAPE_WHILE_OWED,
            _ => DOUBT_WHILE_OWED,
        };
        let has_news = self.held.len() > self.given;
        (has_news && matches!(sequence::front(&self.held, self.pause), Front::Doubtful)).then_some(patience)
    }

    /// Nothing more came, so what was in doubt was typed.
    pub fn settle(&mut self) -> Vec<Input> {
        let mut inputs = Vec::new();
        while self.patience(false).is_some() {
            match sequence::key(&self.held, self.pause) {
                Front::Event(event, length) if length == self.held.len() => {
                    inputs.push(Input::Event(event));
                    self.given = length;
                    self.pause = Some(length);
                }
                key => {
                    self.take(key, &mut inputs);
                    inputs.extend(self.feed(&[], Duration::ZERO));
                }
            }
        }
        inputs
    }

    /// Moves the front of the held bytes to `inputs`, and says whether it was whole.
    fn take(&mut self, front: Front, inputs: &mut Vec<Input>) -> bool {
        let (input, length) = match front {
            Front::Event(event, length) => (Input::Event(event), length),
            Front::Reply(length) => (Input::Reply(self.held[..length].to_vec()), length),
            Front::Unfinished | Front::Doubtful => return false,
        };
        if length > self.given {
            inputs.push(input);
        }
        self.held.drain(..length);
        self.pause = self.pause.filter(|&pause| pause > length).map(|pause| pause - length);
        self.given = 0;
        true
    }
}
