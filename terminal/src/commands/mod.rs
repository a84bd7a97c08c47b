//! The subcommands.

mod bench;
mod correct;
mod film;
mod import;
mod log;
mod render;
mod stats;
mod status;
mod timer;

use crate::cli::{Cli, Command, label, length_in};
use crate::complaint::{BadInput, warn};
use crate::keeper::Keeper;
use crate::{watcher, window};
use anyhow::Result;
use bonfire_core::timekeeping::plan::Asked;
use bonfire_core::timekeeping::timer::Command as Order;
use clap::CommandFactory;
use std::io::Write;
use timer::tell;

pub fn run(cli: Cli) -> Result<()> {
    let Some(command) = cli.command else { return window::run(&cli.window) };
    match command {
        Command::Kindle(cycle) => tell(cycle.kindling()?, cycle.label.as_deref()),
        Command::Pause => tell(Order::Pause, None),
        Command::Resume => tell(Order::Resume, None),
        Command::Toggle => tell(Order::Toggle(Asked::NOTHING), None),
        Command::Skip => tell(Order::Skip, None),
        Command::Done => tell(Order::Done, None),
        Command::Rest { length } if length.is_empty() => tell(Order::Rest(None), None),
        Command::Rest { length } => tell(Order::Rest(Some(length_in(&length.join(" "))?)), None),
        Command::Label { text } => timer::label(&label(&text.join(" ")).map_err(BadInput)?),
        Command::Extend { length } => tell(change_of_length(&length.join(" "))?, None),
        Command::Stop { discard } => tell(if discard { Order::Discard } else { Order::PutOut }, None),
        Command::Status(arguments) => status::run(&arguments, join_lightly()?),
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

fn change_of_length(text: &str) -> Result<Order, BadInput> {
    match text.trim().strip_prefix(['-', '−']) {
        Some(less) => length_in(less).map(Order::Shorten),
        None => length_in(text).map(Order::Extend),
    }
}

/// Joins the timer for a command that can do its job whatever is wrong with the settings.
fn join() -> Result<Keeper> {
    let mut keeper = join_lightly()?;
    keeper.refresh_today();
    Ok(keeper)
}

/// The same, and never reads the history.
fn join_lightly() -> Result<Keeper> {
    let mut keeper = Keeper::open()?;
    warn(&keeper.config.mistakes.join("\n"));
    report(&mut keeper);
    Ok(keeper)
}

fn report(keeper: &mut Keeper) {
    warn(&keeper.take_warnings().join("\n"));
}
