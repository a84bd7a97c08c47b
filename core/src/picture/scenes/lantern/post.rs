//! The crooked post, and the stones that wedge it.

use super::materials::{STONE, WOOD};
use crate::num::{Fx, Vec3};
use crate::picture::raster::{Model, Shape};

/// Where the lantern hangs from.
pub const HOOK: Vec3 = vec3!(0, 2.33, 0);

/// Each bend from the ground up, and the radius of the wood above it. It twists, so that from no side does the whole
/// of it stand before the flame.
const BENDS: [(Vec3, Fx); 9] = [
    (vec3!(0.98, 0.05, -0.1), fx!(0.105)),
    (vec3!(0.88, 0.5, -0.2), fx!(0.09)),
    (vec3!(1.02, 1.0, -0.42), fx!(0.078)),
    (vec3!(1.1, 1.55, -0.12), fx!(0.072)),
    (vec3!(0.92, 2.05, 0.04), fx!(0.066)),
    (vec3!(0.55, 2.35, 0.05), fx!(0.058)),
    (vec3!(0.12, 2.38, 0), fx!(0.048)),
    (vec3!(-0.14, 2.31, 0), fx!(0.034)),
    (vec3!(-0.3, 2.42, -0.05), fx!(0)),
];

const STONES: [(Vec3, Fx); 3] =
    [(vec3!(0.78, 0.05, 0.02), fx!(0.14)), (vec3!(1.16, 0.06, 0.04), fx!(0.17)), (vec3!(1.0, 0.05, -0.32), fx!(0.15))];

/// Builds it so many times larger than the measures here.
#[inline(never)]
pub fn build(model: &mut Model, size: Fx) {
    let rod =
        |from: Vec3, to: Vec3, radius: Fx, material| Shape::capsule(from * size, to * size, radius * size, material);
    for &[(from, radius), (to, _)] in BENDS.array_windows() {
        model.add(rod(from, to, radius, WOOD));
    }
    // A lopped branch.
    model.add(rod(vec3!(1.05, 1.72, -0.06), vec3!(1.27, 1.98, -0.14), fx!(0.036), WOOD));
    for (centre, radius) in STONES {
        model.add(rod(centre, centre, radius, STONE).squashed(fx!(0.7)));
    }
}
