//! When to spend an update's spare time on the ring of kept views, and how much.

use bonfire_core::picture::memory::{Micros, Upkeep};
use bonfire_core::time::{Instant, Millis};

/// What an update leaves for its own frame, the sound and the system.
const RESERVED: Millis = Millis(13);
/// However slow the updates, one is never longer than this over the ring.
const MOST_SPENT: Millis = Millis(24);
/// Views whose colours are out of date are drawn again after this rest.
const REST: Millis = Millis(30_000);
/// After this long untouched the crank is not about to be turned, even if it is out.
const FORGOTTEN_AFTER: Millis = Millis::minutes(1);

/// The time to spare in each update, at this many a second.
pub fn spare_time(refresh_rate: u8) -> Micros {
    let period = Millis(1000 / u32::from(refresh_rate.max(1)));
    Micros(1000 * period.less(RESERVED).min(MOST_SPENT).0)
}

pub struct RingPace {
    /// When the ring was last worked on, since a turn became likely.
    worked: Option<Instant>,
}

impl RingPace {
    pub const fn new() -> Self {
        Self { worked: None }
    }

    /// What is worth doing now. While no turn is likely, the battery comes first.
    pub fn upkeep(&mut self, now: Instant, is_docked: bool, untouched: Millis) -> Upkeep {
        if is_docked || untouched > FORGOTTEN_AFTER {
            self.worked = None;
            return Upkeep::Sketch;
        }
        let is_resting = self.worked.is_some_and(|worked| worked <= now && now.since(worked) < REST);
        if is_resting { Upkeep::Complete } else { Upkeep::Renew }
    }

    pub fn note_work(&mut self, now: Instant, upkeep: Upkeep) {
        if upkeep != Upkeep::Sketch {
            self.worked = Some(now);
        }
    }
}
