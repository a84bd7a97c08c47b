//! Paints the heat grid by its contours.
//!
//! Cells are several pixels wide, but between two of them heat runs in a straight line. Finding where
//! that line crosses from one band into the next gives smooth edges for a divide each, and no work per pixel.

use super::grid::{CELLS_PER_UNIT, COLUMNS, Cell, HeatGrid, Live, ORIGIN, upright};
use crate::camera::View;
use crate::ink::Ink;
use crate::num::{Angle, Fx, Vec3, reciprocal};
use crate::raster::{Area, Kept, Nearness};
use crate::screen::Screen;
use crate::shade::Shaded;
use core::cmp::Ordering;
use core::ops::Range;

/// The range of heat is cut into this many bands. The coldest is not drawn.
const BANDS: i32 = 6;
/// A band of blended heat is 2 to the power of this.
const BAND_BITS: u32 = 13;
/// Against the sky the coldest band is narrower by this much, so that little is simulated that is never seen.
const HEAD_START: i32 = 4600;

/// A wave runs up the flames as they are painted. The grid is too coarse to carry one, and would blur it.
/// It begins this many cells above the hearth, and widens to so many cells either way.
const RIPPLE_FROM: Fx = fx!(8);
const RIPPLE_GROWTH: Fx = fx!(0.055);
const RIPPLE_CELLS: Fx = fx!(1.2);
const RIPPLE_TURNS_PER_CELL: Fx = fx!(1.0 / 15.0);

/// Where the grid lies in the picture.
struct Sheet {
    /// The place of column 0 and the width of a cell, in 4096ths of a pixel.
    left: i32,
    cell: i32,
    /// The height of the hearth.
    origin_y: Fx,
    cells_per_px: Fx,
}

impl Sheet {
    fn new(view: &View) -> Self {
        let ((origin_x, origin_y), cell_px) = (view.pixel(&view.see(Vec3::ZERO)), view.unit_px / CELLS_PER_UNIT);
        let cell = (cell_px.to_bits() >> 4).max(1);
        Self { left: (origin_x.to_bits() >> 4) - cell * ORIGIN.0, cell, origin_y, cells_per_px: reciprocal(cell_px) }
    }

    /// The pixels that some live cells can heat, if column 0 is at `left`.
    fn columns(&self, left: i32, live: Live) -> Range<i32> {
        let x_of = |column: usize| (left + self.cell * column as i32 + 2048) >> 12;
        x_of(live.start() - 1)..x_of(live.end())
    }

    fn rows(&self, live: Range<usize>) -> Range<i32> {
        let y_of = |row: i32| ((self.origin_y.to_bits() >> 4) - self.cell * (row - ORIGIN.1)) >> 12;
        y_of(live.end as i32).max(0)..y_of(live.start as i32 - 1) + 1
    }
}

/// All that the flames can cover, and the sky above them, where their smoke is.
pub fn area(grid: &HeatGrid, view: &View) -> Area {
    let (sheet, all) = (Sheet::new(view), grid.live.iter().fold(Live::NONE, |all, &live| all.join(live)));
    let sway = (RIPPLE_CELLS * Fx::from_bits(sheet.cell)).to_bits();
    let columns = sheet.columns(sheet.left - sway, all).start..sheet.columns(sheet.left + sway, all).end;
    Area { columns, rows: 0..grid.live_rows().map_or(0, |rows| sheet.rows(rows).end) }
}

/// Paints the flames over the geometry in `kept`, with an ink for each band.
#[inline(never)]
pub fn paint<S: Screen>(grid: &HeatGrid, view: &View, kept: &Kept, screen: &mut S, inks: &Shaded<[Ink; 8]>) {
    let sheet = Sheet::new(view);
    let Some(rows) = grid.live_rows().map(|rows| sheet.rows(rows)) else { return };
    let (phase, per_upright) = (grid.ripple(), reciprocal(upright(view)));
    let mut slice = Slice {
        screen,
        lower: &grid.cells[0],
        upper: &grid.cells[0],
        up: 0,
        left: 0,
        cell: sheet.cell,
        per_cell: u32::MAX / sheet.cell.max(2) as u32,
        y: 0,
        inks: &[Ink::CLEAR; 8],
        hottest: 0,
        band: 0,
        columns: 0..0,
    };
    for y in rows.start..rows.end.min(view.stage.size.height() as i32) {
        let place = (sheet.origin_y - Fx::from_num(y) - fx!(0.5)) * sheet.cells_per_px + Fx::from_num(ORIGIN.1);
        let row = place.to_num::<i32>() as usize;
        let Some(&[lower, upper]) = grid.live.get(row..).and_then(<[_]>::first_chunk) else { continue };
        let (live, inks) = (lower.join(upper), inks.on(y as usize));
        if !core::ptr::eq(inks, slice.inks) {
            (slice.inks, slice.hottest) = (inks, hottest_band::<S>(inks));
        }
        let height = (place - Fx::from_num(ORIGIN.1)) * per_upright;
        let reach = ((height - RIPPLE_FROM) * RIPPLE_GROWTH).clamp(Fx::ZERO, RIPPLE_CELLS);
        let ripple = (phase - Angle::turns(height * RIPPLE_TURNS_PER_CELL)).sin() * reach;
        (slice.lower, slice.upper, slice.up) =
            (&grid.cells[row], &grid.cells[row + 1], (place.to_bits() & 0xFFFF) >> 12);
        (slice.left, slice.y) = (sheet.left + (ripple * Fx::from_bits(sheet.cell)).to_bits(), y as usize);
        kept.stretches(y, sheet.columns(slice.left, live), |columns, standing| {
            slice.columns = columns;
            if standing == Nearness::BEHIND {
                slice.paint_all();
            } else if standing.0 / 8 < live.layers() {
                slice.paint_nearer(standing);
            }
        });
    }
}

