//! The `bonfire` command.
#![forbid(unsafe_code)]

mod audio;
mod calendar;
mod cli;
mod commands;
mod complaint;
mod desktop;
mod display;
mod history;
mod hooks;
mod import;
mod keeper;
mod selection;
mod settings;
mod status;
mod store;
mod summary;
mod text;
mod watcher;
mod when;
mod window;

use complaint::{BadInput, warn};
use std::io::ErrorKind;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(error) = commands::run(cli::parse()) else { return ExitCode::SUCCESS };
    // A reader that has had enough, such as `head`, is no failure.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    warn(&format!("{error:#}"));
    ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
}
