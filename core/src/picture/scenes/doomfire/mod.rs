//! The classic heat automaton. The bottom row is pinned at full heat; every other cell takes the heat of the
//! one below, less a random loss, drifted a column by the wind. It is a wall of flame in a focus, a low crimson
//! one in a rest, and a line of cold ash when unlit.

use super::{Cue, Moment, Mood, Scene, Steering};
use crate::noise::{Rng, TILE};
use crate::num::{Fx, approach};
use crate::picture::camera::View;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::memory::Memory;
use crate::picture::screen::{Screen, Size, stroke};
use crate::picture::shade::Shade;
use crate::sound::{Sound, Strike};
use crate::time::Millis;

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
    Ink::new(Ramp::Flame, 3),
    Ink::new(Ramp::Flame, 4),
    Ink::new(Ramp::Flame, 5),
    Ink::new(Ramp::Flame, 6),
    Ink::new(Ramp::Flame, 7),
];
const ASH: Ink = Ink::new(Ramp::MoonAsh, 5);

pub struct Doomfire {
    /// From the bottom up.
    heat: [[u8; MAX_COLUMNS]; MAX_ROWS],
    shape: Shape,
    /// The heat of the bottom row.
    fuel: u8,
    is_shut_off: bool,
    is_alight: bool,
    is_frozen: bool,
    /// From -1 to 1: the chance that heat drifts, and which way.
    wind: Fx,
    owed: Millis,
    steps: u8,
    rng: Rng,
}

/// The part of the grid that is in use, and the pixels across a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    columns: usize,
    rows: usize,
    cell_px: usize,
}

/// No picture has this shape, so the next step lays the fire afresh.
const NO_SHAPE: Shape = Shape { columns: 0, rows: 0, cell_px: 1 };

/// The grid covers the lower half of the picture, and leaves the clock clear.
fn shape_for(size: Size) -> Shape {
    let height = size.height() / 2;
    let cell_px = size.width().div_ceil(MAX_COLUMNS).max(height.div_ceil(MAX_ROWS));
    Shape { columns: size.width().div_ceil(cell_px), rows: (height / cell_px).max(1), cell_px }
}

impl Doomfire {
    pub const fn new() -> Self {
        let heat = [[0; MAX_COLUMNS]; MAX_ROWS];
        Self {
            heat,
            shape: NO_SHAPE,
            fuel: 0,
            is_shut_off: false,
            is_alight: false,
            is_frozen: false,
            wind: Fx::ZERO,
            owed: Millis::ZERO,
            steps: 0,
            rng: Rng::new(0),
        }
    }

    #[inline(never)]
    fn spread(&mut self) {
        let Shape { columns, rows, .. } = self.shape;
        // The losses are random, but heavier in some columns than others, and those change slowly. That makes tongues.
        let most_lost = 2100 / rows as u32;
        let (wind, mut noise, mut any) = (self.wind.to_bits() >> 8, self.rng.bits(), 0);
        self.steps = self.steps.wrapping_add(1);
        for row in (1..rows).rev() {
            let [.., below, here] = &mut self.heat[..=row] else { continue };
            let (below, grain) = (&below[..columns], &TILE[row.wrapping_sub(self.steps.into()) / 8 % 32]);
            let thinning = (row * row * 130 / (rows * rows)) as u32;
            let lean = (wind * row as i32) >> 8;
            for (column, cell) in here[..columns].iter_mut().enumerate() {
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let drift = (((noise >> 24) as i32 * 5 / 4 + 224 + wind) >> 8).clamp(0, 2) - 1;
                let source = *below.get(column.wrapping_add_signed(-drift as isize)).unwrap_or(&below[column]);
                let place = (column as i32 + 64 - lean) as usize;
                let weight = u32::from(grain[(place + place / 64 * 11) / 2 % 32].abs_diff(128)) + 10 + thinning;
                *cell = source.saturating_sub((((noise >> 16 & 255) * weight * most_lost) >> 16).min(255) as u8);
                any |= *cell;
            }
        }
        self.is_alight = any | self.heat[0][0] | self.fuel != 0;
        self.heat[0].fill(self.fuel);
    }
}

impl Scene for Doomfire {
    fn enter(&mut self, seed: u32, _: &Moment) {
        (self.rng, self.wind, self.is_shut_off, self.shape) = (Rng::new(seed), Fx::ZERO, false, NO_SHAPE);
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

    fn step(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound) {
        self.fuel = match moment.mood {
            Mood::Burning if !self.is_shut_off => FULL_HEAT,
            Mood::Embers if !self.is_shut_off => EMBER_HEAT,
            _ => 0,
        };
        if self.shape != shape_for(view.stage.size) {
            self.shape = shape_for(view.stage.size);
            // Begin from the mean of what it would become, so that a paused fire has something to show.
            let (rows, fuel) = (self.shape.rows, if moment.spent > CLIMB { usize::from(self.fuel) } else { 0 });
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
        let step = CLIMB.0 / self.shape.rows as u32;
        let steps = (self.owed.0 + dt.0) / step;
        self.owed = Millis((self.owed.0 + dt.0) % step);
        (0..steps.min(MAX_STEPS)).for_each(|_| self.spread());

        let heat = Fx::from_bits(i32::from(self.heat[self.shape.rows / 8][0]) << 8);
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
        let (size, Shape { columns, rows, cell_px }, inks) = (view.stage.size, self.shape, shade.over(INKS));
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

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPE: Shape = Shape { columns: 100, rows: 40, cell_px: 1 };

    fn burning(wind: Fx) -> Doomfire {
        let mut fire = Doomfire { shape: SHAPE, fuel: FULL_HEAT, wind, ..Doomfire::new() };
        (0..60).for_each(|_| fire.spread());
        fire
    }

    #[test]
    fn it_starves_without_fuel_and_relights_with_it() {
        let mut fire = burning(Fx::ZERO);
        assert!(fire.heat[0] == [FULL_HEAT; MAX_COLUMNS] && fire.heat[20][..100].iter().any(|&heat| heat > 64));
        for fuel in [0, FULL_HEAT] {
            fire.fuel = fuel;
            (0..42).for_each(|_| fire.spread());
            assert_eq!((fire.is_still(), fire.heat[20] == [0; MAX_COLUMNS]), (fuel == 0, fuel == 0));
        }
    }

    #[test]
    fn it_leans_with_the_wind() {
        // Where the heat from a few columns of fuel gets to, ten rows up.
        let lean = |wind: Fx| {
            let (mut fire, mut moment, mut total) = (Doomfire { shape: SHAPE, wind, ..Doomfire::new() }, 0, 0);
            for _ in 0..300 {
                fire.heat[0][45..56].fill(FULL_HEAT);
                fire.spread();
                for (heat, column) in fire.heat[10].map(i32::from).into_iter().zip(-50..) {
                    (moment, total) = (moment + heat * column, total + heat);
                }
            }
            moment / total
        };
        assert!(lean(-Fx::ONE) < -4 && lean(Fx::ZERO).abs() < 3 && lean(Fx::ONE) > 4);
    }
}
