//! Paints frames from a copy of the dithered geometry, while the camera is still.
//!
//! Then a frame only has to put back the words that the last one's flames and sparks touched. The firelight
//! still changes, so each frame relights some rows of the copy, and flicker reaches them all in about a fifth of a second.

mod copy;
mod marks;
#[cfg(test)]
mod tests;

use crate::dither::{Dither, Frame, HEIGHT, Patterns, SIZE, SceneDither};
use crate::ground::{Ground, Grounded};
use bonfire_core::App;
use bonfire_core::picture::memory::{Memory, Refresh, Relight};
use bonfire_core::picture::overlay::Dial;
use bonfire_core::time::Millis;
use copy::{GeometryCopy, Relit};
use marks::{ALL_WORDS, Footprint, Measured, Tracked};

/// How many runs of pixels are relit for each millisecond, up to a limit for each frame.
const RELIT_PER_MS: u32 = 26;
const MOST_RELIT: u32 = 1100;

/// The clock, as it stands on the frame.
#[derive(Clone, Copy)]
struct ShownClock {
    dial: Option<Dial>,
    footprint: Footprint,
}

pub struct Backdrop {
    ground: Ground,
    copy: GeometryCopy,
    /// The next row to relight, if the copy holds the geometry.
    next_row: Option<usize>,
    /// `None` if anything else may have been drawn over the picture too.
    clock: Option<ShownClock>,
}

impl Backdrop {
    pub const fn new() -> Self {
        Self { ground: Ground::new(), copy: GeometryCopy::BLANK, next_row: None, clock: None }
    }

    /// Says that the frame holds more than [`Backdrop::paint`] left there.
    pub fn note_overdrawn(&mut self) {
        self.clock = None;
    }

    /// Does the work of [`App::paint`], `dt` after the last time. Says what that took.
    #[inline(never)]
    pub fn paint(&mut self, app: &mut App, dt: Millis, store: &mut [u16], frame: &mut Frame) -> Refresh {
        let refresh = self.relight(app, dt, store, frame);
        if refresh == Refresh::Repaint {
            self.next_row = None;
            self.paint_geometry(app, store, frame);
            app.paint_fire(store, &mut Tracked(frame));
            app.paint_overlay(&mut Dither(frame));
            return refresh;
        }
        if self.next_row.is_none() {
            self.start_copy(app, store, frame);
            self.paint_over_copy(app, store, frame);
            return Refresh::Repaint;
        }
        self.restore(app, frame);
        self.paint_over_copy(app, store, frame);
        refresh
    }

    /// Relights the next few rows of the copy, if there is one.
    fn relight(&mut self, app: &mut App, dt: Millis, store: &[u16], frame: &mut Frame) -> Refresh {
        let runs = dt.0.saturating_mul(RELIT_PER_MS).min(MOST_RELIT) as usize;
        let part = match self.next_row {
            Some(first_row) => Relight { first_row, runs, store },
            None => Relight { first_row: 0, runs: 0, store },
        };
        let refresh =
            app.relight(part, &mut Relit { copy: &mut self.copy, frame, patterns: Patterns::of(app.scene()) });
        if let (Refresh::Relit { next_row }, Some(row)) = (refresh, &mut self.next_row) {
            *row = next_row % HEIGHT;
        }
        refresh
    }

    fn start_copy(&mut self, app: &mut App, store: &mut [u16], frame: &mut Frame) {
        self.paint_geometry(app, store, frame);
        self.copy.save(frame);
        self.next_row = Some(0);
        self.clock = None;
    }

    /// Takes the last frame's fire off the picture, and its clock too if that has changed.
    fn restore(&mut self, app: &App, frame: &mut Frame) {
        self.clock.take_if(|clock| clock.dial != app.dial());
        // Nothing marks where an old clock or a panel lies, so then every word is put back.
        let also = if self.clock.is_some() { 0 } else { ALL_WORDS };
        // Putting back a marked word under the clock takes a bite out of it.
        self.clock.take_if(|clock| clock.footprint.is_marked(frame));
        self.copy.restore(frame, also);
    }

    /// Paints the fire, and the clock unless it is still whole.
    fn paint_over_copy(&mut self, app: &App, store: &[u16], frame: &mut Frame) {
        app.paint_fire(store, &mut Tracked(frame));
        if self.clock.is_none_or(|clock| clock.footprint.is_marked(frame)) {
            let mut screen = Measured { frame, footprint: Footprint::default() };
            app.paint_overlay(&mut screen);
            self.clock = Some(ShownClock { dial: app.dial(), footprint: screen.footprint });
        }
    }

    /// Apart from the rest, so that the row leaves the stack as soon as it can.
    #[inline(never)]
    fn paint_geometry(&mut self, app: &mut App, store: &mut [u16], frame: &mut Frame) {
        let mut memory = Memory { row: &mut [0; Memory::row_len(SIZE)], store };
        let screen = SceneDither(frame, Patterns::of(app.scene()));
        app.paint_geometry(&mut memory, &mut Grounded(screen, &mut self.ground));
    }
}
