//! A frame: when it is due, what moves in it, and its bytes.

use super::Window;
use super::tty::Tty;
use crate::commands::status;
use crate::display::{Display, Style};
use crate::keeper;
use bonfire_core::settings::Key;
use bonfire_core::timer::ALERT_GRACE;
use std::time::{Duration, Instant};

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// The longest sleep. Even an unlit timer changes in the end: its rounds start again.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

impl Window {
    pub(super) fn frame_time(&self) -> Duration {
        let settings = self.settings();
        let limit = if self.has_focus { Key::Fps } else { Key::UnfocusedFps };
        Duration::from_secs(1) / settings.get(Key::Fps).min(settings.get(limit))
    }

    /// When something will next change by itself.
    pub(super) fn next_frame(&self, last: Instant) -> Instant {
        let now = Instant::now();
        let moving = (self.app.is_moving() || self.app.is_stale()).then(|| last + self.frame_time());
        let unsent = (!self.tty.pending.is_empty()).then_some(now);
        let ticking = status::until_next_second(self.keeper.timer()).map(|wait| now + wait);
        // At a decent frame rate, the clock ticks on a frame that was coming anyway.
        let ticking = ticking.filter(|_| moving.is_none() || self.frame_time() > Duration::from_millis(50));
        let notice_ends = self.notice.as_ref().map(|notice| notice.1);
        [moving, unsent, ticking, notice_ends].into_iter().flatten().min().unwrap_or(now + LONGEST_SLEEP)
    }

    /// Moves the timer and the fire on to the present.
    pub(super) fn step(&mut self) {
        let ticked = self.keeper.tick();
        let now = self.attempt(ticked).unwrap_or_else(keeper::now);
        if let Some(warning) = std::mem::take(&mut self.keeper.warnings).pop() {
            self.say(&warning);
        }
        self.notice.take_if(|notice| notice.1 <= Instant::now());

        let (settings, timer) = (self.settings(), *self.keeper.timer());
        let style = Style::new(&settings, self.best_look);
        // A frame that is half sent must be finished first.
        if (self.is_garbled || style != self.display.style) && self.tty.pending.is_empty() {
            let (columns, rows) = Tty::size();
            self.display = Display::new(columns, rows, style);
            self.app.resize(self.display.picture.size);
            self.title.clear();
            self.is_garbled = true;
        }

        let before = std::mem::replace(&mut self.shown, timer);
        let ran_out = before.deadline().is_some_and(|end| end <= now && now.since(end) <= ALERT_GRACE)
            && before.began() != timer.began();
        self.owes_bell |= ran_out;
        self.rest_is_over = (self.rest_is_over || ran_out) && timer.phase().is_none();
        if let Some(request) = self.app.update(now, &timer, &settings) {
            self.grant(request);
        }
        self.speaker.iter().for_each(|speaker| speaker.post(self.app.sound()));
        if let Some(complaint) = self.speaker.as_ref().and_then(|speaker| speaker.complaints.try_recv().ok()) {
            self.say(&complaint);
        }
    }

    /// Makes one frame's bytes, if anything has changed.
    pub(super) fn draw(&mut self) {
        let (writings, title) = (self.writings(), self.wanted_title());
        let has_new_words = self.display.write(writings);
        let out = &mut self.tty.pending;
        out.extend(BEGIN_FRAME);
        if std::mem::take(&mut self.is_garbled) {
            out.extend(b"\x1b[m");
        }
        if self.app.is_stale() || has_new_words {
            self.display.picture.paint(&mut self.app);
            self.display.encode(out);
        }
        if title != self.title {
            out.extend(format!("\x1b]2;{title}\x1b\\").bytes());
            self.title = title;
        }
        if std::mem::take(&mut self.owes_bell) {
            out.push(b'\x07');
        }
        if out.len() == BEGIN_FRAME.len() { out.clear() } else { out.extend(END_FRAME) }
    }
}
