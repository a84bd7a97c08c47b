//! One process's hold on the shared timer.
//!
//! Every process keeps a copy and moves it on by itself. Only when something happens does it take the lock, read the
//! file again and write the result. So whoever comes first settles a phase, and whoever comes second finds it done.
//!
//! What time brings about stands even if it cannot be written: the copy goes on, and the write is tried again.
//! What a person asks for is done only if it can be written, so that they can be told when it was not.

mod amend;
mod consequences;
mod machine;
mod today;

pub use consequences::Labelled;
pub use machine::Machine;

use crate::complaint::BadInput;
use crate::history::Line;
use crate::store::config::{self, Config};
use crate::store::state::State;
use crate::store::{Paths, changes};
use anyhow::Result;
use bonfire_core::settings::{Key, Value};
use bonfire_core::timekeeping::plan::TimerSettings;
use bonfire_core::timekeeping::timer::{Command, Timer};
use std::time::Duration;

/// How long a person's command waits for the lock, and how long the timer does. That must not hold up an alert.
const COMMAND_PATIENCE: Duration = Duration::from_secs(30);
const TIMER_PATIENCE: Duration = Duration::from_millis(400);
/// A settings file that is missing or empty for no longer than this is being saved or linked again.
const BLANK_GRACE_MS: i64 = 3000;
/// How often to try a failed write again, and to see that there is a watcher.
const CHORES_EVERY_MS: i64 = 900;

pub struct Keeper<M = Paths> {
    pub machine: M,
    pub config: Config,
    /// When the settings file was found blank, by the machine's time awake, if `config` is still what it held before.
    blank_since_ms: Option<i64>,
    /// As last read or written.
    stored: State,
    /// The same, moved on to the time last seen.
    state: State,
    /// Something has happened to `state` that `stored` lacks.
    is_unsaved: bool,
    /// By the machine's time awake.
    chores_due_ms: i64,
    /// What has gone wrong since all was last well, without stopping the timer.
    troubles: Vec<String>,
    /// Those of them that the user has yet to be told.
    warnings: Vec<String>,
}

impl<M: Machine> Keeper<M> {
    /// Joins the timer, and settles what is overdue.
    pub fn on(machine: M) -> Result<Self> {
        let mut keeper = Self {
            machine,
            config: Config::default(),
            blank_since_ms: None,
            stored: State::default(),
            state: State::default(),
            is_unsaved: false,
            chores_due_ms: 0,
            troubles: Vec::new(),
            warnings: Vec::new(),
        };
        keeper.reload()?;
        keeper.tick();
        Ok(keeper)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn timer(&self) -> &Timer {
        &self.state.timer
    }

    pub fn timer_settings(&self) -> &TimerSettings {
        &self.config.settings.app.timer
    }

    /// That of the phase under way.
    pub fn label(&self) -> Option<&str> {
        self.state.label.as_deref().filter(|_| self.timer().phase().is_some())
    }

    /// What went wrong since this was last asked. A trouble that goes on is told once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn warn(&mut self, trouble: String) {
        if !self.troubles.contains(&trouble) {
            self.troubles.push(trouble.clone());
            self.warnings.push(trouble);
        }
    }

    /// Takes in what other processes have changed. A [`Keeper::tick`] must follow.
    pub fn reload(&mut self) -> Result<()> {
        self.reload_config();
        match self.machine.read_state()? {
            Some(found) => self.adopt(found),
            None => self.is_unsaved = true,
        }
        Ok(())
    }

    /// Neither a slip in the file nor a moment without it may change a timer that is in use.
    fn reload_config(&mut self) {
        let config = self.machine.read_config();
        let has_gone = config.is_blank() && config.mistakes.is_empty() && !self.config.is_blank();
        let now_ms = self.machine.read_clocks().awake_ms;
        let since_ms = self.blank_since_ms.take().unwrap_or(now_ms);
        if has_gone && self.state.timer.is_running() && now_ms - since_ms < BLANK_GRACE_MS {
            self.blank_since_ms = Some(since_ms);
        } else if config.mistakes.is_empty() || self.config.is_blank() {
            self.config = config;
        } else {
            self.config.mistakes = config.mistakes;
        }
    }

    /// Whoever wrote a new state started from `stored`, and the same deadlines fell for them. So theirs replaces ours,
    /// saved or not.
    fn adopt(&mut self, found: State) {
        if found != self.stored {
            self.state = found.clone();
            self.stored = found;
            self.is_unsaved = false;
        }
    }

    /// Moves the timer on to the present. It changes no file unless something has happened.
    pub fn tick(&mut self) {
        let now = self.machine.read_clocks();
        let has_happened = self.state.advance(now, &self.config);
        self.is_unsaved |= has_happened;
        if has_happened || now.awake_ms >= self.chores_due_ms {
            self.chores_due_ms = now.awake_ms + CHORES_EVERY_MS;
            if self.blank_since_ms.is_some() {
                self.reload_config();
            }
            if self.is_saved() { self.ensure_watcher() } else { self.save() }
        }
    }

    /// Whether all that has happened is on the disk, and in the history.
    pub fn is_saved(&self) -> bool {
        !self.is_unsaved && self.state.unlogged.is_empty()
    }

