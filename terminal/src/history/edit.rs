//! The changes that a person can make to the history, and the lines that each one adds.

use super::{Change, Correction, Entry, Id, Line, Stamp, entries};
use crate::calendar::LocalTime;
use crate::complaint::BadInput;
use bonfire_core::time::Instant;
use std::collections::{HashMap, HashSet};

/// Times are typed to the minute, so two focuses that are closer than this in start and in length are the same one.
const SAME_WITHIN_S: u32 = 60;
/// A wrong id that is within this many slips of a right one is taken for a typing mistake.
const MOST_SLIPS: usize = 2;

/// Fewer characters than this could match an id by accident.
const SHORTEST_PART: usize = 3;

/// Which focus is meant.
#[derive(Clone, Debug)]
pub enum Target {
    /// The one that began last.
    Last,
    Id(Id),
    /// An id, or the start or the end of only one. It is in lower case.
    Typed(String),
}

impl Target {
    /// The id, if it is taken as a whole one.
    fn id(&self) -> Option<Id> {
        match self {
            Self::Last => None,
            Self::Id(id) => Some(*id),
            Self::Typed(text) => text.parse().ok(),
        }
    }
}

impl std::str::FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("last") {
            return Ok(Self::Last);
        }
        text.parse::<Id>()
            .map(|_| Self::Typed(text.trim().to_lowercase()))
            .map_err(|_| "expected `last`, or an id such as mxk3f9a2; `bonfire log` lists them")
    }
}

/// The lines to add, and what they do.
pub type Plan = (Vec<Line>, Vec<Change>);

/// The history, ready for one change.
pub struct Editor {
    lines: Vec<Line>,
    stamp: Stamp,
    now: Instant,
}

impl Editor {
    /// The change will have this stamp.
    pub fn new(lines: Vec<Line>, stamp: Stamp, now: Instant) -> Self {
        Self { lines, stamp, now }
    }

    /// Adds a focus that was not timed. It is finished, unless `fields` say otherwise. With no start, it has just ended.
    pub fn add(self, start: Option<LocalTime>, fields: Correction) -> Result<Plan, BadInput> {
        let length_s = i64::from(fields.focused_s.unwrap_or(0)) + i64::from(fields.away_s.unwrap_or(0));
        let start = start.unwrap_or_else(|| LocalTime::at(Instant(self.now.0 - 1000 * length_s)));
        // A focus that was removed or moved keeps its id, and so do the corrections that name it.
        let taken: HashSet<Id> = self.lines.iter().filter_map(Line::id).collect();
        let mut id = Id::from(start.moment);
        while taken.contains(&id) {
            id.0 = id.0.wrapping_add(1);
        }
        let start = start.to_the_second();
        let mut entry = Entry { id, start, focused_s: 0, away_s: 0, finished: true, reached_end: true, label: None };
        fields.apply_to(&mut entry);
        entry.reached_end = entry.finished;
        let mut overlapped = entries(self.lines);
        check_start(&entry, &overlapped, self.now)?;
        if end_of(&entry) > self.now {
            let end = LocalTime { moment: end_of(&entry), ..start }.strftime("%F %R");
            return Err(BadInput(format!(
                "it would end at {end}, which is in the future; `bonfire start --ago` is for a focus still under way"
            )));
        }
        overlapped.retain(|other| overlap_s(&entry, other) >= i64::from(SAME_WITHIN_S));
        Ok((vec![Line::Focus(entry.clone(), Some(self.stamp))], vec![Change::Added { entry, overlapped }]))
    }

    /// Makes the correction that `correct` gives for a focus. One that changes nothing adds no line.
    pub fn correct(
        self,
        target: Target,
        correct: impl FnOnce(&Entry) -> Result<Correction, BadInput>,
    ) -> Result<Plan, BadInput> {
        let id = target.id();
        let is_known = id.is_some() && self.lines.iter().any(|line| line.id() == id);
        let entries = entries(self.lines);
        let before = find(&target, &entries, is_known)?.clone();
        let correction = correct(&before)?;
        let lines = vec![Line::Correction(before.id, self.stamp, correction.clone())];
        if correction.removed {
            return Ok((lines, vec![Change::Removed(before)]));
        }
        let mut after = before.clone();
        correction.apply_to(&mut after);
        if after.start != before.start {
            check_start(&after, &entries, self.now)?;
        }
        Ok(if after == before { Plan::default() } else { (lines, vec![Change::Edited { before, after }]) })
    }

    pub fn remove(self, target: Target) -> Result<Plan, BadInput> {
        self.correct(target, |_| Ok(Correction { removed: true, ..Correction::default() }))
    }

    /// An empty label takes the label away.
    pub fn relabel(self, target: Target, label: String) -> Result<Plan, BadInput> {
        self.correct(target, |_| Ok(Correction { label: Some(label), ..Correction::default() }))
    }

