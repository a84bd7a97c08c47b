//! The picture, in three layers.

use super::App;
use crate::picture::memory::{Memory, Micros, Refresh, Relight, Upkeep};
use crate::picture::overlay::{Dial, Footnotes, Placed, footnotes};
use crate::picture::scenes::SceneId;
use crate::picture::screen::Screen;
use crate::picture::shade::Shade;

impl App {
    /// Paints every pixel.
    pub fn paint(&mut self, memory: &mut Memory, screen: &mut impl Screen) {
        self.paint_geometry(memory, screen);
        self.paint_fire(memory.store, screen);
        self.paint_overlay(screen);
    }

    /// The first layer of [`App::paint`]: all that is solid.
    pub fn paint_geometry(&mut self, memory: &mut Memory, screen: &mut impl Screen) {
        self.scenes.paint_geometry(&self.view(), &self.shade(), memory, screen);
        self.stale = false;
    }

    /// For a frontend that keeps a copy of the first layer: says whether that will still do. If only the firelight
    /// has changed, it brings a part of the copy up to date.
    pub fn relight(&mut self, part: Relight, copy: &mut impl Screen) -> Refresh {
        // The last frame before the picture comes to rest must be whole, as it stays on the screen.
        if self.banner.is_some() || !self.is_moving() {
            return Refresh::Repaint;
        }
        let view = self.view();
        self.scenes.hearth().map_or(Refresh::Repaint, |hearth| hearth.relight(&view, part, copy))
    }

    /// Plans the work of [`App::fill_ring`], and says whether there is any.
    pub fn plan_ring(&mut self, store: &[u16], upkeep: Upkeep) -> bool {
        let view = self.view();
        self.scenes.hearth().is_some_and(|hearth| hearth.plan_ring(&view, store, upkeep))
    }

    /// Spends spare time on drawing views all round a fire, so that a quick turn has only to paint them.
    /// Call it between frames, never between the layers of one.
    pub fn fill_ring(&mut self, memory: &mut Memory, upkeep: Upkeep, time: Micros) {
        let view = self.view();
        if let Some(hearth) = self.scenes.hearth() {
            hearth.fill_ring(&view, memory, upkeep, time);
        }
    }

    /// Whether the last frame was painted from one of those views.
    pub fn is_from_ring(&self) -> bool {
        self.scenes.is_from_ring()
    }

    /// The second layer: flames and particles.
    pub fn paint_fire(&self, store: &[u16], screen: &mut impl Screen) {
        self.scenes.paint_fire(&self.view(), &self.shade(), store, screen);
    }

    /// The third: the clock, its footnotes and the banner.
    pub fn paint_overlay(&self, screen: &mut impl Screen) {
        if let Some(dial) = &self.dial {
            let shade = self.shade();
            dial.paint(&self.layout, &shade, self.scenes.is_flat(), screen);
            footnotes::paint(&self.footnotes, &self.layout, &shade, screen);
        }
        if let Some(banner) = self.placed_banner() {
            banner.paint(screen);
        }
    }

    /// The scene that is painted. Its [palette](SceneId::palette) says how the ink looks.
    pub fn scene(&self) -> SceneId {
        self.scenes.current()
    }

    /// What the clock shows, to tell when it has changed.
    pub fn dial(&self) -> Option<Dial> {
        self.dial
    }

    /// The lines under the clock.
    pub fn footnotes(&self) -> &Footnotes {
        &self.footnotes
    }

    /// Changes them. They are shown whenever the clock is.
    pub fn set_footnotes(&mut self, footnotes: Footnotes) {
        self.footnotes = footnotes;
        self.stale = true;
    }

    fn placed_banner(&self) -> Option<Placed> {
        self.banner.filter(|_| self.open.is_none()).map(|banner| banner.placed(&self.layout))
    }

    fn shade(&self) -> Shade {
        self.placed_banner().map(|banner| banner.shade()).unwrap_or_default()
    }
}
