//! A summary, laid out for a width.

use super::charts::{bar, heat_ink, heat_map};
use super::{LabelTotal, Summary};
use crate::calendar::date_of;
use crate::text::{ACCENT, BRIGHT, FAINT, Line, PLAIN, padded, printable, width};
use bonfire_core::timekeeping::calendar::Day;
use bonfire_core::timekeeping::stats::Total;
use std::cmp::Reverse;

const HEADLINE_COLUMNS: usize = 12;
const GOAL_COLUMNS: usize = 16;
/// Bars and tables are no easier to read for being wider than this.
const WIDEST: usize = 78;
/// Room for `Mon 28 Dec  2h 05m  5 ✓ `.
const DAY_COLUMNS: usize = 24;
/// Room for `This week`, or `1234h 05m`, and a gap.
const FIGURE_COLUMNS: usize = 10;
const NARROWEST_LABEL: usize = 10;
const WIDEST_LABEL: usize = 32;
const NARROWEST_BAR: usize = 8;
const RECENT_DAYS: i32 = 7;
/// More empty days in a row than this share one line.
const MOST_EMPTY_DAYS: usize = 31;
/// The window has room for no more.
const LABELS_IN_WINDOW: usize = 8;

fn headline(name: &str, text: impl Into<String>) -> Line {
    Line::new(padded(name, HEADLINE_COLUMNS), PLAIN).and(text, BRIGHT)
}

fn name_of(label: &str) -> String {
    if label.is_empty() { "(no label)".into() } else { printable(label) }
}

fn figures([left, right]: [String; 2]) -> String {
    format!("{left:>FIGURE_COLUMNS$}{right:>FIGURE_COLUMNS$}")
}

/// Puts an empty line between the parts that have something to show.
fn spaced(parts: impl IntoIterator<Item = Vec<Line>>) -> Vec<Line> {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&Line::default())
}

impl Summary {
    /// The whole page, which is as long as it needs to be.
    pub fn page(&self, columns: usize, has_colour: bool) -> Vec<Line> {
        let room = columns.min(WIDEST);
        let filter = Vec::from_iter(self.label.as_deref().map(|label| headline("Label", name_of(label))));
        let labels = self.label_table(room, &self.labels.iter().collect::<Vec<_>>());
        if self.is_period {
            return spaced([[self.period_headlines(), filter].concat(), self.day_bars(self.span, room), labels]);
        }
        let recent = self.day_bars([Day(self.today.0 - RECENT_DAYS + 1), self.today], room);
        spaced([[filter, self.headlines()].concat(), recent, heat_map(&self.stats(), columns, has_colour), labels])
    }

    /// The short page that fits in the window. This week's labels come first.
    pub fn lines(&self, columns: usize, has_colour: bool) -> Vec<Line> {
        let mut labels: Vec<_> = self.labels.iter().collect();
        labels.sort_by_key(|sums| Reverse(sums.this_week.focused_s));
        labels.truncate(LABELS_IN_WINDOW);
        let mut table = self.label_table(columns, &labels);
        if self.labels.len() > labels.len() {
            table.push(Line::new(format!("{} more in `bonfire stats`", self.labels.len() - labels.len()), PLAIN));
        }
        spaced([self.headlines(), heat_map(&self.stats(), columns, has_colour), table])
    }

    fn headlines(&self) -> Vec<Line> {
        let stats = self.stats();
        let mut lines: Vec<Line> = stats.lines().iter().map(|(name, text)| headline(name, text.as_str())).collect();
        let finished = stats.today().finished;
        if let Some(done) = (finished.min(self.goal) as usize * GOAL_COLUMNS).checked_div(self.goal as usize) {
            let bar =
                headline("Daily goal", "").and("█".repeat(done), ACCENT).and("·".repeat(GOAL_COLUMNS - done), FAINT);
            lines.push(bar.and(format!(" {finished}/{}", self.goal), BRIGHT));
        }
        lines
    }

    fn period_headlines(&self) -> Vec<Line> {
        let [first, last] = self.span.map(|day| date_of(day).strftime("%a %-d %b %Y").to_string());
        let title = if self.span[0] < self.span[1] { format!("{first} to {last}") } else { first };
        let total = self.total();
        let mut lines = vec![
            Line::new(title, ACCENT),
            headline("Focused", format!("{}, {} finished", total.time(), total.finished)),
        ];
        if self.days.len() > 1 {
            let average = Total { focused_s: total.focused_s / self.days.len() as u32, finished: 0 };
            lines.push(headline("Average", format!("{} on {} days worked", average.time(), self.days.len())));
        }
        lines
    }

    /// Each day's time, its count of finished focuses, and a bar in the colour of its heat.
    fn day_bars(&self, span: [Day; 2], columns: usize) -> Vec<Line> {
        let days: Vec<_> = self.each_day(span).collect();
        let longest = days.iter().map(|(_, total)| total.focused_s).max().unwrap_or(0);
        let row = |&(day, total): &(Day, Total)| {
            let time = if total.focused_s == 0 { String::new() } else { total.time().to_string() };
            let finished = if total.finished == 0 { String::new() } else { format!("{}✓", total.finished) };
            Line::new(date_of(day).strftime("%a %e %b").to_string(), if day == self.today { ACCENT } else { PLAIN })
                .and(format!("{time:>8}{finished:>5} "), BRIGHT)
                .and(bar(total.focused_s, longest, columns.saturating_sub(DAY_COLUMNS)), heat_ink(&self.stats(), day))
        };
        let mut lines = Vec::new();
        for run in days.chunk_by(|a, b| a.1 == Total::default() && b.1 == Total::default()) {
            if run.len() > MOST_EMPTY_DAYS {
                lines.push(Line::new(format!("({} days with no focus)", run.len()), FAINT));
            } else {
                lines.extend(run.iter().map(row));
            }
        }
        lines
    }

    /// A long label goes on to further lines. The bars are the first thing to go in a narrow terminal.
    fn label_table(&self, columns: usize, labels: &[&LabelTotal]) -> Vec<Line> {
        if labels.iter().all(|sums| sums.label.is_empty()) {
            return Vec::new();
        }
        let room = columns.saturating_sub(2 * FIGURE_COLUMNS).max(NARROWEST_LABEL);
        let widest = labels.iter().map(|sums| width(&name_of(&sums.label))).max().unwrap_or(0);
        let label_columns = widest.clamp(NARROWEST_LABEL, room.min(WIDEST_LABEL));
        let bar_columns = (room - label_columns).saturating_sub(2);
        let longest = labels.iter().map(|sums| sums.total.focused_s).max().unwrap_or(0);

        let headings = if self.is_period { ["Finished", "Time"] } else { ["This week", "All time"] };
        let mut lines = vec![Line::new(padded("Label", label_columns) + &figures(headings.map(Into::into)), ACCENT)];
        for LabelTotal { label, this_week, total } in labels {
            let name = name_of(label);
            let options = textwrap::Options::new(label_columns).subsequent_indent("  ");
            let mut parts = textwrap::wrap(&name, options).into_iter();
            let first = if self.is_period { total.finished.to_string() } else { this_week.time().to_string() };
            let mut line = Line::new(padded(&parts.next().unwrap_or_default(), label_columns), BRIGHT)
                .and(figures([first, total.time().to_string()]), PLAIN);
            if bar_columns >= NARROWEST_BAR {
                line = line.and("  ", PLAIN).and(bar(total.focused_s, longest, bar_columns), ACCENT);
            }
            lines.push(line);
            lines.extend(parts.map(|part| Line::new(part, BRIGHT)));
        }
        lines
    }
}
