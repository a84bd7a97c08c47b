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
}

impl Burn {
    pub fn new(phase: Phase, began: Instant, length: Millis) -> Self {
        let pace = Pace { progress_65536ths: 0, left: length };
        Self { phase, began, length, elapsed: Millis::ZERO, away: Millis::ZERO, is_paused: false, pace }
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
        self.length = length;
        self.pace = Pace { progress_65536ths, left: self.left() };
    }

    /// What is remembered of it, if it ends now.
    pub fn record(&self) -> Record {
        let reached_end = self.left() == Millis::ZERO;
        Record { began: self.began, present: self.elapsed.less(self.away), away: self.away, reached_end }
    }
}
