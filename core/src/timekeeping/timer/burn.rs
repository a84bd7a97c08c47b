//! The phase under way.

use crate::num::{Fx, mix};
use crate::time::{Instant, Millis};
use crate::timekeeping::clock::Presence;
use crate::timekeeping::plan::Phase;
use crate::timekeeping::record::Record;
use serde::{Deserialize, Serialize};

/// How a phase stood when its length last changed. Progress goes on from there, at a new pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    pub progress_65536ths: u16,
    pub left: Millis,
}

/// What decides when a phase ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Its own length.
    #[default]
    Alone,
    /// A person, as its length has run out.
    Overtime,
    /// The shared cycle.
    Together,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Burn {
    pub phase: Phase,
    pub began: Instant,
    pub length: Millis,
    /// How long its clock has run.
    pub elapsed: Millis,
    /// The part of that for which nobody was there.
    pub away: Millis,
    pub is_paused: bool,
    pub pace: Pace,
    #[serde(default)]
    pub mode: Mode,
    /// The part of `elapsed` that went by before it was joined.
    #[serde(default)]
    pub missed: Millis,
    /// As in [`Record`].
    #[serde(default)]
    pub is_continued: bool,
    /// The length that it had run to the end of, if it was made longer after that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reached: Option<Millis>,
}

impl Burn {
    pub fn new(phase: Phase, began: Instant, length: Millis) -> Self {
        let pace = Pace { progress_65536ths: 0, left: length };
        Self {
            phase,
            began,
            length,
            elapsed: Millis::ZERO,
            away: Millis::ZERO,
            is_paused: false,
            pace,
            mode: Mode::Alone,
            missed: Millis::ZERO,
            is_continued: false,
            reached: None,
        }
    }

    pub fn left(&self) -> Millis {
        self.length.less(self.elapsed)
    }

    pub fn progress(&self) -> Fx {
        let since_paced = self.pace.left.less(self.left()).share_of(self.pace.left);
        mix(Fx::from_bits(self.pace.progress_65536ths.into()), Fx::ONE, since_paced)
    }

    pub fn run(&mut self, time: Millis, presence: Presence) {
        self.elapsed = self.elapsed.plus(time);
        if presence == Presence::Away && self.phase == Phase::Focus {
            self.away = self.away.plus(time);
        }
    }

    pub fn set_length(&mut self, length: Millis) {
        let progress_65536ths = self.progress().to_bits().min(u16::MAX.into()) as u16;
        if self.left() == Millis::ZERO {
            self.reached.get_or_insert(self.length);
        }
        self.length = length;
        self.pace = Pace { progress_65536ths, left: self.left() };
    }

    /// Makes this its end, and what it has been its whole length.
    pub fn end_here(&mut self) {
        self.elapsed = self.elapsed.less(self.missed);
        self.missed = Millis::ZERO;
        self.length = self.length.min(self.elapsed);
    }

    /// What is remembered of it, if it ends now.
    pub fn record(&self) -> Record {
        Record {
            began: self.began,
            present: self.elapsed.less(self.away).less(self.missed),
            away: self.away,
            reached_end: self.reached.is_some() || self.left() == Millis::ZERO,
            needed: Millis(self.reached.unwrap_or(self.length).0.div_ceil(2)),
            is_continued: self.is_continued,
        }
    }
}
