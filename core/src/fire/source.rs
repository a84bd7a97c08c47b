//! Where heat enters the grid: over fuel that burns, and in the layers that it stands in front of.

use super::grid::{CELLS_PER_UNIT, COLUMNS, Cell, LANES, Live, MARGIN, ORIGIN, ROWS};
use crate::camera::View;
use crate::num::{Fx, Vec3, reciprocal};
use crate::raster::Nearness;
use core::ops::Range;

/// Something that burns.
#[derive(Clone, Copy, Debug)]
pub struct Fuel {
    pub at: Vec3,
    pub radius: Fx,
    /// From 0 to 1. Hotter fuel makes a taller flame.
    pub heat: Fx,
}

/// Fuel as the grid sees it: a disc of cells, hottest in its middle.
#[derive(Clone, Copy)]
pub struct Source {
    /// The heat of each layer there.
    peak: Cell,
    /// In 16ths of a cell.
    centre: (i16, i16),
    /// `4096 / radius²`, in cells.
    falloff: u16,
    /// The first, and how many.
    columns: (u8, u8),
    rows: (u8, u8),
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
            let first = within(centre - radius + Fx::ONE);
            (first, within(centre + radius + Fx::ONE) - first)
        };

        let heat = (fuel.heat.clamp(Fx::ZERO, Fx::ONE) * 255).to_num::<i32>();
        let front = Nearness::steps(seen.nearness).to_bits() >> 11;
        let share = |layer: i32| ((heat * (front - 256 * layer + 128).clamp(0, 256)) >> 8) as u8;
        Self {
            peak: Cell([heat as u8, share(1), share(2), share(3)]),
            centre: ((x.to_bits() >> 12) as i16, (y.to_bits() >> 12) as i16),
            falloff: (reciprocal((radius * radius).max(fx!(0.25))).to_bits() >> 4) as u16,
            columns: range(x, COLUMNS),
            rows: range(y, ROWS),
        }
    }

    /// The rows that it heats.
    pub fn rows(&self) -> Range<usize> {
        self.rows.0.into()..usize::from(self.rows.0 + self.rows.1)
    }

    /// Heats a row of cells, and says which.
    #[inline(always)]
    pub fn feed(&self, row: usize, cells: &mut [Cell; COLUMNS]) -> Live {
        let is_near = row.wrapping_sub(self.rows.0.into()) < usize::from(self.rows.1) && self.columns.1 > 0;
        if is_near { self.heat(row, cells) } else { Live::NONE }
    }

    #[inline(never)]
    fn heat(&self, row: usize, cells: &mut [Cell; COLUMNS]) -> Live {
        let columns = usize::from(self.columns.0)..usize::from(self.columns.0 + self.columns.1);
        let squared = |index: usize, centre: i16| (((index as i32) << 4) - i32::from(centre)).pow(2);
        let (down, peak) = (squared(row, self.centre.1), self.peak.bits());
        for (cell, column) in cells.get_mut(columns.clone()).unwrap_or_default().iter_mut().zip(columns.clone()) {
            let inside = 384 - (((squared(column, self.centre.0) + down) * i32::from(self.falloff) * 3) >> 13);
            let heated = |shift: u32| {
                let (old, new) = (cell.bits() >> shift, ((peak >> shift & LANES) * inside.clamp(0, 256) as u32) >> 8);
                (old & 0xFF).max(new & 0xFF) | (old & 0xFF_0000).max(new & 0xFF_0000)
            };
            *cell = Cell::from_bits(heated(0) | heated(8) << 8);
        }
        Live::new(columns, peak)
    }
}
