//! The orbit camera, and the projection that it gives.

use crate::num::{Angle, Fx, Vec3, mix, reciprocal};
use crate::picture::screen::Size;
use serde::{Deserialize, Serialize};

/// From the eye to the point that it circles. Zoom changes the lens, not this.
pub(crate) const DISTANCE: Fx = fx!(7);
/// The share of the remaining way that easing covers each second, as a rate.
const EASING_PER_S: Fx = fx!(22);
const TURNTABLE_PER_S: Angle = Angle::degrees(9);

/// Where the camera is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// Round the hearth.
    pub yaw: Angle,
    /// Above the horizon, up to [`Pose::MAX_PITCH`].
    pub pitch: Angle,
    /// Magnification, from [`Pose::MIN_ZOOM`] to [`Pose::MAX_ZOOM`].
    pub zoom: Fx,
}

impl Pose {
    /// Where it starts.
    pub const HOME: Self = Self { yaw: Angle::ZERO, pitch: Angle::degrees(17), zoom: Fx::ONE };
    /// The steepest view.
    pub const MAX_PITCH: Angle = Angle::degrees(70);
    /// The widest view.
    pub const MIN_ZOOM: Fx = fx!(0.7);
    /// The closest view.
    pub const MAX_ZOOM: Fx = fx!(1.5);

    fn limited(self) -> Self {
        let pitch = self.pitch.clamp(Angle::ZERO, Self::MAX_PITCH);
        Self { pitch, zoom: self.zoom.clamp(Self::MIN_ZOOM, Self::MAX_ZOOM), ..self }
    }
}

/// The part of a pose that is remembered from one run to the next. It is stored by the names of its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Vantage {
    /// Of a whole turn.
    pitch_65536ths: i32,
    zoom_65536ths: i32,
}

impl Vantage {
    /// That of a first run.
    pub const HOME: Self = Self::of(Pose::HOME);

    const fn of(pose: Pose) -> Self {
        const { assert!(Angle::TURN.0 == 65536 && Fx::ONE.to_bits() == 65536) };
        Self { pitch_65536ths: pose.pitch.0, zoom_65536ths: pose.zoom.to_bits() }
    }

    /// The pose to start from.
    pub fn pose(self) -> Pose {
        Pose { pitch: Angle(self.pitch_65536ths), zoom: Fx::from_bits(self.zoom_65536ths), ..Pose::HOME }.limited()
    }
}

impl Default for Vantage {
    fn default() -> Self {
        Self::HOME
    }
}

/// A pose that eases toward a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub pose: Pose,
    goal: Pose,
}

impl Camera {
    pub const HOME: Self = Self { pose: Pose::HOME, goal: Pose::HOME };

    pub fn at(pose: Pose) -> Self {
        Self { pose: pose.limited(), goal: pose.limited() }
    }

    pub fn nudge(&mut self, yaw: Angle, pitch: Angle, zoom: Fx) {
        let goal = self.goal;
        self.goal =
            Pose { yaw: goal.yaw + yaw, pitch: goal.pitch + pitch, zoom: goal.zoom.saturating_add(zoom) }.limited();
    }

    pub fn step(&mut self, dt_s: Fx, turntable: bool) {
        if turntable {
            self.goal.yaw = self.goal.yaw + TURNTABLE_PER_S * dt_s;
        }
        let rate = EASING_PER_S * dt_s;
        let share = rate * reciprocal(Fx::ONE + rate);
        // The last sliver is taken whole, so that the camera comes to a true rest.
        let ease = |gap: i32| if gap.unsigned_abs() < 24 { gap } else { (Angle(gap) * share).0 + gap.signum() };
        let (pose, goal) = (self.pose, self.goal);
        self.pose = Pose {
            yaw: pose.yaw + Angle(ease((goal.yaw - pose.yaw).0)),
            pitch: pose.pitch + Angle(ease((goal.pitch - pose.pitch).0)),
            zoom: pose.zoom + Fx::from_bits(ease((goal.zoom - pose.zoom).to_bits())),
        };
    }

    /// Where it is going.
    pub fn vantage(&self) -> Vantage {
        Vantage::of(self.goal)
    }

    pub fn is_still(&self) -> bool {
        self.pose == self.goal
    }
}

/// The part of the picture that a scene is fitted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    /// The whole picture. A scene paints all of it.
    pub size: Size,
    /// The scene's middle, in pixels.
    pub centre: (i32, i32),
    /// The scene's height at zoom 1, in pixels.
    pub height: i32,
}

/// Pixels to a world unit, for each pixel of a stage's height: a focal length of 2.2 heights.
pub(crate) const UNIT_PER_HEIGHT: Fx = fx!(2.2 / 7.0);

/// A point as the camera sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seen {
    /// Rightward on the plane that faces the camera through its target, in world units.
    pub x: Fx,
    /// Upward on that plane.
    pub y: Fx,
    /// Along the line of sight.
    pub depth: Fx,
    /// How much larger it looks than it would on that plane.
    pub growth: Fx,
    /// Along the ground toward the camera, from the hearth. It does not change as a flame rises.
    pub nearness: Fx,
}

