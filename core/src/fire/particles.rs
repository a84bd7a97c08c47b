//! Sparks, embers, smoke and ash.
//!
//! A particle never changes once it is thrown: its place is a formula of its age. So it flies the same
//! path at any frame rate, and costs the Playdate no stores.

use crate::camera::View;
use crate::ink::{Ink, Ramp};
use crate::noise::Rng;
use crate::num::{Angle, Fx, Packed, Vec3, reciprocal};
use crate::raster::{Kept, Nearness};
use crate::screen::{Screen, stroke};
use crate::time::Millis;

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
    /// A puff that swells and thins.
    Smoke,
    /// A small, pale puff.
    Steam,
}

/// How a kind of particle moves.
struct Habit {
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
    fn habit(self) -> &'static Habit {
        match self {
            Self::Spark => {
                &Habit { life_ms: (700, 1700), drag: fx!(1.4), lift: fx!(0.85), weight: fx!(0), wobble: fx!(0.13) }
            }
            Self::Cinder => {
                &Habit { life_ms: (700, 1500), drag: fx!(1.6), lift: fx!(0.3), weight: fx!(0.75), wobble: fx!(0) }
            }
            Self::Ember => {
                &Habit { life_ms: (1800, 3600), drag: fx!(2), lift: fx!(0.36), weight: fx!(0), wobble: fx!(0.08) }
            }
            Self::Ash => {
                &Habit { life_ms: (3000, 5000), drag: fx!(0.9), lift: fx!(0.1), weight: fx!(0.06), wobble: fx!(0.05) }
            }
            Self::Steam => {
                &Habit { life_ms: (900, 1500), drag: fx!(2), lift: fx!(0.42), weight: fx!(0), wobble: fx!(0.06) }
            }
            Self::Smoke => {
                &Habit { life_ms: (2000, 3000), drag: fx!(2), lift: fx!(0.5), weight: fx!(0), wobble: fx!(0.06) }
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
    blown: i16,
    kind: Kind,
    luck: u8,
}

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
        let (shortest, longest) = kind.habit().life_ms;
        let _ = self.all.push(Particle {
            from: from.into(),
            velocity: velocity.into(),
            born_ms: self.clock_ms,
            life_ms: (shortest + rng.below(longest - shortest)) as u16,
            blown: (self.blown.to_bits() >> 8) as i16,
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

    /// Paints the puffs, which go behind the flames, or else all the rest, which go in front.
    #[inline(never)]
    pub fn paint(&self, puffs: bool, view: &View, kept: &Kept, screen: &mut impl Screen) {
        let size = view.stage.size;
        for particle in self.all.iter().filter(|particle| matches!(particle.kind, Kind::Smoke | Kind::Steam) == puffs) {
            let habit = particle.kind.habit();
            let age_ms = self.clock_ms.wrapping_sub(particle.born_ms);
            let age = Millis(age_ms.into()).seconds();
            let spent = Fx::from_bits(((u32::from(age_ms) << 16) / u32::from(particle.life_ms)) as i32);

            let slowed = reciprocal(Fx::ONE + habit.drag * age);
            let mut at = Vec3::from(particle.from) + Vec3::from(particle.velocity) * (age * slowed);
            at.y += (habit.lift - habit.weight * age) * age;
            if at.y < 0 {
                continue;
            }
            let mut seen = view.see(at);
            let swing = Angle(i32::from(particle.luck) << 8) + Angle::turns(age * fx!(0.7));
            let blown = ((self.blown.to_bits() >> 8) as i16).wrapping_sub(particle.blown);
            seen.x += swing.sin() * habit.wobble * age + Fx::from_bits(i32::from(blown) << 8);
            if seen.x.abs() > 8 || seen.y.abs() > 8 {
                continue;
            }
            let (x, y) = view.pixel(&seen);
            let fading = |from: i32, to: i32| (from - ((spent * (from - to + 1)).to_num::<i32>())) as u8;
            if puffs {
                let is_steam = particle.kind == Kind::Steam;
                let swell = spent * (Fx::ONE - spent * spent);
                let radius = view.unit_px
                    * if is_steam { fx!(0.015) + swell * fx!(0.13) } else { fx!(0.045) + swell * fx!(0.24) };
                let behind = if is_steam { Nearness::new(seen.nearness) } else { Nearness(0) };
                let ink = Ink::new(Ramp::Smoke, if is_steam { fading(6, 4) } else { fading(3, 2) });
                let per_radius = reciprocal(radius);
                for row in (y - radius).to_num::<i32>()..=(y + radius).to_num() {
                    let down = ((Fx::from_num(row) + fx!(0.5) - y) * per_radius).clamp(-Fx::ONE, Fx::ONE);
                    let reach = (Fx::ONE - down * down * down.abs()) * radius;
                    // Smoke is too thin to hide anything.
                    let columns = (x - reach).round().to_num()..(x + reach).round().to_num();
                    kept.stretches(row, columns, |columns, standing| {
                        if standing <= behind {
                            stroke(screen, size, columns, row, ink);
                        }
                    });
                }
                continue;
            }

            if kept.standing(x.to_num(), y.to_num()) > Nearness::new(seen.nearness) {
                continue;
            }
            let ink = match particle.kind {
                Kind::Spark | Kind::Cinder => Ink::new(Ramp::Gold, fading(7, 3)),
                Kind::Ember => Ink::new(Ramp::Ember, fading(7, 4)),
                _ => Ink::new(Ramp::Smoke, 7),
            };
            // A speck is about a fortieth of a unit across, and a fast one leaves a cooler trail.
            let girth = (view.unit_px * fx!(0.022) + fx!(0.4)).max(Fx::ONE).floor();
            let mut speed = view.turn(Vec3::from(particle.velocity)) * (slowed * slowed);
            speed.y += (habit.lift - habit.weight * age * 2) * view.cos_pitch;
            let trail = speed * (view.unit_px * fx!(0.036));
            let steps = trail.x.abs().max(trail.y.abs()).to_num::<i32>().max(girth.to_num::<i32>() - 1);
            let (step_x, step_y) = (trail.x / steps.max(1), trail.y / steps.max(1));
            let step_y = if trail.y.abs().max(trail.x.abs()) < steps { -Fx::ONE } else { step_y };
            for step in (0..=steps).rev() {
                let (x, y) = (x - step_x * step, y + step_y * step);
                stroke(
                    screen,
                    size,
                    x.to_num()..(x + girth).to_num(),
                    y.to_num(),
                    ink.dimmed(u8::from(2 * step > steps) * 2),
                );
            }
        }
    }
}
