//! A campfire whose woodpile is the progress bar: fresh logs at kindling, a bed of embers at the end.
//!
//! The stack burns in ticks. The first few come in seconds, so that any focus is soon alight, and the rest
//! are spread over the focus. To catch up with the clock is just to run the ticks that are owed.

mod camp;
mod ground;
mod log;
mod materials;
mod model;
mod panorama;
mod piece;
mod pile;
mod pines;
mod ramps;
#[cfg(test)]
mod tests;
mod wood;

use super::hearth::{Fire, Hearth, MAX_FUEL};
use super::{Cue, Moment, Mood};
use crate::noise::Rng;
use crate::num::{Angle, Fx, Vec3};
use crate::picture::camera::View;
use crate::picture::fire::Fuel;
use crate::picture::palette::Palette;
use crate::picture::raster::{Change, Mark};
use crate::picture::scenery::Scenery;
use crate::picture::scenes::{Species, Stack};
use crate::sound::Sound;
use crate::time::Millis;
use log::{LIFE, Stage};
use pile::Pile;

/// The quick ticks at the start of a log's life, and the time for each.
const CATCHING: u16 = 30;
const CATCHING_TICK: Millis = Millis(300);
/// The stack's later ticks come this many at a time, since each change of its look means a new model.
const STRIDE: u16 = 5;
const _: () = assert!((LIFE - CATCHING).is_multiple_of(STRIDE) && STRIDE <= MOST_TICKS_SEEN);
/// After its quick ticks, a thrown log burns at one tick in this many. It lasts about five minutes.
const THROWN_SLOWER: u8 = 5;
/// The ticks of a rest, in which the last embers whiten.
const ASHING: i32 = 18;
/// An endless fire's stack lasts this long. After that it lives on thrown logs.
const ENDLESS_STACK: Millis = Millis::minutes(20);
const ENDLESS_THROW_EVERY: Millis = Millis(20_000);
/// More ticks than this at once is a jump in time, and nobody saw the wood fall.
const MOST_TICKS_SEEN: u16 = 8;
/// When a focus is skipped, the rest of the stack burns down at one tick in this time.
const HURRIED_TICK: Millis = Millis(20);
/// A fresh stack is dropped in from this height, and each log from a little higher.
const DROPPED_FROM: Fx = fx!(2.6);
const DROPPED_APART: Fx = fx!(0.55);
/// Wood that settles by less than this does so at once, and is not seen to jump when a kept view has it as it was.
const NOTICEABLE_FALL: Fx = fx!(0.08);
const COALS: i32 = 5;
/// The fireflies that light up each second, in the dead of night.
const FIREFLIES_PER_S: Fx = fx!(1.2);

pub struct Campfire {
    pile: Pile,
    /// The stack and the wood that the pile was laid with.
    laid: (Stack, Species),
    /// How the pile differs from the model that was last built of it.
    change: Option<Change>,
    /// Whether the model has the clearing in it, and where in the model the wood begins.
    has_scenery: bool,
    wood_from: Mark,
    /// The ticks that were caught up since the last step ended, and whether that step caught up on many.
    ticks_caught_up: u16,
    has_caught_up: bool,
    /// Where wood burns, and where it steams.
    flames: heapless::Vec<Fuel, MAX_FUEL>,
    steam: heapless::Vec<Vec3, 16>,
    /// Time burnt by an endless fire, and since a log was last thrown.
    endless: Millis,
    since_thrown: Millis,
    /// Time toward the next tick of the thrown logs, and a count of those ticks.
    toward_tick: Millis,
    beat: u8,
    seed: u32,
    rng: Rng,
}

/// The stack's age when this much of a focus has gone.
fn age_at(spent: Millis, progress: Fx) -> u16 {
    let caught = (spent.0 / CATCHING_TICK.0).min(CATCHING.into()) as u16;
    let strides = (progress * i32::from((LIFE - CATCHING) / STRIDE)).to_num::<u16>();
    caught + strides * STRIDE
}

