//! The hooded traveller who waits by the fire, kindles it, sits through a focus and sleeps through a rest.
//!
//! A new model is costly, so the figure holds a few poses, and breathes by changing the ink of one fold.

mod figure;
mod poses;
mod skeleton;
#[cfg(test)]
mod tests;

use super::cloth;
use super::materials::FOLD;
use crate::num::{Angle, Fx, mix};
use crate::picture::camera::Pose;
use crate::picture::light::Materials;
use crate::picture::raster::Model;
use crate::picture::scenes::{Moment, Mood};
use crate::time::Millis;
use figure::{Figure, Spot};

/// Where the figure sits and where it lies. The first view shows both from the side.
const SEAT: Spot = Spot { bearing: Angle::degrees(-97), distance: fx!(2.02), turned: Angle::ZERO };
const BED: Spot = Spot { bearing: Angle::degrees(-53), distance: fx!(1.88), turned: Angle::degrees(30) };

/// Kindling takes this long, and the arm is right out for all but a step at each end.
const KINDLING: Millis = Millis(1100);
const KINDLING_STEP: Millis = Millis(220);

/// One breath, in and out.
const BREATH_AWAKE: Millis = Millis(4800);
const BREATH_ASLEEP: Millis = Millis(6400);

/// From under this pitch, the figure would hide the flames as the camera passed behind it. So it keeps lower,
/// in a few steps. They follow the pitch and not the yaw, because a tilt throws away the kept views in any case.
const DUCKS_UNDER: Angle = Angle::degrees(16);
const DUCKING_STEPS: i32 = 4;
/// Its size when it is lowest, and how far it has then bowed toward the waiting pose.
const DUCKED_SCALE: Fx = fx!(0.8);
const DUCKED_BOW: Fx = fx!(0.35);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stance {
    Waiting,
    /// Halfway between sitting and reaching.
    Leaning,
    Reaching,
    Sitting,
    Sleeping,
}

/// All that the figure's shapes depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Posture {
    stance: Stance,
    /// From 0 to 1.
    ducking: Fx,
}

pub struct Wanderer {
    /// `None` when the fire is bare.
    posture: Option<Posture>,
    kindling_left: Millis,
    /// How far into a breath it is.
    breath: Millis,
}

impl Wanderer {
    pub const fn new() -> Self {
        Self { posture: None, kindling_left: Millis::ZERO, breath: Millis::ZERO }
    }

    /// Takes the pose that it would have had all along.
    pub fn enter(&mut self, moment: &Moment) {
        *self = Self::new();
        self.posture = self.posture_for(moment, Pose::HOME.pitch);
    }

    pub fn kindle(&mut self) {
        self.kindling_left = KINDLING;
    }

    pub fn is_at_rest(&self) -> bool {
        self.kindling_left == Millis::ZERO
    }

    /// Moves on, and says whether the figure must be built again.
    pub fn step(&mut self, dt: Millis, moment: &Moment, pitch: Angle, materials: &mut Materials) -> bool {
        let is_kindling = moment.has_scenery && moment.mood == Mood::Burning;
        self.kindling_left = if is_kindling { self.kindling_left.less(dt) } else { Millis::ZERO };
        let posture = self.posture_for(moment, pitch);
        if moment.has_scenery && moment.mood != Mood::Cold && !moment.paused {
            self.breathe(dt, moment.mood, materials);
        }
        core::mem::replace(&mut self.posture, posture) != posture
    }

    fn posture_for(&self, moment: &Moment, pitch: Angle) -> Option<Posture> {
        moment.has_scenery.then(|| Posture { stance: self.stance(moment.mood), ducking: ducking(pitch) })
    }

    fn stance(&self, mood: Mood) -> Stance {
        match mood {
            Mood::Cold => Stance::Waiting,
            Mood::Embers => Stance::Sleeping,
            Mood::Burning if self.is_at_rest() => Stance::Sitting,
            Mood::Burning if (KINDLING_STEP..KINDLING.less(KINDLING_STEP)).contains(&self.kindling_left) => {
                Stance::Reaching
            }
            Mood::Burning => Stance::Leaning,
        }
    }

    /// The fold under the mantle is part of the cloak on the way in, and of the mantle on the way out.
    fn breathe(&mut self, dt: Millis, mood: Mood, materials: &mut Materials) {
        let length = if mood == Mood::Embers { BREATH_ASLEEP } else { BREATH_AWAKE };
        self.breath = Millis(self.breath.0.saturating_add(dt.0) % length.0);
        let is_in = self.breath.0 < length.0 / 2;
        materials.set(FOLD, cloth::wool(if is_in { 0 } else { cloth::MANTLE_SHADE }));
    }

    #[inline(never)]
    pub fn build(&self, model: &mut Model) {
        let Some(Posture { stance, ducking }) = self.posture else { return };
        let scale = mix(Fx::ONE, DUCKED_SCALE, ducking);
        let mut figure = Figure::new(model, if stance == Stance::Sleeping { &BED } else { &SEAT }, scale);
        match stance {
            Stance::Waiting => figure.dress(&poses::WAITING),
            Stance::Leaning => figure.dress(&poses::SITTING.toward(&poses::REACHING, fx!(0.5))),
            Stance::Reaching => figure.dress(&poses::REACHING),
            Stance::Sitting => figure.dress(&poses::SITTING.toward(&poses::WAITING, ducking * DUCKED_BOW)),
            Stance::Sleeping => figure.tuck_in(&poses::SLEEPING),
        }
    }
}

/// How low the figure keeps, from 0 to 1.
fn ducking(pitch: Angle) -> Fx {
    let steps_up = (pitch.0 * DUCKING_STEPS / DUCKS_UNDER.0).min(DUCKING_STEPS);
    Fx::from_num(DUCKING_STEPS - steps_up) / DUCKING_STEPS
}
