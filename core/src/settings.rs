//! The settings: their names, ranges and defaults. Menus, the settings file and the Playdate's save
//! are all driven by this one table.

use crate::scenes::SceneId;
use crate::time::{LengthError, Millis, parse_length};
use crate::timer::Plan;
use core::fmt;

/// The values that a setting takes. Each is held as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Milliseconds, within [`Millis::PHASE`].
    Length,
    /// A whole number.
    Count {
        /// The least.
        min: u32,
        /// The most.
        max: u32,
        /// The menu moves through multiples of this.
        step: u32,
    },
    /// 0 for off, 1 for on.
    Switch,
    /// An index into these names.
    Choice(&'static [&'static str]),
}

/// Why some text is not a value of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueError {
    /// It is no length.
    Length(LengthError),
    /// It is none of the values of this kind.
    Expected(Kind),
}

impl fmt::Display for ValueError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length(error) => error.fmt(out),
            Self::Expected(Kind::Length) => LengthError::Unreadable.fmt(out),
            Self::Expected(Kind::Count { min, max, .. }) => write!(out, "expected a whole number from {min} to {max}"),
            Self::Expected(Kind::Switch) => out.write_str("expected true or false"),
            Self::Expected(Kind::Choice(names)) => {
                out.write_str("expected one of")?;
                names
                    .iter()
                    .zip(0..)
                    .try_for_each(|(name, index)| write!(out, "{} {name}", if index == 0 { ":" } else { "," }))
            }
        }
    }
}

impl core::error::Error for ValueError {}

/// The frontend that is running, for settings that only make sense on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Frontend {
    Terminal,
    Playdate,
}

/// A row of the table.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// In files. It never changes.
    pub name: &'static str,
    /// In menus.
    pub label: &'static str,
    /// What it takes.
    pub kind: Kind,
    /// What it starts as.
    pub default: u32,
    /// The one frontend that has it, if not both.
    pub only: Option<Frontend>,
}

macro_rules! settings {
    ($($key:ident: $name:literal, $label:literal, $kind:expr, $default:expr, $only:expr;)*) => {
        /// One of the settings.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $(#[doc = $label] $key,)* }

        impl Key {
            /// All of them, in the menu's order.
            pub const ALL: &[Self] = &[$(Self::$key,)*];
        }

        static TABLE: [Setting; Key::ALL.len()] =
            [$(Setting { name: $name, label: $label, kind: $kind, default: $default, only: $only },)*];

        impl Settings {
            /// Every setting at its default.
            pub const DEFAULT: Self = Self([$($default,)*]);
        }
    };
}

const BOTH: Option<Frontend> = None;
const TERMINAL: Option<Frontend> = Some(Frontend::Terminal);

settings! {
    Focus: "focus", "Focus", Kind::Length, Millis::minutes(25).0, BOTH;
    Rest: "rest", "Rest", Kind::Length, Millis::minutes(5).0, BOTH;
    LongRest: "long_rest", "Long rest", Kind::Length, Millis::minutes(15).0, BOTH;
    Rounds: "rounds", "Rounds", Kind::Count { min: 1, max: 99, step: 1 }, 4, BOTH;
    DailyGoal: "daily_goal", "Daily goal", Kind::Count { min: 0, max: 99, step: 1 }, 8, BOTH;
    AutoKindle: "auto_kindle", "Kindle after rest", Kind::Switch, 0, BOTH;
    Sound: "sound", "Sound", Kind::Switch, 1, BOTH;
    Volume: "volume", "Volume", Kind::Count { min: 0, max: 100, step: 10 }, 70, BOTH;
    Ambience: "ambience", "Fire sounds", Kind::Switch, 1, BOTH;
    Chimes: "chimes", "Chimes", Kind::Switch, 1, BOTH;
    Scene: "scene", "Scene", Kind::Choice(SceneId::NAMES), 0, BOTH;
    Stack: "stack", "Log stack", Kind::Choice(&["teepee", "cabin", "pyramid"]), 0, BOTH;
    Wood: "wood", "Wood", Kind::Choice(&["oak", "pine", "birch", "cherry"]), 0, BOTH;
    Look: "look", "Look", Kind::Choice(&["auto", "color", "256", "glyphs", "playdate"]), 0, TERMINAL;
    Phosphor: "phosphor", "Glyph colour", Kind::Choice(&["amber", "green"]), 0, TERMINAL;
    Transparent: "transparent", "Transparent sky", Kind::Switch, 0, TERMINAL;
    Turntable: "turntable", "Turntable", Kind::Switch, 0, BOTH;
    Clock: "clock", "Clock", Kind::Switch, 1, BOTH;
    Fps: "fps", "Frame rate", Kind::Count { min: 1, max: 240, step: 10 }, 60, BOTH;
    UnfocusedFps: "unfocused_fps", "Frame rate, unfocused", Kind::Count { min: 30, max: 240, step: 10 }, 30, TERMINAL;
    ReduceFlashing: "reduce_flashing", "Reduce flashing", Kind::Switch, 0, TERMINAL;
    Notifications: "notifications", "Notifications", Kind::Switch, 1, TERMINAL;
}