/// A pose and a stage, with their trigonometry done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub stage: Stage,
    pub pose: Pose,
    pub sin_yaw: Fx,
    pub cos_yaw: Fx,
    pub sin_pitch: Fx,
    pub cos_pitch: Fx,
    /// The height of the point that the camera circles.
    pub target_y: Fx,
    /// Pixels to a world unit at that point.
    pub unit_px: Fx,
}

impl View {
    pub fn new(stage: Stage, pose: Pose) -> Self {
        let sin_pitch = pose.pitch.sin();
        Self {
            stage,
            pose,
            sin_yaw: pose.yaw.sin(),
            cos_yaw: pose.yaw.cos(),
            sin_pitch,
            cos_pitch: pose.pitch.cos(),
            // From above, a fire is wide and not tall: look lower, to keep its near edge in the frame.
            target_y: mix(fx!(1.0), fx!(0.5), sin_pitch * sin_pitch),
            unit_px: UNIT_PER_HEIGHT * pose.zoom * stage.height,
        }
    }

    /// The same, from another side.
    pub fn at_yaw(&self, yaw: Angle) -> Self {
        Self { pose: Pose { yaw, ..self.pose }, sin_yaw: yaw.sin(), cos_yaw: yaw.cos(), ..*self }
    }

    /// A direction in the camera's terms: right, up, and toward the eye.
    pub fn turn(&self, direction: Vec3) -> Vec3 {
        let nearness = self.nearness(direction);
        Vec3 {
            x: direction.x * self.cos_yaw - direction.z * self.sin_yaw,
            y: direction.y * self.cos_pitch - nearness * self.sin_pitch,
            z: nearness * self.cos_pitch + direction.y * self.sin_pitch,
        }
    }

    fn nearness(&self, point: Vec3) -> Fx {
        point.x * self.sin_yaw + point.z * self.cos_yaw
    }

    pub fn see(&self, point: Vec3) -> Seen {
        self.project(self.turn(Vec3 { y: point.y - self.target_y, ..point }), self.nearness(point))
    }

    /// Sees a point that is already in the camera's terms, measured from the target.
    pub fn project(&self, turned: Vec3, nearness: Fx) -> Seen {
        let depth = DISTANCE - turned.z;
        let growth = reciprocal(depth.max(Fx::ONE)) * DISTANCE;
        Seen { x: turned.x * growth, y: turned.y * growth, depth, growth, nearness }
    }

    /// A point's place in the picture, in pixels from the top left corner.
    pub fn pixel(&self, seen: &Seen) -> (Fx, Fx) {
        let (x, y) = self.stage.centre;
        (Fx::from_num(x) + seen.x * self.unit_px, Fx::from_num(y) - seen.y * self.unit_px)
    }
}

/// The rays through one row of pixels form a plane. These are its slopes, for each unit of depth.
#[derive(Clone, Copy)]
pub(crate) struct Rays {
    /// How far they fall.
    pub fall: Fx,
    /// How far they run along the ground.
    pub run: Fx,
}

/// A view from the other end: from rows of pixels out into the world. The ground is drawn this way.
pub(crate) struct Eye<'a> {
    pub view: &'a View,
    pub height: Fx,
    pub nearness: Fx,
    pub focal_px: Fx,
    /// `1 / focal_px`, with 8 more bits.
    per_px: i32,
}

impl<'a> Eye<'a> {
    pub fn new(view: &'a View) -> Self {
        let focal_px = view.unit_px * DISTANCE;
        Self {
            view,
            height: view.target_y + view.sin_pitch * DISTANCE,
            nearness: view.cos_pitch * DISTANCE,
            focal_px,
            per_px: reciprocal(focal_px >> 8).to_bits(),
        }
    }

    /// The rays through a line that is this many half pixels from the top of the picture.
    #[inline(always)]
    pub fn rays(&self, half_pixels: i32) -> Rays {
        // Rays more than 45° off the line of sight meet nothing, and might overflow.
        let limit = self.focal_px.to_bits() >> 15;
        let below =
            Fx::from_bits(((half_pixels - 2 * self.view.stage.centre.1).min(limit).max(-limit) * self.per_px) >> 9);
        let View { sin_pitch, cos_pitch, .. } = *self.view;
        Rays { fall: sin_pitch + below * cos_pitch, run: cos_pitch - below * sin_pitch }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_camera_eases_to_exactly_where_it_was_sent_and_rests() {
        let mut camera = Camera::HOME;
        camera.nudge(Angle::degrees(90), Angle::degrees(200), fx!(-3));
        camera.step(fx!(0.02), false);
        assert!(camera.pose.yaw > Angle::ZERO && camera.pose.yaw < Angle::degrees(45));
        (0..50).for_each(|_| camera.step(fx!(0.02), false));
        assert_eq!(camera.pose, Pose { yaw: Angle::QUARTER, pitch: Pose::MAX_PITCH, zoom: Pose::MIN_ZOOM });
        assert!(camera.is_still());
    }

    #[test]
    fn nearer_things_look_larger() {
        let stage = Stage { size: Size::new(400, 240), centre: (200, 120), height: 240 };
        let view = View::new(stage, Pose { pitch: Angle::ZERO, ..Pose::HOME });
        let across = |z: Fx| view.pixel(&view.see(Vec3 { z, ..vec3!(1, 1, 0) })).0.round() - fx!(200);
        assert_eq!([across(fx!(0)), across(fx!(3.5))], [75, 151]);
    }
}
