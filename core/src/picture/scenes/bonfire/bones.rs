//! What lies in the ash: skulls, long bones, ribs and coals. Bearings are in degrees.

use super::materials::{BONE, CHARRED_BONE, COAL, SOCKET, STAINED_BONE};
use super::on_ash;
use crate::noise::Rng;
use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::{Model, Shape};
use crate::picture::surface::Material;

/// A place on the ash: bearing, distance from the sword, and height above the surface.
type Place = (i32, Fx, Fx);

/// With fewer pixels than this to a unit, the pile is drawn with fewer and bolder shapes.
const FINE: u8 = 23;

struct Skull {
    place: Place,
    radius: Fx,
    /// The bearing that it looks along, how far it looks up, and how far it lolls to one side.
    gaze: [i32; 3],
}

const SKULLS: [Skull; 6] = [
    Skull { place: (-27, fx!(0.98), fx!(0.22)), radius: fx!(0.225), gaze: [-10, 15, -7] },
    Skull { place: (42, fx!(1.04), fx!(0.18)), radius: fx!(0.2), gaze: [20, 17, 14] },
    Skull { place: (108, fx!(0.97), fx!(0.19)), radius: fx!(0.2), gaze: [82, 16, -10] },
    Skull { place: (166, fx!(1.0), fx!(0.21)), radius: fx!(0.22), gaze: [172, 14, 6] },
    Skull { place: (222, fx!(1.02), fx!(0.17)), radius: fx!(0.195), gaze: [214, 20, -18] },
    Skull { place: (277, fx!(1.0), fx!(0.18)), radius: fx!(0.195), gaze: [305, 17, 12] },
];

/// Long bones, from the knuckled end to the other.
const BONES: [(Place, Place); 10] = [
    // Leaning into the fire.
    ((9, fx!(0.92), fx!(0.06)), (31, fx!(0.4), fx!(0.17))),
    ((76, fx!(0.92), fx!(0.06)), (84, fx!(0.36), fx!(0.24))),
    ((136, fx!(0.95), fx!(0.06)), (146, fx!(0.38), fx!(0.2))),
    ((196, fx!(0.92), fx!(0.06)), (210, fx!(0.38), fx!(0.22))),
    ((250, fx!(0.95), fx!(0.06)), (240, fx!(0.38), fx!(0.18))),
    ((303, fx!(0.86), fx!(0.06)), (292, fx!(0.36), fx!(0.24))),
    // Fallen round the edge.
    ((-8, fx!(1.36), fx!(0.05)), (18, fx!(1.24), fx!(0.06))),
    ((-52, fx!(1.2), fx!(0.06)), (-37, fx!(1.5), fx!(0.05))),
    ((124, fx!(1.22), fx!(0.06)), (143, fx!(1.46), fx!(0.05))),
    ((240, fx!(1.22), fx!(0.06)), (257, fx!(1.5), fx!(0.05))),
];

/// The bearings of rib cages, half sunk at the foot of the mound.
const RIBS: [i32; 2] = [70, 192];

fn at((bearing, distance, lift): Place) -> Vec3 {
    on_ash(bearing, distance, lift)
}

