//! What goes on the screen.

use super::Game;
use crate::dither::{Dither, SIZE};
use crate::panel::Hint;
use crate::save::Trouble;
use crate::system::System;
use crate::{panel, strip, upkeep};
use bonfire_core::App;
use bonfire_core::picture::memory::{Memory, Micros, Refresh, Upkeep};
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

fn larger<'a>(one: &'a mut [u16], other: &'a mut [u16]) -> &'a mut [u16] {
    core::cmp::max_by_key(one, other, |store| store.len())
}

/// Apart from the rest, so that the row is only cleared when there is something to draw.
#[inline(never)]
fn draw_views(app: &mut App, store: &mut [u16], upkeep: Upkeep, spare: Micros) {
    app.fill_ring(&mut Memory { row: &mut [0; Memory::row_len(SIZE)], store }, upkeep, spare);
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

    /// Draws a frame, and says whether that left time to spare.
    #[inline(never)]
    pub(super) fn draw(&mut self, dt: Millis, system: &mut impl System) -> bool {
        if core::mem::take(&mut self.is_foot_stale) || self.is_overdrawn {
            self.backdrop.note_overdrawn();
        }
        let (frame, lent) = system.frame_and_memory();
        let refresh = self.backdrop.paint(&mut self.app, dt, larger(&mut self.least_store, lent), frame);
        if self.draw_panels(system) {
            self.backdrop.note_overdrawn();
        }
        refresh != Refresh::Repaint
    }

    /// Spends the update's spare time on the ring of kept views.
    #[inline(never)]
    pub(super) fn fill_ring(&mut self, system: &mut impl System) {
        let upkeep = self.ring_pace.upkeep(self.updated, system.is_crank_docked(), self.updated.since(self.touched));
        let store = larger(&mut self.least_store, system.frame_and_memory().1);
        self.is_filling = self.app.plan_ring(store, upkeep);
        if self.is_filling {
            draw_views(&mut self.app, store, upkeep, upkeep::spare_time(self.refresh_rate));
            self.ring_pace.note_work(self.updated, upkeep);
        }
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
