//! Shapes as the camera sees them.
//!
//! Any shape projects to an ellipse swept along a line, so one small routine finds the ends of any span.
//! Across that outline, light and depth are each a plane plus a bulge, which makes a pixel a few adds.
//! A sprite is one cache line: any larger, and those on a row would not stay in the Playdate's data cache.

use super::gbuffer::{PADDING, Span};
use super::shape::{Model, Role, Shape};
use crate::camera::{Seen, View};
use crate::num::{Fx, Vec3, reciprocal, sqrt};

/// Positions are in eighths of a pixel.
const EIGHTHS: u32 = 3;
/// No shape is thinner than a pixel, or it would come and go as it moved.
const MIN_RADIUS_PX: Fx = fx!(0.56);
/// The parabola `1 - BULGE × r²` stands in for the height of a ball, `√(1 - r²)`.
const BULGE: Fx = fx!(0.68);

/// Bands of light: what every surface gets, and what it gains by facing each lamp.
const AMBIENT: Fx = fx!(1.25);
const FIRE_BANDS: Fx = fx!(1.9);
const MOON: Vec3 = vec3!(-1.0, 1.25, 0.3);
/// A weak lamp beside the camera, without which the fire would backlight every face.
const FILL: Vec3 = vec3!(-0.45, 0.45, 1.55);
const MOONLIT_FILL: Vec3 = vec3!(-0.5, 0, 1.0);

/// A marking whose normal has turned this far from the eye is hidden behind its own solid.
const FACING_AWAY: Fx = fx!(-0.3);

/// `√(1 - r²)`, both in 256ths.
static CIRCLE: [u8; 256] = include!(concat!(env!("OUT_DIR"), "/circle.rs"));

/// A projected shape. Over it, `across` and `down` each run from -1 to 1, and r² is the sum of their squares.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Sprite {
    /// The centres of the upper and the lower ellipse, as (x, y).
    top: (i16, i16),
    bottom: (i16, i16),
    half_width: i16,
    /// `2¹⁶ / half its height`.
    pub per_half_height: u16,
    /// From either centre to where a straight side touches its ellipse.
    side: (i16, i16),
    /// How `across` changes with each pixel of x and of y, in 4096ths. A ball has no change with y, and has `down`.
    pub across: (i16, i16),
    /// At the front of the upper end, in 4096ths of a unit.
    pub depth: u16,
    /// How that changes with each pixel of x and of y, in 16,384ths.
    pub depth_slope: (i16, i16),
    /// How much deeper its edge is than its front, in 512ths.
    pub bulge: u8,
    /// In 16ths of a band: on its axis, then for each unit of `across`, of `down` and of r².
    pub light: [i8; 4],
    /// Its material at level 0, and in place of the level, [`Sprite::BALL`] and its [`Role`].
    pub tag: u8,
}

impl Sprite {
    pub const BALL: u8 = 4;

    pub fn is(&self, role: Role) -> bool {
        self.tag & 3 == role as u8
    }

    /// The row above its first span, where the outline begins.
    pub fn first_row(&self) -> i32 {
        let half_height = (1 << 16) / u32::from(self.per_half_height).max(1);
        (((i32::from(self.top.1) - half_height as i32 + 3) >> EIGHTHS) - 1).max(0)
    }

    /// Whether it is over, given its span on row `y`.
    pub fn has_ended(&self, span: Span, y: i32) -> bool {
        span.start > span.end && y << EIGHTHS >= i32::from(self.bottom.1)
    }

    /// Eighths of a pixel from its upper end to the middle of a pixel.
    pub fn offset(&self, x: i32, y: i32) -> (i32, i32) {
        ((x << EIGHTHS) + 4 - i32::from(self.top.0), (y << EIGHTHS) + 4 - i32::from(self.top.1))
    }

