//! Paints the heat grid by its contours.
//!
//! Cells are several pixels wide, but between two of them heat runs in a straight line. Finding where
//! that line crosses from one band into the next gives smooth edges for a divide each, and no work per pixel.

use super::grid::{CELLS_PER_UNIT, COLUMNS, HeatGrid, Live, ORIGIN};
use crate::camera::View;
use crate::ink::Ink;
use crate::num::{Fx, Vec3, reciprocal};
use crate::raster::{Kept, Nearness};
use crate::screen::{Run, Screen};
use core::num::NonZeroU32;
use core::ops::Range;

/// The range of heat is cut into this many bands. The coldest is not drawn.
const BANDS: u32 = 6;
/// Against the sky it is narrower than the rest by this many 8192ths, so that little is simulated that is never seen.
const HEAD_START: u32 = 4600;
/// More than any row of flames has.
const MAX_RUNS: usize = 128;

/// One row of pixels, where it passes between two rows of cells.
struct Slice<'a> {
    lower: &'a [u32; COLUMNS],
    upper: &'a [u32; COLUMNS],
    /// The upper row's share, in 16ths.
    up: u32,
    /// The place of column 0 and the width of a cell, in 4096ths of a pixel.
    left: i32,
    cell: NonZeroU32,
    inks: &'a [Ink; 8],
}

/// Paints the flames over the geometry in `kept`, with the ink for each band that `inks` gives for a row.
#[inline(never)]
pub fn paint<'t>(
    grid: &HeatGrid,
    view: &View,
    kept: &Kept,
    screen: &mut impl Screen,
    inks: impl Fn(usize) -> &'t [Ink; 8],
) {
    let (origin_x, origin_y) = view.pixel(&view.see(Vec3::ZERO));
    let cell_px = view.unit_px / CELLS_PER_UNIT;
    let cells_per_px = reciprocal(cell_px);
    let cell = (cell_px.to_bits() >> 4).max(1);
    let left = (origin_x.to_bits() >> 4) - cell * ORIGIN.0;
    let y_of = |row: i32| (origin_y - cell_px * (row - ORIGIN.1)).to_num::<i32>();

    let mut runs = Runs { list: [Run { length: 0, ink: Ink::CLEAR }; MAX_RUNS], count: 0, x: 0 };
    let mut heats = [0; COLUMNS];
    let is_live = |live: &Live| live.start() < live.end();
    let (Some(bottom), Some(top)) = (grid.live.iter().position(is_live), grid.live.iter().rposition(is_live)) else {
        return;
    };
    for y in y_of(top as i32 + 1).max(0)..(y_of(bottom as i32 - 1) + 1).min(view.stage.size.height() as i32) {
        let place = (origin_y - Fx::from_num(y) - fx!(0.5)) * cells_per_px + Fx::from_num(ORIGIN.1);
        let row = place.to_num::<i32>() as usize;
        let Some(&[lower, upper]) = grid.live.get(row..).and_then(<[_]>::first_chunk) else { continue };
        let live = lower.join(upper);
        if is_live(&live) {
            let slice = Slice {
                lower: &grid.cells[row],
                upper: &grid.cells[row + 1],
                up: (place.to_bits() as u32 & 0xFFFF) >> 12,
                left,
                cell: NonZeroU32::new(cell as u32).unwrap_or(NonZeroU32::MIN),
                inks: inks(y as usize),
            };
            let x_of = |column: usize| (left + cell * column as i32 + 2048) >> 12;
            let columns = x_of(live.start() - 1).max(0)..x_of(live.end());
            let start = columns.start;
            (runs.count, runs.x) = (0, start);
            kept.stretches(y, columns, |columns, standing| slice.cut(columns, standing, &mut heats, &mut runs));
            if runs.count > 0 {
                screen.paint(start as usize, y as usize, runs.list[..runs.count].iter().copied());
            }
        }
    }
}

/// The runs of one row.
struct Runs {
    list: [Run; MAX_RUNS],
    count: usize,
    /// Where the last one ends.
    x: i32,
}

impl Slice<'_> {
    /// Adds runs for the flames that are in front of something standing in `columns`.
    #[inline(never)]
    fn cut(&self, columns: Range<i32>, standing: Nearness, heats: &mut [u16; COLUMNS], runs: &mut Runs) {
        // Blend the two layers whose planes lie on either side of it. A band of the result is 2¹³.
        let (shift, nearer) = (standing.0 & 24, u32::from(standing.0 & 7));
        let cell_at = |x: i32| ((((x << 12) + 2048 - self.left).max(0) as u32 / self.cell) as usize).min(COLUMNS - 2);
        let (first, last) = (cell_at(columns.start), cell_at(columns.end - 1) + 1);
        let (Some(lower), Some(upper), Some(heats)) =
            (self.lower.get(first..=last), self.upper.get(first..=last), heats.get_mut(first..=last))
        else {
            return;
        };
        let cells = heats.iter_mut().zip(lower.iter().zip(upper));
        if standing <= Nearness::AS_FAR_AS_SKY {
            let weights = ((16 - self.up) * 2 * BANDS, self.up * 2 * BANDS);
            cells.for_each(|(heat, (lower, upper))| {
                *heat = ((lower & 255) * weights.0 + (upper & 255) * weights.1 + HEAD_START) as u16
            });
        } else {
            let blend = ((8 - nearer) * BANDS) << 16 | (nearer * BANDS);
            let layers = |cell: u32| cell >> shift & 0xFF | (cell >> shift & 0xFF00) << 8;
            cells.for_each(|(heat, (&lower, &upper))| {
                // One multiply blends the rows, and the top half of another blends the layers.
                let both = (layers(lower) * (16 - self.up) + layers(upper) * self.up) >> 2 & 0x3FF_03FF;
                *heat = (both.wrapping_mul(blend) >> 16) as u16;
            });
        }
        self.trace(heats, self.left + (self.cell.get() * first as u32) as i32 + 2048, columns.end, runs);
    }

    /// Adds a run for each band that `heats` passes through, up to column `end`. The first of them is at `place`.
    #[inline(always)]
    fn trace(&self, heats: &[u16], place: i32, end: i32, runs: &mut Runs) {
        let (mut x, mut count) = (runs.x, runs.count);
        let mut close = |until: i32, band: u32| {
            let until = until.min(end);
            if until > x {
                runs.list[count % MAX_RUNS] = Run { length: (until - x) as u16, ink: self.inks[band as usize & 7] };
                (x, count) = (until, count + 1);
            }
        };
        for (index, &[before, heat]) in heats.array_windows().enumerate() {
            if before ^ heat >= 8192 {
                let (before, heat) = (u32::from(before), u32::from(heat));
                let per_heat = (self.cell.get() << 8) / heat.abs_diff(before).max(1);
                let (direction, mut ahead) =
                    if heat > before { (1, 8192 - before % 8192) } else { (-1, before % 8192) };
                let (mut band, place) = (before >> 13, place + (self.cell.get() * index as u32) as i32);
                while band != heat >> 13 {
                    close((place + ((ahead * per_heat) >> 8) as i32) >> 12, band);
                    (band, ahead) = (band.wrapping_add_signed(direction), ahead + 8192);
                }
            }
        }
        close(end, heats.last().map_or(0, |&heat| u32::from(heat) >> 13));
        (runs.x, runs.count) = (x, count.min(MAX_RUNS));
    }
}