/// The band from which they all look the same. In 1 bit the hottest few are white, and need no contours.
#[inline(never)]
fn hottest_band<S: Screen>(inks: &[Ink; 8]) -> i32 {
    let look = S::look(inks[7]);
    8 - inks.iter().rev().map(|&ink| S::look(ink)).take_while(|&other| other == look).count() as i32
}

/// One row of pixels, where it passes between two rows of cells.
struct Slice<'a, S> {
    screen: &'a mut S,
    y: usize,
    lower: &'a [Cell; COLUMNS],
    upper: &'a [Cell; COLUMNS],
    /// The upper row's share, in 16ths.
    up: i32,
    /// As in a [`Sheet`], and `2³² / cell`.
    left: i32,
    cell: i32,
    per_cell: u32,
    inks: &'a [Ink; 8],
    hottest: i32,
    /// What is still to be painted of the current stretch, and the band in which that begins.
    columns: Range<i32>,
    band: i32,
}

impl<S: Screen> Slice<'_, S> {
    /// Paints all the flames.
    #[inline(never)]
    fn paint_all(&mut self) {
        let weights = ((16 - self.up) * 2 * BANDS, self.up * 2 * BANDS);
        self.trace(|lower, upper| i32::from(lower.0[0]) * weights.0 + i32::from(upper.0[0]) * weights.1 + HEAD_START);
    }

    /// Paints those in front of what stands there, by blending the layers whose planes lie on either side of it.
    #[inline(never)]
    fn paint_nearer(&mut self, standing: Nearness) {
        let (shift, nearer) = (standing.0 & 24, u32::from(standing.0 & 7));
        let (blend, up) = (((8 - nearer) * BANDS as u32) << 16 | (nearer * BANDS as u32), self.up as u32);
        let layers = |cell: &Cell| cell.bits() >> shift & 0xFF | (cell.bits() >> shift & 0xFF00) << 8;
        self.trace(|lower, upper| {
            // One multiply blends the rows, and the top half of another blends the layers.
            let both = (layers(lower) * (16 - up) + layers(upper) * up) >> 2 & 0x3FF_03FF;
            (both.wrapping_mul(blend) >> 16) as i32
        });
    }

    /// Paints each band that the heat passes through.
    #[inline(always)]
    fn trace(&mut self, heat_of: impl Fn(&Cell, &Cell) -> i32) {
        let cell_at =
            |x: i32| ((((x << 12) + 2048 - self.left) as u32 as u64 * u64::from(self.per_cell)) >> 32) as usize;
        let (mut column, last) = (cell_at(self.columns.start), cell_at(self.columns.end - 1).min(COLUMNS - 2));
        let (lower, upper) = (self.lower, self.upper);
        let heat_at = |column: usize| heat_of(&lower[column % COLUMNS], &upper[column % COLUMNS]);
        let mut before = heat_at(column);
        self.band = (before >> BAND_BITS).min(self.hottest);
        while column <= last {
            let heat = heat_at(column + 1);
            while (before ^ heat) >> BAND_BITS != 0 && self.cross(column, before, heat) {}
            (before, column) = (heat, column + 1);
        }
        if self.band > 0 {
            self.close(self.band, i32::MAX);
        }
    }

    /// Ends the band, if the heat leaves it between the cell in `column` and the next. Says if it leaves more.
    #[inline(never)]
    fn cross(&mut self, column: usize, before: i32, after: i32) -> bool {
        let (band, goal) = (self.band, (after >> BAND_BITS).min(self.hottest));
        let (next, ahead, change) = match band.cmp(&goal) {
            Ordering::Equal => return false,
            Ordering::Less => (band + 1, ((band + 1) << BAND_BITS) - before, after - before),
            Ordering::Greater => (band - 1, before - (band << BAND_BITS), before - after),
        };
        let along = ((ahead * (self.cell >> 4)) as u32).checked_div(change as u32).unwrap_or(0) << 4;
        self.band = next;
        self.close(band, (self.left + self.cell * column as i32 + 2048 + along as i32) >> 12);
        next != goal
    }

    /// Paints a band up to a column.
    #[inline(always)]
    fn close(&mut self, band: i32, until: i32) {
        let (from, until) = (self.columns.start, until.min(self.columns.end));
        if until > from {
            self.columns.start = until;
            if band > 0 {
                self.screen.fill(self.y, from as usize..until as usize, self.inks[band as usize & 7]);
            }
        }
    }
}
