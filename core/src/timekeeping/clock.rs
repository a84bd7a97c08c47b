//! How much time has passed, and for how much of it someone could have been there.
//!
//! The real clock alone cannot tell: it runs on while a machine sleeps, and it can be set. So each look at it comes
//! with the machine's own count of time awake. What the real clock has gained on that count is a gap, and a long
//! gap is time **away**. Nobody needs to have been watching in between.

use crate::time::{Instant, Millis};
use serde::{Deserialize, Serialize};

/// A shorter gap is not time away.
pub const SHORTEST_AWAY: Millis = Millis::minutes(2);
/// Two clocks that are read one after the other disagree by less than this.
const JITTER: Millis = Millis(1000);

/// One look at a machine's clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    /// The real clock.
    pub wall: Instant,
    /// Differs for each machine, and for each time that it starts. 0 is for one that nothing is known of.
    pub boot: u64,
    /// How long it has been awake since it started. This stands still in sleep, and cannot be set.
    pub awake_ms: i64,
    /// How long it has slept since then, as far as it knows.
    pub asleep_ms: i64,
}

impl Reading {
    /// On a made-up machine that never sleeps and whose clock is never set.
    pub const fn steady(wall: Instant) -> Self {
        Self { wall, boot: 1, awake_ms: wall.0, asleep_ms: 0 }
    }
}

/// Whether someone could have been there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Present,
    Away,
}

/// The time between two readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Passage {
    /// Its parts in order, in milliseconds.
    pub stretches: [(Presence, u64); 2],
    /// The machine slept or its clock was set. Save now: a later reading could not tell when that was.
    pub has_gap: bool,
}

fn gap(length_ms: u64) -> (Presence, u64) {
    let is_away = length_ms >= u64::from(SHORTEST_AWAY.0);
    (if is_away { Presence::Away } else { Presence::Present }, length_ms)
}

/// Turns readings into passages of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Clock {
    seen: Reading,
    /// How far the real clock has gone backward. Going forward again by as much is a correction, in which no time
    /// passes. Two machines that share a timer and disagree about the time correct each other like this.
    set_back_ms: u64,
}

impl Clock {
    pub const fn at(seen: Reading) -> Self {
        Self { seen, set_back_ms: 0 }
    }

    pub fn seen(&self) -> Reading {
        self.seen
    }

    pub fn move_to(&mut self, now: Reading) -> Passage {
        let before = core::mem::replace(&mut self.seen, now);
        let wall_ms = now.wall.0.saturating_sub(before.wall.0);
        if now.boot == before.boot && now.awake_ms >= before.awake_ms {
            let awake_ms = now.awake_ms.abs_diff(before.awake_ms);
            let asleep_ms = now.asleep_ms.saturating_sub(before.asleep_ms).max(0).unsigned_abs();
            let jump_ms = wall_ms.saturating_sub_unsigned(awake_ms).saturating_sub_unsigned(asleep_ms);
            let gap = gap(asleep_ms.saturating_add(self.less_corrections(jump_ms)));
            let has_gap = jump_ms.unsigned_abs().max(asleep_ms) >= u64::from(JITTER.0);
            // It was awake when it was last seen.
            return Passage { stretches: [(Presence::Present, awake_ms), gap], has_gap };
        }

        let has_started_since = now.awake_ms <= wall_ms;
        if has_started_since {
            self.set_back_ms = 0;
        }
        // Otherwise this is another machine, which knows nothing of the one that looked last.
        let awake_ms = if has_started_since { now.awake_ms.unsigned_abs() } else { 0 };
        let gap = gap(self.less_corrections(wall_ms.saturating_sub_unsigned(awake_ms)));
        // It was off before it started.
        Passage { stretches: [gap, (Presence::Present, awake_ms)], has_gap: gap.0 == Presence::Away }
    }

    /// The part of what the real clock has gained that is time passing.
    fn less_corrections(&mut self, gained_ms: i64) -> u64 {
        let size_ms = gained_ms.unsigned_abs();
        if gained_ms < 0 {
            self.set_back_ms = self.set_back_ms.saturating_add(size_ms);
            return 0;
        }
        let corrected_ms = size_ms.min(self.set_back_ms);
        self.set_back_ms -= corrected_ms;
        size_ms - corrected_ms
    }
}
