//! Bonfire's Playdate frontend: buttons to actions, ink to dither, the menu in a pixel font, and the save file.
//!
//! It knows the device only through [`System`], so all of it runs and is tested on the host too.
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod backdrop;
mod clock;
mod dither;
mod game;
mod ground;
mod input;
mod pace;
mod panel;
pub mod save;
mod settings;
mod shown;
mod strip;
mod system;
mod upkeep;

pub use dither::{BLANK_FRAME, Dither, Frame, HEIGHT, Patterns, SIZE, SceneDither, WIDTH, visible};
pub use game::Game;
pub use settings::{MENU_ITEMS, Settings};
pub use system::{Buttons, Controls, EPOCH_S, Event, File, FileError, Mode, System, WANTED_MEMORY_BYTES, make_sound};
