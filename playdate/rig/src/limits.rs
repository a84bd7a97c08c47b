//! The targets for the modelled cost. `make bench` prints each figure beside its target, and `tests/cost.rs` guards it.

use crate::scenarios::Place;

/// A frame of a quick turn, once the ring has been filled. It leaves the system 4 ms at 50 frames a second.
pub const TURNING_MS: f64 = 16.0;
/// A frame with the camera still.
pub const STILL_MS: f64 = 8.0;
/// An update that fills the ring, as a percentage of the time until the next.
pub const FILLING_PERCENT: f64 = 100.0;
/// A frame in which wood falls.
pub const FALLING_WOOD_MS: f64 = 29.0;
/// The dearest frame of all at the default view.
pub const WORST_FRAME_MS: f64 = 36.0;
/// The share of the processor in a focus, left alone.
pub const ALONE_PERCENT: f64 = 20.0;
/// That of sound.
pub const SOUND_PERCENT: f64 = 3.0;
/// From launch to the first frame.
pub const LAUNCH_MS: f64 = 300.0;
/// The deepest stack.
pub const STACK_BYTES: usize = 6 << 10;
/// Code, statics and heap.
pub const MEMORY_BYTES: usize = 10 << 20;

/// A frame drawn afresh.
pub fn afresh_ms(place: Place) -> f64 {
    if place == Place::Home { 29.0 } else { 36.0 }
}
