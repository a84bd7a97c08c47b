//! The timer: what it holds, and what can be asked of it. `passing` has what time does to it, `obeying` what people
//! do, and `turns` the beginnings and ends of phases that both bring about.

mod burn;
mod command;
#[cfg(test)]
mod day_tests;
mod obeying;
mod passing;
#[cfg(test)]
mod tests;
mod turns;
pub mod version_1;

pub use command::{Command, Refusal, Timing};

use super::alert::{Alert, GRACE, Latest};
use super::clock::{Clock, Reading};
use super::plan::{Asked, Phase, Plan, TimerSettings};
use super::record::Record;
use super::together::Place;
use crate::num::Fx;
use crate::time::{Instant, Millis};
use burn::{Burn, Mode};
use serde::{Deserialize, Serialize};

/// A rest that ran out longer ago than this did not do so in front of anyone.
const JUST_NOW: Millis = Millis(2500);

/// In overtime, a sign of a person is worth noting this often.
const SIGN_EVERY: Millis = Millis::minutes(1);

/// Whether the fire is unlit because a rest ran out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Waiting {
    #[default]
    No,
    Reminding,
    Quietly,
}

/// A focus with time away, which its owner has yet to be asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Question {
    record: Record,
    /// Whether finishing it would add a round to the present set.
    is_of_this_set: bool,
}

/// The whole state of the timer.
///
/// It is stored by the names of its fields, and one that is missing takes its default. So a field can be added
/// freely, but none may be renamed or given a new meaning without a migration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timer {
    clock: Clock,
    burn: Option<Burn>,
    /// Focuses finished since the last long rest.
    done: u8,
    asked: Asked,
    /// How long it has been paused or unlit.
    idle: Millis,
    latest: Latest,
    last_focus: Option<Record>,
    since_focus: Millis,
    /// During a rest: the focus before it, as it would be had it never stopped.
    going_on: Option<Burn>,
    question: Option<Question>,
    waiting: Waiting,
    /// Since the last sign of a person: the time, and the focuses that have ended.
    since_sign: Millis,
    unattended_rounds: u8,
}

impl Timer {
    /// Never lit.
    pub const UNLIT: Self = Self {
        clock: Clock::at(Reading { wall: Instant(0), boot: 0, awake_ms: 0, asleep_ms: 0 }),
        burn: None,
        done: 0,
        asked: Asked::NOTHING,
        idle: Millis::ZERO,
        latest: Latest::NONE,
        last_focus: None,
        since_focus: Millis::ZERO,
        going_on: None,
        question: None,
        waiting: Waiting::No,
        since_sign: Millis::ZERO,
        unattended_rounds: 0,
    };

    /// The time at the last [`Timer::advance`].
    pub fn now(&self) -> Instant {
        self.clock.seen().wall
    }

    /// The running or paused phase.
    pub fn phase(&self) -> Option<Phase> {
        self.burn.map(|burn| burn.phase)
    }

    /// When that phase began. Together with the phase, this tells one from the next.
    pub fn began(&self) -> Option<Instant> {
        self.burn.map(|burn| burn.began)
    }

    /// Whether there is a phase whose clock is going.
    pub fn is_running(&self) -> bool {
        self.burn.is_some_and(|burn| !burn.is_paused)
    }

