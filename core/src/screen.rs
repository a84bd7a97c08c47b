//! The seam between the core and a display.

use crate::ink::Ink;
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

/// Pixels in a row that share an ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Run {
    /// How many; it may be zero.
    pub length: u16,
    /// Their ink.
    pub ink: Ink,
}

/// Something to paint on.
///
/// The seam carries runs because a frame has a twentieth as many runs as pixels. Later paint covers
/// earlier paint, so each stage of a frame is a small loop of its own that fits the Playdate's cache.
pub trait Screen {
    /// Paints runs end to end on row `y`, starting at column `x`. They always lie within the picture.
    /// A run of [`Ink::CLEAR`] is stepped over.
    fn paint(&mut self, x: usize, y: usize, runs: impl Iterator<Item = Run>);
}

/// Paints as much of a stretch of row `y` as lies within the picture.
#[inline(never)]
pub fn stroke(screen: &mut impl Screen, size: Size, columns: Range<i32>, y: i32, ink: Ink) {
    let (start, end) = (columns.start.max(0), columns.end.min(size.width.into()));
    if ink != Ink::CLEAR && start < end && (y as usize) < size.height() {
        screen.paint(start as usize, y as usize, core::iter::once(Run { length: (end - start) as u16, ink }));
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
    fn paint(&mut self, mut x: usize, y: usize, runs: impl Iterator<Item = Run>) {
        let row = &mut self.pixels[y * self.width..][..self.width];
        for Run { length, ink } in runs {
            if ink != Ink::CLEAR {
                row[x..x + usize::from(length)].fill(ink);
            }
            x += usize::from(length);
        }
    }
}
