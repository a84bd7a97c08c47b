//! The user's commands that run on the timer's events, and what each is told.

use crate::calendar::LocalTime;
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::event::{Cause, Change, Standing};
use bonfire_core::timekeeping::plan::Phase;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

/// What a hook can be hung on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Occasion {
    FocusStart,
    FocusEnd,
    RestStart,
    RestEnd,
    Pause,
    Resume,
    Extend,
    Overtime,
}

impl Occasion {
    pub fn of(change: Change, phase: Phase) -> Self {
        match (change, phase) {
            (Change::Began(_), Phase::Focus) => Self::FocusStart,
            (Change::Began(_), _) => Self::RestStart,
            (Change::Ended(..), Phase::Focus) => Self::FocusEnd,
            (Change::Ended(..), _) => Self::RestEnd,
            (Change::Paused, _) => Self::Pause,
            (Change::Resumed, _) => Self::Resume,
            (Change::Extended, _) => Self::Extend,
            (Change::RanOver, _) => Self::Overtime,
        }
    }
}

/// A phase's name in JSON and in the environment.
pub fn phase_name(phase: Option<Phase>) -> &'static str {
    match phase {
        None => "unlit",
        Some(Phase::Focus) => "focus",
        Some(Phase::Rest) => "rest",
        Some(Phase::LongRest) => "long-rest",
    }
}

/// The same, whichever process saw the event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HookId {
    /// The event's place among all that have happened to this timer.
    pub number: u64,
    pub occasion: Occasion,
}

/// A hook that is due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hook {
    pub id: HookId,
    pub command: String,
    pub environment: Vec<(String, String)>,
}

/// The variables that describe an event.
pub fn environment(change: Change, standing: Standing, label: Option<&str>) -> Vec<(String, String)> {
    let seconds = |length: Millis| length.seconds_up().to_string();
    let mut facts = vec![
        ("EVENT", <&str>::from(Occasion::of(change, standing.phase)).into()),
        ("PHASE", phase_name(Some(standing.phase)).into()),
        ("ROUND", standing.round.to_string()),
        ("LABEL", label.unwrap_or_default().replace('\0', " ")),
    ];
    match change {
        Change::Began(_) => facts.push(("LENGTH_S", seconds(standing.length))),
        Change::Ended(cause, record) => facts.extend([
            ("FINISHED", (record.is_finished() && cause != Cause::Discarded).to_string()),
            ("SPENT_S", record.focused_s().to_string()),
            ("AWAY_S", record.away_s().to_string()),
            ("START", LocalTime::at(record.began).to_string()),
            ("LATE_S", (standing.late.0 / 1000).to_string()),
        ]),
        Change::Paused | Change::Resumed | Change::Extended | Change::RanOver => {
            facts.extend([("LENGTH_S", seconds(standing.length)), ("REMAINING_S", seconds(standing.left))]);
        }
    }
    facts.into_iter().map(|(name, value)| (format!("BONFIRE_{name}"), value)).collect()
}
