//! Recognising a focus that the history has, or once had.

use crate::history::{Entry, Id, Line};
use crate::text::{MAX_LABEL_CHARS, printable};
use bonfire_core::time::Instant;
use std::collections::HashMap;

const MINUTE_S: i64 = 60;

fn second_of(moment: Instant) -> i64 {
    moment.0.div_euclid(1000)
}

fn first_second_of(id: Id) -> i64 {
    second_of(Instant(id.0.cast_signed()))
}

/// Whether a row says something else of its focus, besides what an export or a spreadsheet may lose.
pub fn differs(row: &Entry, focus: &Entry) -> bool {
    let as_exported = |label: &str| printable(label).chars().take(MAX_LABEL_CHARS).collect::<String>();
    let is_relabelled = row.label.is_some()
        && row.label != focus.label
        && as_exported(row.label_text()) != as_exported(focus.label_text());
    let is_moved = (second_of(row.start.moment) - second_of(focus.start.moment)).abs() >= MINUTE_S;
    is_relabelled || is_moved || row.total() != focus.total()
}

struct Focus<'a> {
    /// As it was first stored.
    entry: &'a Entry,
    /// Whether any other line speaks of it.
    has_more_lines: bool,
    is_removed: bool,
    /// Each focus here accounts for one in the file, so two that began in the same second stay two.
    is_claimed: bool,
}

pub struct Known<'a> {
    focuses: HashMap<Id, Focus<'a>>,
    /// Every second at which each focus has been said to start, in order.
    starts: Vec<(i64, Id)>,
}

impl<'a> Known<'a> {
    /// None of the lines has been undone.
    pub fn new(lines: &'a [Line]) -> Self {
        let mut focuses: HashMap<Id, Focus> = HashMap::with_capacity(lines.len());
        let mut starts = Vec::with_capacity(lines.len());
        for line in lines {
            if let Line::Focus(entry, _) = line {
                let first = Focus { entry, has_more_lines: false, is_removed: false, is_claimed: false };
                focuses.entry(entry.id).and_modify(|focus| focus.has_more_lines = true).or_insert(first);
                starts.push((second_of(entry.start.moment), entry.id));
                starts.push((first_second_of(entry.id), entry.id));
            }
        }
        for line in lines {
            if let Line::Correction(id, _, correction) = line
                && let Some(focus) = focuses.get_mut(id)
            {
                focus.has_more_lines = true;
                focus.is_removed |= correction.removed;
                starts.extend(correction.start.map(|start| (second_of(start.moment), *id)));
            }
        }
        starts.sort();
        starts.dedup();
        Self { focuses, starts }
    }

    pub fn has(&self, id: Id) -> bool {
        self.focuses.contains_key(&id)
    }

    /// Whether the history has just this to say of the focus.
    pub fn agrees_with(&self, entry: &Entry) -> bool {
        self.focuses.get(&entry.id).is_some_and(|focus| !focus.has_more_lines && focus.entry == entry)
    }

    /// Whether the focus has never been corrected, and a row says nothing new of it.
    pub fn is_plainly(&self, id: Id, row: &Entry) -> bool {
        self.focuses.get(&id).is_some_and(|focus| !focus.has_more_lines && !differs(row, focus.entry))
    }

    pub fn is_removed(&self, id: Id) -> bool {
        self.focuses.get(&id).is_some_and(|focus| focus.is_removed)
    }

    /// Claims the focus with this id, if there is one.
    pub fn claim(&mut self, id: Id) -> Option<Id> {
        self.focuses.get_mut(&id)?.is_claimed = true;
        Some(id)
    }

    fn unclaimed(&self, from_s: i64, seconds: i64) -> impl Iterator<Item = (Id, &Focus<'a>)> {
        let later = &self.starts[self.starts.partition_point(|&(second, _)| second < from_s)..];
        let within = later.iter().take_while(move |&&(second, _)| second < from_s + seconds);
        within.map(|(_, id)| (*id, &self.focuses[id])).filter(|(_, focus)| !focus.is_claimed)
    }

    /// Claims a focus that began in the same second. A spreadsheet may drop the seconds, so a start on the minute
    /// also matches a focus of the same length in that minute.
    pub fn claim_by_start(&mut self, entry: &Entry) -> Option<Id> {
        let start_s = second_of(entry.start.moment);
        let slack_s = if start_s % MINUTE_S == 0 { MINUTE_S } else { 1 };
        let (id, _) = self
            .unclaimed(start_s, slack_s)
            .find(|(_, focus)| focus.entry.focused_s == entry.focused_s)
            .or_else(|| self.unclaimed(start_s, 1).next())
            .or_else(|| self.unclaimed(first_second_of(entry.id), 1).next())?;
        self.claim(id)
    }
}
