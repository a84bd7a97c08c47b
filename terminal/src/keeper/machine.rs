//! All that a keeper asks of the machine that it runs on. The tests' simulation supplies another.

use crate::desktop::{clocks, process};
use crate::history::Line;
use crate::store::config::{self, Config};
use crate::store::recent::Mark;
use crate::store::state::{self, State};
use crate::store::{Paths, history_file};
use anyhow::{Context, Result};
use bonfire_core::timekeeping::clock::Reading;
use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

/// The watcher holds this for as long as it is on duty.
const WATCH_LOCK: &str = "watch.lock";

pub trait Machine {
    /// Files are changed only while one of these is held.
    type Lock;

    fn read_clocks(&self) -> Reading;
    fn lock(&self, patience: Duration) -> Result<Self::Lock>;
    /// None if it is damaged.
    fn read_state(&self) -> Result<Option<State>>;
    /// Replaces it whole, or not at all.
    fn write_state(&self, state: &State) -> Result<()>;
    /// Moves a damaged state out of the way, and says where to.
    fn set_state_aside(&self) -> Result<PathBuf>;
    fn history_mark(&self) -> Mark;
    fn read_history(&self) -> Result<Vec<Line>>;
    /// It is safe to try again with the same lines, or more.
    fn append_history(&self, lines: &[Line]) -> Result<()>;
    /// The settings; or if they have mistakes, the last that had none, with those mistakes.
    fn read_config(&self) -> Config;
    /// Saves the copy that [`Machine::read_config`] falls back on, unless these settings have mistakes too.
    fn keep_config(&self, config: &Config) -> Result<()>;
    /// Starts a watcher, unless there is one.
    fn ensure_watcher(&self) -> Result<()>;
}

/// This machine, with the user's files.
impl Machine for Paths {
    type Lock = File;

    fn read_clocks(&self) -> Reading {
        clocks::read()
    }

    fn lock(&self, patience: Duration) -> Result<File> {
        Paths::lock(self, patience)
    }

    fn read_state(&self) -> Result<Option<State>> {
        state::read(&self.state)
    }

    fn write_state(&self, state: &State) -> Result<()> {
        state::write(&self.state, state)
    }

    fn set_state_aside(&self) -> Result<PathBuf> {
        state::set_aside(&self.state)
    }

    fn history_mark(&self) -> Mark {
        history_file::mark(&self.history)
    }

    fn read_history(&self) -> Result<Vec<Line>> {
        Ok(history_file::read(&self.history)?.0)
    }

    fn append_history(&self, lines: &[Line]) -> Result<()> {
        history_file::append(&self.history, lines)
    }

    fn read_config(&self) -> Config {
        config::read(self)
    }

    fn keep_config(&self, config: &Config) -> Result<()> {
        config::keep(self, config)
    }

    /// It gets its lock as its standard input, so that there is no moment at which a second could start.
    fn ensure_watcher(&self) -> Result<()> {
        let lock = self.lock_file(WATCH_LOCK)?;
        if lock.try_lock().is_err() {
            return Ok(());
        }
        process::detach(process::this_program("watch").stdin(lock)).context("cannot start the watcher")
    }
}
