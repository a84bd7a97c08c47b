//! The sprite of a flat, convex quad.
//!
//! Depth is not linear across the picture, but its reciprocal, closeness, is. So a quad keeps a plane of closeness.
//! Its body is drawn about a pixel's worth nearer than that plane, and its outline as much farther. Then, however
//! steeply two quads meet, each one's body hides the other's outline along the edge that they share.

use super::gbuffer::{Depth, PADDING, Span};
use crate::num::{Fx, Xy, reciprocal};
use crate::picture::surface::Surface;
use core::ops::Range;
use fixed::types::{I4F28, I14F2, U0F16, U4F4};

/// A place in the picture, to a quarter of a pixel. Corners can be further outside it than eighths would reach.
type Pixels = I14F2;
const QUARTERS: u32 = Pixels::FRAC_NBITS;
/// Corners are kept within this many pixels of the picture's first, so that products of their distances fit.
const FARTHEST_CORNER_PX: Fx = fx!(6000);
/// One over a depth.
pub type Closeness = I4F28;
/// A slope has at most this many bits. Only a quad that is far thinner than a pixel would have more.
const SLOPE_BITS: u32 = 25;
/// How many quarters of a pixel the body and the outline are from the plane: a pixel, and the corners' rounding.
const BIAS_QUARTERS: i32 = 6;
/// Along a row, depth is taken to be straight for as long as it changes by less than this.
const STRAIGHT_DEPTH: Fx = fx!(0.125);
/// And for no more than 2 to the power of this many pixels.
const MAX_STRIDE_LOG2: u32 = 8;

#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub struct Quad {
    /// Its closeness at the first corner.
    closeness: U0F16,
    /// In order round it, from the middle of the first pixel of a padded picture.
    corners: [Xy<Pixels>; 4],
    /// How its closeness changes with each quarter of a pixel.
    slope: Xy<Closeness>,
    /// No part of it lies outside these depths, however steep its plane.
    nearest: U4F4,
    farthest: U4F4,
    /// Depth is worked out once in 2 to the power of this many pixels of a row.
    pub stride_log2: u8,
    pub surface: Surface,
}

/// A corner as the camera sees it.
#[derive(Clone, Copy)]
pub struct Corner {
    place: Xy<Pixels>,
    depth: Fx,
}

impl Corner {
    /// From pixels right of and below the picture's top left corner.
    pub fn new((x, y): (Fx, Fx), depth: Fx) -> Self {
        // Half of a quarter is added so as to round.
        let snap = |px: Fx| Pixels::wrapping_from_num(px.clamp(-FARTHEST_CORNER_PX, FARTHEST_CORNER_PX) - fx!(0.375));
        Self { place: Xy { x: snap(x + Fx::from_num(PADDING)), y: snap(y) }, depth: depth.clamp(fx!(1.5), fx!(15)) }
    }
}

/// Twice the area within some corners, in square quarters. It is positive if they run anticlockwise in the picture.
#[inline(always)]
pub fn twice_area(corners: &[Corner; 4]) -> i64 {
    let [first, second] = diagonals(corners);
    first.y * second.x - first.x * second.y
}

#[inline(always)]
fn diagonals(corners: &[Corner; 4]) -> [Xy<i64>; 2] {
    let from = |index: usize| {
        let start = corners[index].place.bits();
        let end = corners[index + 2].place.bits();
        Xy { x: (end.x - start.x).into(), y: (end.y - start.y).into() }
    };
    [from(0), from(1)]
}

/// The slope of the plane along which both diagonals run.
#[inline(always)]
fn slope(corners: &[Corner; 4]) -> Xy<Closeness> {
    let gain =
        |index: usize| i64::from((reciprocal(corners[index + 2].depth) - reciprocal(corners[index].depth)).to_bits());
    let [first, second] = diagonals(corners);
    let area = twice_area(corners);
    // Dividing by the area's top 16 bits spares a slow 64-bit divide.
    let zeros = area.unsigned_abs().leading_zeros();
    let per_area = i64::from(u32::MAX / (((area.unsigned_abs() << zeros) >> 48) as u32).max(1)) * area.signum();
    let x = (gain(1) * first.y - gain(0) * second.y) * per_area;
    let y = (gain(0) * second.x - gain(1) * first.x) * per_area;
    let exact_shift = 32 + 48 - zeros - (Closeness::FRAC_NBITS - Fx::FRAC_NBITS);
    let bits = i64::BITS - (x.abs() | y.abs()).leading_zeros();
    let shift = exact_shift.max(bits.saturating_sub(SLOPE_BITS));
    Xy { x: Closeness::from_bits((x >> shift) as i32), y: Closeness::from_bits((y >> shift) as i32) }
}

