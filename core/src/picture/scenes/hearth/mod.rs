//! What every 3D fire shares: the way that it catches, flickers, spits, leans and dies down.
//! A scene supplies the model and says where fuel burns.

mod fire;
mod fountain;
mod paint;
mod wick;

pub(super) use fire::Fire;
pub(super) use wick::Wick;

use super::sky::{self, Sky};
use super::{Cue, Lap, Moment, Mood};
use crate::noise::{Rng, wander};
use crate::num::{Angle, Fx, Vec3, approach, mix};
use crate::picture::camera::View;
use crate::picture::fire::{Draft, Fuel, HeatGrid, Kind, MAX_STEP, Particles, Source};
use crate::picture::light::{Glow, Materials};
use crate::picture::raster::{Change, Mark, Model, Mound, Rasterizer};
use crate::picture::scenery::{Ground, Scenery};
use crate::sound::{Sound, Strike};
use crate::time::Millis;
use fountain::Fountain;

/// The most places that burn at once.
pub const MAX_FUEL: usize = 48;
/// A slow frame is simulated in this many steps at most; past that, the flames slow down.
const MAX_STEPS: u32 = 5;
const BREEZE_PER_S: Fx = fx!(0.16);
const GUST_PER_S: Fx = fx!(1.9);
const GUST_LASTS_S: Fx = fx!(2.2);
const SURGE_LASTS_S: Fx = fx!(1.3);
const KINDLING_SPARKS: i32 = 84;

static NO_GROUND: Ground = Ground::new(&[]);

pub struct Hearth {
    /// How readily each piece of fuel throws sparks and smoke, where 1 is usual.
    pub crackle: Fx,
    /// How the model looks. A scene sets it on entering, and may change it on any frame.
    pub materials: Materials,
    /// What lies behind the model. The same goes for this.
    pub scenery: Scenery,
    /// Where a candle or a lamp burns, with a calm flame that needs no fuel.
    pub wick: Option<Wick>,
    sky: Sky,
    fountain: Fountain,
    model: Model,
    mound: Mound,
    rasterizer: Rasterizer,
    grid: HeatGrid,
    particles: Particles,
    glow: Glow,
    /// From 0 to 1: how hard the fuel burns.
    vigour: Fx,
    /// From 1 down to 0 after a kindling or a stoking.
    surge: Fx,
    /// From ±1 to 0 as a gust blows over.
    gust: Fx,
    /// Sparks a second from each piece of fuel. It comes in fits, so they come in clusters.
    spitting: Fx,
    /// Half way through a lap, the glow's clock turns back, so that all that wanders with it ends where it began.
    turns_back_in: Option<Millis>,
    is_settled: bool,
    /// What has been heard since the last step.
    heard: Sound,
    rng: Rng,
}

/// The steady light and the vigour that a moment calls for.
fn goals(moment: &Moment) -> (Fx, Fx) {
    match (moment.mood, moment.paused) {
        (Mood::Cold, _) => (fx!(0), fx!(0)),
        (Mood::Burning, false) => (fx!(1), fx!(1)),
        (Mood::Burning, true) => (fx!(0.42), fx!(0)),
        (Mood::Embers, false) => (fx!(0.36), fx!(0.3)),
        (Mood::Embers, true) => (fx!(0.2), fx!(0)),
    }
}

impl Hearth {
    pub const fn new() -> Self {
        Self {
            materials: Materials::new(&[]),
            scenery: Scenery::new(&NO_GROUND),
            wick: None,
            sky: Sky::new(Fx::ZERO),
            fountain: Fountain::SPENT,
            model: Model::new(),
            crackle: Fx::ONE,
            mound: Mound { radius: Fx::ONE, height: Fx::ONE },
            rasterizer: Rasterizer::new(),
            grid: HeatGrid::new(),
            particles: Particles::new(),
            glow: Glow { steady: Fx::ZERO, flicker: Fx::ZERO, clock_ms: 0 },
            vigour: Fx::ZERO,
            surge: Fx::ZERO,
            gust: Fx::ZERO,
            spitting: Fx::ZERO,
            turns_back_in: None,
            is_settled: false,
            heard: Sound::SILENCE,
            rng: Rng::new(0),
        }
    }

