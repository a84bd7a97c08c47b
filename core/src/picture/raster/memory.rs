//! The memory whose size depends on the picture's. The frontend lends it.

use super::gbuffer::{CLEAR, PADDING};
use super::kept::Kept;
use super::pass::Pass;
use crate::picture::screen::Size;

pub use super::ring::Upkeep;

/// Working memory for pictures of one size.
pub struct Memory<'a> {
    /// [`Memory::row_len`] words. On the Playdate it must lie on the stack, the only fast memory there is.
    pub row: &'a mut [u32],
    /// At least [`Memory::store_len`] entries, which must keep their contents from one frame to the next.
    /// Any more hold the ring of kept views. None need be cleared.
    pub store: &'a mut [u16],
}

/// What the memory is used for.
pub(super) struct Parts<'a> {
    pub row: &'a mut [u32],
    /// The runs of the latest view.
    pub latest: &'a mut [u16],
    /// The mound's slices.
    pub slices: &'a mut [u16],
    pub ring: &'a mut [u16],
}

impl Memory<'_> {
    /// How long `row` must be: a word for each column, and a few more.
    pub const fn row_len(size: Size) -> usize {
        size.width().next_multiple_of(8) + 2 * PADDING as usize
    }

    /// How long `store` must be at least.
    pub const fn store_len(size: Size) -> usize {
        Kept::room_for_any(size) + Pass::slices_len(size)
    }

    /// Its parts, with the row cleared.
    pub(super) fn parts(&mut self, size: Size) -> Parts<'_> {
        let row = &mut self.row[..Self::row_len(size)];
        row.fill(CLEAR);
        let (latest, rest) = self.store.split_at_mut(Kept::room_for_any(size));
        let (slices, ring) = rest.split_at_mut(Pass::slices_len(size));
        Parts { row, latest, slices, ring }
    }

    pub(super) fn latest_of(size: Size, store: &[u16]) -> &[u16] {
        &store[..Kept::room_for_any(size)]
    }

    pub(super) fn ring_of(size: Size, store: &[u16]) -> &[u16] {
        &store[Self::store_len(size)..]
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

/// Time to [fill the ring](crate::App::fill_ring) in: microseconds on the slower Playdate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Micros(pub u32);

impl Micros {
    pub(super) fn spend(&mut self, micros: u32) {
        self.0 = self.0.saturating_sub(micros);
    }
}