impl Key {
    /// Its row of the table.
    pub fn setting(self) -> &'static Setting {
        &TABLE[self as usize]
    }

    /// The setting with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.setting().name == name)
    }

    /// Those that a frontend has.
    pub fn on(frontend: Frontend) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(move |key| key.setting().only.is_none_or(|only| only == frontend))
    }
}

impl Kind {
    /// Whether it takes this value.
    pub fn admits(self, value: u32) -> bool {
        match self {
            Self::Length => Millis::PHASE.contains(&Millis(value)),
            Self::Count { min, max, .. } => (min..=max).contains(&value),
            Self::Switch => value < 2,
            Self::Choice(names) => (value as usize) < names.len(),
        }
    }

    /// Reads a value as people type it.
    pub fn parse(self, text: &str) -> Result<u32, ValueError> {
        let text = text.trim();
        let among =
            |names: &[&str]| names.iter().position(|name| name.eq_ignore_ascii_case(text)).map(|index| index as u32);
        let value = match self {
            Self::Length => Some(parse_length(text).map_err(ValueError::Length)?.0),
            Self::Count { .. } => text.strip_suffix('%').unwrap_or(text).parse().ok(),
            Self::Switch => among(&["false", "true", "off", "on", "no", "yes", "0", "1"]).map(|index| index % 2),
            Self::Choice(names) => among(names),
        };
        value.filter(|&value| self.admits(value)).ok_or(ValueError::Expected(self))
    }

    /// The next value up or down, as a menu offers them. Numbers stop at their ends; names go round.
    pub fn next(self, value: u32, up: bool) -> u32 {
        let multiple = |step: u32| if up { (value / step + 1) * step } else { value.saturating_sub(1) / step * step };
        match self {
            Self::Length => {
                let step = Millis::minutes(if value + u32::from(up) > Millis::minutes(60).0 { 5 } else { 1 });
                Some(multiple(step.0)).filter(|&next| self.admits(next)).unwrap_or(value)
            }
            Self::Count { min, max, step } => multiple(step).clamp(min, max),
            Self::Switch => value ^ 1,
            Self::Choice(names) => (value + if up { 1 } else { names.len() as u32 - 1 }) % names.len() as u32,
        }
    }

    /// A value as people read it.
    pub fn show(self, value: u32) -> impl fmt::Display {
        fmt::from_fn(move |out| match self {
            Self::Length => write!(out, "{}", Millis(value)),
            Self::Count { .. } => write!(out, "{value}"),
            Self::Switch => out.write_str(if value == 0 { "off" } else { "on" }),
            Self::Choice(names) => out.write_str(names[value as usize]),
        })
    }
}

/// A value for every setting, always one that it admits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings([u32; Key::ALL.len()]);

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Settings {
    /// A setting's value.
    pub fn get(&self, key: Key) -> u32 {
        self.0[key as usize]
    }

    /// Changes a setting, unless it does not admit the value.
    pub fn set(&mut self, key: Key, value: u32) {
        if key.setting().kind.admits(value) {
            self.0[key as usize] = value;
        }
    }

    /// Whether a switch is on.
    pub fn is_on(&self, key: Key) -> bool {
        self.get(key) != 0
    }

    /// The volume in percent: 0 when the sound is off.
    pub fn volume(&self) -> u8 {
        (self.get(Key::Volume) * self.get(Key::Sound)) as u8
    }

    /// The lengths of a cycle.
    pub fn plan(&self) -> Plan {
        let length = |key| Millis(self.get(key));
        Plan {
            focus: length(Key::Focus),
            rest: length(Key::Rest),
            long_rest: length(Key::LongRest),
            rounds: self.get(Key::Rounds) as u8,
        }
    }

    /// The name of a choice's value.
    pub fn choice(&self, key: Key) -> &'static str {
        match key.setting().kind {
            Kind::Choice(names) => names[self.get(key) as usize],
            _ => "",
        }
    }

    /// The chosen scene.
    pub fn scene(&self) -> SceneId {
        SceneId::ALL[self.get(Key::Scene) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_never_leaves_a_settings_range() {
        for setting in &TABLE {
            for up in [true, false] {
                let values = core::iter::successors(Some(setting.default), |&value| Some(setting.kind.next(value, up)));
                assert!(values.take(500).all(|value| setting.kind.admits(value)), "{}", setting.name);
            }
        }
    }

    #[test]
    fn lengths_step_by_a_minute_and_by_five_past_an_hour() {
        let step = |seconds: u32, up| Kind::Length.next(seconds * 1000, up) / 1000;
        assert_eq!([step(90, true), step(90, false), step(60, false), step(30, true)], [120, 60, 60, 60]);
        assert_eq!([step(3600, true), step(3600, false), step(3900, false)], [3900, 3540, 3600]);
    }
}
