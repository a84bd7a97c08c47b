//! How a 3D fire is a scene.

use super::Hearth;
use crate::camera::View;
use crate::memory::{Memory, Retouch};
use crate::scenes::{Cue, Moment, Scene};
use crate::screen::Screen;
use crate::shade::Shade;
use crate::sound::Sound;
use crate::time::Millis;

/// A scene that burns on a [`Hearth`], and leaves the painting to it. The methods are those of [`Scene`].
pub trait Fire {
    fn hearth(&self) -> &Hearth;
    fn hearth_mut(&mut self) -> &mut Hearth;
    fn enter(&mut self, seed: u32, moment: &Moment);
    fn step(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound);
    fn cue(&mut self, cue: Cue) -> bool {
        self.hearth_mut().cue(cue)
    }
    fn has_leapt(&self) -> bool {
        false
    }
    /// Whether nothing in its model is moving.
    fn is_at_rest(&self) -> bool {
        true
    }
}

impl<F: Fire> Scene for F {
    fn enter(&mut self, seed: u32, moment: &Moment) {
        self.hearth_mut().enter(seed, moment);
        Fire::enter(self, seed, moment);
    }

    fn cue(&mut self, cue: Cue) -> bool {
        Fire::cue(self, cue)
    }

    fn step(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound) {
        Fire::step(self, dt, moment, view, sound);
    }

    fn is_still(&self) -> bool {
        self.hearth().is_still() && self.is_at_rest()
    }

    fn has_leapt(&self) -> bool {
        Fire::has_leapt(self)
    }

    fn forget(&mut self) {
        self.hearth_mut().rasterizer.forget();
    }

    fn paint_geometry(&mut self, view: &View, shade: &Shade, memory: &mut Memory, screen: &mut impl Screen) {
        self.hearth_mut().paint_geometry(view, shade, memory, screen);
    }

    fn retouch(&mut self, view: &View, part: Retouch, screen: &mut impl Screen) -> Option<usize> {
        self.hearth_mut().retouch(view, part, screen)
    }

    fn paint_fire(&self, view: &View, shade: &Shade, store: &[u16], screen: &mut impl Screen) {
        self.hearth().paint_fire(view, shade, store, screen);
    }
}
