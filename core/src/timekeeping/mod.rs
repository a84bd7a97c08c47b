//! The half of the core that keeps time. It knows nothing of the picture or the sound.
//!
//! The [`clock`] says how much time has passed, and for how much of it someone could have been there. The
//! [`timer`] spends that on its phases, and reports each [`event`]. From events come the [`alert`]s and the
//! [`record`] of each focus, which adds up to the [`stats`] and toward the day's [`goal`].
//! The [`menu`] works them all.

pub mod alert;
pub mod calendar;
pub mod clock;
pub mod event;
pub mod glance;
pub mod goal;
pub mod menu;
pub mod plan;
pub mod record;
pub mod stats;
pub mod timer;
mod together;
