//! The sword: a double helix of iron under a drooping guard.

use super::materials::{BLADE, IRON};
use crate::num::{Angle, Fx, Vec3, mix};
use crate::picture::fire::Fuel;
use crate::picture::raster::{Model, Shape};

/// Where it enters the ash, and its own axes. It leans 6°, and its guard is turned a little from the first view.
const FOOT: Vec3 = vec3!(-0.04, 0.36, 0);
const ALONG: Vec3 = vec3!(0.1045, 0.9945, 0);
const ACROSS: Vec3 = vec3!(0.9606, -0.101, 0.2588);
const THROUGH: Vec3 = vec3!(-0.2574, 0.027, 0.9659);

const BLADE_LENGTH: Fx = fx!(1.46);
/// 7.5 radians.
const TURNS_PER_UNIT: Fx = fx!(1.194);
const SEGMENTS: i32 = BLADE.len() as i32;

fn point(across: Fx, along: Fx) -> Vec3 {
    FOOT + ALONG * along + ACROSS * across
}

/// A point on a helix round the blade.
fn coil(along: Fx, radius: Fx, phase: Angle) -> Vec3 {
    let angle = Angle::turns((along - BLADE_LENGTH) * TURNS_PER_UNIT) + phase;
    point(angle.cos() * radius, along) + THROUGH * (angle.sin() * radius)
}

/// One of two flames that wind up the blade, fading as they climb.
pub fn flame(which: i32, clock_ms: u32) -> Fuel {
    let climbed = Fx::from_bits((clock_ms as i32).wrapping_mul(50).wrapping_add(which << 15) & 0xFFFF);
    Fuel {
        at: coil(mix(fx!(0.1), fx!(0.95), climbed), fx!(0.2), Angle(which << 15)),
        radius: mix(fx!(0.12), fx!(0.075), climbed),
        heat: mix(fx!(1.0), fx!(0.55), climbed),
    }
}

pub fn build(model: &mut Model) {
    blade(model);
    hilt(model);
}

fn blade(model: &mut Model) {
    for strand in 0..2 {
        let joint = |index: i32| {
            let share = Fx::from_num(index) / SEGMENTS;
            coil(BLADE_LENGTH * share, mix(fx!(0.04), fx!(0.072), share), Angle(strand << 15))
        };
        for (index, material) in (0..).zip(BLADE) {
            let radius = mix(fx!(0.042), fx!(0.054), Fx::from_num(index) / SEGMENTS);
            model.add(Shape::capsule(joint(index), joint(index + 1), radius, material));
        }
    }
}

fn hilt(model: &mut Model) {
    let hub = BLADE_LENGTH + fx!(0.04);
    // Each arm, as (across, droop, radius) from the hub out.
    let arm = [
        (fx!(0), fx!(0), fx!(0)),
        (fx!(0.17), fx!(0.0), fx!(0.046)),
        (fx!(0.31), fx!(0.04), fx!(0.038)),
        (fx!(0.41), fx!(0.11), fx!(0.028)),
    ];
    for side in [-1, 1] {
        for [(from, from_droop, _), (to, to_droop, radius)] in arm.array_windows().copied() {
            let ends = (point(from * side, hub - from_droop), point(to * side, hub - to_droop));
            model.add(Shape::capsule(ends.0, ends.1, radius, IRON).tinted(fx!(0.3)));
        }
    }
    model.add(Shape::ball(point(Fx::ZERO, hub), fx!(0.085), IRON).tinted(fx!(0.4)));

    // The grip is wound in bands of light and dark.
    for band in 0..3 {
        let along = hub + fx!(0.1) + fx!(0.12) * band;
        let shape = Shape::capsule(point(Fx::ZERO, along), point(Fx::ZERO, along + fx!(0.09)), fx!(0.04), IRON);
        model.add(shape.tinted(if band % 2 == 0 { fx!(-0.6) } else { fx!(0.4) }));
    }
    model.add(Shape::ball(point(Fx::ZERO, hub + fx!(0.49)), fx!(0.076), IRON).tinted(fx!(0.5)));
}
