//! What lies in the ash: skulls, long bones, ribs and coals. Bearings are in degrees.

use super::on_ash;
use crate::light::Material;
use crate::noise::Rng;
use crate::num::{Angle, Fx, Vec3};
use crate::raster::{Model, Shape};

/// A place on the ash: bearing, distance from the sword, and height above the surface.
type Place = (i32, Fx, Fx);

struct Skull {
    place: Place,
    radius: Fx,
    /// The bearing that it looks along, how far it looks up, and how far it lolls to one side.
    gaze: [i32; 3],
}

const SKULLS: [Skull; 6] = [
    Skull { place: (-27, fx!(0.98), fx!(0.22)), radius: fx!(0.225), gaze: [-10, 8, -7] },
    Skull { place: (42, fx!(1.04), fx!(0.18)), radius: fx!(0.2), gaze: [20, 12, 14] },
    Skull { place: (108, fx!(0.97), fx!(0.19)), radius: fx!(0.2), gaze: [82, 10, -10] },
    Skull { place: (166, fx!(1.0), fx!(0.21)), radius: fx!(0.22), gaze: [172, 6, 6] },
    Skull { place: (222, fx!(1.02), fx!(0.17)), radius: fx!(0.195), gaze: [214, 20, -18] },
    Skull { place: (277, fx!(1.0), fx!(0.18)), radius: fx!(0.195), gaze: [305, 12, 12] },
];

/// Long bones, from the knuckled end to the other.
const BONES: [(Place, Place); 11] = [
    // Leaning into the fire.
    ((12, fx!(0.92), fx!(0.06)), (-4, fx!(0.36), fx!(0.2))),
    ((76, fx!(0.92), fx!(0.06)), (66, fx!(0.36), fx!(0.24))),
    ((136, fx!(0.95), fx!(0.06)), (146, fx!(0.38), fx!(0.2))),
    ((196, fx!(0.92), fx!(0.06)), (204, fx!(0.36), fx!(0.22))),
    ((250, fx!(0.95), fx!(0.06)), (240, fx!(0.38), fx!(0.18))),
    ((303, fx!(0.86), fx!(0.06)), (292, fx!(0.36), fx!(0.24))),
    // Fallen round the edge.
    ((-8, fx!(1.36), fx!(0.05)), (18, fx!(1.24), fx!(0.06))),
    ((-52, fx!(1.2), fx!(0.06)), (-37, fx!(1.5), fx!(0.05))),
    ((124, fx!(1.22), fx!(0.06)), (143, fx!(1.46), fx!(0.05))),
    ((240, fx!(1.22), fx!(0.06)), (257, fx!(1.5), fx!(0.05))),
    ((288, fx!(1.52), fx!(0.05)), (298, fx!(1.16), fx!(0.07))),
];

/// The bearings of rib cages, half sunk at the foot of the mound.
const RIBS: [i32; 2] = [70, 192];

fn at((bearing, distance, lift): Place) -> Vec3 {
    on_ash(bearing, distance, lift)
}

pub fn build(model: &mut Model) {
    SKULLS.iter().for_each(|one| skull(model, one));
    BONES.iter().for_each(|&(from, to)| long_bone(model, at(from), at(to)));
    RIBS.iter().for_each(|&bearing| ribs(model, bearing));
    coals(model);
}