impl Quad {
    pub const EMPTY: Self = Self {
        closeness: U0F16::ZERO,
        corners: [Xy { x: Pixels::ZERO, y: Pixels::ZERO }; 4],
        slope: Xy { x: Closeness::ZERO, y: Closeness::ZERO },
        nearest: U4F4::ZERO,
        farthest: U4F4::ZERO,
        stride_log2: 0,
        surface: Surface::NOTHING,
    };

    /// The corners must enclose some area.
    #[inline(always)]
    pub fn new(corners: &[Corner; 4], surface: Surface) -> Self {
        let slope = slope(corners);
        let nearest = corners.iter().fold(Fx::MAX, |nearest, corner| nearest.min(corner.depth));
        let farthest = corners.iter().fold(Fx::ZERO, |farthest, corner| farthest.max(corner.depth));
        // Depth changes by its own square times the change in closeness.
        let straight = Closeness::wrapping_from_num(STRAIGHT_DEPTH * reciprocal(farthest * farthest));
        let straight_px = straight.to_bits() / (slope.x.to_bits().abs() << QUARTERS).max(1);
        Self {
            closeness: U0F16::wrapping_from_num(reciprocal(corners[0].depth)),
            corners: [corners[0].place, corners[1].place, corners[2].place, corners[3].place],
            slope,
            nearest: U4F4::wrapping_from_num(nearest),
            farthest: U4F4::wrapping_from_num(farthest) + U4F4::DELTA,
            stride_log2: straight_px.max(1).ilog2().min(MAX_STRIDE_LOG2) as u8,
            surface,
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<i32> {
        let mut top = i32::MAX;
        let mut bottom = i32::MIN;
        for corner in &self.corners {
            top = top.min(corner.bits().y);
            bottom = bottom.max(corner.bits().y);
        }
        (top - 1) >> QUARTERS..((bottom - 1) >> QUARTERS) + 2
    }

    /// The pixels that it covers on row `y`.
    /// An edge is always followed downward, so two quads that share it agree on every pixel.
    #[inline(always)]
    pub fn span(&self, y: i32) -> Span {
        let y = y << QUARTERS;
        let mut span = Span::NONE;
        let mut previous = self.corners[3].bits();
        // The hint keeps the loop from being unrolled, which would cost more than all of the room that is left.
        for corner in core::hint::black_box(&self.corners[..]) {
            let corner = corner.bits();
            if (previous.y <= y) != (corner.y <= y) {
                let (upper, lower) = if previous.y < corner.y { (previous, corner) } else { (corner, previous) };
                let run = ((y - upper.y) * (lower.x - upper.x)) / (lower.y - upper.y).max(1);
                let column = ((upper.x + run) >> QUARTERS) + 1;
                span = span.join(Span { start: column, end: column });
            }
            previous = corner;
        }
        span
    }

    /// Its plane at column 0 of a row, and the change with each column. Far from the quad, these wrap.
    #[inline(always)]
    pub fn plane(&self, y: i32) -> (Closeness, Closeness) {
        let corner = self.corners[0].bits();
        let slope = self.slope;
        let down = slope.y.wrapping_mul_int((y << QUARTERS) - corner.y);
        let first = Closeness::from_num(self.closeness).wrapping_add(down);
        (first.wrapping_sub(slope.x.wrapping_mul_int(corner.x)), slope.x << QUARTERS)
    }

    /// How much closer than its plane its body is drawn.
    #[inline(always)]
    pub fn bias(&self) -> Closeness {
        let slope = self.slope;
        slope.x.abs().max(slope.y.abs()) * BIAS_QUARTERS
    }

    /// The depth at which it has this closeness, or the nearest to that which it reaches.
    #[inline(always)]
    pub fn depth(&self, closeness: Closeness) -> Depth {
        // With 20 fraction bits in the divisor, the quotient has 12.
        let depth = u32::MAX / (closeness.to_bits() >> 8).max(1) as u32;
        let limit = |depth: U4F4| u32::from(depth.to_bits()) << 8;
        Depth::from_bits(depth.max(limit(self.nearest)).min(limit(self.farthest)) << 16)
    }
}
