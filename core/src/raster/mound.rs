//! The mound of ash: a low paraboloid, painted from a map that `build/ash.rs` bakes.
//!
//! The rays of one row cut a paraboloid in a curve that is a circle when seen from above. A few points
//! on that circle are projected, and depth and map position run straight between them.

use super::gbuffer::{self, DEPTH, Span, depth_bits};
use super::{Eye, Rays};
use crate::light::Material;
use crate::num::{Fx, reciprocal, sqrt};

/// A coarse and a fine map of 128 × 128 texels, in tiles of 8 × 4 so that a cache line serves a row that
/// crosses it in any direction. A texel is a surface counted from ash at level 0, or `BARE`.
static MAPS: [[u8; 128 * 128]; 2] = include!(concat!(env!("OUT_DIR"), "/ash.rs"));
const BARE: u8 = 0xFF;
const FINE_MIN_UNIT_PX: Fx = fx!(30);
/// Shares of the curve's half width. They crowd toward its ends, where it bends most.
const KNOTS: [Fx; 9] = [fx!(-1), fx!(-0.93), fx!(-0.72), fx!(-0.4), fx!(0), fx!(0.4), fx!(0.72), fx!(0.93), fx!(1)];

/// The ash under a fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mound {
    pub radius: Fx,
    pub height: Fx,
}

impl Mound {
    /// How high the ground is, this far from the middle.
    pub fn height_at(self, distance: Fx) -> Fx {
        let share = (distance * reciprocal(self.radius)).min(Fx::ONE);
        self.height * (Fx::ONE - share * share)
    }

    /// Draws one row over the floor, and returns the columns now in use.
    #[inline(never)]
    pub(super) fn draw(self, eye: &Eye, rays: Rays, row: &mut [u32], used: Span) -> Span {
        if rays.fall < fx!(0.02) || rays.run < fx!(0.04) {
            return used;
        }
        let floor_nearness = eye.nearness - eye.height * reciprocal(rays.fall) * rays.run;
        let per_run = reciprocal(rays.run);
        // The circle is centred at nearness `-back`; the rays meet the floor `ahead` of that.
        let spread = self.radius * self.radius * reciprocal(self.height);
        let back = rays.fall * per_run * spread / 2;
        if floor_nearness >= self.radius || back > 100 {
            return used;
        }
        let ahead = (floor_nearness + back).max(Fx::ZERO);
        let radius_squared = back * back + self.radius * self.radius + back * floor_nearness * 2;
        let half_width = sqrt(radius_squared - ahead * ahead);
        if half_width == 0 {
            return used;
        }

        let view = eye.view;
        let map = &MAPS[usize::from(view.unit_px >= FINE_MIN_UNIT_PX)];
        // Map coordinates are 32 bits across the whole map, so they wrap instead of straying.
        let to_map = reciprocal(self.radius) * fx!(0.99);
        let on_map = |along: Fx| ((along * to_map).to_bits() << 15) ^ i32::MIN;
        let (mut used, mut last) = (used, None);
        for share in KNOTS {
            let x = half_width * share;
            let nearness = sqrt(radius_squared - x * x) - back;
            let depth = (eye.nearness - nearness) * per_run;
            let column = view.stage.centre.0 + (((x * reciprocal(depth) * eye.focal_px).to_bits() + 0x8000) >> 16);
            let point = [
                depth_bits(depth) as i32,
                on_map(x * view.cos_yaw + nearness * view.sin_yaw),
                on_map(nearness * view.cos_yaw - x * view.sin_yaw),
            ];
            let Some((start, from)) = last.replace((column, point)) else { continue };
            let span = Span::new(start, column).within(row.len() as i32);
            if !span.is_empty() {
                used = gbuffer::extend_with_sky(row, used, span);
                let step = [0, 1, 2].map(|part| point[part].wrapping_sub(from[part]) / (column - start));
                let skipped = i32::from(span.start) - start;
                let first = [0, 1, 2].map(|part| from[part].wrapping_add(step[part].wrapping_mul(skipped)));
                paint(span.of(row), map, first, step);
            }
        }
        used
    }
}

#[inline(never)]
fn paint(pixels: &mut [u32], map: &[u8; 128 * 128], [depth, u, v]: [i32; 3], step: [i32; 3]) {
    let (mut depth, mut u, mut v) = (depth as u32, u as u32, v as u32);
    for pixel in pixels {
        let texel = map[(v >> 27 << 9 | u >> 28 << 5 | (v >> 25 & 3) << 3 | u >> 25 & 7) as usize];
        if texel != BARE {
            *pixel = (depth & DEPTH) + u32::from(Material::Ash.surface(0)) + u32::from(texel);
        }
        depth = depth.wrapping_add_signed(step[0]);
        u = u.wrapping_add_signed(step[1]);
        v = v.wrapping_add_signed(step[2]);
    }
}
