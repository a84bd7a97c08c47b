//! Sparks, embers, smoke and ash.
//!
//! A particle never changes once it is thrown: its place is a formula of its age. So it flies the same
//! path at any frame rate, and costs the Playdate no stores.

use super::wisp::Wisp;
use crate::noise::Rng;
use crate::num::{Angle, Fx, Packed, Vec3, reciprocal};
use crate::picture::camera::View;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::raster::{Kept, Nearness};
use crate::picture::screen::{Screen, stroke};
use crate::time::Millis;
use fixed::types::I8F8;

const CAPACITY: usize = 160;

/// What a particle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Quick and bright, carried up by the fire.
    Spark,
    /// Flung out hard; it arcs down.
    Cinder,
    /// Slow, red and wandering.
    Ember,
    /// A grey flake that drifts down.
    Ash,
    /// A wisp that draws out and thins.
    Smoke,
    /// A small, pale wisp.
    Steam,
    /// A green speck that drifts. It never blinks: it brightens once, slowly, and fades.
    Firefly,
}

/// How a kind of particle moves.
struct Motion {
    life_ms: (u32, u32),
    /// How soon the air stops it.
    drag: Fx,
    /// The speed at which it then rises.
    lift: Fx,
    /// Half its downward acceleration.
    weight: Fx,
    /// How far it swings from side to side each second.
    wobble: Fx,
}

impl Kind {
    fn is_puff(self) -> bool {
        matches!(self, Self::Smoke | Self::Steam)
    }

