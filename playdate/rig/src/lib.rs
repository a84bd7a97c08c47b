//! A Playdate made of software, for tests and measurements.
//!
//! One stand-in for the system ([`StandIn`]) serves three builds of the game: the shipped `pdex.bin`
//! on an emulated Cortex-M7, the Simulator's library, and the game crate linked straight in.
//! A [`Rig`] works the buttons, the crank and the clock of any of them.
#![deny(missing_docs)]

pub mod api;
#[cfg(feature = "bundle")]
pub mod arm;
pub mod cost;
mod disk;
#[cfg(feature = "bundle")]
pub mod focus;
#[cfg(feature = "bundle")]
pub mod limits;
pub mod native;
mod rig;
#[cfg(feature = "bundle")]
pub mod sample;
#[cfg(feature = "bundle")]
pub mod scenarios;
mod stand_in;

pub use disk::{Call, Disk, Fault};
pub use rig::{Build, Linked, Rig, SOUND_BUFFER, ScreenBits};
pub use stand_in::StandIn;

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// Where `make pdx` leaves the bundle.
pub fn bundle() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/Bonfire.pdx")
}

/// The device's binary as it was linked, in one of the device crate's profiles.
pub fn elf(profile: &str) -> Result<Vec<u8>> {
    let path = bundle().with_file_name("device").join("thumbv7em-playdate").join(profile).join("bonfire-device");
    std::fs::read(&path).with_context(|| format!("cannot read {}: run `make test`", path.display()))
}
