//! The pipeline from a hearth's model, light and heat to pixels.

use super::{Fire, Hearth};
use crate::picture::camera::View;
use crate::picture::fire::{flame_area, paint_flames};
use crate::picture::ink::{Ink, Ramp};
use crate::picture::light::Inks;
use crate::picture::memory::{Memory, Micros, Refresh, Relight, Upkeep};
use crate::picture::raster::{Source, Subject};
use crate::picture::screen::Screen;
use crate::picture::shade::Shade;

/// The ink of each band of flame: in a blaze, and over embers.
const BLAZE: [u8; 8] = [0, 3, 4, 5, 6, 7, 7, 7];
const SMOULDER: [u8; 8] = [0, 4, 6, 7, 7, 7, 7, 7];

impl Hearth {
    #[inline(never)]
    pub(in crate::picture::scenes) fn paint_geometry(
        &mut self,
        view: &View,
        shade: &Shade,
        memory: &mut Memory,
        screen: &mut impl Screen,
    ) {
        let inks = shade.over_filled(|inks| {
            self.materials.fill(&self.glow, inks);
            self.scenery.fill(inks);
        });
        let subject =
            Subject { model: &self.model, mound: self.mound, is_lit: self.glow.is_lit(), flames: flame_area(view) };
        let view = self.rasterizer.choose(&subject, view, memory);
        self.scenery.paint(&view, screen, &inks);
        self.scenery.note_painted();
        self.rasterizer.paint(&subject, &view, memory, screen, &inks);
    }

    pub(in crate::picture::scenes) fn is_from_ring(&self) -> bool {
        matches!(self.rasterizer.source(), Source::Ring(_))
    }

    pub fn is_ring_wanting(&mut self, view: &View, store: &[u16], upkeep: Upkeep) -> bool {
        self.rasterizer.next_to_fill(view, self.glow.is_lit(), store, upkeep).is_some()
    }

    pub fn fill_ring(&mut self, view: &View, memory: &mut Memory, upkeep: Upkeep, time: Micros) {
        let subject =
            Subject { model: &self.model, mound: self.mound, is_lit: self.glow.is_lit(), flames: flame_area(view) };
        self.rasterizer.fill_ring(&subject, view, memory, upkeep, time);
    }

    #[inline(never)]
    pub fn relight(&mut self, view: &View, part: Relight, screen: &mut impl Screen) -> Refresh {
        if self.scenery.has_changed() {
            return Refresh::Repaint;
        }
        let mut inks = [Ink::CLEAR; size_of::<Inks>()];
        self.materials.fill(&self.glow, &mut inks);
        self.rasterizer.relight(view, self.glow.is_lit(), &mut inks, part, screen)
    }

    #[inline(never)]
    pub(in crate::picture::scenes) fn paint_fire(
        &self,
        fire: &impl Fire,
        view: &View,
        shade: &Shade,
        store: &[u16],
        screen: &mut impl Screen,
    ) {
        let kept = self.rasterizer.kept(view, store);
        let (ramp, levels) =
            if self.vigour + self.surge > fx!(0.4) { (Ramp::Flame, BLAZE) } else { (Ramp::Ember, SMOULDER) };
        let inks = shade.over(levels.map(|level| if level == 0 { Ink::CLEAR } else { Ink::new(ramp, level) }));
        self.particles.paint_puffs(view, &kept, screen);
        fire.paint_particles(view, &kept, screen);
        self.paint_wick(view, shade, &kept, screen);
        paint_flames(&self.grid, view, &kept, screen, &inks);
        self.particles.paint_specks(view, &kept, screen);
    }
}
