//! `bonfire log`: the focuses, for people, programs or spreadsheets.

use crate::cli::LogArgs;
use crate::complaint::warn;
use crate::history::Entry;
use crate::keeper::Keeper;
use crate::text::needs_guard_in_csv;
use crate::text::{printable, width};
use anyhow::Result;
use serde::Serialize;
use std::io::{BufWriter, Write};

/// A longer label pushes the rest of its own line along, and not every line's.
const WIDEST_LABEL_COLUMN: usize = 21;

#[derive(Serialize)]
struct Record<'a> {
    start: String,
    focused_s: u32,
    finished: bool,
    label: Option<&'a str>,
    away_s: u32,
    id: String,
}

fn record(entry: &Entry) -> Record<'_> {
    let Entry { focused_s, finished, away_s, .. } = *entry;
    Record {
        start: entry.start.to_string(),
        focused_s,
        finished,
        label: entry.label.as_deref(),
        away_s,
        id: entry.id.to_string(),
    }
}

/// A spreadsheet would run a cell that begins like a formula. An apostrophe makes it text.
fn inert(label: &str) -> String {
    let label = printable(label);
    if needs_guard_in_csv(&label) { format!("'{label}") } else { label }
}

fn write_csv(entries: &[Entry], mut out: impl Write) -> Result<()> {
    writeln!(out, "start,focused_s,finished,label,away_s,id")?;
    // Labels are always quoted, as some spreadsheets split at semicolons.
    let mut csv =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).has_headers(false).from_writer(Vec::new());
    for entry in entries {
        csv.serialize(Record { label: entry.label.as_deref().map(inert).as_deref(), ..record(entry) })?;
    }
    Ok(out.write_all(&csv.into_inner()?)?)
}

fn write_json(entries: &[Entry], mut out: impl Write) -> Result<()> {
    write!(out, "[")?;
    let mut before = "";
    for entry in entries {
        write!(out, "{before}\n  {}", serde_json::to_string(&record(entry))?)?;
        before = ",";
    }
    Ok(writeln!(out, "{}]", if entries.is_empty() { "" } else { "\n" })?)
}

/// A label may hold spaces but never a tab, so tabs set off the columns that follow it. A tab may be only one
/// column wide, so spaces come before the first.
fn write_plain(entries: &[Entry], mut out: impl Write) -> Result<()> {
    let labels: Vec<String> = entries.iter().map(|entry| printable(entry.label_text())).collect();
    let room = labels.iter().map(|label| width(label)).max().unwrap_or(0).min(WIDEST_LABEL_COLUMN);
    for (entry, label) in entries.iter().zip(labels) {
        let time = entry.total().time().to_string();
        let gap = room.saturating_sub(width(&label));
        write!(out, "{}  {time:>7}  {:10}  {label}{:gap$}  \t{}", entry.start, entry.outcome(), "", entry.id)?;
        if let Some(absence) = entry.absence() {
            write!(out, "\t{absence}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn run(arguments: &LogArgs, keeper: &mut Keeper) -> Result<()> {
    if let Some(command) = &arguments.command {
        return super::correct::run(command, keeper);
    }
    let selection = arguments.selection.on(keeper.today(), keeper.calendar())?;
    let (mut entries, skipped) = keeper.history()?;
    entries.retain(|entry| selection.has(entry, keeper.calendar()));
    let mut out = BufWriter::new(std::io::stdout().lock());
    if arguments.csv {
        write_csv(&entries, &mut out)?;
    } else if arguments.json {
        write_json(&entries, &mut out)?;
    } else {
        write_plain(&entries, &mut out)?;
    }
    out.flush()?;
    warn(&skipped.join("\n"));
    Ok(())
}
