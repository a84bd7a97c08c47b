//! Keeps track of the words of the frame that differ from the copy of the geometry.
//!
//! A row has a bit for each of its words. They lie in the row's two bytes that are off the screen, which the system
//! ignores: unlike ours, that memory is fast.

use crate::dither::{Dither, Frame, Row, WORDS, fill_words};
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::screen::Screen;
use core::ops::Range;

/// Some of the words of a row, with a bit for each.
pub type Words = u16;
pub const ALL_WORDS: Words = (1 << WORDS) - 1;

fn spare_bytes(row: &mut Row) -> &mut [u8; 2] {
    let [_, _, spare @ ..] = &mut row[WORDS - 1];
    spare
}

pub fn marked(row: &mut Row) -> Words {
    Words::from_le_bytes(*spare_bytes(row))
}

pub fn mark(row: &mut Row, words: Words) {
    *spare_bytes(row) = (marked(row) | words).to_le_bytes();
}

pub fn unmark(row: &mut Row) {
    *spare_bytes(row) = [0; 2];
}

/// Paints on the frame, and marks where.
pub struct Tracked<'a>(pub &'a mut Frame);

impl Screen for Tracked<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        let Some(row) = self.0.get_mut(y) else { return };
        fill_words(y, columns, ink, |place, change| {
            row[place] = change(row[place]);
            mark(row, 1 << place);
        });
    }

    fn look(ink: Ink) -> u8 {
        Dither::look(ink)
    }
}

/// A box at the top of the frame that holds all that was painted.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    words: Words,
    rows: usize,
}

impl Footprint {
    pub fn is_marked(&self, frame: &mut Frame) -> bool {
        frame.iter_mut().take(self.rows).any(|row| marked(row) & self.words != 0)
    }
}

/// Paints on the frame, and measures where.
pub struct Measured<'a> {
    pub frame: &'a mut Frame,
    pub footprint: Footprint,
}

impl Screen for Measured<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        let Some(row) = self.frame.get_mut(y) else { return };
        self.footprint.rows = self.footprint.rows.max(y + 1);
        fill_words(y, columns, ink, |place, change| {
            row[place] = change(row[place]);
            self.footprint.words |= 1 << place;
        });
    }
}
