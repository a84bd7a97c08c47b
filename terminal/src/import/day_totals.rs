//! A Playdate keeps only a total for its older days. The history holds only focuses, so some stand in for each total.
//!
//! A focus that one save lists may be only part of a total in the next. So what came from a Playdate is marked, by
//! the label that it was first given, and a total adds only what those focuses do not cover.

use super::found::{Offer, plain_focus};
use crate::calendar::{LocalTime, date_of};
use crate::history::{Entry, Id};
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use bonfire_core::timekeeping::stats::Total;
use std::collections::{BTreeMap, HashSet};

pub const FOCUS_LABEL: &str = "Playdate";
const STAND_IN_LABEL: &str = "Playdate (day's total)";

fn less(total: Total, part: Total) -> Total {
    Total {
        focused_s: total.focused_s.saturating_sub(part.focused_s),
        finished: total.finished.saturating_sub(part.finished),
    }
}

#[derive(Default)]
struct Tally {
    /// What the save has in the day's total, and does not list.
    unlisted: Total,
    /// What earlier imports brought of this day, and the save does not list.
    brought: Total,
    /// The seconds of that which are in stand-ins.
    stand_in_s: u32,
    stand_ins: u32,
}

pub struct DayTotals {
    days: BTreeMap<Day, Tally>,
    /// The save's own, which says what day it counts a focus in.
    calendar: Calendar,
}

impl DayTotals {
    /// `imported` gives the focuses that were not timed here, as they were first stored.
    pub fn new<'a>(
        unlisted: BTreeMap<Day, Total>,
        calendar: Calendar,
        listed: &[Offer],
        imported: impl Iterator<Item = &'a Entry>,
    ) -> Self {
        let mut days: BTreeMap<Day, Tally> =
            unlisted.into_iter().map(|(day, unlisted)| (day, Tally { unlisted, ..Tally::default() })).collect();
        let mut counted: HashSet<Id> = listed.iter().map(|offer| offer.entry.id).collect();
        for entry in imported {
            let label = entry.label.as_deref().unwrap_or_default();
            if [FOCUS_LABEL, STAND_IN_LABEL].contains(&label) && counted.insert(entry.id) {
                let tally = days.entry(entry.start.day(&calendar)).or_default();
                tally.brought.add(entry.total());
                if label == STAND_IN_LABEL {
                    tally.stand_in_s = tally.stand_in_s.saturating_add(entry.focused_s);
                    tally.stand_ins += 1;
                }
            }
        }
        Self { days, calendar }
    }

    /// Whether a listed focus is within a total that a later save has brought. If so, it takes up its share of that.
    pub fn absorb(&mut self, entry: &Entry) -> bool {
        let Some(tally) = self.days.get_mut(&entry.start.day(&self.calendar)) else { return false };
        let spare_s = tally.stand_in_s.saturating_sub(tally.unlisted.focused_s);
        let is_within = (1..=spare_s).contains(&entry.focused_s);
        if is_within {
            tally.unlisted.add(entry.total());
        }
        is_within
    }

    /// Focuses that share out what is not yet here: as many as were finished, a second apart, just after noon.
    pub fn stand_ins(self) -> Vec<Entry> {
        let mut entries = Vec::new();
        let starts = self.calendar.day_starts;
        let starts_after_noon = (starts.hour(), starts.minute()) > (12, 0);
        for (day, tally) in self.days {
            let missing = less(tally.unlisted, tally.brought);
            let count = missing.finished.max((missing.focused_s > 0).into());
            // A day that starts in the afternoon has its noon on the next date.
            let date = date_of(Day(day.0 + i32::from(starts_after_noon)));
            let Ok(noon) = format!("{date}T12:00").parse::<LocalTime>() else { continue };
            for index in 0..count {
                let mut start = noon;
                start.moment.0 += 1000 * i64::from(tally.stand_ins + index + 1);
                let share_s = missing.focused_s / count + u32::from(index < missing.focused_s % count);
                let finished = missing.finished > 0;
                entries.push(Entry { finished, reached_end: finished, ..plain_focus(start, share_s, STAND_IN_LABEL) });
            }
        }
        entries
    }
}
