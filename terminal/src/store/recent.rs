//! The last two days of the history, kept in the state so that today's total can be had without reading it all.

use crate::history::{self, Entry, Line};
use bonfire_core::time::Instant;
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use bonfire_core::timekeeping::stats::Total;
use serde::{Deserialize, Serialize};

/// Today lies within this of now, whenever the day starts and whichever zone a focus was in.
const REACH_MS: u64 = 50 * 3_600_000;
/// Far more than a day can hold. It keeps the state small whatever is in the history.
const MOST: usize = 1000;

/// Tells one version of the history's file from the next. It is all zeros if there is no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub bytes: u64,
    pub modified_ms: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recent {
    /// Of the history that these agree with.
    pub mark: Mark,
    focuses: Vec<Line>,
}

fn is_near(entry: &Entry, now: Instant) -> bool {
    entry.start.moment.0.abs_diff(now.0) <= REACH_MS
}

impl Recent {
    pub fn new(entries: Vec<Entry>, mark: Mark, now: Instant) -> Self {
        let near = entries.into_iter().rev().filter(|entry| is_near(entry, now));
        Self { mark, focuses: near.take(MOST).map(|entry| Line::Focus(Entry { label: None, ..entry }, None)).collect() }
    }

    fn with<'a>(&'a self, lines: impl IntoIterator<Item = &'a Line>) -> Vec<Entry> {
        history::entries(self.focuses.iter().chain(lines).cloned().collect())
    }

    /// Takes in lines that have been added to the history, changing its mark from the first of these to the second.
    /// If the whole history is needed to tell what they come to, the mark is left behind, to show that.
    pub fn add(&mut self, lines: &[Line], [before, after]: [Mark; 2], now: Instant) {
        let reaches_back = |line: &Line| match line {
            Line::Focus(..) => false,
            Line::Correction(_, _, correction) => correction.start.is_some(),
            Line::Undo(_) => true,
        };
        let is_known = before == self.mark && !lines.iter().any(reaches_back);
        let relevant = lines.iter().filter(|line| !matches!(line, Line::Focus(entry, _) if !is_near(entry, now)));
        *self = Self::new(self.with(relevant), if is_known { after } else { self.mark }, now);
    }

    /// The total of a day that is recent, with some lines that are not yet in the history.
    pub fn total(&self, day: Day, calendar: &Calendar, unlogged: &[Line]) -> Total {
        let mut total = Total::default();
        for entry in self.with(unlogged).iter().filter(|entry| entry.start.day(calendar) == day) {
            total.add(entry.total());
        }
        total
    }
}
