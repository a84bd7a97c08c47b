//! The core's text model in a pixel font: the menu, the statistics page and the hints.

use crate::dither::{Dither, HEIGHT, SIZE, WIDTH};
use crate::settings::Settings;
use bonfire_core::picture::ink::{Ink, Ramp};
use bonfire_core::picture::overlay::Font;
use bonfire_core::picture::screen::stroke;
use bonfire_core::timekeeping::calendar::Day;
use bonfire_core::timekeeping::menu::{Menu, Page};
use bonfire_core::timekeeping::stats::Stats;
use core::ops::Range;

pub const WHITE: Ink = Ink::new(Ramp::Text, 7);
pub const BLACK: Ink = Ink::SKY;
pub const FONT: Font = Font::MENU;
pub const LINE: i32 = 22;
const PADDING: i32 = 10;
const TITLE_HEIGHT: i32 = 32;
const MENU_COLUMNS: Range<i32> = 4..242;
/// From the right of the menu to the end of a value, which leaves room for an arrow and the scroll bar.
const VALUE_INSET: i32 = 24;
const MENU_ROWS: usize = 8;
const STATS_TEXT_COLUMNS: Range<i32> = 24..WIDTH as i32 - 26;

pub fn fill(screen: &mut Dither, columns: Range<i32>, rows: Range<i32>, ink: Ink) {
    rows.for_each(|y| stroke(screen, SIZE, columns.clone(), y, ink));
}

pub fn write(screen: &mut Dither, x: i32, line_top: i32, text: &str, ink: Ink) {
    FONT.paint(screen, SIZE, (x, line_top + (LINE - FONT.height()) / 2), text, |_| ink);
}

/// A black box with a white border, and a black one round that to part it from the picture.
pub fn frame(screen: &mut Dither, columns: Range<i32>, rows: Range<i32>) {
    fill(screen, columns.start - 2..columns.end + 2, rows.start - 2..rows.end + 2, BLACK);
    for y in [rows.start, rows.end - 2] {
        fill(screen, columns.clone(), y..y + 2, WHITE);
    }
    for x in [columns.start, columns.end - 2] {
        fill(screen, x..x + 2, rows.clone(), WHITE);
    }
}

/// Draws a framed page with room for `height` under its title, and returns the top of that room.
fn page(screen: &mut Dither, columns: Range<i32>, height: i32, title: &str) -> i32 {
    let top = (HEIGHT as i32 - height - TITLE_HEIGHT - PADDING) / 2;
    frame(screen, columns.clone(), top..top + TITLE_HEIGHT + height + PADDING);
    write(screen, (columns.start + columns.end - FONT.width(title)) / 2, top + 4, title, WHITE);
    fill(screen, columns.start + PADDING..columns.end - PADDING, top + 26..top + 28, WHITE);
    top + TITLE_HEIGHT
}

/// A triangle that points left (-1) or right (1) from `x`.
fn arrow(screen: &mut Dither, x: i32, line_top: i32, direction: i32) {
    for down in -4..=4i32 {
        let tip = x + direction * (5 - down.abs());
        stroke(screen, SIZE, x.min(tip)..x.max(tip), line_top + LINE / 2 + down, BLACK);
    }
}

pub fn menu(screen: &mut Dither, menu: &Menu, settings: &Settings, stats: &Stats) {
    if menu.page == Page::Stats {
        return statistics(screen, menu.title(), stats);
    }
    let (count, Range { start: left, end: right }) = (menu.row_count() as i32, MENU_COLUMNS);
    let height = count.min(MENU_ROWS as i32) * LINE;
    let top = page(screen, MENU_COLUMNS, height, menu.title());
    for ((index, row), y) in menu.rows(MENU_ROWS, settings).zip((top..).step_by(LINE as usize)) {
        let is_chosen = index == menu.cursor;
        let (ink, value_left) = (if is_chosen { BLACK } else { WHITE }, right - VALUE_INSET - FONT.width(&row.value));
        if is_chosen {
            fill(screen, left + 5..right - 11, y..y + LINE, WHITE);
            if !row.value.is_empty() {
                arrow(screen, value_left - 4, y, -1);
                arrow(screen, right - 20, y, 1);
            }
        }
        write(screen, left + PADDING, y, row.label, ink);
        write(screen, value_left, y, &row.value, ink);
        if count > MENU_ROWS as i32 {
            let index = index as i32;
            fill(screen, right - 8..right - 5, top + height * index / count..top + height * (index + 1) / count, WHITE);
        }
    }
}