fn is_alight(moment: &Moment) -> bool {
    moment.mood != Mood::Cold && !moment.paused
}

impl Campfire {
    pub const fn new() -> Self {
        Self {
            pile: Pile::new(),
            laid: (Stack::Teepee, Species::Oak),
            change: None,
            has_scenery: false,
            wood_from: Mark::START,
            ticks_caught_up: 0,
            has_caught_up: false,
            flames: heapless::Vec::new(),
            steam: heapless::Vec::new(),
            endless: Millis::ZERO,
            since_thrown: Millis::ZERO,
            toward_tick: Millis::ZERO,
            beat: 0,
            seed: 0,
            rng: Rng::new(0),
        }
    }

    fn due_age(&self, moment: &Moment) -> u16 {
        match moment.mood {
            Mood::Cold => 0,
            Mood::Burning if moment.is_endless => age_at(self.endless, self.endless.share_of(ENDLESS_STACK)),
            Mood::Burning => age_at(moment.spent, moment.progress),
            Mood::Embers => LIFE + (moment.progress * ASHING).to_num::<u16>(),
        }
    }

    fn note(&mut self, change: Change) {
        self.change = self.change.max(Some(change));
    }

    /// Builds all that stays as it is while the wood burns.
    #[inline(never)]
    fn set_scene(&mut self, hearth: &mut Hearth, has_scenery: bool) {
        if has_scenery {
            hearth.stand_under_sky(Scenery::new(&ground::CLEARING).before(&panorama::PANORAMA), ramps::SKY);
        } else {
            hearth.scenery = Scenery::new(&ground::BARE);
        }
        let model = hearth.remodel(self.pile.mound(), Change::Moved);
        model::stones(model);
        if has_scenery {
            camp::build(model);
            pines::build(model);
        }
        self.wood_from = model.mark();
        self.has_scenery = has_scenery;
        self.note(Change::Moved);
    }

    /// Now and then lets out a firefly, beyond the fire or beside it. They grow scarce toward dawn.
    fn stir_fireflies(&mut self, hearth: &mut Hearth, dt: Millis, day: Fx, view: &View) {
        if self.rng.chance(FIREFLIES_PER_S * (Fx::ONE - day * day) * dt.seconds()) {
            let bearing = view.pose.yaw + Angle::degrees(80 + self.rng.below(200) as i32);
            let distance = self.rng.between(fx!(1.7), fx!(3));
            hearth.firefly(Vec3::around(bearing, distance, self.rng.between(fx!(0.25), fx!(1.2))));
        }
    }

    /// Burns the wood and lets it fall. Says how it now differs from the model.
    fn advance(&mut self, hearth: &mut Hearth, dt: Millis, moment: &Moment) -> Option<Change> {
        self.endless = if moment.is_endless { Millis(self.endless.0.saturating_add(dt.0)) } else { Millis::ZERO };
        self.keep_time(hearth, dt, moment);
        self.has_caught_up = core::mem::take(&mut self.ticks_caught_up) > MOST_TICKS_SEEN;
        if is_alight(moment) {
            self.burn_thrown(dt, moment);
        }
        self.fall(hearth, dt);
        self.change.take()
    }

    fn lay(&mut self, moment: &Moment) {
        self.laid = (moment.options.stack, moment.options.wood);
        self.pile.lay(self.laid.0, self.laid.1, self.seed);
        self.catch_up(self.due_age(moment));
    }

    fn catch_up(&mut self, age: u16) {
        self.ticks_caught_up = age - self.pile.age;
        self.pile.burn_stack(self.ticks_caught_up);
        self.pile.come_to_rest();
        self.note(Change::Moved);
        self.find_flames();
    }