    fn motion(self) -> &'static Motion {
        match self {
            Self::Spark => {
                &Motion { life_ms: (700, 1700), drag: fx!(1.4), lift: fx!(0.85), weight: fx!(0), wobble: fx!(0.13) }
            }
            Self::Cinder => {
                &Motion { life_ms: (700, 1500), drag: fx!(1.6), lift: fx!(0.3), weight: fx!(0.75), wobble: fx!(0) }
            }
            Self::Ember => {
                &Motion { life_ms: (1800, 3600), drag: fx!(2), lift: fx!(0.36), weight: fx!(0), wobble: fx!(0.08) }
            }
            Self::Ash => {
                &Motion { life_ms: (3000, 5000), drag: fx!(0.9), lift: fx!(0.1), weight: fx!(0.06), wobble: fx!(0.05) }
            }
            Self::Steam => {
                &Motion { life_ms: (900, 1500), drag: fx!(2), lift: fx!(0.42), weight: fx!(0), wobble: fx!(0.06) }
            }
            Self::Firefly => {
                &Motion { life_ms: (4000, 5000), drag: fx!(0), lift: fx!(0.09), weight: fx!(0.014), wobble: fx!(0.012) }
            }
            Self::Smoke => {
                &Motion { life_ms: (2000, 3000), drag: fx!(2), lift: fx!(0.5), weight: fx!(0), wobble: fx!(0.06) }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Particle {
    from: Packed,
    velocity: Packed,
    born_ms: u16,
    life_ms: u16,
    /// [`Particles::blown`] at its birth.
    blown: I8F8,
    kind: Kind,
    luck: u8,
}

#[derive(Clone)]
pub struct Particles {
    all: heapless::Vec<Particle, CAPACITY>,
    clock_ms: u16,
    /// How far the wind has blown in all. Only differences matter, so it wraps.
    blown: Fx,
}

impl Particles {
    pub const fn new() -> Self {
        Self { all: heapless::Vec::new(), clock_ms: 0, blown: Fx::ZERO }
    }

    pub fn clear(&mut self) {
        self.all.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Throws a particle, unless the air is full.
    pub fn throw(&mut self, kind: Kind, from: Vec3, velocity: Vec3, rng: &mut Rng) {
        let (shortest, longest) = kind.motion().life_ms;
        let _ = self.all.push(Particle {
            from: from.into(),
            velocity: velocity.into(),
            born_ms: self.clock_ms,
            life_ms: (shortest + rng.below(longest - shortest)) as u16,
            blown: I8F8::wrapping_from_num(self.blown),
            kind,
            luck: rng.bits() as u8,
        });
    }

    pub fn step(&mut self, dt: Millis, wind: Fx) {
        self.clock_ms = self.clock_ms.wrapping_add(dt.0 as u16);
        self.blown = self.blown.wrapping_add(wind * dt.seconds());
        for index in (0..self.all.len()).rev() {
            let particle = &self.all[index];
            if self.clock_ms.wrapping_sub(particle.born_ms) >= particle.life_ms {
                self.all.swap_remove(index);
            }
        }
    }

    /// Where a particle is now, unless it has hit the ground or blown far away.
    #[inline(never)]
    fn place(&self, particle: &Particle, view: &View) -> Option<Flight> {
        let motion = particle.kind.motion();
        let age_ms = self.clock_ms.wrapping_sub(particle.born_ms);
        let age = Millis(age_ms.into()).seconds();
        let slowed = reciprocal(Fx::ONE + motion.drag * age);
        let mut at = Vec3::from(particle.from) + Vec3::from(particle.velocity) * (age * slowed);
        at.y += (motion.lift - motion.weight * age) * age;

        let mut seen = view.see(at);
        let swing = Angle(i32::from(particle.luck) << 8) + Angle::turns(age * fx!(0.7));
        let blown = I8F8::wrapping_from_num(self.blown).wrapping_sub(particle.blown);
        seen.x += swing.sin() * motion.wobble * age + Fx::from(blown);
        let spent = Fx::from_bits(((u32::from(age_ms) << 16) / u32::from(particle.life_ms)) as i32);
        let is_in_sight = at.y >= Fx::ZERO && seen.x.abs().max(seen.y.abs()) < fx!(8);
        is_in_sight.then(|| Flight {
            pixel: view.pixel(&seen),
            nearness: Nearness::new(seen.nearness),
            age,
            slowed,
            spent,
        })
    }

    /// Paints smoke and steam, which go behind the flames.
    #[inline(never)]
    pub fn paint_puffs(&self, view: &View, kept: &Kept, screen: &mut impl Screen) {
        // Smoke is a shade of the night. From above it would be a blot on the lit floor, so it thins away.
        let against_sky = ((fx!(0.72) - view.sin_pitch) * 5).clamp(Fx::ZERO, Fx::ONE);
        let shows = |kind: Kind| kind == Kind::Steam || (kind == Kind::Smoke && against_sky > 0);
        for particle in self.all.iter().filter(|particle| shows(particle.kind)) {
            let Some(flight @ Flight { pixel, spent, .. }) = self.place(particle, view) else { continue };
            // It draws out as it rises, and thins away to nothing.
            let thickness = (spent * 5).min(Fx::ONE) * (Fx::ONE - spent * spent);
            let (scale, level, nearness) = match particle.kind {
                Kind::Steam => (fx!(0.45), flight.fading(6, 5), flight.nearness),
                // Smoke is too thin to hide anything.
                _ => (against_sky, flight.fading(5, 4), Nearness::BEHIND),
            };
            let unit_px = view.unit_px * scale;
            let wisp = Wisp {
                middle: pixel,
                half_length: (fx!(0.16) + spent * fx!(0.22)) * unit_px,
                half_width: thickness * fx!(0.04) * unit_px,
                winding: (fx!(0.04) + spent * fx!(0.09)) * unit_px,
                phase: Angle(i32::from(particle.luck) << 8) - Angle::turns(flight.age * fx!(0.3)),
                nearness,
                ink: Ink::new(Ramp::Smoke, level),
            };
            wisp.paint(kept, screen);
        }
    }

    /// Paints all the rest, which go in front. A fast one leaves a cooler trail.
    #[inline(never)]
    pub fn paint_specks(&self, view: &View, kept: &Kept, screen: &mut impl Screen) {
        // A speck is about a fortieth of a unit across.
        let girth = (view.unit_px * fx!(0.022) + fx!(0.4)).to_num::<i32>().max(1);
        for particle in self.all.iter().filter(|particle| !particle.kind.is_puff()) {
            let Some(flight @ Flight { pixel: (mut x, mut y), .. }) = self.place(particle, view) else { continue };
            if kept.standing(x.to_num(), y.to_num()) > flight.nearness {
                continue;
            }
            let ink = match particle.kind {
                Kind::Spark | Kind::Cinder => Ink::new(Ramp::Gold, flight.fading(7, 3)),
                Kind::Ember => Ink::new(Ramp::Ember, flight.fading(7, 4)),
                Kind::Firefly => Ink::new(Ramp::Night, flight.swelling(4, 7)),
                _ => Ink::new(Ramp::Smoke, 7),
            };
            let motion = particle.kind.motion();
            let mut speed = view.turn(Vec3::from(particle.velocity)) * (flight.slowed * flight.slowed);
            speed.y += (motion.lift - motion.weight * flight.age * 2) * view.cos_pitch;
            let trail = speed * (view.unit_px * fx!(0.036));
            let length = trail.x.abs().max(trail.y.abs()).to_num::<i32>();
            let (steps, step) = if length >= girth {
                (length, (trail.x / length, trail.y / length))
            } else {
                (girth - 1, (Fx::ZERO, Fx::ONE))
            };
            for index in 0..steps + 1 {
                let left = x.to_num::<i32>();
                stroke(
                    screen,
                    view.stage.size,
                    left..left + girth,
                    y.to_num(),
                    ink.dimmed(u8::from(2 * index > steps) * 2),
                );
                x -= step.0;
                y += step.1;
            }
        }
    }
}

/// A particle at one moment.
#[derive(Clone, Copy)]
struct Flight {
    pixel: (Fx, Fx),
    nearness: Nearness,
    /// In seconds.
    age: Fx,
    /// The square root of the share of its first speed that it has left.
    slowed: Fx,
    /// The share of its life that has gone.
    spent: Fx,
}

impl Flight {
    /// A level that rises from one to another by the middle of its life, and falls back.
    fn swelling(&self, from: i32, to: i32) -> u8 {
        let from_an_end = self.spent.min(Fx::ONE - self.spent);
        (from + (from_an_end * 3 * (to - from + 1)).to_num::<i32>()).min(to) as u8
    }

    /// A level that falls from one to another over its life.
    fn fading(&self, from: i32, to: i32) -> u8 {
        (from - (self.spent * (from - to + 1)).to_num::<i32>()) as u8
    }
}
