//! The timer as version 1 of `timer.json` and of `bonfire.save` stored it. The save went by the order of fields
//! and variants, so these types are frozen, and share none with the present timer.

use super::burn::{Burn, Pace};
use crate::time::{Instant, Millis};
use crate::timekeeping::clock::{Clock, Reading};
use crate::timekeeping::plan::{Asked, Phase};
use serde::Deserialize;

/// Read one of these, and turn it into a [`Timer`](super::Timer).
#[derive(Deserialize)]
pub struct Timer {
    burn: Option<StoredBurn>,
    done: u8,
    seen: i64,
}

#[derive(Deserialize)]
struct StoredBurn {
    phase: StoredPhase,
    began: i64,
    length: u32,
    clock: StoredClock,
    paced_from: (u16, u32),
    asked: StoredAsked,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredPhase {
    Focus,
    Rest,
    LongRest,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredClock {
    Deadline(i64),
    PausedWith(u32),
}

#[derive(Deserialize)]
struct StoredAsked {
    focus: Option<u32>,
    rest: Option<u32>,
    long_rest: Option<u32>,
    rounds: Option<u8>,
}

impl From<Timer> for super::Timer {
    fn from(old: Timer) -> Self {
        let seen = Instant(old.seen);
        let clock = Clock::at(Reading { wall: seen, ..Reading::default() });
        let unlit = Self { clock, done: old.done, ..Self::UNLIT };
        let Some(stored) = old.burn else { return unlit };

        let phase = match stored.phase {
            StoredPhase::Focus => Phase::Focus,
            StoredPhase::Rest => Phase::Rest,
            StoredPhase::LongRest => Phase::LongRest,
        };
        let (left, is_paused) = match stored.clock {
            StoredClock::Deadline(deadline) => (Instant(deadline).since(seen), false),
            StoredClock::PausedWith(left) => (Millis(left), true),
        };
        let length = Millis(stored.length);
        let pace = Pace { progress_65536ths: stored.paced_from.0, left: Millis(stored.paced_from.1) };
        let burn =
            Burn { elapsed: length.less(left), is_paused, pace, ..Burn::new(phase, Instant(stored.began), length) };
        let asked = Asked {
            focus: stored.asked.focus.map(Millis),
            rest: stored.asked.rest.map(Millis),
            long_rest: stored.asked.long_rest.map(Millis),
            rounds: stored.asked.rounds,
            together: None,
        };
        Self { burn: Some(burn), asked, ..unlit }
    }
}
