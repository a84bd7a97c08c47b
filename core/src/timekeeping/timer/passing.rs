//! What the passing of time does to the timer. Nothing here depends on how often it is asked.

use super::burn::Burn;
use super::{Question, Timer};
use crate::time::{Instant, Millis};
use crate::timekeeping::clock::{Presence, Reading};
use crate::timekeeping::event::{Cause, Change, Event, Standing};
use crate::timekeeping::plan::{Asked, Phase, TimerSettings};

/// A pause ends after this long. After this long paused or unlit, the next focus is round one again.
pub const FORGOTTEN_AFTER: Millis = Millis::minutes(3 * 60);

/// What the timer needs in order to change.
pub(super) struct Context<'a> {
    pub settings: &'a TimerSettings,
    /// Takes each event, in order.
    pub report: &'a mut dyn FnMut(Event),
    /// How far the timer is behind the present, while it catches up.
    pub late_ms: u64,
}

impl Timer {
    /// Settles all that is due by `now`. Call it before any other method, to say what time it is.
    pub fn advance(&mut self, now: Reading, settings: &TimerSettings, report: &mut dyn FnMut(Event)) {
        let passage = self.clock.move_to(now);
        if passage.has_gap && self.is_running() {
            report(Event::Gap);
        }
        let late_ms = passage.stretches[0].1.saturating_add(passage.stretches[1].1);
        let context = &mut Context { settings, report, late_ms };
        for (presence, length_ms) in passage.stretches {
            self.live_through(length_ms, presence, context);
        }
    }

    fn live_through(&mut self, mut length_ms: u64, presence: Presence, context: &mut Context) {
        while let Some(wait) = self.until_due().filter(|wait| u64::from(wait.0) <= length_ms) {
            self.pass(wait, presence);
            length_ms -= u64::from(wait.0);
            context.late_ms -= u64::from(wait.0);
            self.settle(context);
        }
        self.pass(Millis::at_most(length_ms), presence);
        context.late_ms = context.late_ms.saturating_sub(length_ms);
    }

    /// How long until something will happen by itself.
    pub fn until_due(&self) -> Option<Millis> {
        let burn = self.burn?;
        Some(if burn.is_paused { FORGOTTEN_AFTER.less(self.idle) } else { burn.left() })
    }

    /// Lets time pass in which nothing falls due.
    fn pass(&mut self, time: Millis, presence: Presence) {
        self.latest.pass(time);
        match &mut self.burn {
            Some(burn) if !burn.is_paused => burn.run(time, presence),
            _ => self.idle = self.idle.plus(time),
        }
        if self.burn.is_none() && self.idle >= FORGOTTEN_AFTER {
            self.forget_set();
        }
    }

    /// Does what has fallen due.
    fn settle(&mut self, context: &mut Context) {
        if self.is_paused() {
            self.put_out(Cause::Abandoned, context);
            self.forget_set();
        } else {
            self.go_on(Cause::Deadline, context);
        }
    }

    /// Ends the phase. A focus leads into its rest, and a rest leaves the fire unlit.
    pub(super) fn go_on(&mut self, cause: Cause, context: &mut Context) {
        let Some(focus) = self.burn.filter(|burn| burn.phase == Phase::Focus) else {
            return self.put_out(cause, context);
        };
        self.end(cause, context);
        let plan = self.plan(context.settings);
        if focus.record().is_finished() && self.done >= plan.rounds {
            self.begin(Phase::LongRest, plan.long_rest, cause, context);
        } else {
            self.begin(Phase::Rest, plan.rest, cause, context);
        }
    }

    pub(super) fn put_out(&mut self, cause: Cause, context: &mut Context) {
        self.end(cause, context);
        self.asked = Asked::NOTHING;
    }

    pub(super) fn begin(&mut self, phase: Phase, length: Millis, cause: Cause, context: &mut Context) {
        let began = Instant(self.now().0.saturating_sub_unsigned(context.late_ms));
        self.burn = Some(Burn::new(phase, began, length));
        self.report_change(Change::Began(cause), context);
    }

    /// Ends the phase, if there is one, and leaves none in its place.
    pub(super) fn end(&mut self, cause: Cause, context: &mut Context) {
        let Some(mut standing) = self.standing(context) else { return };
        let Some(record) = self.burn.take().map(|burn| burn.record()) else { return };
        self.idle = Millis::ZERO;
        match standing.phase {
            Phase::Focus => {
                self.done = self.done.saturating_add(record.is_finished().into());
                self.last_focus = Some(record);
            }
            Phase::Rest => {}
            Phase::LongRest => self.forget_set(),
        }
        if standing.phase != Phase::Focus {
            standing.round = self.round(context.settings);
        }
        if record.away_s() > 0 {
            self.question = Some(Question { record, is_of_this_set: true });
        }
        self.report(Event::Phase(Change::Ended(cause, record), standing), context);
    }

    fn forget_set(&mut self) {
        self.done = 0;
        if let Some(question) = &mut self.question {
            question.is_of_this_set = false;
        }
    }

    fn standing(&self, context: &Context) -> Option<Standing> {
        let burn = self.burn?;
        let round = self.round(context.settings);
        let late = Millis::at_most(context.late_ms);
        Some(Standing { phase: burn.phase, round, length: burn.length, left: burn.left(), late })
    }

    /// Reports a change to the phase under way.
    pub(super) fn report_change(&mut self, change: Change, context: &mut Context) {
        if let Some(standing) = self.standing(context) {
            self.report(Event::Phase(change, standing), context);
        }
    }

    pub(super) fn report(&mut self, event: Event, context: &mut Context) {
        self.latest.follow(&event);
        (context.report)(event);
    }
}
