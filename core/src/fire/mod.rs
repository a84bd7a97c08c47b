//! Everything that moves above the hearth: flames, and the particles that they throw.

mod flames;
mod grid;
mod particles;
mod source;

pub use flames::{area as flame_area, paint as paint_flames};
pub use grid::{Draft, HeatGrid, MAX_STEP};
pub use particles::{Kind, Particles};
pub use source::{Fuel, Source};
