//! The mound of ash: a low paraboloid, painted from a map that `build/ash.rs` bakes.
//!
//! The rays of one row cut a paraboloid in a curve that is a circle when seen from above. A few points
//! on that circle are projected, and depth and map position run straight between them. The points are the
//! same from all round, so they are only worked out again when the camera tilts or zooms.

use super::gbuffer::{Depth, DepthStep, PADDING, Pixel, Span};
use crate::num::{Fx, reciprocal, sqrt};
use crate::picture::camera::{Eye, Rays, View};
use crate::picture::surface::Surface;
use core::ops::Range;

/// 128 × 128 texels of 4 bits, each a surface counted from ash at level 0. They lie in strips a word wide, so
/// that a cache line is 8 × 8 and serves a row that crosses it in any direction. Each strip has a spare line
/// at its end, which keeps neighbours apart in the cache.
type Map = [[u32; 128 + 8]; 16];
/// A coarse map and a fine one.
static MAPS: Aligned = Aligned(include!(concat!(env!("OUT_DIR"), "/ash.rs")));
#[repr(align(32))]
struct Aligned([Map; 2]);
const FINE_MIN_UNIT_PX: Fx = fx!(30);
/// From here up a texel is over a pixel wide, and one look at the map serves two pixels.
const PAIRED_MIN_UNIT_PX: Fx = fx!(60);
/// Shares of the curve's half width. They crowd toward its ends, where it bends most.
const SHARES: [Fx; 4] = [fx!(0), fx!(0.5), fx!(0.87), fx!(1)];

/// A point on the curve, right of the middle; its mirror image is on the curve too. These are the pixels from
/// the middle, and then its depth, x and nearness, in 4096ths of a unit.
type Knot = [u16; 4];
/// The knots of one row.
pub type Slice = [Knot; SHARES.len()];

/// The ash under a fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mound {
    pub radius: Fx,
    pub height: Fx,
}

/// One look at the map serves 2 to the power of this many pixels.
fn stride(view: &View) -> u8 {
    u8::from(view.unit_px >= PAIRED_MIN_UNIT_PX)
}

impl Mound {
    /// Too small to see.
    pub const NONE: Self = Self { radius: fx!(0.02), height: fx!(0.01) };

    /// How high the ground is, this far from the middle.
    pub fn height_at(self, distance: Fx) -> Fx {
        let share = (distance * reciprocal(self.radius)).min(Fx::ONE);
        self.height * (Fx::ONE - share * share)
    }

    /// Fills in the slices of the rows that cross it, and returns those rows.
    #[inline(never)]
    pub(super) fn slice(self, eye: &Eye, slices: &mut [Slice]) -> Range<usize> {
        let half_spread = self.radius * self.radius * reciprocal(self.height) / 2;
        let mut rows = 0..0;
        for (y, slot) in slices.iter_mut().enumerate() {
            match self.knots(eye, eye.rays(2 * y as i32 + 1), half_spread) {
                Some(knots) => {
                    *slot = knots;
                    rows = if rows.is_empty() { y } else { rows.start }..y + 1;
                }
                None if rows.is_empty() => {}
                None => break,
            }
        }
        rows
    }

    /// `half_spread` is half of radius² / height.
    fn knots(self, eye: &Eye, rays: Rays, half_spread: Fx) -> Option<Slice> {
        if rays.fall < fx!(0.02) || rays.run < fx!(0.04) {
            return None;
        }
        let floor_nearness = eye.nearness - eye.height * reciprocal(rays.fall) * rays.run;
        let per_run = reciprocal(rays.run);
        // The circle is centred at nearness `-back`; the rays meet the floor `ahead` of that.
        let back = rays.fall * per_run * half_spread;
        if floor_nearness >= self.radius || back > fx!(100) {
            return None;
        }
        let ahead = (floor_nearness + back).max(Fx::ZERO);
        let radius_squared = back * (back + floor_nearness * 2) + self.radius * self.radius;
        if radius_squared <= ahead * ahead {
            return None;
        }

        let half_width = sqrt(radius_squared - ahead * ahead);
        let stride = stride(eye.view);
        Some(SHARES.map(|share| {
            let x = half_width * share;
            let nearness = sqrt(radius_squared - x * x) - back;
            let depth = (eye.nearness - nearness) * per_run;
            let looks = (((x * reciprocal(depth) * eye.focal_px).to_bits() >> stride) + 0x8000) >> 16;
            let narrow = |value: Fx| (value.to_bits() >> 4) as u16;
            [(looks << stride) as u16, narrow(depth), narrow(x), narrow(nearness)]
        }))
    }

