//! Paints the heat grid by its contours.
//!
//! Cells are several pixels wide, but between two of them heat runs in a straight line. Finding where
//! that line crosses from one band into the next gives smooth edges for a divide each, and no work per pixel.

use super::cell::{COLUMNS, Cell, Live};
use super::grid::HeatGrid;
use super::plane::{CELLS_PER_UNIT, ORIGIN, upright};
use crate::num::{Angle, Fx, Vec3, reciprocal};
use crate::picture::camera::View;
use crate::picture::ink::Ink;
use crate::picture::raster::{Area, Kept, Nearness};
use crate::picture::screen::Screen;
use crate::picture::shade::Shaded;
use core::cmp::Ordering;
use core::ops::Range;

/// The range of heat is cut into this many bands. The coldest is not drawn.
const BANDS: i32 = 6;
/// A band of blended heat is 2 to the power of this.
const BAND_BITS: u32 = 13;
/// Against the sky the coldest band is narrower by this much, so that little is simulated that is never seen.
const HEAD_START: i32 = 4600;
/// The steps of [`Nearness`] from one layer's plane to the next.
const STEPS_PER_LAYER: u8 = 8;

/// A wave runs up the flames as they are painted. The grid is too coarse to carry one, and would blur it.
/// It begins this many cells above the hearth, and widens to so many cells either way.
const RIPPLE_FROM: Fx = fx!(8);
const RIPPLE_GROWTH: Fx = fx!(0.055);
const RIPPLE_CELLS: Fx = fx!(1.2);
const RIPPLE_TURNS_PER_CELL: Fx = fx!(1.0 / 15.0);

/// A place or a length in the picture.
type Pixels = fixed::types::I20F12;
const HALF_PIXEL: Pixels = Pixels::lit("0.5");

/// Where the grid lies in the picture.
struct Placement {
    /// The place of column 0, and the width of a cell.
    left: Pixels,
    cell: Pixels,
    /// The height of the hearth.
    origin_y: Fx,
    cells_per_px: Fx,
}

impl Placement {
    fn new(view: &View) -> Self {
        let (origin_x, origin_y) = view.pixel(&view.see(Vec3::ZERO));
        let cell_px = view.unit_px / CELLS_PER_UNIT;
        let cell = Pixels::from_num(cell_px).max(Pixels::DELTA);
        Self { left: Pixels::from_num(origin_x) - cell * ORIGIN.0, cell, origin_y, cells_per_px: reciprocal(cell_px) }
    }

    /// How wide so many cells are.
    fn width(&self, cells: Fx) -> Pixels {
        Pixels::from_bits((cells * Fx::from_bits(self.cell.to_bits())).to_bits())
    }

    /// The pixels that some live cells can heat, if column 0 is at `left`.
    fn columns(&self, left: Pixels, live: Live) -> Range<i32> {
        let x_of = |column: usize| (left + self.cell * column as i32 + HALF_PIXEL).to_num();
        x_of(live.start() - 1)..x_of(live.end())
    }

    fn rows(&self, live: Range<usize>) -> Range<i32> {
        let y_of = |row: i32| (Pixels::from_num(self.origin_y) - self.cell * (row - ORIGIN.1)).to_num::<i32>();
        y_of(live.end as i32).max(0)..y_of(live.start as i32 - 1) + 1
    }
}

/// All that flames can ever cover, and the sky above them, where their smoke is. It is the same from all round.
pub fn area(view: &View) -> Area {
    let placement = Placement::new(view);
    let columns = placement.columns(placement.left, Live::new(1..COLUMNS - 1, Cell::COLD));
    Area { columns, rows: 0..placement.rows(0..1).end }
}

/// Paints the flames over the geometry in `kept`, with an ink for each band.
#[inline(never)]
pub fn paint<S: Screen>(grid: &HeatGrid, view: &View, kept: &Kept, screen: &mut S, inks: &Shaded<[Ink; 8]>) {
    let placement = Placement::new(view);
    let Some(rows) = grid.live_rows().map(|rows| placement.rows(rows)) else { return };
    let phase = grid.ripple();
    let per_upright = reciprocal(upright(view));
    let mut line = Scanline {
        screen,
        lower: &grid.cells[0],
        upper: &grid.cells[0],
        up: 0,
        left: Pixels::ZERO,
        cell: placement.cell,
        per_cell: u32::MAX / placement.cell.to_bits().max(2) as u32,
        y: 0,
        inks: &[Ink::CLEAR; 8],
        contours: Contours::ALL,
        band: 0,
        columns: 0..0,
    };
    for y in rows.start..rows.end.min(view.stage.size.height() as i32) {
        let place = (placement.origin_y - Fx::from_num(y) - fx!(0.5)) * placement.cells_per_px + Fx::from_num(ORIGIN.1);
        let row = place.to_num::<i32>() as usize;
        let Some(&[lower, upper]) = grid.live.get(row..).and_then(<[_]>::first_chunk) else { continue };
        let live = lower.join(upper);
        let inks = inks.on(y as usize);
        if !core::ptr::eq(inks, line.inks) {
            line.inks = inks;
            line.contours = Contours::of::<S>(inks);
        }
        let height = (place - Fx::from_num(ORIGIN.1)) * per_upright;
        let reach = ((height - RIPPLE_FROM) * RIPPLE_GROWTH).clamp(Fx::ZERO, RIPPLE_CELLS);
        let ripple = (phase - Angle::turns(height * RIPPLE_TURNS_PER_CELL)).sin() * reach;
        line.y = y as usize;
        line.lower = &grid.cells[row];
        line.upper = &grid.cells[row + 1];
        line.up = (place.frac() * 16).to_num();
        line.left = placement.left + placement.width(ripple);
        kept.stretches(y, placement.columns(line.left, live), |columns, standing| {
            line.columns = columns;
            if standing == Nearness::BEHIND {
                line.paint_all();
            } else if standing.0 / STEPS_PER_LAYER < live.layers() {
                line.paint_nearer(standing);
            }
        });
    }
}

