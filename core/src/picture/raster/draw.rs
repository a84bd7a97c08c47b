//! What sprites do to a row of the G-buffer.
//!
//! The rule for outlines is that where two neighbouring pixels show different things, the farther is an outline.
//! Comparing every pixel with four others is too slow. Instead each solid wears a skirt one pixel wide,
//! at the depth of its edge, and the depth test hides the skirt wherever the rule would draw nothing.

use super::gbuffer::{Depth, DepthStep, Pixel, Span, depth_bits};
use super::quad::Quad;
use super::shape::Role;
use super::sprite::{Kind, Sprite};
use super::swept::{Bulge, EIGHTHS, Profile, Swept};
use crate::picture::surface::{Material, Surface};
use fixed::types::{I2F14, U4F12};

/// A marking reaches this much further than its own radius to find a surface.
const MARKING_REACH: u32 = depth_bits(fx!(0.03));
const FLOOR_IN_SHADOW: Pixel = Pixel::new(Pixel::CLEAR.depth(), Surface::floor(3));

/// Draws a solid on the columns of `body`, and its outline on the rest of `reach`.
#[inline(always)]
pub fn solid(row: &mut [u32], sprite: &Sprite, reach: Span, body: Span, y: i32, setback: u32) {
    let Some(row) = row.get_mut(..reach.end as usize) else { return };
    let setback = DepthStep::from_bits(setback as i32);
    match &sprite.0 {
        Kind::Quad(quad) => quad_with_outline(row, quad, reach.start, body, y, setback),
        Kind::Swept(swept) => {
            let (front, step) = front(swept, 0, y);
            let edge = DepthStep::from_bits(bulge_bits(swept) as i32);
            let skirt = Pixel::new(front, swept.tag.material().edge()).deeper(edge).deeper(setback);
            outline(row, reach.start, body, |x| skirt.deeper(step.times(x)));
            if let Some(pixels) = body.of(row) {
                swept_body(pixels, swept, body.start, y);
            }
        }
    }
}

/// Draws a skirt from column `x` to the end of `row`, passing over the body.
#[inline(always)]
fn outline(row: &mut [u32], mut x: i32, body: Span, skirt_at: impl Fn(i32) -> Pixel) {
    while let Some(word) = row.get_mut(x as usize) {
        skirt_at(x).cover(word);
        x = if x + 1 == body.start { body.end } else { x + 1 };
    }
}

#[inline(never)]
fn quad_with_outline(row: &mut [u32], quad: &Quad, first: i32, body: Span, y: i32, setback: DepthStep) {
    let (plane, per_column) = quad.plane(y);
    let bias = quad.bias();
    let skirt = Material::from_number(quad.surface.0 / Material::BANDS as u8).edge();
    let behind = plane.wrapping_sub(bias);
    outline(row, first, body, |x| {
        Pixel::new(quad.depth(behind.wrapping_add(per_column.wrapping_mul_int(x))), skirt).deeper(setback)
    });

    let Some(pixels) = body.of(row) else { return };
    let mut closeness = plane.wrapping_add(bias).wrapping_add(per_column.wrapping_mul_int(body.start));
    let mut depth = quad.depth(closeness);
    for stretch in pixels.chunks_mut(1 << (quad.stride_log2 & 15)) {
        let mut pixel = Pixel::new(depth, quad.surface);
        closeness = closeness.wrapping_add(per_column.wrapping_shl(quad.stride_log2.into()));
        let next = quad.depth(closeness);
        let step = DepthStep::from_bits(next.wrapping_sub(depth).to_bits() as i32 >> quad.stride_log2);
        depth = next;
        for word in stretch {
            pixel.cover(word);
            pixel = pixel.deeper(step);
        }
    }
}

/// The depth of a sprite's front at a pixel, leaving out the bulge, and how it changes with each pixel of x.
#[inline(always)]
fn front(swept: &Swept, x: i32, y: i32) -> (Depth, DepthStep) {
    const TO_DEPTH: u32 = Depth::FRAC_NBITS - I2F14::FRAC_NBITS;
    let slope = swept.depth_slope.bits();
    let first = i32::from(swept.depth.to_bits()) << (I2F14::FRAC_NBITS - U4F12::FRAC_NBITS);
    let depth = (first + slope.x * x + slope.y * y) << TO_DEPTH;
    (Depth::from_bits(depth as u32), DepthStep::from_bits(slope.x << TO_DEPTH))
}

