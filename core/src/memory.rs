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
