//! Shapes as the camera sees them.
//!
//! Any shape projects to an ellipse swept along a line, so one small routine finds the ends of any span.
//! Across that outline, light and depth are each a plane plus a bulge, which makes a pixel a few adds.
//! A sprite is one cache line: any larger, and those on a row would not stay in the Playdate's data cache.

use super::gbuffer::Span;
use super::shape::Role;
use core::ops::Range;

/// Positions are in eighths of a pixel.
pub const EIGHTHS: u32 = 3;

/// `√(1 - r²)`, both in 256ths.
static CIRCLE: [u8; 256] = include!(concat!(env!("OUT_DIR"), "/circle.rs"));

/// A projected shape. Over it, `across` and `down` each run from -1 to 1, and r² is the sum of their squares.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Sprite {
    /// From the middle of the first pixel of a padded picture to the centre of the upper ellipse, as (x, y).
    pub top: (i16, i16),
    /// From there to the centre of the lower.
    pub sweep: (i16, u16),
    pub half_width: i16,
    /// `2¹⁶ / half its height`.
    pub per_half_height: u16,
    /// From either centre to where the right-hand side touches its ellipse.
    pub side: (i16, i16),
    /// How `across` changes with each pixel of x and of y, in 4096ths. A ball has no change with y, and has `down`.
    pub across: (i16, i16),
    /// The plane of its front, at the first pixel of the picture, in 4096ths of a unit. It wraps.
    pub depth: u16,
    /// How that changes with each pixel of x and of y, in 16,384ths.
    pub depth_slope: (i16, i16),
    /// How much deeper its edge is than its front, in 512ths.
    pub bulge: u8,
    /// In 16ths of a band: on its axis, then for each unit of `across`, of `down` and of r².
    /// A rod has no `down`, and keeps in that place how far its ellipse leans: x for each y, in 32nds.
    pub light: [i8; 4],
    /// Its material's number, above three bits for [`Sprite::BALL`] and its [`Role`].
    pub tag: u8,
}

impl Sprite {
    pub const BALL: u8 = 4;
    pub const UNUSED: Self = Self {
        top: (0, 0),
        sweep: (0, 0),
        half_width: 0,
        per_half_height: 0,
        side: (0, 0),
        across: (0, 0),
        depth: 0,
        depth_slope: (0, 0),
        bulge: 0,
        light: [0; 4],
        tag: 0,
    };

    pub fn is(&self, role: Role) -> bool {
        self.tag & 3 == role as u8
    }

    /// The rows that it may touch, with its outline.
    pub fn rows(&self) -> Range<i32> {
        let half_height = ((1 << 16) / u32::from(self.per_half_height).max(1)) as i32;
        let (top, bottom) = (i32::from(self.top.1), i32::from(self.top.1) + i32::from(self.sweep.1));
        (top - half_height - 1) >> EIGHTHS..((bottom + half_height) >> EIGHTHS) + 2
    }

    /// Eighths of a pixel from its upper end to the middle of a pixel.
    pub fn offset(&self, x: i32, y: i32) -> (i32, i32) {
        ((x << EIGHTHS) - i32::from(self.top.0), (y << EIGHTHS) - i32::from(self.top.1))
    }

    /// The pixels that it covers on row `y`, kept from 1 to `last`.
    #[inline(never)]
    pub fn span(&self, y: i32, last: i32) -> Span {
        let (down, dx, dy) = (self.offset(0, y).1, i32::from(self.sweep.0), i32::from(self.sweep.1));
        let ellipse = |down: i32| {
            let share = CIRCLE.get(((down.unsigned_abs() * u32::from(self.per_half_height)) >> 8) as usize)?;
            Some((i32::from(self.half_width) * i32::from(*share) + 128) >> 8)
        };
        let lean = if self.tag & Self::BALL == 0 { self.light[2].into() } else { 0 };
        let end = |x: i32, down: i32| ellipse(down).map(|reach| (x + ((down * lean) >> 5), reach));
        // Going down, each edge follows the upper ellipse, then a straight side, then the lower ellipse.
        let (side, tilt) = (i32::from(self.side.0), i32::from(self.side.1));
        let edges = || {
            let (first, second) = (down + tilt.abs(), down - tilt.abs());
            if first < 0 || second >= dy {
                let (middle, reach) = if first < 0 { end(0, down) } else { end(dx, down - dy) }?;
                return Some((middle - reach, middle + reach));
            }
            let edge = |past: i32| match past {
                ..0 => end(0, down),
                _ if past >= dy => end(dx, down - dy),
                _ => Some(((past * dx).checked_div(dy)?, side)),
            };
            let (left, right) = (edge(down + tilt)?, edge(down - tilt)?);
            Some((left.0 - left.1, right.0 + right.1))
        };
        let Some((left, right)) = edges() else { return Span::NONE };
        let column = |x: i32| ((i32::from(self.top.0) + x) >> EIGHTHS) + 1;
        let span = Span { start: column(left).max(1), end: column(right).min(last) };
        if span.start < span.end { span } else { Span::NONE }
    }
}