    /// Clears away all that the last fire left.
    #[inline(never)]
    pub(super) fn sweep(&mut self, seed: u32, moment: &Moment) {
        self.turns_back_in = None;
        self.grid.clear();
        self.particles.clear();
        self.restart(seed, moment);
    }

    /// Starts the fire afresh and has it `enter`, but leaves the flames and particles that are in the air to run their course.
    pub(super) fn replay(&mut self, lap: Lap, moment: &Moment, enter: impl FnOnce(&mut Self)) {
        let in_the_air = self.particles.clone();
        self.restart(lap.seed, moment);
        self.turns_back_in = Some(Millis(lap.length.0 / 2));
        enter(self);
        self.particles = in_the_air;
    }

    fn restart(&mut self, seed: u32, moment: &Moment) {
        self.crackle = Fx::ONE;
        self.wick = None;
        self.rng = Rng::new(seed);
        self.grid.reseed(self.rng.bits());
        self.sky = Sky::new(moment.day);
        self.fountain = Fountain::SPENT;
        (self.glow.steady, self.vigour) = goals(moment);
        self.surge = Fx::ZERO;
        self.gust = Fx::ZERO;
        self.forget();
        self.glow.clock_ms = self.rng.bits();
    }

    /// Says that the store no longer holds what was kept there.
    pub(super) fn forget(&mut self) {
        self.rasterizer.invalidate(Change::Store);
    }

    /// Sets the scenery, whose panorama begins with the [`sky`]'s layers. From now on the sky follows the day.
    pub fn stand_under_sky(&mut self, scenery: Scenery, ramps: sky::Ramps) {
        self.scenery = scenery;
        self.sky.open(ramps, &mut self.scenery);
    }

    /// The time on the fire's own clock, which runs while it burns.
    pub fn clock_ms(&self) -> u32 {
        self.glow.clock_ms
    }

    /// Whether there is any firelight.
    pub fn is_lit(&self) -> bool {
        self.glow.is_lit()
    }

    /// How strong that is, leaving out its flicker: 0 when unlit, and 1 in a blaze.
    pub fn brightness(&self) -> Fx {
        self.glow.steady
    }

    /// Something heavy has landed here.
    pub fn crash(&mut self, place: Vec3) {
        if self.vigour > 0 {
            self.surge = self.surge.max(fx!(0.45));
            self.heard.strike(Strike::Crash);
            self.burst(Kind::Spark, place, 14);
            self.burst(Kind::Cinder, place, 8);
        } else {
            self.burst(Kind::Ash, place, 2);
        }
    }

    /// Lets off a puff of steam.
    pub fn steam(&mut self, place: Vec3) {
        self.particles.throw(Kind::Steam, place, Vec3 { y: fx!(0.2), ..place } * fx!(0.7), &mut self.rng);
    }

    /// Lets a firefly drift from here.
    pub fn firefly(&mut self, place: Vec3) {
        let drift = Vec3::around(self.rng.angle(), fx!(0.12), Fx::ZERO);
        self.particles.throw(Kind::Firefly, place, drift, &mut self.rng);
    }

    /// An empty model to be filled, which will stand on this mound and differ in this way from the last.
    pub fn remodel(&mut self, mound: Mound, change: Change) -> &mut Model {
        self.remodel_from(Mark::START, mound, change)
    }

    /// The same, but it keeps the shapes that it had at this mark.
    pub fn remodel_from(&mut self, mark: Mark, mound: Mound, change: Change) -> &mut Model {
        self.mound = mound;
        self.rasterizer.invalidate(change);
        self.model.cut_back(mark);
        &mut self.model
    }

