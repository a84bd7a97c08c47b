//! One row of the G-buffer, and what sprites do to it.
//!
//! A pixel is a word: 16 bits of depth, then its object, then its surface (material and level of light).
//! With depth on top, comparing two words is the depth test.

use super::shape::{Object, Role};
use super::sprite::{Field, Sprite};
use crate::ink::Ink;
use crate::light::{FIRST_DARK_SURFACE, Material};
use crate::num::Fx;

pub const DEPTH: u32 = 0xFFFF_0000;
pub const SKY: u32 = DEPTH;
/// An outline belongs to no object, so that nothing marks it or outlines it again.
pub const EDGE: u32 = 0xFF00;
const LEVEL: u32 = 7;
/// One shape of an object outlines another if it stands this far in front.
pub const JUMP: u32 = depth_bits(fx!(0.2));
/// Surfaces below this are the sky and the dim part of the floor.
const FIRST_LIT_SURFACE: u8 = Material::Floor.surface(5);
const SHADOW_LEVELS: u32 = 2;

/// A depth under 16 units, placed as in a pixel and with its finer bits below.
pub const fn depth_bits(depth: Fx) -> u32 {
    (depth.to_bits() as u32) << 12
}

pub fn object(pixel: u32) -> Object {
    Object((pixel >> 8) as u8)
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

    pub fn new(start: i32, end: i32) -> Self {
        Self { start: start as i16, end: end as i16 }
    }

    pub fn within(self, width: i32) -> Self {
        Self::new(i32::from(self.start).max(0), i32::from(self.end).min(width))
    }

    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    /// Its pixels in `row`.
    #[inline(always)]
    pub fn of(self, row: &mut [u32]) -> &mut [u32] {
        row.get_mut(self.start as usize..self.end as usize).unwrap_or_default()
    }
}

/// The pixels next to a sprite or in it, given its spans above, on and below the row.
pub fn reach([above, here, below]: &[Span; 3]) -> Span {
    Span { start: (here.start - 1).min(above.start).min(below.start), end: (here.end + 1).max(above.end).max(below.end) }
}

/// Only the `used` part of a row is ever cleared or read. This widens it to take in `more`.
#[inline(always)]
pub fn extend_with_sky(row: &mut [u32], used: Span, more: Span) -> Span {
    #[inline(never)]
    fn extend(row: &mut [u32], used: Span, more: Span) -> Span {
        let used = if used.is_empty() { Span { end: more.start, ..more } } else { used };
        Span { start: more.start, end: used.start }.of(row).fill(SKY);
        Span { start: used.end, end: more.end }.of(row).fill(SKY);
        Span { start: used.start.min(more.start), end: used.end.max(more.end) }
    }
    if more.is_empty() || (more.start >= used.start && more.end <= used.end) { used } else { extend(row, used, more) }
}

/// The flat part of a field at an offset in eighths of a pixel, with its base and slopes shifted to agree.
#[inline(always)]
fn plane(field: &Field, (dx, dy): (i32, i32), base_shift: u32, slope_shift: u32) -> i32 {
    let slopes = i32::from(field.per_x) * dx + i32::from(field.per_y) * dy;
    (i32::from(field.base) << base_shift).wrapping_add(slopes << (slope_shift - 3))
}

/// Calls `visit` with each pixel of a span, the depth of the sprite's front there, its surface and its r².
#[inline(always)]
fn shade(row: &mut [u32], sprite: &Sprite, span: Span, y: i32, mut visit: impl FnMut(&mut u32, u32, u32, i32)) {
    let span = span.within(row.len() as i32);
    let pixels = span.of(row);
    if pixels.is_empty() {
        return;
    }
    let offset = sprite.offset(span.start.into(), y);
    let down = (i32::from(sprite.down) * offset.1) >> 3;
    let down_squared = (down * down) >> 16;
    let mut across = (i32::from(sprite.across.0) * offset.0 + i32::from(sprite.across.1) * offset.1) >> 3;
    // r² has 8 fraction bits, light 19 and depth 28.
    let (light_bulge, depth_bulge) = (i32::from(sprite.light.bulge), i32::from(sprite.depth.bulge) << 9);
    let mut light = plane(&sprite.light, offset, 8, 8) + light_bulge * down_squared;
    let mut depth = plane(&sprite.depth, offset, 17, 14).wrapping_add(depth_bulge.wrapping_mul(down_squared));
    let steps = (sprite.across.0, i32::from(sprite.light.per_x) << 8, i32::from(sprite.depth.per_x) << 14);
    let tag = u32::from(sprite.object.0) << 8 | u32::from(sprite.surface + 1);
    for pixel in pixels {
        let squared = (across * across) >> 16;
        let band = ((light + light_bulge * squared) >> 19).clamp(0, 3) as u32;
        let front = depth.wrapping_add(depth_bulge.wrapping_mul(squared)) as u32;
        visit(pixel, front, tag + band, squared + down_squared);
        across += i32::from(steps.0);
        light += steps.1;
        depth = depth.wrapping_add(steps.2);
    }
}

