//! The types that settings have: how each is read, written and stepped.

use crate::time::{LengthError, Millis, parse_length};
use core::fmt;
use strum::{VariantArray, VariantNames};

/// Which way a menu moves a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To less, or to the name before.
    Down,
    /// To more, or to the next name.
    Up,
}

impl Direction {
    /// The next place in a list of this length, going round.
    pub fn round(self, place: usize, length: usize) -> usize {
        (place + if self == Self::Up { 1 } else { length - 1 }) % length
    }
}

/// What a file with types of its own should store a value as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A whole number.
    Number(u8),
    /// True or false.
    Switch(bool),
    /// What [`Value::write`] gives.
    Text,
}

/// Why some text is not a value of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueError {
    /// It is no length.
    Length(LengthError),
    /// It is no whole number from the first of these to the second.
    Count(u8, u8),
    /// It is none of these names.
    Choice(&'static [&'static str]),
    /// It is not what this describes.
    Expected(&'static str),
}

impl fmt::Display for ValueError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length(error) => error.fmt(out),
            Self::Count(min, max) => write!(out, "expected a whole number from {min} to {max}"),
            Self::Choice(names) => {
                let mut before = "expected one of: ";
                for name in *names {
                    write!(out, "{before}{name}")?;
                    before = ", ";
                }
                Ok(())
            }
            Self::Expected(description) => write!(out, "expected {description}"),
        }
    }
}

impl core::error::Error for ValueError {}

/// The value of a setting. It is always in range.
pub trait Value {
    /// Takes the value that a person typed, or stays as it is.
    fn read(&mut self, text: &str) -> Result<(), ValueError>;
    /// Writes it as people read it, which [`Value::read`] takes back.
    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result;
    /// Moves to the next value that a menu offers. Numbers stop at their ends; names go round.
    fn step(&mut self, direction: Direction);
    /// How to store it.
    fn form(&self) -> Form {
        Form::Text
    }
}

impl fmt::Display for dyn Value + '_ {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.write(out)
    }
}

fn place_among(names: &[&str], text: &str) -> Option<usize> {
    names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()))
}

fn next_multiple(value: u32, step: u32, direction: Direction) -> u32 {
    match direction {
        Direction::Down => value.saturating_sub(1) / step * step,
        Direction::Up => (value / step + 1) * step,
    }
}

/// The length of a phase.
impl Value for Millis {
    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        *self = parse_length(text).map_err(ValueError::Length)?;
        Ok(())
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{self}")
    }

    /// By a minute, and by five past an hour.
    fn step(&mut self, direction: Direction) {
        const HOUR: Millis = Millis::minutes(60);
        let is_past_an_hour = *self > HOUR || (*self == HOUR && direction == Direction::Up);
        let step = Self::minutes(if is_past_an_hour { 5 } else { 1 });
        let next = Self(next_multiple(self.0, step.0, direction));
        if Self::PHASE.contains(&next) {
            *self = next;
        }
    }
}

impl Value for bool {
    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        let is_on = place_among(&["true", "on", "yes", "1"], text).is_some();
        let is_off = place_among(&["false", "off", "no", "0"], text).is_some();
        if !is_on && !is_off {
            return Err(ValueError::Expected("true or false"));
        }
        *self = is_on;
        Ok(())
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self { "on" } else { "off" })
    }

    fn step(&mut self, _: Direction) {
        *self = !*self;
    }

    fn form(&self) -> Form {
        Form::Switch(*self)
    }
}

/// A whole number from `MIN` to `MAX`, which a menu moves through multiples of `STEP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count<const MIN: u8, const MAX: u8, const STEP: u8 = 1>(u8);

impl<const MIN: u8, const MAX: u8, const STEP: u8> Count<MIN, MAX, STEP> {
    /// For constants, where a number out of range fails the build.
    pub const fn new(number: u8) -> Self {
        assert!(MIN <= number && number <= MAX);
        Self(number)
    }

    /// The number.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl<const MIN: u8, const MAX: u8, const STEP: u8> core::str::FromStr for Count<MIN, MAX, STEP> {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let digits = text.trim().strip_suffix('%').unwrap_or(text.trim());
        let number = digits.parse().ok().filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or(ValueError::Count(MIN, MAX))
    }
}

impl<const MIN: u8, const MAX: u8, const STEP: u8> Value for Count<MIN, MAX, STEP> {
    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        *self = text.parse()?;
        Ok(())
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.0)
    }

    fn step(&mut self, direction: Direction) {
        self.0 = next_multiple(self.0.into(), STEP.into(), direction).clamp(MIN.into(), MAX.into()) as u8;
    }

    fn form(&self) -> Form {
        Form::Number(self.0)
    }
}

/// An enum that is a setting, and goes by the names of its variants.
pub trait Choice: Copy + PartialEq + VariantArray + VariantNames {
    /// Every variant, in order.
    const ALL: &[Self] = <Self as VariantArray>::VARIANTS;
    /// Their names.
    const NAMES: &[&str] = <Self as VariantNames>::VARIANTS;

    /// Its place in [`Choice::ALL`].
    fn index(self) -> usize {
        Self::ALL.iter().take_while(|&&other| other != self).count()
    }

    /// Its name.
    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// The variant with this name, in any letter case.
    fn named(text: &str) -> Result<Self, ValueError> {
        variant_named(text)
    }
}

/// What [`Choice::named`] does, for a choice that answers to further names.
pub fn variant_named<T: Choice>(text: &str) -> Result<T, ValueError> {
    place_among(T::NAMES, text).map(|index| T::ALL[index]).ok_or(ValueError::Choice(T::NAMES))
}

impl<T: Choice> Value for T {
    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        *self = Self::named(text)?;
        Ok(())
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }

    fn step(&mut self, direction: Direction) {
        *self = Self::ALL[direction.round(self.index(), Self::ALL.len())];
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{Down, Up};
    use super::*;

    fn stepped(seconds: u32, direction: Direction) -> u32 {
        let mut length = Millis(seconds * 1000);
        length.step(direction);
        length.0 / 1000
    }

    #[test]
    fn lengths_step_by_a_minute_and_by_five_past_an_hour() {
        assert_eq!([stepped(90, Up), stepped(90, Down), stepped(60, Down), stepped(30, Up)], [120, 60, 60, 60]);
        assert_eq!([stepped(3600, Up), stepped(3600, Down), stepped(3900, Down)], [3900, 3540, 3600]);
        assert_eq!(stepped(86_400, Up), 86_400);
    }

    #[test]
    fn a_count_stops_at_its_ends() {
        let mut count = Count::<1, 25, 10>::new(15);
        let steps = [Up, Up, Up, Down, Down, Down, Down].map(|direction| {
            count.step(direction);
            count.get()
        });
        assert_eq!(steps, [20, 25, 25, 20, 10, 1, 1]);
    }
}