    /// Whether there is a phase whose clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.burn.is_some_and(|burn| burn.is_paused)
    }

    /// When the running phase will end, to the nearest second, unless it is in overtime.
    pub fn deadline(&self) -> Option<Instant> {
        (self.is_running() && self.overtime().is_none()).then(|| (self.now() + self.left()).rounded())
    }

    /// How far a focus has run past its deadline, if it has.
    pub fn overtime(&self) -> Option<Millis> {
        self.burn.filter(|burn| burn.mode == Mode::Overtime).map(|burn| burn.elapsed.less(burn.length))
    }

    /// Whether the phase is one of the shared cycle.
    pub fn is_together(&self) -> bool {
        self.burn.is_some_and(|burn| burn.mode == Mode::Together)
    }

    /// Whether the phase is a focus that was gone back to.
    pub fn is_continued(&self) -> bool {
        self.burn.is_some_and(|burn| burn.is_continued)
    }

    /// Whether [`Command::KeepGoing`] has a focus to go back to.
    pub fn can_keep_going(&self) -> bool {
        self.going_on.is_some() && !self.is_together()
    }

    /// What the clock shows while a phase is lit: the time left, or the whole seconds of overtime.
    pub fn shown(&self) -> Millis {
        self.overtime().map_or(self.left(), |over| Millis(over.0 - over.0 % 1000))
    }

    /// What has been asked for in this set.
    pub fn asked(&self) -> Asked {
        self.asked
    }

    /// The phase's whole length, extensions included; zero when unlit.
    pub fn length(&self) -> Millis {
        self.burn.map_or(Millis::ZERO, |burn| burn.length)
    }

    /// How long it has run, less pauses.
    pub fn elapsed(&self) -> Millis {
        self.burn.map_or(Millis::ZERO, |burn| burn.elapsed)
    }

    /// The time left in it; zero when unlit.
    pub fn left(&self) -> Millis {
        self.burn.map_or(Millis::ZERO, |burn| burn.left())
    }

    /// How far through the phase it is, from 0 to 1. It only rises: an extension slows what remains.
    pub fn progress(&self) -> Fx {
        self.burn.map_or(Fx::ZERO, |burn| burn.progress())
    }

    /// Focuses finished since the last long rest; in the shared cycle, the rounds that the clock has been through.
    pub fn done(&self) -> u8 {
        self.done
    }

    /// The lengths in force: those that the set was kindled with, and the settings for the rest.
    pub fn plan(&self, settings: &TimerSettings) -> Plan {
        self.asked.over(settings)
    }

    /// The round, counted from 1: that of the focus under way or up next, or of the one being rested from.
    /// In the shared cycle it comes from the clock.
    pub fn round(&self, settings: &TimerSettings) -> u8 {
        if let Some(burn) = self.burn.filter(|burn| burn.mode == Mode::Together) {
            return Place::at(burn.began, self.plan(settings)).round;
        }
        let is_resting = matches!(self.phase(), Some(Phase::Rest | Phase::LongRest));
        self.done.saturating_add((!is_resting).into()).min(self.plan(settings).rounds).max(1)
    }

    /// The last alert, for a [`Listener`](super::alert::Listener).
    pub fn latest(&self) -> &Latest {
        &self.latest
    }

    /// How long ago the rest ran out, if nothing has happened since and the set is not yet forgotten.
    pub fn rest_over_for(&self) -> Option<Millis> {
        (self.waiting != Waiting::No).then_some(self.idle)
    }

    /// Whether it has yet to ring again for that.
    pub fn is_reminding(&self) -> bool {
        self.waiting == Waiting::Reminding
    }

    /// Whether a key or a button should be passed on as [`Command::Sign`]. At other times it would make no difference.
    pub fn wants_sign(&self) -> bool {
        self.is_reminding()
            || (self.overtime().is_some() && self.since_sign >= SIGN_EVERY)
            || (self.is_together() && self.unattended_rounds > 0)
    }

    /// Whether a frontend whose fire is in sight should apply [`Command::Rekindle`]. After a long rest, none should.
    pub fn wants_rekindling(&self, settings: &TimerSettings) -> bool {
        settings.auto_kindle && self.has_rest_just_ended()
    }

    fn has_rest_just_ended(&self) -> bool {
        self.latest.within(JUST_NOW) == Some(Alert::RestOver)
    }

    /// The focus that ended last.
    pub fn last_focus(&self) -> Option<Record> {
        self.last_focus
    }

    /// Whether that was finished, and so lately that its alert may still be heard.
    pub fn has_just_finished(&self) -> bool {
        self.since_focus <= GRACE && self.last_focus.is_some_and(|focus| focus.is_finished())
    }

    /// The focus that ended last, if the rest under way came straight after it.
    pub fn rested_from(&self) -> Option<Record> {
        self.last_focus.filter(|_| self.going_on.is_some())
    }

    /// The focus whose time away is yet to be asked about. [`Command::Answer`] settles it.
    pub fn question(&self) -> Option<Record> {
        self.question.map(|question| question.record)
    }
}
