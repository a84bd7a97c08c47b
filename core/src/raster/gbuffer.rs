//! One row of the G-buffer, and what sprites do to it.
//!
//! A pixel is a word: 24 bits of depth above a byte of surface (material and level of light).
//! With depth on top, comparing two words is the depth test.

use super::shape::Role;
use super::sprite::Sprite;
use crate::num::{Fx, reciprocal};
use crate::surface::{Material, Surface};

/// Columns that are never shown, on each side of a row. They spare every span from clipping its outline.
pub const PADDING: i32 = 2;
pub const DEPTH: u32 = 0xFFFF_FF00;
/// Nothing here: the floor or the sky shows through.
pub const CLEAR: u32 = DEPTH;
/// Set in the pixels of the mound, and no others.
pub const MOUND_BIT: u32 = Surface::MOUND_BIT as u32;
/// A marking reaches this much further than its own radius to find a surface.
const MARKING_REACH: u32 = depth_bits(fx!(0.03));
const FLOOR_IN_SHADOW: u32 = CLEAR | Surface::floor(3).0 as u32;

/// A depth under 16 units, placed as in a pixel.
pub const fn depth_bits(depth: Fx) -> u32 {
    (depth.to_bits() as u32) << 12
}

/// How far an outline stands behind its shape's edge, so that shapes which meet have none between them.
/// It grows with the pixels, or a small picture would be all outlines.
pub fn outline_setback(unit_px: Fx) -> u32 {
    depth_bits((reciprocal(unit_px.max(fx!(10))) * 3 - fx!(0.055)).max(fx!(0.035)))
}

pub fn is_outline(pixel: u32) -> bool {
    Surface(pixel as u8).is_edge()
}

fn material(sprite: &Sprite) -> Material {
    Material::from_number(sprite.tag >> 3)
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

/// The depth test.
#[inline(always)]
fn cover(pixel: &mut u32, with: u32) {
    if with < *pixel {
        *pixel = with;
    }
}

/// The depth of a sprite's front at a pixel, leaving out the bulge, and how it changes with each pixel of x.
#[inline(always)]
fn flat_depth(sprite: &Sprite, x: i32, y: i32) -> (u32, u32) {
    let (per_x, per_y) = (i32::from(sprite.depth_slope.0), i32::from(sprite.depth_slope.1));
    ((((i32::from(sprite.depth) << 2) + per_x * x + per_y * y) << 14) as u32, (per_x << 14) as u32)
}

/// Draws a solid's outline on the columns of `reach` that are not in its `body`.
///
/// The rule is that where two neighbouring pixels show different things, the farther is an outline.
/// Comparing every pixel with four others is too slow. Instead each solid wears a skirt one pixel wide,
/// at the depth of its edge, and the depth test hides the skirt wherever the rule would draw nothing.
#[inline(always)]
pub fn draw_outline(row: &mut [u32], sprite: &Sprite, reach: Span, body: Span, y: i32, setback: u32) {
    let (flat, step) = flat_depth(sprite, 0, y);
    let edge = u32::from(material(sprite).edge().0);
    let skirt = flat.wrapping_add((u32::from(sprite.bulge) << 19) + setback + edge);
    let Some(row) = row.get_mut(..reach.end as usize) else { return };
    let mut x = reach.start;
    while let Some(pixel) = row.get_mut(x as usize) {
        cover(pixel, skirt.wrapping_add(step.wrapping_mul(x as u32)));
        x = if x + 1 == body.start { body.end } else { x + 1 };
    }
}

/// Draws a solid's span, which begins at column `x`.
#[inline(never)]
pub fn draw_solid(pixels: &mut [u32], sprite: &Sprite, x: i32, y: i32) {
    // These have 12 fraction bits.
    let (offset, step) = (sprite.offset(x, y), i32::from(sprite.across.0));
    let across = (step * offset.0 + i32::from(sprite.across.1) * offset.1) >> 3;
    let down = if sprite.tag & Sprite::BALL == 0 { 0 } else { (i32::from(sprite.per_half_height) * offset.1) >> 4 };
    // Rounding can put a pixel well off the axis of a very thin, very long rod.
    let across = across.clamp(-8192, 8191);
    // r² is a parabola along the row, so light and depth are too: each takes two adds a pixel.
    // Here are r², its step, and the step's step, with 19 fraction bits.
    let squared = ((across * across + down * down) >> 5, (step * (2 * across + step)) >> 5, (step * step) >> 4);

    // Light has 23 fraction bits.
    let [base, per_across, per_down, per_square] = sprite.light;
    let (per_across, per_square) = (i32::from(per_across), i32::from(per_square));
    let mut light =
        (i32::from(base) << 19) + ((per_across * across + i32::from(per_down) * down) << 7) + per_square * squared.0;
    let (mut light_step, light_curve) = (((per_across * step) << 7) + per_square * squared.1, per_square * squared.2);

    let (flat, flat_step) = flat_depth(sprite, x, y);
    let bulged = |term: i32| term.wrapping_mul(sprite.bulge.into()) as u32 & DEPTH;
    let mut depth = flat.wrapping_add(bulged(squared.0)) + u32::from(material(sprite).surface(0).0);
    let (mut depth_step, depth_curve) = (flat_step.wrapping_add(bulged(squared.1)), bulged(squared.2));

    for pixel in pixels {
        cover(pixel, depth + (light >> 23).clamp(0, 3) as u32);
        (depth, depth_step) = (depth.wrapping_add(depth_step), depth_step.wrapping_add(depth_curve));
        (light, light_step) = (light.wrapping_add(light_step), light_step.wrapping_add(light_curve));
    }
}

/// Draws the span of a marking or a shadow, once every solid is in the row.
#[inline(never)]
pub fn draw_marking(pixels: &mut [u32], sprite: &Sprite, x: i32, y: i32) {
    if sprite.is(Role::Shadow) {
        for pixel in pixels {
            if *pixel == CLEAR || Surface(*pixel as u8) == Surface::BARE {
                *pixel = FLOOR_IN_SHADOW;
            } else if Surface(*pixel as u8).is_light_ash() {
                *pixel -= 2;
            }
        }
    } else {
        let (flat, step) = flat_depth(sprite, x, y);
        let mut front = flat.wrapping_sub(MARKING_REACH);
        // Its diameter is three bulges.
        let thickness = ((u32::from(sprite.bulge) * 3) << 19) + 2 * MARKING_REACH;
        for pixel in pixels {
            if pixel.wrapping_sub(front) < thickness && Surface(*pixel as u8).is_solid() {
                *pixel = *pixel & DEPTH | u32::from(material(sprite).surface(Surface(*pixel as u8).band()).0);
            }
            front = front.wrapping_add(step);
        }
    }
}
