//! `bonfire stats`.

use crate::complaint::warn;
use crate::display::{Look, Palette, Style};
use crate::keeper::Keeper;
use crate::summary::Summary;
use crate::text::{BRIGHT, PLAIN, printable};
use anyhow::Result;
use bonfire_core::ink::Ink;
use std::io::{IsTerminal, Write};

pub fn run(keeper: &Keeper) -> Result<()> {
    let (summary, mut out) = (Summary::read(keeper)?, std::io::stdout().lock());
    let look = match crate::window::look_from_environment().unwrap_or(Look::Indexed) {
        look @ (Look::Colour | Look::Indexed) if out.is_terminal() => look,
        _ => Look::Ascii,
    };
    let palette = Palette::new(Style { look, transparent: false, green: false, true_colour: false });
    let columns = rustix::termios::tcgetwinsize(&out).map_or(80, |size| size.ws_col.into());
    for line in summary.lines(if columns == 0 { 80 } else { columns }, look != Look::Ascii) {
        let piece = |(text, ink): &(String, Ink)| match printable(text) {
            // Words keep the terminal's own colour, which suits its background.
            text if look == Look::Ascii || [BRIGHT, PLAIN].contains(ink) => text,
            text => format!("\x1b[{}m{text}\x1b[m", palette.foreground(palette.colour(*ink))),
        };
        writeln!(out, "{}", line.0.iter().map(piece).collect::<String>().trim_end())?;
    }
    warn(&summary.skipped.join("\n"));
    Ok(())
}