/// Draws a solid's span.
#[inline(always)]
pub fn fill(row: &mut [u32], sprite: &Sprite, span: Span, y: i32) {
    if sprite.role == Role::Solid && !span.is_empty() {
        fill_solid(row, sprite, span, y);
    }
}

#[inline(never)]
fn fill_solid(row: &mut [u32], sprite: &Sprite, span: Span, y: i32) {
    shade(row, sprite, span, y, |pixel, front, tag, _| {
        if front < *pixel {
            *pixel = front & DEPTH | tag;
        }
    });
}

/// Draws what must wait until every solid is in the row: outlines, markings and shadows.
#[inline(always)]
pub fn finish(row: &mut [u32], sprite: &Sprite, spans: &[Span; 3], y: i32) {
    match sprite.role {
        Role::Solid => outline(row, sprite, spans, y),
        Role::Marking => mark(row, sprite, spans[1], y),
        Role::Shadow => {
            for pixel in spans[1].within(row.len() as i32).of(row) {
                let is_ground = *pixel as u16 <= u16::from(Material::Ash.surface(7));
                if is_ground && *pixel & LEVEL > 1 {
                    *pixel -= SHADOW_LEVELS.min((*pixel & LEVEL) - 1);
                }
            }
        }
    }
}

#[inline(never)]
fn mark(row: &mut [u32], sprite: &Sprite, span: Span, y: i32) {
    let bulge = i32::from(sprite.depth.bulge) << 9;
    shade(row, sprite, span, y, |pixel, front, tag, squared| {
        // From front to back the marking is twice `1 / BULGE - r²` bulges thick.
        let thickness = (2 * (376 - squared).max(0)).wrapping_mul(bulge) as u32;
        if object(*pixel) == sprite.object && pixel.wrapping_sub(front) < thickness {
            *pixel = *pixel & DEPTH | tag;
        }
    });
}

/// Where a pixel and its neighbour differ in object or jump in depth, the farther one is an outline.
/// Rather than compare every pixel with four others, each sprite tests the few that touch it.
#[inline(never)]
fn outline(row: &mut [u32], sprite: &Sprite, spans: &[Span; 3], y: i32) {
    let reach = reach(spans).within(row.len() as i32);
    let rim = (i32::from(sprite.depth.bulge) << 17).wrapping_add(plane(&sprite.depth, sprite.offset(0, y), 17, 14));
    let against_dark = if sprite.surface >= FIRST_DARK_SURFACE { Ink::RIM } else { Ink::OUTLINE };
    let (own, mut x) = (spans[1], i32::from(reach.start));
    while x < i32::from(reach.end) {
        if x >= i32::from(own.start) && x < i32::from(own.end) {
            x = own.end.into();
            continue;
        }
        let Some(pixel) = row.get_mut(x as usize) else { break };
        let depth = rim.wrapping_add((i32::from(sprite.depth.per_x) << 14).wrapping_mul(x)) as u32;
        let margin = if object(*pixel) == sprite.object { JUMP } else { 0 };
        if *pixel > depth.wrapping_add(margin) && *pixel & EDGE != EDGE {
            let surface = *pixel as u8;
            let edge = if surface < FIRST_LIT_SURFACE { against_dark.0 } else { surface & !(LEVEL as u8) };
            // It takes the sprite's depth, so that flames behind the sprite leave it alone.
            *pixel = depth & DEPTH | EDGE | u32::from(edge);
        }
        x += 1;
    }
}
