//! What a scene must do to burn on the hearth.

use super::Hearth;
use crate::picture::camera::View;
use crate::picture::palette::Palette;
use crate::picture::raster::Kept;
use crate::picture::scenes::{Cue, Moment};
use crate::picture::screen::Screen;
use crate::sound::Sound;
use crate::time::Millis;

/// A 3D fire. It is lent the one [`Hearth`] while it is showing: it builds its model there and says where fuel burns,
/// and the hearth does the rest. Besides these, it has a `const fn new()`, so that it is never built on the stack.
pub trait Fire {
    /// How its inks look. A scene with ramps of its own declares them with `ramps!`.
    const PALETTE: &Palette = &Palette::SHARED;

    /// Takes over a hearth that has been swept, looking as if it had been there all along.
    fn enter(&mut self, hearth: &mut Hearth, seed: u32, moment: &Moment);

    /// Moves on, and has the hearth [step](Hearth::step) too.
    fn step(&mut self, hearth: &mut Hearth, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound);

    /// Says whether it had a use for the cue.
    fn cue(&mut self, hearth: &mut Hearth, cue: Cue) -> bool {
        hearth.cue(cue)
    }

    /// Whether the last step made up for much lost time, which is a frame's work in itself on the Playdate.
    fn has_caught_up(&self) -> bool {
        false
    }

    /// Whether nothing in its model is moving.
    fn is_at_rest(&self) -> bool {
        true
    }

    /// Paints any particles of its own, over the geometry in `kept` and behind the flames.
    fn paint_particles(&self, _view: &View, _kept: &Kept, _screen: &mut impl Screen) {}
}
