//! Reads the command line, and points from what newcomers try to what does it.

use super::Cli;
use crate::selection::Period;
use crate::store::Paths;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Error, Parser, ValueEnum};

/// What to do in place of a command that other programs have.
fn in_place_of(command: &str) -> Option<String> {
    match command {
        "export" => Some("`bonfire log --csv` and `bonfire log --json` write the history out".into()),
        "config" | "settings" => {
            Some(format!("the settings are in {}, and under o in the window", Paths::find().ok()?.config.display()))
        }
        _ => None,
    }
}

fn suggest_period(error: &mut Error) {
    let stray = error.get(ContextKind::InvalidArg).or(error.get(ContextKind::InvalidSubcommand));
    if let Some(word) = stray.map(ToString::to_string).filter(|word| Period::from_str(word, true).is_ok()) {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![format!("write '--period {word}'").into()]));
    }
}

/// Exits if the command line is wrong, or asks for help.
pub fn parse() -> Cli {
    let command = std::env::args_os().nth(1).unwrap_or_default();
    let command = command.to_string_lossy();
    if let Some(hint) = in_place_of(&command) {
        Error::raw(ErrorKind::InvalidSubcommand, format!("there is no command '{command}': {hint}\n")).exit();
    }
    Cli::try_parse().unwrap_or_else(|mut error| {
        if matches!(&*command, "stats" | "log") {
            suggest_period(&mut error);
        }
        error.exit()
    })
}