pub fn build(model: &mut Model) {
    SKULLS.iter().for_each(|one| skull(model, one));
    for (index, &(from, to)) in BONES.iter().enumerate() {
        long_bone(model, at(from), at(to), if index % 2 == 0 { 0 } else { FINE });
    }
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
    let bone = |from, to, size| part(from, to, size, BONE);
    let hollow = |from: Vec3, to, size| part(from, to, size, SOCKET).marking(forward * fx!(0.9) + right * from.x);

    // A long, low vault, over hard cheekbones and a narrow upper jaw. The lower jaw is gone.
    model.add(bone(vec3!(0, -0.1, -0.35), vec3!(0, 0, 0.1), fx!(0.88)).tinted(fx!(-0.1)).detail(FINE));
    model.add(bone(vec3!(-0.58, -0.44, 0.58), vec3!(0.58, -0.44, 0.58), fx!(0.29)).detail(FINE));
    model.add(bone(vec3!(0, -0.55, 0.58), vec3!(0, -0.95, 0.66), fx!(0.38)).tinted(fx!(-0.2)).detail(FINE));
    model.add(hollow(vec3!(0, -0.5, 0.96), vec3!(0, -0.64, 1.0), fx!(0.1)).detail(FINE));
    let crack = if loll > Angle::ZERO { fx!(0.3) } else { fx!(-0.3) };
    let split = [Vec3 { x: crack, ..vec3!(0, 0.45, 0.8) }, Vec3 { x: crack / 2, ..vec3!(0, 0.82, 0.42) }];
    model.add(hollow(split[0], split[1], fx!(0.02)).detail(30));
    // In a small picture a skull is six pixels wide. It gets a plainer, larger face, with all the room for its eyes.
    model.add(bone(vec3!(0, 0.1, 0), vec3!(0, 0.1, 0), fx!(1.12)).tinted(fx!(0.2)).coarse(FINE));
    model.add(bone(vec3!(-0.15, -0.85, 0.55), vec3!(0.15, -0.85, 0.55), fx!(0.5)).coarse(FINE));
    for side in [-1, 1] {
        // The sockets slant down toward the nose, under a frown.
        let inner = Vec3 { x: fx!(0.37) * side, ..vec3!(0, -0.06, 0.9) };
        let outer = Vec3 { x: fx!(0.53) * side, ..vec3!(0, 0.1, 0.8) };
        model.add(hollow(inner, outer, fx!(0.23)).detail(FINE));
        let plain_eye = Vec3 { x: fx!(0.44) * side, ..vec3!(0, 0.1, 1.0) };
        model.add(hollow(plain_eye, plain_eye, fx!(0.31)).coarse(FINE));
        let gap = |y| Vec3 { x: fx!(0.15) * side, y, z: fx!(0.94) };
        model.add(hollow(gap(fx!(-1.04)), gap(fx!(-1.28)), fx!(0.02)).detail(34));
    }
    model.add(Shape::shadow(on_ash(place.0, place.1 + fx!(0.1), Fx::ZERO), fx!(0.3), radius * fx!(0.85)));
}

fn long_bone(model: &mut Model, knuckle: Vec3, head: Vec3, min_unit_px: u8) {
    let mut add = |shape: Shape| model.add(shape.detail(min_unit_px));
    let aside = (head - knuckle).cross(vec3!(0.3, 1, 0.2)).unit() * fx!(0.04);
    add(Shape::capsule(knuckle + aside, knuckle - aside, fx!(0.048), STAINED_BONE));
    // What reaches into the fire is charred, and the rest is stained. The far end has snapped off.
    let is_in_fire = Vec3 { y: Fx::ZERO, ..head }.length() < fx!(0.5);
    let (material, clean_to) = if is_in_fire {
        (CHARRED_BONE, knuckle.toward(head, fx!(0.4)))
    } else {
        (STAINED_BONE, knuckle.toward(head, fx!(0.6)))
    };
    add(Shape::capsule(knuckle, clean_to, fx!(0.036), BONE).tinted(fx!(-0.1)));
    add(Shape::capsule(clean_to, head, fx!(0.031), material));
}

fn ribs(model: &mut Model, bearing: i32) {
    for rib in 0..3 {
        let inward = fx!(0.11) * rib - fx!(0.1);
        let height = fx!(0.15) + fx!(0.015) * rib;
        let arc = [
            (-5, fx!(1.3), fx!(0)),
            (-4, fx!(1.32), height * fx!(0.8)),
            (1, fx!(1.26), height),
            (6, fx!(1.2), height * fx!(0.5)),
        ];
        for [from, to] in
            arc.map(|(turn, distance, lift)| on_ash(bearing + turn, distance - inward, lift)).array_windows().copied()
        {
            model.add(Shape::capsule(from, to, fx!(0.022), STAINED_BONE).detail(24));
        }
    }
}

/// Lumps in the heart of the fire, which break the flames' base into tongues.
fn coals(model: &mut Model) {
    let mut rng = Rng::new(7);
    for index in 0..5 {
        let distance = if index % 2 == 0 { rng.between(fx!(0.56), fx!(0.7)) } else { rng.between(fx!(0.3), fx!(0.46)) };
        let centre = on_ash(index * 72 + 38, distance, fx!(0.02));
        let lump = Shape::ball(centre, rng.between(fx!(0.08), fx!(0.115)), COAL);
        model.add(lump.squashed(fx!(0.72)).detail(FINE));
    }
}
