//! The text over the fire: a framed panel, and a line along the bottom.

use super::keys;
use crate::display::Writing;
use crate::settings::Settings;
use crate::text::{ACCENT, BRIGHT, FAINT, Line, PLAIN, fit, padded, width};
use bonfire_core::picture::ink::{Ink, Ramp};
use bonfire_core::timekeeping::menu::Menu;
use std::ops::Range;

const PAPER: Ink = Ink::new(Ramp::Text, 0);
/// Columns that a frame and its padding take.
pub const FRAME_COLUMNS: usize = 4;
const MENU_COLUMNS: usize = 36;

/// Lines in a frame.
pub struct Panel {
    pub title: String,
    pub lines: Vec<Line>,
    /// In the bottom edge.
    pub footer: &'static str,
}

impl Panel {
    pub fn help(columns: usize) -> Self {
        let room = if columns < 46 { 7 } else { 20 };
        let lines = keys::HELP
            .iter()
            .map(|(keys, meaning)| Line::new(padded(keys, room - 1) + " ", ACCENT).and(*meaning, BRIGHT));
        Self { title: "Keys".into(), lines: lines.collect(), footer: "any key closes this" }
    }

    pub fn menu(menu: &Menu, settings: &Settings, (columns, rows): (usize, usize)) -> Self {
        let room = columns.saturating_sub(FRAME_COLUMNS).min(MENU_COLUMNS);
        let shortcuts = keys::shortcuts(menu.page);
        // Where there is room, it keeps below the clock and scrolls.
        let shown = if rows >= 20 { rows * 5 / 8 } else { rows }.saturating_sub(2).max(1);
        let lines = menu.rows(shown, settings).map(|(index, row)| {
            let is_chosen = index == menu.cursor;
            let value = match shortcuts.get(index) {
                Some(keys) => keys[..1].to_owned(),
                None if is_chosen && !row.value.is_empty() => format!("‹ {} ›", row.value),
                None => format!("{}  ", row.value),
            };
            let label = padded(
                &format!("{} {}", if is_chosen { "›" } else { " " }, row.label),
                room.saturating_sub(width(&value)),
            );
            Line::new(label, if is_chosen { ACCENT } else { BRIGHT }).and(value, if is_chosen { ACCENT } else { PLAIN })
        });
        let footer =
            if menu.setting().is_some() { "arrows adjust · Esc closes" } else { "Enter chooses · Esc closes" };
        let place =
            if menu.row_count() > shown { format!(" {}/{}", menu.cursor + 1, menu.row_count()) } else { String::new() };
        Self { title: format!("{}{place}", menu.title()), lines: lines.collect(), footer }
    }

    /// The columns and rows that its lines take in a grid. It stands to the left, where the fire is not.
    pub fn place(&self, (columns, rows): (usize, usize)) -> (Range<usize>, Range<usize>) {
        let wanted =
            self.lines.iter().map(Line::width).chain([width(&self.title), width(self.footer)]).max().unwrap_or(0);
        let (across, down) =
            (wanted.min(columns.saturating_sub(FRAME_COLUMNS)), self.lines.len().min(rows.saturating_sub(2)));
        let left = columns.saturating_sub(across + FRAME_COLUMNS) / 8 + FRAME_COLUMNS / 2;
        let top = rows.saturating_sub(down + 2) * 7 / 8 + 1;
        (left..left + across, top..top + down)
    }

    pub fn write(&self, grid: (usize, usize), out: &mut Vec<Writing>) {
        let (columns, rows) = self.place(grid);
        if rows.is_empty() || columns.len() < 4 {
            // With no room for a frame, the line that matters stands bare.
            let line = self.lines.first().cloned().unwrap_or_default();
            return write_line(&line, 0..grid.0, grid.1 - 1, PAPER, out);
        }
        let outer = columns.start - 2..columns.end + 2;
        for (row, [left, right], words, ink) in
            [(rows.start - 1, ["╭", "╮"], self.title.as_str(), ACCENT), (rows.end, ["╰", "╯"], self.footer, PLAIN)]
        {
            let words = format!(" {} ", fit(words, columns.len()));
            let rule = "─".repeat(columns.len() + 2 - width(&words));
            write_line(
                &Line::new(left, FAINT).and(words, ink).and(rule + right, FAINT),
                outer.clone(),
                row,
                PAPER,
                out,
            );
        }
        for (line, row) in self.lines.iter().zip(rows) {
            write_line(
                &Line::new(format!("│{}│", " ".repeat(columns.len() + 2)), FAINT),
                outer.clone(),
                row,
                PAPER,
                out,
            );
            write_line(line, columns.clone(), row, PAPER, out);
        }
    }
}

fn write_line(line: &Line, mut columns: Range<usize>, row: usize, paper: Ink, out: &mut Vec<Writing>) {
    for (text, ink) in &line.0 {
        let (text, column) = (fit(text, columns.len()), columns.start);
        columns.start += width(&text);
        out.push(Writing { column, row, text, ink: *ink, paper });
    }
}

/// A line in the middle of a row.
pub fn write_centred(line: &Line, columns: usize, row: usize, out: &mut Vec<Writing>) {
    write_line(line, columns.saturating_sub(line.width()) / 2..columns, row, Ink::SKY, out);
}
