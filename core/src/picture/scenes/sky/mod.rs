//! The sky that every place stands under. It follows the day: deep night, then the moon's crossing, then the dawn.
//!
//! A scene gives it three of its ramps, with the [`colours`] here. Its panorama has the [`ZENITH`] and the [`BANDS`],
//! and its first three layers are [`STARS`], [`MOON`] and [`SUN`]. The rest are drawn in the [`tints`] of the land.

pub mod colours;
mod layers;
#[cfg(test)]
mod tests;
pub mod tints;

pub use layers::{BANDS, MOON, STARS, SUN};
pub use tints::ZENITH;

use crate::num::{Angle, Fx, approach, mix};
use crate::picture::ink::{Ink, Ramp};
use crate::picture::scenery::{Scenery, Shift};
use crate::time::Millis;

/// The sun is up at this hour. Those before 1 are the day's own, so the sun only rises when the day is done.
const SUNRISE: Fx = fx!(1.4);
const HOURS_PER_S: Fx = fx!(0.13);
/// The sky moves in steps, since each repaints the picture.
const STEPS_PER_HOUR: i32 = 64;
/// The hour at which each look after the first begins.
const LOOKS_FROM: [Fx; tints::LOOKS - 1] = [fx!(0.6), fx!(0.8), fx!(1.1), fx!(1.28)];

const MOON_LAYER: usize = 1;
const SUN_LAYER: usize = 2;
/// The moon's way, as the camera at home sees it: how far round, how high it arcs, and how far it sinks.
const MOON_CROSSES: Angle = Angle::degrees(-12);
const MOON_ARC: Fx = fx!(0.26);
const MOON_SINKS: Fx = fx!(0.25);
/// The clock stands left of the fire. The moon fades as the camera carries it there, and is gone between these.
const BEHIND_CLOCK: [Angle; 2] = [Angle::degrees(3), Angle::degrees(90)];
const FADES_OVER: Angle = Angle::degrees(2);
const SUN_CLIMBS: Fx = fx!(0.3);

/// The three ramps that a scene has given to the sky.
#[derive(Clone, Copy)]
pub struct Ramps {
    pub night: Ramp,
    pub twilight: Ramp,
    pub dawn: Ramp,
}

/// How far the night has gone, as it is shown.
pub struct Sky {
    /// `None` where there is no sky.
    ramps: Option<Ramps>,
    hour: Fx,
    goal: Fx,
    /// The hour and the moon's veil that the scenery was last given.
    shown: Option<(Fx, u8)>,
}

impl Sky {
    /// No sky, on a day that has come this far.
    pub const fn new(day: Fx) -> Self {
        Self { ramps: None, hour: hour_of(day), goal: hour_of(day), shown: None }
    }

    /// Begins to colour this scenery.
    pub fn open(&mut self, ramps: Ramps, scenery: &mut Scenery) {
        self.ramps = Some(ramps);
        self.shown = None;
        self.show(Angle::ZERO, scenery);
    }

    /// Moves toward the hour that the day calls for.
    pub fn step(&mut self, dt: Millis, day: Fx, yaw: Angle, scenery: &mut Scenery) {
        self.goal = hour_of(day);
        let is_seen = self.ramps.is_some() && scenery.has_panorama();
        self.hour = if is_seen { approach(self.hour, self.goal, dt.seconds() * HOURS_PER_S) } else { self.goal };
        if is_seen {
            self.show(yaw, scenery);
        }
    }

    pub fn is_still(&self) -> bool {
        self.hour == self.goal
    }

    #[inline(never)]
    fn show(&mut self, yaw: Angle, scenery: &mut Scenery) {
        let Some(ramps) = self.ramps else { return };
        let hour = (self.hour * STEPS_PER_HOUR).round() / STEPS_PER_HOUR;
        let moon = moon_shift(hour.min(Fx::ONE));
        let veil = veil(layers::MOON_RISES + moon.round - Angle::degrees(180) - yaw);
        if self.shown.replace((hour, veil)) == Some((hour, veil)) {
            return;
        }

        let look = LOOKS_FROM.iter().filter(|&&from| hour >= from).count();
        for (tint, tones) in &tints::TONES {
            let ink = tones[look].ink(ramps);
            let is_moon = [tints::MOON_LIT, tints::MOON_DARK].contains(tint);
            scenery.set_ink(*tint, if is_moon { veiled(ink, veil) } else { ink });
        }
        scenery.shift::<MOON_LAYER>(moon);
        let risen = (hour - Fx::ONE).max(Fx::ZERO) / (SUNRISE - Fx::ONE);
        scenery.shift::<SUN_LAYER>(Shift { round: Angle::ZERO, up: mix(-SUN_CLIMBS, Fx::ZERO, risen) });
    }
}

const fn hour_of(day: Fx) -> Fx {
    if day.to_bits() >= Fx::ONE.to_bits() { SUNRISE } else { day }
}

fn moon_shift(day: Fx) -> Shift {
    Shift { round: MOON_CROSSES * day, up: MOON_ARC * day * (Fx::ONE - day) * 4 - MOON_SINKS * day }
}

/// The levels that the moon loses when it is this far left of the fire.
fn veil(left: Angle) -> u8 {
    let [from, to] = BEHIND_CLOCK;
    let left = i32::from(left.0 as i16);
    let into = (left - from.0 + FADES_OVER.0).min(to.0 - left).clamp(0, FADES_OVER.0);
    (into * GONE as i32 / FADES_OVER.0) as u8
}

/// A moon that has lost this many levels is not drawn.
const GONE: u8 = 5;

fn veiled(ink: Ink, veil: u8) -> Ink {
    if veil >= GONE { Ink::CLEAR } else { ink.dimmed(veil) }
}
