//! The lantern as a pendulum.

use crate::num::{Fx, Vec3, sqrt};
use crate::time::Millis;

/// The square of its angular frequency, and the share of its speed that it loses each second.
const STIFFNESS: Fx = fx!(26);
const DRAG_PER_S: Fx = fx!(2.1);
/// The speed that a gust gives it, and the most that many can.
const PUSH: Fx = fx!(1.5);
/// With less energy than this it swings by under a pixel, and stops.
const LEAST_ENERGY: Fx = fx!(0.004);
const STEP: Millis = Millis(10);
/// In a longer frame, the swing slows down.
const LONGEST_FRAME: Millis = Millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swing {
    /// How far aside a point is that hangs one unit below the hook.
    lean: Vec3,
    velocity: Vec3,
}

impl Swing {
    pub const AT_REST: Self = Self { lean: Vec3::ZERO, velocity: Vec3::ZERO };

    /// Sends it off along the ground in this direction.
    pub fn push(&mut self, direction: Vec3) {
        let room = (PUSH * PUSH - self.lean.dot(self.lean) * STIFFNESS).max(Fx::ZERO);
        self.velocity = direction * sqrt(room);
    }

    pub fn step(&mut self, dt: Millis) {
        let steps = dt.min(LONGEST_FRAME).0.div_ceil(STEP.0);
        for _ in 0..steps {
            let dt_s = Millis(dt.min(LONGEST_FRAME).0 / steps).seconds();
            self.velocity = self.velocity - (self.lean * STIFFNESS + self.velocity * DRAG_PER_S) * dt_s;
            self.lean = self.lean + self.velocity * dt_s;
        }
        if self.velocity.dot(self.velocity) + self.lean.dot(self.lean) * STIFFNESS < LEAST_ENERGY {
            *self = Self::AT_REST;
        }
    }

    /// Where a point of the lantern is now, measured from the hook.
    #[inline(never)]
    pub fn turn(&self, point: Vec3) -> Vec3 {
        let lift = self.lean.dot(point) - point.y * self.lean.dot(self.lean) / 2;
        point - self.lean * point.y + Vec3::UP * lift
    }
}
