//! Bars and the heat map.

use crate::calendar::date_of;
use crate::text::{FAINT, Line, PLAIN, padded};
use bonfire_core::picture::ink::{Ink, Ramp};
use bonfire_core::timekeeping::calendar::Day;
use bonfire_core::timekeeping::stats::Stats;

const MAX_WEEKS: usize = 53;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// For each level of heat: its colour, and a mark for where there is no colour.
const HEAT: [(Ink, &str); Stats::MAX_HEAT as usize + 1] = [
    (FAINT, "·"),
    (Ink::new(Ramp::Ember, 3), "-"),
    (Ink::new(Ramp::Ember, 5), "+"),
    (Ink::new(Ramp::Flame, 5), "*"),
    (Ink::new(Ramp::Flame, 7), "#"),
];

pub fn heat_ink(stats: &Stats, day: Day) -> Ink {
    HEAT[usize::from(stats.heat(day))].0
}

/// A bar that fills `columns` when `part` is `whole`. Any part at all can be seen, and none is a dot.
pub fn bar(part: u32, whole: u32, columns: usize) -> String {
    if part == 0 {
        return "·".into();
    }
    let eighths = (u64::from(part) * 8 * columns as u64 / u64::from(whole.max(part))).max(1) as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// A column for each of the latest weeks, and a row for each day of the week.
pub fn heat_map(stats: &Stats, columns: usize, has_colour: bool) -> Vec<Line> {
    let weeks = (columns.saturating_sub(5) / 2).clamp(1, MAX_WEEKS);
    let mut months = String::new();
    for (week, date) in stats.weeks(weeks).map(date_of).enumerate() {
        if date.day() <= 7 && week + 1 < weeks {
            months = padded(&months, 4 + 2 * week) + &date.strftime("%b").to_string();
        }
    }
    let rows = (0..7).map(|weekday| {
        let date = date_of(Day(stats.calendar.week_of(stats.today).0 + weekday));
        let name = if weekday % 2 == 0 { date.strftime("%a").to_string() } else { String::new() };
        let days = stats.weeks(weeks).map(|first| Day(first.0 + weekday)).filter(|&day| day <= stats.today);
        days.map(|day| stats.heat(day)).fold(Line::new(padded(&name, 4), PLAIN), |line, heat| {
            let (ink, mark) = HEAT[usize::from(heat)];
            line.and(format!("{} ", if has_colour && heat > 0 { "■" } else { mark }), ink)
        })
    });
    [Line::new(months, PLAIN)].into_iter().chain(rows).collect()
}
