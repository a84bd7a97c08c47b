//! Bringing in focuses from elsewhere. docs/import.md gives the formats and the rules.
//!
//! [`read`] turns a file of any format into a [`Found`], and knows nothing of the history. [`join`] works out which
//! lines that adds to the history, and knows nothing of formats.

mod cells;
mod dates;
mod day_totals;
mod found;
mod join;
mod json;
mod known;
mod open_pomodoro;
mod playdate;
mod table;

pub use dates::DateOrder;
pub use join::{Report, join};

use bonfire_core::time::Instant;
use found::Found;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// About two million focuses.
const MAX_MIB: u64 = 256;
const MAX_BYTES: u64 = MAX_MIB << 20;
const UNKNOWN: &str = "it is not Bonfire's JSON, JSON Lines or CSV (with columns `start` and `focused_s`), \
    an Open Pomodoro history, a Timewarrior export or a Playdate save";

fn bytes_of(path: &Path) -> Result<Vec<u8>, String> {
    let too_large = || format!("it is over the limit of {MAX_MIB} MiB; import it in parts");
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
        return Err(too_large());
    } else {
        Box::new(File::open(path).map_err(|error| error.to_string())?)
    };
    let mut bytes = Vec::new();
    let length = source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if length as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn read_text(text: &str, order: Option<DateOrder>, now: Instant) -> Result<Found, String> {
    // Some editors end a line with a carriage return alone.
    if text.contains('\r') && !text.contains('\n') {
        return read_text(&text.replace('\r', "\n"), order, now);
    }
    match text.trim_start().chars().next() {
        None => Err("it is empty".into()),
        Some('{') => json::read_history(text, order),
        Some('[') if json::is_array(text) => json::read_array(text, order),
        _ => match table::Header::find(text) {
            Some(header) => table::read(text, &header, order),
            None if text.lines().any(|line| line.starts_with('{')) => json::read_history(text, order),
            None if text.lines().any(open_pomodoro::is_entry) => Ok(open_pomodoro::read(text, now)),
            None => Err(UNKNOWN.into()),
        },
    }
}

/// Reads a file, standard input for `-`, or a Playdate's disk. The error says why nothing in it can be used.
pub fn read(path: &Path, order: Option<DateOrder>, now: Instant) -> Result<Found, String> {
    let found = if path.is_dir() {
        playdate::read_disk(path, bytes_of)?
    } else {
        let bytes = bytes_of(path)?;
        match playdate::read_save(&bytes) {
            Some(found) => found?,
            None => {
                let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
                let mut found = read_text(&text, order, now)?;
                if is_garbled {
                    found.skip_garbled_labels();
                }
                found
            }
        }
    };
    match found.unreadable.first() {
        Some(first) if found.is_empty() => Err(format!("nothing in it can be used; {first}")),
        _ => Ok(found),
    }
}
