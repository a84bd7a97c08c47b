//! A scene's table of materials.

use super::finish::{ASH_RAMPS, FLOOR_RAMPS};
use super::glow::PULSES;
use super::{Finish, Glow, Inks};
use crate::picture::ink::Ink;
use crate::picture::surface::{Material, Surface};
use core::array::from_fn;

/// Declares a scene's materials: a constant for each, and `MATERIALS`, the table of their finishes.
/// Too many of either kind fail the build.
macro_rules! materials {
    ($($kind:ident { $($(#[$about:meta])* $name:ident = $finish:expr;)* })*) => {
        $(materials!(@number $kind, 0, $($(#[$about])* $name)*);)*

        pub static MATERIALS: $crate::picture::light::Materials = $crate::picture::light::Materials::new(&[$($(($name, $finish),)*)*]);
    };
    (@number $kind:ident, $index:expr,) => {};
    (@number $kind:ident, $index:expr, $(#[$about:meta])* $name:ident $($rest:tt)*) => {
        $(#[$about])*
        pub const $name: $crate::picture::surface::Material = $crate::picture::surface::Material::$kind($index);
        materials!(@number $kind, $index + 1, $($rest)*);
    };
}

const MOST: usize = Material::MAX_PALE + Material::MAX_DARK;

/// How each of a scene's materials looks.
#[derive(Clone, Copy)]
pub struct Materials {
    entries: [(Material, Finish); MOST],
    count: usize,
}

impl Materials {
    pub const fn new(listed: &[(Material, Finish)]) -> Self {
        let mut entries = [(Material::NONE, Finish::Smouldering); MOST];
        entries.split_at_mut(listed.len()).0.copy_from_slice(listed);
        Self { entries, count: listed.len() }
    }

    /// Changes a material's look. That needs no new geometry, so it can be done on any frame.
    pub fn set(&mut self, material: Material, finish: Finish) {
        let entry = self.entries[..self.count].iter_mut().find(|entry| entry.0 == material);
        debug_assert!(entry.is_some(), "the material is another scene's");
        if let Some(entry) = entry {
            entry.1 = finish;
        }
    }

    /// Sets the ink of every surface, as it is in this light.
    #[inline(never)]
    pub fn fill(&self, glow: &Glow, inks: &mut Inks) {
        let tones: [usize; Ink::LEVELS] = from_fn(|level| glow.tone(level) as usize);
        let embers: [_; PULSES] = from_fn(|group| glow.embers(group));
        let mut set = |surface: Surface, ink: Ink| inks[surface.index()] = ink;

        set(Surface::NOTHING, Ink::CLEAR);
        set(Surface::OUTLINE, Ink::OUTLINE);
        set(Surface::RIM, Ink::RIM);
        for (level, tone) in (0..).zip(tones) {
            set(Surface::floor(level), Ink::new(FLOOR_RAMPS[tone], level));
            set(Surface::ash(level), Ink::new(ASH_RAMPS[tone], level));
        }
        set(Surface::ember(0), embers[0].dead);
        for kind in 1..=PULSES {
            set(Surface::ember(kind as u8), embers[kind % PULSES].dull);
            set(Surface::ember((kind + PULSES) as u8), embers[kind % PULSES].bright);
        }
        set(Surface::BARE, Ink::CLEAR);

        for (material, finish) in &self.entries[..self.count] {
            for band in 0..Material::BANDS {
                // A solid's darkest band has as much light as the floor's second level.
                let level = band + 1;
                let ink = match finish {
                    Finish::Lit(by_tone) => by_tone[tones[level]][band],
                    Finish::Smouldering => embers[level % PULSES].crack,
                };
                set(material.surface(band as u8), ink);
            }
        }
    }
}
