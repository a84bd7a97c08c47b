//! What goes on the screen.

use super::Game;
use crate::dither::Dither;
use crate::panel::Hint;
use crate::save::Trouble;
use crate::system::System;
use crate::{panel, strip};
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::stats::Stats;
use bonfire_core::timekeeping::timer::Refusal;

const REFUSAL_SHOWN_FOR: Millis = Millis(4000);
const UNLIT_HINTS: &[Hint] = &[Hint { button: "A", does: "Kindle" }, Hint { button: "B", does: "Menu" }];
const OVERTIME_HINTS: &[Hint] = &[Hint { button: "A", does: "Rest" }];

/// What lies along the foot of the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strip {
    Notice(Trouble),
    Refusal(Refusal),
    /// About the time away from the focus that began then.
    Question(Instant),
}

impl Game {
    pub(super) fn choose_strip(&mut self) {
        let trouble = self.store.trouble();
        self.dismissed = self.dismissed.filter(|_| trouble.is_some());
        let notice = trouble.filter(|_| trouble != self.dismissed).map(Strip::Notice);
        self.refused.take_if(|&mut (_, at)| self.updated < at || self.updated.since(at) >= REFUSAL_SHOWN_FOR);
        let refusal = self.refused.map(|(refusal, _)| Strip::Refusal(refusal));
        // A banner lies where the question would.
        let question = self.saved.state.timer.question().filter(|_| !self.app.has_banner());
        let strip = notice
            .or(refusal)
            .or(question.map(|focus| Strip::Question(focus.began)))
            .filter(|_| self.app.menu().is_none());
        self.is_foot_stale |= strip != self.strip;
        self.strip = strip;
    }

    pub(super) fn choose_hints(&mut self) {
        let timer = &self.saved.state.timer;
        let hints = match timer.phase() {
            _ if self.app.has_banner() || self.app.endless => &[],
            None => UNLIT_HINTS,
            Some(_) if timer.overtime().is_some() => OVERTIME_HINTS,
            Some(_) => &[],
        };
        self.is_foot_stale |= hints != self.hints;
        self.hints = hints;
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, dt: Millis, system: &mut impl System) -> bool {
        if core::mem::take(&mut self.is_foot_stale) || self.is_overdrawn {
            self.backdrop.note_overdrawn();
        }
        self.backdrop.paint(&mut self.app, dt, system.frame());
        if self.draw_panels(system) {
            self.backdrop.note_overdrawn();
        }
        self.shown.send_changed_rows(core::mem::take(&mut self.is_overdrawn), system)
    }

    /// Draws whatever goes over the picture, and says whether the next frame must first clear it away.
    /// A strip or a hint need not be: it hides all that is under it until it changes.
    #[inline(never)]
    fn draw_panels(&mut self, system: &mut impl System) -> bool {
        if self.is_asking() {
            self.saved.note_asked();
        }
        let state = &self.saved.state;
        if let Some(menu) = self.app.menu() {
            let calendar = state.settings.app.calendar;
            let today = self.saved.history.day_of(self.updated, system.utc_offset_s());
            let goal = state.settings.app.timer.daily_goal.get().into();
            let stats = Stats { days: self.saved.history.days(), today, goal, calendar };
            panel::menu(&mut Dither(system.frame()), &menu, &state.settings, &stats);
            return true;
        }
        let screen = &mut Dither(system.frame());
        let strip_height = match (self.strip, state.timer.question()) {
            (Some(Strip::Notice(trouble)), _) => strip::notice(screen, trouble.message()),
            (Some(Strip::Refusal(refusal)), _) => strip::refusal(screen, refusal),
            (Some(Strip::Question(_)), Some(focus)) => strip::question(screen, &focus),
            _ => 0,
        };
        panel::hints(screen, self.hints, strip_height);
        false
    }
}
