//! Our own CSV, with any separator and its columns in any order.

use super::cells::{self, Row};
use super::dates::DateOrder;
use super::found::Found;
use crate::text::needs_guard_in_csv;
use csv::StringRecord;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A title and notes may take this many rows above the header.
const MOST_TITLE_ROWS: usize = 100;

pub struct Header {
    separator: u8,
    /// How many rows are above it.
    row: usize,
    /// In lower case, with only letters and digits.
    names: Vec<String>,
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl Header {
    pub fn find(text: &str) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let rows = reader(text, separator).into_records().take(MOST_TITLE_ROWS).map_while(Result::ok);
            rows.enumerate()
                .map(|(row, names)| Self { separator, row, names: names.iter().map(bare).collect() })
                .find(|header| header.column("start").is_some() && header.column("focused_s").is_some())
        })
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|other| *other == bare(name))
    }
}

/// Takes off the apostrophe that `log --csv` puts before a label that looks like a formula.
fn unguarded(label: &str) -> &str {
    label.strip_prefix('\'').filter(|rest| needs_guard_in_csv(rest)).unwrap_or(label)
}

pub fn read(text: &str, header: &Header, order: Option<DateOrder>) -> Result<Found, String> {
    let records = reader(text, header.separator).into_records().skip(header.row + 1);
    let records: Vec<StringRecord> = records.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let columns = ["id", "start", "focused_s", "finished", "away_s", "label"].map(|name| header.column(name));
    let mut rows = Vec::with_capacity(records.len());
    for record in &records {
        let [id, start, focused_s, finished, away_s, label] =
            columns.map(|column| column.and_then(|column| record.get(column)).unwrap_or_default());
        let is_blank = record.iter().all(|cell| cell.trim().is_empty());
        // Two exports in one file have two headers.
        if is_blank || start.trim().eq_ignore_ascii_case("start") {
            continue;
        }
        let Some(position) = record.position() else { continue };
        // The reader's position is before any line ends that it passed over on its way to the record.
        let passed = text.bytes().skip(position.byte() as usize).take_while(|byte| b"\r\n".contains(byte));
        rows.push(Row {
            line: position.line() as usize + passed.filter(|&byte| byte == b'\n').count(),
            id: id.into(),
            start: start.into(),
            focused_s: focused_s.into(),
            finished: finished.into(),
            away_s: away_s.into(),
            label: unguarded(label).into(),
        });
    }
    let mut found = Found::new("CSV");
    cells::take(&rows, order, &mut found)?;
    Ok(found)
}
