//! What each command does to the timer.

use super::burn::{Burn, Mode};
use super::turns::Context;
use super::{Command, Refusal, Timer, Timing, Waiting};
use crate::time::{Instant, Millis};
use crate::timekeeping::clock::Clock;
use crate::timekeeping::event::{Cause, Change, Event};
use crate::timekeeping::plan::{Asked, Phase, TimerSettings};

/// People backdate in whole minutes, so a smaller overlap is only rounding.
const ALLOWED_OVERLAP: Millis = Millis::minutes(1);

impl Timer {
    /// Carries out a command. The timer must have been advanced to the present.
    pub fn apply(
        &mut self,
        command: Command,
        settings: &TimerSettings,
        report: &mut dyn FnMut(Event),
    ) -> Result<(), Refusal> {
        let context = &mut Context { settings, report, late_ms: 0 };
        if let Command::Rekindle(asked) = command {
            if self.has_rest_just_ended() {
                self.kindle(asked, Timing::default(), Cause::Deadline, context)?;
            }
            return Ok(());
        }
        self.obey(command, context)?;
        self.since_sign = Millis::ZERO;
        self.unattended_rounds = 0;
        if self.is_reminding() {
            self.waiting = Waiting::Quietly;
        }
        Ok(())
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Result<(), Refusal> {
        use Command::*;
        let cause = Cause::Command;
        match (command, self.phase()) {
            (Sign | Rekindle(_), _) => {}
            (Answer { counts }, _) => self.answer(counts, context),
            (Replan(asked), _) => self.asked = asked,
            (PutOut, _) => self.put_out(cause, context)?,
            (Discard, _) => self.put_out(Cause::Discarded, context)?,
            (Done, Some(Phase::Focus)) => self.finish(context),
            (Done, _) => return Err(Refusal::NoFocus),
            (Skip, Some(Phase::Focus)) => self.rest(None, cause, context),
            (Kindle(_) | KindleTimed(..), Some(Phase::Focus)) => return Err(Refusal::AlreadyBurning),
            _ if self.is_together() => return Err(Refusal::Together),
            (Kindle(asked), _) | (Toggle(asked), None) => self.kindle(asked, Timing::default(), cause, context)?,
            (KindleTimed(asked, timing), _) => self.kindle(asked, timing, cause, context)?,
            (Rest(length), _) => self.rest(length, cause, context),
            (KeepGoing, _) => self.keep_going(context)?,
            (_, None) => return Err(Refusal::Unlit),
            (Skip, _) => self.end(cause, context),
            (Pause, _) => self.set_paused(true, context),
            (Resume, _) => self.set_paused(false, context),
            (Toggle(_), _) => self.set_paused(!self.is_paused(), context),
            (Extend(more), _) => self.set_length(self.length().max(self.elapsed()).plus(more), context)?,
            (Shorten(less), _) if less < self.left() => self.set_length(self.length().less(less), context)?,
            (Shorten(_), _) => return Err(Refusal::TooShort(self.left())),
        }
        Ok(())
    }

    fn kindle(&mut self, asked: Asked, timing: Timing, cause: Cause, context: &mut Context) -> Result<(), Refusal> {
        // Friends agree on what they say and what they have set, and know nothing of each other's earlier focuses.
        let is_joining = asked.together.unwrap_or(context.settings.together && self.asked.together.is_none());
        let is_afresh = is_joining || self.phase() == Some(Phase::LongRest);
        let of_set = if is_afresh { Asked::NOTHING } else { self.asked };
        let asked = asked.or(of_set);
        let plan = asked.over(context.settings);
        let length = timing.left.map_or(plan.focus, |left| timing.ago.plus(left));
        let overlap = timing.ago.less(self.since_focus).min(self.last_focus.unwrap_or_default().present);
        if plan.together && timing != Timing::default() {
            return Err(Refusal::Together);
        } else if length > *Millis::PHASE.end() {
            return Err(Refusal::TooLong);
        } else if timing.ago >= length {
            return Err(Refusal::OverAlready(length));
        } else if overlap >= ALLOWED_OVERLAP {
            return Err(Refusal::Overlaps(self.since_focus));
        }

        self.end(cause, context);
        // Whatever was done to the clock before, it is taken to be right now.
        self.clock = Clock::at(self.clock.seen());
        self.asked = asked;
        if plan.together {
            self.join(cause, context);
        } else {
            let began = Instant(self.now().0.saturating_sub(timing.ago.0.into()));
            self.begin(Burn { elapsed: timing.ago, ..Burn::new(Phase::Focus, began, length) }, cause, context);
        }
        Ok(())
    }

    fn finish(&mut self, context: &mut Context) {
        if let Some(focus) = &mut self.burn {
            focus.end_here();
        }
        self.rest(None, Cause::Command, context);
    }

    fn keep_going(&mut self, context: &mut Context) -> Result<(), Refusal> {
        let focus = self.going_on.ok_or(Refusal::NoFocusToGoOnWith)?;
        self.end(Cause::KeptGoing, context);
        // It is counted, and asked about, when it ends again.
        let was_finished = self.last_focus.is_some_and(|record| record.is_finished());
        self.done = self.done.saturating_sub(was_finished.into());
        self.question.take_if(|question| question.record.began == focus.began);
        let mode = if focus.left() == Millis::ZERO { Mode::Overtime } else { Mode::Alone };
        self.begin(Burn { mode, is_paused: false, is_continued: true, ..focus }, Cause::KeptGoing, context);
        Ok(())
    }

    fn put_out(&mut self, cause: Cause, context: &mut Context) -> Result<(), Refusal> {
        if self.burn.is_none() && self.waiting == Waiting::No {
            return Err(Refusal::Unlit);
        }
        // The shared cycle's rounds and lengths are left behind with it.
        let was_together = self.is_together();
        self.end(cause, context);
        self.waiting = Waiting::No;
        self.asked.together = None;
        // Until a focus is finished there is no set, so a false start leaves nothing behind.
        if self.done == 0 || was_together {
            self.end_set(context);
        }
        Ok(())
    }

    fn set_paused(&mut self, is_paused: bool, context: &mut Context) {
        let Some(burn) = self.burn.as_mut().filter(|burn| burn.is_paused != is_paused) else { return };
        burn.is_paused = is_paused;
        self.idle = Millis::ZERO;
        self.report_change(if is_paused { Change::Paused } else { Change::Resumed }, context);
    }

    fn set_length(&mut self, length: Millis, context: &mut Context) -> Result<(), Refusal> {
        if length > *Millis::PHASE.end() {
            return Err(Refusal::TooLong);
        }
        let burn = self.burn.as_mut().ok_or(Refusal::Unlit)?;
        burn.set_length(length);
        burn.mode = Mode::Alone;
        self.report_change(Change::Extended, context);
        Ok(())
    }

    fn answer(&mut self, counts: bool, context: &mut Context) {
        let Some(question) = self.question.take() else { return };
        if !counts {
            return self.report(Event::AwayLeft, context);
        }
        let counted = question.record.with_away_counted();
        if counted.is_finished() && !question.record.is_finished() && question.is_of_this_set {
            self.done = self.done.saturating_add(1);
        }
        if self.last_focus == Some(question.record) {
            self.last_focus = Some(counted);
            if let Some(focus) = &mut self.going_on {
                focus.away = focus.away.less(question.record.away);
            }
        }
        self.report(Event::AwayCounted(question.record), context);
    }
}
