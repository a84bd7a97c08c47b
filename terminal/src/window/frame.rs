//! A frame: when it is due, what moves in it, and its bytes.

use super::Window;
use super::tty::Tty;
use crate::display::{Display, Style};
use crate::status;
use bonfire_core::timekeeping::alert::Alert;
use std::time::{Duration, Instant};

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// The longest sleep. Even an unlit timer changes in the end: its rounds start again.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

impl Window {
    pub(super) fn frame_time(&self) -> Duration {
        let most = if self.has_focus { u8::MAX } else { self.settings.unfocused_fps.get() };
        Duration::from_secs(1) / u32::from(self.settings.fps.get().min(most))
    }

    /// When something will next change by itself.
    pub(super) fn next_frame(&self, last: Instant) -> Instant {
        let now = Instant::now();
        let moving = (self.app.is_moving() || self.app.is_stale()).then(|| last + self.frame_time());
        let unsent = (!self.tty.pending.is_empty()).then_some(now);
        let ticking = status::until_next_change(self.keeper.timer()).map(|wait| now + wait);
        // At a decent frame rate, the clock ticks on a frame that was coming anyway.
        let ticking = ticking.filter(|_| moving.is_none() || self.frame_time() > Duration::from_millis(50));
        let notice_ends = self.notices.next_change();
        [moving, unsent, ticking, notice_ends].into_iter().flatten().min().unwrap_or(now + LONGEST_SLEEP)
    }

    /// Moves the timer and the fire on to the present.
    pub(super) fn step(&mut self) {
        self.keeper.tick();
        self.refresh_settings();
        self.rekindle_if_seen();
        let complaint = self.speaker.as_ref().and_then(|speaker| speaker.complaints.try_recv().ok());
        for warning in self.keeper.take_warnings().into_iter().chain(complaint) {
            self.notices.say(warning);
        }
        self.notices.tick();

        let style = Style::new(&self.settings, self.best_look);
        // A frame that is half sent must be finished first.
        if (self.is_garbled || style != self.display.style) && self.tty.pending.is_empty() {
            let (columns, rows) = Tty::size();
            self.display = Display::new(columns, rows, style);
            self.app.resize(self.display.picture.size);
            self.title.clear();
            self.worded_at = None;
            self.is_garbled = true;
        }

        let timer = self.keeper.timer();
        let alert = self.listener.hear(timer.latest());
        self.owes_bell |= alert.is_some_and(Alert::rings_bell);
        // Today's total is too dear for every frame. Like the words, it changes with a message, the second or an alert.
        if alert.is_some() || self.worded_at != Some(self.second()) {
            self.app.finished_today = Some(self.keeper.total_today().finished);
        }
        self.app.update(timer, &self.settings.for_app(), alert);
        if let Some(speaker) = &self.speaker {
            speaker.post(self.app.sound());
        }
    }

    /// The second on the real clock, and on ours.
    fn second(&self) -> (i64, u32) {
        let timer = self.keeper.timer();
        (timer.now().0 / 1000, timer.shown().seconds_up())
    }

    /// Brings the words up to date, which they can only cease to be with a message or the second. Says whether those
    /// on the screen changed, and what the title should be.
    fn reword(&mut self) -> (bool, Option<String>) {
        let second = self.second();
        if self.worded_at.replace(second) == Some(second) {
            return (false, None);
        }
        (self.display.write(self.writings()), Some(self.wanted_title()))
    }

    /// Makes one frame's bytes, if anything has changed.
    pub(super) fn draw(&mut self) {
        let (has_new_words, title) = self.reword();
        let out = &mut self.tty.pending;
        out.extend(BEGIN_FRAME);
        if std::mem::take(&mut self.is_garbled) {
            out.extend(b"\x1b[m");
        }
        if self.app.is_stale() || has_new_words {
            self.display.picture.paint(&mut self.app);
            self.display.encode(out);
        }
        if let Some(title) = title.filter(|title| *title != self.title) {
            out.extend(format!("\x1b]2;{title}\x1b\\").bytes());
            self.title = title;
        }
        if std::mem::take(&mut self.owes_bell) {
            out.push(b'\x07');
        }
        if out.len() == BEGIN_FRAME.len() { out.clear() } else { out.extend(END_FRAME) }
    }
}
