//! The history: a set of lines, and the focuses that they come to. docs/formats.md gives the format.
//!
//! A line is never changed or removed. Each focus has an identity, a correction is a further line that names it,
//! and neither the order of lines nor repeats make any difference. So two histories are joined by joining the files.

mod change;
mod edit;
mod entry;
pub mod labels;
mod line;
mod reading;
#[cfg(test)]
mod tests;

pub use change::Change;
pub use edit::{Editor, Plan, Target};
pub use entry::{Correction, Entry, Id};
pub use line::{Line, Stamp};
pub use reading::scan;

use std::collections::HashSet;

/// The focuses that some lines come to, in order of time.
pub fn entries(lines: Vec<Line>) -> Vec<Entry> {
    let undone: HashSet<Stamp> = lines.iter().filter_map(Line::undoes).collect();
    let mut focuses = Vec::with_capacity(lines.len());
    let mut corrections = Vec::new();
    for line in lines {
        match line {
            _ if line.stamp().is_some_and(|stamp| undone.contains(&stamp)) => {}
            Line::Focus(entry, _) => focuses.push(entry),
            Line::Correction(id, stamp, correction) => corrections.push((id, stamp, correction)),
            Line::Undo(_) => {}
        }
    }

    // Where copies of one focus differ, the one that knows of most time is kept.
    focuses.sort_by(|a, b| a.id.cmp(&b.id).then_with(|| b.length_s().cmp(&a.length_s())).then_with(|| b.cmp(a)));
    focuses.dedup_by_key(|entry| entry.id);

    let mut removed = HashSet::new();
    corrections.sort();
    for (id, _, correction) in corrections {
        if correction.removed {
            removed.insert(id);
        }
        if let Ok(index) = focuses.binary_search_by_key(&id, |entry| entry.id) {
            correction.apply_to(&mut focuses[index]);
        }
    }
    focuses.retain(|entry| !removed.contains(&entry.id));
    focuses.sort_by_key(|entry| entry.start.moment);
    focuses
}
