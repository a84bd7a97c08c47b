//! The lines under the clock: when the phase ends or the rest ended, and today's count.

use super::Game;
use bonfire_core::picture::overlay::Dial;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::glance;
use bonfire_core::timekeeping::stats::Total;

/// Wording them is too dear for every frame. It is done whenever the clock changes, and otherwise this often.
const REWORD_AFTER: Millis = Millis(1000);

/// When they were last worded, and what the clock showed.
#[derive(Clone, Copy)]
pub(super) struct Worded(Instant, Dial);

impl Game {
    pub(super) fn total_today(&self, now: Instant, utc_offset_s: i32) -> Total {
        self.saved.history.total(self.saved.history.day_of(now, utc_offset_s))
    }

    pub(super) fn update_footnotes(&mut self, now: Instant, utc_offset_s: i32) {
        let Some(dial) = self.app.dial() else { return };
        let is_fresh = |Worded(at, shown)| shown == dial && at <= now && now.since(at) < REWORD_AFTER;
        if !self.worded.is_some_and(is_fresh) {
            self.worded = Some(Worded(now, dial));
            self.word_footnotes(now, utc_offset_s);
        }
    }

    #[inline(never)]
    fn word_footnotes(&mut self, now: Instant, utc_offset_s: i32) {
        let state = &self.saved.state;
        let today = self.total_today(now, utc_offset_s);
        let count = glance::count(today, state.settings.app.timer.daily_goal.get());
        let footnotes = [count, glance::when(&state.timer, utc_offset_s).unwrap_or_default()];
        if footnotes != *self.app.footnotes() {
            self.app.set_footnotes(footnotes);
            self.backdrop.note_overdrawn();
        }
    }
}
