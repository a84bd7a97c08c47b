//! The total of each day.

use bonfire_core::time::Instant;
use bonfire_core::timekeeping::calendar::{Calendar, Day, TimeOfDay};
use bonfire_core::timekeeping::stats::Total;

/// Days with a focus that are remembered: five years, if none is missed. After that the oldest go.
pub const MAX_DAYS: usize = 1830;

/// The day that a moment belongs to, if days start at `day_starts`.
pub(super) fn day_of(moment: Instant, utc_offset_s: i32, day_starts: TimeOfDay) -> Day {
    Calendar { day_starts, ..Calendar::DEFAULT }.day_of(moment, utc_offset_s)
}

/// The days that have a total, in order.
pub(super) struct Days(pub heapless::Vec<(Day, Total), MAX_DAYS>);

impl Days {
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    fn find(&self, day: Day) -> Result<usize, usize> {
        self.0.binary_search_by_key(&day, |entry| entry.0)
    }

    pub fn total(&self, day: Day) -> Total {
        self.find(day).map_or(Total::default(), |index| self.0[index].1)
    }

    pub fn credit(&mut self, day: Day, more: Total) {
        match self.find(day) {
            Ok(index) => self.0[index].1.add(more),
            Err(mut index) => {
                if self.0.is_full() {
                    self.0.remove(0);
                    index = index.saturating_sub(1);
                }
                self.0.insert(index, (day, more)).ok();
            }
        }
    }

    /// Says whether the day is remembered.
    pub fn debit(&mut self, day: Day, less: Total) -> bool {
        let Ok(index) = self.find(day) else { return false };
        let total = &mut self.0[index].1;
        total.focused_s = total.focused_s.saturating_sub(less.focused_s);
        total.finished = total.finished.saturating_sub(less.finished);
        if *total == Total::default() {
            self.0.remove(index);
        }
        true
    }
}
