//! Shapes as the camera sees them.
//!
//! Any shape projects to an ellipse swept along a line, so one small routine finds the ends of any span.
//! Across that outline, light and depth are each a plane plus a bulge, which makes a pixel a few adds.
//! A sprite is 48 bytes, as each word stored costs the Playdate as much as 70 instructions.

use super::gbuffer::Span;
use super::shape::{Model, Role, Shape};
use crate::camera::View;
use crate::num::{Fx, Vec3, reciprocal, sqrt};

/// Positions are in eighths of a pixel.
const EIGHTHS: u32 = 3;
/// No shape is thinner than a pixel, or it would come and go as it moved.
const MIN_RADIUS_PX: Fx = fx!(0.56);
/// The parabola `1 - BULGE × r²` stands in for the height of a ball, `√(1 - r²)`.
const BULGE: Fx = fx!(0.68);

/// Bands of light: what every surface gets, and what it gains by facing each lamp.
const AMBIENT: Fx = fx!(1.0);
const FIRE_BANDS: Fx = fx!(1.9);
const MOON: Vec3 = vec3!(-0.85, 1.35, 0.3);
/// A weak lamp beside the camera, without which the fire would backlight every face.
const FILL: Vec3 = vec3!(-0.45, 0.45, 1.55);
const MOONLIT_FILL: Vec3 = vec3!(0, 0, 0.9);

/// `√(1 - r²)`, both in 256ths.
static CIRCLE: [u8; 256] = include!(concat!(env!("OUT_DIR"), "/circle.rs"));

/// A quantity that varies over a sprite: `base + per_x × dx + per_y × dy + bulge × r²`, where dx and dy
/// are pixels from the sprite's upper end and r is 0 on its axis and 1 at its edge.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub base: i16,
    pub per_x: i16,
    pub per_y: i16,
    pub bulge: i16,
}

/// A projected shape.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// The centres of the upper and the lower ellipse, as (x, y).
    ends: [(i16, i16); 2],
    half_width: i16,
    half_height: i16,
    /// `2¹⁶ / half_height`.
    per_half_height: u16,
    /// From either centre to where a straight side touches its ellipse.
    side: (i16, i16),
    /// Of the sides: x for each y, in 4096ths.
    slope: i32,
    /// r² is `(across.0 × dx + across.1 × dy)² + (down × dy)²`, each in 4096ths.
    pub across: (i16, i16),
    pub down: i16,
    /// In 2048ths of a band.
    pub light: Field,
    /// In 2048ths of a unit; the slopes in 16,384ths.
    pub depth: Field,
    /// Its material at level 0.
    pub surface: u8,
    pub role: Role,
}

impl Sprite {
    /// The row above its first span, where the outline begins.
    pub fn first_row(&self) -> i32 {
        (((i32::from(self.ends[0].1) - i32::from(self.half_height) + 3) >> EIGHTHS) - 1).max(0)
    }

    /// The row below its last span, where the outline ends.
    pub fn last_row(&self) -> i32 {
        (i32::from(self.ends[1].1) + i32::from(self.half_height) + 3) >> EIGHTHS
    }

    /// Eighths of a pixel from its upper end to the middle of a pixel.
    pub fn offset(&self, x: i32, y: i32) -> (i32, i32) {
        ((x << EIGHTHS) + 4 - i32::from(self.ends[0].0), (y << EIGHTHS) + 4 - i32::from(self.ends[0].1))
    }

    /// The pixels that it covers on row `y`.
    #[inline(never)]
    pub fn span(&self, y: i32) -> Span {
        let y = (y << EIGHTHS) + 4;
        let (mut left, mut right) = (i32::from(i16::MAX), i32::from(i16::MIN));
        let [(top_x, top_y), (bottom_x, bottom_y)] = self.ends.map(|(x, y)| (i32::from(x), i32::from(y)));
        let mut include = |from: i32, to: i32| (left, right) = (left.min(from), right.max(to));

        let mut ellipse = |x: i32, centre_y: i32| {
            let down = ((y - centre_y).unsigned_abs() * u32::from(self.per_half_height)) >> 8;
            if let Some(&share) = CIRCLE.get(down as usize) {
                let reach = (i32::from(self.half_width) * i32::from(share) + 128) >> 8;
                include(x - reach, x + reach);
            }
        };
        ellipse(top_x, top_y);
        if self.ends[0] != self.ends[1] {
            ellipse(bottom_x, bottom_y);
            let (side_x, side_y) = (i32::from(self.side.0), i32::from(self.side.1));
            let mut side = |x: i32, from_y: i32| {
                let down = y - from_y;
                if (down as u32) < (bottom_y - top_y) as u32 {
                    let x = x + ((down * self.slope) >> 12);
                    include(x, x);
                }
            };
            side(top_x + side_x, top_y + side_y);
            side(top_x - side_x, top_y - side_y);
        }
        Span { start: ((left + 4) >> EIGHTHS) as i16, end: ((right + 4) >> EIGHTHS) as i16 }
    }
}

