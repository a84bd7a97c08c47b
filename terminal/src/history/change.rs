//! What a change did to one focus, and how that is told.

use super::Entry;

/// What a change did to one focus.
#[derive(Debug)]
pub enum Change {
    Added { entry: Entry, overlapped: Vec<Entry> },
    Restored(Entry),
    Removed(Entry),
    Edited { before: Entry, after: Entry },
}

impl Change {
    /// For a narrow panel: no id or date, and of an edit only the new values.
    pub fn briefly(&self) -> String {
        let (verb, entry) = match self {
            Self::Added { entry, .. } => ("Added", entry),
            Self::Restored(entry) => ("Restored", entry),
            Self::Removed(entry) => ("Removed", entry),
            Self::Edited { before, after } => {
                let pairs = before.in_words().into_iter().zip(after.in_words()).skip(1);
                let changed = pairs.filter(|(old, new)| old != new).map(|(_, new)| new);
                let moved = (before.start != after.start).then(|| format!("at {}", after.start.strftime("%R")));
                return format!("Now {}", moved.into_iter().chain(changed).collect::<Vec<_>>().join(", "));
            }
        };
        format!("{verb} {}, {} {}", entry.start.strftime("%R"), entry.total().time(), entry.label_text())
    }
}

/// `Added mxk3f9a2: …`, or for an edit, each field that differs.
impl std::fmt::Display for Change {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Added { entry, overlapped } => {
                write!(out, "Added {}: {entry}", entry.id)?;
                overlapped.iter().try_for_each(|other| write!(out, "; it overlaps {} ({other})", other.id))
            }
            Self::Restored(entry) => write!(out, "Restored {}: {entry}", entry.id),
            Self::Removed(entry) => write!(out, "Removed {}: {entry}", entry.id),
            Self::Edited { before, after } => {
                let pairs = before.in_words().into_iter().zip(after.in_words());
                let changed: Vec<_> =
                    pairs.filter(|(old, new)| old != new).map(|(old, new)| format!("{old} → {new}")).collect();
                write!(out, "Changed {}: {}", after.id, changed.join(", "))
            }
        }
    }
}
