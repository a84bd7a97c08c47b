//! What comes of the buttons, the crank and the system menu.

use super::Game;
use crate::system::{Controls, System};
use bonfire_core::settings::Table;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::calendar::Calendar;
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::Command;
use bonfire_core::{Action, Request};

/// A question that is still on the screen this far into the next focus has been answered with no.
const QUESTION_LAPSES_AFTER: Millis = Millis::minutes(1);

impl Game {
    /// Acts on the controls and moves the picture on. Returns the time since it last did.
    #[inline(never)]
    pub(super) fn play(&mut self, mut controls: Controls, now: Instant, system: &mut impl System) -> Millis {
        self.read_menu(system);
        if let Some(trouble) = self.notice().filter(|_| controls.pushed.0 != 0) {
            self.dismissed = Some(trouble);
        }
        if controls != Controls::default() && self.saved.state.timer.wants_sign() {
            self.command(Command::Sign, now);
        }
        let timer = &self.saved.state.timer;
        let has_lapsed = timer.phase() == Some(Phase::Focus) && timer.elapsed() >= QUESTION_LAPSES_AFTER;
        let is_asking = self.is_asking() && self.saved.has_asked();
        if let Some(counts) = self.input.take_answer(&mut controls, is_asking) {
            self.command(Command::Answer { counts }, now);
        } else if is_asking && has_lapsed {
            self.command(Command::Answer { counts: false }, now);
        }
        if self.saved.state.timer.wants_rekindling(&self.saved.state.settings.app.timer) {
            self.command(Command::Rekindle(self.app.asked), now);
        }

        let dt = now.since(core::mem::replace(&mut self.updated, now));
        for action in self.input.actions(controls, dt, self.app.menu()) {
            let starts_rest = action == Action::Toggle && self.saved.state.timer.overtime().is_some();
            match self.app.act(if starts_rest { Action::Tell(Command::Done) } else { action }) {
                Some(Request::Timer(command)) => self.command(command, now),
                Some(Request::Step(key, direction)) => self.saved.state.settings.step(key, direction),
                Some(Request::ShowToday | Request::Quit { .. }) | None => {}
            }
        }
        // Going through the whole history is slow, so it waits until the choice has been made.
        if self.app.menu().and_then(|menu| menu.setting()) != Some(Calendar::DAY_STARTS) {
            self.saved.history.start_days_at(self.saved.state.settings.app.calendar.day_starts);
        }
        self.show(system);
        dt
    }

    fn command(&mut self, command: Command, now: Instant) {
        self.refused = self.saved.apply(command).err().map(|refusal| (refusal, now));
    }

    fn show(&mut self, system: &mut impl System) {
        let mut settings = self.saved.state.settings.app;
        settings.options.reduce_flashing = self.reduce_flashing;
        self.alert = self.saved.hear();
        self.app.finished_today = Some(self.total_today(self.updated, system.utc_offset_s()).finished);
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
