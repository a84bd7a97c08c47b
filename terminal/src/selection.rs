//! The part of the history that a report is about.

use crate::calendar::{LocalTime, date_of, day_of};
use crate::complaint::BadInput;
use crate::history::{Entry, labels};
use crate::when::When;
use bonfire_core::timekeeping::calendar::{Calendar, Day};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Period {
    Today,
    Yesterday,
    Week,
    LastWeek,
    Month,
    LastMonth,
}

impl Period {
    /// Its first and last days, up to today.
    pub fn days(self, today: Day, calendar: &Calendar) -> [Day; 2] {
        let before = |day: Day| Day(day.0 - 1);
        let month_of = |day| day_of(date_of(day).first_of_month());
        match self {
            Self::Today => [today; 2],
            Self::Yesterday => [before(today); 2],
            Self::Week => [calendar.week_of(today), today],
            Self::LastWeek => Self::Week.days(before(calendar.week_of(today)), calendar),
            Self::Month => [month_of(today), today],
            Self::LastMonth => Self::Month.days(before(month_of(today)), calendar),
        }
    }
}

/// One end of a stretch of time.
#[derive(Clone, Copy)]
pub enum Limit {
    /// The whole of this day is within it.
    Day(Day),
    Moment(LocalTime),
}

impl Limit {
    pub fn at(when: When, today: Day, calendar: &Calendar) -> Result<Self, BadInput> {
        let moment = when.moment(today, today, calendar)?;
        Ok(moment.map_or(Self::Day(when.day(today).unwrap_or(today)), Self::Moment))
    }

    pub fn day(self, calendar: &Calendar) -> Day {
        match self {
            Self::Day(day) => day,
            Self::Moment(time) => time.day(calendar),
        }
    }
}

/// Focuses are chosen by when they began, and by label. The default is all of them.
#[derive(Default)]
pub struct Selection {
    pub since: Option<Limit>,
    pub until: Option<Limit>,
    /// An empty one chooses those with no label.
    pub label: Option<String>,
}

impl Selection {
    /// Whether it ends before it begins.
    pub fn is_backwards(&self, calendar: &Calendar) -> bool {
        match (self.since, self.until) {
            (Some(Limit::Moment(since)), Some(Limit::Moment(until))) => since.moment > until.moment,
            (Some(since), Some(until)) => since.day(calendar) > until.day(calendar),
            _ => false,
        }
    }

    pub fn has(&self, entry: &Entry, calendar: &Calendar) -> bool {
        let is_late_enough = |since| match since {
            Limit::Day(day) => entry.start.day(calendar) >= day,
            Limit::Moment(time) => entry.start.moment >= time.moment,
        };
        let is_early_enough = |until| match until {
            Limit::Day(day) => entry.start.day(calendar) <= day,
            Limit::Moment(time) => entry.start.moment < time.moment,
        };
        self.since.is_none_or(is_late_enough)
            && self.until.is_none_or(is_early_enough)
            && self.label.as_deref().is_none_or(|label| labels::key(label) == labels::key(entry.label_text()))
    }
}