    pub fn count_away(self, target: Target) -> Result<Plan, BadInput> {
        self.correct(target, |entry| Ok(Correction::counting_away(entry)))
    }

    /// Takes back the latest change that still stands.
    pub fn undo(self) -> Result<Plan, BadInput> {
        let undone: HashSet<Stamp> = self.lines.iter().filter_map(Line::undoes).collect();
        let standing = self.lines.iter().filter_map(Line::stamp).filter(|stamp| !undone.contains(stamp));
        let stamp = standing.max().ok_or_else(|| BadInput("there is no change to undo".into()))?;

        let touched: HashSet<Id> =
            self.lines.iter().filter(|line| line.stamp() == Some(stamp)).filter_map(Line::id).collect();
        let mut lines = self.lines;
        lines.retain(|line| line.id().is_none_or(|id| touched.contains(&id)));
        let before = entries(lines.clone());
        lines.push(Line::Undo(stamp));
        Ok((vec![Line::Undo(stamp)], differences(before, entries(lines))))
    }
}

fn differences(before: Vec<Entry>, after: Vec<Entry>) -> Vec<Change> {
    let mut left: HashMap<Id, Entry> = after.into_iter().map(|entry| (entry.id, entry)).collect();
    let mut changes = Vec::new();
    for before in before {
        match left.remove(&before.id) {
            None => changes.push(Change::Removed(before)),
            Some(after) if after != before => changes.push(Change::Edited { before, after }),
            Some(_) => {}
        }
    }
    let mut restored: Vec<Entry> = left.into_values().collect();
    restored.sort();
    changes.extend(restored.into_iter().map(Change::Restored));
    changes
}

/// `is_known` says that some line names the target, whether or not it is still in the log.
fn find<'a>(target: &Target, entries: &'a [Entry], is_known: bool) -> Result<&'a Entry, BadInput> {
    let Some(id) = target.id() else {
        return entries.last().ok_or_else(|| BadInput("the log is empty, so it has no last focus".into()));
    };
    if let Target::Typed(part) = target
        && !is_known
        && let Some(entry) = find_by_part(part, entries)?
    {
        return Ok(entry);
    }
    entries.iter().find(|entry| entry.id == id).ok_or_else(|| {
        if is_known {
            return BadInput(format!("the focus {id} has been removed; `bonfire log undo` takes back the last change"));
        }
        let typed = id.to_string();
        let slips = |entry: &Entry| strsim::osa_distance(&typed, &entry.id.to_string());
        let nearest = entries.iter().rev().min_by_key(|entry| slips(entry)).filter(|entry| slips(entry) <= MOST_SLIPS);
        let hint = match nearest {
            Some(entry) => format!("did you mean {} ({entry})?", entry.id),
            None => "`bonfire log` lists the ids, and `last` is the latest focus".into(),
        };
        BadInput(format!("no focus has the id {id}; {hint}"))
    })
}

fn find_by_part<'a>(part: &str, entries: &'a [Entry]) -> Result<Option<&'a Entry>, BadInput> {
    let has_part = |entry: &&Entry| {
        let id = entry.id.to_string();
        part.len() >= SHORTEST_PART && (id.starts_with(part) || id.ends_with(part))
    };
    match entries.iter().filter(has_part).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [entry] => Ok(Some(entry)),
        ref several => Err(BadInput(format!("{} ids start or end with {part}; give more of it", several.len()))),
    }
}

fn end_of(entry: &Entry) -> Instant {
    Instant(entry.start.moment.0 + 1000 * i64::from(entry.length_s()))
}

/// Negative if there is a gap between them.
fn overlap_s(one: &Entry, other: &Entry) -> i64 {
    (end_of(one).min(end_of(other)).0 - one.start.moment.max(other.start.moment).0) / 1000
}

fn check_start(entry: &Entry, entries: &[Entry], now: Instant) -> Result<(), BadInput> {
    if entry.start.moment > now {
        let start = entry.start.strftime("%F %R");
        return Err(BadInput(format!(
            "{start} is in the future; for an earlier day, write 'yesterday 10:00' or a date"
        )));
    }
    let is_duplicate = |other: &&Entry| {
        let apart_s = other.start.moment.0.abs_diff(entry.start.moment.0) / 1000;
        let is_as_long = other.length_s().abs_diff(entry.length_s()) < SAME_WITHIN_S;
        other.id != entry.id && (apart_s == 0 || (apart_s < u64::from(SAME_WITHIN_S) && is_as_long))
    };
    match entries.iter().find(is_duplicate) {
        Some(other) => {
            Err(BadInput(format!("a focus already began then ({other}); `bonfire log edit {}` changes it", other.id)))
        }
        None => Ok(()),
    }
}
