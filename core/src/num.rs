//! Fixed-point numbers, angles and vectors.

use core::ops::{Add, Mul, Neg, Sub};
use fixed::FixedI16;
use fixed::types::I4F12;
use fixed::types::extra::LeEqU16;

/// The core's everyday number. A length is in world units unless its name says otherwise.
pub type Fx = fixed::types::I16F16;

/// An [`Fx`] from a decimal constant, worked out at compile time.
#[macro_export]
macro_rules! fx {
    ($value:expr) => {
        const { $crate::num::Fx::from_bits(($value as f64 * 65536.0) as i32) }
    };
}

/// A [`Vec3`] from three decimal constants.
macro_rules! vec3 {
    ($x:expr, $y:expr, $z:expr) => {
        $crate::num::Vec3 { x: fx!($x), y: fx!($y), z: fx!($z) }
    };
}

/// `1 / value` for a positive value. It takes one 32-bit divide, where `/` calls a slow 64-bit one.
#[inline]
pub fn reciprocal(value: Fx) -> Fx {
    Fx::from_bits((u32::MAX / value.to_bits().max(2) as u32) as i32)
}

/// The square root, to about 15 bits; zero for a negative value.
pub fn sqrt(value: Fx) -> Fx {
    if value <= 0 {
        return Fx::ZERO;
    }
    // Scale into 2^30..2^32 by an even shift, guess along a straight line, and refine twice.
    let shift = value.leading_zeros() & !1;
    let scaled = (value.to_bits() as u32) << shift;
    let guess = (scaled >> 17) + (scaled >> 19) + (scaled >> 21) + 23_300;
    let better = (guess + scaled / guess) >> 1;
    let root = (better + scaled / (better | 1)) >> 1;
    Fx::from_bits(((root << 8) >> (shift / 2)) as i32)
}

/// The value `amount` of the way from `from` to `to`.
#[inline]
pub fn mix(from: Fx, to: Fx, amount: Fx) -> Fx {
    from + (to - from) * amount
}

/// Moves `value` toward `goal` by at most `step`.
pub fn approach(value: Fx, goal: Fx, step: Fx) -> Fx {
    value + (goal - value).max(-step).min(step)
}

/// An angle, in 65,536ths of a turn. It may count many turns, and wraps round a whole number of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Angle(pub i32);

/// A quarter of a sine wave in 128 steps, and one more to interpolate toward; 32,768 is 1.
static SINE: [u16; 130] = include!(concat!(env!("OUT_DIR"), "/sine.rs"));

impl Angle {
    /// No angle.
    pub const ZERO: Self = Self(0);
    /// A right angle.
    pub const QUARTER: Self = Self(1 << 14);
    /// All the way round.
    pub const TURN: Self = Self(1 << 16);

    /// From whole degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self(degrees % 360 * Self::TURN.0 / 360)
    }

    /// From a number of turns.
    pub const fn turns(turns: Fx) -> Self {
        Self(turns.to_bits())
    }

    /// Its sine.
    pub fn sin(self) -> Fx {
        let within_half = self.0 & 0x7FFF;
        let along = within_half.min(0x8000 - within_half);
        let (step, between) = ((along >> 7) as usize, along & 127);
        let size = (i32::from(SINE[step]) * (128 - between) + i32::from(SINE[step + 1]) * between) >> 6;
        Fx::from_bits(if self.0 & 0x8000 == 0 { size } else { -size })
    }

    /// Its cosine.
    pub fn cos(self) -> Fx {
        (self + Self::QUARTER).sin()
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<Fx> for Angle {
    type Output = Self;
    fn mul(self, factor: Fx) -> Self {
        Self::turns(Fx::from_bits(self.0).wrapping_mul(factor))
    }
}

/// A point or a direction. In the world, y is up and the hearth is the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "x, y and z")]
pub struct Vec3 {
    pub x: Fx,
    pub y: Fx,
    pub z: Fx,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = vec3!(0, 0, 0);
    /// One unit up.
    pub const UP: Self = vec3!(0, 1, 0);

    /// The point at this bearing and distance from the vertical axis. Bearing zero is +z.
    pub fn around(bearing: Angle, radius: Fx, y: Fx) -> Self {
        Self { x: bearing.sin() * radius, y, z: bearing.cos() * radius }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fx {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product.
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// Its length.
    pub fn length(self) -> Fx {
        sqrt(self.dot(self))
    }

    /// The same direction with length 1. Zero stays zero.
    pub fn unit(self) -> Self {
        self * reciprocal(self.length().max(fx!(0.004)))
    }

    /// The point `amount` of the way to `other`.
    pub fn toward(self, other: Self, amount: Fx) -> Self {
        self + (other - self) * amount
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Fx> for Vec3 {
    type Output = Self;
    fn mul(self, factor: Fx) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// A [`Vec3`] within ±8, in half the space. On the Playdate, bytes read are time spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Packed([I4F12; 3]);

impl From<Vec3> for Packed {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self([I4F12::from_num(x), I4F12::from_num(y), I4F12::from_num(z)])
    }
}

impl From<Packed> for Vec3 {
    fn from(Packed([x, y, z]): Packed) -> Self {
        Self { x: x.into(), y: y.into(), z: z.into() }
    }
}

/// A place or a direction in the picture, where y is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Xy<T> {
    pub x: T,
    pub y: T,
}

impl Xy<Fx> {
    /// The same in 16 bits each, rounded down, or the nearest that they hold.
    #[inline(always)]
    pub fn narrow<Frac: LeEqU16>(self) -> Xy<FixedI16<Frac>> {
        Xy { x: narrow(self.x), y: narrow(self.y) }
    }
}

impl<Frac> Xy<FixedI16<Frac>> {
    /// Each part as a count of its smallest steps, with room to multiply.
    #[inline(always)]
    pub fn bits(self) -> Xy<i32> {
        Xy { x: self.x.to_bits().into(), y: self.y.to_bits().into() }
    }
}

/// A number in 16 bits, rounded down, or the nearest that they hold. On the Playdate it is one instruction.
#[inline(always)]
pub(crate) fn narrow<Frac: LeEqU16>(value: Fx) -> FixedI16<Frac> {
    let bits = value.to_bits() >> (Fx::FRAC_NBITS - FixedI16::<Frac>::FRAC_NBITS);
    FixedI16::from_bits(bits.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_matches_floating_point() {
        for angle in (-70_000..70_000).step_by(37) {
            let exact = (f64::from(angle) / 65536.0 * std::f64::consts::TAU).sin();
            assert!((Angle(angle).sin().to_num::<f64>() - exact).abs() < 1e-4, "{angle}");
        }
    }

    #[test]
    fn square_roots_match_floating_point() {
        for bits in (0..31).flat_map(|shift| (1..64).map(move |step| ((1i64 << shift) * (63 + step) / 64) as i32)) {
            let exact = (f64::from(bits) / 65536.0).sqrt();
            assert!((sqrt(Fx::from_bits(bits)).to_num::<f64>() - exact).abs() <= 2e-5 + exact * 1e-4, "{bits}");
        }
    }
}
