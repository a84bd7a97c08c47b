//! The latest focuses one by one, and the total of each day.

use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use bonfire_core::timekeeping::record::Record;
use bonfire_core::timekeeping::stats::Total;
use serde::{Deserialize, Serialize};

/// Days with a focus that are remembered: five years, if none is missed. After that the oldest go.
pub const MAX_DAYS: usize = 1830;
/// Focuses that are kept one by one: over sixteen a day for a year. Older ones live on in their days' totals.
pub const MAX_FOCUSES: usize = 6000;

/// A focus that is over. It is stored by the order of its fields, so a change to them needs a new version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Focus {
    /// When it began, which is also its identity.
    pub began: Instant,
    /// How far local time was then ahead of UTC.
    pub utc_offset_s: i32,
    /// The time that is credited.
    pub focused_s: u32,
    /// The time that is not.
    pub away_s: u32,
    /// Whether it went on to its end.
    pub reached_end: bool,
    /// The number of its label, if it has one.
    pub label: Option<u8>,
}

impl Focus {
    /// What is kept of the timer's record.
    pub fn of(record: Record, utc_offset_s: i32) -> Self {
        let focused_s = record.focused_s();
        let mut away_s = record.away_s();
        // Whole seconds must not change the timer's verdict on a focus that was very nearly half attended.
        if record.is_finished() && focused_s < away_s {
            away_s = focused_s;
        } else if record.reached_end && !record.is_finished() && focused_s == away_s {
            away_s += 1;
        }
        Self { began: record.began, utc_offset_s, focused_s, away_s, reached_end: record.reached_end, label: None }
    }

    /// The local day on which it began.
    pub fn day(&self) -> Day {
        Calendar::DEFAULT.day_of(self.began, self.utc_offset_s)
    }

    /// What it adds to that day.
    pub fn total(&self) -> Total {
        let millis = |seconds: u32| Millis(seconds.saturating_mul(1000));
        let present = millis(self.focused_s);
        let away = millis(self.away_s);
        Record { present, away, reached_end: self.reached_end, ..Record::default() }.into()
    }
}

/// Each day's total always includes the focuses that are kept of it.
#[derive(Default)]
pub struct History {
    days: heapless::Vec<(Day, Total), MAX_DAYS>,
    focuses: heapless::Deque<Focus, MAX_FOCUSES>,
    revision: u32,
}

impl History {
    /// An empty one. It is large: never build it on the Playdate's stack.
    pub const fn new() -> Self {
        Self { days: heapless::Vec::new(), focuses: heapless::Deque::new(), revision: 0 }
    }

    /// The total of each day that has one, in order.
    pub fn days(&self) -> &[(Day, Total)] {
        &self.days
    }

    /// The focuses that are kept, in the order in which they ended.
    pub fn focuses(&self) -> impl DoubleEndedIterator<Item = &Focus> {
        let (older, newer) = self.focuses.as_slices();
        older.iter().chain(newer)
    }

    /// How many those are.
    pub fn focus_count(&self) -> usize {
        self.focuses.len()
    }

    /// The focus that began then, if it is kept.
    pub fn focus(&self, began: Instant) -> Option<Focus> {
        self.focuses().rev().find(|focus| focus.began == began).copied()
    }

    /// Keeps a focus that has just ended.
    pub fn add(&mut self, focus: Focus) {
        self.credit(focus.day(), focus.total());
        self.push(focus);
    }

    /// Puts `new` in place of the focus that began then, and returns that one. With none, nothing changes.
    pub fn replace(&mut self, began: Instant, new: Focus) -> Option<Focus> {
        let kept = self.focuses.iter_mut().rev().find(|focus| focus.began == began)?;
        let old = core::mem::replace(kept, new);
        self.debit(old.day(), old.total());
        self.credit(new.day(), new.total());
        Some(old)
    }

    /// Forgets the focus that began then, and returns it.
    pub fn remove(&mut self, began: Instant) -> Option<Focus> {
        let later = self.focuses().rev().position(|focus| focus.began == began)?;
        let last = self.focuses.len() - 1;
        for index in last - later..last {
            self.focuses.swap(index, index + 1);
        }
        let old = self.focuses.pop_back()?;
        self.debit(old.day(), old.total());
        Some(old)
    }

