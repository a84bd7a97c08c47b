//! The state file: the one timer that every window, command and status bar shares.

use super::history::Entry;
use anyhow::{Context, Result, bail};
use bonfire_core::timer::Timer;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub timer: Timer,
    /// What the running cycle is for.
    pub label: Option<String>,
    /// Focuses that have ended but may not have reached the history. Ending a focus and noting it here
    /// is one write, so no crash can lose one or count it twice.
    pub unlogged: Vec<Entry<'static>>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    rest: T,
}

/// What the file holds.
pub enum Found {
    State(State),
    Damage,
}

pub fn parse(bytes: &[u8]) -> Result<Found> {
    #[derive(Deserialize)]
    struct Anything {}
    match serde_json::from_slice::<Versioned<Anything>>(bytes) {
        Ok(Versioned { version: VERSION, .. }) => Ok(serde_json::from_slice(bytes).map_or(Found::Damage, Found::State)),
        Ok(Versioned { version, .. }) if version > VERSION => {
            bail!("it was written by a newer bonfire (format {version})")
        }
        _ => Ok(Found::Damage),
    }
}

/// No file is an unlit timer.
pub fn read(path: &Path) -> Result<Found> {
    let Some(bytes) = super::read_small(path)? else { return Ok(Found::State(State::default())) };
    parse(&bytes).with_context(|| format!("cannot use {}", path.display()))
}

pub fn write(path: &Path, state: &State) -> Result<()> {
    let mut bytes = serde_json::to_vec(&Versioned { version: VERSION, rest: state })?;
    bytes.push(b'\n');
    super::replace(path, &bytes)
}

/// Moves a damaged file to a name that is free, and returns that.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let name = names.find(|name| !name.exists()).expect("the numbers do not run out");
    std::fs::rename(path, &name).with_context(|| format!("cannot move the damaged {}", path.display()))?;
    Ok(name)
}
