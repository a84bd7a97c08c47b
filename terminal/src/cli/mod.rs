//! The command line.

mod cycle;
mod hints;
mod import;
mod log;
mod picture;
mod values;

use cycle::CycleArgs;
pub use hints::parse;
pub use import::ImportArgs;
pub use log::{LogArgs, LogCommand, StatsArgs};
pub use picture::{BenchArgs, PhaseArg, PictureArgs, RenderArgs};
pub use values::{label, length_in};

use crate::settings::{FrameRate, Overrides, Settings};
use crate::status::Template;
use clap::{ArgAction, Args, Parser, Subcommand};
use picture::SoundArgs;
use std::path::PathBuf;

/// A focus timer whose clock is a fire
#[derive(Parser)]
#[command(name = "bonfire", version, args_conflicts_with_subcommands = true, allow_negative_numbers = true)]
#[command(after_help = "With no command, it opens the fire in this terminal. Space kindles it; ? lists the keys.\n\n\
    To export the history: bonfire log --csv, or --json.\n\n\
    The settings are in ~/.config/bonfire/config.toml, and under o in the window.")]
pub struct Cli {
    #[command(flatten)]
    pub window: WindowArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a focus, with no window
    #[command(allow_negative_numbers = true, visible_alias = "start")]
    Kindle(CycleArgs),
    /// Stop the clock
    Pause,
    /// Start it again
    Resume,
    /// Kindle, pause or resume: whichever applies
    Toggle,
    /// End this phase and go on to the next
    Skip,
    /// End this focus now, as finished, and rest; together, until the next round
    Done,
    /// Start a rest
    #[command(allow_negative_numbers = true)]
    Rest {
        /// How long, if not as usual
        #[arg(action = ArgAction::Set)]
        length: Vec<String>,
    },
    /// Name the focus under way or, in a rest, the one just ended
    Label {
        /// It lasts for the set. '' takes it away
        #[arg(required = true, action = ArgAction::Set, allow_hyphen_values = true)]
        text: Vec<String>,
    },
    /// Make this phase longer or shorter
    #[command(allow_negative_numbers = true)]
    Extend {
        /// By how much, such as 5, 90s or -5
        #[arg(required = true, action = ArgAction::Set, allow_hyphen_values = true)]
        length: Vec<String>,
    },
    /// Put the fire out
    Stop {
        /// Log nothing for the focus under way
        #[arg(long)]
        discard: bool,
    },
    /// Print the timer in one line, for a status bar or a prompt
    #[command(after_help = format!("A template's fields, each written in braces: {}", Template::field_names()))]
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
pub struct WindowArgs {
    #[command(flatten)]
    pub cycle: CycleArgs,
    /// Kindle at once
    #[arg(long)]
    pub lit: bool,
    /// Just a fire: no deadline, and nothing is logged
    #[arg(long, conflicts_with_all = ["length", "label", "until", "ago", "together"])]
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
    /// Print this template instead while the fire is unlit; '' for nothing
    #[arg(long, conflicts_with_all = ["json", "waybar"], value_name = "TEMPLATE", value_parser = Template::parse, allow_hyphen_values = true)]
    pub unlit: Option<Template>,
    /// Keep running, and print a line at each change
    #[arg(long)]
    pub follow: bool,
}
