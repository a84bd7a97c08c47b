//! Days, weeks and times of day, as their owner reckons them.

use crate::settings::{Choice, Direction, Value, ValueError};
use crate::time::Instant;
use core::fmt;
use serde::{Deserialize, Serialize};
use strum::{VariantArray, VariantNames};

const DAY_S: i64 = 86_400;
const DAY_MINUTES: u16 = 24 * 60;

/// A date on the local calendar, in days since 1970-01-01.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i32);

impl Day {
    /// The day of the week. The first of all was a Thursday.
    pub fn weekday(self) -> Weekday {
        Weekday::ALL[(self.0.rem_euclid(7) as usize + Weekday::Thursday as usize) % 7]
    }
}

/// A day of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Weekday {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Choice for Weekday {
    /// The first three letters or more will do.
    fn named(text: &str) -> Result<Self, ValueError> {
        let text = text.trim();
        let begins_so = |name: &&str| {
            text.len() >= 3 && name.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text))
        };
        Self::NAMES.iter().position(begins_so).map(|index| Self::ALL[index]).ok_or(ValueError::Choice(Self::NAMES))
    }
}

/// Some days of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weekdays(u8);

impl Weekdays {
    /// None of them.
    pub const NONE: Self = Self(0);
    /// The sets that a menu offers. A file may name any.
    const USUAL: [Self; 6] = [
        Self::NONE,
        Self::NONE.with(Weekday::Saturday).with(Weekday::Sunday),
        Self::NONE.with(Weekday::Sunday),
        Self::NONE.with(Weekday::Saturday),
        Self::NONE.with(Weekday::Friday).with(Weekday::Saturday),
        Self::NONE.with(Weekday::Friday),
    ];

    /// These and one more.
    pub const fn with(self, day: Weekday) -> Self {
        Self(self.0 | 1 << day as u8)
    }

    /// Whether a day is among them.
    pub fn has(self, day: Weekday) -> bool {
        self.with(day) == self
    }
}

/// `sat, sun`, or `none`.
impl Value for Weekdays {
    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        let mut days = Self::NONE;
        for word in text.split([',', ';', ' ']).filter(|word| !word.is_empty()) {
            let is = |words: &[&str]| words.iter().any(|other| other.eq_ignore_ascii_case(word));
            if is(&["weekend", "weekends"]) {
                days = days.with(Weekday::Saturday).with(Weekday::Sunday);
            } else if !is(&["none", "and"]) {
                days = days.with(Weekday::named(word)?);
            }
        }
        *self = days;
        Ok(())
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut before = "";
        for day in Weekday::ALL.iter().filter(|&&day| self.has(day)) {
            write!(out, "{before}{}", &day.name()[..3])?;
            before = ", ";
        }
        out.write_str(if before.is_empty() { "none" } else { "" })
    }

    fn step(&mut self, direction: Direction) {
        let place = Self::USUAL.iter().position(|usual| usual == self).unwrap_or(0);
        *self = Self::USUAL[direction.round(place, Self::USUAL.len())];
    }
}

/// A time on the local clock, in minutes since midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeOfDay(u16);

impl TimeOfDay {
    /// 00:00.
    pub const MIDNIGHT: Self = Self(0);

    /// What a clock shows at a moment, where local time is `utc_offset_s` ahead of UTC.
    pub fn of(moment: Instant, utc_offset_s: i32) -> Self {
        Self((local_seconds(moment, utc_offset_s).rem_euclid(DAY_S) / 60) as u16)
    }

    /// From 0 to 23.
    pub fn hour(self) -> u8 {
        (self.0 / 60) as u8
    }

    /// From 0 to 59.
    pub fn minute(self) -> u8 {
        (self.0 % 60) as u8
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:02}:{:02}", self.hour(), self.minute())
    }
}

