//! `bonfire log add`, `edit`, `remove` and `undo`.

use crate::calendar::LocalTime;
use crate::cli::LogCommand;
use crate::complaint::BadInput;
use crate::history::{Correction, Editor, Plan};
use crate::keeper::Keeper;
use crate::text::printable;
use crate::when::When;
use anyhow::Result;
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use std::io::Write;

/// Undoing an import may change thousands of focuses.
const MOST_LISTED: usize = 10;

fn plan(command: &LogCommand, editor: Editor, today: Day, calendar: &Calendar) -> Result<Plan, BadInput> {
    let start_on = |day: Day, when: When| -> Result<LocalTime, BadInput> {
        let moment = when.moment(today, day, calendar)?;
        moment.ok_or_else(|| BadInput("--start needs a time of day, as in 'yesterday 10:00'".into()))
    };
    match command {
        LogCommand::Add(fields) => {
            let start = fields.start.map(|when| start_on(today, when)).transpose()?;
            editor.add(start, fields.over(Correction::default()))
        }
        LogCommand::Edit { id, fields, count_away } => editor.correct(id.clone(), |entry| {
            let mut correction = if *count_away { Correction::counting_away(entry) } else { Correction::default() };
            if let Some(when) = fields.start {
                correction.start = Some(start_on(entry.start.day(calendar), when)?.to_the_second());
            }
            Ok(fields.over(correction))
        }),
        LogCommand::Remove { id } => editor.remove(id.clone()),
        LogCommand::Undo => editor.undo(),
    }
}

pub fn run(command: &LogCommand, keeper: &mut Keeper) -> Result<()> {
    let today = keeper.today();
    let calendar = *keeper.calendar();
    let changes = keeper.edit(|editor| plan(command, editor, today, &calendar));
    super::report(keeper);
    let changes = changes?;

    let mut out = std::io::stdout().lock();
    if changes.is_empty() {
        writeln!(out, "The log is as it was: that changes nothing.")?;
    }
    for change in changes.iter().take(MOST_LISTED) {
        writeln!(out, "{}", printable(&change.to_string()))?;
    }
    if changes.len() > MOST_LISTED {
        writeln!(out, "and {} more", changes.len() - MOST_LISTED)?;
    }
    Ok(())
}
