//! The lines that bring what was found into the history. They share one stamp, so one undo takes them all back.

use super::day_totals::DayTotals;
use super::found::{Found, Offer, Place, shorten};
use super::known::{Known, differs};
use crate::history::{self, Correction, Entry, Id, Line, Stamp};
use bonfire_core::timekeeping::stats::Total;
use std::collections::{BTreeMap, HashMap, HashSet};

const HERE: &str = "already in the history";
const HERE_OTHERWISE: &str = "already in the history with other values, which stay; `bonfire log edit` changes them";

/// What became of a file.
#[derive(Default)]
pub struct Report {
    pub format: &'static str,
    pub added: usize,
    pub total: Total,
    /// How many of those added stand for a Playdate's daily totals.
    pub stand_ins: usize,
    pub long_labels: usize,
    pub corrected: usize,
    pub removed: usize,
    /// The focuses that were read but not added, by the reason.
    pub passed_over: BTreeMap<&'static str, Vec<Place>>,
    pub unreadable: Vec<String>,
}

impl Report {
    fn pass_over(&mut self, offer: &Offer, reason: &'static str) {
        self.passed_over.entry(reason).or_default().push(offer.place);
    }
}

/// Drops the offers that repeat an earlier one. A row that was copied and then changed is a focus of its own.
fn drop_repeats(offers: &mut Vec<Offer>, report: &mut Report) {
    offers.sort_by(|a, b| a.entry.cmp(&b.entry));
    offers.dedup_by(|later, earlier| {
        let is_repeat = later.entry == earlier.entry
            || (later.has_id && later.entry.id == earlier.entry.id && later.entry.start == earlier.entry.start);
        if is_repeat {
            report.pass_over(later, "repeated in the file");
        }
        is_repeat
    });
    let mut last_id = None;
    for offer in offers {
        if last_id.replace(offer.entry.id) == Some(offer.entry.id) {
            offer.has_id = false;
            offer.entry.id = offer.entry.start.moment.into();
        }
    }
}

/// Passes over rows whose focuses are here, telling apart those that differ from the focus as it now stands.
fn pass_over_doubtful(rows: &[(Id, Offer)], here: &[Line], report: &mut Report) {
    let ids: HashSet<Id> = rows.iter().map(|(id, _)| *id).collect();
    let lines = here.iter().filter(|line| line.id().is_some_and(|id| ids.contains(&id))).cloned().collect();
    let focuses: HashMap<Id, Entry> = history::entries(lines).into_iter().map(|entry| (entry.id, entry)).collect();
    for (id, row) in rows {
        let is_other = focuses.get(id).is_some_and(|focus| differs(&row.entry, focus));
        report.pass_over(row, if is_other { HERE_OTHERWISE } else { HERE });
    }
}

fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
    (old != new).then_some(new)
}

/// What another record changes in the focuses here: the difference that joining the two files would make.
/// The focuses on which they have `agreed`, in order, are most of them, and need no second look.
fn corrections(here: &[Line], record: Vec<Line>, agreed: &[Id]) -> Vec<(Id, Correction)> {
    let is_open = |line: &Line| match line {
        Line::Focus(Entry { id, .. }, _) | Line::Correction(id, ..) => agreed.binary_search(id).is_err(),
        Line::Undo(_) => true,
    };
    let mut both: Vec<Line> = here.iter().filter(|line| is_open(line)).cloned().collect();
    let before = history::entries(both.clone());
    both.extend(record.into_iter().filter(is_open));
    let mut after: HashMap<Id, Entry> = history::entries(both).into_iter().map(|entry| (entry.id, entry)).collect();
    let correction = |old: Entry| {
        let Some(mut new) = after.remove(&old.id) else {
            return Some((old.id, Correction { removed: true, ..Correction::default() }));
        };
        if new.label != old.label {
            shorten(&mut new.label);
        }
        let correction = Correction {
            start: changed(old.start.to_the_second(), new.start.to_the_second()),
            focused_s: changed(old.focused_s, new.focused_s),
            away_s: changed(old.away_s, new.away_s),
            finished: changed(old.finished, new.finished),
            label: changed(old.label, new.label).map(Option::unwrap_or_default),
            removed: false,
        };
        (correction != Correction::default()).then_some((old.id, correction))
    };
    before.into_iter().filter_map(correction).collect()
}

pub fn join(found: Found, mut here: Vec<Line>, stamp: Stamp) -> (Vec<Line>, Report) {
    let Found { format, mut offers, record, unlisted, calendar, unreadable } = found;
    let mut report = Report { format, unreadable, ..Report::default() };
    drop_repeats(&mut offers, &mut report);

    let undone: HashSet<Stamp> = here.iter().filter_map(Line::undoes).collect();
    here.retain(|line| line.stamp().is_none_or(|stamp| !undone.contains(&stamp)));
    let mut known = Known::new(&here);
    let imported =
        here.iter().filter_map(|line| if let Line::Focus(entry, Some(_)) = line { Some(entry) } else { None });
    let mut totals = unlisted.map(|unlisted| DayTotals::new(unlisted, calendar, &offers, imported));

    let mut agreed: Vec<Id> =
        offers.iter().filter(|offer| known.agrees_with(&offer.entry)).map(|offer| offer.entry.id).collect();
    agreed.sort();

    // An id is surer than a start, so all the ids are matched first.
    let by_id: Vec<_> = offers.iter().map(|offer| offer.has_id.then(|| known.claim(offer.entry.id))?).collect();
    let record_decides = !record.is_empty();
    let mut doubtful = Vec::new();
    let mut new = Vec::new();
    for (offer, same) in offers.into_iter().zip(by_id) {
        match same.or_else(|| known.claim_by_start(&offer.entry)) {
            Some(id) if known.is_removed(id) => report.pass_over(&offer, "removed from the history here"),
            Some(id) if record_decides || known.is_plainly(id, &offer.entry) => report.pass_over(&offer, HERE),
            Some(id) => doubtful.push((id, offer)),
            None if totals.as_mut().is_some_and(|totals| totals.absorb(&offer.entry)) => {
                report.pass_over(&offer, "already in the history as part of a day's total");
            }
            None => new.push(offer.entry),
        }
    }
    pass_over_doubtful(&doubtful, &here, &mut report);
    let stand_ins = totals.map(DayTotals::stand_ins).unwrap_or_default();
    report.stand_ins = stand_ins.len();
    new.extend(stand_ins);
    new.sort_by_key(|entry| entry.id);
    report.added = new.len();

    let mut lines = Vec::with_capacity(new.len());
    let mut free_id = Id(0);
    for mut entry in new {
        entry.id = entry.id.max(free_id);
        while known.has(entry.id) {
            entry.id.0 = entry.id.0.wrapping_add(1);
        }
        free_id = Id(entry.id.0.saturating_add(1));
        report.long_labels += usize::from(shorten(&mut entry.label));
        report.total.add(entry.total());
        lines.push(Line::Focus(entry, Some(stamp)));
    }
    if !record.is_empty() && !here.is_empty() {
        for (id, correction) in corrections(&here, record, &agreed) {
            report.removed += usize::from(correction.removed);
            report.corrected += usize::from(!correction.removed);
            lines.push(Line::Correction(id, stamp, correction));
        }
    }
    for places in report.passed_over.values_mut() {
        places.sort();
    }
    (lines, report)
}
