//! The arrays that `bonfire log --json` and `timew export` print, and our own history.

use super::cells::{self, Row, complaint};
use super::dates::DateOrder;
use super::found::{Found, Offer, plain_focus};
use crate::calendar::LocalTime;
use crate::history::{self, Entry, Line};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::HashMap;

/// The fields of both kinds of array, and of a history line that was typed by hand.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a JSON object")]
struct Item<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    start: Option<&'a RawValue>,
    focused_s: Option<&'a RawValue>,
    finished: Option<&'a RawValue>,
    away_s: Option<&'a RawValue>,
    label: Option<&'a RawValue>,
    at: Option<&'a RawValue>,
    end: Option<&'a RawValue>,
    tags: Option<Vec<String>>,
    annotation: Option<&'a RawValue>,
}

/// A string's contents, or any other value as it is written.
fn text_of(value: Option<&RawValue>) -> Cow<'_, str> {
    let json = value.map_or("", RawValue::get);
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        Some(escaped) => serde_json::from_str(json).map_or(escaped.into(), Cow::Owned),
        None => json.into(),
    }
}

impl<'a> Item<'a> {
    fn is_interval(&self) -> bool {
        self.focused_s.is_none() && (self.end.is_some() || self.tags.is_some() || self.label.is_none())
    }

    /// Timewarrior's times are in UTC, and its `id` only counts back from the latest.
    fn interval(&self) -> Result<Entry, String> {
        let moment = |name, value| {
            let text = text_of(value);
            let time = text.parse::<LocalTime>().map_err(|_| complaint(name, &text, "a time such as 20270104T100000Z"));
            time.map(|time| time.moment)
        };
        let start = moment("start", self.start)?;
        self.end.ok_or("it has no `end`, so it is still open")?;
        let length_s = (moment("end", self.end)?.0 - start.0) / 1000;
        let focused_s = length_s.try_into().map_err(|_| "its `end` does not follow its `start`")?;
        let tags = self.tags.as_deref().unwrap_or_default().join(", ");
        let label = if tags.is_empty() { text_of(self.annotation) } else { tags.into() };
        Ok(plain_focus(LocalTime::at(start), focused_s, &label))
    }

    fn row(&self, line: usize) -> Row<'a> {
        let [id, start, focused_s, finished, away_s, label] =
            [self.id, self.start, self.focused_s, self.finished, self.away_s, self.label].map(text_of);
        Row { line, id, start, focused_s, finished, away_s, label }
    }
}

/// Whether it begins as an array of objects, and not as a title in brackets.
pub fn is_array(text: &str) -> bool {
    text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}

pub fn read_array(text: &str, order: Option<DateOrder>) -> Result<Found, String> {
    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| format!("it is not whole JSON: {error}"))?;
    let mut found = Found::new("JSON");
    let mut rows = Vec::with_capacity(items.len());
    let mut line = 1;
    let mut counted_to = 0;
    for json in items {
        let offset = json.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted_to..offset].matches('\n').count();
        counted_to = offset;
        match serde_json::from_str::<Item>(json.get()) {
            Ok(item) if item.is_interval() => found.take(line, item.interval()),
            Ok(item) => rows.push(item.row(line)),
            Err(error) => found.skip(line, error.to_string().split(" at line ").next().unwrap_or_default()),
        }
    }
    if rows.is_empty() && !found.offers.is_empty() {
        found.format = "Timewarrior";
    }
    cells::take(&rows, order, &mut found)?;
    Ok(found)
}

/// Offers the focuses that a history comes to, once its corrections and undos are applied.
pub fn read_history(text: &str, order: Option<DateOrder>) -> Result<Found, String> {
    let mut found = Found::new("JSON Lines");
    let mut places = HashMap::new();
    let mut typed = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        let (lines, skipped) = history::scan(text.as_bytes()).map_err(|error| error.to_string())?;
        for (_, reason) in skipped.0 {
            // The history's own reader knows fewer spellings of dates and numbers than we do.
            match serde_json::from_str::<Item>(text) {
                Ok(item) if item.start.is_some() && item.at.is_none() => typed.push(item.row(number)),
                _ => found.skip(number, &reason),
            }
        }
        for line in lines {
            if let Line::Focus(entry, _) = &line {
                places.entry(entry.id).or_insert(number);
            }
            found.record.push(line);
        }
    }
    let offer = |entry: Entry| Offer { place: places.get(&entry.id).copied(), entry, has_id: true };
    found.offers = history::entries(found.record.clone()).into_iter().map(offer).collect();
    cells::take(&typed, order, &mut found)?;
    Ok(found)
}