    pub fn cue(&mut self, cue: Cue) -> bool {
        let heart = self.wick.map_or(Vec3 { y: self.mound.height + fx!(0.1), ..Vec3::ZERO }, |wick| wick.at);
        match cue {
            Cue::Steer(..) | Cue::Crank(_) | Cue::Touch(..) => return false,
            Cue::SetFinished | Cue::GoalMet => {
                self.surge = Fx::ONE;
                self.fountain.play(if cue == Cue::GoalMet { Fountain::GRAND } else { Fountain::SHORT });
            }
            Cue::Kindle => {
                self.surge = Fx::ONE;
                for spark in 0..KINDLING_SPARKS {
                    // Half go in a flat ring, the rest in a fountain.
                    let bearing = Angle(Angle::TURN.0 * spark / KINDLING_SPARKS);
                    let rise = if spark % 2 == 0 { fx!(0.9) } else { self.rng.between(fx!(1.5), fx!(6)) };
                    let outward = (fx!(7.2) - rise) * self.rng.between(fx!(0.75), Fx::ONE);
                    self.particles.throw(Kind::Cinder, heart, Vec3::around(bearing, outward, rise), &mut self.rng);
                }
            }
            Cue::Stoke if self.glow.is_lit() => {
                self.surge = Fx::ONE;
                self.burst(Kind::Spark, heart, 26);
            }
            Cue::Stoke => self.burst(Kind::Ash, heart, 14),
            Cue::Gust => {
                self.gust =
                    if self.gust > 0 || (self.gust == 0 && self.rng.chance(fx!(0.5))) { Fx::ONE } else { -Fx::ONE }
            }
        }
        if cue == Cue::Kindle || self.vigour > 0 {
            self.heard.strike(Strike::Whoosh);
        }
        true
    }

    /// Throws some particles upward from a point.
    fn burst(&mut self, kind: Kind, from: Vec3, count: u32) {
        for _ in 0..count {
            let velocity = self.rng.jitter(fx!(1.5)) + vec3!(0, 2.2, 0);
            self.particles.throw(kind, from + self.rng.jitter(fx!(0.12)), velocity, &mut self.rng);
        }
    }

    /// Moves the fire on. `fuel` lists what would burn in a full blaze, given the time on the fire's own clock.
    #[inline(never)]
    pub fn step<F>(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound, fuel: impl Fn(u32) -> F)
    where
        F: Iterator<Item = Fuel>,
    {
        self.sky.step(dt, moment.day, view.pose.yaw, &mut self.scenery);
        let steps = dt.0.div_ceil(MAX_STEP.0).clamp(1, MAX_STEPS);
        let dt = Millis(dt.0 / steps).min(MAX_STEP);
        let hearth_y = view.see(Vec3::ZERO).y;
        for _ in 0..steps {
            let draft = self.ease(dt, moment);
            self.particles.step(dt, draft.wind);
            self.fountain.step(dt, self.model.light(), &mut self.particles, &mut self.rng);
            let mut sources = heapless::Vec::<Source, MAX_FUEL>::new();
            if self.vigour > 0 {
                for (strand, fuel) in (0..).zip(fuel(self.glow.clock_ms)) {
                    let _ = sources.push(Source::new(self.burn(fuel, strand, dt), view, hearth_y));
                }
            }
            self.grid.step(dt, draft, &sources, view);
        }
        // Embers only tick.
        let roar = (self.vigour * self.vigour - fx!(0.1)).max(Fx::ZERO) * 222;
        sound.roar = (roar * (Fx::ONE + self.gust.abs() / 4)).to_num();
        sound.strikes = core::mem::take(&mut self.heard.strikes);
    }

    /// Eases the light and the air toward what the moment calls for.
    fn ease(&mut self, dt: Millis, moment: &Moment) -> Draft {
        let (steady, vigour) = goals(moment);
        let dt_s = dt.seconds();
        let pace = |value: Fx, goal: Fx| {
            dt_s * if goal > value && !moment.options.reduce_flashing { fx!(3) } else { fx!(0.6) }
        };
        self.glow.steady = approach(self.glow.steady, steady, pace(self.glow.steady, steady));
        self.vigour = approach(self.vigour, vigour, pace(self.vigour, vigour));
        self.surge = approach(self.surge, Fx::ZERO, dt_s * const { Fx::ONE.saturating_div(SURGE_LASTS_S) });
        self.gust = approach(self.gust, Fx::ZERO, dt_s * const { Fx::ONE.saturating_div(GUST_LASTS_S) });
        self.is_settled = self.glow.steady == steady && vigour == 0 && self.vigour == 0;
        if self.vigour > 0 {
            self.run_clock(dt);
        }

        let clock = self.glow.clock_ms;
        let flutter = wander(clock, Millis(210), 1) * fx!(0.07) + wander(clock, Millis(730), 2) * fx!(0.09);
        self.glow.flicker =
            if moment.options.reduce_flashing { Fx::ZERO } else { flutter * self.vigour + self.surge * fx!(0.45) };
        let fit = (wander(clock, Millis(420), 4) + wander(clock, Millis(3100), 5) / 2).max(Fx::ZERO);
        self.spitting = fx!(0.25) + fit.min(Fx::ONE) * fit * 2;
        let gusting = Angle::turns(self.gust * self.gust.abs() / 2).sin();
        Draft { wind: wander(clock, Millis(2900), 3) * BREEZE_PER_S + gusting * GUST_PER_S, surge: self.surge }
    }

