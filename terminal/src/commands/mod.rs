//! The subcommands.

mod bench;
mod correct;
mod film;
mod import;
mod log;
mod render;
mod stats;
mod status;

use crate::cli::{Cli, Command, length_in};
use crate::complaint::warn;
use crate::keeper::Keeper;
use crate::{watcher, window};
use anyhow::{Result, anyhow};
use bonfire_core::time::Countdown;
use bonfire_core::timekeeping::plan::Asked;
use bonfire_core::timekeeping::timer::{self, Refusal};
use clap::CommandFactory;
use std::io::Write;

pub fn run(cli: Cli) -> Result<()> {
    let Some(command) = cli.command else { return window::run(&cli.window) };
    match command {
        Command::Kindle(cycle) => tell(timer::Command::Kindle(cycle.asked()?), cycle.label.as_deref()),
        Command::Pause => tell(timer::Command::Pause, None),
        Command::Resume => tell(timer::Command::Resume, None),
        Command::Toggle => tell(timer::Command::Toggle(Asked::NOTHING), None),
        Command::Skip => tell(timer::Command::Skip, None),
        Command::Extend { length } => tell(timer::Command::Extend(length_in(&length)?), None),
        Command::Stop => tell(timer::Command::PutOut, None),
        Command::Status(arguments) => status::run(&arguments, join()?),
        Command::Stats(arguments) => stats::run(&arguments, &join()?),
        Command::Log(arguments) => log::run(&arguments, &mut join()?),
        Command::Import(arguments) => {
            let mut keeper = join()?;
            let outcome = import::run(&arguments, &mut keeper);
            report(&mut keeper);
            outcome
        }
        Command::Render(arguments) => render::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "bonfire", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
        Command::Manual { folder } => Ok(clap_mangen::generate_to(Cli::command(), folder)?),
        Command::Watch => watcher::run(),
    }
}

/// Joins the timer for a command that can do its job whatever is wrong with the settings.
fn join() -> Result<Keeper> {
    let mut keeper = Keeper::open()?;
    keeper.config.mistakes.iter().for_each(|mistake| warn(mistake));
    report(&mut keeper);
    Ok(keeper)
}

fn report(keeper: &mut Keeper) {
    warn(&keeper.take_warnings().join("\n"));
}

/// Carries out a command, and prints where that leaves the timer.
fn tell(command: timer::Command, label: Option<&str>) -> Result<()> {
    let mut keeper = Keeper::open()?;
    match command {
        timer::Command::Kindle(_) => keeper.require_good_settings()?,
        timer::Command::Toggle(_) if keeper.timer().phase().is_none() => keeper.require_good_settings()?,
        _ => keeper.config.mistakes.iter().for_each(|mistake| warn(mistake)),
    }
    let outcome = keeper.tell(command, label);
    report(&mut keeper);
    match outcome.as_ref().map_err(anyhow::Error::downcast_ref) {
        Err(Some(refusal @ Refusal::AlreadyBurning)) => {
            Err(anyhow!("{refusal}, with {} left; `bonfire stop` puts it out", Countdown(keeper.timer().left())))
        }
        // A fire that is out already is what was asked for.
        Err(Some(Refusal::Unlit)) if command == timer::Command::PutOut => status::print_line(&keeper),
        _ => outcome.and_then(|()| status::print_line(&keeper)),
    }
}
