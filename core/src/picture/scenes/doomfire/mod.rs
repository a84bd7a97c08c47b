//! The classic heat automaton. The bottom row is pinned at full heat; every other cell takes the heat of the
//! one below, less a random loss, drifted a column by the wind. It is a wall of flame in a focus, a low crimson
//! one in a rest, and a line of cold ash when unlit.

mod grain;
#[cfg(test)]
mod tests;

use super::heat::{self, HEAT};
use super::{Cue, Lap, Moment, Mood, Scene, Steering};
use crate::noise::Rng;
use crate::num::{Fx, approach};
use crate::picture::camera::View;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::memory::Memory;
use crate::picture::palette::Palette;
use crate::picture::screen::{Screen, Size, stroke};
use crate::picture::shade::Shade;
use crate::sound::{Sound, Strike};
use crate::time::Millis;
use grain::Grain;

const MAX_COLUMNS: usize = 160;
const MAX_ROWS: usize = 64;
const FULL_HEAT: u8 = 255;
const EMBER_HEAT: u8 = 130;
/// Heat takes this long to climb the grid, however many rows that is.
const CLIMB: Millis = Millis(1500);
/// A slow frame runs this many steps at most.
const MAX_STEPS: u32 = 3;
const CALMING_PER_S: Fx = fx!(0.35);

/// For each eighth of the range of heat.
const INKS: [Ink; 8] = [
    Ink::SKY,
    Ink::new(Ramp::Ember, 2),
    Ink::new(Ramp::Ember, 3),
    Ink::new(HEAT, 3),
    Ink::new(HEAT, 4),
    Ink::new(HEAT, 5),
    Ink::new(HEAT, 6),
    Ink::new(HEAT, 7),
];
const ASH: Ink = Ink::new(Ramp::MoonAsh, 5);

pub struct Doomfire {
    /// From the bottom up.
    heat: [[u8; MAX_COLUMNS]; MAX_ROWS],
    grid: Grid,
    /// The heat of the bottom row.
    fuel: u8,
    is_shut_off: bool,
    is_alight: bool,
    is_frozen: bool,
    /// From -1 to 1: the chance that heat drifts, and which way.
    wind: Fx,
    owed: Millis,
    /// How far the grain has risen, in rows.
    risen: u32,
    rng: Rng,
}

/// The cells that are in use, and the pixels across a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Grid {
    columns: usize,
    rows: usize,
    cell_px: usize,
}

/// No picture has this grid, so the next step lays the fire afresh.
const NO_GRID: Grid = Grid { columns: 0, rows: 0, cell_px: 1 };

/// The grid covers the lower half of the picture, and leaves the clock clear.
fn grid_for(size: Size) -> Grid {
    let height = size.height() / 2;
    let cell_px = size.width().div_ceil(MAX_COLUMNS).max(height.div_ceil(MAX_ROWS));
    Grid { columns: size.width().div_ceil(cell_px), rows: (height / cell_px).max(1), cell_px }
}

impl Doomfire {
    pub const fn new() -> Self {
        let heat = [[0; MAX_COLUMNS]; MAX_ROWS];
        Self {
            heat,
            grid: NO_GRID,
            fuel: 0,
            is_shut_off: false,
            is_alight: false,
            is_frozen: false,
            wind: Fx::ZERO,
            owed: Millis::ZERO,
            risen: 0,
            rng: Rng::new(0),
        }
    }

    /// Decides all that is left to chance from now on.
    fn reseed(&mut self, seed: u32) {
        self.rng = Rng::new(seed);
        self.risen = self.rng.bits();
        self.owed = Millis::ZERO;
    }

    #[inline(never)]
    fn spread(&mut self) {
        let Grid { columns, rows, .. } = self.grid;
        // The losses are random, but heavier in some columns than others, and those change slowly. That makes tongues.
        let most_lost = 2100 / rows as u32;
        let wind = self.wind.to_bits() >> 8;
        let mut noise = self.rng.bits();
        let mut any = 0;
        let mut grain = Grain::new();
        self.risen = self.risen.wrapping_add(1);
        for row in (1..rows).rev() {
            let [.., below, here] = &mut self.heat[..=row] else { continue };
            let below = &below[..columns];
            let thinning = (row * row * 190 / (rows * rows)) as u32;
            let lean = (wind * row as i32) >> 8;
            let weights = grain.row(self.risen.wrapping_sub(row as u32), lean);
            for (column, (cell, &weight)) in here[..columns].iter_mut().zip(weights).enumerate() {
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let drift = (((noise >> 24) as i32 * 5 / 4 + 224 + wind) >> 8).clamp(0, 2) - 1;
                let source = *below.get(column.wrapping_add_signed(-drift as isize)).unwrap_or(&below[column]);
                let weight = u32::from(weight) + 8 + thinning;
                *cell = source.saturating_sub((((noise >> 16 & 255) * weight * most_lost) >> 16).min(255) as u8);
                any |= *cell;
            }
        }
        self.is_alight = any | self.heat[0][0] | self.fuel != 0;
        self.heat[0].fill(self.fuel);
    }
}

