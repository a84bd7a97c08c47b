//! The latest focuses one by one, and the total of each day.

use super::days::{Days, day_of};
use bonfire_core::time::Instant;
use bonfire_core::timekeeping::calendar::{Day, TimeOfDay};
use bonfire_core::timekeeping::record::Record;
use bonfire_core::timekeeping::stats::Total;
use serde::{Deserialize, Serialize};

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
    /// Whether it counts as finished.
    pub finished: bool,
    /// The number of its label, if it has one.
    pub label: Option<u8>,
}

impl Focus {
    /// What is kept of the timer's record.
    pub fn of(record: Record, utc_offset_s: i32) -> Self {
        Self {
            began: record.began,
            utc_offset_s,
            focused_s: record.focused_s(),
            away_s: record.away_s(),
            reached_end: record.reached_end,
            finished: record.is_finished(),
            label: None,
        }
    }

    /// The local day on which it began, if days start at `day_starts`.
    pub fn day(&self, day_starts: TimeOfDay) -> Day {
        day_of(self.began, self.utc_offset_s, day_starts)
    }

    /// What it adds to that day.
    pub fn total(&self) -> Total {
        Total { focused_s: self.focused_s, finished: self.finished.into() }
    }

    /// The time present and away together.
    pub(super) fn length_s(&self) -> u32 {
        self.focused_s.saturating_add(self.away_s)
    }
}

/// Each day's total always includes the focuses that are kept of it.
pub struct History {
    days: Days,
    /// What decides the day of each kept focus.
    day_starts: TimeOfDay,
    focuses: heapless::Deque<Focus, MAX_FOCUSES>,
    revision: u32,
}

impl Default for History {
    fn default() -> Self {
        Self::new()
    }
}

impl History {
    /// An empty one. It is large: never build it on the Playdate's stack.
    pub const fn new() -> Self {
        Self { days: Days::new(), day_starts: TimeOfDay::MIDNIGHT, focuses: heapless::Deque::new(), revision: 0 }
    }

    /// The total of each day that has one, in order.
    pub fn days(&self) -> &[(Day, Total)] {
        &self.days.0
    }

    /// The total of one day.
    pub fn total(&self, day: Day) -> Total {
        self.days.total(day)
    }

    /// When those days start.
    pub fn day_starts(&self) -> TimeOfDay {
        self.day_starts
    }

    /// Which of them a moment belongs to, where local time is `utc_offset_s` ahead of UTC.
    pub fn day_of(&self, moment: Instant, utc_offset_s: i32) -> Day {
        day_of(moment, utc_offset_s, self.day_starts)
    }

    /// Moves each kept focus to the day that it then belongs to. What is only known as a total stays where it is.
    pub fn start_days_at(&mut self, day_starts: TimeOfDay) {
        if day_starts == self.day_starts {
            return;
        }
        for focus in &self.focuses {
            let (from, to) = (focus.day(self.day_starts), focus.day(day_starts));
            if from != to && self.days.debit(from, focus.total()) {
                self.days.credit(to, focus.total());
            }
        }
        self.day_starts = day_starts;
        self.revise();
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
        self.credit(focus.day(self.day_starts), focus.total());
        self.push(focus);
    }

    /// Puts `new` in place of the focus that began then, and returns that one. With none, nothing changes.
    pub fn replace(&mut self, began: Instant, new: Focus) -> Option<Focus> {
        let kept = self.focuses.iter_mut().rev().find(|focus| focus.began == began)?;
        let old = core::mem::replace(kept, new);
        self.debit(old);
        self.credit(new.day(self.day_starts), new.total());
        Some(old)
    }

    /// Keeps a later record of a focus, in place of the earlier if that is kept. Its zone and its label stay.
    pub fn update(&mut self, focus: Focus) {
        match self.focus(focus.began) {
            Some(kept) => {
                self.replace(kept.began, Focus { utc_offset_s: kept.utc_offset_s, label: kept.label, ..focus });
            }
            None => self.add(focus),
        }
    }

    /// Adds to a day's total what no kept focus accounts for.
    pub fn credit(&mut self, day: Day, more: Total) {
        self.days.credit(day, more);
        self.revise();
    }

    fn debit(&mut self, focus: Focus) {
        self.days.debit(focus.day(self.day_starts), focus.total());
        self.revise();
    }

    fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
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

    /// Takes in a stored history, as older than all that is here. Its days must start when these do.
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
        Focus {
            began: Instant(began_ms),
            utc_offset_s: 0,
            focused_s,
            away_s: 0,
            reached_end: true,
            finished: true,
            label: None,
        }
    }

    fn day(day: i32, focused_s: u32, finished: u32) -> (Day, Total) {
        (Day(day), Total { focused_s, finished })
    }

    #[test]
    fn the_days_follow_a_focus_that_is_replaced() {
        let mut history = Box::<History>::default();
        for began_ms in 1..=3 {
            history.add(focus(began_ms, 100));
        }
        assert_eq!(history.replace(Instant(2), focus(DAY_MS, 70)), Some(focus(2, 100)));
        assert_eq!(history.days(), [day(0, 200, 2), day(1, 70, 1)]);
        assert_eq!(history.replace(Instant(2), focus(2, 5)), None);
        assert_eq!(history.days(), [day(0, 200, 2), day(1, 70, 1)]);
        assert!(history.focuses().eq(&[focus(1, 100), focus(DAY_MS, 70), focus(3, 100)]));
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
}
