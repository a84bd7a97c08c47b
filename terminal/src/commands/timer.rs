//! The commands that move the timer. Each prints where that leaves it.

use super::status::print_line;
use super::{join, report};
use crate::complaint::{mention, warn};
use crate::keeper::{Keeper, Labelled};
use crate::text::printable;
use anyhow::{Result, anyhow};
use bonfire_core::time::Countdown;
use bonfire_core::timekeeping::plan::{Asked, Phase};
use bonfire_core::timekeeping::timer::{Command, Refusal, Timer, Timing};
use std::io::Write;

/// What a discard leaves in the log, where a person might expect it to go.
fn kept_by_discard(timer: &Timer) -> Option<&'static str> {
    match timer.phase() {
        Some(Phase::Focus) => timer.is_continued().then_some("the focus stays in the log as it first ended"),
        _ => timer.last_focus().map(|_| "no focus was under way, and the last one stays in the log"),
    }
}

/// Says what a focus that has just been kindled took from its set.
fn mention_inherited(keeper: &Keeper, asked: Asked, timing: Timing, label: Option<&str>) {
    let settings = keeper.timer_settings();
    let (plan, usual) = (keeper.timer().plan(settings), asked.over(settings));
    let mut kept = Vec::new();
    let mut ways = Vec::new();
    if (plan.focus != usual.focus && timing.left.is_none()) || plan.rest != usual.rest {
        kept.push(plan.lengths().to_string());
        ways.push(format!("`bonfire stop`, then `bonfire start {}`", usual.lengths()));
    }
    if let Some(label) = keeper.label().filter(|_| label.is_none()) {
        kept.push(format!("the label \"{label}\""));
        ways.push("`bonfire label TEXT`".into());
    }
    if !kept.is_empty() {
        mention(&format!("kept {} from this set; to change that: {}", kept.join(" and "), ways.join("; ")));
    }
}

pub fn tell(command: Command, label: Option<&str>) -> Result<()> {
    let mut keeper = Keeper::open()?;
    let is_unlit = keeper.timer().phase().is_none();
    match command {
        Command::Kindle(_) | Command::KindleTimed(..) => keeper.require_good_settings()?,
        Command::Toggle(_) | Command::Rest(_) if is_unlit => keeper.require_good_settings()?,
        _ => warn(&keeper.config.mistakes.join("\n")),
    }
    keeper.refresh_today();
    let kept = kept_by_discard(keeper.timer());
    let outcome = keeper.tell(command, label);
    report(&mut keeper);
    match (command, &outcome, kept) {
        (Command::KindleTimed(asked, timing), Ok(()), _) => mention_inherited(&keeper, asked, timing, label),
        (Command::Done, Ok(()), _) if keeper.timer().is_together() => mention("you rest until the next round"),
        (Command::Discard, _, Some(kept)) if keeper.timer().phase().is_none() => {
            warn(&format!("{kept}; `bonfire log remove last` takes it out"));
        }
        _ => {}
    }
    let Err(error) = outcome else { return print_line(&keeper) };
    let timer = keeper.timer();
    Err(match error.downcast_ref() {
        // A fire that is out already is what was asked for.
        Some(Refusal::Unlit) if matches!(command, Command::PutOut | Command::Discard) => return print_line(&keeper),
        Some(Refusal::AlreadyBurning) if matches!(command, Command::KindleTimed(_, timing) if timing.ago.0 > 0) => {
            anyhow!("{error}; to backdate it, run `bonfire stop --discard` and start again")
        }
        Some(Refusal::Together) if timer.is_together() => anyhow!(
            "together, the cycle keeps to the clock: `bonfire done` rests until the next round, and `bonfire stop` leaves"
        ),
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
    writeln!(std::io::stdout(), "{focus} {outcome}")?;
    if keeper.timer().rest_over_for().is_some() {
        writeln!(std::io::stdout(), "For the one before the rest: bonfire log edit last --label TEXT")?;
    }
    Ok(())
}
