//! What the watcher does each time that it wakes.

use crate::hooks::{Hook, HookId};
use crate::keeper::{Keeper, Machine};
use crate::store::config::Config;
use crate::store::state::{Newer, State};
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::alert::{Alert, Listener};
use bonfire_core::timekeeping::timer::Timer;

/// How often a running timer is saved. A power cut makes this much look like time away, at most.
pub const SAVE_EVERY: Millis = Millis::minutes(1);

/// Where alerts and hooks go.
pub trait Announcer {
    fn raise(&mut self, alert: Alert, state: &State, config: &Config);
    /// Whether the last hook has had its head start.
    fn is_ready(&mut self) -> bool;
    fn start(&mut self, hook: &Hook);
    /// Whether a notification's button may yet be pressed. It is taken down once this timer has no use for it.
    fn awaits_button(&mut self, timer: &Timer) -> bool;
    /// Lets another watcher take over.
    fn resign(&mut self);
}

pub struct Duty<M> {
    pub keeper: Keeper<M>,
    /// These two run ahead of the state while it cannot be written, so that nothing is announced twice.
    listener: Listener,
    started: Vec<HookId>,
    /// By the machine's time awake.
    save_due_ms: i64,
}

impl<M: Machine> Duty<M> {
    pub fn new(keeper: Keeper<M>) -> Self {
        Self { listener: keeper.state().announced, keeper, started: Vec::new(), save_due_ms: 0 }
    }

    /// Does all that is due, and says whether to stay on duty.
    pub fn turn(&mut self, announcer: &mut impl Announcer) -> bool {
        // Reading the state each time costs little, and no change can then be missed.
        let reloaded = self.keeper.reload();
        let is_for_newer_version = reloaded.is_err_and(|error| error.is::<Newer>());
        if is_for_newer_version {
            return false;
        }
        self.keeper.tick();
        self.announce(announcer);
        self.note_progress();
        self.keeper.refresh_today();
        // It has nobody to tell of a failure. The next command or window meets the same one, and says so.
        self.keeper.take_warnings();
        let is_announcing = announcer.awaits_button(self.keeper.timer()) || !announcer.is_ready();
        let has_work = is_announcing || !self.keeper.is_saved() || self.keeper.state().needs_watcher();
        if !has_work {
            self.resign(announcer);
        }
        has_work
    }

    fn announce(&mut self, announcer: &mut impl Announcer) {
        let state = self.keeper.state();
        if let Some(alert) = self.listener.hear(state.timer.latest()) {
            announcer.raise(alert, state, &self.keeper.config);
        }
        for hook in &state.hooks {
            if !self.started.contains(&hook.id) && announcer.is_ready() {
                announcer.start(hook);
                self.started.push(hook.id);
            }
        }
    }

    /// This comes after announcing: a watcher that is killed in between had better ring twice than not at all.
    fn note_progress(&mut self) {
        let state = self.keeper.state();
        let awake_ms = self.keeper.machine.read_clocks().awake_ms;
        let has_news =
            state.announced != self.listener || state.hooks.iter().any(|hook| self.started.contains(&hook.id));
        let is_save_due = state.timer.is_running() && awake_ms >= self.save_due_ms;
        if !has_news && !is_save_due {
            return;
        }
        let noted = self.keeper.try_change(|state, _| {
            state.announced = self.listener;
            state.hooks.retain(|hook| !self.started.contains(&hook.id));
            Ok(())
        });
        if noted.is_ok() {
            self.started.clear();
            self.save_due_ms = awake_ms + i64::from(SAVE_EVERY.0);
        }
    }

    /// Whoever gives a watcher work first writes it down, and then looks for one. So after letting go, one more look
    /// finds any work that was counting on us, and starts a successor for it.
    fn resign(&mut self, announcer: &mut impl Announcer) {
        announcer.resign();
        if self.keeper.reload().is_err() || self.keeper.state().needs_watcher() {
            let _ = self.keeper.machine.ensure_watcher();
        }
    }
}
