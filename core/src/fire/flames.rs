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

/// More than any row of flames crosses.
const MAX_CONTOURS: usize = 128;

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

/// Paints the flames over the geometry in `kept`, with the ink for each band that `inks` gives for a row.
#[inline(never)]
pub fn paint<'t, S: Screen>(
    grid: &HeatGrid,
    view: &View,
    kept: &Kept,
    screen: &mut S,
    inks: impl Fn(usize) -> &'t [Ink; 8],
) {
    let sheet = Sheet::new(view);
    let Some(rows) = grid.live_rows().map(|rows| sheet.rows(rows)) else { return };
    // In 1 bit the hottest few bands are all white, and the contours between them need not be found.
    let hottest =
        |inks: &[Ink; 8]| inks.iter().rposition(|&ink| S::look(ink) != S::look(inks[7])).map_or(0, |band| band + 1);
    let (phase, per_upright) = (grid.ripple(), reciprocal(upright(view)));
    let mut slice =
        Slice { cell: sheet.cell, left: 0, lower: &grid.cells[0], upper: &grid.cells[0], up: 0, y: 0, inks: inks(0), hottest: 0 };
    for y in rows.start..rows.end.min(view.stage.size.height() as i32) {
        let place = (sheet.origin_y - Fx::from_num(y) - fx!(0.5)) * sheet.cells_per_px + Fx::from_num(ORIGIN.1);
        let row = place.to_num::<i32>() as usize;
        let Some(&[lower, upper]) = grid.live.get(row..).and_then(<[_]>::first_chunk) else { continue };
        let (live, inks) = (lower.join(upper), inks(y as usize));
        if slice.hottest == 0 || !core::ptr::eq(inks, slice.inks) {
            (slice.inks, slice.hottest) = (inks, hottest(inks) as i32);
        }
        (slice.lower, slice.upper) = (&grid.cells[row], &grid.cells[row + 1]);
        (slice.up, slice.y) = ((place.to_bits() & 0xFFFF) >> 12, y as usize);
        let height = (place - Fx::from_num(ORIGIN.1)) * per_upright;
        let reach = ((height - RIPPLE_FROM) * RIPPLE_GROWTH).clamp(Fx::ZERO, RIPPLE_CELLS);
        slice.left = sheet.left + ((phase - Angle::turns(height * RIPPLE_TURNS_PER_CELL)).sin() * reach * Fx::from_bits(sheet.cell)).to_bits();
        kept.stretches(y, sheet.columns(slice.left, live), |columns, standing| {
            if standing <= Nearness::AS_FAR_AS_SKY {
                slice.paint_all(screen, columns);
            } else if standing.0 / 8 < live.layers() {
                slice.paint_nearer(screen, columns, standing);
            }
        });
    }
}

/// One row of pixels, where it passes between two rows of cells.
struct Slice<'a> {
    /// As in a [`Sheet`].
    left: i32,
    cell: i32,
    lower: &'a [Cell; COLUMNS],
    upper: &'a [Cell; COLUMNS],
    /// The upper row's share, in 16ths.
    up: i32,
    y: usize,
    inks: &'a [Ink; 8],
    /// The band from which they all look the same.
    hottest: i32,
}

impl Slice<'_> {
    /// Paints all the flames in `columns`.
    #[inline(never)]
    fn paint_all(&self, screen: &mut impl Screen, columns: Range<i32>) {
        let weights = ((16 - self.up) * 2 * BANDS, self.up * 2 * BANDS);
        self.trace(screen, columns, |lower, upper| {
            i32::from(lower.0[0]) * weights.0 + i32::from(upper.0[0]) * weights.1 + HEAD_START
        });
    }

    /// Paints those in front of what stands there, by blending the layers whose planes lie on either side of it.
    #[inline(never)]
    fn paint_nearer(&self, screen: &mut impl Screen, columns: Range<i32>, standing: Nearness) {
        let (shift, nearer) = (standing.0 & 24, u32::from(standing.0 & 7));
        let (blend, up) = (((8 - nearer) * BANDS as u32) << 16 | (nearer * BANDS as u32), self.up as u32);
        let layers = |cell: &Cell| cell.bits() >> shift & 0xFF | (cell.bits() >> shift & 0xFF00) << 8;
        self.trace(screen, columns, |lower, upper| {
            // One multiply blends the rows, and the top half of another blends the layers.
            let both = (layers(lower) * (16 - up) + layers(upper) * up) >> 2 & 0x3FF_03FF;
            (both.wrapping_mul(blend) >> 16) as i32
        });
    }

    /// Paints each band that the heat passes through.
    #[inline(always)]
    fn trace(&self, screen: &mut impl Screen, columns: Range<i32>, heat_of: impl Fn(&Cell, &Cell) -> i32) {
        let Self { left, cell, .. } = *self;
        let cell_at = |x: i32| (((x << 12) + 2048 - left).max(0) as u32).checked_div(cell as u32).unwrap_or(0) as usize;
        let (first, last) = (cell_at(columns.start), (cell_at(columns.end - 1) + 1).min(COLUMNS - 1));
        let (Some(lower), Some(upper)) = (self.lower.get(first..=last), self.upper.get(first..=last)) else { return };
        let mut heats = lower.iter().zip(upper).map(|(lower, upper)| heat_of(lower, upper));
        let Some(mut before) = heats.next() else { return };

        // The contours come first, so that neither loop needs more registers than the Playdate has.
        let mut contours = heapless::Vec::<(i16, u8), MAX_CONTOURS>::new();
        let mut place = left + cell * first as i32 + 2048;
        let mut band = (before >> BAND_BITS).min(self.hottest);
        for heat in heats {
            if (before ^ heat) >> BAND_BITS != 0 {
                let goal = (heat >> BAND_BITS).min(self.hottest);
                while band != goal {
                    let (edge, next) = if goal > band { (band + 1, band + 1) } else { (band, band - 1) };
                    let along =
                        ((edge << BAND_BITS).abs_diff(before) * (cell as u32 >> 4)).checked_div(heat.abs_diff(before));
                    _ = contours.push((((place + (along.unwrap_or(0) << 4) as i32) >> 12) as i16, band as u8));
                    band = next;
                }
            }
            (before, place) = (heat, place + cell);
        }
        _ = contours.push((i16::MAX, band as u8));
        self.fill(screen, columns, &contours);
    }

    /// Paints bands, each up to a column.
    #[inline(never)]
    fn fill(&self, screen: &mut impl Screen, columns: Range<i32>, bands: &[(i16, u8)]) {
        let mut x = columns.start;
        for &(until, band) in bands {
            let until = i32::from(until).min(columns.end);
            if until > x {
                if band > 0 {
                    screen.fill(self.y, x as usize..until as usize, self.inks[usize::from(band & 7)]);
                }
                x = until;
            }
        }
    }
}
