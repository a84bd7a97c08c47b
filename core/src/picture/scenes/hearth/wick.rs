//! How a wick burns: its flame grows with the light, breathes a little, and hardly leans even in a gust.

use super::Hearth;
use crate::noise::wander;
use crate::num::{Angle, Fx, Vec3, mix};
use crate::picture::camera::View;
use crate::picture::fire::Taper;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::raster::Kept;
use crate::picture::screen::Screen;
use crate::picture::shade::Shade;
use crate::time::Millis;

/// The share of its height that a flame keeps as its light fails.
const LEAST_HEIGHT: Fx = fx!(0.2);
const LEVELS: [u8; Taper::BANDS] = [3, 4, 5, 7];

#[derive(Clone, Copy)]
pub struct Wick {
    pub at: Vec3,
    /// That of its flame, in a focus.
    pub height: Fx,
}

impl Hearth {
    #[inline(never)]
    pub(super) fn paint_wick(&self, view: &View, shade: &Shade, kept: &Kept, screen: &mut impl Screen) {
        let Some(wick) = self.wick.filter(|_| self.is_lit()) else { return };
        let stir = |period: u32, strand: u32| wander(self.glow.clock_ms, Millis(period), strand);
        let gusting = Angle::turns(self.gust * self.gust.abs() / 2).sin();
        let taper = Taper {
            foot: wick.at,
            height: wick.height * (mix(LEAST_HEIGHT, Fx::ONE, self.glow.steady) + self.glow.flicker / 2),
            lean: stir(900, 50) * fx!(0.1) + gusting * fx!(0.25),
            bow: stir(430, 51) * fx!(0.06),
        };
        taper.paint(view, kept, screen, &shade.over(LEVELS.map(|level| Ink::new(Ramp::Flame, level))));
    }
}
