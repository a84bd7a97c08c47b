//! Paints the heat grid by its contours.
//!
//! Cells are several pixels wide, but between two of them heat runs in a straight line. Finding where
//! that line crosses from one band into the next gives smooth edges for a divide each, and no work per pixel.

use super::grid::{CELLS_PER_UNIT, HeatGrid, ORIGIN, ROWS};
use crate::camera::View;
use crate::ink::Ink;
use crate::num::{Fx, Vec3, reciprocal};
use crate::raster::{Kept, Nearness};
use crate::screen::{Run, Screen};
use core::ops::Range;

/// The range of heat is cut into this many bands. The coldest is not drawn.
pub const BANDS: u32 = 7;

/// One row of pixels, where it passes between two rows of cells.
struct Slice<'a> {
    y: usize,
    lower: &'a [u32],
    upper: &'a [u32],
    /// The upper row's share, in 64ths.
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

    for y in y_of(ROWS as i32).max(0)..(y_of(0) + 1).min(view.stage.size.height() as i32) {
        let place = (origin_y - Fx::from_num(y) - fx!(0.5)) * cells_per_px + Fx::from_num(ORIGIN.1);
        let row = place.to_num::<i32>() as usize;
        let Some(&[lower, upper]) = grid.live.get(row..).and_then(<[_]>::first_chunk) else { continue };
        let live = lower.join(upper);
        if live.start() < live.end() {
            let slice = Slice {
                y: y as usize,
                lower: &grid.cells[row],
                upper: &grid.cells[row + 1],
                up: (place.to_bits() as u32 & 0xFFFF) >> 10,
                left,
                cell,
                inks: inks(y as usize),
            };
            let x_of = |column: usize| (left + cell * column as i32 + 2048) >> 12;
            kept.stretches(y, x_of(live.start() - 1)..x_of(live.end()), |columns, standing| {
                slice.paint(columns, standing, screen);
            });
        }
    }
}

impl Slice<'_> {
    /// Paints the flames that are in front of something standing in `columns`.
    #[inline(never)]
    fn paint(&self, columns: Range<i32>, standing: Nearness, screen: &mut impl Screen) {
        // Blend the two layers whose planes lie on either side of it, scaled so that a band is 2¹⁷.
        let (shift, nearer) = (standing.0 & !7, u32::from(standing.0 & 7));
        let blend = ((8 - nearer) * BANDS, nearer * BANDS);
        let first = (((columns.start << 12) + 2048 - self.left) / self.cell).max(0) as usize;
        let cells = self.lower.iter().zip(self.upper).skip(first);
        let mut heats = cells.map(|(lower, upper)| {
            let layers = |cell: u32| (cell >> shift & 0xFF) | (cell >> shift & 0xFF00) << 8;
            let both = layers(*lower) * (64 - self.up) + layers(*upper) * self.up;
            ((both & 0xFFFF) * blend.0 + (both >> 16) * blend.1) as i32
        });

        let Some(mut before) = heats.next() else { return };
        let (mut x, mut band) = (columns.start, before >> 17);
        let mut close = |until: i32, band: i32| {
            let until = until.min(columns.end);
            if until > x {
                if band > 0 {
                    let run = Run { length: (until - x) as usize, ink: self.inks[band as usize & 7] };
                    screen.paint(x as usize, self.y, core::iter::once(run));
                }
                x = until;
            }
        };
        let mut place = self.left + self.cell * first as i32 + 2048;
        let limit = (columns.end << 12) + 2048;
        loop {
            // Past the end, one last crossing closes the open band.
            let heat = if place < limit { heats.next().unwrap_or(0) } else { 0 };
            while band != heat >> 17 {
                let next = band + (heat - before).signum();
                let along = (((band.max(next) << 17) - before) << 8) / (heat - before);
                close((place + ((self.cell * along) >> 8)) >> 12, band);
                band = next;
            }
            if place >= limit {
                break;
            }
            (before, place) = (heat, place + self.cell);
        }
    }
}
