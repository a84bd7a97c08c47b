//! One process's hold on the shared timer.
//!
//! Every process keeps a copy and moves it on by itself. Only when something happens does it take the
//! lock, read the file again and write the result. So whoever comes first settles a phase, logs it and
//! announces it, and whoever comes second finds nothing left to do.

use crate::announce::{self, Notice};
use crate::store::Paths;
use crate::store::config::{self, Config};
use crate::store::history::{self, Entry};
use crate::store::state::{self, Found, State};
use anyhow::{Context, Result};
use bonfire_core::settings::Key;
use bonfire_core::time::Instant;
use bonfire_core::timer::{Command, Event, Phase, Timer};
use std::fs::File;
use std::process::Stdio;
use std::time::SystemTime;

const WATCHER_LOCK: &str = "watcher.lock";

pub fn now() -> Instant {
    Instant(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as i64))
}

pub struct Keeper {
    pub paths: Paths,
    pub config: Config,
    /// Things that went wrong without stopping the timer. Whoever can tell the user takes them from here.
    pub warnings: Vec<String>,
    /// As last read or written.
    stored: State,
    /// The same, moved on to the time last seen.
    state: State,
    /// Whether this process has been looking at the clock all along, and so knows the time last seen best.
    has_watched: bool,
}

impl Keeper {
    /// Joins the timer, and settles what is overdue.
    pub fn open() -> Result<Self> {
        let (paths, state) = (Paths::find()?, State::default());
        let mut keeper = Self {
            paths,
            config: Config::default(),
            warnings: Vec::new(),
            stored: state.clone(),
            state,
            has_watched: false,
        };
        keeper.reload()?;
        if !keeper.state.unlogged.is_empty() {
            keeper.change(None, None)?;
        }
        keeper.tick()?;
        keeper.ensure_watcher();
        Ok(keeper)
    }

    pub fn timer(&self) -> &Timer {
        &self.state.timer
    }

    pub fn label(&self) -> Option<&str> {
        self.state.label.as_deref()
    }

    /// Takes in what other processes have changed.
    pub fn reload(&mut self) -> Result<()> {
        let config = Config::load(&self.paths.config);
        // A slip while editing the file must not change a timer that is in use: the last good settings stand.
        match config.mistakes.is_empty() || !self.has_watched {
            true => self.config = config,
            false => self.config.mistakes = config.mistakes,
        }
        match state::read(&self.paths.state)? {
            Found::State(found) => self.adopt(found),
            Found::Damage => _ = self.change(None, None)?,
        }
        Ok(())
    }

    fn adopt(&mut self, found: State) {
        if found != self.stored {
            (self.state, self.stored) = (found.clone(), found);
        }
    }

    /// Moves the timer on to the present, which it returns. It touches no file unless something is due.
    /// If that cannot be saved, the copy here moves on all the same.
    pub fn tick(&mut self) -> Result<Instant> {
        let (now, mut timer) = (now(), self.state.timer);
        let events = timer.advance(now, self.config.settings.plan());
        // A newcomer leaves a clock that was set back to the watcher, which saw it a second ago.
        let is_for_watcher = events == [Event::ClockSetBack]
            && !self.has_watched
            && self.claim_watch().is_ok_and(|claim| claim.is_none());
        self.has_watched = true;
        if events.is_empty() || is_for_watcher {
            self.state.timer = timer;
            return Ok(now);
        }
        self.change(None, None).inspect_err(|_| self.state.timer = timer)
    }