    /// Burns the stack to where the clock says it should be.
    fn keep_time(&mut self, hearth: &Hearth, dt: Millis, moment: &Moment) {
        let due = self.due_age(moment);
        if self.laid != (moment.options.stack, moment.options.wood) {
            self.lay(moment);
        } else if due < self.pile.age {
            // The old embers may fade first, unless a new focus is waiting for its wood.
            if moment.mood != Mood::Cold || !hearth.is_lit() {
                self.lay(moment);
                self.drop_in(if moment.mood == Mood::Cold { Fx::ONE } else { fx!(0.3) });
            }
        } else if moment.mood == Mood::Embers && moment.spent < Millis(6000) && !moment.paused && due > self.pile.age {
            self.burn((dt.0.div_ceil(HURRIED_TICK.0) as u16).min(due - self.pile.age));
        } else if due - self.pile.age > MOST_TICKS_SEEN {
            self.catch_up(due);
        } else if due > self.pile.age {
            self.burn(due - self.pile.age);
        }
    }

    fn burn(&mut self, ticks: u16) {
        let before = self.pile.age;
        if self.pile.burn_stack(ticks) {
            self.note(Change::Recoloured);
        }
        // The kindling goes from under the flames, where nobody would miss it in a kept view.
        if [model::KINDLING_CHARS, model::KINDLING_GONE].iter().any(|age| (before + 1..=self.pile.age).contains(age)) {
            self.note(Change::Recoloured);
        }
        self.find_flames();
    }

    fn drop_in(&mut self, share: Fx) {
        for (piece, index) in self.pile.pieces.iter_mut().zip(0..) {
            piece.lie.heights =
                piece.resting.heights.map(|height| height + (DROPPED_FROM + DROPPED_APART * index) * share);
        }
    }

    /// Thrown logs keep their own time, so that they catch in seconds however long the focus is.
    fn burn_thrown(&mut self, dt: Millis, moment: &Moment) {
        self.toward_tick.0 += dt.0;
        while self.toward_tick >= CATCHING_TICK {
            self.toward_tick = self.toward_tick.less(CATCHING_TICK);
            self.beat = (self.beat + 1) % THROWN_SLOWER;
            let is_hurried = self.beat == 0 || moment.mood == Mood::Embers;
            if self.pile.burn_thrown(|age| age < CATCHING || is_hurried) {
                self.note(Change::Recoloured);
            }
            self.find_flames();
        }
        self.since_thrown.0 = self.since_thrown.0.saturating_add(dt.0);
        if moment.is_endless && self.since_thrown >= ENDLESS_THROW_EVERY && !self.pile.has_wood() {
            self.throw();
        }
    }

    fn throw(&mut self) {
        self.since_thrown = Millis::ZERO;
        if self.pile.throw() {
            self.note(Change::Moved);
        }
    }

    fn fall(&mut self, hearth: &mut Hearth, dt: Millis) {
        let mut has_landed = false;
        for piece in self.pile.pieces.iter_mut().filter(|piece| !piece.is_at_rest()) {
            let is_noticeable = piece.is_falling() || piece.left_to_fall() > NOTICEABLE_FALL;
            self.change = self.change.max(Some(if is_noticeable { Change::Moved } else { Change::Recoloured }));
            if !is_noticeable {
                piece.come_to_rest();
            } else if let Some(place) = piece.fall(dt.seconds()) {
                hearth.crash(place);
            }
            has_landed |= piece.is_at_rest();
        }
        if has_landed || !self.pile.is_at_rest() {
            self.find_flames();
        }
    }