    /// The pixels that it covers on row `y`, kept from 1 to `last`.
    #[inline(never)]
    pub fn span(&self, y: i32, last: i32) -> Span {
        let down = (y << EIGHTHS) + 4 - i32::from(self.top.1);
        let (dx, dy) =
            (i32::from(self.bottom.0) - i32::from(self.top.0), i32::from(self.bottom.1) - i32::from(self.top.1));
        let reach = |down: i32| {
            let share = CIRCLE.get(((down.unsigned_abs() * u32::from(self.per_half_height)) >> 8) as usize)?;
            Some((i32::from(self.half_width) * i32::from(*share) + 128) >> 8)
        };
        let (mut left, mut right) = reach(down).map_or((1 << 20, -1 << 20), |reach| (-reach, reach));
        if dx | dy != 0 {
            if let Some(reach) = reach(down - dy) {
                (left, right) = (left.min(dx - reach), right.max(dx + reach));
            }
            let mut side = |x: i32, down: i32| {
                if (down as u32) < dy as u32 {
                    let x = x + (down * dx).checked_div(dy).unwrap_or(0);
                    (left, right) = (left.min(x), right.max(x));
                }
            };
            side(self.side.0.into(), down - i32::from(self.side.1));
            side(-i32::from(self.side.0), down + i32::from(self.side.1));
        }
        let column = |x: i32| ((i32::from(self.top.0) + x + 4) >> EIGHTHS).min(last).max(1);
        let span = Span { start: column(left), end: column(right) };
        if span.start < span.end { span } else { Span::NONE }
    }
}

/// The top bits of a number, as many as fit.
fn narrow(value: Fx, fraction_bits: u32) -> i16 {
    (value.to_bits() >> (16 - fraction_bits)).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

fn sprite(shape: &Shape, light: Vec3, view: &View) -> Sprite {
    let from = view.see(shape.from.into());
    let to = if shape.to == shape.from { from } else { view.see(shape.to.into()) };
    let (upper, lower) = if to.y > from.y { (&to, &from) } else { (&from, &to) };
    let place = |end: &Seen| {
        let (x, y) = view.pixel(end);
        (narrow(x + Fx::from_num(PADDING), EIGHTHS), narrow(y, EIGHTHS))
    };
    let (top, bottom) = (place(upper), place(lower));
    let radius = Fx::from_bits(i32::from(shape.radius) << 4);
    let half_width = (radius * view.unit_px * upper.growth.mean(lower.growth)).max(MIN_RADIUS_PX);
    let half_height = if shape.squash == 128 {
        half_width
    } else {
        let upright = view.cos_pitch * Fx::from_bits(i32::from(shape.squash) << 9);
        (half_width * sqrt(upright * upright + view.sin_pitch * view.sin_pitch)).max(MIN_RADIUS_PX)
    };

    let (dx, dy) = (i32::from(bottom.0) - i32::from(top.0), i32::from(bottom.1) - i32::from(top.1));
    let length_px = sqrt(Fx::from_bits(dx * dx + dy * dy)) << (8 - EIGHTHS);
    let (per_width, per_height) = (reciprocal(half_width), reciprocal(half_height));
    let per_length = reciprocal(length_px.max(fx!(0.125)));
    let along = ((per_length * dx) >> EIGHTHS, (per_length * dy) >> EIGHTHS);
    let depth_per_px = (lower.depth - upper.depth) * per_length.min(per_width);

    // A stub is shaded as a ball, a rod by the distance from its axis.
    let (across, sideways, ball) = match length_px > half_width {
        true => ((along.1 * per_width, -along.0 * per_height), light.x * along.1 + light.y * along.0, 0),
        false => ((per_width, Fx::ZERO), light.x, Sprite::BALL),
    };
    let bands = |value: Fx| (value.to_bits() >> 12) as i8;
    let eighths = |pixels: Fx| narrow(pixels + fx!(0.06), EIGHTHS);
    Sprite {
        top,
        bottom,
        half_width: eighths(half_width),
        per_half_height: (per_height.to_bits() >> EIGHTHS) as u16 + 1,
        side: (eighths(half_width * along.1), eighths(-half_height * along.0)),
        across: (narrow(across.0, 12), narrow(across.1, 12)),
        depth: ((upper.depth - radius).to_bits() >> 4) as u16,
        depth_slope: (narrow(depth_per_px * along.0, 14), narrow(depth_per_px * along.1, 14)),
        bulge: ((radius * BULGE).to_bits() >> 7) as u8,
        light: [bands(AMBIENT + light.z) + shape.tint, bands(sideways), bands(-light.y), bands(-light.z * BULGE)],
        tag: shape.material.surface(ball | shape.role as u8),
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
        let turned = view.turn(shape.light.into());
        if shape.role == Role::Marking && turned.z < FACING_AWAY {
            continue;
        }
        let light = if lit { turned * FIRE_BANDS + FILL } else { moonlight };
        keep(sprite(shape, light, view));
    }
}