    pub(super) fn turned(self, view: &View) -> Turned {
        let to_map = |part: Fx| (part * reciprocal(self.radius) * fx!(0.495)).to_bits() << 4;
        Turned {
            // Pairs of pixels begin on even columns, so that they line up from row to row.
            centre: (view.stage.centre.0 + PADDING) >> stride(view) << stride(view),
            turn: (to_map(view.sin_yaw), to_map(view.cos_yaw)),
            map: &MAPS.0[usize::from(view.unit_px >= FINE_MIN_UNIT_PX)],
            stride: stride(view),
        }
    }
}

/// The map, as it lies under one view.
pub(super) struct Turned {
    /// The middle column, in a padded row.
    centre: i32,
    /// The sine and cosine of the yaw, scaled from a knot's units to the map, which is 2³² across.
    turn: (i32, i32),
    map: &'static Map,
    stride: u8,
}

impl Turned {
    /// Draws into a clear row, and returns what it covered.
    #[inline(never)]
    pub fn draw(&self, slice: &Slice, row: &mut [u32]) -> Span {
        let [reach, ..] = slice[SHARES.len() - 1].map(i32::from);
        let (sin, cos) = self.turn;
        let mut column = i32::MAX;
        let mut place = [0i32; 3];
        for index in 1 - SHARES.len() as i32..SHARES.len() as i32 {
            let [pixels, depth, x, nearness] = slice[index.unsigned_abs() as usize % SHARES.len()];
            let side = index >> 31 | 1;
            let nearness = i32::from(nearness as i16);
            let next_column = self.centre + i32::from(pixels) * side;
            let x = i32::from(x) * side;
            let on_map = |a: i32, b: i32| a.wrapping_mul(cos).wrapping_add(b.wrapping_mul(sin)) ^ i32::MIN;
            let next = [i32::from(depth) << 16, on_map(x, nearness), on_map(nearness, -x)];
            let start = column.max(0);
            if let Some(pixels) = (Span { start, end: next_column.min(row.len() as i32) }).of(row) {
                let per_pixel = i64::from(i32::MAX / (next_column - column).max(1));
                let steps = [0, 1, 2]
                    .map(|part| (((i64::from(next[part].wrapping_sub(place[part])) * per_pixel) >> 32) as i32) << 1);
                let first = [0, 1, 2].map(|part| place[part].wrapping_add(steps[part].wrapping_mul(start - column)));
                self.look_along(pixels, first.map(|part| part as u32), steps.map(|step| (step as u32) << self.stride));
            }
            column = next_column;
            place = next;
        }
        Span { start: self.centre - reach, end: self.centre + reach }
    }

    /// Walks over the map from a depth and a place on it, by these steps.
    #[inline(always)]
    fn look_along(&self, pixels: &mut [u32], [depth, mut u, mut v]: [u32; 3], [depth_step, u_step, v_step]: [u32; 3]) {
        let mut ash = Pixel::new(Depth::from_bits(depth), Surface::ash(0));
        let mut next = || {
            let texel = self.map[(u >> 28) as usize][(v >> 25) as usize] >> (u >> 23 & 28) & 15;
            let pixel = ash.0 | texel;
            ash = ash.deeper(DepthStep::from_bits(depth_step as i32));
            u = u.wrapping_add(u_step);
            v = v.wrapping_add(v_step);
            pixel
        };
        if self.stride == 0 {
            for pixel in pixels {
                *pixel = next();
            }
        } else {
            for pair in pixels.as_chunks_mut().0 {
                *pair = [next(); 2];
            }
        }
    }
}
