//! Bonfire without a screen: the timer, the simulation and the renderer.
//!
//! A frontend turns its hardware into [`Action`]s and supplies the time. An [`App`] answers with
//! [`Request`]s, paints [`Ink`](picture::ink::Ink) on a [`Screen`](picture::screen::Screen) and makes [`Sound`](sound::Sound).
//! The core reads no clock, file or key, allocates nothing and runs no floating point, so the same input
//! gives the same picture on every machine.
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[macro_use]
pub mod num;

mod app;
mod noise;
pub mod picture;
pub mod settings;
pub mod sound;
pub mod studio;
pub mod text;
pub mod time;
pub mod timekeeping;

pub use app::{Action, App, Film, Settings, chime_for};
pub use timekeeping::menu::Request;
