//! The rows of our own exports, which may have been through a spreadsheet.

use super::dates::{self, DateOrder, Reading};
use super::found::{Found, Offer, plain_focus};
use crate::calendar::LocalTime;
use crate::history::{Entry, Id};
use crate::text::fit;
use std::borrow::Cow;
use std::cell::LazyCell;

const TRUE: &str = "true t 1 yes y on x ✓ finished wahr ja vrai oui verdadero verdadeiro vero sí si sim waar sant \
    sand sann tosi prawda pravda igaz doğru истина да";
const FALSE: &str = "false f 0 no n off unfinished falsch nein faux non falso não onwaar nee falskt falsk usann \
    epätosi fałsz nepravda hamis yanlış ложь нет";
const UNITS: [&str; 4] = ["seconds", "secs", "sec", "s"];
/// The ids of 1981 to 2059 have this many characters, and begin with a letter.
const ID_LENGTH: usize = 8;

/// A cell that is missing is empty.
pub struct Row<'a> {
    pub line: usize,
    pub id: Cow<'a, str>,
    pub start: Cow<'a, str>,
    pub focused_s: Cow<'a, str>,
    pub finished: Cow<'a, str>,
    pub away_s: Cow<'a, str>,
    pub label: Cow<'a, str>,
}

pub fn complaint(name: &str, value: &str, expected: &str) -> String {
    match value.trim() {
        "" => format!("it has no `{name}`"),
        value => format!("`{name}` is \"{}\", not {expected}", fit(value, 40)),
    }
}

/// The ASCII character for one that an East Asian keyboard types at full width.
fn narrowed(character: char) -> char {
    ('！'..='～').zip('!'..='~').find(|&(wide, _)| wide == character).map_or(character, |(_, narrow)| narrow)
}

/// Our seconds are whole and under a day's, so the mark in `1.500` or `1,500` is for thousands.
fn seconds(name: &str, text: &str) -> Result<u32, String> {
    if let Ok(seconds) = text.parse() {
        return Ok(seconds);
    }
    let narrow: String = text.chars().map(narrowed).collect();
    let digits = UNITS.iter().find_map(|unit| narrow.trim_end().strip_suffix(unit)).unwrap_or(&narrow);
    let mut number = digits.replace(|c: char| c.is_whitespace() || c == '\'' || c == '’', "").replace(',', ".");
    let is_group = |digits: &str| digits.len() == 3 && digits.bytes().all(|digit| digit.is_ascii_digit());
    if matches!(number.find('.'), Some(1 | 2))
        && !number.starts_with('0')
        && number.split('.').nth(1).is_some_and(is_group)
    {
        number = number.replacen('.', "", 1);
    }
    let number = number.parse().ok().filter(|number| (0.0..=f64::from(u32::MAX)).contains(number));
    number.map(|number: f64| number as u32).ok_or_else(|| complaint(name, text, "a number of seconds"))
}

fn switch(text: &str) -> Result<bool, String> {
    let word = text.to_lowercase();
    match [TRUE, FALSE].map(|words| words.split(' ').any(|known| known == word)) {
        [false, false] => Err(complaint("finished", text, "true or false")),
        [is_true, _] => Ok(is_true),
    }
}

impl Row<'_> {
    /// The id, unless it is missing or a spreadsheet has made a number or a date of it.
    fn intact_id(&self, start: LocalTime) -> Option<Id> {
        let text = self.id.trim();
        let id = text.parse().ok()?;
        let is_usual = text.len() == ID_LENGTH && text.starts_with(char::is_alphabetic);
        (is_usual || id == Id::from(start.moment)).then_some(id)
    }

    fn offer(&self, start: LocalTime) -> Result<Offer, String> {
        let focused_s = seconds("focused_s", &self.focused_s)?;
        let away_s = if self.away_s.trim().is_empty() { 0 } else { seconds("away_s", &self.away_s)? };
        let finished = match self.finished.trim() {
            "" => focused_s >= away_s,
            text => text.parse().or_else(|_| switch(text))?,
        };
        let id = self.intact_id(start);
        let plain = plain_focus(start, focused_s, &self.label);
        let entry = Entry { id: id.unwrap_or(plain.id), away_s, finished, reached_end: finished, ..plain };
        Ok(Offer { place: Some(self.line), entry, has_id: id.is_some() })
    }
}

/// Adds the rows to what was found. A date that could be either of two days stops it all.
pub fn take(rows: &[Row], order: Option<DateOrder>, found: &mut Found) -> Result<(), String> {
    let order = LazyCell::new(|| order.or_else(|| dates::order_of(rows.iter().map(|row| &*row.start))));
    for row in rows {
        let start = match dates::read(&row.start) {
            Some(Reading::Plain(start) | Reading::Telling(_, start)) => Ok(start),
            Some(Reading::Ambiguous { day_first, month_first }) => match *order {
                Some(DateOrder::DayFirst) => Ok(day_first),
                Some(DateOrder::MonthFirst) => Ok(month_first),
                None => {
                    return Err(format!(
                        "line {}: the date \"{}\" is ambiguous; add `--dates day-first` for {day_first}, \
                        or `--dates month-first` for {month_first}",
                        row.line,
                        fit(row.start.trim(), 40)
                    ));
                }
            },
            None => Err(complaint("start", &row.start, "a date and time such as 2027-01-04 10:00")),
        };
        match start.and_then(|start| row.offer(start)) {
            Ok(offer) => found.offers.push(offer),
            Err(reason) => found.skip(row.line, &reason),
        }
    }
    Ok(())
}
