//! `bonfire stats`.

use crate::cli::StatsArgs;
use crate::complaint::warn;
use crate::display::{Look, Palette, Style};
use crate::keeper::Keeper;
use crate::summary::Summary;
use crate::text::{BRIGHT, PLAIN, printable};
use anyhow::Result;
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::scenes::SceneId;
use std::io::{IsTerminal, Write};

fn print_page(summary: &Summary) -> Result<()> {
    let mut out = std::io::stdout().lock();
    let look = match crate::window::look_from_environment().unwrap_or(Look::Indexed) {
        look @ (Look::Colour | Look::Indexed) if out.is_terminal() => look,
        _ => Look::Ascii,
    };
    let palette = Palette::new(Style { look, transparent: false, green: false, true_colour: false }, SceneId::Bonfire);
    let columns = rustix::termios::tcgetwinsize(&out).map_or(80, |size| size.ws_col.into());
    for line in summary.page(if columns == 0 { 80 } else { columns }, look != Look::Ascii) {
        let piece = |(text, ink): &(String, Ink)| match printable(text) {
            // Words keep the terminal's own colour, which suits its background.
            text if look == Look::Ascii || [BRIGHT, PLAIN].contains(ink) => text,
            text => format!("\x1b[{}m{text}\x1b[m", palette.foreground(palette.colour(*ink))),
        };
        writeln!(out, "{}", line.0.iter().map(piece).collect::<String>().trim_end())?;
    }
    Ok(())
}

pub fn run(arguments: &StatsArgs, keeper: &Keeper) -> Result<()> {
    let summary = Summary::of(keeper, &arguments.selection.on(keeper.today(), keeper.calendar())?)?;
    if arguments.json {
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&summary.report())?)?;
    } else {
        print_page(&summary)?;
    }
    warn(&summary.skipped.join("\n"));
    Ok(())
}
