//! What the arrows, the d-pad or a drag ask for: a turn to a camera, and steps to a cursor.

use crate::num::Angle;

/// One step across, and one step up.
const YAW_STEP: Angle = Angle::degrees(5);
const PITCH_STEP: Angle = Angle::degrees(3);

/// A movement to the right and upward. Parts of a step add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Steering {
    pub yaw: Angle,
    pub pitch: Angle,
}

impl Steering {
    pub const NONE: Self = Self { yaw: Angle::ZERO, pitch: Angle::ZERO };

    pub fn steps(right: i8, up: i8) -> Self {
        Self { yaw: Angle(YAW_STEP.0 * i32::from(right)), pitch: Angle(PITCH_STEP.0 * i32::from(up)) }
    }

    pub fn steps_right(self) -> i32 {
        self.yaw.0.div_euclid(YAW_STEP.0)
    }

    pub fn steps_down(self) -> i32 {
        (-self.pitch).0.div_euclid(PITCH_STEP.0)
    }

    /// This movement and then another.
    pub fn then(self, other: Self) -> Self {
        Self { yaw: self.yaw + other.yaw, pitch: self.pitch + other.pitch }
    }
}
