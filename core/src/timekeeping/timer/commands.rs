//! What people can tell the timer.

use super::Timer;
use super::passing::Context;
use crate::time::Millis;
use crate::timekeeping::clock::Clock;
use crate::timekeeping::event::{Cause, Change, Event};
use crate::timekeeping::plan::{Asked, Phase, TimerSettings};
use core::fmt;

/// What a person can tell the timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Start a focus. It cuts a rest short, but never a focus.
    Kindle(Asked),
    /// Start one for them, as a short rest runs out: see [`Timer::wants_rekindling`].
    Rekindle(Asked),
    /// Stop the clock.
    Pause,
    /// Start it again.
    Resume,
    /// Kindle, pause or resume: whichever applies.
    Toggle(Asked),
    /// End this phase now, and go on to the next.
    Skip,
    /// Make this phase longer.
    Extend(Millis),
    /// End this phase now, and leave the fire unlit.
    PutOut,
    /// Settle [`Timer::question`], if it is still open.
    Answer {
        /// Whether the time away is to be credited.
        counts: bool,
    },
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It needs a phase, and there is none.
    Unlit,
    /// Kindling would throw away a focus.
    AlreadyBurning,
    /// The phase would outgrow [`Millis::PHASE`].
    TooLong,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Unlit => "the fire is not lit",
            Self::AlreadyBurning => "a focus is already under way",
            Self::TooLong => "a phase cannot be longer than 24 hours",
        })
    }
}

impl core::error::Error for Refusal {}

impl Timer {
    /// Carries out a command. The timer must have been advanced to the present.
    pub fn apply(
        &mut self,
        command: Command,
        settings: &TimerSettings,
        report: &mut dyn FnMut(Event),
    ) -> Result<(), Refusal> {
        let context = &mut Context { settings, report, late_ms: 0 };
        match (command, self.phase()) {
            (Command::Answer { counts }, _) => self.answer(counts, context),
            (Command::Rekindle(asked), _) if self.has_rest_just_ended() => {
                self.kindle(asked, Cause::Deadline, context);
            }
            (Command::Rekindle(_), _) => {}
            (Command::Kindle(_), Some(Phase::Focus)) => return Err(Refusal::AlreadyBurning),
            (Command::Kindle(asked), _) | (Command::Toggle(asked), None) => self.kindle(asked, Cause::Command, context),
            (_, None) => return Err(Refusal::Unlit),
            (Command::Pause, _) => self.set_paused(true, context),
            (Command::Resume, _) => self.set_paused(false, context),
            (Command::Toggle(_), _) => self.set_paused(!self.is_paused(), context),
            (Command::Extend(more), _) => self.set_length(self.length().plus(more), context)?,
            (Command::Skip, _) => self.go_on(Cause::Command, context),
            (Command::PutOut, _) => self.put_out(Cause::Command, context),
        }
        Ok(())
    }

    fn kindle(&mut self, asked: Asked, cause: Cause, context: &mut Context) {
        self.end(cause, context);
        // Whatever was done to the clock before, it is taken to be right now.
        self.clock = Clock::at(self.clock.seen());
        self.asked = asked;
        self.begin(Phase::Focus, self.plan(context.settings).focus, cause, context);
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
        self.burn.as_mut().ok_or(Refusal::Unlit)?.set_length(length);
        self.report_change(Change::Extended, context);
        Ok(())
    }

    fn answer(&mut self, counts: bool, context: &mut Context) {
        let Some(question) = self.question.take() else { return };
        if !counts {
            return self.report(Event::AwayLeft, context);
        }
        let becomes_finished = question.record.reached_end && !question.record.is_finished();
        if becomes_finished && question.is_of_this_set {
            self.done = self.done.saturating_add(1);
        }
        if self.last_focus == Some(question.record) {
            self.last_focus = Some(question.record.with_away_counted());
        }
        self.report(Event::AwayCounted(question.record), context);
    }
}
