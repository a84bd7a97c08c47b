//! The seam between the core and a display.

use crate::num::{Angle, Fx};
use crate::picture::ink::Ink;
use core::ops::Range;

/// A picture's size in square pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    /// The largest picture that the core draws.
    pub const MAX: Self = Self { width: 2000, height: 1200 };

    /// The nearest size from 1×1 to [`Size::MAX`].
    pub const fn new(width: usize, height: usize) -> Self {
        const fn within(length: usize, limit: u16) -> u16 {
            match length {
                0 => 1,
                _ if length > limit as usize => limit,
                _ => length as u16,
            }
        }
        Self { width: within(width, Self::MAX.width), height: within(height, Self::MAX.height) }
    }

    /// Pixels across.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// Pixels down.
    pub const fn height(self) -> usize {
        self.height as usize
    }
}

/// Stands for a picture: see [`Screen::recall`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The address of what is drawn.
    pub(crate) subject: usize,
    pub(crate) size: Size,
    pub(crate) centre: (i32, i32),
    pub(crate) pitch: Angle,
    pub(crate) unit_px: Fx,
    /// The [look](Screen::look) of each ink that it uses.
    pub(crate) looks: [u8; Ink::LEVELS],
}

/// Something to paint on.
///
/// Later paint covers earlier paint, so each stage of a frame is a small loop of its own that fits the
/// Playdate's cache. Most stages paint stretches of a row, which in 1 bit are masks on a word.
pub trait Screen {
    /// Paints some columns of row `y`. They lie within the picture, and the ink is not [`Ink::CLEAR`].
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink);

    /// Paints single pixels from column `x`, a multiple of eight, stepping over those that are [`Ink::CLEAR`].
    /// Any that lie past the right edge are clear. For fine detail, a screen can do this faster than filling.
    fn stipple(&mut self, y: usize, x: usize, eights: impl Iterator<Item = [Ink; 8]>) {
        for (x, ink) in (x..).zip(eights.flatten()).filter(|&(_, ink)| ink != Ink::CLEAR) {
            self.fill(y, x..x + 1, ink);
        }
    }

    /// Paints the set bits of a strip 32 pixels wide: a word for each row from `y` down, with its high bit at column `x`.
    /// The whole strip lies within the picture. For text, a screen can do this faster than filling.
    #[inline(never)]
    fn stencil(&mut self, y: usize, x: usize, words: &[u32], ink: Ink) {
        for (y, &word) in (y..).zip(words) {
            for run in set_runs(word) {
                self.fill(y, x + run.start as usize..x + run.end as usize, ink);
            }
        }
    }

    /// Has `paint` paint every pixel. It paints the same whenever `stamp` is the same, so a screen may use a copy instead.
    fn recall(&mut self, _stamp: Stamp, paint: impl FnOnce(&mut Self)) {
        paint(self);
    }

    /// How an ink looks here. No work is spent on telling apart inks that look alike.
    fn look(ink: Ink) -> u8 {
        ink.0
    }
}

/// Each run of set bits, counting from the high bit.
pub(crate) fn set_runs(mut bits: u32) -> impl Iterator<Item = Range<i32>> {
    core::iter::from_fn(move || {
        let start = core::num::NonZero::new(bits)?.leading_zeros();
        let end = start + (bits << start).leading_ones();
        bits &= u32::MAX.unbounded_shr(end);
        Some(start as i32..end as i32)
    })
}

/// Paints as much of a stretch of row `y` as lies within the picture.
#[inline(never)]
pub fn stroke(screen: &mut impl Screen, size: Size, columns: Range<i32>, y: i32, ink: Ink) {
    stroke_inline(screen, size, columns, y, ink);
}

/// The same, for loops that do nothing else.
#[inline(always)]
pub(crate) fn stroke_inline(screen: &mut impl Screen, size: Size, columns: Range<i32>, y: i32, ink: Ink) {
    let (start, end) = (columns.start.max(0), columns.end.min(size.width.into()));
    if ink != Ink::CLEAR && start < end && (y as usize) < size.height() {
        screen.fill(y as usize, start as usize..end as usize, ink);
    }
}

/// The simplest screen: one ink for each pixel, row after row.
pub struct Plane<'a> {
    /// The pixels.
    pub pixels: &'a mut [Ink],
    /// How many make a row.
    pub width: usize,
}

impl Screen for Plane<'_> {
    #[inline]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        self.pixels[y * self.width..][..self.width][columns].fill(ink);
    }

    fn stipple(&mut self, y: usize, x: usize, eights: impl Iterator<Item = [Ink; 8]>) {
        for (inks, pixels) in eights.zip(self.pixels[y * self.width..][x..self.width].chunks_mut(8)) {
            for (pixel, ink) in pixels.iter_mut().zip(inks) {
                *pixel = if ink == Ink::CLEAR { *pixel } else { ink };
            }
        }
    }
}
