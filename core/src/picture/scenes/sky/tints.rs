//! What the sky colours, and how each thing looks as the night goes.

use super::Ramps;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::scenery::Tint;
use Tone::{Dawn, Hidden, Night, Shared, Twilight};

/// The bands of the sky, from the top down.
pub const ZENITH: Tint = Tint::new(0);
pub const HIGH: Tint = Tint::new(1);
pub const HALFWAY: Tint = Tint::new(2);
pub const LOW: Tint = Tint::new(3);
pub const HORIZON: Tint = Tint::new(4);

/// Land, from the farthest to the nearest. All of it is black in 1 bit, so it shows against mist or the low sky.
pub const FAR: Tint = Tint::new(5);
pub const MIDDLE: Tint = Tint::new(6);
pub const NEAR: Tint = Tint::new(7);
/// What catches the light of the sky, such as snow or a parapet.
pub const GLINT: Tint = Tint::new(8);
/// Mist in the open, and mist down in the shadows.
pub const MIST: Tint = Tint::new(9);
pub const DEEP_MIST: Tint = Tint::new(10);
/// A lamp in a far window, which is put out at dawn.
pub const WINDOW: Tint = Tint::new(11);

pub(super) const BRIGHT_STAR: Tint = Tint::new(12);
pub(super) const FAINT_STAR: Tint = Tint::new(13);
pub(super) const MOON_LIT: Tint = Tint::new(14);
pub(super) const MOON_DARK: Tint = Tint::new(15);
pub(super) const SUN_DISC: Tint = Tint::new(16);
pub(super) const INNER_GLOW: Tint = Tint::new(17);
pub(super) const OUTER_GLOW: Tint = Tint::new(18);
// A scene's own tints begin at 20.

/// Deep night, the small hours, twilight, first light and dawn.
pub(super) const LOOKS: usize = 5;

/// A level on one of the sky's ramps, or on a shared one.
#[derive(Clone, Copy)]
pub(super) enum Tone {
    Night(u8),
    Twilight(u8),
    Dawn(u8),
    Shared(Ink),
    Hidden,
}

impl Tone {
    pub fn ink(self, ramps: Ramps) -> Ink {
        match self {
            Night(level) => Ink::new(ramps.night, level),
            Twilight(level) => Ink::new(ramps.twilight, level),
            Dawn(level) => Ink::new(ramps.dawn, level),
            Shared(ink) => ink,
            Hidden => Ink::CLEAR,
        }
    }
}

const SILVER: Tone = Shared(Ink::new(Ramp::MoonBone, 7));
const GREY: Tone = Shared(Ink::new(Ramp::MoonBone, 6));
const DIM: Tone = Shared(Ink::new(Ramp::MoonAsh, 6));
const LAMP: Tone = Shared(Ink::new(Ramp::Gold, 4));
const SUNLIGHT: Tone = Shared(Ink::new(Ramp::Gold, 7));

pub(super) static TONES: [(Tint, [Tone; LOOKS]); 19] = [
    (ZENITH, [Night(1), Night(2), Twilight(1), Twilight(2), Twilight(3)]),
    (HIGH, [Night(2), Night(3), Twilight(2), Twilight(3), Dawn(1)]),
    (HALFWAY, [Night(3), Night(4), Twilight(3), Twilight(4), Dawn(2)]),
    (LOW, [Night(5), Night(5), Twilight(5), Dawn(3), Dawn(3)]),
    (HORIZON, [Night(6), Night(6), Twilight(6), Dawn(4), Dawn(5)]),
    (FAR, [Night(4), Night(4), Twilight(3), Twilight(4), Dawn(2)]),
    (MIDDLE, [Night(2), Night(2), Twilight(1), Twilight(2), Dawn(0)]),
    (NEAR, [Night(0), Night(0), Twilight(0), Twilight(0), Twilight(1)]),
    (GLINT, [Night(7), Night(7), Twilight(7), Twilight(7), Dawn(6)]),
    (MIST, [Night(6), Night(6), Night(6), Twilight(6), Dawn(4)]),
    (DEEP_MIST, [Night(5), Night(5), Night(5), Twilight(5), Dawn(3)]),
    (WINDOW, [LAMP, LAMP, LAMP, LAMP, Hidden]),
    (BRIGHT_STAR, [SILVER, SILVER, GREY, DIM, Hidden]),
    (FAINT_STAR, [DIM, DIM, Hidden, Hidden, Hidden]),
    (MOON_LIT, [SILVER, SILVER, SILVER, GREY, Hidden]),
    (MOON_DARK, [Night(2), Night(3), Twilight(2), Hidden, Hidden]),
    (SUN_DISC, [Hidden, Hidden, Hidden, SUNLIGHT, SUNLIGHT]),
    (INNER_GLOW, [Hidden, Hidden, Twilight(7), Dawn(5), Dawn(6)]),
    (OUTER_GLOW, [Hidden, Twilight(5), Twilight(6), Dawn(4), Dawn(5)]),
];
