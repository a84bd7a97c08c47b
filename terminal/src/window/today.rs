//! Today's record: a panel in which today's focuses are relabelled, counted or removed.

use super::panel::{FRAME_COLUMNS, Panel};
use super::prompt::Prompt;
use super::{Overlay, Window};
use crate::complaint::BadInput;
use crate::history::{Editor, Entry, Id, Plan, Target};
use crate::text::{ACCENT, BRIGHT, Line, PLAIN, fit, padded, width};
use bonfire_core::timekeeping::stats::Total;
use crossterm::event::KeyCode::{self, Char, Delete, Down, End, Enter, Esc, Home, Up};
use crossterm::event::KeyEvent;

const RECORD_COLUMNS: usize = 52;
const KEYS: [(&str, &str); 4] = [("n", "label"), ("c", "count away"), ("x", "remove"), ("u", "undo")];

#[derive(Default)]
pub struct Today {
    /// In order of time.
    entries: Vec<Entry>,
    cursor: usize,
    /// The focus that is being relabelled.
    relabelling: Option<(Id, Prompt)>,
    /// What the last key did.
    outcome: String,
}

impl Today {
    pub fn prompt(&mut self) -> Option<&mut Prompt> {
        self.relabelling.as_mut().map(|(_, prompt)| prompt)
    }

    fn move_to(&mut self, index: usize) {
        self.cursor = index.min(self.entries.len().saturating_sub(1));
    }

    /// The cursor goes to a focus that is new to the list, and otherwise stays on its own.
    fn show(&mut self, entries: Vec<Entry>, follows_new: bool) {
        let chosen = self.entries.get(self.cursor).map(|entry| entry.id);
        let is_new = |entry: &Entry| follows_new && self.entries.iter().all(|old| old.id != entry.id);
        let index = entries.iter().rposition(is_new).or(entries.iter().position(|entry| Some(entry.id) == chosen));
        self.entries = entries;
        self.move_to(index.unwrap_or(self.cursor));
    }

    fn row(&self, index: usize, room: usize) -> Line {
        let entry = &self.entries[index];
        let (pointer, ink) = if index == self.cursor { ("›", ACCENT) } else { (" ", BRIGHT) };
        let mark = if entry.finished { "✓" } else { " " };
        let time = entry.total().time().to_string();
        let start = format!("{pointer} {} {time:>6} {mark} {}", entry.start.strftime("%R"), entry.label_text());
        let absence = entry.absence().map(|absence| format!(" {absence}")).unwrap_or_default();
        Line::new(padded(&start, room.saturating_sub(width(&absence))), ink).and(absence, PLAIN)
    }

    pub fn panel(&self, grid @ (columns, rows): (usize, usize)) -> Panel {
        if let Some((_, prompt)) = &self.relabelling {
            return prompt.panel(grid);
        }
        let room = columns.saturating_sub(FRAME_COLUMNS).min(RECORD_COLUMNS);
        let mut foot = vec![Line::new(fit(&self.outcome, room), PLAIN)];
        for keys in KEYS.chunks(if room == RECORD_COLUMNS { KEYS.len() } else { 2 }) {
            let add = |line: Line, (key, verb): &(&str, &str)| line.and(*key, ACCENT).and(format!(" {verb}  "), PLAIN);
            foot.push(keys.iter().fold(Line::default(), add));
        }
        let shown = rows.saturating_sub(2 + foot.len()).min(rows / 2).max(1);
        let first = (self.cursor + 1).saturating_sub(shown);
        let mut lines: Vec<Line> = (first..self.entries.len()).take(shown).map(|index| self.row(index, room)).collect();
        if lines.is_empty() {
            lines.push(Line::new(padded("No focus has ended today.", room), BRIGHT));
        }
        lines.extend(foot);

        let mut total = Total::default();
        for entry in &self.entries {
            total.add(entry.total());
        }
        let mut title = format!("Today: {}, {} finished", total.time(), total.finished);
        if self.entries.len() > shown {
            title += &format!(" · {}/{}", self.cursor + 1, self.entries.len());
        }
        Panel { title, lines, footer: "Esc closes · bonfire log has more" }
    }
}

impl Window {
    pub(super) fn open_today(&mut self) {
        self.overlay = Some(Overlay::Today(Today::default()));
        self.read_today(true);
    }

    /// Takes in what has changed elsewhere, if the panel is open.
    pub(super) fn refresh_today(&mut self) {
        if self.today().is_some() {
            self.read_today(false);
        }
    }

    fn today(&mut self) -> Option<&mut Today> {
        if let Some(Overlay::Today(today)) = &mut self.overlay { Some(today) } else { None }
    }

    fn read_today(&mut self, follows_new: bool) {
        let Some((mut entries, _)) = self.attempt(self.keeper.history()) else { return };
        let day = self.keeper.today();
        entries.retain(|entry| entry.start.day(self.keeper.calendar()) == day);
        if let Some(today) = self.today() {
            today.show(entries, follows_new);
        }
    }

    /// `code` is the key's, less Caps Lock.
    pub(super) fn press_in_today(&mut self, key: KeyEvent, code: KeyCode) {
        let Some(today) = self.today() else { return };
        if let Some((id, prompt)) = today.relabelling.take_if(|_| matches!(code, Enter | Esc)) {
            if code == Enter {
                self.correct(|editor| editor.relabel(Target::Id(id), prompt.label()));
            }
            return;
        }
        if today.relabelling.is_some() {
            return self.edit_prompt(|prompt| prompt.press(key));
        }
        match (code, today.entries.get(today.cursor).cloned()) {
            (Esc | Char('q' | 'r'), _) => self.overlay = None,
            (Up | Char('k'), _) => today.move_to(today.cursor.saturating_sub(1)),
            (Down | Char('j'), _) => today.move_to(today.cursor + 1),
            (Home, _) => today.move_to(0),
            (End, _) => today.move_to(usize::MAX),
            (Char('u'), _) => self.correct(Editor::undo),
            (Char('c'), Some(entry)) if entry.away_s == 0 => today.outcome = "It has no time away.".into(),
            (Char('c'), Some(entry)) => self.correct(|editor| editor.count_away(Target::Id(entry.id))),
            (Char('x') | Delete, Some(entry)) => self.correct(|editor| editor.remove(Target::Id(entry.id))),
            (Char('n') | Enter, Some(entry)) => {
                let prompt = self.new_prompt("What was that focus for?", entry.label_text().into());
                if let Some(today) = self.today() {
                    today.relabelling = Some((entry.id, prompt));
                }
            }
            _ => {}
        }
    }

    fn correct(&mut self, edit: impl FnOnce(Editor) -> Result<Plan, BadInput>) {
        let changes = self.keeper.edit(edit);
        let outcome = match self.attempt(changes).as_deref() {
            None | Some([]) => String::new(),
            Some([change]) => change.briefly(),
            Some(changes) => format!("Changed {} focuses", changes.len()),
        };
        self.read_today(true);
        if let Some(today) = self.today() {
            today.outcome = outcome;
        }
    }
}
