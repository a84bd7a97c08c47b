//! A tumble that ends where it began, for a film that loops.

use crate::num::{Angle, Fx};
use crate::time::Millis;
use core::f64::consts::{SQRT_2, TAU};

/// The least of the spin, the tilt and the precession that leaves the torus looking the same.
const SYMMETRY_TURNS: [Fx; 3] = [fx!(0.5), fx!(1), fx!(1)];
/// Their swings are out of step, so that it never stops.
const SWING_PHASES: [Angle; 3] = [Angle::ZERO, Angle::QUARTER, Angle::degrees(225)];
/// How far a swing goes to either side, for each turn that it stands in for at about the same speed.
const SWING_PER_TURN: Fx = fx!(SQRT_2 / TAU);

#[derive(Clone, Copy)]
pub struct ClosedPath {
    pub from: [Angle; 3],
    /// How far each angle would go in a lap, if it were free.
    turns: [Fx; 3],
    length: Millis,
    spent: Millis,
}

impl ClosedPath {
    pub fn new(from: [Angle; 3], turns_per_s: [Fx; 3], length: Millis) -> Self {
        let seconds = Fx::from_num(length.0 / 10) / 100;
        Self { from, turns: turns_per_s.map(|rate| rate * seconds), length, spent: Millis::ZERO }
    }

    /// The angles `dt` later. Each goes right round if the lap is long enough for that, and otherwise swings.
    pub fn advance(&mut self, dt: Millis) -> [Angle; 3] {
        self.spent = self.spent.plus(dt);
        let along = self.spent.share_of(self.length);
        core::array::from_fn(|index| {
            let whole_turns = (self.turns[index] / SYMMETRY_TURNS[index]).round() * SYMMETRY_TURNS[index];
            let swing = (Angle::turns(along) + SWING_PHASES[index]).sin() * self.turns[index] * SWING_PER_TURN;
            self.from[index] + Angle::turns(if whole_turns == 0 { swing } else { whole_turns * along })
        })
    }
}
