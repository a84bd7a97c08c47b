//! The Playdate's settings, and which of them each menu shows.

use bonfire_core::picture::scenes::{SceneId, SceneOptions};
use bonfire_core::settings::{Choice, Count, Key};
use bonfire_core::sound::SoundSettings;
use bonfire_core::timekeeping::calendar::Calendar;
use bonfire_core::timekeeping::plan::TimerSettings;

bonfire_core::settings! {
    /// All that the player can set.
    pub struct Settings {
        /// The most frames to draw in a second.
        FPS "Frame rate" fps: Count<1, 240, 10> = Count::new(60);
    }
    including {
        /// Those that every frontend has.
        app: bonfire_core::Settings,
    }
}

/// The rows of the game's menu, and the settings that are saved. "Reduce flashing" is the system's to set.
pub const OFFERED: &[Key] = &[
    TimerSettings::FOCUS,
    TimerSettings::REST,
    TimerSettings::LONG_REST,
    TimerSettings::ROUNDS,
    TimerSettings::DAILY_GOAL,
    TimerSettings::AUTO_KINDLE,
    TimerSettings::OVERTIME,
    TimerSettings::TOGETHER,
    TimerSettings::REMIND,
    TimerSettings::WARN_BEFORE,
    Calendar::DAY_STARTS,
    Calendar::WEEK_STARTS,
    Calendar::DAYS_OFF,
    SoundSettings::SOUND,
    SoundSettings::VOLUME,
    SoundSettings::AMBIENCE,
    SoundSettings::CHIMES,
    bonfire_core::Settings::SCENE,
    bonfire_core::Settings::SCENERY,
    SceneOptions::STACK,
    SceneOptions::WOOD,
    bonfire_core::Settings::TURNTABLE,
    bonfire_core::Settings::CLOCK,
    Settings::FPS,
];

/// The settings that the system menu shows too, under their own names.
pub const MENU_ITEMS: [Key; 2] = [bonfire_core::Settings::SCENE, SoundSettings::SOUND];

/// A value for each of [`MENU_ITEMS`], as the system numbers them.
pub type MenuValues = [u8; MENU_ITEMS.len()];

impl Settings {
    pub(crate) fn menu_values(&self) -> MenuValues {
        [self.app.scene.index() as u8, self.app.audio.sound.into()]
    }

    pub(crate) fn set_menu_values(&mut self, [scene, sound]: MenuValues) {
        self.app.scene = SceneId::ALL.get(usize::from(scene)).copied().unwrap_or(self.app.scene);
        self.app.audio.sound = sound != 0;
    }
}
