//! One focus, and a change to one.

use crate::calendar::LocalTime;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::record::Record;
use bonfire_core::timekeeping::stats::Total;
use std::fmt;

/// The identity of a focus: the millisecond at which it was first recorded to begin. It is written in base 36.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

const ID_BASE: u32 = 36;

impl From<Instant> for Id {
    fn from(began: Instant) -> Self {
        Self(began.0.cast_unsigned())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let base = u64::from(ID_BASE);
        let places = self.0.checked_ilog(base).unwrap_or(0);
        let digit = |place| char::from_digit((self.0 / base.pow(place) % base) as u32, ID_BASE);
        out.pad(&(0..=places).rev().filter_map(digit).collect::<String>())
    }
}

impl std::str::FromStr for Id {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text.trim(), ID_BASE).map(Self).map_err(|_| "an id such as mxk3f9a2")
    }
}

/// One focus.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub id: Id,
    /// To the second.
    pub start: LocalTime,
    pub focused_s: u32,
    pub away_s: u32,
    pub finished: bool,
    /// Whether it went on to its end, so that counting its time away would finish it.
    pub reached_end: bool,
    /// Never empty.
    pub label: Option<String>,
}

impl Entry {
    pub fn new(focus: &Record, label: Option<String>) -> Self {
        Self {
            id: focus.began.into(),
            start: LocalTime::at(focus.began).to_the_second(),
            focused_s: focus.focused_s(),
            away_s: focus.away_s(),
            finished: focus.is_finished(),
            reached_end: focus.reached_end,
            label,
        }
    }

    pub fn length_s(&self) -> u32 {
        self.focused_s.saturating_add(self.away_s)
    }

    pub fn total(&self) -> Total {
        Total { focused_s: self.focused_s, finished: self.finished.into() }
    }

    /// Empty if it has no label.
    pub fn label_text(&self) -> &str {
        self.label.as_deref().unwrap_or_default()
    }

    pub fn outcome(&self) -> &'static str {
        if self.finished { "finished" } else { "unfinished" }
    }

    /// `away 20m`, if it has any time away.
    pub fn absence(&self) -> Option<String> {
        (self.away_s > 0).then(|| format!("away {}", Total { focused_s: self.away_s, finished: 0 }.time()))
    }

    /// Each of its fields, exactly enough to show any change.
    pub(super) fn in_words(&self) -> [String; 5] {
        let length = |seconds: u32| Millis(seconds.saturating_mul(1000));
        [
            self.start.to_string(),
            length(self.focused_s).to_string(),
            self.outcome().into(),
            if self.away_s == 0 { "no time away".into() } else { format!("away {}", length(self.away_s)) },
            self.label.as_ref().map_or("no label".into(), |label| format!("\"{label}\"")),
        ]
    }
}

/// `Mon 2027-01-04 10:00, 25m, finished, "Essay"`.
impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, {}, {}", self.start.strftime("%a %F %R"), self.total().time(), self.outcome())?;
        if let Some(absence) = self.absence() {
            write!(out, ", {absence}")?;
        }
        self.label.as_ref().map_or(Ok(()), |label| write!(out, ", \"{label}\""))
    }
}

/// New values for some of a focus's fields. It leaves the others alone, so that corrections made on two machines
/// both hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Correction {
    pub start: Option<LocalTime>,
    pub focused_s: Option<u32>,
    pub away_s: Option<u32>,
    pub finished: Option<bool>,
    /// An empty one takes the label away.
    pub label: Option<String>,
    pub removed: bool,
}

impl Correction {
    /// Makes a focus's times and outcome those of this record.
    pub fn to_match(focus: &Record) -> Self {
        Self {
            focused_s: Some(focus.focused_s()),
            away_s: Some(focus.away_s()),
            finished: Some(focus.is_finished()),
            ..Self::default()
        }
    }

    /// Counts a focus's time away as time focused. That finishes one that went on to its end.
    pub fn counting_away(entry: &Entry) -> Self {
        if entry.away_s == 0 {
            return Self::default();
        }
        let finished = entry.finished || entry.reached_end;
        Self { focused_s: Some(entry.length_s()), away_s: Some(0), finished: Some(finished), ..Self::default() }
    }

    pub fn apply_to(self, entry: &mut Entry) {
        entry.start = self.start.unwrap_or(entry.start);
        entry.focused_s = self.focused_s.unwrap_or(entry.focused_s);
        entry.away_s = self.away_s.unwrap_or(entry.away_s);
        entry.finished = self.finished.unwrap_or(entry.finished);
        if let Some(label) = self.label {
            entry.label = Some(label).filter(|label| !label.is_empty());
        }
    }
}
