//! What comes of the buttons, the crank and the system menu.

use super::Game;
use crate::system::{Controls, System};
use bonfire_core::Request;
use bonfire_core::settings::Table;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::Command;

/// A question that is still on the screen this far into the next focus has been answered with no.
const QUESTION_LAPSES_AFTER: Millis = Millis::minutes(1);

impl Game {
    /// Acts on the controls and moves the picture on. Returns the time since it last did.
    pub(super) fn play(&mut self, mut controls: Controls, now: Instant, system: &mut impl System) -> Millis {
        self.read_menu(system);
        if let Some(trouble) = self.notice().filter(|_| controls.pushed.0 != 0) {
            self.dismissed = Some(trouble);
        }
        let timer = &self.saved.state.timer;
        let has_lapsed = timer.phase() == Some(Phase::Focus) && timer.elapsed() >= QUESTION_LAPSES_AFTER;
        let is_asking = self.is_asking() && self.saved.has_asked();
        if let Some(counts) = self.input.take_answer(&mut controls, is_asking) {
            self.saved.apply(Command::Answer { counts });
        } else if is_asking && has_lapsed {
            self.saved.apply(Command::Answer { counts: false });
        }
        if self.saved.state.timer.wants_rekindling(&self.saved.state.settings.app.timer) {
            self.saved.apply(Command::Rekindle(self.app.asked));
        }

        let dt = now.since(core::mem::replace(&mut self.updated, now));
        for action in self.input.actions(controls, dt, self.app.menu()) {
            match self.app.act(action) {
                Some(Request::Timer(command)) => self.saved.apply(command),
                Some(Request::Step(key, direction)) => self.saved.state.settings.step(key, direction),
                Some(Request::ShowToday | Request::Quit { .. }) | None => {}
            }
        }
        self.show(system);
        dt
    }

    fn show(&mut self, system: &mut impl System) {
        let mut settings = self.saved.state.settings.app;
        settings.options.reduce_flashing = self.reduce_flashing;
        self.alert = self.saved.hear();
        self.app.update(&self.saved.state.timer, &settings, self.alert);
        system.mailbox().post(self.app.sound());
    }

    /// Takes what the player chose in the system menu.
    pub(super) fn read_menu(&mut self, system: &mut impl System) {
        let chosen = core::array::from_fn(|item| system.menu_item(item));
        if self.menu_values.replace(chosen) != Some(chosen) {
            self.saved.state.settings.set_menu_values(chosen);
        }
    }

    pub(super) fn fill_menu(&mut self, system: &mut impl System) {
        let values = self.saved.state.settings.menu_values();
        if self.menu_values.replace(values) != Some(values) {
            for (item, value) in values.into_iter().enumerate() {
                system.set_menu_item(item, value);
            }
        }
    }
}
