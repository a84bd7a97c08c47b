//! Solids made of quads, to test the seams between them.

use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::shape::Shape;
use crate::picture::surface::Material;

impl Shape {
    /// The six faces of a box: its four sides, then its top, then its bottom. Take five for one that stands on
    /// something. It reaches `across`, `up` and `along` either way from its centre, and they need not be square.
    pub fn cuboid(centre: Vec3, [across, up, along]: [Vec3; 3], material: Material) -> impl Iterator<Item = Self> {
        /// Each face's corners, anticlockwise from outside. A corner's bits say which way it lies on each axis.
        const FACES: [[u8; 4]; 6] =
            [[4, 5, 7, 6], [5, 1, 3, 7], [1, 0, 2, 3], [0, 4, 6, 2], [6, 7, 3, 2], [0, 1, 5, 4]];
        let is_mirrored = across.unit().cross(up.unit()).dot(along) < 0;
        let along = if is_mirrored { Vec3::ZERO - along } else { along };
        let corner = move |bits: u8| {
            let step = |from: Vec3, bit: u8, axis: Vec3| if bits & bit == 0 { from - axis } else { from + axis };
            step(step(step(centre, 1, across), 2, up), 4, along)
        };
        FACES.into_iter().map(move |face| Self::quad(face.map(corner), material).one_sided())
    }

    /// The faces of a cone whose base is level and below its apex, with a corner at `bearing`. It is open beneath.
    pub fn cone(
        apex: Vec3,
        base: Vec3,
        radius: Fx,
        faces: i32,
        bearing: Angle,
        material: Material,
    ) -> impl Iterator<Item = Self> {
        let rim =
            move |index: i32| base + Vec3::around(bearing + Angle(Angle::TURN.0 * index / faces), radius, Fx::ZERO);
        (0..faces).map(move |face| Self::quad([apex, apex, rim(face), rim(face + 1)], material).one_sided())
    }
}
