//! What the window says: its title, its panel and its bottom line.

use super::panel::{FRAME_COLUMNS, Panel, write_centred};
use super::{Overlay, Window};
use crate::calendar::LocalTime;
use crate::display::{Look, Writing};
use crate::status;
use crate::text::{ACCENT, BRIGHT, Line, PLAIN, fit, printable, width};
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::overlay::ClockSize;
use bonfire_core::time::{Countdown, Millis};
use bonfire_core::timekeeping::calendar::TimeOfDay;
use bonfire_core::timekeeping::glance;
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::record::Record;
use textwrap::WordSplitter;

impl Window {
    pub(super) fn wanted_title(&self) -> String {
        let timer = self.keeper.timer();
        let left = status::clock(timer);
        match timer.phase() {
            Some(_) if timer.is_paused() => format!("{left} paused - Bonfire"),
            Some(_) if timer.overtime().is_some() => format!("{left} overtime - Bonfire"),
            Some(Phase::Focus) => format!("{left} focus - Bonfire"),
            Some(_) => format!("{left} time to rest - Bonfire"),
            None => match timer.rest_over_for() {
                Some(time) if time >= Millis::minutes(1) => format!("Rest is over, {} - Bonfire", glance::ago(time)),
                Some(_) => "Rest is over - Bonfire".into(),
                None => "Bonfire".into(),
            },
        }
    }

    pub(super) fn writings(&self) -> Vec<Writing> {
        let (grid @ (columns, rows), mut out) = ((self.display.columns, self.display.rows), Vec::new());
        if let Some(panel) = self.panel(grid) {
            panel.write(grid, &mut out);
        } else if self.app.clock_is_lost() {
            // The clock is the last thing to go: where no pixel font fits, it is plain characters.
            let timer = self.keeper.timer();
            let left = if timer.phase().is_some() {
                timer.shown()
            } else {
                self.app.asked.or(timer.asked()).over(&self.settings.app.timer).focus
            };
            let forms = [Countdown(left).to_string(), left.seconds_up().div_ceil(60).to_string()];
            let clock = forms.into_iter().find(|form| form.len() <= columns).unwrap_or_default();
            write_centred(&Line::new(clock, BRIGHT), columns, (rows - 1) / 2, &mut out);
        }
        let taken = out.iter().map(|writing| writing.row + 1).max().unwrap_or(0);
        let lines = self.bottom_lines(columns, out.is_empty() && rows >= 8);
        // A notice may cover anything but a clock that has the only row.
        for (line, row) in lines.iter().rev().zip((usize::from(taken == 1)..rows).rev()) {
            out.retain(|writing| writing.row != row);
            write_centred(line, columns, row, &mut out);
        }
        out
    }

    fn panel(&self, grid: (usize, usize)) -> Option<Panel> {
        Some(match (&self.overlay, self.app.menu(), &self.summary) {
            (Some(Overlay::Help), ..) => Panel::help(grid.0),
            (Some(Overlay::Label(prompt)), ..) => prompt.panel(grid),
            (Some(Overlay::Today(today)), ..) => today.panel(grid),
            (None, Some(menu), Some(summary)) => {
                let has_colour = matches!(self.display.style.look, Look::Colour | Look::Indexed);
                let lines = summary.lines(grid.0.saturating_sub(FRAME_COLUMNS).min(57), has_colour);
                Panel { title: menu.title().into(), lines, footer: "Esc closes" }
            }
            (None, menu, _) => Panel::menu(&menu?, &self.settings, grid),
        })
    }

    /// The focus whose time away the screen asks about. It waits for any panel to close.
    pub(super) fn shown_question(&self) -> Option<Record> {
        self.keeper.timer().question().filter(|_| self.overlay.is_none() && self.app.menu().is_none())
    }