/// The top bits of a number, as many as fit.
fn narrow(value: Fx, fraction_bits: u32) -> i16 {
    (value.to_bits() >> (16 - fraction_bits)).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

fn sprite(shape: &Shape, light: Vec3, view: &View) -> Sprite {
    let mut seen = [view.see(shape.from.into()); 2];
    if shape.to != shape.from {
        seen[1] = view.see(shape.to.into());
        if seen[1].y > seen[0].y {
            seen.swap(0, 1);
        }
    }
    let ends = seen.each_ref().map(|end| {
        let (x, y) = view.pixel(end);
        (narrow(x, EIGHTHS), narrow(y, EIGHTHS))
    });
    let radius = Fx::from_bits(i32::from(shape.radius) << 4);
    let half_width = (radius * view.unit_px * (seen[0].growth + seen[1].growth) / 2).max(MIN_RADIUS_PX);
    let half_height = if shape.squash == 128 {
        half_width
    } else {
        let upright = view.cos_pitch * Fx::from_bits(i32::from(shape.squash) << 9);
        (half_width * sqrt(upright * upright + view.sin_pitch * view.sin_pitch)).max(MIN_RADIUS_PX)
    };

    let (dx, dy) = (i32::from(ends[1].0) - i32::from(ends[0].0), i32::from(ends[1].1) - i32::from(ends[0].1));
    let length_px = sqrt(Fx::from_bits(dx * dx + dy * dy)) << (8 - EIGHTHS);
    let (per_width, per_height) = (reciprocal(half_width), reciprocal(half_height));
    let per_length = reciprocal(length_px.max(fx!(0.125)));
    let along = ((per_length * dx) >> EIGHTHS, (per_length * dy) >> EIGHTHS);
    let side = (half_width * along.1, -half_height * along.0);

    // A stub is shaded as a ball round its middle, a rod by the distance from its axis.
    let is_rod = length_px > half_width;
    let across = if is_rod { (along.1 * per_width, -along.0 * per_height) } else { (per_width, Fx::ZERO) };
    let down = if is_rod { Fx::ZERO } else { per_height };
    let sideways = if is_rod { light.x * along.1 + light.y * along.0 } else { light.x };
    let depth_per_px = (seen[1].depth - seen[0].depth) * per_length.min(per_width);

    let tint = Fx::from_bits(i32::from(shape.tint) << 12);
    Sprite {
        ends,
        half_width: narrow(half_width + fx!(0.06), EIGHTHS),
        half_height: narrow(half_height, EIGHTHS),
        per_half_height: (per_height.to_bits() >> EIGHTHS) as u16 + 1,
        side: (narrow(side.0 + fx!(0.06), EIGHTHS), narrow(side.1 + fx!(0.06), EIGHTHS)),
        slope: (dx << 12) / dy.max(1),
        across: (narrow(across.0, 12), narrow(across.1, 12)),
        down: narrow(down, 12),
        light: Field {
            base: narrow(AMBIENT + tint + light.z, 11),
            per_x: narrow(sideways * across.0, 11),
            per_y: narrow(sideways * across.1 - light.y * down, 11),
            bulge: narrow(-light.z * BULGE, 11),
        },
        depth: Field {
            base: narrow(seen[0].depth - radius, 11),
            per_x: narrow(depth_per_px * along.0, 14),
            per_y: narrow(depth_per_px * along.1, 14),
            bulge: narrow(radius * BULGE, 11),
        },
        surface: shape.material.surface(0),
        role: shape.role,
    }
}

/// Projects every shape that shows.
#[inline(never)]
pub fn project(model: &Model, lit: bool, view: &View, mut keep: impl FnMut(Sprite)) {
    let moonlight = view.turn(MOON) + MOONLIT_FILL;
    for shape in &model.shapes {
        if view.unit_px < shape.min_unit_px || (shape.role == Role::Shadow && !lit) {
            continue;
        }
        let light = if lit { view.turn(shape.light.into()) * FIRE_BANDS + FILL } else { moonlight };
        keep(sprite(shape, light, view));
    }
}
