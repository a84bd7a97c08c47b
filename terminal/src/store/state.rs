//! The state file: the one timer that every window, command and status bar shares.

use super::recent::Recent;
use crate::history::{Line, Stamp};
use crate::hooks::Hook;
use anyhow::{Context, Result};
use bonfire_core::timekeeping::alert::Listener;
use bonfire_core::timekeeping::timer::{Timer, version_1};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const VERSION: u32 = 2;

/// The timer, and all that is still to be done about its events. An event and its consequences are one write,
/// so no crash can lose one or do it twice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub timer: Timer,
    /// What the set is for.
    pub label: Option<String>,
    /// Lines that may not have reached the history.
    pub unlogged: Vec<Line>,
    pub recent: Recent,
    /// The stamp of the last change to the history.
    pub stamp: Stamp,
    /// How many events there have been that a hook could be hung on.
    pub occasions: u64,
    /// Hooks that the watcher has yet to start, in order.
    pub hooks: Vec<Hook>,
    /// How far the watcher has got with the alerts.
    pub announced: Listener,
}

#[derive(Deserialize)]
struct Version1 {
    timer: version_1::Timer,
    label: Option<String>,
    unlogged: Vec<Line>,
}

impl From<Version1> for State {
    fn from(old: Version1) -> Self {
        Self { timer: old.timer.into(), label: old.label, unlogged: old.unlogged, ..Self::default() }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    rest: T,
}

/// The file is of a version that this program does not know, so it must leave it alone.
#[derive(Debug)]
pub struct Newer(u32);

impl std::fmt::Display for Newer {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "it was written by a newer bonfire (format {})", self.0)
    }
}

impl std::error::Error for Newer {}

/// The state in these bytes, or none if they are damaged.
pub fn parse(bytes: &[u8]) -> Result<Option<State>, Newer> {
    #[derive(Deserialize)]
    struct Anything {}
    match serde_json::from_slice::<Versioned<Anything>>(bytes).map(|file| file.version) {
        Ok(1) => Ok(serde_json::from_slice::<Version1>(bytes).ok().map(State::from)),
        Ok(VERSION) => Ok(serde_json::from_slice(bytes).ok()),
        Ok(version) if version > VERSION => Err(Newer(version)),
        _ => Ok(None),
    }
}

pub fn encode(state: &State) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(&Versioned { version: VERSION, rest: state })?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// As [`parse`]. No file is an unlit timer.
pub fn read(path: &Path) -> Result<Option<State>> {
    let Some(bytes) = super::read_small(path)? else { return Ok(Some(State::default())) };
    parse(&bytes).with_context(|| format!("cannot use {}", path.display()))
}

/// The caller holds the lock.
pub fn write(path: &Path, state: &State) -> Result<()> {
    super::replace(path, &encode(state)?)
}

/// Moves a damaged file to a name that is free, and returns that.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let name = names.find(|name| !name.exists()).expect("the numbers do not run out");
    std::fs::rename(path, &name).with_context(|| format!("cannot move the damaged {}", path.display()))?;
    Ok(name)
}
