//! `bonfire log`: every focus, for people, programs or spreadsheets.

use crate::cli::LogArgs;
use crate::keeper::Keeper;
use crate::store::history::{self, Entry};
use crate::text::printable;
use anyhow::Result;
use serde::Serialize;
use std::io::{BufWriter, Write};

#[derive(Serialize)]
struct Record<'a> {
    start: &'a str,
    focused_s: u32,
    finished: bool,
    label: Option<&'a str>,
}

fn record<'a>(entry: &'a Entry) -> Record<'a> {
    Record { start: &entry.start, focused_s: entry.focused_s, finished: entry.finished, label: entry.label.as_deref() }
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

pub fn run(arguments: &LogArgs, keeper: &Keeper) -> Result<()> {
    let (path, mut out) = (&keeper.paths.history, BufWriter::new(std::io::stdout().lock()));
    let damage = if arguments.csv {
        writeln!(out, "start,focused_s,finished,label")?;
        // Labels are always quoted, as some spreadsheets split at semicolons.
        let mut csv = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .has_headers(false)
            .from_writer(Vec::new());
        let damage = history::read(path, |_, entry| {
            Ok(csv.serialize(Record { label: entry.label.as_deref().map(inert).as_deref(), ..record(entry) })?)
        })?;
        out.write_all(&csv.into_inner()?)?;
        damage
    } else if arguments.json {
        let mut before = "";
        write!(out, "[")?;
        let damage = history::read(path, |_, entry| {
            Ok(write!(out, "{}\n  {}", std::mem::replace(&mut before, ","), serde_json::to_string(&record(entry))?)?)
        })?;
        writeln!(out, "{}]", if before.is_empty() { "" } else { "\n" })?;
        damage
    } else {
        history::read(path, |_, entry| {
            let (time, outcome) =
                (entry.total().time().to_string(), if entry.finished { "finished" } else { "unfinished" });
            let line =
                format!("{}  {time:>7}  {outcome:10}  {}", entry.start, entry.label.as_deref().unwrap_or_default());
            Ok(writeln!(out, "{}", printable(&line).trim_end())?)
        })?
    };
    out.flush()?;
    damage.inspect(|damage| crate::warn(damage));
    Ok(())
}
