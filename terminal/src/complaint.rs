//! Telling the user what went wrong.

use crate::text::printable;
use std::io::{IsTerminal, Write};

/// A mistake in what the user gave us. Like those that clap finds, it exits with status 2.
#[derive(Debug)]
pub struct BadInput(pub String);

impl std::fmt::Display for BadInput {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

/// Says something on standard error, which may be closed.
pub fn warn(message: &str) {
    for line in message.lines() {
        let _ = writeln!(std::io::stderr(), "bonfire: {}", printable(line));
    }
}

/// Says something that only a person needs, and so only if standard error is a terminal.
pub fn mention(message: &str) {
    if std::io::stderr().is_terminal() {
        warn(message);
    }
}
