//! Sprites wait for the row loop in linked lists, by the row on which they begin.

use super::Model;
use crate::picture::screen::Size;
use core::ops::Range;

const INDEX_BITS: u32 = 9;
const ROW_BITS: u32 = 11;
const NO_SPRITE: u16 = (1 << INDEX_BITS) - 1;
const _: () = assert!(Model::CAPACITY <= NO_SPRITE as usize && Size::MAX.height() <= 1 << ROW_BITS);
/// Rows that are this far apart share a list.
const LISTS: usize = 256;

/// The first sprite of each list.
#[derive(Clone, Copy)]
pub struct Queue([u16; LISTS]);

impl Queue {
    pub const EMPTY: Self = Self([NO_SPRITE; LISTS]);

    /// Puts a sprite that touches these rows at the head of its list, unless they are outside the picture.
    #[inline(always)]
    pub fn push(&mut self, sprite: u16, rows: Range<i32>, size: Size) -> Option<Link> {
        let height = size.height() as i32;
        if rows.end <= 0 || rows.start >= height {
            return None;
        }
        let first_row = rows.start.max(0) as u32;
        let last_row = (rows.end.min(height) - 1) as u32;
        let next = core::mem::replace(&mut self.0[first_row as usize % LISTS], sprite);
        Some(Link((last_row << ROW_BITS | first_row) << INDEX_BITS | u32::from(next)))
    }

    /// The head of the list for row `y`. Every list ends with an index that no sprite has.
    #[inline(always)]
    pub fn first(&self, y: i32) -> u16 {
        self.0[y as usize % LISTS]
    }
}

/// A sprite's last row, its first row and the next in its list, in one word.
#[derive(Clone, Copy)]
pub struct Link(u32);

impl Link {
    pub const UNUSED: Self = Self(0);

    pub fn next(self) -> u16 {
        self.0 as u16 % (1 << INDEX_BITS)
    }

    pub fn first_row(self) -> i32 {
        ((self.0 >> INDEX_BITS) % (1 << ROW_BITS)) as i32
    }

    pub fn last_row(self) -> u16 {
        (self.0 >> (INDEX_BITS + ROW_BITS)) as u16
    }
}
