//! The copy of the dithered geometry.

use super::marks::{Words, mark, marked, unmark};
use crate::dither::{Dither, Frame, HEIGHT, Patterns, WORDS, Word};
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::screen::Screen;
use core::ops::Range;

/// By columns of words, because flames are tall and a cache line then holds eight rows of them.
pub struct GeometryCopy([[Word; HEIGHT]; WORDS]);

impl GeometryCopy {
    pub const BLANK: Self = Self([[[0; 4]; HEIGHT]; WORDS]);

    #[inline(never)]
    pub fn save(&mut self, frame: &mut Frame) {
        frame.iter_mut().for_each(unmark);
        for (place, column) in self.0.iter_mut().enumerate() {
            for (word, row) in column.iter_mut().zip(&*frame) {
                update(word, row[place]);
            }
        }
    }

    /// Puts back the words that are marked, and these as well.
    #[inline(never)]
    pub fn restore(&self, frame: &mut Frame, also: Words) {
        for (y, row) in frame.iter_mut().enumerate() {
            let mut words = u32::from(marked(row) | also);
            while let Some(column) = self.0.get(words.trailing_zeros() as usize) {
                row[words.trailing_zeros() as usize] = column[y];
                words &= words - 1;
            }
            unmark(row);
        }
    }
}

/// Reading is cheap and storing dear, so a word is only stored if it changes. Says whether it did.
#[inline(always)]
fn update(word: &mut Word, wanted: Word) -> bool {
    let differs = *word != wanted;
    if differs {
        *word = wanted;
    }
    differs
}

/// Paints on the copy, and marks the frame where that changes it.
pub struct Relit<'a> {
    pub copy: &'a mut GeometryCopy,
    pub frame: &'a mut Frame,
    pub patterns: &'static Patterns,
}

impl Screen for Relit<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        let Some(row) = self.frame.get_mut(y) else { return };
        self.patterns.fill_words(y, columns, ink, |place, change| {
            let word = &mut self.copy.0[place][y];
            if update(word, change(*word)) {
                mark(row, 1 << place);
            }
        });
    }

    fn look(ink: Ink) -> u8 {
        Dither::look(ink)
    }
}
