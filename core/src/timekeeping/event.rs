//! What the timer reports.

use super::plan::Phase;
use super::record::Record;
use crate::time::Millis;

/// Something that happened to the timer. Whoever keeps the timer should store it after any of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Something happened to a phase.
    Phase(Change, Standing),
    /// The owner of this focus has said to count its time away.
    AwayCounted(Record),
    /// Or has said not to.
    AwayLeft,
    /// The end of the phase is as near as the settings ask to be warned of.
    NearEnd,
    /// The end of a rest has not been answered.
    Reminder,
    /// The rounds start again, and what was asked for is forgotten.
    SetOver,
    /// The machine slept, or its clock was set.
    Gap,
}

/// What can happen to a phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It began.
    Began(Cause),
    /// It ended.
    Ended(Cause, Record),
    /// Its clock stopped.
    Paused,
    /// It started again.
    Resumed,
    /// Its length changed.
    Extended,
    /// It reached its deadline, and burns on.
    RanOver,
}

/// Why a phase began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Someone said so.
    Command,
    /// Time ran out.
    Deadline,
    /// Someone left a rest for the focus before it.
    KeptGoing,
    /// It was left paused, or in overtime, for too long.
    Abandoned,
    /// It is to leave no record.
    Discarded,
}

/// How a phase stood when something happened to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Which it was.
    pub phase: Phase,
    /// Its round, counted from 1. At the end of a rest, it is the round to come.
    pub round: u8,
    /// Its whole length.
    pub length: Millis,
    /// The time left in it.
    pub left: Millis,
    /// How long ago this was. After a sleep, it may be days.
    pub late: Millis,
}

impl Event {
    /// The record of the focus that ended, if one did and it is to be kept.
    pub fn ended_focus(&self) -> Option<Record> {
        match *self {
            Self::Phase(Change::Ended(Cause::Discarded, _), _) => None,
            Self::Phase(Change::Ended(_, record), Standing { phase: Phase::Focus, .. }) => Some(record),
            _ => None,
        }
    }
}
