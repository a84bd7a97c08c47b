//! Everything that moves above the hearth: flames, and the particles that they throw.

mod flames;
mod grid;
mod particles;

pub use flames::{area as flame_area, paint as paint_flames};
pub use grid::{Draft, Fuel, HeatGrid, MAX_STEP};
pub use particles::{Kind, Particles};
