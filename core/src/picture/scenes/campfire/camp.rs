//! What the camper has set round the fire: a tent, a bedroll and a log to sit on.

use super::materials::{BLANKET, CANVAS, DARKNESS, TIMBER};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::{Model, Shape};
use crate::picture::surface::Material;

/// Where one thing stands.
#[derive(Clone, Copy)]
struct Plot {
    bearing: Angle,
    distance: Fx,
}

const TENT: Plot = Plot { bearing: Angle::degrees(232), distance: fx!(2.35) };
const BEDROLL: Plot = Plot { bearing: Angle::degrees(288), distance: fx!(1.62) };
const SEAT: Plot = Plot { bearing: Angle::degrees(100), distance: fx!(2.15) };

impl Plot {
    /// A point of the thing, whose x runs round the fire and whose z runs away from it.
    #[inline(never)]
    fn at(self, point: Vec3) -> Vec3 {
        Vec3::around(self.bearing, self.distance + point.z, point.y)
            + Vec3::around(self.bearing + Angle::QUARTER, point.x, Fx::ZERO)
    }

    /// Firelight would hardly reach so far, so each thing is lit from partway there.
    fn light(self, model: &mut Model) {
        model.light_from(self.at(vec3!(0, 0.9, -1)));
    }
}

#[inline(never)]
pub fn build(model: &mut Model) {
    tent(model);
    bedroll(model);
    seat(model);
}

/// A ridge tent, open toward the fire.
#[inline(never)]
fn tent(model: &mut Model) {
    TENT.light(model);
    let mut add = |shape: Shape| model.add(shape.sinking(TENT.bearing));
    let peak = TENT.at(vec3!(0, 1.12, 0));
    let tail = TENT.at(vec3!(0, 0.95, 1.3));
    for side in [Fx::ONE, -Fx::ONE] {
        let at = |point: Vec3| TENT.at(Vec3 { x: point.x * side, ..point });
        let front = at(vec3!(0.72, 0, 0));
        let back = at(vec3!(0.61, 0, 1.3));
        let roof = if side > 0 { [peak, tail, back, front] } else { [front, back, tail, peak] };
        add(Shape::quad(roof, CANVAS).one_sided().tinted(fx!(0.4)));
        add(Shape::quad([peak, peak, front, at(vec3!(0.36, 0, -0.14))], CANVAS));
        add(Shape::capsule(at(vec3!(0.05, 1.04, -0.03)), at(vec3!(-0.13, 1.33, -0.03)), fx!(0.022), CANVAS).detail(14));
    }
    let door = [TENT.at(vec3!(0.56, 0, 0.02)), TENT.at(vec3!(-0.56, 0, 0.02))];
    let lintel = TENT.at(vec3!(0, 1.06, 0.02));
    add(Shape::quad([lintel, lintel, door[0], door[1]], DARKNESS).one_sided());
    add(Shape::quad([tail, tail, TENT.at(vec3!(-0.61, 0, 1.3)), TENT.at(vec3!(0.61, 0, 1.3))], CANVAS).one_sided());
}

/// A striped blanket, still rolled at its head.
#[inline(never)]
fn bedroll(model: &mut Model) {
    const WIDTH: Fx = fx!(0.56);
    const ROLL_RADIUS: Fx = fx!(0.13);
    BEDROLL.light(model);
    let across = |x: Fx, y: Fx| [Fx::ZERO, WIDTH].map(|z| BEDROLL.at(Vec3 { x, y, z }));
    let mut head = across(fx!(-0.5), fx!(0.03));
    for (x, material) in [(fx!(0.26), BLANKET), (fx!(0.38), CANVAS), (fx!(0.54), BLANKET)] {
        let foot = across(x, fx!(0.03));
        model.add(Shape::quad([head[0], head[1], foot[1], foot[0]], material).tinted(fx!(0.3)));
        head = foot;
    }
    roll(model, across(fx!(-0.52), ROLL_RADIUS), ROLL_RADIUS, BLANKET);
}

#[inline(never)]
fn seat(model: &mut Model) {
    const RADIUS: Fx = fx!(0.18);
    SEAT.light(model);
    roll(model, [fx!(-0.62), fx!(0.62)].map(|x| SEAT.at(Vec3 { x, y: RADIUS, z: Fx::ZERO })), RADIUS, TIMBER);
}

/// A cylinder with pale ends.
fn roll(model: &mut Model, [from, to]: [Vec3; 2], radius: Fx, material: Material) {
    model.add(Shape::cylinder(from, to, radius, material));
    for (inner, end) in [(from, to), (to, from)] {
        let inner = end.toward(inner, fx!(0.15));
        model.add(Shape::cylinder(inner, end, radius * fx!(0.72), CANVAS).cut_end(radius + fx!(0.03)));
    }
}
