//! What the window does with keys, the mouse and pasted text.

use super::panel::Panel;
use super::prompt::Prompt;
use super::{Overlay, Window, keys};
use crate::history::labels;
use crate::summary::Summary;
use anyhow::Result;
use bonfire_core::Action;
use bonfire_core::sound::SoundSettings;
use bonfire_core::timekeeping::menu::{Move, Page};
use bonfire_core::timekeeping::timer::Command;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

impl Window {
    pub(super) fn control(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Key(key) if key.modifiers.contains(KeyModifiers::ALT) && self.prompt().is_none() => {}
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.press(key),
            Event::Key(_) | Event::Resize(..) => {}
            Event::Mouse(mouse) => self.point(mouse),
            // Pasted anywhere but in a prompt, text must not be taken for keys.
            Event::Paste(text) => self.edit_prompt(|prompt| prompt.insert(&text)),
            Event::FocusGained => self.has_focus = true,
            Event::FocusLost => self.has_focus = false,
        }
        Ok(())
    }

    fn act(&mut self, action: Action) {
        if let Some(request) = self.app.act(action) {
            self.grant(request);
            // A key that is already waiting must find the change made.
            self.step();
        }
        // These keys change nothing that can be seen, so they say what they did.
        if let Action::Step(SoundSettings::SOUND | SoundSettings::VOLUME, _) = action {
            let audio = self.settings.app.audio;
            self.notices.whisper(if audio.sound { format!("Volume {}%", audio.loudness()) } else { "Muted".into() });
        }
        if self.app.menu().is_none_or(|menu| menu.page != Page::Stats) {
            self.summary = None;
        } else if self.summary.is_none() {
            let summary = Summary::read(&self.keeper);
            self.summary = self.attempt(summary);
            for skipped in self.summary.iter().flat_map(|summary| &summary.skipped) {
                self.notices.say(skipped);
            }
        }
    }

    fn press(&mut self, key: KeyEvent) -> Result<()> {
        let is_asking = self.shown_question().is_some();
        self.has_seen_question = is_asking || (self.has_seen_question && self.keeper.timer().question().is_some());
        // Caps Lock changes nothing.
        let code = key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        match (&self.overlay, code) {
            (_, KeyCode::Char(letter)) if key.modifiers.contains(KeyModifiers::CONTROL) => match letter {
                'c' | '\\' | '4' => self.is_closing = true,
                'z' => self.suspend()?,
                'l' => self.is_garbled = true,
                'h' => return self.press(KeyCode::Backspace.into()),
                'j' => return self.press(KeyCode::Enter.into()),
                _ => self.edit_prompt(|prompt| prompt.press(key)),
            },
            (Some(Overlay::Help), _) | (Some(Overlay::Label(_)), KeyCode::Esc) => self.overlay = None,
            (Some(Overlay::Label(prompt)), KeyCode::Enter) => self.relabel(prompt.label()),
            (Some(Overlay::Label(_)), _) => self.edit_prompt(|prompt| prompt.press(key)),
            (Some(Overlay::Today(_)), _) => self.press_in_today(key, code),
            (None, _) => match (self.app.menu().map(|menu| menu.page), code) {
                (Some(page), _) => keys::in_menu(code, page).into_iter().for_each(|action| self.act(action)),
                (None, KeyCode::Char('y' | 'n') | KeyCode::Esc) if is_asking => {
                    self.tell(Command::Answer { counts: code == KeyCode::Char('y') });
                    self.has_seen_question = false;
                }
                (None, KeyCode::Char('?') | KeyCode::F(1)) => self.overlay = Some(Overlay::Help),
                (None, KeyCode::Char('n')) => self.open_label_prompt(),
                (None, KeyCode::Char('r')) => self.open_today(),
                (None, _) => keys::over_fire(code).into_iter().for_each(|action| self.act(action)),
            },
        }
        Ok(())
    }

    /// That of the set, or else the one that this window is to begin with.
    pub(super) fn current_label(&self) -> Option<&str> {
        self.keeper.state().label.as_deref().or(self.label.as_deref()).filter(|label| !label.is_empty())
    }

    fn relabel(&mut self, label: String) {
        let labelled = self.keeper.relabel(&label);
        if self.attempt(labelled).is_some() && self.keeper.timer().rest_over_for().is_some() {
            self.notices.say("That labels the next focus; r relabels earlier ones");
        }
        self.label = None;
        self.overlay = None;
    }

    pub(super) fn open_label_prompt(&mut self) {
        let prompt = self.new_prompt("What is this focus for?", self.current_label().unwrap_or_default().into());
        self.overlay = Some(Overlay::Label(prompt));
    }

    /// A prompt that offers the history's labels.
    pub(super) fn new_prompt(&mut self, question: &'static str, label: String) -> Prompt {
        let (entries, _) = self.attempt(self.keeper.history()).unwrap_or_default();
        Prompt::new(question, label, labels::recent(&entries).map(str::to_owned).collect())
    }

    fn prompt(&mut self) -> Option<&mut Prompt> {
        match self.overlay.as_mut()? {
            Overlay::Label(prompt) => Some(prompt),
            Overlay::Today(today) => today.prompt(),
            Overlay::Help => None,
        }
    }

    /// Makes a change in the prompt, if one is open.
    pub(super) fn edit_prompt(&mut self, edit: impl FnOnce(&mut Prompt) -> Result<()>) {
        let outcome = self.prompt().map_or(Ok(()), edit);
        self.attempt(outcome);
    }

    fn point(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let grid = (self.display.columns, self.display.rows);
        if let Some(menu) = self.app.menu() {
            let (columns, rows) = Panel::menu(&menu, &self.settings, grid).place(grid);
            let clicked = menu
                .rows(rows.len(), &self.settings)
                .zip(rows)
                .find(|(_, at)| *at == usize::from(row) && columns.contains(&usize::from(column)));
            let step = match kind {
                MouseEventKind::ScrollUp => Move::Up,
                MouseEventKind::ScrollDown => Move::Down,
                MouseEventKind::Down(MouseButton::Left) => {
                    clicked.map_or(Move::Back, |((index, _), _)| Move::Pick(index))
                }
                _ => return,
            };
            return self.act(Action::Menu(step));
        }
        match kind {
            MouseEventKind::ScrollUp => self.act(Action::Zoom(keys::ZOOM_STEP)),
            MouseEventKind::ScrollDown => self.act(Action::Zoom(-keys::ZOOM_STEP)),
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left) => {
                let to = self.display.pixel_at(column.into(), row.into());
                let from = self.dragged_from.replace(to).filter(|_| kind == MouseEventKind::Drag(MouseButton::Left));
                self.act(Action::Drag(from.unwrap_or(to), to));
            }
            _ => self.dragged_from = None,
        }
    }
}
