//! The memory whose size depends on the picture's. The frontend lends it.

use crate::screen::Size;

/// Working memory for pictures of one size.
pub struct Memory<'a> {
    /// [`Memory::row_len`] words. On the Playdate it must lie on the stack, the only fast memory there is.
    pub row: &'a mut [u32],
    /// [`Memory::store_len`] entries, which must keep their contents from one frame to the next.
    pub store: &'a mut [u16],
}

impl Memory<'_> {
    /// How long `row` must be: a word for each column, and a few more.
    pub const fn row_len(size: Size) -> usize {
        size.width().next_multiple_of(8) + 2 * crate::raster::PADDING as usize
    }

    /// How long `store` must be.
    pub const fn store_len(size: Size) -> usize {
        crate::raster::store_len(size)
    }
}

/// A part of the picture to [relight](crate::App::relight) from what was kept of it.
#[derive(Clone, Copy)]
pub struct Relight<'a> {
    /// Where it begins.
    pub first_row: usize,
    /// It ends after about this many runs of pixels.
    pub runs: usize,
    /// [`Memory::store`].
    pub store: &'a [u16],
}

/// What a frame needs, for a frontend that keeps a copy of the last one's geometry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refresh {
    /// The copy is of no use: the view, the model or the light on the floor has changed.
    Repaint,
    /// Only the firelight has changed, and part of the copy has been brought up to date.
    Relit {
        /// The row after that part.
        next_row: usize,
    },
    /// The copy is as it should be.
    Reuse,
}