    /// Adds to a day's total what no kept focus accounts for.
    pub fn credit(&mut self, day: Day, more: Total) {
        self.revision = self.revision.wrapping_add(1);
        match self.days.binary_search_by_key(&day, |entry| entry.0) {
            Ok(index) => self.days[index].1.add(more),
            Err(mut index) => {
                if self.days.is_full() {
                    self.days.remove(0);
                    index = index.saturating_sub(1);
                }
                self.days.insert(index, (day, more)).ok();
            }
        }
    }

    fn debit(&mut self, day: Day, less: Total) {
        self.revision = self.revision.wrapping_add(1);
        let Ok(index) = self.days.binary_search_by_key(&day, |entry| entry.0) else { return };
        let total = &mut self.days[index].1;
        total.focused_s = total.focused_s.saturating_sub(less.focused_s);
        total.finished = total.finished.saturating_sub(less.finished);
        if *total == Total::default() {
            self.days.remove(index);
        }
    }

    fn push(&mut self, focus: Focus) {
        if self.focuses.is_full() {
            self.focuses.pop_front();
        }
        self.focuses.push_back(focus).ok();
    }

    /// Differs after every change.
    pub(super) fn revision(&self) -> u32 {
        self.revision
    }

    /// Takes in a stored history, as older than all that is here.
    pub(super) fn put_before(
        &mut self,
        days: impl Iterator<Item = (Day, Total)>,
        focuses: impl Iterator<Item = Focus>,
        focus_count: usize,
    ) {
        for (day, total) in days {
            self.credit(day, total);
        }
        let newer = self.focuses.len();
        let too_old = (focus_count + newer).saturating_sub(MAX_FOCUSES);
        for focus in focuses.skip(too_old) {
            self.push(focus);
        }
        for _ in 0..newer {
            if let Some(focus) = self.focuses.pop_front() {
                self.push(focus);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY_MS: i64 = 86_400_000;

    fn focus(began_ms: i64, focused_s: u32) -> Focus {
        Focus { began: Instant(began_ms), utc_offset_s: 0, focused_s, away_s: 0, reached_end: true, label: None }
    }

    fn day(day: i32, focused_s: u32, finished: u32) -> (Day, Total) {
        (Day(day), Total { focused_s, finished })
    }

    #[test]
    fn the_days_follow_a_focus_that_is_replaced_or_removed() {
        let mut history = Box::<History>::default();
        for began_ms in 1..=3 {
            history.add(focus(began_ms, 100));
        }
        assert_eq!(history.replace(Instant(2), focus(DAY_MS, 70)), Some(focus(2, 100)));
        assert_eq!(history.days(), [day(0, 200, 2), day(1, 70, 1)]);
        assert_eq!(history.remove(Instant(DAY_MS)), Some(focus(DAY_MS, 70)));
        assert_eq!(history.remove(Instant(DAY_MS)), None);
        assert_eq!(history.replace(Instant(2), focus(2, 5)), None);
        assert_eq!(history.days(), [day(0, 200, 2)]);
        assert!(history.focuses().eq(&[focus(1, 100), focus(3, 100)]));
    }

    #[test]
    fn the_oldest_focuses_live_on_as_totals() {
        let mut history = Box::<History>::default();
        history.add(focus(DAY_MS, 7));
        let count = MAX_FOCUSES as u32;
        history.put_before(
            [day(0, count, count)].into_iter(),
            (0..count).map(|began| focus(began.into(), 1)),
            MAX_FOCUSES,
        );
        history.add(focus(DAY_MS + 1, 7));
        assert_eq!(history.days(), [day(0, count, count), day(1, 14, 2)]);
        assert_eq!(history.focuses().next(), Some(&focus(2, 1)));
        assert_eq!(history.focuses().nth_back(1), Some(&focus(DAY_MS, 7)));
    }

    #[test]
    fn whole_seconds_keep_the_timers_verdict() {
        for length_ms in [10_000, 11_000] {
            for present_ms in (4000..7000).step_by(100) {
                let away = Millis(length_ms - present_ms);
                let record = Record { present: Millis(present_ms), away, reached_end: true, ..Record::default() };
                let total = Focus::of(record, 0).total();
                assert_eq!(total.finished == 1, record.is_finished(), "{record:?}");
                assert!(total.focused_s <= record.focused_s());
            }
        }
    }
}
