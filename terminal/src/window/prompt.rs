//! The prompt for a label: a line of text to edit, and recent labels to choose from.

use super::panel::{FRAME_COLUMNS, Panel};
use crate::history::labels;
use crate::text::{ACCENT, BRIGHT, Line, MAX_LABEL_CHARS, PLAIN, fit, padded, printable, width};
use anyhow::{Result, ensure};
use crossterm::event::KeyCode::{BackTab, Backspace, Char, Delete, Down, End, Home, Left, Right, Tab, Up};
use crossterm::event::{KeyEvent, KeyModifiers};
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;

const PROMPT_COLUMNS: usize = 45;
const MOST_SHOWN: usize = 5;
/// It stands between characters, so it can be seen in a look with no colours too.
const CURSOR: &str = "█";

pub struct Prompt {
    question: &'static str,
    input: Input,
    /// Every label of the history, the latest first.
    recent: Vec<String>,
    /// The text as it was last edited, which narrows the labels on offer. None until then.
    typed: Option<String>,
    /// The text that the prompt opened with.
    original: String,
    /// Which of those on offer is in the line.
    chosen: Option<usize>,
}

/// The usual keys of a shell.
fn request_for(key: KeyEvent) -> Option<InputRequest> {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let alt = key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        Char(letter) if control => match letter.to_ascii_lowercase() {
            'a' => InputRequest::GoToStart,
            'e' => InputRequest::GoToEnd,
            'b' => InputRequest::GoToPrevChar,
            'f' => InputRequest::GoToNextChar,
            'd' => InputRequest::DeleteNextChar,
            'k' => InputRequest::DeleteTillEnd,
            'u' => InputRequest::DeleteFromStart,
            'w' => InputRequest::DeletePrevWord,
            'y' => InputRequest::Yank,
            _ => return None,
        },
        Char(letter) if alt => match letter.to_ascii_lowercase() {
            'b' => InputRequest::GoToPrevWord,
            'f' => InputRequest::GoToNextWord,
            'd' => InputRequest::DeleteNextWord,
            _ => return None,
        },
        Char(letter) => InputRequest::InsertChar(letter),
        Left if control || alt => InputRequest::GoToPrevWord,
        Right if control || alt => InputRequest::GoToNextWord,
        Backspace if control || alt => InputRequest::DeletePrevWord,
        Left => InputRequest::GoToPrevChar,
        Right => InputRequest::GoToNextChar,
        Home => InputRequest::GoToStart,
        End => InputRequest::GoToEnd,
        Backspace => InputRequest::DeletePrevChar,
        Delete => InputRequest::DeleteNextChar,
        _ => return None,
    })
}

impl Prompt {
    pub fn new(question: &'static str, label: String, recent: Vec<String>) -> Self {
        Self { question, input: Input::new(label.clone()), recent, typed: None, original: label, chosen: None }
    }

    pub fn label(&self) -> String {
        self.input.value().trim().to_owned()
    }

    pub fn press(&mut self, key: KeyEvent) -> Result<()> {
        let count = self.offered().len();
        match key.code {
            Down | Tab => self.choose(Some(self.chosen.map_or(0, |index| index + 1))),
            // From the line itself, Up recalls the latest label, as it does in a shell.
            Up if self.chosen.is_none() => self.choose(Some(0)),
            Up | BackTab => self.choose(self.chosen.unwrap_or(count).checked_sub(1)),
            _ => return self.edit(request_for(key)),
        }
        Ok(())
    }

    /// Puts pasted text at the cursor.
    pub fn insert(&mut self, text: &str) -> Result<()> {
        let text = printable(text);
        self.edit(text.chars().take(MAX_LABEL_CHARS + 1).map(InputRequest::InsertChar))
    }

    /// Makes all the changes, or none if they would make the label too long.
    fn edit(&mut self, requests: impl IntoIterator<Item = InputRequest>) -> Result<()> {
        let mut input = self.input.clone();
        for request in requests {
            input.handle(request);
        }
        let most = self.input.value().chars().count().max(MAX_LABEL_CHARS);
        ensure!(input.value().chars().count() <= most, "A label may have {MAX_LABEL_CHARS} characters.");
        if input.value() != self.input.value() {
            self.typed = Some(input.value().into());
            self.chosen = None;
        }
        self.input = input;
        Ok(())
    }

    fn offered(&self) -> Vec<&String> {
        let typed = self.typed.as_deref().unwrap_or_default().trim();
        self.recent.iter().filter(|label| labels::contains(label, typed)).collect()
    }

    /// Puts one of the labels on offer in the line. Past either end of them is what was there before.
    fn choose(&mut self, index: Option<usize>) {
        let label = index.and_then(|index| self.offered().get(index).map(|&label| label.clone()));
        self.chosen = index.filter(|_| label.is_some());
        self.input = Input::new(label.or(self.typed.clone()).unwrap_or(self.original.clone()));
    }

    /// A long label scrolls, so that the cursor and a little of what follows it stay in sight.
    fn line(&self, room: usize) -> Line {
        let text = printable(self.input.value());
        let cursor = text.char_indices().nth(self.input.cursor()).map_or(text.len(), |(at, _)| at);
        let (before, after) = text.split_at(cursor);
        let room = room.saturating_sub(width(CURSOR));
        let room_before = room - width(after).min(room / 3);
        let mut tails = before.grapheme_indices(true).map(|(at, _)| &before[at..]);
        let before = tails.find(|tail| width(tail) <= room_before).unwrap_or_default();
        Line::new(before, BRIGHT).and(CURSOR, ACCENT).and(padded(after, room - width(before)), BRIGHT)
    }

    pub fn panel(&self, (columns, rows): (usize, usize)) -> Panel {
        let room = columns.saturating_sub(FRAME_COLUMNS).min(PROMPT_COLUMNS);
        let offered = self.offered();
        // The panel keeps its height as the offer narrows, so that the line does not move under the hand.
        let shown = self.recent.len().min(MOST_SHOWN).min(rows.saturating_sub(3));
        let first = self.chosen.map_or(0, |index| (index + 1).saturating_sub(shown));
        let mut lines = vec![self.line(room)];
        lines.extend((first..first + shown).map(|index| match offered.get(index) {
            Some(label) if self.chosen == Some(index) => Line::new(fit(&format!("› {label}"), room), ACCENT),
            Some(label) => Line::new(fit(&format!("  {label}"), room), PLAIN),
            None => Line::default(),
        }));
        let footer = if offered.is_empty() { "Enter saves · Esc cancels" } else { "Tab picks · Enter saves" };
        Panel { title: self.question.into(), lines, footer }
    }
}
