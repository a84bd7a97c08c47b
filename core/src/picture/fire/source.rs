//! Where heat enters the grid: over fuel that burns, and in the layers that it stands in front of.

use super::cell::{COLUMNS, Cell, Lanes, Live};
use super::plane::{CELLS_PER_UNIT, MARGIN, ORIGIN, ROWS};
use crate::num::{Fx, Vec3, reciprocal};
use crate::picture::camera::View;
use crate::picture::raster::Nearness;
use core::ops::Range;
use fixed::types::{I12F4, U4F12};

/// Something that burns.
#[derive(Clone, Copy, Debug)]
pub struct Fuel {
    pub at: Vec3,
    pub radius: Fx,
    /// From 0 to 1. Hotter fuel makes a taller flame.
    pub heat: Fx,
}

/// Fuel as the grid sees it: a disc of cells, hottest in its middle.
#[derive(Clone)]
pub struct Source {
    /// The heat of each layer there.
    peak: Cell,
    /// In cells.
    x: I12F4,
    y: I12F4,
    /// `1 / radius²`.
    falloff: U4F12,
    columns: Range<u8>,
    rows: Range<u8>,
}

impl Source {
    /// `hearth_y` is how high the hearth is seen.
    #[inline(never)]
    pub fn new(fuel: Fuel, view: &View, hearth_y: Fx) -> Self {
        let seen = view.see(fuel.at);
        let x = seen.x * CELLS_PER_UNIT + Fx::from_num(ORIGIN.0);
        let y = (seen.y - hearth_y) * CELLS_PER_UNIT + Fx::from_num(ORIGIN.1);
        let radius = fuel.radius * CELLS_PER_UNIT;
        let range = |centre: Fx, limit: usize| {
            let within = |at: Fx| at.to_num::<i32>().clamp(MARGIN as i32, (limit - MARGIN) as i32) as u8;
            within(centre - radius + Fx::ONE)..within(centre + radius + Fx::ONE)
        };

        let heat = (fuel.heat.clamp(Fx::ZERO, Fx::ONE) * 255).to_num::<i32>();
        // Each layer takes the heat by degrees, in 256ths, as the fuel passes in front of its plane.
        let front = Nearness::steps(seen.nearness).to_bits() >> 11;
        let share = |layer: i32| ((heat * (front - 256 * layer + 128).clamp(0, 256)) >> 8) as u8;
        Self {
            peak: Cell::new([heat as u8, share(1), share(2), share(3)]),
            x: I12F4::wrapping_from_num(x),
            y: I12F4::wrapping_from_num(y),
            falloff: U4F12::wrapping_from_num(reciprocal((radius * radius).max(fx!(0.25)))),
            columns: range(x, COLUMNS),
            rows: range(y, ROWS),
        }
    }

    /// The rows that it heats.
    pub fn rows(&self) -> Range<usize> {
        self.rows.start.into()..self.rows.end.into()
    }

    /// Heats a row of cells, and says which.
    #[inline(always)]
    pub fn feed(&self, row: usize, cells: &mut [Cell; COLUMNS]) -> Live {
        let is_near = self.rows().contains(&row) && !self.columns.is_empty();
        if is_near { self.heat(row, cells) } else { Live::NONE }
    }

    #[inline(never)]
    fn heat(&self, row: usize, cells: &mut [Cell; COLUMNS]) -> Live {
        let columns = usize::from(self.columns.start)..usize::from(self.columns.end);
        let squared =
            |index: usize, centre: I12F4| (((index as i32) << I12F4::FRAC_NBITS) - i32::from(centre.to_bits())).pow(2);
        let down_squared = squared(row, self.y);
        let falloff = i32::from(self.falloff.to_bits());
        for (cell, column) in cells.get_mut(columns.clone()).unwrap_or_default().iter_mut().zip(columns.clone()) {
            // 1.5 × (1 − distance² / radius²), in 256ths, so that the middle is flat.
            let strength = 384 - (((squared(column, self.x) + down_squared) * falloff * 3) >> 13);
            let heated = |old: Lanes, peak: Lanes| old.max((peak * strength.clamp(0, 256) as u32).shifted_down(8));
            *cell = Cell::from_lanes(heated(cell.even(), self.peak.even()), heated(cell.odd(), self.peak.odd()));
        }
        Live::new(columns, self.peak)
    }
}
