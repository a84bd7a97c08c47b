//! `bonfire log`: every focus, for people, programs or spreadsheets.

use crate::cli::LogArgs;
use crate::complaint::warn;
use crate::history::Entry;
use crate::keeper::Keeper;
use crate::text::printable;
use anyhow::Result;
use serde::Serialize;
use std::io::{BufWriter, Write};

#[derive(Serialize)]
struct Record<'a> {
    start: String,
    focused_s: u32,
    finished: bool,
    label: Option<&'a str>,
    away_s: u32,
}

fn record(entry: &Entry) -> Record<'_> {
    let Entry { focused_s, finished, away_s, .. } = *entry;
    Record { start: entry.start.to_string(), focused_s, finished, label: entry.label.as_deref(), away_s }
}

/// A spreadsheet would run a cell that begins like a formula. An apostrophe makes it text.
fn inert(label: &str) -> String {
    let label = printable(label);
    if label.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{label}")
    } else {
        label
    }
}

fn write_csv(entries: &[Entry], mut out: impl Write) -> Result<()> {
    writeln!(out, "start,focused_s,finished,label,away_s")?;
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

fn write_plain(entries: &[Entry], mut out: impl Write) -> Result<()> {
    for entry in entries {
        let time = entry.total().time().to_string();
        let outcome = if entry.finished { "finished" } else { "unfinished" };
        let line = format!("{}  {time:>7}  {outcome:10}  {}", entry.start, entry.label.as_deref().unwrap_or_default());
        writeln!(out, "{}", printable(&line).trim_end())?;
    }
    Ok(())
}

pub fn run(arguments: &LogArgs, keeper: &Keeper) -> Result<()> {
    let (entries, skipped) = keeper.history()?;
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