impl Scene for Doomfire {
    const PALETTE: &Palette = &heat::PALETTE;

    #[inline(never)]
    fn enter(&mut self, seed: u32, _: &Moment) {
        self.reseed(seed);
        self.wind = Fx::ZERO;
        self.is_shut_off = false;
        self.grid = NO_GRID;
    }

    fn begin_lap(&mut self, lap: Lap, _: &Moment) {
        self.reseed(lap.seed);
    }

    fn cue(&mut self, cue: Cue) -> bool {
        match cue {
            Cue::Kindle => self.is_shut_off = false,
            Cue::Stoke => self.is_shut_off ^= true,
            Cue::Gust => self.wind = if self.wind > 0 { -Fx::ONE } else { Fx::ONE },
            // A quarter turn is a gale.
            Cue::Crank(angle) | Cue::Steer(Steering { yaw: angle, .. }) => {
                self.wind =
                    self.wind.saturating_add(Fx::from_bits(angle.0).saturating_mul_int(4)).clamp(-Fx::ONE, Fx::ONE)
            }
            Cue::Touch(..) | Cue::SetFinished | Cue::GoalMet => return false,
        }
        true
    }

    #[inline(never)]
    fn step(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound) {
        self.fuel = match moment.mood {
            Mood::Burning if !self.is_shut_off => FULL_HEAT,
            Mood::Embers if !self.is_shut_off => EMBER_HEAT,
            _ => 0,
        };
        if self.grid != grid_for(view.stage.size) {
            self.grid = grid_for(view.stage.size);
            // Begin from the mean of what it would become, so that a paused fire has something to show.
            let (rows, fuel) = (self.grid.rows, if moment.spent > CLIMB { usize::from(self.fuel) } else { 0 });
            self.heat
                .iter_mut()
                .enumerate()
                .for_each(|(row, cells)| cells.fill(fuel.saturating_sub(275 * row / rows) as u8));
            (0..MAX_STEPS).for_each(|_| self.spread());
        }
        self.is_frozen = moment.paused;
        if self.is_frozen {
            return;
        }

        self.wind = approach(self.wind, Fx::ZERO, dt.seconds() * CALMING_PER_S);
        let step = CLIMB.0 / self.grid.rows as u32;
        let steps = (self.owed.0 + dt.0) / step;
        self.owed = Millis((self.owed.0 + dt.0) % step);
        (0..steps.min(MAX_STEPS)).for_each(|_| self.spread());

        let heat = Fx::from_bits(i32::from(self.heat[self.grid.rows / 8][0]) << 8);
        sound.roar = (heat * heat * 240).to_num();
        if self.rng.chance(heat * heat * 7 * dt.seconds()) {
            sound.strike(Strike::Crackle((self.rng.below(16) * self.rng.below(12)) as u8));
        }
    }

    fn is_still(&self) -> bool {
        self.is_frozen || (!self.is_alight && self.fuel == 0)
    }

    fn is_flat(&self) -> bool {
        true
    }

    #[inline(never)]
    fn paint_geometry(&mut self, view: &View, shade: &Shade, _: &mut Memory, screen: &mut impl Screen) {
        let (size, Grid { columns, rows, cell_px }, inks) = (view.stage.size, self.grid, shade.over(INKS));
        let mut runs = heapless::Vec::<(u16, u8), MAX_COLUMNS>::new();
        for (up, y) in (0..size.height()).rev().enumerate() {
            let row = up / cell_px;
            if row >= rows || (row == 0 && self.heat[0][0] == 0) {
                stroke(screen, size, 0..size.width() as i32, y as i32, if row == 0 { ASH } else { Ink::SKY });
                continue;
            }
            if up % cell_px == 0 {
                let mut left = size.width();
                runs.clear();
                for same in self.heat[row][..columns].chunk_by(|a, b| a >> 5 == b >> 5) {
                    let length = (same.len() * cell_px).min(left);
                    left -= length;
                    let _ = runs.push((length as u16, same[0] >> 5));
                }
            }
            let (mut x, inks) = (0, inks.on(y));
            for &(length, level) in &runs {
                screen.fill(y, x..x + usize::from(length), inks[usize::from(level & 7)]);
                x += usize::from(length);
            }
        }
    }
}
