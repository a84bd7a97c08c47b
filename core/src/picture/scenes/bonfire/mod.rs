//! A coiled sword in a mound of ash and bones, in a ruined shrine on a cliff top.

mod bones;
mod cloth;
mod ground;
mod heat;
mod materials;
mod panorama;
mod ramps;
mod ruins;
mod sword;
mod wanderer;

use super::hearth::{Fire, Hearth};
use super::{Cue, Moment, Mood};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::camera::View;
use crate::picture::fire::Fuel;
use crate::picture::palette::Palette;
use crate::picture::raster::{Change, Mound};
use crate::picture::scenery::Scenery;
use crate::sound::Sound;
use crate::time::Millis;
use heat::Heat;
use wanderer::Wanderer;

const MOUND: Mound = Mound { radius: fx!(1.36), height: fx!(0.45) };

/// The point this far above the ash, at a bearing in degrees and a distance from the sword.
fn on_ash(bearing: i32, distance: Fx, lift: Fx) -> Vec3 {
    Vec3::around(Angle::degrees(bearing), distance, MOUND.height_at(distance) + lift)
}

/// Where the ash burns: bearing, distance, radius and heat. The outer flames lick up between the bones.
const FUEL: [(i32, Fx, Fx, Fx); 12] = [
    (0, fx!(0.0), fx!(0.26), fx!(1.2)),
    (20, fx!(0.3), fx!(0.17), fx!(1.15)),
    (110, fx!(0.32), fx!(0.17), fx!(1.15)),
    (200, fx!(0.3), fx!(0.17), fx!(1.15)),
    (290, fx!(0.32), fx!(0.17), fx!(1.15)),
    (58, fx!(0.56), fx!(0.12), fx!(0.9)),
    (105, fx!(0.66), fx!(0.1), fx!(0.72)),
    (155, fx!(0.55), fx!(0.12), fx!(0.9)),
    (215, fx!(0.66), fx!(0.1), fx!(0.72)),
    (258, fx!(0.56), fx!(0.12), fx!(0.9)),
    (310, fx!(0.62), fx!(0.11), fx!(0.7)),
    (5, fx!(0.64), fx!(0.1), fx!(0.72)),
];

pub struct Bonfire {
    fuel: heapless::Vec<Fuel, { FUEL.len() }>,
    wanderer: Wanderer,
    heat: Heat,
}

impl Bonfire {
    pub const fn new() -> Self {
        Self { fuel: heapless::Vec::new(), wanderer: Wanderer::new(), heat: Heat::FULL }
    }

    fn build(&self, hearth: &mut Hearth) {
        let has_ruins = hearth.scenery.has_panorama();
        let model = hearth.remodel(MOUND, Change::Moved);
        sword::build(model);
        bones::build(model);
        if has_ruins {
            ruins::build(model);
        }
        self.wanderer.build(model);
    }
}

fn set_scenery(hearth: &mut Hearth, moment: &Moment) {
    if moment.has_scenery {
        hearth.stand_under_sky(Scenery::new(&ground::CLIFF_TOP).before(&panorama::PANORAMA), ramps::SKY);
    } else {
        hearth.scenery = Scenery::new(&ground::GROUND);
    }
}

impl Fire for Bonfire {
    const PALETTE: &Palette = &ramps::PALETTE;

    #[inline(never)]
    fn enter(&mut self, hearth: &mut Hearth, _: u32, moment: &Moment) {
        hearth.materials = materials::MATERIALS;
        set_scenery(hearth, moment);
        self.heat = Heat::FULL.at(moment);
        self.heat.show(moment.mood, &mut hearth.materials);
        self.wanderer.enter(moment);
        self.build(hearth);
        let fuel = |(bearing, distance, radius, heat)| Fuel { at: on_ash(bearing, distance, radius / 3), radius, heat };
        self.fuel = FUEL.into_iter().map(fuel).collect();
    }

    #[inline(never)]
    fn step(&mut self, hearth: &mut Hearth, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound) {
        let is_elsewhere = moment.has_scenery != hearth.scenery.has_panorama();
        if is_elsewhere {
            set_scenery(hearth, moment);
        }
        let has_moved = self.wanderer.step(dt, moment, view.pose.pitch, &mut hearth.materials);
        if has_moved || is_elsewhere {
            self.build(hearth);
        }
        self.heat = self.heat.at(moment);
        self.heat.show(moment.mood, &mut hearth.materials);
        let coils = if moment.mood == Mood::Burning { 2 } else { 0 };
        let fuel = |clock_ms| self.fuel.iter().copied().chain((0..coils).map(move |coil| sword::flame(coil, clock_ms)));
        // Flames keep low as they pass in front of the blade, so that it reads as one sword down to the ash.
        let spare_blade = |fuel: Fuel| {
            let Vec3 { x: aside, z: nearer, .. } = view.turn(Vec3 { y: Fx::ZERO, ..fuel.at });
            let in_front =
                (nearer * 8).clamp(Fx::ZERO, Fx::ONE) * (fx!(1.3) - aside.abs() * 4).clamp(Fx::ZERO, Fx::ONE);
            let behind = Vec3 { x: view.sin_yaw, y: Fx::ZERO, z: view.cos_yaw } * fx!(0.16);
            Fuel { at: fuel.at - behind, heat: fuel.heat * (Fx::ONE - in_front * fx!(0.62)), ..fuel }
        };
        hearth.step(dt, moment, view, sound, |clock_ms| fuel(clock_ms).map(spare_blade));
    }

    fn cue(&mut self, hearth: &mut Hearth, cue: Cue) -> bool {
        if cue == Cue::Kindle {
            self.wanderer.kindle();
        }
        hearth.cue(cue)
    }

    fn is_at_rest(&self) -> bool {
        self.wanderer.is_at_rest()
    }
}
