//! `bonfire import`: adds the focuses of a file to the history, and says what became of them.

use crate::cli::ImportArgs;
use crate::complaint::BadInput;
use crate::import::{self, Report};
use crate::keeper::Keeper;
use crate::text::printable;
use anyhow::Result;
use std::io::Write;

/// Past this many lines or reasons, more would not help.
const MOST_NAMED: usize = 10;

fn focuses(count: usize) -> String {
    format!("{count} {}", if count == 1 { "focus" } else { "focuses" })
}

fn describe(report: &Report, is_dry_run: bool) -> Vec<String> {
    let [add, correct, remove, shorten] = match is_dry_run {
        true => ["Would add", "Would correct", "Would remove", "Would shorten"],
        false => ["Added", "Corrected", "Removed", "Shortened"],
    };
    let mut lines = vec![format!("{add} {} ({}) from {}.", focuses(report.added), report.total.time(), report.format)];
    if report.stand_ins > 0 {
        lines
            .push(format!("Of those, {} came from daily totals with no times, and are put at noon.", report.stand_ins));
    }
    if report.corrected > 0 {
        lines.push(format!("{correct} {}, as the file does.", focuses(report.corrected)));
    }
    if report.removed > 0 {
        lines.push(format!("{remove} {}, as the file does.", focuses(report.removed)));
    }
    if report.long_labels > 0 {
        lines.push(format!("{shorten} the label of {}.", focuses(report.long_labels)));
    }
    for (reason, places) in &report.passed_over {
        let numbers: Vec<String> = places.iter().flatten().take(MOST_NAMED).map(usize::to_string).collect();
        let named = match &numbers[..] {
            [] => String::new(),
            [number] => format!(" (line {number})"),
            _ => format!(" (lines {}{})", numbers.join(", "), if places.len() > MOST_NAMED { ", …" } else { "" }),
        };
        lines.push(format!("Skipped {}{named}: {reason}.", focuses(places.len())));
    }
    lines.extend(report.unreadable.iter().take(MOST_NAMED).map(|what| format!("Skipped {what}.")));
    if report.unreadable.len() > MOST_NAMED {
        lines.push(format!("Skipped {} more that could not be read.", report.unreadable.len() - MOST_NAMED));
    }
    lines
}

pub fn run(arguments: &ImportArgs, keeper: &mut Keeper) -> Result<()> {
    let found = import::read(&arguments.file, arguments.dates, keeper.timer().now())
        .map_err(|reason| BadInput(format!("cannot import {}: {reason}", arguments.file.display())))?;
    let report = keeper.amend(|here, stamp| {
        let (lines, report) = import::join(found, here, stamp);
        Ok((if arguments.dry_run { Vec::new() } else { lines }, report))
    })?;
    let mut out = std::io::stdout().lock();
    for line in describe(&report, arguments.dry_run) {
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}