/// The fraction bits of r². Multiplied by a bulge, it is a depth.
const SQUARE_BITS: u32 = Depth::FRAC_NBITS - Bulge::FRAC_NBITS;
/// The fraction bits of light along a row: those of r², and of the bands that multiply it.
const LIGHT_BITS: u32 = SQUARE_BITS + 4;
/// The fraction bits of `across` and `down`.
const ACROSS_BITS: u32 = 12;

/// Its bulge, placed as in a pixel.
#[inline(always)]
fn bulge_bits(swept: &Swept) -> u32 {
    u32::from(swept.bulge.to_bits()) << SQUARE_BITS
}

/// Draws the span that begins at column `x`.
/// r² is a parabola along the row, so light and depth are too: each takes two adds a pixel.
#[inline(always)]
fn swept_body(pixels: &mut [u32], swept: &Swept, x: i32, y: i32) {
    let offset = swept.offset(x, y);
    let step = swept.across.bits();
    // Rounding can put a pixel well off the axis of a very thin, very long rod.
    let across = ((step.x * offset.x + step.y * offset.y) >> EIGHTHS).clamp(-2 << ACROSS_BITS, (2 << ACROSS_BITS) - 1);
    let (down, per_down) = match swept.tag.profile() {
        Profile::Rod { .. } => (0, 0),
        Profile::Ball { light_per_down } => {
            let down = (i32::from(swept.per_half_height.to_bits()) * offset.y) >> (16 - ACROSS_BITS);
            (down, i32::from(light_per_down.to_bits()))
        }
    };

    const TO_SQUARE: u32 = 2 * ACROSS_BITS - SQUARE_BITS;
    let square = (across * across + down * down) >> TO_SQUARE;
    let square_step = (step.x * (2 * across + step.x)) >> TO_SQUARE;
    let square_curve = (step.x * step.x) >> (TO_SQUARE - 1);

    const TO_LIGHT: u32 = SQUARE_BITS - ACROSS_BITS;
    let base = i32::from(swept.light.base.to_bits()) << SQUARE_BITS;
    let per_across = i32::from(swept.light.per_across.to_bits());
    let per_square = i32::from(swept.light.per_square.to_bits());
    let mut light = base + ((per_across * across + per_down * down) << TO_LIGHT) + per_square * square;
    let mut light_step = ((per_across * step.x) << TO_LIGHT) + per_square * square_step;
    let light_curve = per_square * square_curve;

    let (front, front_step) = front(swept, x, y);
    let bulged = |term: i32| DepthStep::from_bits(term.wrapping_mul(swept.bulge.to_bits().into()));
    let mut darkest = Pixel::new(front, swept.tag.material().surface(0)).deeper(bulged(square));
    let mut depth_step = front_step.plus(bulged(square_step));
    let depth_curve = bulged(square_curve);

    for word in pixels {
        darkest.lighter((light >> LIGHT_BITS).clamp(0, 3) as u32).cover(word);
        darkest = darkest.deeper(depth_step);
        depth_step = depth_step.plus(depth_curve);
        light = light.wrapping_add(light_step);
        light_step = light_step.wrapping_add(light_curve);
    }
}

/// Draws the span of a marking or a shadow, once every solid is in the row.
#[inline(never)]
pub fn marking(pixels: &mut [u32], sprite: &Sprite, x: i32, y: i32) {
    let Kind::Swept(swept) = &sprite.0 else { return };
    if swept.tag.is(Role::Shadow) {
        return shadow(pixels);
    }
    let (front, step) = front(swept, x, y);
    let mut nearest = Pixel(front.to_bits().wrapping_sub(MARKING_REACH));
    // Its diameter is three bulges.
    let thickness = 3 * bulge_bits(swept) + 2 * MARKING_REACH;
    for word in pixels {
        let pixel = Pixel(*word);
        if word.wrapping_sub(nearest.0) < thickness && pixel.surface().is_solid() {
            *word = Pixel::new(pixel.depth(), swept.tag.material().surface(pixel.surface().band())).0;
        }
        nearest = nearest.deeper(step);
    }
}

#[inline(always)]
fn shadow(pixels: &mut [u32]) {
    for word in pixels {
        let pixel = Pixel(*word);
        if pixel == Pixel::CLEAR || pixel.surface() == Surface::BARE {
            *word = FLOOR_IN_SHADOW.0;
        } else if pixel.surface().is_light_ash() {
            *word -= 2;
        }
    }
}
