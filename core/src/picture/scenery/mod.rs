//! What lies behind every solid: a scene's ground, and the far layer beyond it.
//!
//! Nothing can be behind them, so they skip the G-buffer and go straight to the screen.

mod far;
#[cfg(test)]
mod fixture;
mod floor;
mod ground;
mod halo;
mod panorama;
#[cfg(test)]
mod tests;

pub use ground::{Course, Ground, Ring};
pub use halo::Halo;
pub use panorama::{Layer, Panorama, Shift, Silhouette, Tint};

use crate::num::Vec3;
use crate::picture::camera::View;
use crate::picture::ink::Ink;
use crate::picture::light::Inks;
use crate::picture::screen::Screen;
use crate::picture::shade::Shaded;

/// A scene's ground and panorama, and how the panorama looks just now.
#[derive(Clone)]
pub struct Scenery {
    ground: &'static Ground,
    panorama: Option<&'static Panorama>,
    inks: [Ink; Tint::COUNT],
    shifts: [Shift; Panorama::MAX_LAYERS],
    halo: Halo,
    /// The middle of the ground's rings of light.
    pool: Vec3,
    has_changed: bool,
}

impl Scenery {
    /// This ground, in the empty night.
    pub const fn new(ground: &'static Ground) -> Self {
        Self {
            ground,
            panorama: None,
            inks: [Ink::CLEAR; Tint::COUNT],
            shifts: [Shift::NONE; Panorama::MAX_LAYERS],
            halo: Halo::NONE,
            pool: Vec3::ZERO,
            has_changed: false,
        }
    }

    /// Whether a picture that was painted before the last [`Scenery::note_painted`] is out of date.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    pub fn note_painted(&mut self) {
        if self.has_changed {
            self.has_changed = false;
        }
    }

    /// Adds the panorama's inks to the table of surfaces, so that the banner's shade falls on them too.
    pub fn fill(&self, inks: &mut Inks) {
        if self.panorama.is_some() {
            inks[Tint::PLACES].copy_from_slice(&self.inks);
        }
    }

    /// Paints every pixel.
    pub fn paint(&self, view: &View, screen: &mut impl Screen, inks: &Shaded<Inks>) {
        match self.panorama {
            Some(panorama) => {
                far::sky(panorama, view, screen, inks);
                self.halo.paint(view, screen, inks);
                far::layers(panorama, &self.shifts, view, screen, inks);
                floor::paint(self.ground, self.pool, view, screen, inks);
            }
            None => floor::paint_in_the_night(self.ground, self.pool, view, screen, inks),
        }
    }

    pub fn has_panorama(&self) -> bool {
        self.panorama.is_some()
    }

    #[cfg(test)]
    pub fn ink(&self, tint: Tint) -> Ink {
        self.inks[tint.index()]
    }

    /// The same, in front of a panorama. Nothing of that shows until its tints are given inks.
    pub const fn before(self, panorama: &'static Panorama) -> Self {
        Self { panorama: Some(panorama), ..self }
    }

    /// Gives a tint its ink. [`Ink::CLEAR`] hides whatever has the tint.
    pub fn set_ink(&mut self, tint: Tint, ink: Ink) {
        if self.inks[tint.index()] != ink {
            self.inks[tint.index()] = ink;
            self.has_changed = true;
        }
    }

    /// Sets the glow that lies over the sky.
    pub fn set_halo(&mut self, halo: Halo) {
        if self.halo != halo {
            self.halo = halo;
            self.has_changed = true;
        }
    }

    /// Moves the ground's rings of light to centre on this point of it. Its paving stays where it is.
    pub fn move_pool(&mut self, centre: Vec3) {
        if self.pool != centre {
            self.pool = centre;
            self.has_changed = true;
        }
    }

    /// Moves one of the panorama's layers from where it was drawn, as the moon crosses or mist drifts.
    pub fn shift<const LAYER: usize>(&mut self, shift: Shift) {
        const { assert!(LAYER < Panorama::MAX_LAYERS) };
        if self.shifts[LAYER] != shift {
            self.shifts[LAYER] = shift;
            self.has_changed = true;
        }
    }
}
