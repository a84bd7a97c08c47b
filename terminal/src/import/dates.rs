//! Dates and times, as spreadsheets and people spell them.

use crate::calendar::LocalTime;
use bonfire_core::settings::Choice;
use jiff::{SignedDuration, civil};
use strum::{VariantArray, VariantNames};

/// How to read 04/05/2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl Choice for DateOrder {}

pub enum Reading {
    Plain(LocalTime),
    /// Only one order makes a date of it, and so it shows the order of the whole file.
    Telling(DateOrder, LocalTime),
    Ambiguous {
        day_first: LocalTime,
        month_first: LocalTime,
    },
}

const MONTHS: &str = "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// A spreadsheet keeps a date as the days since this one.
const SERIAL_EPOCH: civil::DateTime = civil::datetime(1899, 12, 30, 0, 0, 0, 0);
/// From 1970 to 2099.
const SERIAL_DAYS: std::ops::Range<f64> = 25_569.0..73_051.0;
const DAY_S: f64 = 86_400.0;

/// Which of some names a word of three letters or more begins.
fn place_among(names: &str, word: &str) -> Option<usize> {
    names.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
}

fn serial(text: &str) -> Option<LocalTime> {
    let days = text.replace(',', ".").parse().ok().filter(|days: &f64| SERIAL_DAYS.contains(days))?;
    let since = SignedDuration::from_secs((days * DAY_S).round() as i64);
    SERIAL_EPOCH.checked_add(since).ok()?.to_string().parse().ok()
}

/// Spells a time such as `9:05 pm utc` in ISO 8601.
fn iso_time(text: &str) -> Option<String> {
    let text = text.replace(char::is_whitespace, "").replace("a.m.", "am").replace("p.m.", "pm");
    let (digits, rest) = text.split_at(text.find(|c| !matches!(c, '0'..='9' | ':' | '.' | ',')).unwrap_or(text.len()));
    let (hour, minutes) = digits.split_once(':')?;
    let hour: u8 = hour.parse().ok()?;
    let (hour, zone) = match rest.split_at_checked(2) {
        Some(("am", zone)) if hour <= 12 => (hour % 12, zone),
        Some(("pm", zone)) if hour <= 12 => (hour % 12 + 12, zone),
        _ => (hour, rest),
    };
    let offset = match zone.strip_prefix("utc").or(zone.strip_prefix("gmt")) {
        Some("") => "Z",
        Some(offset) => offset,
        None => zone,
    };
    Some(format!("{hour:02}:{minutes}{offset}"))
}

fn spelled_out(text: &str) -> Option<Reading> {
    let text = text.to_lowercase();
    let date = text[..text.find(':')?].trim_end_matches(|c: char| c.is_ascii_digit());
    let time = iso_time(&text[date.len()..])?;
    let on = |year: &str, month: &str, day: &str| {
        let century = if year.len() == 2 { "20" } else { "" };
        format!("{century}{year}-{month:0>2}-{day:0>2}T{time}").parse::<LocalTime>().ok()
    };
    let pieces = |is_part: fn(char) -> bool| date.split(move |c| !is_part(c)).filter(|piece| !piece.is_empty());
    let numbers: Vec<&str> = pieces(|c| c.is_ascii_digit()).collect();
    let is_filler =
        |word: &str| ["t", "at", "of", "st", "nd", "rd", "th"].contains(&word) || place_among(WEEKDAYS, word).is_some();
    let words: Vec<&str> = pieces(char::is_alphabetic).filter(|word| !is_filler(word)).collect();
    match (&words[..], &numbers[..]) {
        ([month], &[first, second]) => {
            let month = (place_among(MONTHS, month)? + 1).to_string();
            if first.len() == 4 { on(first, &month, second) } else { on(second, &month, first) }.map(Reading::Plain)
        }
        ([], &[year, month, day]) if year.len() == 4 => on(year, month, day).map(Reading::Plain),
        // Those who write dots put the day first.
        ([], &[day, month, year]) if date.contains('.') && on(year, month, day).is_some() => {
            on(year, month, day).map(Reading::Plain)
        }
        ([], &[first, second, year]) => match (on(year, second, first), on(year, first, second)) {
            (Some(day_first), Some(month_first)) if day_first == month_first => Some(Reading::Plain(day_first)),
            (Some(day_first), Some(month_first)) => Some(Reading::Ambiguous { day_first, month_first }),
            (Some(time), None) => Some(Reading::Telling(DateOrder::DayFirst, time)),
            (None, time) => Some(Reading::Telling(DateOrder::MonthFirst, time?)),
        },
        _ => None,
    }
}

/// A time with no offset is local.
pub fn read(text: &str) -> Option<Reading> {
    let text = text.trim();
    text.parse().ok().or_else(|| serial(text)).map(Reading::Plain).or_else(|| spelled_out(text))
}

/// The order that some dates show, if they show one and agree.
pub fn order_of<'a>(texts: impl Iterator<Item = &'a str>) -> Option<DateOrder> {
    let mut shown = texts.filter_map(|text| match read(text)? {
        Reading::Telling(order, _) => Some(order),
        _ => None,
    });
    let first = shown.next()?;
    shown.all(|order| order == first).then_some(first)
}
