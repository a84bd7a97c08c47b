//! The phases of the cycle, their lengths, and the settings that govern them.

use crate::settings::{Count, Direction, Value, ValueError};
use crate::time::{Millis, parse_length};
use core::fmt;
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

/// How long before the end of a phase to give a soft sign, if at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning(pub Option<Millis>);

impl Value for Warning {
    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        let is_off =
            ["off", "false", "no", "none", "0", "0m", "0s"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
        self.0 = if is_off { None } else { Some(parse_length(text).map_err(ValueError::Length)?) };
        Ok(())
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(length) => length.write(out),
            None => out.write_str("off"),
        }
    }

    fn step(&mut self, direction: Direction) {
        let mut length = self.0.unwrap_or_default();
        let is_off = direction == Direction::Down && length <= Millis::minutes(1);
        length.step(direction);
        self.0 = (!is_off).then_some(length);
    }
}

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
        /// Whether a focus burns on past its deadline, until it is said to be done.
        OVERTIME "Overtime" overtime: bool = false;
        /// Whether the cycle keeps to the clock, in step with everyone who has the same lengths.
        TOGETHER "Together" together: bool = false;
        /// Whether the end of a rest rings again, if it is not answered.
        REMIND "Remind after rest" remind: bool = true;
        /// A soft sign ahead of the end of a phase.
        WARN_BEFORE "Warn before" warn_before: Warning = Warning(None);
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
    pub together: bool,
}

impl Plan {
    /// The focus and the rest as they are typed: `25/5`, or `90s/30s`.
    pub fn lengths(self) -> impl fmt::Display {
        let typed = |length: Millis| {
            fmt::from_fn(move |out| match length.seconds_up() {
                seconds if seconds % 60 == 0 => write!(out, "{}", seconds / 60),
                seconds => write!(out, "{seconds}s"),
            })
        };
        fmt::from_fn(move |out| write!(out, "{}/{}", typed(self.focus), typed(self.rest)))
    }
}

/// Parts of a [`Plan`] that were asked for at kindling. They beat the settings until the set is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "as in TimerSettings")]
pub struct Asked {
    pub focus: Option<Millis>,
    pub rest: Option<Millis>,
    pub long_rest: Option<Millis>,
    pub rounds: Option<u8>,
    pub together: Option<bool>,
}

impl Asked {
    /// Nothing in particular.
    pub const NOTHING: Self = Self { focus: None, rest: None, long_rest: None, rounds: None, together: None };

    /// What was asked for, with `earlier` for all else.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            focus: self.focus.or(earlier.focus),
            rest: self.rest.or(earlier.rest),
            long_rest: self.long_rest.or(earlier.long_rest),
            rounds: self.rounds.or(earlier.rounds),
            together: self.together.or(earlier.together),
        }
    }

    /// What was asked for, with the settings for all else.
    pub fn over(self, settings: &TimerSettings) -> Plan {
        Plan {
            focus: self.focus.unwrap_or(settings.focus),
            rest: self.rest.unwrap_or(settings.rest),
            long_rest: self.long_rest.unwrap_or(settings.long_rest),
            rounds: self.rounds.unwrap_or(settings.rounds.get()),
            together: self.together.unwrap_or(settings.together),
        }
    }
}
