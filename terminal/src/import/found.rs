//! What a file holds, whatever its format.

use crate::calendar::LocalTime;
use crate::history::{Entry, Line};
use crate::text::MAX_LABEL_CHARS;
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use bonfire_core::timekeeping::stats::Total;
use std::collections::BTreeMap;

/// The number of a line of the file, unless the file has no lines.
pub type Place = Option<usize>;

/// A focus in the file.
pub struct Offer {
    pub place: Place,
    pub entry: Entry,
    /// Whether the file gave the id. If not, it is only the start's.
    pub has_id: bool,
}

#[derive(Default)]
pub struct Found {
    /// What to call the file.
    pub format: &'static str,
    pub offers: Vec<Offer>,
    /// Every line, if the file is a record of its own that may know better than ours. An export is not.
    pub record: Vec<Line>,
    /// If the file is a Playdate's: what each day's total holds besides the offers.
    pub unlisted: Option<BTreeMap<Day, Total>>,
    /// What those days are counted by.
    pub calendar: Calendar,
    /// Each part that could not be read, and why.
    pub unreadable: Vec<String>,
}

impl Found {
    pub fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.offers.is_empty() && self.record.is_empty() && self.unlisted.as_ref().is_none_or(BTreeMap::is_empty)
    }

    pub fn skip(&mut self, line: usize, reason: &str) {
        self.unreadable.push(format!("line {line}: {reason}"));
    }

    /// Takes in the outcome of reading a line that gives no id.
    pub fn take(&mut self, line: usize, outcome: Result<Entry, String>) {
        match outcome {
            Ok(entry) => self.offers.push(Offer { place: Some(line), entry, has_id: false }),
            Err(reason) => self.skip(line, &reason),
        }
    }

    /// Leaves out the focuses whose labels were not text, so that they can be imported whole later.
    pub fn skip_garbled_labels(&mut self) {
        let is_garbled = |offer: &mut Offer| {
            offer.entry.label.as_ref().is_some_and(|label| label.contains(char::REPLACEMENT_CHARACTER))
        };
        let garbled: Vec<Offer> = self.offers.extract_if(.., is_garbled).collect();
        for line in garbled.iter().filter_map(|offer| offer.place) {
            self.skip(line, "its label is not UTF-8; save the file as UTF-8, and import it again");
        }
    }
}

/// A finished focus with no time away.
pub fn plain_focus(start: LocalTime, focused_s: u32, label: &str) -> Entry {
    Entry {
        id: start.moment.into(),
        start: start.to_the_second(),
        focused_s,
        away_s: 0,
        finished: true,
        reached_end: true,
        label: Some(label.trim()).filter(|label| !label.is_empty()).map(String::from),
    }
}

/// Cuts a label to the limit, and says whether it was over.
pub fn shorten(label: &mut Option<String>) -> bool {
    let Some(label) = label else { return false };
    let Some((end, _)) = label.char_indices().nth(MAX_LABEL_CHARS) else { return false };
    label.truncate(end);
    true
}
