//! The commands that move the timer. Each prints where that leaves it.

use super::status::print_line;
use super::{join, report};
use crate::keeper::{Keeper, Labelled};
use crate::text::printable;
use anyhow::{Result, anyhow};
use bonfire_core::time::Countdown;
use bonfire_core::timekeeping::timer::{Command, Refusal};
use std::io::Write;

pub fn tell(command: Command, label: Option<&str>) -> Result<()> {
    let mut keeper = Keeper::open()?;
    let is_unlit = keeper.timer().phase().is_none();
    match command {
        Command::Kindle(_) | Command::KindleTimed(..) => keeper.require_good_settings()?,
        Command::Toggle(_) | Command::Rest(_) if is_unlit => keeper.require_good_settings()?,
        _ => crate::complaint::warn(&keeper.config.mistakes.join("\n")),
    }
    keeper.refresh_today();
    let outcome = keeper.tell(command, label);
    report(&mut keeper);
    let Err(error) = outcome else { return print_line(&keeper) };
    let timer = keeper.timer();
    Err(match error.downcast_ref() {
        // A fire that is out already is what was asked for.
        Some(Refusal::Unlit) if matches!(command, Command::PutOut | Command::Discard) => return print_line(&keeper),
        Some(Refusal::AlreadyBurning) if timer.overtime().is_some() => {
            anyhow!("{error}, in overtime; `bonfire done` ends it")
        }
        Some(Refusal::AlreadyBurning) => {
            anyhow!("{error}, with {} left; `bonfire stop` puts it out", Countdown(timer.left()))
        }
        Some(Refusal::TooShort(_)) => anyhow!("{error}; `bonfire done` ends a focus now, and `bonfire skip` a rest"),
        Some(Refusal::OverAlready(_)) => anyhow!("{error}; `bonfire log add` records a past one"),
        _ => error,
    })
}

pub fn label(text: &str) -> Result<()> {
    let mut keeper = join()?;
    let labelled = keeper.relabel(text);
    report(&mut keeper);
    let focus = match labelled? {
        Labelled::UnderWay => "This focus",
        Labelled::JustEnded => "The focus just ended",
        Labelled::Next => "The next focus",
    };
    let outcome = if text.is_empty() { "has no label".into() } else { format!("is labelled: {}", printable(text)) };
    Ok(writeln!(std::io::stdout(), "{focus} {outcome}")?)
}
