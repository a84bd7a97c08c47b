//! The history: a line of JSON for each focus, only ever appended to.

use anyhow::{Context, Result};
use bonfire_core::stats::{Day, Total};
use bonfire_core::time::Instant;
use bonfire_core::timer::Ended;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, civil};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

const VERSION: u32 = 1;
/// A line is at most a fortieth of this. Anything longer is damage, and is not held in memory.
const MAX_LINE_BYTES: u64 = 1 << 16;
const EPOCH: civil::Date = civil::date(1970, 1, 1);

/// One focus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry<'a> {
    v: u32,
    /// RFC 3339, with the offset that was in force, so that its local day never changes.
    pub start: Cow<'a, str>,
    /// The milliseconds that `start` leaves out. They tell two focuses of one second apart.
    #[serde(default)]
    start_ms: u16,
    pub focused_s: u32,
    pub finished: bool,
    #[serde(default)]
    pub label: Option<Cow<'a, str>>,
}

fn local(moment: Instant) -> (Timestamp, Offset) {
    let timestamp = Timestamp::from_millisecond(moment.0).unwrap_or(Timestamp::UNIX_EPOCH);
    (timestamp, TimeZone::system().to_offset(timestamp))
}

/// A moment in RFC 3339, in local time.
pub fn rfc3339(moment: Instant) -> String {
    let (timestamp, offset) = local(moment);
    format!("{:.0}", timestamp.display_with_offset(offset))
}

/// The local date at a moment.
pub fn day_at(moment: Instant) -> Day {
    Day::of(moment, local(moment).1.seconds())
}

pub fn date_of(day: Day) -> civil::Date {
    EPOCH.saturating_add(jiff::SignedDuration::from_hours(24 * i64::from(day.0)))
}

impl Entry<'_> {
    pub fn new(ended: &Ended, label: Option<String>) -> Self {
        Self {
            v: VERSION,
            start: rfc3339(ended.began).into(),
            start_ms: ended.began.0.rem_euclid(1000) as u16,
            focused_s: ended.total().focused_s,
            finished: ended.finished,
            label: label.map(Cow::from),
        }
    }

    pub fn total(&self) -> Total {
        Total { focused_s: self.focused_s, finished: self.finished.into() }
    }

    /// The local day on which it began.
    fn day(&self) -> Option<Day> {
        let pieces = Pieces::parse(self.start.as_bytes()).ok().filter(|pieces| pieces.offset().is_some())?;
        Some(Day((pieces.date().duration_since(EPOCH).as_hours() / 24) as i32))
    }
}

/// Appends the entries that the file does not end with already. The caller holds the lock.
pub fn append(path: &Path, entries: &[Entry]) -> Result<()> {
    let mut file = super::open_private(path)?;
    let mut write = || -> Result<()> {
        let lines = entries.iter().map(serde_json::to_vec).collect::<Result<Vec<_>, _>>()?;
        let length = file.metadata()?.len();
        // A crash may have left any of them here, and a torn copy as well.
        let reach = length.min(2 * lines.iter().map(|line| line.len() as u64 + 2).sum::<u64>() + MAX_LINE_BYTES);
        let mut tail = vec![0; reach as usize];
        file.read_exact_at(&mut tail, length - reach)?;

        // A torn last line is closed, so that it does not take the next one with it.
        let mut bytes = if tail.last().is_some_and(|&last| last != b'\n') { vec![b'\n'] } else { Vec::new() };
        for line in lines.iter().filter(|line| !tail.split(|&byte| byte == b'\n').any(|old| old == *line)) {
            bytes.extend(line.iter().chain(b"\n"));
        }
        file.write_all(&bytes)?;
        Ok(file.sync_all()?)
    };
    write().with_context(|| format!("cannot add to {}", path.display()))
}

/// Visits each entry with its day, and returns the numbers of the lines that could not be read.
pub fn scan(mut reader: impl BufRead, mut visit: impl FnMut(Day, &Entry) -> Result<()>) -> Result<Vec<usize>> {
    let (mut line, mut damaged) = (Vec::new(), Vec::new());
    for number in 1.. {
        line.clear();
        match reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 {
            0 => break,
            MAX_LINE_BYTES if line.last() != Some(&b'\n') => _ = reader.skip_until(b'\n')?,
            _ => {}
        }
        let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
        let entry = serde_json::from_slice::<Entry>(text).ok().filter(|entry| entry.v == VERSION);
        match entry.and_then(|entry| Some((entry.day()?, entry))) {
            Some((day, entry)) => visit(day, &entry)?,
            None if text.is_empty() => {}
            None => damaged.push(number),
        }
    }
    Ok(damaged)
}

/// Visits each entry in the file, and returns a report of any lines that were skipped.
pub fn read(path: &Path, visit: impl FnMut(Day, &Entry) -> Result<()>) -> Result<Option<String>> {
    let Some(file) = super::open_existing(path)? else { return Ok(None) };
    let damaged = scan(BufReader::with_capacity(1 << 16, file), visit)
        .with_context(|| format!("while reading {}", path.display()))?;
    let listed = damaged.iter().take(10).map(usize::to_string).collect::<Vec<_>>().join(", ");
    Ok(match damaged.len() {
        0 => None,
        1 => Some(format!("skipped damaged line {listed} of {}", path.display())),
        2..=10 => Some(format!("skipped damaged lines {listed} of {}", path.display())),
        count => Some(format!("skipped {count} damaged lines of {}, beginning with {listed}", path.display())),
    })
}
