//! Moments and lengths of time, and how people write them.

use crate::num::Fx;
use core::fmt;
use core::ops::{Add, RangeInclusive};
use serde::{Deserialize, Serialize};

/// A moment on the real clock, in milliseconds since 1970-01-01 UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Instant(pub i64);

impl Instant {
    /// To the nearest second.
    pub fn rounded(self) -> Self {
        Self(self.0.saturating_add(500).div_euclid(1000).saturating_mul(1000))
    }

    /// How long after `earlier` this is: zero if it is before, and 49 days at most.
    pub fn since(self, earlier: Self) -> Millis {
        Millis(self.0.saturating_sub(earlier.0).clamp(0, u32::MAX.into()) as u32)
    }
}

impl Add<Millis> for Instant {
    type Output = Self;
    fn add(self, length: Millis) -> Self {
        Self(self.0.saturating_add(length.0.into()))
    }
}

/// A length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u32);

impl Millis {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// The lengths that a phase may have.
    pub const PHASE: RangeInclusive<Self> = Self(1000)..=Self::minutes(24 * 60);

    /// From whole minutes.
    pub const fn minutes(minutes: u32) -> Self {
        Self(minutes * 60_000)
    }

    /// From any count of milliseconds. It stops at 49 days.
    pub fn at_most(ms: u64) -> Self {
        Self(u32::try_from(ms).unwrap_or(u32::MAX))
    }

    /// Both together.
    pub const fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// What is left after `other`, if anything.
    pub const fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// In whole seconds, rounded up: a countdown shows 0:01 until it is over.
    pub const fn seconds_up(self) -> u32 {
        self.0.div_ceil(1000)
    }

    /// In seconds, for animation. It stops at half a minute.
    pub(crate) fn seconds(self) -> Fx {
        Fx::from_bits(((self.0.min(30_000) << 16) / 1000) as i32)
    }

    /// What share this is of `whole`, from 0 to 1.
    pub(crate) fn share_of(self, whole: Self) -> Fx {
        Fx::from_bits(((u64::from(self.0.min(whole.0)) << 16) / u64::from(whole.0.max(1))) as i32)
    }
}

/// Writes a length as [`parse_length`] reads it: `25m`, `1h 30m`, `45s`.
impl fmt::Display for Millis {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0 / 1000;
        let mut space = "";
        for (count, unit) in [(seconds / 3600, 'h'), (seconds / 60 % 60, 'm'), (seconds % 60, 's')] {
            if count > 0 || (seconds == 0 && unit == 'm') {
                write!(out, "{space}{count}{unit}")?;
                space = " ";
            }
        }
        Ok(())
    }
}

/// Shows a length as a countdown does: `04:59`, or `1:40:00` from a hundred minutes up.
#[derive(Clone, Copy, Debug)]
pub struct Countdown(pub Millis);

impl fmt::Display for Countdown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (minutes, seconds) = (self.0.seconds_up() / 60, self.0.seconds_up() % 60);
        match minutes {
            0..100 => write!(out, "{minutes:02}:{seconds:02}"),
            _ => write!(out, "{}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
        }
    }
}

/// Why some text is not the length of a phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LengthError {
    /// It is not written in any known way.
    Unreadable,
    /// It is outside [`Millis::PHASE`].
    OutOfRange,
    /// `1,500` could mean two things.
    Ambiguous,
}

impl fmt::Display for LengthError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Unreadable => "expected a length such as 25, 25m, 90s, 1h30m or 25:00",
            Self::OutOfRange => "a length must be from 1 second to 24 hours",
            Self::Ambiguous => "a comma before three digits is ambiguous: write it as in 1500 or 1.5",
        })
    }
}

impl core::error::Error for LengthError {}

const SECOND: u64 = 1000;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;
const UNITS: [(u64, &[&str]); 4] = [
    (24 * HOUR, &["d", "day", "days"]),
    (HOUR, &["h", "hr", "hrs", "hour", "hours"]),
    (MINUTE, &["m", "mn", "min", "mins", "minute", "minutes"]),
    (SECOND, &["s", "sec", "secs", "second", "seconds"]),
];

/// Reads the length of a phase. A bare number is minutes; `1h30` and `1m30` take the next unit down;
/// `25:00` is minutes and seconds, and `1:30:00` hours, minutes and seconds.
pub fn parse_length(text: &str) -> Result<Millis, LengthError> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let total = if unsigned.contains(':') { parse_clock(unsigned) } else { parse_units(unsigned) }?;
    // Phases are whole seconds.
    let length = Millis(u32::try_from(total.saturating_add(SECOND / 2) / SECOND * SECOND).unwrap_or(u32::MAX));
    (Millis::PHASE.contains(&length) && !text.starts_with('-')).then_some(length).ok_or(LengthError::OutOfRange)
}