fn skull(model: &mut Model, &Skull { place, radius, gaze }: &Skull) {
    let [bearing, raised, loll] = gaze.map(Angle::degrees);
    let forward = Vec3::around(bearing, raised.cos(), raised.sin());
    let level = Vec3::around(bearing + Angle::QUARTER, Fx::ONE, Fx::ZERO);
    let right = level * loll.cos() + forward.cross(level) * loll.sin();
    let up = forward.cross(right);

    // Its parts are measured in radii of the cranium.
    let centre = at(place);
    let part = |from: Vec3, to: Vec3, size: Fx, material: Material| {
        let place = |local: Vec3| centre + (right * local.x + up * local.y + forward * local.z) * radius;
        Shape::capsule(place(from), place(to), size * radius, material)
    };
    let bone = |from, to, size| part(from, to, size, Material::Bone);
    let hollow = |from: Vec3, to, size| part(from, to, size, Material::Socket).marking(forward * fx!(0.9) + right * from.x);

    model.add(bone(Vec3::ZERO, Vec3::ZERO, Fx::ONE));
    model.add(bone(vec3!(-0.48, -0.52, 0.5), vec3!(0.48, -0.52, 0.5), fx!(0.33)).tinted(fx!(-0.1)));
    model.add(bone(vec3!(-0.17, -0.86, 0.62), vec3!(0.17, -0.86, 0.62), fx!(0.35)).tinted(fx!(-0.2)));
    for side in [-1, 1] {
        let eye = Vec3 { x: fx!(0.43) * side, ..vec3!(0, -0.2, 0.84) };
        model.add(hollow(eye, eye, fx!(0.28)));
        let gap = |y| Vec3 { x: fx!(0.15) * side, y, z: fx!(0.9) };
        model.add(hollow(gap(fx!(-0.96)), gap(fx!(-1.2)), fx!(0.02)).detail(34));
    }
    model.add(hollow(vec3!(0, -0.52, 0.9), vec3!(0, -0.66, 0.92), fx!(0.11)).detail(20));
    model.add(Shape::shadow(on_ash(place.0, place.1 + fx!(0.1), Fx::ZERO), fx!(0.36), radius * fx!(0.85)));
}

fn long_bone(model: &mut Model, knuckle: Vec3, head: Vec3) {
    let aside = (head - knuckle).cross(vec3!(0.3, 1, 0.2)).unit() * fx!(0.04);
    for knob in [knuckle + aside, knuckle - aside] {
        model.add(Shape::ball(knob, fx!(0.052), Material::Bone));
    }
    // What reaches into the fire is charred.
    let is_in_fire = Vec3 { y: Fx::ZERO, ..head }.length() < fx!(0.5);
    let (material, clean_to) = if is_in_fire { (Material::CharredBone, knuckle.toward(head, fx!(0.4))) } else { (Material::Bone, head) };
    model.add(Shape::capsule(knuckle, clean_to, fx!(0.036), Material::Bone));
    if is_in_fire {
        model.add(Shape::capsule(clean_to, head, fx!(0.036), material));
    }
    model.add(Shape::capsule(head + aside * fx!(0.4), head - aside * fx!(0.4), fx!(0.05), material));
}

fn ribs(model: &mut Model, bearing: i32) {
    for rib in 0..3 {
        let bearing = bearing + 8 * rib - 8;
        let height = fx!(0.2) - fx!(0.025) * rib;
        let arc = [(fx!(1.36), fx!(0)), (fx!(1.37), height * fx!(0.7)), (fx!(1.24), height), (fx!(1.12), height * fx!(0.75))];
        for [from, to] in arc.map(|(distance, lift)| on_ash(bearing, distance, lift)).array_windows().copied() {
            model.add(Shape::capsule(from, to, fx!(0.022), Material::Bone).tinted(fx!(-0.3)).detail(24));
        }
    }
}

/// Lumps in the heart of the fire, which break the flames' base into tongues.
fn coals(model: &mut Model) {
    let mut rng = Rng::new(7);
    for index in 0..6 {
        let distance = if index % 2 == 0 { rng.between(fx!(0.56), fx!(0.7)) } else { rng.between(fx!(0.3), fx!(0.46)) };
        let centre = on_ash(index * 60 + 38, distance, fx!(0.02));
        let lump = Shape::ball(centre, rng.between(fx!(0.08), fx!(0.115)), Material::Coal);
        model.add(lump.squashed(fx!(0.72)).detail(20));
    }
}
