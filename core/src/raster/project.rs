//! From shapes to sprites: perspective, and the light that falls on each.

use super::gbuffer::PADDING;
use super::shape::{Form, Model, Role, Shape};
use super::sprite::{EIGHTHS, Sprite};
use crate::camera::{Seen, View};
use crate::num::{Fx, Vec3, reciprocal, sqrt};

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
/// The fire never takes away all of that, or a sword seen from above would be lost against the floor.
const LEAST_FILL: Fx = fx!(0.6);
const MOONLIT_FILL: Vec3 = vec3!(-0.5, 0, 1.0);

/// A marking whose normal has turned this far from the eye is hidden behind its own solid.
const FACING_AWAY: Fx = fx!(-0.3);

/// A disc is never seen quite edge on, which keeps its ellipse's lean within what a sprite holds.
const MIN_FACING: Fx = fx!(0.14);

/// The top bits of a number, as many as fit.
fn narrow(value: Fx, fraction_bits: u32) -> i16 {
    (value.to_bits() >> (16 - fraction_bits)).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// A disc of radius 1, whose axis runs this way in the picture and faces the eye this much, as an ellipse:
/// half its middle row, half its height, and its lean.
#[inline(never)]
fn tilted_disc(along: (Fx, Fx), facing: Fx) -> (Fx, Fx, Fx) {
    let minor = facing.clamp(MIN_FACING, Fx::ONE);
    let height_squared = (minor * minor * along.1 * along.1 + along.0 * along.0).max(minor * minor);
    let height = sqrt(height_squared);
    (minor * reciprocal(height), height, (minor * minor - Fx::ONE) * along.0 * along.1 * reciprocal(height_squared))
}

/// `None` for a cut end that faces away.
fn sprite(shape: &Shape, light: Vec3, view: &View) -> Option<Sprite> {
    let from = view.see(shape.from.into());
    let to = if shape.to == shape.from { from } else { view.see(shape.to.into()) };
    let (upper, lower) = if to.y > from.y { (&to, &from) } else { (&from, &to) };
    let place = |end: &Seen| {
        let (x, y) = view.pixel(end);
        (narrow(x + Fx::from_num(PADDING) - fx!(0.5), EIGHTHS), narrow(y - fx!(0.5), EIGHTHS))
    };
    let (top, bottom) = (place(upper), place(lower));
    let radius = Fx::from_bits(i32::from(shape.radius) << 4);
    let unit_px = view.unit_px * upper.growth.mean(lower.growth);
    let radius_px = (radius * unit_px).max(MIN_RADIUS_PX);
    let per_radius = reciprocal(radius_px);

    let (dx, dy) = (i32::from(bottom.0) - i32::from(top.0), i32::from(bottom.1) - i32::from(top.1));
    let length_px = sqrt(Fx::from_bits(dx * dx + dy * dy)) << (8 - EIGHTHS);
    let per_length = reciprocal(length_px.max(fx!(0.125)));
    let along = ((per_length * dx) >> EIGHTHS, (per_length * dy) >> EIGHTHS);
    let deepening = lower.depth - upper.depth;

    let (width, height, lean) = match shape.form {
        Form::Ball(128) => (Fx::ONE, Fx::ONE, Fx::ZERO),
        Form::Ball(squash) => {
            let upright = view.cos_pitch * Fx::from_bits(i32::from(squash) << 9);
            (Fx::ONE, sqrt(upright * upright + view.sin_pitch * view.sin_pitch), Fx::ZERO)
        }
        Form::CutEnd(_) if to.depth >= from.depth => return None,
        _ if dx | dy == 0 => (Fx::ONE, Fx::ONE, Fx::ZERO),
        Form::Disc | Form::CutEnd(_) => {
            let sideways = length_px * reciprocal(unit_px);
            tilted_disc(along, deepening.abs() * reciprocal(sqrt(deepening * deepening + sideways * sideways)))
        }
    };
    let half_height = (radius_px * height).max(MIN_RADIUS_PX);
    let per_height = reciprocal(half_height);

    // A stub is shaded as a ball, a rod by the distance from its axis.
    let is_disc = !matches!(shape.form, Form::Ball(_));
    let (side_height, per_side_height) = if is_disc { (radius_px, per_radius) } else { (half_height, per_height) };
    let bands = |value: Fx| (value.to_bits() >> 12) as i8;
    let (across, sideways, third, ball) = match is_disc || length_px > radius_px {
        true => (
            (along.1 * per_radius, -along.0 * per_side_height),
            light.x * along.1 + light.y * along.0,
            (lean.to_bits() >> 11) as i8,
            0,
        ),
        false => ((per_radius, Fx::ZERO), light.x, bands(-light.y), Sprite::BALL),
    };
    let depth_per_px = deepening * per_length.min(per_radius);
    let eighths = |pixels: Fx| narrow(pixels + fx!(0.06), EIGHTHS);
    let depth_slope = (narrow(depth_per_px * along.0, 14), narrow(depth_per_px * along.1, 14));
    let plane = |depth: Fx, (x, y): (i16, i16)| {
        let gained = i32::from(depth_slope.0) * i32::from(x) + i32::from(depth_slope.1) * i32::from(y);
        ((depth.to_bits() >> 4) - (gained >> (2 + EIGHTHS))) as u16
    };
    // The sides touch a squashed end where they would touch it if the picture were stretched to make it round.
    let tangent = match is_disc || height == 1 {
        true => along,
        false => {
            let Vec3 { x, y, .. } = Vec3 { x: along.0 * height, y: along.1, z: Fx::ZERO }.unit();
            (x, y)
        }
    };
    let sprite = Sprite {
        top,
        sweep: (dx as i16, dy as u16),
        half_width: eighths((radius_px * width).max(MIN_RADIUS_PX)),
        per_half_height: (per_height.to_bits() >> EIGHTHS) as u16 + 1,
        side: (eighths(radius_px * tangent.1), eighths(-side_height * tangent.0)),
        across: (narrow(across.0, 12), narrow(across.1, 12)),
        depth: plane(upper.depth - radius, top),
        depth_slope,
        bulge: ((radius * BULGE).to_bits() >> 7) as u8,
        light: [bands(AMBIENT + light.z) + shape.tint, bands(sideways), third, bands(-light.z * BULGE)],
        tag: shape.material.number() << 3 | ball | shape.role as u8,
    };
    let Form::CutEnd(forward) = shape.form else { return Some(sprite) };
    let depth = plane(to.depth - Fx::from_bits(i32::from(forward) << 8), place(&to));
    Some(Sprite { top: place(&to), sweep: (0, 0), across: (0, 0), depth, bulge: 0, ..sprite })
}

/// Projects every shape that shows.
#[inline(never)]
pub fn project(model: &Model, lit: bool, view: &View, mut keep: impl FnMut(Sprite)) {
    let moonlight = view.turn(MOON) + MOONLIT_FILL;
    let unit_px = view.unit_px.to_num::<i32>().min(254) as u8;
    for shape in &model.shapes {
        if !(shape.unit_px.0..shape.unit_px.1).contains(&unit_px) || (shape.role == Role::Shadow && !lit) {
            continue;
        }
        let turned = view.turn(shape.light.into());
        if shape.role == Role::Marking && turned.z < FACING_AWAY {
            continue;
        }
        let light = if lit { turned * FIRE_BANDS + FILL } else { moonlight };
        if let Some(sprite) = sprite(shape, Vec3 { z: light.z.max(LEAST_FILL), ..light }, view) {
            keep(sprite);
        }
    }
}
