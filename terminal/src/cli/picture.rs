//! The arguments that say how the fire looks and sounds.

use super::values::{choice, size, within};
use crate::settings::{Overrides, Settings, WantedLook};
use crate::store::config::{NOTCH_HZ, Sources};
use bonfire_core::Settings as Shared;
use bonfire_core::picture::overlay::ClockSize;
use bonfire_core::picture::scenes::{SceneId, SceneOptions, Species, Stack};
use bonfire_core::picture::screen::Size;
use bonfire_core::settings::Choice;
use bonfire_core::sound::{SoundSettings, Volume};
use clap::{Args, ValueEnum};
use std::path::PathBuf;

/// Flags that stand in for settings. They are not saved.
#[derive(Args)]
pub struct PictureArgs {
    /// What burns
    #[arg(long, value_parser = choice::<SceneId>(), ignore_case = true)]
    scene: Option<SceneId>,
    /// How the campfire's logs are stacked
    #[arg(long, value_parser = choice::<Stack>(), ignore_case = true)]
    stack: Option<Stack>,
    /// What they are
    #[arg(long, value_parser = choice::<Species>(), ignore_case = true)]
    wood: Option<Species>,
    /// How the picture is drawn
    #[arg(long, value_parser = choice::<WantedLook>(), ignore_case = true)]
    look: Option<WantedLook>,
    /// Show the bare fire on black
    #[arg(long)]
    no_scenery: bool,
    /// Show the bare fire, and leave the sky unpainted
    #[arg(long)]
    transparent: bool,
    /// Circle the fire
    #[arg(long)]
    turntable: bool,
    /// How much of the picture the clock takes
    #[arg(long, value_name = "SIZE", value_parser = choice::<ClockSize>(), ignore_case = true)]
    clock: Option<ClockSize>,
    /// Hide the clock
    #[arg(long, conflicts_with = "clock")]
    no_clock: bool,
    /// Seed for all that is random
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl PictureArgs {
    pub fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        overrides.set(Shared::SCENE, self.scene.map(Choice::name));
        overrides.set(Shared::SCENERY, self.no_scenery.then_some(false));
        overrides.set(SceneOptions::STACK, self.stack.map(Choice::name));
        overrides.set(SceneOptions::WOOD, self.wood.map(Choice::name));
        overrides.set(Settings::LOOK, self.look.map(Choice::name));
        overrides.set(Settings::TRANSPARENT, self.transparent.then_some(true));
        overrides.set(Shared::TURNTABLE, self.turntable.then_some(true));
        overrides.set(Shared::CLOCK, self.no_clock.then_some(ClockSize::Off).or(self.clock).map(Choice::name));
        overrides
    }

    /// The seed, folded to the core's 32 bits.
    pub fn seed(&self) -> Option<u32> {
        self.seed.map(|seed| (seed ^ seed >> 32) as u32)
    }
}

#[derive(Args)]
pub struct SoundArgs {
    /// No sound
    #[arg(long)]
    mute: bool,
    /// In percent
    #[arg(long, value_name = "N")]
    volume: Option<Volume>,
    /// Loop this WAV, FLAC, Ogg or MP3 in place of the fire's sound
    #[arg(long, value_name = "FILE")]
    ambience: Option<PathBuf>,
    /// Play this in place of the chimes
    #[arg(long, value_name = "FILE")]
    chime: Option<PathBuf>,
    /// Cut a hum at this frequency from your recordings by 36 dB; may be repeated
    #[arg(long, value_name = "HZ", value_parser = within(*NOTCH_HZ.start(), *NOTCH_HZ.end()))]
    notch: Vec<f64>,
}

impl SoundArgs {
    pub fn add_to(&self, overrides: &mut Overrides) {
        // Asking for a volume is asking for sound.
        overrides.set(SoundSettings::SOUND, (self.mute || self.volume.is_some()).then_some(!self.mute));
        overrides.set(SoundSettings::VOLUME, self.volume.map(Volume::get));
    }

    /// The settings' recordings, with those given here in their place.
    pub fn over(&self, sources: &Sources) -> Sources {
        Sources {
            ambience: self.ambience.clone().or(sources.ambience.clone()),
            chime: self.chime.clone().or(sources.chime.clone()),
            notches_hz: if self.notch.is_empty() { &sources.notches_hz } else { &self.notch }.clone(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PhaseArg {
    Unlit,
    Focus,
    Rest,
    LongRest,
}

#[derive(Args)]
pub struct RenderArgs {
    /// The file to write: a .png, a looping .gif, or the sound as a .wav
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The phase to show
    #[arg(long, default_value = "focus")]
    pub phase: PhaseArg,
    /// How far into it; a focus lasts 1500, a rest 300 and a long rest 900
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = within(0.0, 1500.0))]
    pub at: f64,
    /// How much of the day's goal is done, from 0 (deep night) to 1 (dawn)
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = within(0.0, 1.0))]
    pub day: f64,
    /// In pixels [default: 200x120, or 400x240 for the playdate look]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<Size>,
    /// Round the fire
    #[arg(long, value_name = "DEG", default_value = "0", value_parser = within(-36_000.0, 36_000.0))]
    pub yaw: f64,
    /// Above the horizon
    #[arg(long, value_name = "DEG", default_value = "17", value_parser = within(0.0, 70.0))]
    pub pitch: f64,
    /// Magnification
    #[arg(long, default_value = "1", value_parser = within(0.7, 1.5))]
    pub zoom: f64,
    /// Enlarge each pixel this many times
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=16))]
    pub scale: u8,
    /// The length of a .gif (up to 60) or a .wav
    #[arg(long, value_name = "N", default_value = "6", value_parser = within(0.1, 3600.0))]
    pub seconds: f64,
    #[command(flatten)]
    pub sound: SoundArgs,
    #[command(flatten)]
    pub picture: PictureArgs,
}

#[derive(Args)]
pub struct BenchArgs {
    /// In pixels; may be repeated
    #[arg(long, value_name = "WxH", value_parser = size, default_values = ["120x70", "160x90"])]
    pub size: Vec<Size>,
    /// Frames to time in each case
    #[arg(long, value_name = "N", default_value = "1200", value_parser = clap::value_parser!(u32).range(1..=60_000))]
    pub frames: u32,
    #[command(flatten)]
    pub picture: PictureArgs,
}
