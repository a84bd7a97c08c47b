//! `bonfire status`: the timer in a line. It reads two small files, and never the history.

use crate::cli::StatusArgs;
use crate::keeper::Keeper;
use crate::status::{Status, until_next_change};
use anyhow::Result;
use std::io::Write;
use std::sync::mpsc;
use std::time::Duration;

pub fn print_line(keeper: &Keeper) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", Status::of(keeper).line())?)
}

fn shaped(arguments: &StatusArgs, keeper: &Keeper) -> Result<String> {
    let status = Status::of(keeper);
    Ok(match arguments.unlit.as_ref().filter(|_| keeper.timer().phase().is_none()).or(arguments.format.as_ref()) {
        Some(template) => template.fill(&status),
        None if arguments.json => serde_json::to_string(&status.json())?,
        None if arguments.waybar => status.waybar().to_string(),
        None => status.line(),
    })
}

pub fn run(arguments: &StatusArgs, mut keeper: Keeper) -> Result<()> {
    let mut last = shaped(arguments, &keeper)?;
    writeln!(std::io::stdout(), "{last}")?;
    if !arguments.follow {
        return Ok(());
    }

    let (changed, changes) = mpsc::channel();
    keeper.on_change(move || _ = changed.send(()));
    std::thread::spawn(|| {
        // Do not outlive the bar: while unlit there may be nothing to print for hours.
        crate::window::wait_for_hangup();
        std::process::exit(0);
    });
    loop {
        // Unlit, it still wakes now and then: after some hours, the rounds start again.
        if changes.recv_timeout(until_next_change(keeper.timer()).unwrap_or(Duration::from_secs(60))).is_ok() {
            keeper.reload()?;
        }
        keeper.tick();
        super::report(&mut keeper);
        let line = shaped(arguments, &keeper)?;
        if line != last {
            writeln!(std::io::stdout(), "{line}")?;
            last = line;
        }
    }
}
