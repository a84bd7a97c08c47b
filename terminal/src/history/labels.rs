//! Labels that differ only in case are one.

use super::Entry;
use std::collections::HashSet;
use unicase::UniCase;

/// What a label is compared and hashed by.
pub fn key(label: &str) -> UniCase<&str> {
    UniCase::new(label)
}

/// Whether some text is part of a label.
pub fn contains(label: &str, part: &str) -> bool {
    key(label).to_folded_case().contains(&key(part).to_folded_case())
}

/// Each label once, in its latest spelling, the latest first. The focuses are in order of time.
pub fn recent(entries: &[Entry]) -> impl Iterator<Item = &str> {
    let mut seen = HashSet::new();
    entries.iter().rev().filter_map(|entry| entry.label.as_deref()).filter(move |label| seen.insert(key(label)))
}
