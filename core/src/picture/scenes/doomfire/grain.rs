//! Where the fire loses most heat. It is smooth noise, hashed from the place and not read from a tile, so that it
//! repeats neither across the picture nor in time. Tongues stand where the noise passes through zero.

use super::{MAX_COLUMNS, MAX_ROWS};
use crate::noise::hash;

/// The noise has a random value this often, and runs straight in between.
const KNOT_COLUMNS: usize = 6;
const KNOT_ROWS: u32 = 32;
/// So many rows share a line of it, which saves working each one out.
const BAND_ROWS: u32 = 8;
/// A line reaches past each side, by as far as the wind can lean it.
const MARGIN: usize = MAX_ROWS;

pub struct Grain {
    band: Option<u32>,
    line: [u8; MAX_COLUMNS + 2 * MARGIN],
}

impl Grain {
    pub fn new() -> Self {
        Self { band: None, line: [0; _] }
    }

    /// How heavy the loss is in each column of a row, from 0 to 128, when it leans so many columns to the right.
    pub fn row(&mut self, row: u32, lean: i32) -> &[u8] {
        let band = row / BAND_ROWS;
        if self.band.replace(band) != Some(band) {
            self.work_out(band * BAND_ROWS);
        }
        &self.line[(MARGIN as i32 - lean) as usize..]
    }

    #[inline(never)]
    fn work_out(&mut self, row: u32) {
        let mut left = knot(0, row);
        for (weights, index) in self.line.chunks_mut(KNOT_COLUMNS).zip(1..) {
            let right = knot(index, row);
            for (weight, along) in weights.iter_mut().zip(0..) {
                let noise = left + (right - left) * along / KNOT_COLUMNS as i32;
                *weight = noise.unsigned_abs() as u8;
            }
            left = right;
        }
    }
}

/// The noise at a row of one column of knots, from -128 to 127. Each column turns at rows of its own.
fn knot(column: u32, row: u32) -> i32 {
    let strand = hash(column);
    let place = row.wrapping_add(strand);
    let value = |index: u32| hash(index ^ strand) as i32 >> 24;
    let from = value(place / KNOT_ROWS);
    let to = value(place / KNOT_ROWS + 1);
    from + (to - from) * (place % KNOT_ROWS) as i32 / KNOT_ROWS as i32
}
