//! An iron lantern on a crooked post, in a misty street. Its candle is the progress bar.

mod ground;
mod lamp;
mod materials;
mod moths;
mod panorama;
mod post;
mod ramps;
mod street;
mod swing;
#[cfg(test)]
mod tests;

use super::hearth::{Fire, Hearth};
use super::{Cue, Moment, Mood};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::camera::View;
use crate::picture::palette::Palette;
use crate::picture::raster::{Change, Kept, Mound};
use crate::picture::scenery::Scenery;
use crate::picture::screen::Screen;
use crate::sound::Sound;
use crate::time::Millis;
use lamp::{CANDLE_STEPS, Lamp};
use moths::Moths;
use swing::Swing;

/// A candle is this many times quieter than a fire.
const HUSH: u8 = 4;
/// From this far through the day, the sky is lighter than the glow round the lantern.
const HALO_FADES: Fx = fx!(0.8);

/// The stage is pulled back for scenery, which leaves room for a lantern this many times larger.
const SIZE_IN_STREET: Fx = fx!(1.12);

pub struct Lantern {
    /// As it was last modelled.
    lamp: Lamp,
    has_scenery: bool,
    /// A gust has come since the last step.
    is_blown: bool,
    moths: Moths,
}

/// How many steps of the candle have burnt. A rest has the stub that the focus left.
fn burnt(moment: &Moment) -> u8 {
    match moment.mood {
        Mood::Cold => 0,
        Mood::Burning => (moment.progress * i32::from(CANDLE_STEPS)).round().to_num(),
        Mood::Embers => CANDLE_STEPS,
    }
}

impl Lantern {
    pub const fn new() -> Self {
        Self {
            lamp: Lamp { burnt: 0, swing: Swing::AT_REST, size: Fx::ONE },
            has_scenery: false,
            is_blown: false,
            moths: Moths::NONE,
        }
    }

    #[inline(never)]
    fn set_scenery(&mut self, hearth: &mut Hearth, moment: &Moment) {
        self.has_scenery = moment.has_scenery;
        self.lamp.size = if self.has_scenery { SIZE_IN_STREET } else { Fx::ONE };
        if self.has_scenery {
            hearth.stand_under_sky(Scenery::new(&ground::STREET).before(&panorama::PANORAMA), ramps::SKY);
            panorama::colour(&mut hearth.scenery);
        } else {
            hearth.scenery = Scenery::new(&ground::PATCH);
        }
    }

    #[inline(never)]
    fn remodel(&self, hearth: &mut Hearth, change: Change) {
        hearth.wick = Some(self.lamp.wick());
        hearth.scenery.move_pool(self.lamp.foot());
        let model = hearth.remodel(Mound::NONE, change);
        model.light_from(self.lamp.middle());
        self.lamp.build(model);
        post::build(model, self.lamp.size);
        if self.has_scenery {
            street::build(model);
        }
    }

    fn light_the_mist(&self, hearth: &mut Hearth, moment: &Moment) {
        if self.has_scenery {
            let brightness = if moment.day < HALO_FADES { hearth.brightness() } else { Fx::ZERO };
            panorama::light_the_mist(&mut hearth.scenery, self.lamp.middle(), brightness);
        }
    }
}

impl Fire for Lantern {
    const PALETTE: &Palette = &ramps::PALETTE;

    #[inline(never)]
    fn enter(&mut self, hearth: &mut Hearth, _: u32, moment: &Moment) {
        self.lamp = Lamp { burnt: burnt(moment), swing: Swing::AT_REST, size: Fx::ONE };
        self.is_blown = false;
        self.moths = Moths::gathered(moment);
        hearth.materials = materials::MATERIALS;
        self.set_scenery(hearth, moment);
        self.remodel(hearth, Change::Moved);
        self.light_the_mist(hearth, moment);
    }

    fn cue(&mut self, hearth: &mut Hearth, cue: Cue) -> bool {
        self.is_blown |= cue == Cue::Gust;
        hearth.cue(cue)
    }

    #[inline(never)]
    fn step(&mut self, hearth: &mut Hearth, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound) {
        let before = self.lamp;
        if core::mem::take(&mut self.is_blown) {
            // Across the picture, where it shows most.
            self.lamp.swing.push(Vec3::around(view.pose.yaw - Angle::QUARTER, Fx::ONE, Fx::ZERO));
        }
        self.lamp.swing.step(dt);
        self.lamp.burnt = burnt(moment);
        if self.has_scenery != moment.has_scenery {
            self.set_scenery(hearth, moment);
            self.remodel(hearth, Change::Moved);
        } else if self.lamp != before {
            let is_slight = self.lamp.swing == before.swing && self.lamp.burnt.abs_diff(before.burnt) == 1;
            self.remodel(hearth, if is_slight { Change::Recoloured } else { Change::Moved });
        }
        hearth.step(dt, moment, view, sound, |_| core::iter::empty());
        self.moths.step(dt, hearth.clock_ms(), moment);
        sound.roar /= HUSH;
        self.light_the_mist(hearth, moment);
    }

    fn is_at_rest(&self) -> bool {
        self.lamp.swing == Swing::AT_REST && self.moths.are_gone()
    }

    fn paint_particles(&self, view: &View, kept: &Kept, screen: &mut impl Screen) {
        self.moths.paint(self.lamp.middle(), view, kept, screen);
    }
}
