//! How strong the light is.

use crate::noise::wander;
use crate::num::Fx;
use crate::picture::ink::{Ink, Ramp};
use crate::time::Millis;

/// How strongly the fire lights its surroundings: 0 under the moon alone, 1 in a steady blaze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glow {
    pub steady: Fx,
    /// Added to `steady`; it is 0 for people who asked for less flashing.
    pub flicker: Fx,
    /// Drives the pulse of the embers.
    pub clock_ms: u32,
}

/// The light that a surface is seen in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Moon,
    Dusk,
    Fire,
    Flare,
}

/// One of something for each light: the moon, embers, the fire, and the fire as it flares.
pub type ByTone<T> = [T; 4];

/// Embers pulse in this many groups, out of step.
pub(super) const PULSES: usize = 3;

impl Glow {
    /// Whether the fire, not the moon, casts the shadows.
    pub fn is_lit(&self) -> bool {
        self.steady > fx!(0.1)
    }

    /// What faces the fire answers to it first, so a change of light spreads outward from the hearth.
    pub(super) fn tone(&self, level: usize) -> Tone {
        let felt = self.steady + self.flicker + fx!(0.04) * level as i32;
        match felt {
            _ if !self.is_lit() => Tone::Moon,
            _ if felt < fx!(0.72) => Tone::Dusk,
            _ if felt < fx!(1.24) => Tone::Fire,
            _ => Tone::Flare,
        }
    }

    /// The inks of one group of embers, as it pulses.
    pub(super) fn embers(&self, group: usize) -> Embers {
        if !self.is_lit() {
            let cold = Ink::new(Ramp::MoonAsh, 1);
            return Embers { dead: cold, dull: cold, bright: cold, crack: cold };
        }
        let pulse = wander(self.clock_ms, Millis(900), 40 + group as u32) * fx!(1.1);
        let strength = self.steady.min(Fx::ONE);
        let ink = |ramp: Ramp, heat: Fx| Ink::new(ramp, (heat + pulse).to_num::<i32>().clamp(1, 7) as u8);
        let in_mound = if self.steady < fx!(0.6) { Ramp::Ember } else { Ramp::Coals };
        Embers {
            dead: Ink::new(Ramp::Ember, 0),
            dull: ink(in_mound, fx!(2.3) + strength * 2),
            bright: ink(in_mound, fx!(4.3) + strength * 2),
            crack: ink(Ramp::Ember, fx!(5.4) + strength * fx!(1.7)),
        }
    }
}

/// What glows with its own heat.
pub(super) struct Embers {
    pub dead: Ink,
    pub dull: Ink,
    pub bright: Ink,
    /// In a split in wood.
    pub crack: Ink,
}
