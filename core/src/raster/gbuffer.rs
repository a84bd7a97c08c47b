//! One row of the G-buffer, and what sprites do to it.
//!
//! A pixel is a word: 24 bits of depth above a byte of surface (material and level of light).
//! With depth on top, comparing two words is the depth test.

use super::shape::Role;
use super::sprite::Sprite;
use crate::ink::Ink;
use crate::light::{FIRST_DARK_SURFACE, Material};
use crate::num::Fx;

/// Columns that are never shown, on each side of a row. They spare every span from clipping its outline.
pub const PADDING: i32 = 2;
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

/// Columns `start..end` of a padded row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: i32,
    pub end: i32,
}

impl Span {
    /// Empty, and so far inside out that joining it to another span changes nothing.
    pub const NONE: Self = Self { start: 4096, end: 0 };

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    #[inline(always)]
    pub fn of(self, row: &mut [u32]) -> Option<&mut [u32]> {
        row.get_mut(self.start as usize..self.end as usize)
    }
}

/// Eight at a time, as the device's build unrolls no loops by itself.
#[inline(always)]
pub fn clear(pixels: &mut [u32]) {
    let (eights, rest) = pixels.as_chunks_mut();
    eights.fill([CLEAR; 8]);
    rest.fill(CLEAR);
}

/// The depth of a sprite's front, leaving out the bulge, and how it changes with each pixel. It has 28 fraction bits.
#[inline(always)]
fn flat_depth(sprite: &Sprite, (dx, dy): (i32, i32)) -> (u32, u32) {
    let (per_x, per_y) = (i32::from(sprite.depth_slope.0), i32::from(sprite.depth_slope.1));
    ((u32::from(sprite.depth) << 16).wrapping_add_signed((per_x * dx + per_y * dy) << 11), (per_x << 14) as u32)
}

/// Draws a solid's span, `body`, and its outline over the rest of `pixels`: those that are in it or next to it.
///
/// The rule is that where two neighbouring pixels show different things, the farther is an outline.
/// Comparing every pixel with four others is too slow. Instead each solid wears a skirt one pixel wide,
/// at the depth of its edge, and the depth test hides the skirt wherever the rule would draw nothing.
#[inline(never)]
pub fn draw_solid(pixels: &mut [u32], sprite: &Sprite, reach_start: i32, body: Span, y: i32) {
    let offset = sprite.offset(body.start, y);
    let (flat, flat_step) = flat_depth(sprite, offset);
    let edge = if sprite.tag >= FIRST_DARK_SURFACE { RIM } else { OUTLINE };
    let rim = flat.wrapping_add((u32::from(sprite.bulge) << 19) + OUTLINE_SETBACK + edge);
    let Some((left, rest)) = pixels.split_at_mut_checked((body.start - reach_start) as usize) else { return };
    let Some((pixels, right)) = rest.split_at_mut_checked((body.end - body.start) as usize) else { return };
    let mut outline = rim;
    for pixel in left.iter_mut().rev() {
        outline = outline.wrapping_sub(flat_step);
        *pixel = outline.min(*pixel);
    }
    let mut outline = rim.wrapping_add(flat_step.wrapping_mul(pixels.len() as u32));
    for pixel in right {
        *pixel = outline.min(*pixel);
        outline = outline.wrapping_add(flat_step);
    }
    if pixels.is_empty() {
        return;
    }

    // These have 12 fraction bits.
    let step = i32::from(sprite.across.0);
    let across = (step * offset.0 + i32::from(sprite.across.1) * offset.1) >> 3;
    let down = if sprite.tag & Sprite::BALL == 0 { 0 } else { (i32::from(sprite.per_half_height) * offset.1) >> 4 };
    // Rounding can put a pixel well off the axis of a very thin, very long rod.
    let across = across.clamp(-8192, 8191);
    // r² is a parabola along the row, so light and depth are too: each takes two adds a pixel.
    // Here are r², its step, and the step's step, with 19 fraction bits.
    let squared = ((across * across + down * down) >> 5, (step * (2 * across + step)) >> 5, (step * step) >> 4);

    let bulged = |term: i32| term.wrapping_mul(sprite.bulge.into()) as u32 & DEPTH;
    let mut depth = flat.wrapping_add(bulged(squared.0)) + u32::from(sprite.tag & !7) + 1;
    let (mut depth_step, depth_curve) = (flat_step.wrapping_add(bulged(squared.1)), bulged(squared.2));

    // Light has 23 fraction bits.
    let [base, per_across, per_down, per_square] = sprite.light;
    let (per_across, per_square) = (i32::from(per_across), i32::from(per_square));
    let mut light =
        (i32::from(base) << 19) + ((per_across * across + i32::from(per_down) * down) << 7) + per_square * squared.0;
    let (mut light_step, light_curve) = (((per_across * step) << 7) + per_square * squared.1, per_square * squared.2);

    for pixel in pixels {
        *pixel = (depth + (light >> 23).clamp(0, 3) as u32).min(*pixel);
        (depth, depth_step) = (depth.wrapping_add(depth_step), depth_step.wrapping_add(depth_curve));
        (light, light_step) = (light.wrapping_add(light_step), light_step.wrapping_add(light_curve));
    }
}

/// Draws the span of a marking or a shadow, once every solid is in the row.
#[inline(never)]
pub fn draw_marking(pixels: &mut [u32], sprite: &Sprite, offset: (i32, i32)) {
    if sprite.is(Role::Shadow) {
        for pixel in pixels {
            if *pixel == CLEAR {
                *pixel = FLOOR_IN_SHADOW;
            } else if (*pixel as u8).wrapping_sub(Material::Ash.surface(3)) < 5 {
                *pixel -= 2;
            }
        }
    } else {
        let (flat, step) = flat_depth(sprite, offset);
        let mut front = flat.wrapping_sub(MARKING_REACH);
        // Its diameter is three bulges.
        let thickness = ((u32::from(sprite.bulge) * 3) << 19) + 2 * MARKING_REACH;
        for pixel in pixels {
            if pixel.wrapping_sub(front) < thickness && *pixel as u8 >= Material::Bone.surface(0) {
                *pixel = *pixel & (DEPTH | LEVEL) | u32::from(sprite.tag & !7);
            }
            front = front.wrapping_add(step);
        }
    }
}
