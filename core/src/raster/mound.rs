//! The mound of ash: a low paraboloid, painted from a map that `build/ash.rs` bakes.
//!
//! The rays of one row cut a paraboloid in a curve that is a circle when seen from above. A few points
//! on that circle are projected, and depth and map position run straight between them.

use super::gbuffer::{CLEAR, DEPTH, PADDING, Span, depth_bits};
use crate::camera::{Eye, Rays};
use crate::light::Material;
use crate::num::{Fx, reciprocal, sqrt};

/// 128 × 128 texels of 4 bits, in tiles of 8 × 8 so that a cache line serves a row that crosses it in any
/// direction. A word is one row of a tile. A texel is a surface counted from ash at level 0, or `BARE`.
type Map = [u32; 128 * 128 / 8];
/// A coarse map and a fine one.
static MAPS: Aligned = Aligned(include!(concat!(env!("OUT_DIR"), "/ash.rs")));
#[repr(align(32))]
struct Aligned([Map; 2]);
const BARE: u32 = 15;
const FINE_MIN_UNIT_PX: Fx = fx!(30);
/// From here up a texel is over a pixel wide, and one look at the map serves two pixels.
const PAIRED_MIN_UNIT_PX: Fx = fx!(60);
/// Shares of the curve's half width. They crowd toward its ends, where it bends most.
const KNOTS: [Fx; 4] = [fx!(0), fx!(0.5), fx!(0.87), fx!(1)];

/// The ash under a fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mound {
    pub radius: Fx,
    pub height: Fx,
    /// Whether the floor round it is flagstones, or bare earth.
    pub is_paved: bool,
}

/// A mound as one eye sees it, ready to be cut into rows.
pub(super) struct Slicer<'a> {
    pub eye: &'a Eye<'a>,
    /// The middle column, in a padded row.
    centre: i32,
    radius: Fx,
    /// Half of radius² / height.
    half_spread: Fx,
    /// The sine and cosine of the yaw, scaled from world units to the map, which is 2³² across.
    turn: (i32, i32),
    map: &'static Map,
    is_paired: bool,
}

impl Mound {
    /// How high the ground is, this far from the middle.
    pub fn height_at(self, distance: Fx) -> Fx {
        let share = (distance * reciprocal(self.radius)).min(Fx::ONE);
        self.height * (Fx::ONE - share * share)
    }

    pub(super) fn seen_by<'a>(self, eye: &'a Eye) -> Slicer<'a> {
        let to_map = |part: Fx| (part * reciprocal(self.radius) * fx!(0.495)).to_bits();
        Slicer {
            eye,
            centre: eye.view.stage.centre.0 + PADDING,
            radius: self.radius,
            half_spread: self.radius * self.radius * reciprocal(self.height) / 2,
            turn: (to_map(eye.view.sin_yaw), to_map(eye.view.cos_yaw)),
            map: &MAPS.0[usize::from(eye.view.unit_px >= FINE_MIN_UNIT_PX)],
            is_paired: eye.view.unit_px >= PAIRED_MIN_UNIT_PX,
        }
    }
}

/// A point on the curve, to the right of the middle. Its mirror image is on the curve too.
#[derive(Clone, Copy, Default)]
struct Knot {
    pixels: i32,
    depth: i32,
    x: i32,
    nearness: i32,
}

impl Slicer<'_> {
    /// Draws into a clear row, and returns what it covered.
    #[inline(never)]
    pub fn draw(&self, rays: Rays, row: &mut [u32]) -> Span {
        let eye = self.eye;
        if rays.fall < fx!(0.02) || rays.run < fx!(0.04) {
            return Span::NONE;
        }
        let floor_nearness = eye.nearness - eye.height * reciprocal(rays.fall) * rays.run;
        let per_run = reciprocal(rays.run);
        // The circle is centred at nearness `-back`; the rays meet the floor `ahead` of that.
        let back = rays.fall * per_run * self.half_spread;
        if floor_nearness >= self.radius || back > fx!(100) {
            return Span::NONE;
        }
        let ahead = (floor_nearness + back).max(Fx::ZERO);
        let radius_squared = back * (back + floor_nearness * 2) + self.radius * self.radius;
        if radius_squared <= ahead * ahead {
            return Span::NONE;
        }

        let half_width = sqrt(radius_squared - ahead * ahead);
        let mut inner = Knot::default();
        for share in &KNOTS {
            let x = half_width * share;
            let nearness = sqrt(radius_squared - x * x) - back;
            let depth = (eye.nearness - nearness) * per_run;
            let pixels = ((x * reciprocal(depth) * eye.focal_px).to_bits() + 0x8000) >> 16;
            let outer = Knot { pixels, depth: depth_bits(depth) as i32, x: x.to_bits(), nearness: nearness.to_bits() };
            if outer.pixels > inner.pixels {
                self.stretch(row, &inner, &outer);
                let mirrored = |knot: &Knot| Knot { pixels: -knot.pixels, x: -knot.x, ..*knot };
                self.stretch(row, &mirrored(&outer), &mirrored(&inner));
            }
            inner = outer;
        }
        Span { start: self.centre - inner.pixels - 1, end: self.centre + inner.pixels }
    }

    #[inline(never)]
    fn stretch(&self, row: &mut [u32], left: &Knot, right: &Knot) {
        // Pairs of pixels begin on even columns, so that they line up from row to row.
        let even = !i32::from(self.is_paired);
        let (from, to) = ((self.centre + left.pixels) & even, (self.centre + right.pixels) & even);
        let start = from.max(0);
        let Some(pixels) = (Span { start, end: to.min(row.len() as i32) }).of(row) else { return };
        let line = |a: i32, b: i32| {
            let step = b.wrapping_sub(a) / (to - from).max(1);
            (a.wrapping_add(step.wrapping_mul(start - from)), step << u8::from(self.is_paired))
        };
        let (depth, x, near) =
            (line(left.depth, right.depth), line(left.x, right.x), line(left.nearness, right.nearness));
        let (sin, cos) = self.turn;
        let on_map = |a: i32, b: i32| a.wrapping_mul(cos).wrapping_add(b.wrapping_mul(sin)) as u32;
        let (mut u, mut v) = (on_map(x.0, near.0) ^ 1 << 31, on_map(near.0, -x.0) ^ 1 << 31);
        let (u_step, v_step, depth_step) = (on_map(x.1, near.1), on_map(near.1, -x.1), depth.1 as u32 & DEPTH);
        let mut ash = depth.0 as u32 & DEPTH | u32::from(Material::Ash.surface(0));

        let mut next = || {
            let texel = self.map[(v >> 28 << 7 | u >> 28 << 3 | v >> 25 & 7) as usize] >> (u >> 23 & 28) & 15;
            let pixel = if texel == BARE { CLEAR } else { ash + texel };
            (ash, u, v) = (ash.wrapping_add(depth_step), u.wrapping_add(u_step), v.wrapping_add(v_step));
            pixel
        };
        match self.is_paired {
            true => pixels.as_chunks_mut().0.iter_mut().for_each(|pair| *pair = [next(); 2]),
            false => pixels.iter_mut().for_each(|pixel| *pixel = next()),
        }
    }
}
