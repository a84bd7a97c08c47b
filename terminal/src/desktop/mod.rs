//! What Bonfire asks of the system around it. Nothing here knows of the timer.

pub mod awake;
mod bus;
pub mod clocks;
pub mod multiplexer;
pub mod notifier;
pub mod process;
pub mod zone;
