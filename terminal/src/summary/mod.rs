//! The history, added up: what `bonfire stats` and the window show.

mod charts;
mod page;

use crate::calendar::date_of;
use crate::history::labels;
use crate::keeper::Keeper;
use crate::selection::Selection;
use anyhow::Result;
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use bonfire_core::timekeeping::stats::{Stats, Total};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

struct LabelTotal {
    /// Empty for the focuses that have none.
    label: String,
    this_week: Total,
    total: Total,
}

/// Some of the history, added up.
pub struct Summary {
    /// Those that have a focus, in order.
    days: Vec<(Day, Total)>,
    /// The largest first.
    labels: Vec<LabelTotal>,
    /// The first and last days that it covers.
    span: [Day; 2],
    /// Whether a stretch of time was asked for, and not all of it.
    is_period: bool,
    /// The label that was asked for.
    label: Option<String>,
    today: Day,
    goal: u32,
    calendar: Calendar,
    /// A report of lines that could not be read.
    pub skipped: Vec<String>,
}

/// What `bonfire stats --json` prints.
#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    total: Total,
    streak: u32,
    best_streak: u32,
    goal: u32,
    days: Vec<DayReport>,
    labels: Vec<LabelReport<'a>>,
}

#[derive(Serialize)]
struct DayReport {
    date: String,
    #[serde(flatten)]
    total: Total,
}

#[derive(Serialize)]
struct LabelReport<'a> {
    label: Option<&'a str>,
    #[serde(flatten)]
    total: Total,
}

impl Summary {
    /// Of the whole history.
    pub fn read(keeper: &Keeper) -> Result<Self> {
        Self::of(keeper, &Selection::default())
    }

    pub fn of(keeper: &Keeper, selection: &Selection) -> Result<Self> {
        let calendar = *keeper.calendar();
        let today = keeper.today();
        let this_week = calendar.week_of(today)..=today;
        let (entries, skipped) = keeper.history()?;
        let mut days = BTreeMap::<Day, Total>::new();
        let mut by_label = HashMap::new();
        let spellings: HashSet<_> = labels::recent(&entries).map(labels::key).collect();
        for entry in entries.iter().filter(|entry| selection.has(entry, &calendar)) {
            let day = entry.start.day(&calendar);
            days.entry(day).or_default().add(entry.total());
            let key = labels::key(entry.label_text());
            let sums = by_label.entry(key).or_insert_with(|| LabelTotal {
                label: spellings.get(&key).unwrap_or(&key).to_string(),
                this_week: Total::default(),
                total: Total::default(),
            });
            sums.total.add(entry.total());
            if this_week.contains(&day) {
                sums.this_week.add(entry.total());
            }
        }
        let mut labels: Vec<_> = by_label.into_values().collect();
        labels.sort_by_cached_key(|sums| (Reverse(sums.total.focused_s), sums.label.clone()));

        let latest = days.keys().next_back().map_or(today, |&day| day.max(today));
        let last = selection.until.map_or(latest, |until| until.day(&calendar).min(latest));
        let earliest = days.keys().next().copied().unwrap_or(last);
        let first = selection.since.map_or(earliest, |since| since.day(&calendar));
        Ok(Self {
            days: days.into_iter().collect(),
            labels,
            span: [first, last],
            is_period: selection.since.is_some() || selection.until.is_some(),
            label: selection.label.clone(),
            today,
            goal: keeper.timer_settings().daily_goal.get().into(),
            calendar,
            skipped,
        })
    }

    fn stats(&self) -> Stats<'_> {
        Stats { days: &self.days, today: self.today, goal: self.goal, calendar: self.calendar }
    }

    fn total(&self) -> Total {
        self.stats().total(Day(i32::MIN)..=Day(i32::MAX))
    }

    /// The total of every day from the first to the last, the empty ones too.
    fn each_day(&self, [first, last]: [Day; 2]) -> impl Iterator<Item = (Day, Total)> {
        (first.0..=last.0).map(Day).map(|day| (day, self.stats().total(day..=day)))
    }

    pub fn report(&self) -> Report<'_> {
        let day = |(day, total)| DayReport { date: date_of(day).to_string(), total };
        let labels = self.labels.iter().map(|sums| LabelReport {
            label: Some(sums.label.as_str()).filter(|label| !label.is_empty()),
            total: sums.total,
        });
        Report {
            total: self.total(),
            streak: self.stats().streak(),
            best_streak: self.stats().best_streak(),
            goal: self.goal,
            days: self.each_day(self.span).map(day).collect(),
            labels: labels.collect(),
        }
    }
}
