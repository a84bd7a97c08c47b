//! The phases of the cycle, their lengths, and the settings that govern them.

use crate::settings::Count;
use crate::time::Millis;
use serde::{Deserialize, Serialize};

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

/// How many focuses make a set, which ends in a long rest.
pub type Rounds = Count<1, 99>;

crate::settings! {
    /// The settings of time-keeping.
    pub struct TimerSettings {
        /// The length of a focus.
        FOCUS "Focus" focus: Millis = Millis::minutes(25);
        /// Of the rest after it.
        REST "Rest" rest: Millis = Millis::minutes(5);
        /// Of the rest after the last round.
        LONG_REST "Long rest" long_rest: Millis = Millis::minutes(15);
        /// Focuses to a long rest.
        ROUNDS "Rounds" rounds: Rounds = Count::new(4);
        /// Finished focuses wanted each day; 0 for no goal.
        DAILY_GOAL "Daily goal" daily_goal: Count<0, 99> = Count::new(8);
        /// Whether the next focus of a set starts by itself, when the fire is in sight.
        AUTO_KINDLE "Kindle after rest" auto_kindle: bool = false;
    }
}

/// The lengths of a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "as in TimerSettings")]
pub struct Plan {
    pub focus: Millis,
    pub rest: Millis,
    pub long_rest: Millis,
    pub rounds: u8,
}

/// Parts of a [`Plan`] that were asked for at kindling. They beat the settings, and are not saved with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "as in TimerSettings")]
pub struct Asked {
    pub focus: Option<Millis>,
    pub rest: Option<Millis>,
    pub long_rest: Option<Millis>,
    pub rounds: Option<u8>,
}

impl Asked {
    /// Nothing in particular.
    pub const NOTHING: Self = Self { focus: None, rest: None, long_rest: None, rounds: None };

    /// What was asked for, with the settings for all else.
    pub fn over(self, settings: &TimerSettings) -> Plan {
        Plan {
            focus: self.focus.unwrap_or(settings.focus),
            rest: self.rest.unwrap_or(settings.rest),
            long_rest: self.long_rest.unwrap_or(settings.long_rest),
            rounds: self.rounds.unwrap_or(settings.rounds.get()),
        }
    }
}