fn whole(digits: &str) -> Result<u64, LengthError> {
    let add = |sum: u64, digit: char| Some(sum.saturating_mul(10).saturating_add(digit.to_digit(10)?.into()));
    digits.chars().try_fold(0, add).filter(|_| !digits.is_empty()).ok_or(LengthError::Unreadable)
}

fn parse_clock(text: &str) -> Result<u64, LengthError> {
    let mut total: u64 = 0;
    for (index, field) in text.split(':').enumerate() {
        let count = whole(field)?;
        if index > 2 || (index > 0 && (count > 59 || field.len() != 2)) {
            return Err(LengthError::Unreadable);
        }
        total = total.saturating_mul(60).saturating_add(count.saturating_mul(SECOND));
    }
    Ok(total)
}

fn parse_units(mut rest: &str) -> Result<u64, LengthError> {
    fn take<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, after) = rest.split_at(rest.find(|character| !wanted(character)).unwrap_or(rest.len()));
        *rest = after.trim_start();
        taken
    }
    let (mut total, mut last_unit): (u64, _) = (0, None);
    loop {
        let number = take(&mut rest, |character| matches!(character, '0'..='9' | '.' | ','));
        let name = take(&mut rest, char::is_alphabetic);
        let unit = match (name, last_unit) {
            ("", None | Some(HOUR)) if rest.is_empty() => Some(MINUTE),
            ("", Some(MINUTE)) if rest.is_empty() => Some(SECOND),
            _ => {
                UNITS.iter().find(|unit| unit.1.iter().any(|known| known.eq_ignore_ascii_case(name))).map(|unit| unit.0)
            }
        };
        let unit = unit.filter(|&unit| last_unit.is_none_or(|last| unit < last)).ok_or(LengthError::Unreadable)?;
        total = total.saturating_add(decimal(number, unit)?);
        last_unit = Some(unit);
        if rest.is_empty() {
            return Ok(total);
        }
        rest = rest.trim_start_matches([',', ' ']).trim_start_matches("and ");
    }
}

/// `number` times `unit`. The decimal mark may be a point or a comma.
fn decimal(number: &str, unit: u64) -> Result<u64, LengthError> {
    let Some((before, after)) = number.split_once(['.', ',']) else { return Ok(whole(number)?.saturating_mul(unit)) };
    whole(after)?;
    if after.len() == 3 && number.contains(',') {
        return Err(LengthError::Ambiguous);
    }
    let after = &after[..after.len().min(9)];
    let fraction = whole(after)? * unit / 10u64.pow(after.len() as u32);
    Ok(if before.is_empty() { 0 } else { whole(before)? }.saturating_mul(unit).saturating_add(fraction))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_as_people_write_them() {
        for (seconds, spellings) in [
            (1500, &["25", "25m", "25:00", " 25 min ", "25M", "25 Minutes", "+25", "0:25:00", "25.0", "025"][..]),
            (5400, &["1h30m", "1h 30m", "1h30", "1.5h", "1,5 h", "90", "1:30:00", "90:00", "1 hour, 30 minutes"]),
            (90, &["90s", "1m30s", "1m30", "1:30", "1.5", "90 sec", "1 minute and 30 seconds", "90\u{a0}s"]),
            (30, &[".5", "0:30"]),
            (86_400, &["24h", "1440", "1d"]),
        ] {
            for spelling in spellings {
                assert_eq!(parse_length(spelling), Ok(Millis(seconds * 1000)), "{spelling}");
            }
        }
    }

    #[test]
    fn other_text_is_refused_for_the_right_reason() {
        for (error, spellings) in [
            (LengthError::OutOfRange, &["0", "-5", "0s", "24h1s", "1441", "0:00", "99999999999999999999999h"][..]),
            (
                LengthError::Unreadable,
                &["", "m", "soon", "25x", "25 30", "5m1h", "1:5", "1:60", "1.2.3", "25ms", "1e3", ":"],
            ),
            (LengthError::Ambiguous, &["1,500s"]),
        ] {
            for spelling in spellings {
                assert_eq!(parse_length(spelling), Err(error), "{spelling}");
            }
        }
    }

    #[test]
    fn a_written_length_reads_back() {
        for length in (1..=86_400).step_by(7).map(|seconds| Millis(seconds * 1000)) {
            assert_eq!(parse_length(&length.to_string()), Ok(length));
        }
    }

    #[test]
    fn a_countdown_rounds_up() {
        let shown = [0, 1, 1_499_001, 6_000_000].map(|ms| Countdown(Millis(ms)).to_string());
        assert_eq!(shown, ["00:00", "00:01", "25:00", "1:40:00"]);
    }
}
