//! The arguments of the commands that read and correct the history.

use super::values::label;
use crate::complaint::BadInput;
use crate::history::{Correction, Target};
use crate::selection::{Limit, Period, Selection};
use crate::when::When;
use bonfire_core::time::{LengthError, Millis, parse_length};
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use clap::{ArgGroup, Args, Subcommand};

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct LogArgs {
    #[command(subcommand)]
    pub command: Option<LogCommand>,
    /// Print a JSON array
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print CSV for a spreadsheet
    #[arg(long)]
    pub csv: bool,
    #[command(flatten)]
    pub selection: SelectionArgs,
}

#[derive(Args)]
pub struct StatsArgs {
    /// Print a JSON object, with the totals by day and by label
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub selection: SelectionArgs,
}

#[derive(Args)]
pub struct SelectionArgs {
    /// Only focuses that began in this period
    #[arg(long, ignore_case = true, conflicts_with_all = ["since", "until"])]
    period: Option<Period>,
    /// Only those from this day or time on: 2027-01-04, monday, 'yesterday 14:00'
    #[arg(long, value_name = "WHEN")]
    since: Option<When>,
    /// Only those up to the end of this day, or before this time
    #[arg(long, value_name = "WHEN")]
    until: Option<When>,
    /// Only those with this label, in any case; '' for those with none
    #[arg(long, value_name = "TEXT", value_parser = label, allow_hyphen_values = true)]
    label: Option<String>,
}

impl SelectionArgs {
    pub fn on(&self, today: Day, calendar: &Calendar) -> Result<Selection, BadInput> {
        let limit = |when: Option<When>| when.map(|when| Limit::at(when, today, calendar)).transpose();
        let [since, until] = match self.period {
            Some(period) => period.days(today, calendar).map(|day| Some(Limit::Day(day))),
            None => [limit(self.since)?, limit(self.until)?],
        };
        let selection = Selection { since, until, label: self.label.clone() };
        if selection.is_backwards(calendar) {
            return Err(BadInput("--since is later than --until".into()));
        }
        Ok(selection)
    }
}

#[derive(Subcommand)]
pub enum LogCommand {
    /// Add a focus that was not timed; with no --start, one that has just ended
    #[command(mut_arg("length", |length| length.required(true)))]
    #[command(after_help = "Example: bonfire log add --start 'yesterday 10:00' --length 25 --label Essay")]
    Add(FieldArgs),
    /// Change a focus; what you leave out stays as it is
    #[command(group(ArgGroup::new("change").required(true).multiple(true)
        .args(["start", "length", "label", "finished", "unfinished", "away", "count_away"])))]
    #[command(after_help = "Example: bonfire log edit last --label Essay --count-away")]
    Edit {
        /// An id from `bonfire log`, its end or start, or `last`
        id: Target,
        #[command(flatten)]
        fields: FieldArgs,
        /// Count its time away as time focused
        #[arg(long, conflicts_with_all = ["away", "length"])]
        count_away: bool,
    },
    /// Take a focus out of the log; `bonfire log undo` puts it back
    #[command(visible_alias = "rm")]
    Remove {
        /// An id from `bonfire log`, its end or start, or `last`
        id: Target,
    },
    /// Take back the last add, edit, removal or import; repeat to go further back
    Undo,
}

#[derive(Args)]
pub struct FieldArgs {
    /// When it began: 10:00, 3:50pm, '2h ago', 'yesterday 10:00' or '2027-01-04 10:00'
    #[arg(long, value_name = "WHEN")]
    pub start: Option<When>,
    /// The time focused: 25, 90s or 1h30m
    #[arg(long, value_parser = parse_length, allow_hyphen_values = true)]
    length: Option<Millis>,
    /// What it was for; '' for no label
    #[arg(long, value_name = "TEXT", value_parser = label, allow_hyphen_values = true)]
    label: Option<String>,
    /// It counts towards the goal and the streak
    #[arg(long, conflicts_with = "unfinished")]
    finished: bool,
    /// It was cut short, and only its time counts
    #[arg(long)]
    unfinished: bool,
    /// The time away, which is on top of the time focused; 0 for none
    #[arg(long, value_name = "LENGTH", value_parser = length_or_zero, allow_hyphen_values = true)]
    away: Option<Millis>,
}

fn length_or_zero(text: &str) -> Result<Millis, LengthError> {
    if matches!(text.trim(), "0" | "0s" | "0m" | "0h" | "none") { Ok(Millis::ZERO) } else { parse_length(text) }
}

impl FieldArgs {
    /// A correction with these values in place of its own. The start is left to the caller, who knows the day.
    pub fn over(&self, correction: Correction) -> Correction {
        Correction {
            focused_s: self.length.map(Millis::seconds_up).or(correction.focused_s),
            away_s: self.away.map(Millis::seconds_up).or(correction.away_s),
            finished: (self.finished || self.unfinished).then_some(self.finished).or(correction.finished),
            label: self.label.clone().or(correction.label),
            ..correction
        }
    }
}
