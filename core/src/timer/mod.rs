//! The timer's rules. A phase is a deadline on the real clock, so nothing here depends on how often it is asked.

#[cfg(test)]
mod tests;

use crate::num::{Fx, mix};
use crate::stats::Total;
use crate::time::{Instant, Millis};
use core::fmt;
use serde::{Deserialize, Serialize};

/// After this long unlit, the next focus is round one again.
pub const ROUNDS_FORGOTTEN_AFTER: Millis = Millis::minutes(3 * 60);
/// An alert later than this would startle more than inform.
pub const ALERT_GRACE: Millis = Millis::minutes(1);

/// A stretch of the cycle. With none running, the fire is unlit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// The fire roars.
    Focus,
    /// It has sunk to embers.
    Rest,
    /// The rest after the last round.
    LongRest,
}

/// The lengths of a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Of a focus.
    pub focus: Millis,
    /// Of the rest after it.
    pub rest: Millis,
    /// Of the rest after the last round.
    pub long_rest: Millis,
    /// Focuses to a long rest.
    pub rounds: u8,
}

/// Parts of a [`Plan`] asked for at kindling. They beat the settings until that focus and its rest are over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "as in Plan")]
pub struct Asked {
    pub focus: Option<Millis>,
    pub rest: Option<Millis>,
    pub long_rest: Option<Millis>,
    pub rounds: Option<u8>,
}

impl Asked {
    /// Nothing in particular.
    pub const NOTHING: Self = Self { focus: None, rest: None, long_rest: None, rounds: None };

    /// `plan`, with what was asked for in its place.
    pub fn over(self, plan: Plan) -> Plan {
        Plan {
            focus: self.focus.unwrap_or(plan.focus),
            rest: self.rest.unwrap_or(plan.rest),
            long_rest: self.long_rest.unwrap_or(plan.long_rest),
            rounds: self.rounds.unwrap_or(plan.rounds),
        }
    }
}

/// What a person can tell the timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Start a focus. It cuts a rest short, but never a focus.
    Kindle(Asked),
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

/// A phase that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ended {
    /// Which.
    pub phase: Phase,
    /// When it began.
    pub began: Instant,
    /// When it ended, which may be long before anyone noticed.
    pub at: Instant,
    /// How long it ran, less pauses.
    pub spent: Millis,
    /// Whether it ran to its deadline.
    pub finished: bool,
}

impl Ended {
    /// What it adds to the statistics, if it is a focus.
    pub fn total(&self) -> Total {
        Total { focused_s: self.spent.0 / 1000, finished: self.finished.into() }
    }

    /// Whether to ring for it, on noticing it `now`.
    pub fn deserves_alert(&self, now: Instant) -> bool {
        self.finished && now.since(self.at) <= ALERT_GRACE
    }
}

/// Something that happened to the timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A phase began, with this length.
    Began(Phase, Millis),
    /// A phase ended.
    Ended(Ended),
    /// The clock stopped.
    Paused,
    /// It started again.
    Resumed,
    /// The phase grew.
    Extended,
    /// The real clock went back, and the deadline with it.
    ClockSetBack,
}

/// The events of one call. A focus and its rest may both end in it.
pub type Events = heapless::Vec<Event, 4>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Clock {
    Deadline(Instant),
    PausedWith(Millis),
}

/// The running phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Burn {
    phase: Phase,
    began: Instant,
    length: Millis,
    clock: Clock,
    /// Its progress in 65,536ths, and the time left, when it was last extended. Progress goes on from there.
    paced_from: (u16, Millis),
    asked: Asked,
}

/// The whole state of the timer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    burn: Option<Burn>,
    /// Focuses finished since the last long rest.
    done: u8,
    /// The time at the last [`Timer::advance`] while lit; when unlit, the time at which it went out.
    seen: Instant,
}

impl Timer {
    /// Never lit.
    pub const UNLIT: Self = Self { burn: None, done: 0, seen: Instant(0) };

    /// Settles all that is due by `now`. Call it before any other method, to say what time it is.
    pub fn advance(&mut self, now: Instant, plan: Plan) -> Events {
        let mut events = Events::new();
        if let Some(Burn { clock: Clock::Deadline(deadline), .. }) = &mut self.burn
            && now < self.seen
        {
            *deadline = now + deadline.since(self.seen);
            events.extend([Event::ClockSetBack]);
        }
        while let Some(deadline) = self.deadline().filter(|&deadline| deadline <= now) {
            self.seen = deadline;
            self.end(true, plan, &mut events);
        }
        match self.burn {
            Some(_) => self.seen = now,
            None if now.since(self.seen) >= ROUNDS_FORGOTTEN_AFTER => self.done = 0,
            None => {}
        }
        events
    }

