//! Bonfire without a screen: the timer, the simulation and the renderer.
//!
//! A frontend turns its hardware into [`Action`]s and supplies the time. An [`App`] answers with
//! [`Request`]s, paints [`Ink`](ink::Ink) on a [`Screen`](screen::Screen) and makes [`Sound`](sound::Sound).
//! The core reads no clock, file or key, allocates nothing and runs no floating point, so the same input
//! gives the same picture on every machine.
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[macro_use]
pub mod num;

#[macro_use]
mod light;
#[macro_use]
pub mod palette;

mod app;
pub mod camera;
mod fire;
pub mod ink;
mod noise;
pub mod overlay;
mod raster;
mod scenery;
pub mod scenes;
pub mod screen;
pub mod settings;
mod shade;
pub mod sound;
pub mod studio;
mod surface;
pub mod text;
pub mod time;
pub mod timekeeping;

pub use app::{Action, App, Settings, chime_for};
pub use raster::memory;
pub use timekeeping::menu::Request;
