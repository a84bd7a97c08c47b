//! Reads the values of flags, or says what is wrong with them.

use super::Cli;
use crate::complaint::BadInput;
use crate::text::MAX_LABEL_CHARS;
use bonfire_core::picture::screen::Size;
use bonfire_core::settings::Choice;
use bonfire_core::time::{Millis, parse_length};
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn length_in(text: &str) -> Result<Millis, BadInput> {
    parse_length(text).map_err(|error| {
        let mut message = format!("invalid value '{text}' for LENGTH: {error}");
        // A word where the length goes is most likely a mistyped command.
        if text.starts_with(char::is_alphabetic) {
            let commands = <Cli as clap::CommandFactory>::command();
            let shown = commands.get_subcommands().filter(|command| !command.is_hide_set());
            message +=
                &format!("\nthe commands are {}", shown.map(clap::Command::get_name).collect::<Vec<_>>().join(", "));
        }
        BadInput(message)
    })
}

pub fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES).try_map(|name| T::named(&name))
}

pub fn within(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("expected a number from {low} to {high}"))
    }
}

pub fn size(text: &str) -> Result<Size, String> {
    let read = || {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        let (width, height) = (width.trim().parse().ok()?, height.trim().parse().ok()?);
        Some(Size::new(width, height)).filter(|size| (size.width(), size.height()) == (width, height))
    };
    read().ok_or_else(|| format!("expected WIDTHxHEIGHT, from 1x1 to {}x{}", Size::MAX.width(), Size::MAX.height()))
}

pub fn label(text: &str) -> Result<String, String> {
    match text.trim().chars().count() {
        ..=MAX_LABEL_CHARS => Ok(text.trim().to_owned()),
        count => Err(format!("a label may have {MAX_LABEL_CHARS} characters, and this has {count}")),
    }
}
