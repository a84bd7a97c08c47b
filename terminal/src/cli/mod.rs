//! The command line.

mod values;

pub use values::length_in;

use crate::complaint::BadInput;
use crate::settings::{FrameRate, Overrides, Settings, WantedLook};
use crate::status::Template;
use crate::store::config::{NOTCH_HZ, Sources};
use bonfire_core::Settings as Shared;
use bonfire_core::scenes::{SceneId, SceneOptions, Species, Stack};
use bonfire_core::screen::Size;
use bonfire_core::settings::Choice;
use bonfire_core::sound::{SoundSettings, Volume};
use bonfire_core::time::{Millis, parse_length};
use bonfire_core::timekeeping::plan::{Asked, Rounds};
use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;
use values::{choice, label, size, within};

/// A focus timer whose clock is a fire
#[derive(Parser)]
#[command(name = "bonfire", version, args_conflicts_with_subcommands = true, allow_negative_numbers = true)]
#[command(after_help = "With no command, it opens the fire in this terminal. Space kindles it; ? lists the keys.")]
pub struct Cli {
    #[command(flatten)]
    pub window: WindowArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a focus, with no window
    #[command(allow_negative_numbers = true)]
    Kindle(CycleArgs),
    /// Stop the clock
    Pause,
    /// Start it again
    Resume,
    /// Kindle, pause or resume: whichever applies
    Toggle,
    /// End this phase and go on to the next
    Skip,
    /// Make this phase longer
    #[command(allow_negative_numbers = true)]
    Extend {
        /// How much longer, such as 5 or 90s
        #[arg(required = true, action = ArgAction::Set, allow_hyphen_values = true)]
        length: Vec<String>,
    },
    /// Put the fire out
    Stop,
    /// Print the timer in one line, for a status bar or a prompt
    Status(StatusArgs),
    /// Show today, this week, the streak, time by label and a heat map
    Stats,
    /// Print every focus
    Log(LogArgs),
    /// Write a picture, a film or the sound, with no terminal
    #[command(allow_negative_numbers = true)]
    Render(RenderArgs),
    /// Time each stage of a frame
    Bench(BenchArgs),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Manual { folder: PathBuf },
    /// Sleep until the running phases end, and announce them
    #[command(hide = true)]
    Watch,
}

#[derive(Args)]
pub struct CycleArgs {
    /// Kindle a focus this long: 25, 25m, 90s, 1h30m or 25:00
    #[arg(action = ArgAction::Set)]
    length: Vec<String>,
    /// Length of the rest after it
    #[arg(long, value_name = "LENGTH", value_parser = parse_length, allow_hyphen_values = true)]
    pub rest: Option<Millis>,
    /// Length of the rest after the last round
    #[arg(long, value_name = "LENGTH", value_parser = parse_length, allow_hyphen_values = true)]
    pub long_rest: Option<Millis>,
    /// Focuses to a long rest
    #[arg(long, value_name = "N")]
    pub rounds: Option<Rounds>,
    /// What you are working on
    #[arg(long, value_name = "TEXT", value_parser = label, allow_hyphen_values = true)]
    pub label: Option<String>,
}

impl CycleArgs {
    pub fn asked(&self) -> Result<Asked, BadInput> {
        let focus = (!self.length.is_empty()).then(|| length_in(&self.length)).transpose()?;
        Ok(Asked { focus, rest: self.rest, long_rest: self.long_rest, rounds: self.rounds.map(Rounds::get) })
    }
}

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
    /// Leave the sky unpainted
    #[arg(long)]
    transparent: bool,
    /// Circle the fire
    #[arg(long)]
    turntable: bool,
    /// Hide the clock
    #[arg(long)]
    no_clock: bool,
    /// Seed for all that is random
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl PictureArgs {
    pub fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        overrides.set(Shared::SCENE, self.scene.map(Choice::name));
        overrides.set(SceneOptions::STACK, self.stack.map(Choice::name));
        overrides.set(SceneOptions::WOOD, self.wood.map(Choice::name));
        overrides.set(Settings::LOOK, self.look.map(Choice::name));
        overrides.set(Settings::TRANSPARENT, self.transparent.then_some(true));
        overrides.set(Shared::TURNTABLE, self.turntable.then_some(true));
        overrides.set(Shared::CLOCK, self.no_clock.then_some(false));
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

#[derive(Args)]
pub struct WindowArgs {
    #[command(flatten)]
    pub cycle: CycleArgs,
    /// Kindle at once
    #[arg(long)]
    pub lit: bool,
    /// Just a fire: no deadline, and nothing is logged
    #[arg(long, conflicts_with_all = ["length", "label"])]
    pub endless: bool,
    /// Frames a second
    #[arg(long, value_name = "N")]
    fps: Option<FrameRate>,
    #[command(flatten)]
    pub sound: SoundArgs,
    #[command(flatten)]
    pub picture: PictureArgs,
}

impl WindowArgs {
    pub fn overrides(&self) -> Overrides {
        let mut overrides = self.picture.overrides();
        self.sound.add_to(&mut overrides);
        overrides.set(Settings::FPS, self.fps.map(FrameRate::get));
        overrides
    }
}

#[derive(Args)]
pub struct StatusArgs {
    /// Print a JSON object
    #[arg(long, group = "shape")]
    pub json: bool,
    /// Print the object that Waybar's custom modules read
    #[arg(long, group = "shape")]
    pub waybar: bool,
    /// Print a template, such as '{phase} {remaining} {label}'
    #[arg(long, group = "shape", value_name = "TEMPLATE", value_parser = Template::parse, allow_hyphen_values = true)]
    pub format: Option<Template>,
    /// Keep running, and print a line at each change
    #[arg(long)]
    pub follow: bool,
}

#[derive(Args)]
pub struct LogArgs {
    /// Print a JSON array
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print CSV for a spreadsheet
    #[arg(long)]
    pub csv: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PhaseArg {
    Unlit,
    Focus,
    Rest,
}

#[derive(Args)]
pub struct RenderArgs {
    /// The file to write: a .png, a looping .gif, or the sound as a .wav
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The phase to show
    #[arg(long, default_value = "focus")]
    pub phase: PhaseArg,
    /// How far into it; a focus lasts 1500 and a rest 300
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = within(0.0, 1500.0))]
    pub at: f64,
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