    /// A flame for every third burning segment: any more would be drawn in the same cells.
    #[inline(never)]
    fn find_flames(&mut self) {
        self.flames.clear();
        self.steam.clear();
        if self.pile.bed > 0 {
            let (radius, heat) = if self.pile.age < CATCHING { (fx!(0.22), fx!(0.95)) } else { (fx!(0.26), fx!(1.0)) };
            self.flames.extend([Fuel { at: Vec3::UP * (self.pile.mound().height + fx!(0.12)), radius, heat }]);
        }
        if self.pile.age >= LIFE {
            // The bed of coals is all that burns now.
            let coal =
                |index: i32| Vec3::around(Angle::degrees(72 * index), fx!(0.42), self.pile.mound().height + fx!(0.06));
            self.flames.extend((0..COALS).map(|index| Fuel { at: coal(index), radius: fx!(0.15), heat: fx!(0.85) }));
        }
        for piece in &self.pile.pieces {
            let log = self.pile.log_of(piece);
            for (index, at) in piece.middles() {
                let segment = log.segments[index];
                if segment.is_flaming() && (index + usize::from(log.grain)) % 3 == 0 {
                    // Wood flames highest in the heart of the fire, and while it has most to give.
                    let outward = at.x * at.x + at.z * at.z;
                    let fullness = if segment.stage() <= Stage::Char { fx!(0.94) } else { fx!(0.8) };
                    let (at, heat) = (at + Vec3::UP * log.radius_at(index), fullness - outward * fx!(0.9));
                    let _ =
                        self.flames.push(Fuel { at, radius: fx!(0.07) + heat * fx!(0.07), heat: heat.max(fx!(0.5)) });
                } else if segment.is_steaming() && index % 3 == 0 {
                    let _ = self.steam.push(at + Vec3::UP * log.radius);
                }
            }
        }
    }
}

impl Fire for Campfire {
    const PALETTE: &Palette = &ramps::PALETTE;

    #[inline(never)]
    fn enter(&mut self, hearth: &mut Hearth, seed: u32, moment: &Moment) {
        hearth.materials = materials::MATERIALS;
        (self.seed, self.rng, self.endless) = (moment.lasting_seed, Rng::new(!seed), Millis::ZERO);
        self.lay(moment);
        self.set_scene(hearth, moment.has_scenery);
    }

    fn cue(&mut self, hearth: &mut Hearth, cue: Cue) -> bool {
        match cue {
            Cue::Stoke if hearth.is_lit() => self.throw(),
            _ => return hearth.cue(cue),
        }
        true
    }

    #[inline(never)]
    fn step(&mut self, hearth: &mut Hearth, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound) {
        if self.has_scenery != moment.has_scenery {
            self.set_scene(hearth, moment.has_scenery);
        }
        if let Some(change) = self.advance(hearth, dt, moment) {
            materials::set_bark(&mut hearth.materials, self.pile.wood.bark);
            model::woodpile(hearth.remodel_from(self.wood_from, self.pile.mound(), change), &self.pile);
        }
        if is_alight(moment) {
            sound.hiss = (self.steam.len() * 28).min(255) as u8;
            let puffs = fx!(0.55) * dt.seconds() * self.steam.len() as i32;
            if let Some(&place) =
                self.steam.get(self.rng.below(self.steam.len() as u32) as usize).filter(|_| self.rng.chance(puffs))
            {
                hearth.steam(place);
            }
            if self.has_scenery {
                self.stir_fireflies(hearth, dt, moment.day, view);
            }
        }

        // Gas burns all round a log, but flames on the near side of every one would hide the pile.
        // So most rise from just behind their wood, and a few lick up in front. So does the first, round the kindling.
        let nearer = Vec3 { x: view.sin_yaw, y: Fx::ZERO, z: view.cos_yaw };
        let side = |index: usize| match index {
            0 if self.pile.age < model::KINDLING_GONE => fx!(0.24),
            _ if index % 4 == 3 => fx!(0.1),
            _ => fx!(-0.2),
        };
        let flames = |_| {
            self.flames.iter().enumerate().map(|(index, fuel)| Fuel { at: fuel.at + nearer * side(index), ..*fuel })
        };
        hearth.crackle = self.pile.wood.crackle * 12 / (self.flames.len() as i32).max(12);
        hearth.step(dt, moment, view, sound, flames);
    }

    fn has_caught_up(&self) -> bool {
        self.has_caught_up
    }

    fn is_at_rest(&self) -> bool {
        self.pile.is_at_rest()
    }
}
