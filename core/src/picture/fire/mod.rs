//! Everything that moves above the hearth: flames, and the particles that they throw.

mod cell;
mod flames;
mod flow;
mod grid;
mod particles;
mod plane;
mod source;
mod taper;
mod wisp;

pub use flames::{area as flame_area, paint as paint_flames};
pub use flow::Draft;
pub use grid::{HeatGrid, MAX_STEP};
pub use particles::{Kind, Particles};
pub use source::{Fuel, Source};
pub use taper::Taper;
