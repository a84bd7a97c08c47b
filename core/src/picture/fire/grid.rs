//! The heat grid: a sheet of cells that stands on the hearth and faces the camera.
//!
//! Heat is carried up smoothly and cooled through a pattern of wandering spines that rises with it. Heat lasts longest
//! along those, which carves pointed tongues whose tips come loose, where cooling each cell at random would give static.
//!
//! Flames have depth. A cell holds four heats, a byte each: of all the flames along its line of sight,
//! and of those in front of each of three upright planes. Whatever stands in the fire is covered by the
//! heat in front of it, so a tongue that crosses the blade keeps its own shape and edges.

use super::cell::{COLUMNS, Cell, Live};
use super::flow::{Draft, Flow};
use super::plane::{MARGIN, ROWS, upright};
use super::source::Source;
use crate::noise::{Rng, wander};
use crate::num::Angle;
use crate::picture::camera::View;
use crate::time::Millis;
use core::ops::Range;

/// The longest step in which heat cannot outrun `MARGIN`.
pub const MAX_STEP: Millis = Millis(70);

pub struct HeatGrid {
    /// From the bottom up.
    pub cells: [[Cell; COLUMNS]; ROWS],
    pub live: [Live; ROWS],
    clock_ms: u32,
    /// Keeps the ripple where it was when the clock is set, and then dies away.
    ripple_lead: Angle,
    rng: Rng,
}

impl HeatGrid {
    pub const fn new() -> Self {
        Self {
            cells: [[Cell::COLD; COLUMNS]; ROWS],
            live: [Live::NONE; ROWS],
            clock_ms: 0,
            ripple_lead: Angle::ZERO,
            rng: Rng::new(0),
        }
    }

    /// Puts out every flame.
    pub fn clear(&mut self) {
        for (row, live) in self.cells.iter_mut().zip(&mut self.live) {
            row.get_mut(live.start()..live.end()).unwrap_or_default().fill(Cell::COLD);
            *live = Live::NONE;
        }
    }

    /// Decides how the air will move from now on.
    pub fn reseed(&mut self, seed: u32) {
        let ripple = self.ripple();
        self.rng = Rng::new(seed);
        self.clock_ms = self.rng.bits();
        self.ripple_lead = Angle::ZERO;
        if self.live_rows().is_some() {
            // The short way round.
            self.ripple_lead = Angle(i32::from(ripple.0.wrapping_sub(self.ripple().0) as i16));
        }
    }

    /// From the lowest row that holds any heat to the highest.
    pub fn live_rows(&self) -> Option<Range<usize>> {
        let is_live = |live: &Live| live.end() > 0;
        Some(self.live.iter().position(is_live)?..self.live.iter().rposition(is_live)? + 1)
    }

    /// The phase of a wave that rises unevenly, about as fast as the gas.
    pub fn ripple(&self) -> Angle {
        let unevenness = Angle::turns(wander(self.clock_ms, Millis(900), 6) * fx!(0.4));
        Angle(self.clock_ms.wrapping_mul(160) as i32) + unevenness + self.ripple_lead
    }

    /// Lets the heat rise and cool for `dt`, which is at most [`MAX_STEP`], and then feeds it.
    #[inline(never)]
    pub fn step(&mut self, dt: Millis, draft: Draft, sources: &[Source], view: &View) {
        self.clock_ms = self.clock_ms.wrapping_add(dt.0);
        self.ripple_lead = Angle(self.ripple_lead.0 * 7 / 8);
        let flow = Flow::new(dt, self.clock_ms, draft, upright(view), self.rng.bits());
        let reach = flow.rows_reached();

        // From the top down, so that each row reads rows below it that have not moved yet.
        let mut fresh = [Cell::COLD; COLUMNS];
        let fed =
            sources.iter().map(Source::rows).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        let top = self.live_rows().map_or(0, |rows| rows.end + MARGIN).max(fed.end);
        for row in (MARGIN..top.min(ROWS - 1)).rev() {
            let upwind = self.live[row + 1 - reach..=row].iter().fold(Live::NONE, |all, &live| all.join(live));
            let is_fed = fed.contains(&row);
            if upwind == Live::NONE && !is_fed {
                continue;
            }
            let mut warm = Live::NONE;
            if upwind != Live::NONE {
                let columns = upwind.start().saturating_sub(2).max(MARGIN)..(upwind.end() + 2).min(COLUMNS - MARGIN);
                let heats = flow.advect(&flow.in_row(row), &self.cells, columns.start, &mut fresh[columns.clone()]);
                warm = Live::new(columns, heats);
            }
            if is_fed {
                warm = sources.iter().fold(warm, |warm, source| warm.join(source.feed(row, &mut fresh)));
            }
            self.store(row, &mut fresh, warm);
        }
    }

    /// Moves a row out of `fresh`, which is cold outside `warm`. It stores no more than it must.
    #[inline(never)]
    fn store(&mut self, row: usize, fresh: &mut [Cell; COLUMNS], warm: Live) {
        let cells = fresh.get(warm.start()..warm.end()).unwrap_or_default();
        let is_hot = |cell: &Cell| *cell != Cell::COLD;
        let live = match (cells.iter().position(is_hot), cells.iter().rposition(is_hot)) {
            (Some(first), Some(last)) => warm.with_columns(warm.start() + first..warm.start() + last + 1),
            _ => Live::NONE,
        };
        let changed = live.join(self.live[row]);
        if live != self.live[row] {
            self.live[row] = live;
        }
        for (cell, fresh) in self.cells[row].iter_mut().zip(fresh).take(changed.end()).skip(changed.start()) {
            *cell = core::mem::replace(fresh, Cell::COLD);
        }
    }
}
