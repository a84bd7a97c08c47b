//! A line of the history, and its JSON. People type these too, so any spelling is read whose meaning is plain.

use super::entry::{Correction, Entry, Id};
use crate::calendar::LocalTime;
use crate::text::fit;
use bonfire_core::settings::Value as _;
use bonfire_core::time::Instant;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u32 = 2;

/// When a change to the history was made, in milliseconds since 1970. The lines of one change share it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Stamp(pub i64);

impl Stamp {
    /// One for a change made now, which comes after this one even if the clock has been set back.
    pub fn next(self, now: Instant) -> Self {
        Self(now.0.max(self.0.saturating_add(1)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Json", into = "Json")]
pub enum Line {
    /// It has a stamp if it was added by hand or imported, and none if it was timed here.
    Focus(Entry, Option<Stamp>),
    Correction(Id, Stamp, Correction),
    /// Cancels every line with this stamp.
    Undo(Stamp),
}

impl Line {
    pub fn stamp(&self) -> Option<Stamp> {
        match *self {
            Self::Focus(_, stamp) => stamp,
            Self::Correction(_, stamp, _) => Some(stamp),
            Self::Undo(_) => None,
        }
    }

    /// The focus that it is about.
    pub fn id(&self) -> Option<Id> {
        match self {
            Self::Focus(entry, _) => Some(entry.id),
            Self::Correction(id, ..) => Some(*id),
            Self::Undo(_) => None,
        }
    }

    pub fn undoes(&self) -> Option<Stamp> {
        if let Self::Undo(stamp) = *self { Some(stamp) } else { None }
    }
}

/// The fields of every kind of line, and of a correction's `set`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a JSON object")]
pub(super) struct Json {
    #[serde(skip_serializing_if = "Option::is_none")]
    v: Option<u32>,
    #[serde(skip_serializing_if = "Value::is_null")]
    id: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<Stamp>,
    #[serde(skip_serializing_if = "Value::is_null")]
    start: Value,
    /// In version 1: the milliseconds that `start` leaves out.
    #[serde(skip_serializing)]
    start_ms: u16,
    #[serde(skip_serializing_if = "Value::is_null")]
    focused_s: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    finished: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    away_s: Value,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reached_end: bool,
    #[serde(skip_serializing_if = "Value::is_null")]
    label: Value,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    removed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<Box<Json>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undo: Option<Stamp>,
}

/// Reads a field that may be missing, or says what it should have been.
fn field<T>(name: &str, value: &Value, read: fn(&Value) -> Result<T, &'static str>) -> Result<Option<T>, String> {
    let complain = |expected| format!("`{name}` is {}, not {expected}", fit(&value.to_string(), 40));
    (!value.is_null()).then(|| read(value).map_err(complain)).transpose()
}

fn parsed<T: std::str::FromStr<Err = &'static str>>(value: &Value) -> Result<T, &'static str> {
    value.as_str().unwrap_or_default().parse()
}

fn seconds(value: &Value) -> Result<u32, &'static str> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let number = number.filter(|number| (0.0..=f64::from(u32::MAX)).contains(number));
    number.map(|number| number as u32).ok_or("a number of seconds")
}

fn switch(value: &Value) -> Result<bool, &'static str> {
    let mut is_on = value.as_bool().unwrap_or_default();
    if !value.is_boolean() {
        is_on.read(value.to_string().trim_matches('"')).map_err(|_| "true or false")?;
    }
    Ok(is_on)
}

fn words(value: &Value) -> Result<String, &'static str> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err("text"),
    }
}

impl Json {
    fn fields(&self) -> Result<Correction, String> {
        Ok(Correction {
            start: field("start", &self.start, parsed::<LocalTime>)?,
            focused_s: field("focused_s", &self.focused_s, seconds)?,
            away_s: field("away_s", &self.away_s, seconds)?,
            finished: field("finished", &self.finished, switch)?,
            label: field("label", &self.label, words)?,
            removed: self.removed,
        })
    }

    fn meaning(&self) -> Result<Line, String> {
        if let Some(stamp) = self.undo {
            return Ok(Line::Undo(stamp));
        }
        let id = field("id", &self.id, parsed::<Id>)?;
        if let Some(set) = &self.set {
            let id = id.ok_or("a correction needs the `id` of its focus")?;
            return Ok(Line::Correction(id, self.at.ok_or("a correction needs `at`, its time")?, set.fields()?));
        }
        let fields = self.fields()?;
        let start = fields.start.ok_or("it has no `start`")?;
        let focused_s = fields.focused_s.ok_or("it has no `focused_s`")?;
        let away_s = fields.away_s.unwrap_or(0);
        let finished = fields.finished.unwrap_or(focused_s >= away_s);
        let entry = Entry {
            id: id.unwrap_or(Instant(start.moment.0 + i64::from(self.start_ms)).into()),
            start: start.to_the_second(),
            focused_s,
            away_s,
            finished,
            reached_end: finished || self.reached_end,
            label: fields.label.filter(|label| !label.is_empty()),
        };
        Ok(Line::Focus(entry, self.at))
    }
}

impl TryFrom<Json> for Line {
    type Error = String;

    fn try_from(json: Json) -> Result<Self, String> {
        json.meaning().map_err(|reason| match json.v {
            Some(version) if version > VERSION => {
                format!("it is from a newer bonfire (format {version}), and {reason}")
            }
            _ => reason,
        })
    }
}

impl From<Line> for Json {
    fn from(line: Line) -> Self {
        let empty = Self { v: Some(VERSION), ..Self::default() };
        match line {
            Line::Focus(entry, at) => Self {
                id: entry.id.to_string().into(),
                at,
                start: entry.start.to_string().into(),
                focused_s: entry.focused_s.into(),
                finished: entry.finished.into(),
                away_s: Some(entry.away_s).filter(|&away_s| away_s > 0).into(),
                reached_end: entry.reached_end && !entry.finished,
                label: entry.label.into(),
                ..empty
            },
            Line::Correction(id, stamp, correction) => {
                let set = Self {
                    start: correction.start.map(|start| start.to_string()).into(),
                    focused_s: correction.focused_s.into(),
                    finished: correction.finished.into(),
                    away_s: correction.away_s.into(),
                    label: correction.label.into(),
                    removed: correction.removed,
                    ..Self::default()
                };
                Self { id: id.to_string().into(), at: Some(stamp), set: Some(set.into()), ..empty }
            }
            Line::Undo(stamp) => Self { undo: Some(stamp), ..empty },
        }
    }
}