    /// Writes the timer as it is now, or keeps trying to.
    pub fn save(&mut self) {
        if let Err(error) = self.try_change(|_, _| Ok(())) {
            self.warn(format!("{error:#}; the timer goes on, and will be saved later"));
        }
    }

    /// Carries out a command. If that starts a focus, that and the rest of its set get this label.
    pub fn tell(&mut self, command: Command, label: Option<&str>) -> Result<()> {
        self.change(|state, config| Ok(state.apply(command, label, config)?))
    }

    /// An empty label is none.
    pub fn relabel(&mut self, label: &str) -> Result<Labelled> {
        self.change(|state, _| Ok(state.relabel(label)))
    }

    /// Under the lock: settles what is due, makes a change and saves it all. If that fails, the change is not made.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut State, &Config) -> Result<T>) -> Result<T> {
        self.change_within(COMMAND_PATIENCE, change)
    }

    /// The same for a change that can be tried again later, and so gives up soon if the lock is held.
    pub fn try_change<T>(&mut self, change: impl FnOnce(&mut State, &Config) -> Result<T>) -> Result<T> {
        self.change_within(TIMER_PATIENCE, change)
    }

    fn change_within<T>(
        &mut self,
        patience: Duration,
        change: impl FnOnce(&mut State, &Config) -> Result<T>,
    ) -> Result<T> {
        let outcome = self.machine.lock(patience).and_then(|_lock| self.change_under_lock(change));
        self.ensure_watcher();
        outcome
    }

    fn change_under_lock<T>(&mut self, change: impl FnOnce(&mut State, &Config) -> Result<T>) -> Result<T> {
        match self.machine.read_state()? {
            Some(found) => self.adopt(found),
            None => {
                let kept = self.machine.set_state_aside()?;
                self.stored = State::default();
                self.warn(format!("the timer's state was damaged, and has been moved to {}", kept.display()));
            }
        }
        self.is_unsaved |= self.state.advance(self.machine.read_clocks(), &self.config);
        let mut next = self.state.clone();
        let outcome = change(&mut next, &self.config)?;
        if let Err(error) = self.store(next.clone()) {
            // A write can fail after it has taken effect, and then there may be a phase to ring for.
            if next.needs_watcher() {
                let _ = self.machine.ensure_watcher();
            }
            return Err(error);
        }
        // The copy is only used while the settings have mistakes, so failing to save it stops nothing.
        let _ = self.machine.keep_config(&self.config);
        match self.log() {
            Ok(()) => self.troubles.clear(),
            Err(error) => self.warn(format!("{error:#}; the focus is kept, and will be added later")),
        }
        Ok(outcome)
    }

    fn store(&mut self, next: State) -> Result<()> {
        self.machine.write_state(&next)?;
        self.state = next.clone();
        self.stored = next;
        self.is_unsaved = false;
        Ok(())
    }

    /// Moves lines from the state to the history. If that fails they stay where they are, for next time.
    fn log(&mut self) -> Result<()> {
        if self.state.unlogged.is_empty() {
            return Ok(());
        }
        let mut next = self.state.clone();
        let lines = std::mem::take(&mut next.unlogged);
        self.append(&lines, next)
    }

    /// Adds lines to the history, and stores a state whose total for today includes them.
    fn append(&mut self, lines: &[Line], mut next: State) -> Result<()> {
        let before = self.machine.history_mark();
        self.machine.append_history(lines)?;
        next.recent.add(lines, [before, self.machine.history_mark()], next.timer.now());
        self.store(next)
    }

    /// One runs even while a window is open, because a window can be killed or suspended.
    fn ensure_watcher(&mut self) {
        if (self.state.needs_watcher() || self.is_today_stale())
            && let Err(error) = self.machine.ensure_watcher()
        {
            self.warn(format!("{error:#}"));
        }
    }
}

impl Keeper {
    pub fn open() -> Result<Self> {
        Self::on(Paths::find()?)
    }

    /// Calls `changed`, from a thread of its own, whenever there may be something to [reload](Keeper::reload).
    pub fn on_change(&self, changed: impl Fn() + Send + 'static) {
        changes::on_change(&[&self.machine.state, &self.machine.config], changed);
    }

    /// A focus that began with a mistake in the settings might have the wrong length, so none does.
    pub fn require_good_settings(&self) -> Result<(), BadInput> {
        if self.config.mistakes.is_empty() {
            return Ok(());
        }
        Err(BadInput(self.config.mistakes.join("\n") + "\nnothing was started: mend the settings, and try again"))
    }

    /// Keeps a copy of each good edit of the settings, in case the next is a slip.
    pub fn keep_edited_config(&self) {
        let config = self.machine.read_config();
        if !config.is_blank() && config != self.config {
            let _ = self.machine.lock(TIMER_PATIENCE).and_then(|_lock| self.machine.keep_config(&config));
        }
    }

    /// Saves one setting.
    pub fn set(&mut self, key: Key, value: &dyn Value) -> Result<()> {
        let _lock = self.machine.lock(COMMAND_PATIENCE)?;
        config::save(&self.machine.config, key, value)?;
        self.config.set(key, value);
        Ok(())
    }
}
