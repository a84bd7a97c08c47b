//! Days and times as people type them: `10:00`, `yesterday 3:50pm`, `last friday`, `2h ago`, `2027-01-04T10:00+01:00`.

use crate::calendar::{LocalTime, date_of, day_of};
use crate::complaint::BadInput;
use crate::desktop::{clocks, zone};
use bonfire_core::settings::Choice;
use bonfire_core::time::{Instant, parse_length};
use bonfire_core::timekeeping::calendar::{Calendar, Day, TimeOfDay, Weekday};
use jiff::civil;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

const EXPECTED: &str = "expected a day, a time or both, such as 10:00, 3:50pm, 'yesterday 10:00', friday, '2h ago', \
                        'Dec 30 15:00', 2027-01-04 or '2027-01-04 10:00 +01:00'";

#[derive(Clone, Copy, Debug)]
enum NamedDay {
    Today,
    Yesterday,
    /// The latest such day, which may be today.
    Latest(Weekday),
    /// The latest before today.
    Last(Weekday),
    Date(civil::Date),
}

/// A day, a time of day, or both.
#[derive(Clone, Copy, Debug)]
pub struct When {
    day: Option<NamedDay>,
    time: Option<civil::Time>,
    offset: Option<Offset>,
}

impl When {
    /// The day that it names.
    pub fn day(self, today: Day) -> Option<Day> {
        Some(match self.day? {
            NamedDay::Today => today,
            NamedDay::Yesterday => Day(today.0 - 1),
            NamedDay::Latest(weekday) => latest(weekday, today),
            NamedDay::Last(weekday) => latest(weekday, Day(today.0 - 1)),
            NamedDay::Date(date) => day_of(date),
        })
    }

    /// The date and time on the clock, if it has a time. With no day of its own, it is on `usual_day`.
    fn written(self, today: Day, usual_day: Day, calendar: &Calendar) -> Option<civil::DateTime> {
        let time = self.time?;
        if let Some(NamedDay::Date(date)) = self.day {
            return Some(date.to_datetime(time));
        }
        let day = self.day(today).unwrap_or(usual_day);
        // The small hours come at the end of a day that starts after them.
        let is_after_midnight = time < civil_time(calendar.day_starts);
        Some(date_of(Day(day.0 + i32::from(is_after_midnight))).to_datetime(time))
    }

    /// The moment that it names, if it has a time. Of a time that the clocks showed twice, it is the first.
    pub fn moment(self, today: Day, usual_day: Day, calendar: &Calendar) -> Result<Option<LocalTime>, BadInput> {
        let Some(written) = self.written(today, usual_day, calendar) else { return Ok(None) };
        let shown = written.strftime("%F %R");
        let zone = self.offset.map_or_else(zone::local, TimeZone::fixed);
        let offset = match zone.to_ambiguous_timestamp(written).offset() {
            AmbiguousOffset::Unambiguous { offset } | AmbiguousOffset::Fold { before: offset, .. } => offset,
            AmbiguousOffset::Gap { .. } => {
                return Err(BadInput(format!(
                    "there was no {shown} here: the clocks went forward over it for daylight saving"
                )));
            }
        };
        let timestamp = offset.to_timestamp(written).map_err(|_| BadInput(format!("{shown} is out of range")))?;
        Ok(Some(LocalTime { moment: Instant(timestamp.as_millisecond()), offset }))
    }
}

fn latest(weekday: Weekday, up_to: Day) -> Day {
    Day(up_to.0 - (up_to.weekday() as i32 - weekday as i32).rem_euclid(7))
}

fn civil_time(time: TimeOfDay) -> civil::Time {
    civil::time(time.hour().cast_signed(), time.minute().cast_signed(), 0, 0)
}

fn named_day(word: &str) -> Option<NamedDay> {
    match word {
        "today" => Some(NamedDay::Today),
        "yesterday" => Some(NamedDay::Yesterday),
        _ => {
            let dashed = word.replace(['/', '.'], "-");
            // The year comes first and in full, as any other order could be read two ways.
            let date = civil::Date::strptime("%Y-%m-%d", &dashed).ok().filter(|_| dashed.find('-') == Some(4));
            date.map(NamedDay::Date).or(Weekday::named(word).ok().map(NamedDay::Latest))
        }
    }
}

/// Splits `+01:00`, `-0500`, `z` or `utc` from the end of a time.
fn split_offset(text: &str) -> Option<(&str, Option<Offset>)> {
    if let Some(time) = text.strip_suffix("utc").or(text.strip_suffix('z')) {
        return Some((time, Some(Offset::UTC)));
    }
    let Some(sign) = text.find(['+', '-']) else { return Some((text, None)) };
    let (time, offset) = text.split_at(sign);
    let offset = Pieces::parse(&format!("2000-01-01T00:00{offset}")).ok()?.to_numeric_offset()?;
    Some((time, Some(offset)))
}

/// `last monday`, or `dec 30` or `30 dec`, which is the latest such date.
fn two_word_day(first: &str, second: &str, today: civil::Date) -> Option<NamedDay> {
    /// The 29th of February may be this many years back.
    const MOST_YEARS: i16 = 8;
    if first == "last" {
        return Weekday::named(second).ok().map(NamedDay::Last);
    }
    let in_year = |year: i16| {
        let text = format!("{year} {first} {second}");
        ["%Y %b %d", "%Y %B %d", "%Y %d %b", "%Y %d %B"].iter().find_map(|form| civil::Date::strptime(form, &text).ok())
    };
    (0..=MOST_YEARS).filter_map(|back| in_year(today.year() - back)).find(|&date| date <= today).map(NamedDay::Date)
}

/// Splits off the day that the text begins with, if it does.
fn split_day(text: &str, today: civil::Date) -> (Option<NamedDay>, &str) {
    let mut words = text.splitn(3, ' ');
    if let (Some(first), Some(second)) = (words.next(), words.next())
        && let Some(day) = two_word_day(first, second.trim_end_matches(','), today)
    {
        return (Some(day), words.next().unwrap_or_default().trim_start());
    }
    let starts_time = |&(at, mark): &(usize, &str)| mark == " " || text[..at].ends_with(|c: char| c.is_ascii_digit());
    let end_of_day = text.match_indices([' ', 't']).find(starts_time).map_or(text.len(), |(at, _)| at);
    let day = named_day(text[..end_of_day].trim_end_matches(','));
    (day, if day.is_some() { text[end_of_day..].trim_start_matches([' ', 't']) } else { text })
}

fn read(text: &str, now: Instant) -> Option<When> {
    if let Some(length) = text.strip_suffix(" ago") {
        let then = LocalTime::at(Instant(now.0 - i64::from(parse_length(length).ok()?.0)));
        let written = then.on_the_clock();
        return Some(When {
            day: Some(NamedDay::Date(written.date())),
            time: Some(written.time()),
            offset: Some(then.offset),
        });
    }
    let (day, rest) = split_day(text, LocalTime::at(now).on_the_clock().date());
    if rest.is_empty() {
        return day.map(|day| When { day: Some(day), time: None, offset: None });
    }
    let (time, offset) = split_offset(rest.trim_start_matches("at "))?;
    let to_the_second = || time.trim().parse().ok().filter(|_| time.contains(':'));
    let time = time.parse().ok().map(civil_time).or_else(to_the_second)?;
    Some(When { day, time: Some(time), offset })
}

impl std::str::FromStr for When {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read(&text.trim().to_lowercase(), clocks::now()).ok_or(EXPECTED)
    }
}
