//! The changes that the window makes to the timer and the settings.

use super::Window;
use crate::desktop::multiplexer;
use bonfire_core::Request;
use bonfire_core::settings::{Direction, Key, Table};
use bonfire_core::timekeeping::plan::TimerSettings;
use bonfire_core::timekeeping::timer::{Command, Refusal};

impl Window {
    /// Makes a change that the app asked for.
    pub(super) fn grant(&mut self, request: Request) {
        match request {
            Request::Timer(command) => self.tell(command),
            Request::Step(key, direction) => self.step_setting(key, direction),
            Request::ShowToday => self.open_today(),
            Request::Quit { put_out } => {
                if put_out {
                    self.tell(Command::PutOut);
                }
                self.is_closing = true;
            }
        }
    }

    pub(super) fn tell(&mut self, command: Command) {
        self.notices.dismiss();
        let told = self.keeper.tell(command, self.label.as_deref());
        if self.label.as_deref() == self.keeper.label() {
            // The set has it now.
            self.label = None;
        }
        match told.as_ref().err().and_then(|error| error.downcast_ref::<Refusal>()) {
            // Kindling what burns already needs no telling off.
            Some(Refusal::AlreadyBurning) => {}
            Some(Refusal::Together) => {
                self.notices.say("Together, the cycle keeps to the clock: d rests until the next round, and x leaves")
            }
            Some(Refusal::NoFocusToGoOnWith) if self.keeper.timer().rest_over_for().is_some() => {
                self.notices.say("The rest is over: r lists today's focuses, and `bonfire log edit last` lengthens one")
            }
            _ => {
                self.attempt(told);
            }
        }
    }

    fn step_setting(&mut self, key: Key, direction: Direction) {
        let mut changed = self.settings;
        changed.step(key, direction);
        let Some(value) = changed.value(key.name) else { return };
        let saved = self.keeper.set(key, value);
        // A length that the file lacks goes with each kindling, so that every process knows of it.
        let unsaved = saved.is_err().then_some(changed.app.timer);
        let mut of_set = self.keeper.timer().asked();
        for asked in [&mut self.app.asked, &mut of_set] {
            match key {
                TimerSettings::FOCUS => asked.focus = unsaved.map(|timer| timer.focus),
                TimerSettings::REST => asked.rest = unsaved.map(|timer| timer.rest),
                TimerSettings::LONG_REST => asked.long_rest = unsaved.map(|timer| timer.long_rest),
                TimerSettings::ROUNDS => asked.rounds = unsaved.map(|timer| timer.rounds.get()),
                TimerSettings::TOGETHER => asked.together = unsaved.map(|timer| timer.together),
                _ => {}
            }
        }
        if of_set != self.keeper.timer().asked() {
            let replanned = self.keeper.tell(Command::Replan(of_set), None);
            self.attempt(replanned);
        }
        match saved {
            Ok(()) => self.overrides.clear(key),
            Err(error) => {
                self.overrides.set(key, Some(value));
                let why = format!("Changes hold for this window, and are not saved: {error:#}");
                if self.why_unsaved.replace(why.clone()).as_ref() != Some(&why) {
                    self.notices.say(why);
                }
            }
        }
        self.refresh_settings();
    }

    /// Lets the timer know that somebody is there, if that makes a difference.
    pub(super) fn give_sign(&mut self) {
        if self.keeper.timer().wants_sign() {
            let told = self.keeper.tell(Command::Sign, None);
            self.attempt(told);
        }
    }

    /// Brings the settings up to date with the file and the overrides.
    pub(super) fn refresh_settings(&mut self) {
        self.settings = self.overrides.over(self.keeper.config.settings);
    }

    /// Starts the next focus, if the settings say so and somebody can see the fire.
    pub(super) fn rekindle_if_seen(&mut self) {
        let is_wanted = self.keeper.timer().wants_rekindling(&self.settings.app.timer);
        let was_wanted = std::mem::replace(&mut self.wanted_rekindling, is_wanted);
        if is_wanted && !was_wanted && self.tty.pending.is_empty() && !multiplexer::hides_us() {
            self.tell(Command::Rekindle(self.app.asked));
        }
    }
}
