//! What is remembered of a phase that is over.

use crate::time::{Instant, Millis};
use core::fmt;
use serde::{Deserialize, Serialize};

/// A phase that is over. Pauses are no part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// When it began. No two focuses share this, so it is also its identity.
    pub began: Instant,
    /// The time that is credited.
    pub present: Millis,
    /// The time that is not. Nobody is away from a rest.
    pub away: Millis,
    /// Whether it went on to its end, and was not skipped or put out.
    pub reached_end: bool,
    /// The time present that finishes it: half of its length, without overtime.
    pub needed: Millis,
    /// It ended once before, and was gone back to. This record replaces that one.
    pub is_continued: bool,
}

impl Record {
    /// A focus is finished if it reached its end, and you were there for half of it.
    pub fn is_finished(&self) -> bool {
        self.reached_end && self.present >= self.needed
    }

    /// Whole seconds credited.
    pub fn focused_s(&self) -> u32 {
        self.present.0 / 1000
    }

    /// Whole seconds away. With [`Record::focused_s`], they add up to its length.
    pub fn away_s(&self) -> u32 {
        self.length().0 / 1000 - self.focused_s()
    }

    /// The time present and away together.
    pub fn length(&self) -> Millis {
        self.present.plus(self.away)
    }

    /// The same, once its owner has said that they worked while away.
    pub fn with_away_counted(self) -> Self {
        Self { present: self.length(), away: Millis::ZERO, ..self }
    }

    /// The start of the question about time away: `You were away for 20 of its 25 minutes.`
    pub fn absence(&self) -> impl fmt::Display + use<> {
        let rounded = |length: Millis| length.0.saturating_add(30_000) / 60_000;
        let (away, whole) = (Millis(self.away_s() * 1000), self.length());
        fmt::from_fn(move |out| match (rounded(away), rounded(whole)) {
            (0, _) | (_, 0..=1) => write!(out, "You were away for {away} of its {whole}."),
            (away, whole) if away == whole => write!(out, "You were away for nearly all of its {whole} minutes."),
            (away, whole) => write!(out, "You were away for {away} of its {whole} minutes."),
        })
    }
}
