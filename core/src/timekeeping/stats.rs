//! What the history adds up to.

use super::calendar::{Calendar, Day};
use super::record::Record;
use crate::text::{Text, text};
use core::fmt;
use core::ops::RangeInclusive;
use serde::{Deserialize, Serialize};

/// Some focuses, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Total {
    /// Time really spent, in unfinished ones too.
    pub focused_s: u32,
    /// How many were finished.
    pub finished: u32,
}

impl From<Record> for Total {
    fn from(focus: Record) -> Self {
        Self { focused_s: focus.focused_s(), finished: focus.is_finished().into() }
    }
}

impl Total {
    /// Adds more to it.
    pub fn add(&mut self, more: Self) {
        self.focused_s = self.focused_s.saturating_add(more.focused_s);
        self.finished = self.finished.saturating_add(more.finished);
    }

    /// The time, as `2h 05m`, `25m` or `40s`.
    pub fn time(self) -> impl fmt::Display {
        fmt::from_fn(move |out| match (self.focused_s / 3600, self.focused_s / 60 % 60) {
            (0, 0) if self.focused_s > 0 => write!(out, "{}s", self.focused_s),
            (0, minutes) => write!(out, "{minutes}m"),
            (hours, minutes) => write!(out, "{hours}h {minutes:02}m"),
        })
    }
}

/// The figures that both frontends show.
#[derive(Clone, Copy, Debug)]
pub struct Stats<'a> {
    /// The total of each day that has one, in order.
    pub days: &'a [(Day, Total)],
    /// The local date.
    pub today: Day,
    /// Finished focuses wanted each day; 0 for no goal.
    pub goal: u32,
    /// When weeks start, and which days are off.
    pub calendar: Calendar,
}

impl Stats<'_> {
    /// The brightest level of [`Stats::heat`].
    pub const MAX_HEAT: u8 = 4;

    /// The total over some days.
    pub fn total(&self, days: RangeInclusive<Day>) -> Total {
        let first = self.days.partition_point(|(day, _)| day < days.start());
        let mut total = Total::default();
        self.days[first..].iter().take_while(|(day, _)| day <= days.end()).for_each(|&(_, more)| total.add(more));
        total
    }

    /// Today's total.
    pub fn today(&self) -> Total {
        self.total(self.today..=self.today)
    }

    /// The total since the week began.
    pub fn week(&self) -> Total {
        self.total(self.calendar.week_of(self.today)..=self.today)
    }

    /// Each day with a finished focus, up to today, and the length of its streak so far.
    fn streaks(&self) -> impl Iterator<Item = (Day, u32)> {
        let worked = self.days.iter().filter(|(day, total)| total.finished > 0 && *day <= self.today);
        worked.scan((self.today, 0), |(last, length), &(day, _)| {
            *length = if self.is_unbroken(*last, day) { *length + 1 } else { 1 };
            *last = day;
            Some((day, *length))
        })
    }

    /// Whether all the days between two are days off.
    fn is_unbroken(&self, from: Day, to: Day) -> bool {
        (from.0.saturating_add(1)..to.0).take(7).all(|day| self.calendar.days_off.has(Day(day).weekday()))
    }

    /// Days with a finished focus, with none but days off between them. It is not broken until today is over.
    pub fn streak(&self) -> u32 {
        self.streaks().last().filter(|&(last, _)| self.is_unbroken(last, self.today)).map_or(0, |(_, length)| length)
    }

    /// The longest streak that there has been.
    pub fn best_streak(&self) -> u32 {
        self.streaks().map(|(_, length)| length).max().unwrap_or(0)
    }

    /// How hot a day was: 0 for nothing, up to [`Stats::MAX_HEAT`] for reaching the goal (or eight, with none).
    pub fn heat(&self, day: Day) -> u8 {
        let Total { focused_s, finished } = self.total(day..=day);
        let full = if self.goal == 0 { 8 } else { self.goal };
        if focused_s == 0 { 0 } else { 1 + (finished.min(full) * u32::from(Self::MAX_HEAT - 1) / full) as u8 }
    }

    /// The first days of a heat map's columns, ending with this week's.
    pub fn weeks(&self, weeks: usize) -> impl Iterator<Item = Day> + Clone + use<> {
        let last = self.calendar.week_of(self.today).0;
        (0..weeks as i32).rev().map(move |back| Day(last - 7 * back))
    }

    /// The headline figures, as a label and a text for each.
    pub fn lines(&self) -> [(&'static str, Text); 3] {
        let (today, week, streak) = (self.today(), self.week(), self.streak());
        let of_goal = fmt::from_fn(|out| if self.goal == 0 { Ok(()) } else { write!(out, " of {}", self.goal) });
        [
            ("Today", text(format_args!("{}, {}{of_goal} finished", today.time(), today.finished))),
            ("This week", text(format_args!("{}, {} finished", week.time(), week.finished))),
            (
                "Streak",
                text(format_args!("{streak} day{}, best {}", if streak == 1 { "" } else { "s" }, self.best_streak())),
            ),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saturday, 2027-01-02.
    const TODAY: Day = Day(20_820);

    fn days(finished_by_age: &[(i32, u32)]) -> Vec<(Day, Total)> {
        let day =
            |&(age, finished): &(i32, u32)| (Day(TODAY.0 - age), Total { focused_s: 60 + 1500 * finished, finished });
        finished_by_age.iter().map(day).collect()
    }

    fn stats(days: &[(Day, Total)]) -> Stats<'_> {
        Stats { days, today: TODAY, goal: 6, calendar: Calendar::DEFAULT }
    }

    #[test]
    fn days_off_do_not_break_a_streak_and_the_best_is_remembered() {
        // Wednesday to Friday, Monday, and Thursday and Friday.
        let days = days(&[(10, 1), (9, 1), (8, 1), (5, 1), (2, 1), (1, 1)]);
        let mut stats = Stats { today: Day(TODAY.0 + 2), ..stats(&days) };
        assert_eq!((stats.streak(), stats.best_streak()), (0, 3));
        crate::settings::Value::read(&mut stats.calendar.days_off, "Saturday and sun").unwrap();
        assert_eq!((stats.streak(), stats.best_streak()), (2, 4));
    }

    #[test]
    fn the_week_begins_on_monday() {
        assert_eq!(stats(&days(&[(6, 9), (5, 1), (0, 2), (-1, 7)])).week().finished, 3);
    }

    #[test]
    fn a_streak_waits_for_today_and_needs_finished_focuses() {
        let streak = |list: &[(i32, u32)]| stats(&days(list)).streak();
        assert_eq!(streak(&[(4, 1), (2, 1), (1, 1), (0, 1)]), 3);
        assert_eq!(streak(&[(2, 1), (1, 1), (0, 0)]), 2);
        assert_eq!(streak(&[(3, 1), (2, 0), (1, 1)]), 1);
        assert_eq!(streak(&[(3, 1), (2, 1)]), 0);
    }

    #[test]
    fn only_the_goal_makes_a_day_white_hot() {
        let days = days(&[(4, 0), (3, 2), (2, 5), (1, 6), (0, 60)]);
        assert_eq!([5, 4, 3, 2, 1, 0].map(|age| stats(&days).heat(Day(TODAY.0 - age))), [0, 1, 2, 3, 4, 4]);
    }

    #[test]
    fn the_headlines_read_well() {
        let lines = stats(&days(&[(1, 4), (0, 1)])).lines();
        assert_eq!(
            lines.map(|line| line.1.to_string()),
            ["26m, 1 of 6 finished", "2h 07m, 5 finished", "2 days, best 2"]
        );
    }
}
