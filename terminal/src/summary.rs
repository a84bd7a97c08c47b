//! The history, added up: the page that `bonfire stats` and the window show.

use crate::calendar::{LocalTime, date_of};
use crate::keeper::Keeper;
use crate::text::{ACCENT, BRIGHT, FAINT, Line, PLAIN, padded};
use anyhow::Result;
use bonfire_core::ink::{Ink, Ramp};
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use bonfire_core::timekeeping::stats::{Stats, Total};
use std::collections::{BTreeMap, HashMap};

const MAX_WEEKS: usize = 53;
const MAX_LABELS: usize = 8;
const LABEL_COLUMNS: usize = 22;
/// For each level of heat: its colour, and a mark for where there is no colour.
const HEAT: [(Ink, &str); Stats::MAX_HEAT as usize + 1] = [
    (FAINT, "·"),
    (Ink::new(Ramp::Ember, 3), "-"),
    (Ink::new(Ramp::Ember, 5), "+"),
    (Ink::new(Ramp::Flame, 5), "*"),
    (Ink::new(Ramp::Flame, 7), "#"),
];

/// The history, added up.
pub struct Summary {
    days: Vec<(Day, Total)>,
    /// Each label's total this week and ever, the largest first.
    labels: Vec<(String, [Total; 2])>,
    today: Day,
    goal: u32,
    calendar: Calendar,
    /// A report of lines that could not be read.
    pub skipped: Vec<String>,
}

impl Summary {
    pub fn read(keeper: &Keeper) -> Result<Self> {
        let calendar = keeper.config.settings.app.calendar;
        let today = LocalTime::at(keeper.timer().now()).day(&calendar);
        let (mut days, mut labels) = (BTreeMap::<Day, Total>::new(), HashMap::<String, [Total; 2]>::new());
        let (entries, skipped) = keeper.history()?;
        for entry in &entries {
            let day = entry.start.day(&calendar);
            days.entry(day).or_default().add(entry.total());
            let [week, ever] = labels.entry(entry.label.as_deref().unwrap_or_default().to_owned()).or_default();
            ever.add(entry.total());
            if (calendar.week_of(today)..=today).contains(&day) {
                week.add(entry.total());
            }
        }
        let mut labels: Vec<_> = labels.into_iter().collect();
        let time = |totals: &[Total; 2]| totals.map(|total| total.focused_s);
        labels.sort_unstable_by(|a, b| time(&b.1).cmp(&time(&a.1)).then(a.0.cmp(&b.0)));
        Ok(Self {
            days: days.into_iter().collect(),
            labels,
            today,
            goal: keeper.timer_settings().daily_goal.get().into(),
            calendar,
            skipped,
        })
    }

    /// The page, for this many columns.
    pub fn lines(&self, columns: usize, has_colour: bool) -> Vec<Line> {
        let stats = Stats { days: &self.days, today: self.today, goal: self.goal, calendar: self.calendar };
        let headline = |label, text: &str| Line::new(padded(label, 12), PLAIN).and(text, BRIGHT);
        let mut lines: Vec<Line> = stats.lines().iter().map(|(label, text)| headline(label, text)).collect();
        if let Some(done) = (stats.today().finished.min(self.goal) * 16).checked_div(self.goal) {
            let bar = Line::new(padded("Daily goal", 12), PLAIN)
                .and("█".repeat(done as usize), ACCENT)
                .and("·".repeat(16 - done as usize), FAINT);
            lines.push(bar.and(format!(" {}/{}", stats.today().finished, self.goal), BRIGHT));
        }
        lines.push(Line::default());
        lines.extend(heat_map(&stats, (columns.saturating_sub(5) / 2).clamp(1, MAX_WEEKS), has_colour));
        lines.extend(self.by_label());
        lines
    }

    fn by_label(&self) -> Vec<Line> {
        if self.labels.iter().all(|(label, _)| label.is_empty()) {
            return Vec::new();
        }
        let row = |label: &str, [week, ever]: [Total; 2]| {
            let times = format!("{:>11}{:>12}", week.time().to_string(), ever.time().to_string());
            Line::new(padded(if label.is_empty() { "(no label)" } else { label }, LABEL_COLUMNS), BRIGHT)
                .and(times, PLAIN)
        };
        let mut lines =
            vec![Line::default(), Line::new(padded("Label", LABEL_COLUMNS) + "  This week    All time", ACCENT)];
        let (first, others) = self.labels.split_at(self.labels.len().min(MAX_LABELS));
        lines.extend(first.iter().map(|(label, totals)| row(label, *totals)));
        if !others.is_empty() {
            let mut sums = [Total::default(); 2];
            others.iter().for_each(|(_, totals)| sums.iter_mut().zip(totals).for_each(|(sum, &more)| sum.add(more)));
            lines.push(row(&format!("({} more)", others.len()), sums));
        }
        lines
    }
}

fn heat_map(stats: &Stats, weeks: usize, has_colour: bool) -> Vec<Line> {
    let mut months = String::new();
    for (week, date) in stats.weeks(weeks).map(date_of).enumerate() {
        if date.day() <= 7 && week + 1 < weeks {
            months = padded(&months, 4 + 2 * week) + &date.strftime("%b").to_string();
        }
    }
    let rows = ["Mon", "", "Wed", "", "Fri", "", "Sun"].into_iter().zip(0..).map(|(name, weekday)| {
        let days = stats.weeks(weeks).map(|monday| Day(monday.0 + weekday)).filter(|&day| day <= stats.today);
        days.map(|day| stats.heat(day)).fold(Line::new(padded(name, 4), PLAIN), |line, heat| {
            let (ink, mark) = HEAT[usize::from(heat)];
            line.and(format!("{} ", if has_colour && heat > 0 { "■" } else { mark }), ink)
        })
    });
    [Line::new(months, PLAIN)].into_iter().chain(rows).collect()
}
