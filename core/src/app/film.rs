//! Films that loop with no jump.
//!
//! The timer stands still, and each lap replays the same chance events over whatever the last lap left. A fire soon
//! forgets its past, so before long every lap is the same, and the last frame leads to the first as any other does
//! to the next. A scene that never forgets has its own way: see `Scene::begin_lap`.

use super::App;
use crate::num::Angle;
use crate::picture::camera::{Camera, Pose};
use crate::picture::scenes::Lap;
use crate::time::{Instant, Millis};

/// No flame, particle or banner lasts this long.
const REHEARSAL: Millis = Millis(12_000);

/// A loop of the moment that an app has been brought to.
pub struct Film<'a> {
    /// The app, ready to be painted.
    pub app: &'a mut App,
    frames: u32,
    frame_time: Millis,
    /// The camera at the first frame, and whether it goes once round from there.
    pose: Pose,
    is_turning: bool,
    take: u32,
    next_frame: u32,
}

impl<'a> Film<'a> {
    /// A film of so many frames, with the camera here at the first.
    pub fn new(app: &'a mut App, pose: Pose, frames: u32, frame_time: Millis) -> Self {
        let is_turning = core::mem::take(&mut app.settings.turntable);
        Self { app, frames: frames.max(1), frame_time, pose, is_turning, take: 0, next_frame: 0 }
    }

    /// Runs until it repeats, and stops on its last frame. Each `take` has flames of its own.
    pub fn rehearse(&mut self, take: u32) {
        self.take = take;
        self.next_frame = 0;
        let laps = REHEARSAL.0.div_ceil(self.length().0);
        for _ in 0..laps * self.frames {
            self.advance();
        }
    }

    /// Moves on to the next frame, which after the last is the first.
    pub fn advance(&mut self) {
        if self.next_frame == 0 {
            let seed = self.app.seed.wrapping_add(self.app.timer.elapsed().0).wrapping_add(self.take);
            self.app.lap = Some(Lap { seed, length: self.length() });
        }
        if self.is_turning {
            let turned = i64::from(Angle::TURN.0) * i64::from(self.next_frame) / i64::from(self.frames);
            self.app.camera = Camera::at(Pose { yaw: self.pose.yaw + Angle(turned as i32), ..self.pose });
        }
        self.next_frame = (self.next_frame + 1) % self.frames;

        // The app is shown the same timer again, as if it had last seen it a frame ago.
        let timer = self.app.timer;
        let settings = self.app.settings;
        self.app.now = Some(Instant(timer.now().0 - i64::from(self.frame_time.0)));
        self.app.update(&timer, &settings, None);
    }

    fn length(&self) -> Millis {
        Millis(self.frames * self.frame_time.0)
    }
}