    fn run_clock(&mut self, dt: Millis) {
        let forward = self.turns_back_in.map_or(dt, |left| left.min(dt));
        self.turns_back_in = self.turns_back_in.map(|left| left.less(dt));
        self.glow.clock_ms = self.glow.clock_ms.wrapping_add(forward.0).wrapping_sub(dt.less(forward).0);
    }

    /// Lets some fuel throw what it will, and says how it burns just now.
    #[inline(never)]
    fn burn(&mut self, fuel: Fuel, strand: u32, dt: Millis) -> Fuel {
        // Each flame swells and gutters in its own time, which is what makes tongues take turns.
        let pulse = wander(self.glow.clock_ms, Millis(260), 8 + strand);
        let vigour = self.vigour + self.surge * fx!(0.3);
        let heat = fuel.heat * mix(fx!(0.12), Fx::ONE, vigour) * (fx!(0.9) + pulse * fx!(0.2));
        let radius = fuel.radius * (mix(fx!(0.6), Fx::ONE, vigour) + pulse * fx!(0.12));

        // One roll decides what, if anything, this fuel throws: the rates are for each second.
        let roll = self.rng.between(Fx::ZERO, Fx::ONE);
        let rates = [
            (Kind::Spark, self.vigour * self.vigour * self.spitting),
            (Kind::Ember, fx!(0.2)),
            (Kind::Ash, fx!(0.06)),
            (Kind::Smoke, fx!(0.11)),
        ];
        let (mut odds, chance) = (Fx::ZERO, fuel.heat * self.crackle * dt.seconds());
        if let Some((kind, _)) = rates.into_iter().find(|&(_, rate)| {
            odds += rate * chance;
            roll < odds
        }) {
            self.throw(kind, fuel.at);
        }
        Fuel { heat, radius, ..fuel }
    }

    #[inline(never)]
    fn throw(&mut self, kind: Kind, fuel: Vec3) {
        let (from, velocity) = match kind {
            Kind::Smoke => (fuel * fx!(0.4) + Vec3::UP * (fx!(0.4) + self.vigour), self.rng.jitter(fx!(0.15))),
            Kind::Ash => (fuel + Vec3::UP * self.vigour, self.rng.jitter(fx!(1.2)) + Vec3::UP),
            _ => (fuel, self.rng.jitter(fx!(0.85)) + Vec3::UP * (self.vigour * fx!(1.7) + fx!(0.5))),
        };
        self.particles.throw(kind, from, velocity, &mut self.rng);

        // Every spark is heard. Most are small; the rare large one throws more.
        let luck = self.rng.between(Fx::ZERO, Fx::ONE);
        let size = (luck * luck * luck * if kind == Kind::Spark { 255 } else { 24 }).to_num();
        if matches!(kind, Kind::Spark | Kind::Ember) {
            self.heard.strike(Strike::Crackle(size));
        }
        if size > 190 {
            self.burst(Kind::Spark, from, 2);
        }
    }

    pub(super) fn is_still(&self) -> bool {
        let is_calm = self.is_settled && self.surge == 0 && self.gust == 0;
        let is_over = self.sky.is_still() && self.fountain.is_spent();
        is_calm && is_over && self.particles.is_empty() && self.grid.live_rows().is_none()
    }
}
