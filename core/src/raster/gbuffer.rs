//! One row of the G-buffer, and what sprites do to it.
//!
//! A pixel is a word: 24 bits of depth above a byte of surface (material and level of light).
//! With depth on top, comparing two words is the depth test.

use super::shape::Role;
use super::sprite::{Field, Sprite};
use crate::ink::Ink;
use crate::light::{FIRST_DARK_SURFACE, Material};
use crate::num::Fx;

pub const DEPTH: u32 = 0xFFFF_FF00;
/// Nothing here: the floor or the sky shows through.
pub const CLEAR: u32 = DEPTH;
const LEVEL: u32 = 7;
/// The surfaces of [`Material::Night`] are the inks of the same name.
const OUTLINE: u32 = Ink::OUTLINE.0 as u32;
const RIM: u32 = Ink::RIM.0 as u32;
/// An outline stands this far behind its shape's edge, so that shapes which meet have none between them.
const OUTLINE_SETBACK: u32 = depth_bits(fx!(0.035));
/// A marking reaches this much further than its own radius to find a surface.
const MARKING_REACH: u32 = depth_bits(fx!(0.03));
const FLOOR_IN_SHADOW: u32 = CLEAR | Material::Floor.surface(3) as u32;

/// A depth under 16 units, placed as in a pixel.
pub const fn depth_bits(depth: Fx) -> u32 {
    (depth.to_bits() as u32) << 12
}

/// Columns `start..end` of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: i16,
    pub end: i16,
}

impl Span {
    /// Empty, and so far inside out that joining it to another span changes nothing.
    pub const NONE: Self = Self { start: 4096, end: -4096 };

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// The pixels of `row` from `start` to `end`, as far as it has them, and the column of the first.
#[inline(always)]
pub fn clipped(row: &mut [u32], start: i32, end: i32) -> Option<(&mut [u32], i32)> {
    let (start, end) = (start.max(0), end.min(row.len() as i32));
    if start < end { Some((row.get_mut(start as usize..end as usize)?, start)) } else { None }
}

impl Field {
    /// Its flat part, at an offset in eighths of a pixel, with its base and slopes shifted to agree.
    #[inline(always)]
    fn plane(&self, (dx, dy): (i32, i32), base_shift: u32, slope_shift: u32) -> i32 {
        let slopes = i32::from(self.per_x) * dx + i32::from(self.per_y) * dy;
        (i32::from(self.base) << base_shift).wrapping_add(slopes << (slope_shift - 3))
    }
}

/// Draws one row of a solid and its outline, given its spans above, on and below the row. Returns what it covered.
///
/// The rule for outlines is that where two neighbouring pixels show different things, the farther is an
/// outline. Comparing every pixel with four others is too slow. Instead each solid wears a skirt one
/// pixel wide, at the depth of its edge, and the depth test hides the skirt wherever the rule would.
#[inline(always)]
pub fn draw_solid(row: &mut [u32], sprite: &Sprite, [above, here, below]: [Span; 3], y: i32) -> Span {
    let reach = Span { start: here.start - 1, end: here.end + 1 }.join(above).join(below);
    if let Some((pixels, start)) = clipped(row, reach.start.into(), reach.end.into()) {
        let before = ((i32::from(here.start) - start).max(0) as usize).min(pixels.len());
        let (left, rest) = pixels.split_at_mut(before);
        let start = start + before as i32;
        let (body, right) = rest.split_at_mut(((i32::from(here.end) - start).max(0) as usize).min(rest.len()));
        draw_parts(sprite, sprite.offset(start, y), left, body, right);
    }
    reach
}

#[inline(always)]
fn draw_parts(sprite: &Sprite, offset: (i32, i32), left: &mut [u32], body: &mut [u32], right: &mut [u32]) {
    // Depth has 28 fraction bits.
    let (flat, step) = (sprite.depth.plane(offset, 17, 14) as u32, (i32::from(sprite.depth.per_x) << 14) as u32);
    let edge = if sprite.surface >= FIRST_DARK_SURFACE { RIM } else { OUTLINE };
    let rim = flat.wrapping_add(((sprite.depth.bulge as u32) << 17) + OUTLINE_SETBACK) & DEPTH | edge;
    let skirt = |pixels: &mut [u32], from: u32| {
        let mut outline = rim.wrapping_add(step.wrapping_mul(from));
        for pixel in pixels {
            *pixel = outline.min(*pixel);
            outline = outline.wrapping_add(step);
        }
    };
    skirt(left, (left.len() as u32).wrapping_neg());
    skirt(right, body.len() as u32);
    if body.is_empty() {
        return;
    }

    // r² is a parabola along the row, so light and depth are too: each takes two adds a pixel.
    let (across_step, down) = (i32::from(sprite.across.0), (i32::from(sprite.down) * offset.1) >> 3);
    let across = (across_step * offset.0 + i32::from(sprite.across.1) * offset.1) >> 3;
    let curve = across_step * across_step;
    // These have 17 fraction bits, bulges 11, and so their products 28. Light is cut back to 22.
    let squared = [across * across + down * down, 2 * across * across_step + curve, 2 * curve].map(|term| term >> 7);
    let mut depth = squared.map(|term| term.wrapping_mul(sprite.depth.bulge.into()) as u32 & DEPTH);
    depth[0] = depth[0].wrapping_add(flat & DEPTH) | u32::from(sprite.surface + 1);
    depth[1] = depth[1].wrapping_add(step);
    let mut light = squared.map(|term| term * (i32::from(sprite.light.bulge) >> 6));
    light[0] += sprite.light.plane(offset, 11, 11);
    light[1] += i32::from(sprite.light.per_x) << 11;
    for pixel in body {
        *pixel = (depth[0] + (light[0] >> 22).clamp(0, 3) as u32).min(*pixel);
        (depth[0], depth[1]) = (depth[0].wrapping_add(depth[1]), depth[1].wrapping_add(depth[2]));
        (light[0], light[1]) = (light[0] + light[1], light[1] + light[2]);
    }
}

/// Draws one row of a marking or a shadow, once every solid is in the row. Returns what it covered.
#[inline(never)]
pub fn draw_marking(row: &mut [u32], sprite: &Sprite, y: i32) -> Span {
    let span = sprite.span(y);
    let Some((pixels, start)) = clipped(row, span.start.into(), span.end.into()) else { return Span::NONE };
    if sprite.role == Role::Shadow {
        for pixel in pixels {
            if *pixel == CLEAR {
                *pixel = FLOOR_IN_SHADOW;
            } else if (*pixel as u8).wrapping_sub(Material::Ash.surface(3)) < 5 {
                *pixel -= 2;
            }
        }
    } else {
        let mut front = (sprite.depth.plane(sprite.offset(start, y), 17, 14) as u32).wrapping_sub(MARKING_REACH);
        // Its diameter is three bulges.
        let thickness = ((sprite.depth.bulge as u32 * 3) << 17) + 2 * MARKING_REACH;
        for pixel in pixels {
            if pixel.wrapping_sub(front) < thickness && *pixel as u8 >= Material::Bone.surface(0) {
                *pixel = *pixel & (DEPTH | LEVEL) | u32::from(sprite.surface);
            }
            front = front.wrapping_add_signed(i32::from(sprite.depth.per_x) << 14);
        }
    }
    span
}
