//! Shapes as the camera sees them.
//!
//! Any shape projects to an ellipse swept along a line, so one small routine finds the ends of any span.
//! Across that outline, light and depth are each a plane plus a bulge, which makes a pixel a few adds.
//! A sprite is one cache line: any larger, and those on a row would not stay in the Playdate's data cache.

use super::gbuffer::Span;
use super::shape::Role;

/// Positions are in eighths of a pixel.
pub const EIGHTHS: u32 = 3;

/// `√(1 - r²)`, both in 256ths.
static CIRCLE: [u8; 256] = include!(concat!(env!("OUT_DIR"), "/circle.rs"));

/// A projected shape. Over it, `across` and `down` each run from -1 to 1, and r² is the sum of their squares.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Sprite {
    /// The centres of the upper and the lower ellipse, as (x, y).
    pub top: (i16, i16),
    pub bottom: (i16, i16),
    pub half_width: i16,
    /// `2¹⁶ / half its height`.
    pub per_half_height: u16,
    /// From either centre to where a straight side touches its ellipse.
    pub side: (i16, i16),
    /// How `across` changes with each pixel of x and of y, in 4096ths. A ball has no change with y, and has `down`.
    pub across: (i16, i16),
    /// At the front of the upper end, in 4096ths of a unit.
    pub depth: u16,
    /// How that changes with each pixel of x and of y, in 16,384ths.
    pub depth_slope: (i16, i16),
    /// How much deeper its edge is than its front, in 512ths.
    pub bulge: u8,
    /// In 16ths of a band: on its axis, then for each unit of `across`, of `down` and of r².
    /// A rod has no `down`, and keeps in that place how far its ellipse leans: x for each y, in 32nds.
    pub light: [i8; 4],
    /// Its material at level 0, and in place of the level, [`Sprite::BALL`] and its [`Role`].
    pub tag: u8,
}

impl Sprite {
    pub const BALL: u8 = 4;

    pub fn is(&self, role: Role) -> bool {
        self.tag & 3 == role as u8
    }

    /// The row above its first span, where the outline begins.
    pub fn first_row(&self) -> i32 {
        let half_height = (1 << 16) / u32::from(self.per_half_height).max(1);
        (((i32::from(self.top.1) - half_height as i32 + 3) >> EIGHTHS) - 1).max(0)
    }

    /// Whether it is over, given its span on row `y`.
    pub fn has_ended(&self, span: Span, y: i32) -> bool {
        span.start > span.end && y << EIGHTHS >= i32::from(self.bottom.1)
    }

    /// Eighths of a pixel from its upper end to the middle of a pixel.
    pub fn offset(&self, x: i32, y: i32) -> (i32, i32) {
        ((x << EIGHTHS) + 4 - i32::from(self.top.0), (y << EIGHTHS) + 4 - i32::from(self.top.1))
    }

    /// The pixels that it covers on row `y`, kept from 1 to `last`.
    #[inline(never)]
    pub fn span(&self, y: i32, last: i32) -> Span {
        let down = (y << EIGHTHS) + 4 - i32::from(self.top.1);
        let (dx, dy) =
            (i32::from(self.bottom.0) - i32::from(self.top.0), i32::from(self.bottom.1) - i32::from(self.top.1));
        let column = |x: i32| ((i32::from(self.top.0) + x + 4) >> EIGHTHS).min(last).max(1);
        let lean = if self.tag & Self::BALL == 0 { self.light[2].into() } else { 0 };
        let reach = |down: i32| {
            let share = CIRCLE.get(((down.unsigned_abs() * u32::from(self.per_half_height)) >> 8) as usize)?;
            let reach = (i32::from(self.half_width) * i32::from(*share) + 128) >> 8;
            Some((((down * lean) >> 5) - reach, ((down * lean) >> 5) + reach))
        };
        let (mut left, mut right) = reach(down).unwrap_or((1 << 20, -1 << 20));
        if dx | dy != 0 {
            if let Some(reach) = reach(down - dy) {
                (left, right) = (left.min(dx + reach.0), right.max(dx + reach.1));
            }
            let mut side = |x: i32, down: i32| {
                if (down as u32) < dy as u32 {
                    let x = x + (down * dx).checked_div(dy).unwrap_or(0);
                    (left, right) = (left.min(x), right.max(x));
                }
            };
            side(self.side.0.into(), down - i32::from(self.side.1));
            side(-i32::from(self.side.0), down + i32::from(self.side.1));
        }
        let span = Span { start: column(left), end: column(right) };
        if span.start < span.end { span } else { Span::NONE }
    }
}
