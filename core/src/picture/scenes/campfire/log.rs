//! How one log burns. Time is in ticks, and a log is spent after [`LIFE`] of them.

use super::wood::Wood;
use crate::noise::Rng;
use crate::num::Fx;

pub const SEGMENTS: usize = 10;
pub const LIFE: u16 = 240;

/// Temperatures, in degrees above the night air.
const BOILING: u16 = 100;
pub const IGNITION: u16 = 300;
const FLAMING: u16 = 650;
const SMOULDERING: u16 = 280;
/// What a flaming segment does for the one beside it.
const CONDUCTED: u16 = 320;

/// Masses.
pub const WHOLE: u16 = 10_000;
const BREAKS_BELOW: u16 = WHOLE / 5;
const FLAMES_ABOVE: u16 = WHOLE / 7;
const SMOULDERS_AT: u16 = 9;
/// By this age all flames are out.
const SPENT_BY: u16 = LIFE - 2;

/// What a segment looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Bark,
    /// Black, with glowing cracks.
    Char,
    /// The same, worn thin.
    Embers,
    Ash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub temperature: u16,
    pub mass: u16,
    pub moisture: u8,
    /// From the bark to the heart, in 255ths.
    pub char_depth: u8,
}

impl Segment {
    pub fn is_flaming(&self) -> bool {
        self.temperature >= IGNITION && self.mass > FLAMES_ABOVE
    }

    pub fn is_steaming(&self) -> bool {
        self.moisture > 0 && self.temperature >= BOILING
    }

    pub fn stage(&self) -> Stage {
        match self.mass {
            _ if self.char_depth < 64 => Stage::Bark,
            4500.. => Stage::Char,
            2300.. => Stage::Embers,
            _ => Stage::Ash,
        }
    }

    /// One tick in surroundings this hot. If it flames, it loses this much mass.
    #[inline]
    fn tick(&mut self, surroundings: u16, loss: impl Fn(u16) -> u16) {
        let own = match self.mass {
            _ if self.is_flaming() => FLAMING,
            1..=FLAMES_ABOVE => SMOULDERING,
            _ => 0,
        };
        if self.is_flaming() {
            self.mass = self.mass.saturating_sub(loss(self.mass));
            self.char_depth = self.char_depth.max(((WHOLE - self.mass) / 28).min(255) as u8);
        } else if own > 0 {
            self.mass = self.mass.saturating_sub(SMOULDERS_AT);
        }
        let heat = surroundings.max(own);
        self.temperature = (self.temperature + heat) / 2;
        if self.moisture > 0 {
            // All the heat goes into boiling, so wet wood cannot catch.
            let excess = u32::from(heat.saturating_sub(BOILING));
            self.moisture = self.moisture.saturating_sub((excess * excess / 9000).min(255) as u8);
            self.temperature = self.temperature.min(BOILING);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Log {
    pub segments: [Segment; SEGMENTS],
    pub radius: Fx,
    /// Ticks so far.
    pub age: u16,
    /// The mass that its middle loses in a tick.
    pace: u8,
    /// Chooses its pattern of bark.
    pub grain: u8,
}

impl Log {
    /// A log whose middle takes this many ticks longer than its wood's least to burn through.
    pub fn new(wood: &Wood, radius: Fx, longer: u8, rng: &mut Rng) -> Self {
        let segment =
            |_| Segment { temperature: 0, mass: WHOLE, moisture: wood.moisture + rng.below(30) as u8, char_depth: 0 };
        let pace = ((WHOLE - BREAKS_BELOW) / (u16::from(wood.burns_in) + u16::from(longer))) as u8;
        Self { segments: core::array::from_fn(segment), radius, age: 0, pace, grain: rng.bits() as u8 }
    }

    /// One tick, given the heat round each segment. Returns the mass that burnt.
    pub fn tick(&mut self, surroundings: impl Fn(usize) -> u16) -> u32 {
        let (mut burnt, mut behind) = (0, false);
        for index in 0..SEGMENTS {
            let ahead = self.segments.get(index + 1).is_some_and(Segment::is_flaming);
            let segment = &mut self.segments[index];
            let conducted = if ahead || behind { CONDUCTED } else { 0 };
            let before = segment.mass;
            // Some are spent a little early, so that there is ash among the last flames.
            let ticks_left = SPENT_BY
                .saturating_sub(self.age + 13 * ((index as u16 + u16::from(self.grain)) % 4))
                .max(8.min(SPENT_BY.saturating_sub(self.age)))
                .max(1);
            behind = segment.is_flaming();
            // The middle burns at the wood's own pace. The rest burns no faster than it must to be
            // spent on time, which is what keeps the fire flaming to the end of any focus.
            let pace = if index.abs_diff(SEGMENTS / 2) + usize::from(index >= SEGMENTS / 2) == 1 {
                self.pace.into()
            } else {
                0
            };
            segment.tick(surroundings(index).max(conducted) + conducted / 8, |mass| {
                (mass - FLAMES_ABOVE).div_ceil(ticks_left).max(pace)
            });
            burnt += u32::from(before - segment.mass);
        }
        self.age = self.age.saturating_add(1);
        burnt
    }

    /// Whether its middle has burnt through.
    pub fn is_weak(&self) -> bool {
        self.segments[SEGMENTS / 2 - 1].mass.min(self.segments[SEGMENTS / 2].mass) < BREAKS_BELOW
    }

    /// How thick a segment is now.
    pub fn radius_at(&self, segment: usize) -> Fx {
        self.radius * [fx!(1), fx!(0.88), fx!(0.66), fx!(0.4)][self.segments[segment].stage() as usize]
    }
}
