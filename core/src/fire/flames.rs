//! Paints the heat grid by its contours.
//!
//! Cells are several pixels wide, but between two of them heat runs in a straight line. Finding where
//! that line crosses from one band into the next gives smooth edges for a divide each, and no work per pixel.

use super::grid::{CELLS_PER_UNIT, COLUMNS, HeatGrid, ORIGIN, ROWS};
use crate::camera::View;
use crate::ink::Ink;
use crate::num::{Fx, Vec3, reciprocal};
use crate::raster::{Kept, Nearness};
use crate::screen::{Run, Screen};
use core::ops::Range;

/// The range of heat is cut into this many bands. The coldest is not drawn.
const BANDS: u32 = 6;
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
    cell: i32,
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
    for y in y_of(ROWS as i32).max(0)..(y_of(0) + 1).min(view.stage.size.height() as i32) {
        let place = (origin_y - Fx::from_num(y) - fx!(0.5)) * cells_per_px + Fx::from_num(ORIGIN.1);
        let row = place.to_num::<i32>() as usize;
        let Some(&[lower, upper]) = grid.live.get(row..).and_then(<[_]>::first_chunk) else { continue };
        let live = lower.join(upper);
        if live.start() < live.end() {
            let slice = Slice {
                lower: &grid.cells[row],
                upper: &grid.cells[row + 1],
                up: (place.to_bits() as u32 & 0xFFFF) >> 12,
                left,
                cell,
                inks: inks(y as usize),
            };
            let x_of = |column: usize| (left + cell * column as i32 + 2048) >> 12;
            let columns = x_of(live.start() - 1).max(0)..x_of(live.end());
            let start = columns.start;
            (runs.count, runs.x) = (0, start);
            kept.stretches(y, columns, |columns, standing| slice.cut(columns, standing, &mut runs));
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
    fn cut(&self, columns: Range<i32>, standing: Nearness, runs: &mut Runs) {
        // Blend the two layers whose planes lie on either side of it, scaled so that a band is 2¹³.
        let (shift, nearer) = (standing.0 & 24, u32::from(standing.0 & 7));
        let blend = ((8 - nearer) * BANDS) << 16 | (nearer * BANDS);
        let heat = |(lower, upper): (&u32, &u32)| {
            let layers = |cell: u32| cell >> shift & 0xFF | (cell >> shift & 0xFF00) << 8;
            // One multiply blends the rows, and the top half of another blends the layers.
            let both = (layers(*lower) * (16 - self.up) + layers(*upper) * self.up) >> 2 & 0x3FF_03FF;
            (both.wrapping_mul(blend) >> 16) as i32
        };
        let cell_at = |x: i32| ((((x << 12) + 2048 - self.left) / self.cell).max(0) as usize).min(COLUMNS - 2);
        let span = cell_at(columns.start)..cell_at(columns.end - 1) + 2;
        let mut place = self.left + self.cell * span.start as i32 + 2048;
        let mut heats = self.lower[span.clone()].iter().zip(&self.upper[span]).map(heat);

        let mut before = heats.next().unwrap_or(0);
        let (mut band, mut x, mut count) = (before >> 13, runs.x, runs.count);
        let mut close = |until: i32, band: i32| {
            if let Some(run) = runs.list.get_mut(count).filter(|_| until > x) {
                *run = Run { length: (until - x) as u16, ink: self.inks[band as usize & 7] };
                (x, count) = (until, count + 1);
            }
        };
        for heat in heats {
            while band != heat >> 13 {
                let next = if heat > before { band + 1 } else { band - 1 };
                let along = (self.cell * ((((band.max(next) << 13) - before) << 8) / (heat - before))) >> 8;
                close(((place + along) >> 12).min(columns.end), band);
                band = next;
            }
            (before, place) = (heat, place + self.cell);
        }
        close(columns.end, band);
        (runs.x, runs.count) = (x, count);
    }
}
