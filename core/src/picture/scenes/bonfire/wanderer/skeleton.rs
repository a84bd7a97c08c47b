//! The joints that a pose is made of, and the frames that hang on them.

use crate::num::{Fx, Vec3};

/// A point in hundredths of a unit: to the figure's left, up, and forward.
pub const fn at(left: i32, up: i32, forward: i32) -> Vec3 {
    const fn hundredths(count: i32) -> Fx {
        Fx::from_bits(count * Fx::ONE.to_bits() / 100)
    }
    Vec3 { x: hundredths(left), y: hundredths(up), z: hundredths(forward) }
}

/// An arm or a leg.
#[derive(Clone, Copy)]
pub struct Limb {
    /// The shoulder or the hip.
    pub root: Vec3,
    /// The elbow or the knee.
    pub bend: Vec3,
    /// The wrist or the ankle.
    pub end: Vec3,
    /// The fingers or the toes.
    pub tip: Vec3,
}

impl Limb {
    fn toward(&self, other: &Self, amount: Fx) -> Self {
        Self {
            root: self.root.toward(other.root, amount),
            bend: self.bend.toward(other.bend, amount),
            end: self.end.toward(other.end, amount),
            tip: self.tip.toward(other.tip, amount),
        }
    }
}

/// Where every joint is, measured from the ground under the seat. Lists run from the figure's right to its left.
#[derive(Clone, Copy)]
pub struct Skeleton {
    pub neck: Vec3,
    /// The middle of the head.
    pub head: Vec3,
    /// The direction in which it looks.
    pub gaze: Vec3,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
}

impl Skeleton {
    /// The pose this share of the way to another.
    #[inline(never)]
    pub fn toward(&self, other: &Self, amount: Fx) -> Self {
        Self {
            neck: self.neck.toward(other.neck, amount),
            head: self.head.toward(other.head, amount),
            gaze: self.gaze.toward(other.gaze, amount),
            arms: [0, 1].map(|side| self.arms[side].toward(&other.arms[side], amount)),
            legs: [0, 1].map(|side| self.legs[side].toward(&other.legs[side], amount)),
        }
    }

    pub fn hips(&self) -> Vec3 {
        self.legs[0].root.toward(self.legs[1].root, fx!(0.5))
    }

    fn across_shoulders(&self) -> Vec3 {
        self.arms[1].root - self.arms[0].root
    }

    /// At the neck, and upright along the spine.
    pub fn chest_frame(&self) -> Frame {
        Frame::facing(self.neck, self.across_shoulders().cross(self.neck - self.hips()), self.across_shoulders())
    }

    /// In the middle of the head, and facing along the gaze.
    pub fn head_frame(&self) -> Frame {
        Frame::facing(self.head, self.gaze, self.across_shoulders())
    }
}

/// An origin and three axes. What is measured in a frame moves and turns with it.
pub struct Frame {
    origin: Vec3,
    left: Vec3,
    up: Vec3,
    forward: Vec3,
}

impl Frame {
    /// Neither direction need have length 1, and `leftward` need only be roughly so.
    #[inline(never)]
    pub fn facing(origin: Vec3, forward: Vec3, leftward: Vec3) -> Self {
        let forward = forward.unit();
        let up = forward.cross(leftward).unit();
        Self { origin, left: up.cross(forward), up, forward }
    }

    /// The same, with all that is measured in it this many times as large.
    pub fn scaled(self, scale: Fx) -> Self {
        Self { left: self.left * scale, up: self.up * scale, forward: self.forward * scale, ..self }
    }

    /// Where one of its points is, in the terms that the frame itself was given in.
    #[inline(never)]
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.origin + self.left * point.x + self.up * point.y + self.forward * point.z
    }
}