    /// Under the lock: settles what is due, carries out a command, sets the label, and saves it all.
    /// Returns the time at which that was done.
    pub fn change(&mut self, command: Option<Command>, label: Option<&str>) -> Result<Instant> {
        let _lock = self.paths.lock()?;
        match state::read(&self.paths.state)? {
            Found::State(found) => self.adopt(found),
            Found::Damage => {
                let kept = state::set_aside(&self.paths.state)?;
                self.warnings.push(format!("the timer's state was damaged, and has been moved to {}", kept.display()));
            }
        }

        let (now, plan, mut next) = (now(), self.config.settings.plan(), self.state.clone());
        let mut notices = Vec::new();
        let overdue = next.timer.advance(now, plan);
        let mut take_in = |next: &mut State, events: &[Event], new_label: Option<&str>| {
            for event in events {
                match event {
                    Event::Ended(ended) if ended.phase == Phase::Focus => {
                        next.unlogged.push(Entry::new(ended, next.label.clone()))
                    }
                    Event::Began(Phase::Focus, _) => {
                        next.label = new_label.map(str::to_owned).filter(|text| !text.is_empty())
                    }
                    _ => {}
                }
                notices.extend(Notice::of(event, &next.timer, next.label.clone(), plan, now));
            }
        };
        take_in(&mut next, &overdue, None);
        let outcome = command.map(|command| next.timer.apply(command, now, plan)).transpose();
        match (&outcome, label) {
            (Ok(Some(events)), _) => take_in(&mut next, events, label),
            (Ok(None), Some(label)) => next.label = Some(label.to_owned()).filter(|text| !text.is_empty()),
            _ => {}
        }
        next.label = next.label.filter(|_| next.timer.phase().is_some());

        self.store(next)?;
        if let Err(error) = announce::send(&notices, &self.config) {
            self.warnings.push(format!("{error:#}"));
        }
        self.log();
        self.ensure_watcher();
        outcome?;
        Ok(now)
    }

    fn store(&mut self, next: State) -> Result<()> {
        if next != self.stored {
            state::write(&self.paths.state, &next)?;
        }
        (self.state, self.stored) = (next.clone(), next);
        Ok(())
    }

    /// Moves finished focuses from the state to the history. If that fails they stay where they are, for next time.
    fn log(&mut self) {
        if !self.state.unlogged.is_empty() {
            let logged = history::append(&self.paths.history, &self.state.unlogged)
                .and_then(|()| self.store(State { unlogged: Vec::new(), ..self.state.clone() }));
            self.warnings
                .extend(logged.err().map(|error| format!("{error:#}; the focus is kept, and will be added later")));
        }
    }

    /// Saves one setting.
    pub fn set(&mut self, key: Key, value: u32) -> Result<()> {
        let _lock = self.paths.lock()?;
        config::save(&self.paths.config, key, value)?;
        self.config.settings.set(key, value);
        Ok(())
    }

    /// The watcher's lock, if no watcher holds it.
    fn claim_watch(&self) -> Result<Option<File>> {
        let file = self.paths.lock_file(WATCHER_LOCK)?;
        Ok(file.try_lock().is_ok().then_some(file))
    }

    /// Starts a watcher if a phase is running and there is none. One runs even while a window is open,
    /// because a window can be killed or suspended. It gets the lock as its standard input, so that there
    /// is no moment at which a second could start.
    fn ensure_watcher(&mut self) {
        let start = || -> Result<()> {
            let Some(lock) = self.claim_watch()? else { return Ok(()) };
            announce::detach(announce::this_program("watch").stdin(Stdio::from(lock)))
                .context("cannot start the watcher")
        };
        if self.state.timer.deadline().is_some() {
            self.warnings.extend(start().err().map(|error| format!("{error:#}")));
        }
    }

    /// For the watcher: gives up its lock if no phase is running, and says whether it did.
    /// Under the main lock, nobody can kindle in between and count on it.
    pub fn resign_if_idle(&mut self) -> Result<bool> {
        // If the folder has been deleted, do not bring it back.
        let _lock = self.paths.state.exists().then(|| self.paths.lock()).transpose()?;
        let is_running =
            matches!(state::read(&self.paths.state)?, Found::State(found) if found.timer.deadline().is_some());
        if !is_running {
            rustix::fs::flock(std::io::stdin(), rustix::fs::FlockOperation::Unlock)?;
        }
        Ok(!is_running)
    }
}
