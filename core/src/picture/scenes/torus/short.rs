//! A number so short that a product fits a word, which halves the cost of multiplying on the Playdate.

use crate::num::Fx;
use core::ops::{Add, Div, Mul, Neg, Sub};

/// It has 13 fraction bits. A product, and the number to be divided, must lie within ±32.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Short(i32);

const FRACTION_BITS: u32 = 13;
const DROPPED_BITS: u32 = Fx::FRAC_NBITS - FRACTION_BITS;

impl Short {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self::new(Fx::ONE);

    pub const fn new(value: Fx) -> Self {
        Self(value.to_bits() >> DROPPED_BITS)
    }

    pub fn widened(self) -> Fx {
        Fx::from_bits(self.0 << DROPPED_BITS)
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn halved(self) -> Self {
        Self(self.0 >> 1)
    }
}

impl Add for Short {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Short {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Short {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Short {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self((self.0 * other.0) >> FRACTION_BITS)
    }
}

impl Mul<i32> for Short {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor)
    }
}

impl Div for Short {
    type Output = Self;
    fn div(self, divisor: Self) -> Self {
        Self((self.0 << FRACTION_BITS) / divisor.0)
    }
}
