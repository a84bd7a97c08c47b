//! How one phase ends and the next begins, whether a deadline or a person brings that about.

use super::burn::{Burn, Mode};
use super::{Question, Timer, Waiting};
use crate::time::{Instant, Millis};
use crate::timekeeping::event::{Cause, Change, Event, Standing};
use crate::timekeeping::plan::{Asked, Phase, TimerSettings};
use crate::timekeeping::together::Place;

/// What the timer needs in order to change.
pub(super) struct Context<'a> {
    pub settings: &'a TimerSettings,
    /// Takes each event, in order.
    pub report: &'a mut dyn FnMut(Event),
    /// How far the timer is behind the present, while it catches up.
    pub late_ms: u64,
}

impl Timer {
    /// The moment that the timer has reached.
    pub(super) fn moment(&self, context: &Context) -> Instant {
        Instant(self.now().0.saturating_sub_unsigned(context.late_ms))
    }

    pub(super) fn begin(&mut self, burn: Burn, cause: Cause, context: &mut Context) {
        self.burn = Some(burn);
        self.waiting = Waiting::No;
        self.report_change(Change::Began(cause), context);
    }

    /// Begins whichever phase the shared cycle is in, part way through.
    pub(super) fn join(&mut self, cause: Cause, context: &mut Context) {
        let plan = self.plan(context.settings);
        let place = Place::at(self.moment(context), plan);
        self.done = place.round - u8::from(place.phase == Phase::Focus);
        let whole = Burn::new(place.phase, self.moment(context), place.length);
        self.begin(
            Burn { mode: Mode::Together, elapsed: place.elapsed, missed: place.elapsed, ..whole },
            cause,
            context,
        );
    }

    /// Ends the phase, if there is one, and begins a rest: of this length, or of the one that has been earned.
    pub(super) fn rest(&mut self, length: Option<Millis>, cause: Cause, context: &mut Context) {
        let before = self.burn;
        let going_on = before.filter(|burn| burn.phase == Phase::Focus).or(self.going_on);
        self.end(cause, context);
        self.going_on = going_on.filter(|focus| self.last_focus.is_some_and(|last| last.began == focus.began));

        let plan = self.plan(context.settings);
        let now = self.moment(context);
        if before.is_some_and(|burn| burn.mode == Mode::Together) {
            let place = Place::at(now, plan);
            self.done = place.round;
            let rest = Burn::new(Phase::Rest, now, place.until_next_round);
            return self.begin(Burn { mode: Mode::Together, ..rest }, cause, context);
        }
        let is_set_done = before.is_some_and(|burn| burn.record().is_finished()) && self.done >= plan.rounds;
        let (phase, earned) = if is_set_done { (Phase::LongRest, plan.long_rest) } else { (Phase::Rest, plan.rest) };
        self.begin(Burn::new(phase, now, length.unwrap_or(earned)), cause, context);
    }

    /// Ends the phase, if there is one, and leaves none in its place.
    pub(super) fn end(&mut self, mut cause: Cause, context: &mut Context) {
        let Some(mut standing) = self.standing(context) else { return };
        let Some(burn) = self.burn.take() else { return };
        let record = burn.record();
        self.idle = Millis::ZERO;
        self.going_on = None;
        if burn.phase == Phase::Focus {
            self.unattended_rounds = self.unattended_rounds.saturating_add(1);
            // A shared round that went by with nobody there was nobody's focus.
            if burn.mode == Mode::Together && record.present == Millis::ZERO {
                cause = Cause::Discarded;
            }
        }
        if burn.phase == Phase::Focus && cause != Cause::Discarded {
            self.done = self.done.saturating_add(record.is_finished().into());
            self.last_focus = Some(record);
            self.since_focus = Millis::ZERO;
            if record.away_s() > 0 {
                self.question = Some(Question { record, is_of_this_set: true });
            }
        }
        if burn.is_continued && cause == Cause::Discarded {
            // Its earlier record stands, and so does its round.
            let was_finished = self.last_focus.is_some_and(|earlier| earlier.is_finished());
            self.done = self.done.saturating_add(was_finished.into());
        }
        let ends_set = burn.phase == Phase::LongRest && cause != Cause::KeptGoing;
        if burn.phase != Phase::Focus {
            standing.round = match burn.mode {
                Mode::Together => standing.round % self.plan(context.settings).rounds.max(1) + 1,
                _ if ends_set => 1,
                _ => self.round(context.settings),
            };
        }
        self.report(Event::Phase(Change::Ended(cause, record), standing), context);
        if ends_set {
            self.end_set(context);
        }
    }

    /// Forgets the rounds, and what was asked for.
    pub(super) fn end_set(&mut self, context: &mut Context) {
        self.done = 0;
        self.asked = Asked::NOTHING;
        if let Some(question) = &mut self.question {
            question.is_of_this_set = false;
        }
        self.report(Event::SetOver, context);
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
