//! The command line.

mod import;
mod log;
mod picture;
mod values;

pub use log::{LogArgs, LogCommand, StatsArgs};
pub use import::ImportArgs;
pub use picture::{BenchArgs, PhaseArg, PictureArgs, RenderArgs};
pub use values::length_in;

use crate::complaint::BadInput;
use crate::settings::{FrameRate, Overrides, Settings};
use crate::status::Template;
use bonfire_core::time::{Millis, parse_length};
use bonfire_core::timekeeping::plan::{Asked, Rounds};
use clap::{ArgAction, Args, Parser, Subcommand};
use picture::SoundArgs;
use std::path::PathBuf;
use values::label;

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
    /// Add up the time by day and by label, with the streak and a heat map
    Stats(StatsArgs),
    /// List the focuses, or correct them
    Log(LogArgs),
    /// Add the focuses of a file, another timer or a Playdate to the history
    Import(ImportArgs),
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
