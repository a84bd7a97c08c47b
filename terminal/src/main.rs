//! The `bonfire` command.
#![forbid(unsafe_code)]

mod announce;
mod audio;
mod cli;
mod commands;
mod display;
mod keeper;
mod store;
mod text;
mod window;

use clap::Parser;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// A mistake in what the user gave us. Like those that clap finds, it exits with status 2.
#[derive(Debug)]
struct BadInput(String);

impl std::fmt::Display for BadInput {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

/// Says something on standard error, which may be closed.
fn warn(message: &str) {
    for line in message.lines() {
        let _ = writeln!(std::io::stderr(), "bonfire: {}", text::printable(line));
    }
}

fn main() -> ExitCode {
    let Err(error) = commands::run(cli::Cli::parse()) else { return ExitCode::SUCCESS };
    // A reader that has had enough, such as `head`, is no failure.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    warn(&format!("{error:#}"));
    ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
}
