//! The fountain of sparks that marks the end of a set, or of the day's goal.

use crate::noise::Rng;
use crate::num::{Angle, Fx, Vec3};
use crate::picture::fire::{Kind, Particles};
use crate::time::Millis;

const MS_PER_SPARK: u32 = 14;
/// Sparks leave in jets, which wheel round this far from one spark to the next.
const WHEEL: Angle = Angle::degrees(4);

#[derive(Clone, Copy)]
pub struct Fountain {
    left_ms: u32,
    jets: i32,
    /// How fast its sparks leave, outward and upward.
    spread: Fx,
    rise: Fx,
}

impl Fountain {
    pub const SPENT: Self = Self { left_ms: 0, jets: 0, spread: Fx::ZERO, rise: Fx::ZERO };
    pub const SHORT: Self = Self { left_ms: 1100, jets: 2, spread: fx!(1.4), rise: fx!(5) };
    pub const GRAND: Self = Self { left_ms: 4200, jets: 3, spread: fx!(3.6), rise: fx!(5.6) };

    /// Becomes that one, unless it has longer to play as it is.
    pub fn play(&mut self, other: Self) {
        if other.left_ms > self.left_ms {
            *self = other;
        }
    }

    pub fn is_spent(&self) -> bool {
        self.left_ms == 0
    }

    #[inline(never)]
    pub fn step(&mut self, dt: Millis, from: Vec3, particles: &mut Particles, rng: &mut Rng) {
        if self.is_spent() {
            return;
        }
        let before = self.left_ms;
        self.left_ms = before.saturating_sub(dt.0);
        for spark in (self.left_ms / MS_PER_SPARK) as i32..(before / MS_PER_SPARK) as i32 {
            let bearing = Angle(Angle::TURN.0 * (spark % self.jets) / self.jets + WHEEL.0 * spark);
            let velocity = Vec3::around(bearing, self.spread, self.rise) * rng.between(fx!(0.7), Fx::ONE);
            particles.throw(Kind::Cinder, from, velocity, rng);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays these together, and counts the frames until no more sparks come.
    fn frames(fountains: &[Fountain]) -> usize {
        let mut fountain = Fountain::SPENT;
        for &other in fountains {
            fountain.play(other);
        }
        let mut particles = Particles::new();
        let mut rng = Rng::new(1);
        let throws = |_: &i32| {
            particles.clear();
            fountain.step(Millis(50), Vec3::UP, &mut particles, &mut rng);
            !particles.is_empty()
        };
        (0..1000).take_while(throws).count()
    }

    #[test]
    fn a_fountain_ends_and_the_goal_outlasts_the_set() {
        assert_eq!(frames(&[]), 0);
        assert_eq!(frames(&[Fountain::SHORT]), 22);
        assert_eq!(frames(&[Fountain::GRAND, Fountain::SHORT]), 84);
    }
}
