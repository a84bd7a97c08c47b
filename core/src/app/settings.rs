//! The settings that every frontend has. Each adds its own to these.

use crate::picture::overlay::ClockSize;
use crate::picture::scenes::{SceneId, SceneOptions};
use crate::sound::SoundSettings;
use crate::timekeeping::calendar::Calendar;
use crate::timekeeping::plan::TimerSettings;

crate::settings! {
    /// All that the app reads.
    pub struct Settings {
        /// What burns.
        SCENE "Scene" scene: SceneId = SceneId::Bonfire;
        /// Whether a fire stands in its place, or on black.
        SCENERY "Scenery" scenery: bool = true;
        /// Whether the camera circles it.
        TURNTABLE "Turntable" turntable: bool = false;
        /// How much of the picture the clock takes.
        CLOCK "Clock" clock: ClockSize = ClockSize::Large;
    }
    including {
        /// The cycle and the goal.
        timer: TimerSettings,
        /// How days and weeks are reckoned.
        calendar: Calendar,
        /// What is heard.
        audio: SoundSettings,
        /// What the scenes read.
        options: SceneOptions,
    }
}