/// `15:50`, `15.50`, `15h50`, `3:50pm`, `4 a.m.` or `16`.
impl core::str::FromStr for TimeOfDay {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let read = || {
            let text = text.trim();
            let (digits, half) = text.split_at(text.find(['a', 'A', 'p', 'P']).unwrap_or(text.len()));
            let mut fields = digits.trim_end().split([':', '.', 'h']);
            let hour: u16 = fields.next()?.parse().ok()?;
            let minute = match fields.next() {
                None | Some("") => 0,
                Some(digits) => digits.parse().ok().filter(|&minute: &u16| digits.len() == 2 && minute < 60)?,
            };
            let is_half =
                |names: [&str; 3]| (1..=12).contains(&hour) && names.iter().any(|name| name.eq_ignore_ascii_case(half));
            let hour = match half {
                "" if hour < 24 || (hour, minute) == (24, 0) => hour % 24,
                _ if is_half(["a", "am", "a.m."]) => hour % 12,
                _ if is_half(["p", "pm", "p.m."]) => hour % 12 + 12,
                _ => return None,
            };
            fields.all(|seconds| seconds == "00").then_some(Self(hour * 60 + minute))
        };
        read().ok_or(ValueError::Expected("a time of day such as 15:50 or 3:50pm"))
    }
}

impl Value for TimeOfDay {
    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        *self = text.parse()?;
        Ok(())
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{self}")
    }

    /// By the hour.
    fn step(&mut self, direction: Direction) {
        self.0 = direction.round(self.hour().into(), 24) as u16 * 60 % DAY_MINUTES;
    }
}

fn local_seconds(moment: Instant, utc_offset_s: i32) -> i64 {
    moment.0.div_euclid(1000) + i64::from(utc_offset_s)
}

crate::settings! {
    /// How days and weeks are reckoned.
    pub struct Calendar {
        /// A focus that begins before this belongs to the day before.
        DAY_STARTS "Day starts" day_starts: TimeOfDay = TimeOfDay::MIDNIGHT;
        /// The first day of a week.
        WEEK_STARTS "Week starts" week_starts: Weekday = Weekday::Monday;
        /// Days that do not break a streak.
        DAYS_OFF "Days off" days_off: Weekdays = Weekdays::NONE;
    }
}

impl Calendar {
    /// The day that a moment belongs to, where local time is `utc_offset_s` ahead of UTC.
    pub fn day_of(&self, moment: Instant, utc_offset_s: i32) -> Day {
        Day((local_seconds(moment, utc_offset_s) - i64::from(self.day_starts.0) * 60).div_euclid(DAY_S) as i32)
    }

    /// The first day of a day's week.
    pub fn week_of(&self, day: Day) -> Day {
        Day(day.0.saturating_sub((day.weekday() as i32 - self.week_starts as i32).rem_euclid(7)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_of_day_are_read_as_people_write_them() {
        let read = |text: &str| text.parse::<TimeOfDay>().ok().map(|time| time.to_string());
        for text in ["15:50", "3:50pm", "3:50 PM", "3.50 p.m.", "15h50", " 15:50:00 "] {
            assert_eq!(read(text).as_deref(), Some("15:50"), "{text}");
        }
        assert_eq!(
            ["12am", "12pm", "4", "24:00"].map(|text| read(text).unwrap()),
            ["00:00", "12:00", "04:00", "00:00"]
        );
        assert!(
            ["", "25:00", "15:5", "15:60", "13pm", "noonish", "3:50x", "1550"].iter().all(|text| read(text).is_none())
        );
    }

    #[test]
    fn a_day_is_local_and_starts_when_its_owner_says() {
        let midnight = Instant(20_821 * DAY_S * 1000);
        let day = |calendar: Calendar, offset_s| calendar.day_of(midnight, offset_s).0;
        assert_eq!([-1, 0, 86_399].map(|offset_s| day(Calendar::DEFAULT, offset_s)), [20_820, 20_821, 20_821]);
        let night_owl = Calendar { day_starts: "04:00".parse().unwrap(), ..Calendar::DEFAULT };
        assert_eq!([4 * 3600 - 1, 4 * 3600].map(|offset_s| day(night_owl, offset_s)), [20_820, 20_821]);
    }

    #[test]
    fn a_week_starts_on_any_day() {
        let sunday = Day(20_821);
        let from_sunday = Calendar { week_starts: Weekday::named("Sun").unwrap(), ..Calendar::DEFAULT };
        assert_eq!([Calendar::DEFAULT.week_of(sunday), from_sunday.week_of(sunday)], [Day(20_815), sunday]);
    }
}
