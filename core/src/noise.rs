//! Repeatable randomness. Whoever needs some owns a stream, so sparks cannot disturb the simulation.

use crate::num::{Angle, Fx, Vec3, mix};
use crate::time::Millis;

/// Smooth noise that tiles, centred on 128.
pub static TILE: [[u8; 32]; 32] = include!(concat!(env!("OUT_DIR"), "/noise.rs"));

/// Scrambles the bits of a number.
pub const fn hash(value: u32) -> u32 {
    let bits = (value ^ value >> 16).wrapping_mul(0x2C1B_3C6D);
    let bits = (bits ^ bits >> 13).wrapping_mul(0x297A_2D39);
    bits ^ bits >> 16
}

/// A value in -1..1 that wanders smoothly, turning about once a `period`. Each `strand` goes its own way.
#[inline(never)]
pub fn wander(clock_ms: u32, period: Millis, strand: u32) -> Fx {
    let shifted = clock_ms.wrapping_add(hash(strand));
    let knot = |index: u32| Fx::from_bits(hash(index.wrapping_add(strand << 22)) as i32 >> 15);
    let (index, along) = (shifted / period.0, Fx::from_bits((((shifted % period.0) << 16) / period.0) as i32));
    mix(knot(index), knot(index.wrapping_add(1)), along * along * (fx!(3) - along * 2))
}

/// A stream of random numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rng(u32);

impl Rng {
    /// The stream with this seed.
    pub const fn new(seed: u32) -> Self {
        Self(hash(seed))
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        hash(self.0)
    }

    /// A whole number below `limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(limit)) >> 32) as u32
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: Fx, high: Fx) -> Fx {
        mix(low, high, Fx::from_bits((self.bits() >> 16) as i32))
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: Fx) -> bool {
        self.between(Fx::ZERO, Fx::ONE) < probability
    }

    /// Any angle.
    pub fn angle(&mut self) -> Angle {
        Angle((self.bits() >> 16) as i32)
    }

    /// A vector with each part within ±`reach`.
    pub fn jitter(&mut self, reach: Fx) -> Vec3 {
        Vec3 { x: self.between(-reach, reach), y: self.between(-reach, reach), z: self.between(-reach, reach) }
    }
}
