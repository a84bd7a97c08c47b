//! What a scene's ground is like: a pool of light round the hearth, and the joints in its paving.
//! Its levels are those of the floor's ramps, and joints are at level 0.

use crate::num::{Fx, Vec3};

/// A disc of one level of light.
#[derive(Clone, Copy)]
pub struct Ring {
    pub radius: Fx,
    pub level: u8,
    /// Whether a joint runs round the outside.
    pub is_jointed: bool,
}

/// A circle of stones, with joints that run outward between them. They are what makes an orbit read as 3D.
#[derive(Clone, Copy)]
pub struct Course {
    pub stones: i32,
    pub inner: Fx,
    pub outer: Fx,
}

/// The wall that falls from the edge of the outermost ring.
#[derive(Clone, Copy)]
pub(super) struct Cliff {
    pub drop: Fx,
    pub level: u8,
}

/// A scene keeps its own in a `static`, whose address tells it from any other.
pub struct Ground {
    pub(super) rings: &'static [Ring],
    pub(super) courses: &'static [Course],
    pub(super) lines: &'static [[Vec3; 2]],
    pub(super) cliff: Option<Cliff>,
    /// The level of the joint round the outermost ring.
    pub(super) brink: u8,
}

impl Ground {
    pub const MAX_RINGS: usize = 7;
    /// Anything wider would pass under the camera.
    const MAX_RADIUS: Fx = fx!(5);

    /// Bare ground. The rings are listed from the outside in.
    pub const fn new(rings: &'static [Ring]) -> Self {
        assert!(rings.len() <= Self::MAX_RINGS, "the ground has too many rings");
        let mut outside = Self::MAX_RADIUS;
        let mut index = 0;
        while index < rings.len() {
            assert!(rings[index].radius.to_bits() <= outside.to_bits(), "a ring is too wide, or out of order");
            outside = rings[index].radius;
            index += 1;
        }
        Self { rings, courses: &[], lines: &[], cliff: None, brink: 0 }
    }

    /// The same, paved in circles.
    pub const fn paved(self, courses: &'static [Course]) -> Self {
        Self { courses, ..self }
    }

    /// The same, with straight joints between these points on it, such as a street's kerbs and setts.
    pub const fn lined(self, lines: &'static [[Vec3; 2]]) -> Self {
        Self { lines, ..self }
    }

    /// The same, with a line of this level of light in place of the joint round its outermost ring.
    pub const fn with_brink(self, brink: u8) -> Self {
        Self { brink, ..self }
    }

    /// The same, on top of a cliff that falls this far and has this level of light.
    pub const fn on_cliff(self, drop: Fx, level: u8) -> Self {
        Self { cliff: Some(Cliff { drop, level }), ..self }
    }
}