/// A bit for each band that looks unlike the one under it. In 1 bit some look alike, and need no contour between them.
#[derive(Clone, Copy)]
struct Contours(u32);

impl Contours {
    const ALL: Self = Self(u32::MAX);

    #[inline(never)]
    fn of<S: Screen>(inks: &[Ink; 8]) -> Self {
        let differs = |&band: &usize| S::look(inks[band]) != S::look(inks[band - 1]);
        Self((2..inks.len()).filter(differs).fold(0b11, |bits, band| bits | 1 << band))
    }

    fn at_or_under(self, band: i32) -> i32 {
        band - (self.0 << (31 - band)).leading_zeros() as i32
    }

    fn over(self, band: i32) -> i32 {
        band + 1 + (self.0 >> (band + 1)).trailing_zeros() as i32
    }
}

/// One row of pixels, where it passes between two rows of cells.
struct Scanline<'a, S> {
    screen: &'a mut S,
    y: usize,
    lower: &'a [Cell; COLUMNS],
    upper: &'a [Cell; COLUMNS],
    /// The upper row's share, in 16ths.
    up: i32,
    /// As in a [`Placement`], and `2³² / cell`.
    left: Pixels,
    cell: Pixels,
    per_cell: u32,
    inks: &'a [Ink; 8],
    contours: Contours,
    /// What is still to be painted of the current stretch, and the band in which that begins.
    columns: Range<i32>,
    band: i32,
}

impl<S: Screen> Scanline<'_, S> {
    /// Paints all the flames.
    #[inline(never)]
    fn paint_all(&mut self) {
        let lower_weight = (16 - self.up) * 2 * BANDS;
        let upper_weight = self.up * 2 * BANDS;
        self.trace(|lower, upper| lower.heat() * lower_weight + upper.heat() * upper_weight + HEAD_START);
    }

    /// Paints those in front of what stands there, by blending the layers whose planes lie on either side of it.
    #[inline(never)]
    fn paint_nearer(&mut self, standing: Nearness) {
        let layer = standing.0 / STEPS_PER_LAYER % 4;
        let nearer = u32::from(standing.0 % STEPS_PER_LAYER);
        let farther = u32::from(STEPS_PER_LAYER) - nearer;
        let up = self.up as u32;
        self.trace(|lower, upper| {
            let layers = lower.layer_and_next(layer) * (16 - up) + upper.layer_and_next(layer) * up;
            layers.shifted_down(2).weighted_sum(farther * BANDS as u32, nearer * BANDS as u32) as i32
        });
    }

    /// Paints each band that the heat passes through.
    #[inline(always)]
    fn trace(&mut self, heat_of: impl Fn(&Cell, &Cell) -> i32) {
        let cell_at = |x: i32| {
            let from_left = Pixels::from_num(x) + HALF_PIXEL - self.left;
            ((u64::from(from_left.to_bits() as u32) * u64::from(self.per_cell)) >> 32) as usize
        };
        let mut column = cell_at(self.columns.start);
        let last = cell_at(self.columns.end - 1).min(COLUMNS - 2);
        let Self { lower, upper, .. } = *self;
        let heat_at = |column: usize| heat_of(&lower[column % COLUMNS], &upper[column % COLUMNS]);
        let mut before = heat_at(column);
        self.band = self.contours.at_or_under(before >> BAND_BITS);
        while column <= last {
            let heat = heat_at(column + 1);
            while (before ^ heat) >> BAND_BITS != 0 && self.cross(column, before, heat) {}
            before = heat;
            column += 1;
        }
        if self.band > 0 {
            self.close(self.band, i32::MAX);
        }
    }

    /// Ends the band, if the heat leaves it between the cell in `column` and the next. Says if it leaves more.
    #[inline(never)]
    fn cross(&mut self, column: usize, before: i32, after: i32) -> bool {
        let band = self.band;
        let goal = self.contours.at_or_under(after >> BAND_BITS);
        let (next, ahead, change) = match band.cmp(&goal) {
            Ordering::Equal => return false,
            Ordering::Less => {
                let next = self.contours.over(band);
                (next, (next << BAND_BITS) - before, after - before)
            }
            Ordering::Greater => (self.contours.at_or_under(band - 1), before - (band << BAND_BITS), before - after),
        };
        // Four bits of the cell's width are dropped, so that the product fits a word.
        let along = ((ahead * (self.cell.to_bits() >> 4)) as u32).checked_div(change as u32).unwrap_or(0) << 4;
        let edge = self.left + self.cell * column as i32 + Pixels::from_bits(along as i32);
        self.band = next;
        self.close(band, (edge + HALF_PIXEL).to_num());
        next != goal
    }

    /// Paints a band up to a column.
    #[inline(always)]
    fn close(&mut self, band: i32, until: i32) {
        let from = self.columns.start;
        let until = until.min(self.columns.end);
        if until > from {
            self.columns.start = until;
            if band > 0 {
                self.screen.fill(self.y, from as usize..until as usize, self.inks[band as usize & 7]);
            }
        }
    }
}