    /// Carries out a command. The timer must have been advanced to `now`.
    pub fn apply(&mut self, command: Command, now: Instant, plan: Plan) -> Result<Events, Refusal> {
        let (left, progress, paused) = (self.left(), self.progress(), self.is_paused());
        let mut events = Events::new();
        match (command, &mut self.burn) {
            (Command::Kindle(_), Some(Burn { phase: Phase::Focus, .. })) => return Err(Refusal::AlreadyBurning),
            (Command::Kindle(asked), _) | (Command::Toggle(asked), None) => {
                self.end(false, plan, &mut events);
                self.seen = now;
                self.begin(Phase::Focus, asked.over(plan).focus, asked, &mut events);
            }
            (_, None) => return Err(Refusal::Unlit),
            (Command::Pause | Command::Toggle(_), Some(burn)) if !paused => {
                burn.clock = Clock::PausedWith(left);
                events.extend([Event::Paused]);
            }
            (Command::Resume | Command::Toggle(_), Some(burn)) if paused => {
                burn.clock = Clock::Deadline(now + left);
                events.extend([Event::Resumed]);
            }
            (Command::Pause | Command::Resume | Command::Toggle(_), Some(_)) => {}
            (Command::Extend(more), Some(burn)) => {
                let length = Millis(burn.length.0.saturating_add(more.0));
                if length > *Millis::PHASE.end() {
                    return Err(Refusal::TooLong);
                }
                let left = Millis(left.0 + more.0);
                burn.length = length;
                burn.clock = if paused { Clock::PausedWith(left) } else { Clock::Deadline(now + left) };
                burn.paced_from = (progress.to_bits().min(u16::MAX.into()) as u16, left);
                events.extend([Event::Extended]);
            }
            (Command::Skip, Some(_)) => self.end(true, plan, &mut events),
            (Command::PutOut, Some(_)) => self.end(false, plan, &mut events),
        }
        Ok(events)
    }

    fn begin(&mut self, phase: Phase, length: Millis, asked: Asked, events: &mut Events) {
        let (began, clock) = (self.seen, Clock::Deadline(self.seen + length));
        self.burn = Some(Burn { phase, began, length, clock, paced_from: (0, length), asked });
        events.extend([Event::Began(phase, length)]);
    }

    /// Ends the phase at the time last seen. A focus leads into its rest, if `go_on`.
    fn end(&mut self, go_on: bool, plan: Plan, events: &mut Events) {
        let left = self.left();
        let Some(Burn { phase, began, length, asked, .. }) = self.burn.take() else { return };
        let finished = left == Millis::ZERO;
        events.extend([Event::Ended(Ended { phase, began, at: self.seen, spent: length.less(left), finished })]);
        match phase {
            Phase::Focus => self.done = self.done.saturating_add(finished.into()),
            Phase::Rest => {}
            Phase::LongRest => self.done = 0,
        }
        if phase == Phase::Focus && go_on {
            let plan = asked.over(plan);
            match finished && self.done >= plan.rounds {
                true => self.begin(Phase::LongRest, plan.long_rest, asked, events),
                false => self.begin(Phase::Rest, plan.rest, asked, events),
            }
        }
    }

    /// The running or paused phase.
    pub fn phase(&self) -> Option<Phase> {
        self.burn.map(|burn| burn.phase)
    }

    /// When that phase began. Together with the phase, this tells one from the next.
    pub fn began(&self) -> Option<Instant> {
        self.burn.map(|burn| burn.began)
    }

    /// When it will end, unless it is paused.
    pub fn deadline(&self) -> Option<Instant> {
        match self.burn?.clock {
            Clock::Deadline(deadline) => Some(deadline),
            Clock::PausedWith(_) => None,
        }
    }

    /// Whether there is a phase whose clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.burn.is_some() && self.deadline().is_none()
    }

    /// The phase's whole length, extensions included; zero when unlit.
    pub fn length(&self) -> Millis {
        self.burn.map_or(Millis::ZERO, |burn| burn.length)
    }

    /// The time left in it; zero when unlit.
    pub fn left(&self) -> Millis {
        let left = |burn: Burn| match burn.clock {
            Clock::Deadline(deadline) => deadline.since(self.seen),
            Clock::PausedWith(left) => left,
        };
        self.burn.map_or(Millis::ZERO, left).min(self.length())
    }

    /// How far through the phase it is, from 0 to 1. It only rises: an extension slows what remains.
    pub fn progress(&self) -> Fx {
        let Some(Burn { paced_from: (base, left), .. }) = self.burn else { return Fx::ZERO };
        mix(Fx::from_bits(base.into()), Fx::ONE, left.less(self.left()).share_of(left))
    }

    /// Focuses finished since the last long rest.
    pub fn done(&self) -> u8 {
        self.done
    }

    /// `plan`, with whatever the running cycle was kindled with in its place.
    pub fn plan(&self, plan: Plan) -> Plan {
        self.burn.map_or(plan, |burn| burn.asked.over(plan))
    }

    /// The round, counted from 1: that of the focus under way or up next, or of the one being rested from.
    pub fn round(&self, plan: Plan) -> u8 {
        let resting = matches!(self.phase(), Some(Phase::Rest | Phase::LongRest));
        self.done.saturating_add((!resting).into()).min(self.plan(plan).rounds).max(1)
    }
}
