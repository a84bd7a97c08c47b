//! The history's file, which is only ever appended to.

use super::recent::Mark;
use crate::history::{self, Line};
use anyhow::{Context, Result};
use std::io::{BufReader, Write};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::Path;

/// Its lines, and what to tell the user of any that could not be read.
pub fn read(path: &Path) -> Result<(Vec<Line>, Vec<String>)> {
    let Some(file) = super::open_existing(path)? else { return Ok(Default::default()) };
    let (lines, skipped) = history::scan(BufReader::with_capacity(1 << 16, file))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok((lines, skipped.report(path)))
}

pub fn mark(path: &Path) -> Mark {
    let mark = |about: std::fs::Metadata| Mark {
        bytes: about.len(),
        modified_ms: about.mtime() * 1000 + about.mtime_nsec() / 1_000_000,
    };
    path.metadata().map(mark).unwrap_or_default()
}

pub fn encode(lines: &[Line]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in lines {
        serde_json::to_writer(&mut bytes, line)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

/// What to append to a file that ends in `tail`, so that it ends in the lines `wanted`.
///
/// A crash or a full disk may have cut an earlier attempt short anywhere, and that is carried on from where it stopped.
/// Any other unfinished line is closed, so that it does not take the next one with it.
pub fn still_to_append(tail: &[u8], wanted: &[u8]) -> Vec<u8> {
    let mut line_starts = (0..=tail.len()).filter(|&at| at == 0 || tail[at - 1] == b'\n');
    match line_starts.find_map(|at| wanted.strip_prefix(&tail[at..])) {
        Some(rest) => rest.to_vec(),
        None => [b"\n", wanted].concat(),
    }
}

/// The caller holds the lock.
pub fn append(path: &Path, lines: &[Line]) -> Result<()> {
    let mut file = super::open_private(path)?;
    let mut write = || -> Result<()> {
        let wanted = encode(lines)?;
        let length = file.metadata()?.len();
        let mut tail = vec![0; length.min(wanted.len() as u64 + 1) as usize];
        let tail_start = length - tail.len() as u64;
        file.read_exact_at(&mut tail, tail_start)?;
        file.write_all(&still_to_append(&tail, &wanted))?;
        Ok(file.sync_all()?)
    };
    write().with_context(|| format!("cannot add to {}", path.display()))
}
