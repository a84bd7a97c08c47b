//! What the window does with keys, the mouse and pasted text.

use super::panel::Panel;
use super::{Overlay, Window, keys};
use crate::summary::Summary;
use crate::text::{MAX_LABEL_CHARS, printable};
use anyhow::Result;
use bonfire_core::Action;
use bonfire_core::sound::SoundSettings;
use bonfire_core::timekeeping::menu::{Move, Page};
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::Command;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use unicode_segmentation::UnicodeSegmentation;

impl Window {
    pub(super) fn control(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Key(key) if key.modifiers.contains(KeyModifiers::ALT) => {}
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.press(key),
            Event::Key(_) | Event::Resize(..) => {}
            Event::Mouse(mouse) => self.point(mouse),
            Event::Paste(text) => self.type_in(&text),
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
        match (&mut self.overlay, code) {
            (overlay, KeyCode::Char(letter)) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                match (letter, overlay) {
                    ('c' | '\\' | '4', _) => self.is_closing = true,
                    ('z', _) => self.suspend()?,
                    ('l', _) => self.is_garbled = true,
                    ('u', Some(Overlay::Label(typed))) => typed.clear(),
                    ('h', _) => return self.press(KeyCode::Backspace.into()),
                    ('j', _) => return self.press(KeyCode::Enter.into()),
                    _ => {}
                }
            }
            (Some(Overlay::Help), _) | (Some(_), KeyCode::Esc) => self.overlay = None,
            (Some(Overlay::Label(typed)), KeyCode::Enter) => {
                let label = typed.trim().to_owned();
                self.relabel(label);
            }
            (Some(Overlay::Label(typed)), KeyCode::Backspace) => {
                typed.truncate(typed.grapheme_indices(true).next_back().map_or(0, |last| last.0));
            }
            (Some(Overlay::Label(_)), _) => self.type_in(&key.code.as_char().map(String::from).unwrap_or_default()),
            (None, _) => match (self.app.menu().map(|menu| menu.page), code) {
                (Some(page), _) => keys::in_menu(code, page).into_iter().for_each(|action| self.act(action)),
                (None, KeyCode::Char('y' | 'n') | KeyCode::Esc) if is_asking => {
                    self.tell(Command::Answer { counts: code == KeyCode::Char('y') });
                    self.has_seen_question = false;
                }
                (None, KeyCode::Char('?') | KeyCode::F(1)) => self.overlay = Some(Overlay::Help),
                (None, KeyCode::Char('n')) => {
                    self.overlay = Some(Overlay::Label(self.current_label().unwrap_or_default().into()))
                }
                (None, _) => keys::over_fire(code).into_iter().for_each(|action| self.act(action)),
            },
        }
        Ok(())
    }

    /// That of the focus under way, or else of this window's next.
    pub(super) fn current_label(&self) -> Option<&str> {
        let label =
            if self.keeper.timer().phase() == Some(Phase::Focus) { self.keeper.label() } else { self.label.as_deref() };
        label.filter(|label| !label.is_empty())
    }

    fn relabel(&mut self, label: String) {
        if self.keeper.timer().phase() == Some(Phase::Focus) {
            let changed = self.keeper.change(|state, _| {
                state.set_label(Some(&label));
                Ok(())
            });
            self.attempt(changed);
        }
        (self.label, self.overlay) = (Some(label), None);
    }

    /// Text only goes into the label. Pasted anywhere else, it must not be taken for keys.
    fn type_in(&mut self, text: &str) {
        if let Some(Overlay::Label(typed)) = &mut self.overlay {
            match typed.chars().count() + text.chars().count() {
                ..=MAX_LABEL_CHARS => typed.push_str(&printable(text)),
                _ => self.notices.say(format!("A label may have {MAX_LABEL_CHARS} characters.")),
            }
        }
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