fn statistics(screen: &mut Dither, title: &str, stats: &Stats) {
    const CELL: i32 = 16;
    const WEEKS: usize = 22;
    let (left, right) = (12, WIDTH as i32 - 12);
    let mut y = page(screen, left..right, 3 * LINE + 7 * CELL + 4, title);
    for (label, text) in stats.lines() {
        write(screen, STATS_TEXT_COLUMNS.start, y, label, WHITE);
        write(screen, STATS_TEXT_COLUMNS.end - FONT.width(&text), y, &text, WHITE);
        y += LINE;
    }
    for (first_day, x) in stats.weeks(WEEKS).zip((left + 12..).step_by(CELL as usize)) {
        for (day, y) in (first_day.0..=stats.today.0).map(Day).zip((y + 6..).step_by(CELL as usize)).take(7) {
            match stats.heat(day) {
                0 => fill(screen, x + 6..x + 8, y + 6..y + 8, WHITE),
                heat => fill(screen, x..x + CELL - 2, y..y + CELL - 2, Ink::new(Ramp::Ember, 2 + heat)),
            }
        }
    }
}

/// What a button would do.
#[derive(PartialEq, Eq)]
pub struct Hint {
    pub button: &'static str,
    pub does: &'static str,
}

/// Draws hints in a row, above a strip of this height.
pub fn hints(screen: &mut Dither, hints: &[Hint], strip_height: i32) {
    /// Half the width of each row of a round button, from its middle out.
    const BUTTON: [i32; 10] = [10, 10, 10, 9, 9, 8, 8, 7, 5, 3];
    let top = HEIGHT as i32 - strip_height - LINE - 2;
    let mut left = 2;
    for Hint { button, does } in hints {
        let middle = left + 14;
        let words_left = middle + 15;
        let right = words_left + FONT.width(does) + 6;
        fill(screen, left..right, top..top + LINE + 2, BLACK);
        for (down, reach) in (0..).zip(BUTTON) {
            for y in [top + LINE / 2 + down, top + LINE / 2 - 1 - down] {
                stroke(screen, SIZE, middle - reach..middle + reach, y, WHITE);
            }
        }
        write(screen, middle - (FONT.width(button) + 1) / 2, top, button, BLACK);
        write(screen, words_left, top, does, WHITE);
        left = right;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::OFFERED;
    use bonfire_core::settings::{Direction, Table};
    use bonfire_core::timekeeping::calendar::Calendar;
    use bonfire_core::timekeeping::stats::Total;

    #[test]
    fn every_value_of_every_setting_fits_beside_its_label() {
        const ARROW_AND_SPACE: i32 = 12;
        let room = MENU_COLUMNS.len() as i32 - PADDING - VALUE_INSET - ARROW_AND_SPACE;
        for &key in OFFERED {
            let mut settings = Settings::DEFAULT;
            for _ in 0..400 {
                settings.step(key, Direction::Up);
                let value = settings.value(key.name).unwrap().to_string();
                let width = FONT.width(key.label) + FONT.width(&value);
                assert!(width <= room, "{}: {value} takes {width} of {room}", key.label);
            }
        }
    }

    #[test]
    fn the_statistics_of_five_hard_years_fit_their_page() {
        let days: Vec<_> = (0..1830).map(|day| (Day(day), Total { focused_s: 86_399, finished: 99 })).collect();
        let stats = Stats { days: &days, today: Day(1829), goal: 99, calendar: Calendar::DEFAULT };
        for (label, text) in stats.lines() {
            assert!(FONT.width(label) + PADDING + FONT.width(&text) <= STATS_TEXT_COLUMNS.len() as i32, "{text}");
        }
    }
}
