//! The arguments that say what focus to kindle.

use super::values::{label, length_in};
use crate::calendar::next_time;
use crate::complaint::BadInput;
use crate::desktop::clocks;
use bonfire_core::time::{Millis, parse_length};
use bonfire_core::timekeeping::calendar::TimeOfDay;
use bonfire_core::timekeeping::plan::{Asked, Rounds};
use bonfire_core::timekeeping::timer::{Command, Timing};
use clap::{ArgAction, Args};

/// An end further off than this is more likely a time that has just gone by, or one that lacks its `pm`.
const FURTHEST_END: Millis = Millis::minutes(12 * 60);

#[derive(Args)]
pub struct CycleArgs {
    /// Kindle a focus this long: 25, 25m, 90s, 1h30m or 25:00. 50/10 gives its rest too
    #[arg(action = ArgAction::Set)]
    length: Vec<String>,
    /// Length of the rest after it
    #[arg(long, value_name = "LENGTH", value_parser = parse_length, allow_hyphen_values = true)]
    rest: Option<Millis>,
    /// Length of the rest after the last round
    #[arg(long, value_name = "LENGTH", value_parser = parse_length, allow_hyphen_values = true)]
    long_rest: Option<Millis>,
    /// Focuses to a long rest
    #[arg(long, value_name = "N")]
    rounds: Option<Rounds>,
    /// What you are working on
    #[arg(long, value_name = "TEXT", value_parser = label, allow_hyphen_values = true)]
    pub label: Option<String>,
    /// End this focus at a time of day, such as 15:50 or 3:50pm
    #[arg(long, value_name = "TIME")]
    until: Option<TimeOfDay>,
    /// It really began this long ago
    #[arg(long, value_name = "LENGTH", value_parser = parse_length, allow_hyphen_values = true)]
    ago: Option<Millis>,
    /// Keep to the clock, in step with everyone who has the same lengths
    #[arg(long, conflicts_with_all = ["until", "ago"])]
    together: bool,
}

impl CycleArgs {
    /// What is to last for the set.
    pub fn asked(&self) -> Result<Asked, BadInput> {
        let text = self.length.join(" ");
        let mut lengths = text.split('/').filter(|_| !self.length.is_empty()).map(length_in);
        let mut next = || lengths.next().transpose().map_err(|error| self.with_label_hint(error));
        let given = Asked { focus: next()?, rest: next()?, long_rest: next()?, ..Asked::NOTHING };
        if lengths.next().is_some() {
            return Err(BadInput(format!(
                "invalid value '{text}' for LENGTH: give a focus, a rest and a long rest at most"
            )));
        }
        let rounds = self.rounds.map(Rounds::get);
        let together = self.together.then_some(true);
        Ok(Asked { focus: None, rest: self.rest, long_rest: self.long_rest, rounds, together }.or(given))
    }

    /// Words among the lengths may be meant as a label.
    fn with_label_hint(&self, error: BadInput) -> BadInput {
        match self.length.iter().position(|word| word.starts_with(char::is_alphabetic)) {
            Some(first) => {
                BadInput(format!("{error}\nfor a label, write --label {:?}", self.length[first..].join(" ")))
            }
            None => error,
        }
    }

    /// Whether they describe a focus to start now, and not only the ones to come.
    pub fn is_for_now(&self) -> bool {
        !self.length.is_empty() || self.until.is_some() || self.ago.is_some() || self.together
    }

    pub fn kindling(&self) -> Result<Command, BadInput> {
        let left = self.until.map(time_until).transpose()?;
        Ok(Command::KindleTimed(self.asked()?, Timing { ago: self.ago.unwrap_or_default(), left }))
    }
}

fn time_until(end: TimeOfDay) -> Result<Millis, BadInput> {
    let now = clocks::now();
    let left = next_time(end, now).map(|end| end.since(now)).filter(|&left| left <= FURTHEST_END);
    left.ok_or_else(|| {
        BadInput(format!("--until {end} has gone by, and is over 12 hours off: write pm for the afternoon"))
    })
}
