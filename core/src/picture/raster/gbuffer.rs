//! One row of the G-buffer: its pixels, and spans of them.

use crate::num::{Fx, reciprocal};
use crate::picture::screen::Size;
use crate::picture::surface::Surface;
use fixed::types::U4F28;

/// Columns that are never shown, on each side of a row. They spare every span from clipping its outline.
pub const PADDING: i32 = 2;
pub const CLEAR: u32 = Pixel::CLEAR.0;
/// Set in the pixels of the mound, and no others.
pub const MOUND_BIT: u32 = Surface::MOUND_BIT as u32;

/// A distance along the line of sight. Steps in it wrap, so they may be negative.
pub type Depth = U4F28;

/// A word of a row: the top 24 bits of a [`Depth`], above a [`Surface`].
/// With depth on top, comparing two words is the depth test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pixel(pub u32);

impl Pixel {
    const DEPTH: u32 = 0xFFFF_FF00;
    /// Nothing here: the floor or the sky shows through.
    pub const CLEAR: Self = Self(Self::DEPTH);

    #[inline(always)]
    pub const fn new(depth: Depth, surface: Surface) -> Self {
        Self(depth.to_bits() & Self::DEPTH | surface.0 as u32)
    }

    #[inline(always)]
    pub const fn depth(self) -> Depth {
        Depth::from_bits(self.0 & Self::DEPTH)
    }

    #[inline(always)]
    pub const fn surface(self) -> Surface {
        Surface(self.0 as u8)
    }

    /// The same surface, a step deeper.
    #[inline(always)]
    pub const fn deeper(self, step: DepthStep) -> Self {
        Self(self.0.wrapping_add(step.0))
    }

    /// The same material, this many levels lighter.
    #[inline(always)]
    pub const fn lighter(self, levels: u32) -> Self {
        Self(self.0 + levels)
    }

    /// The depth test: writes it over a word of a row, if it is the nearer.
    #[inline(always)]
    pub fn cover(self, word: &mut u32) {
        *word = self.0.min(*word);
    }
}

/// A change of depth, either way, that leaves a pixel's surface alone.
#[derive(Clone, Copy, Debug)]
pub struct DepthStep(u32);

impl DepthStep {
    /// From a number with the fraction bits of a [`Depth`].
    #[inline(always)]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits as u32 & Pixel::DEPTH)
    }

    #[inline(always)]
    pub const fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    pub const fn times(self, count: i32) -> Self {
        Self(self.0.wrapping_mul(count as u32))
    }
}

/// A depth under 16 units, placed as in a pixel.
pub const fn depth_bits(depth: Fx) -> u32 {
    (depth.to_bits() as u32) << (Depth::FRAC_NBITS - Fx::FRAC_NBITS)
}

/// How far an outline stands behind its shape's edge, so that shapes which meet have none between them.
/// It grows with the pixels, or a small picture would be all outlines.
pub fn outline_setback(unit_px: Fx) -> u32 {
    depth_bits((reciprocal(unit_px.max(fx!(10))) * 3 - fx!(0.055)).max(fx!(0.035)))
}

pub fn is_outline(pixel: u32) -> bool {
    Pixel(pixel).surface().is_edge()
}

/// Columns `start..end` of a padded row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: i32,
    pub end: i32,
}

impl Span {
    /// Empty, and so far inside out that joining it to another span changes nothing.
    pub const NONE: Self = Self { start: 4096, end: 0 };

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    #[inline(always)]
    pub fn of(self, row: &mut [u32]) -> Option<&mut [u32]> {
        row.get_mut(self.start as usize..self.end as usize)
    }
}

const _: () = assert!(Size::MAX.width() as i32 + 2 * PADDING < Span::NONE.start, "no column may reach `Span::NONE`");
