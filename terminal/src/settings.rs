//! The terminal's settings: those of the core, and its own.

use bonfire_core::Settings as Shared;
use bonfire_core::picture::scenes::SceneOptions;
use bonfire_core::settings::{Choice, Count, Key, Table};
use bonfire_core::sound::SoundSettings;
use bonfire_core::timekeeping::calendar::Calendar;
use bonfire_core::timekeeping::plan::TimerSettings;
use strum::{VariantArray, VariantNames};

/// How the picture is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum WantedLook {
    Auto,
    Color,
    #[strum(serialize = "256")]
    Indexed,
    Glyphs,
    Playdate,
}

impl Choice for WantedLook {}

/// The colour of the glyph look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Phosphor {
    Amber,
    Green,
}

impl Choice for Phosphor {}

pub type FrameRate = Count<1, 240, 10>;

bonfire_core::settings! {
    pub struct Settings {
        LOOK "Look" look: WantedLook = WantedLook::Auto;
        PHOSPHOR "Glyph colour" phosphor: Phosphor = Phosphor::Amber;
        TRANSPARENT "Transparent sky" transparent: bool = false;
        FPS "Frame rate" fps: FrameRate = Count::new(60);
        UNFOCUSED_FPS "Frame rate, unfocused" unfocused_fps: Count<30, 240, 10> = Count::new(30);
        NOTIFICATIONS "Notifications" notifications: bool = true;
        /// Keep the desktop from suspending itself while a phase runs.
        STAY_AWAKE "Stay awake" stay_awake: bool = true;
    }
    including {
        app: Shared,
    }
}

impl Settings {
    /// What the app is shown. Scenery would cover a transparent sky.
    pub fn for_app(&self) -> Shared {
        Shared { scenery: self.app.scenery && !self.transparent, ..self.app }
    }
}

/// The rows of the menu.
pub const MENU: &[Key] = &[
    TimerSettings::FOCUS,
    TimerSettings::REST,
    TimerSettings::LONG_REST,
    TimerSettings::ROUNDS,
    TimerSettings::DAILY_GOAL,
    TimerSettings::TOGETHER,
    TimerSettings::OVERTIME,
    TimerSettings::AUTO_KINDLE,
    TimerSettings::REMIND,
    TimerSettings::WARN_BEFORE,
    Calendar::DAY_STARTS,
    Calendar::WEEK_STARTS,
    Calendar::DAYS_OFF,
    SoundSettings::SOUND,
    SoundSettings::VOLUME,
    SoundSettings::AMBIENCE,
    SoundSettings::CHIMES,
    Shared::SCENE,
    Shared::SCENERY,
    SceneOptions::STACK,
    SceneOptions::WOOD,
    Settings::LOOK,
    Settings::PHOSPHOR,
    Settings::TRANSPARENT,
    Shared::TURNTABLE,
    Shared::CLOCK,
    Settings::FPS,
    Settings::UNFOCUSED_FPS,
    SceneOptions::REDUCE_FLASHING,
    Settings::NOTIFICATIONS,
    Settings::STAY_AWAKE,
];

/// Values that beat the settings file without being saved in it: flags, and changes that could not be saved.
#[derive(Clone, Default)]
pub struct Overrides(Vec<(Key, String)>);

impl Overrides {
    /// Gives a setting this value, as the file would spell it; or with none, leaves it to the file.
    pub fn set(&mut self, key: Key, value: Option<impl ToString>) {
        self.clear(key);
        self.0.extend(value.map(|value| (key, value.to_string())));
    }

    pub fn clear(&mut self, key: Key) {
        self.0.retain(|(other, _)| *other != key);
    }

    pub fn over(&self, mut settings: Settings) -> Settings {
        for (key, text) in &self.0 {
            let value = settings.value_mut(key.name).expect("every key is of a setting");
            value.read(text).expect("it was written from a value of this setting");
        }
        settings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menu_has_a_row_for_each_setting() {
        assert!(Settings::keys().all(|key| MENU.contains(&key)));
        assert_eq!(Settings::keys().count(), MENU.len());
    }
}
