//! From the bytes of a history to its lines. One that cannot be read costs that line alone.

use super::line::{Json, Line};
use std::io::{BufRead, Read};
use std::path::Path;

/// A line is at most a fortieth of this. Anything longer is damage, and is not held in memory.
const MAX_LINE_BYTES: u64 = 1 << 16;
/// Past this many, more reasons would not help.
const MOST_EXPLAINED: usize = 10;
const LINE_START: &[u8] = b"{\"v\":";
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The lines that could not be read: the number of each, and why not.
#[derive(Default)]
pub struct Skipped(pub Vec<(usize, String)>);

impl Skipped {
    /// What to tell the user, a line for each.
    pub fn report(&self, path: &Path) -> Vec<String> {
        let explain =
            |(number, reason): &(usize, String)| format!("skipped line {number} of {}: {reason}", path.display());
        let mut report: Vec<String> = self.0.iter().take(MOST_EXPLAINED).map(explain).collect();
        if self.0.len() > MOST_EXPLAINED {
            report.push(format!("skipped {} more lines of {}", self.0.len() - MOST_EXPLAINED, path.display()));
        }
        report
    }
}

fn explain(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    match error.classify() {
        serde_json::error::Category::Eof => "it is cut short".into(),
        serde_json::error::Category::Syntax => format!("it is not JSON: {cause} at column {}", error.column()),
        _ => cause.into(),
    }
}

/// `cat` puts two objects on one line, where the first file did not end its last.
fn take_line(mut text: &[u8], lines: &mut Vec<Line>) -> Result<(), String> {
    loop {
        text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let mut objects = serde_json::Deserializer::from_slice(text).into_iter::<Json>();
        let Some(json) = objects.next() else { return Ok(()) };
        match json {
            Ok(json) => lines.push(json.try_into()?),
            Err(error) => {
                // The first file may have ended in a torn line, too.
                if let Some(start) = text.windows(LINE_START.len()).rposition(|bytes| bytes == LINE_START) {
                    lines.extend(serde_json::from_slice::<Line>(&text[start..]));
                }
                return Err(explain(&error));
            }
        }
        text = &text[objects.byte_offset()..];
    }
}

pub fn scan(mut reader: impl BufRead) -> std::io::Result<(Vec<Line>, Skipped)> {
    let mut lines = Vec::new();
    let mut skipped = Skipped::default();
    let mut text = Vec::new();
    for number in 1.. {
        text.clear();
        let taken = match reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut text)? as u64 {
            0 => break,
            MAX_LINE_BYTES if text.last() != Some(&b'\n') => {
                reader.skip_until(b'\n')?;
                Err("it is over the limit of 64 KiB".into())
            }
            _ => take_line(text.trim_ascii_end(), &mut lines),
        };
        skipped.0.extend(taken.err().map(|reason| (number, reason)));
    }
    Ok((lines, skipped))
}