    /// The key that goes on from here, where that is not plain, and what it does.
    fn hint(&self) -> Option<(&'static str, &'static str)> {
        let timer = self.keeper.timer();
        match timer.phase() {
            _ if self.app.is_paused() => Some(("Space", "resumes")),
            None if !self.app.endless => Some(("Space", "kindles the fire")),
            _ if timer.overtime().is_some() => Some(("d", "starts the rest")),
            _ if timer.can_keep_going() => Some(("b", "keeps going")),
            _ => None,
        }
    }

    /// The label, when the phase ends and today's count: as many as fit, and the label cut to what is left.
    fn glance(&self, columns: usize) -> Option<Line> {
        const LEAST_LABEL_COLUMNS: usize = 12;
        const BETWEEN: &str = " · ";
        let timer = self.keeper.timer();
        let is_bare = self.app.endless || self.settings.app.clock == ClockSize::Off;
        let mut parts = Vec::new();
        if !is_bare {
            let offset = LocalTime::at(timer.deadline().unwrap_or(timer.now())).offset;
            match timer.deadline().filter(|_| timer.is_together()) {
                Some(end) => {
                    let lengths = timer.plan(self.keeper.timer_settings()).lengths();
                    parts.push(format!("Together {lengths} until {}", TimeOfDay::of(end, offset.seconds())));
                }
                None => parts.extend(glance::when(timer, offset.seconds()).map(|words| words.to_string())),
            }
            parts.push(glance::count(self.keeper.total_today(), self.settings.app.timer.daily_goal.get()).to_string());
        }
        let label = self.current_label();
        let room = |parts: &[String]| {
            columns.saturating_sub(2 + parts.iter().map(|part| width(part) + width(BETWEEN)).sum::<usize>())
        };
        while !parts.is_empty() && room(&parts) < label.map_or(1, |label| width(label).min(LEAST_LABEL_COLUMNS)) {
            parts.pop();
        }
        let label = label.map(|label| fit(label, room(&parts)));
        let rest = parts.join(BETWEEN);
        match label {
            Some(label) if parts.is_empty() => Some(Line::new(format!(" {label} "), BRIGHT)),
            Some(label) => Some(Line::new(format!(" {label}"), BRIGHT).and(format!("{BETWEEN}{rest} "), PLAIN)),
            None => (!parts.is_empty()).then(|| Line::new(format!(" {rest} "), PLAIN)),
        }
    }

    fn bottom_lines(&self, columns: usize, has_room: bool) -> Vec<Line> {
        let timer = self.keeper.timer();
        let mut lines: Vec<Line> = self.notices.shown().flat_map(|notice| wrapped(notice, columns, ACCENT)).collect();
        if let Some(focus) = self.shown_question() {
            lines.extend(wrapped(&format!("{} Count them?", focus.absence()), columns, BRIGHT));
            lines.push(Line::new(" y ", ACCENT).and("count them · ", BRIGHT).and("n ", ACCENT).and("no ", BRIGHT));
        }
        let hint = self.hint().map(|(key, verb)| {
            let short = Line::new(format!(" {key} "), ACCENT).and(format!("{verb} "), BRIGHT);
            let long = short.clone().and("· o menu · ? keys · q quit ", PLAIN);
            if long.width() <= columns && !timer.is_running() { long } else { short }
        });
        let cropped =
            self.display.style.look.whole_grid().filter(|whole| columns < whole.0 || self.display.rows < whole.1);
        let cropped = cropped.map(|(columns, rows)| {
            Line::new(format!(" {} ", self.wanted_title()), BRIGHT)
                .and(format!("· {columns}x{rows} shows it all "), PLAIN)
        });
        lines.extend([cropped, hint, self.glance(columns)].into_iter().flatten().filter(|_| has_room));
        lines
    }
}

/// Breaks text between words, into lines that fit with a space at each end.
fn wrapped(text: &str, columns: usize, ink: Ink) -> Vec<Line> {
    let options = textwrap::Options::new(columns.saturating_sub(2).max(1)).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).iter().map(|line| Line::new(format!(" {line} "), ink)).collect()
}
