//! Where the heat grid stands: on the hearth, facing the camera.

use super::cell::COLUMNS;
use crate::num::{Fx, mix};
use crate::picture::camera::View;

pub const ROWS: usize = 72;
pub const CELLS_PER_UNIT: i32 = 18;
/// The cell at the hearth. There are rows below it because, from above, the near side of a fire is lower.
pub const ORIGIN: (i32, i32) = (COLUMNS as i32 / 2, 20);

/// Cells this near the edge stay cold, so that sampling never leaves the grid.
pub const MARGIN: usize = 4;

/// The share of a flame's height that shows. Seen from above, it rises toward the eye more than up the picture.
pub fn upright(view: &View) -> Fx {
    mix(fx!(0.38), Fx::ONE, view.cos_pitch)
}
