//! How a material looks, and the looks that scenes share.

use super::glow::ByTone;
use crate::picture::ink::Ink;
use crate::picture::ink::Ramp::{self, *};
use crate::picture::surface::Material;

/// The ink of each band of a solid, from the side that faces away from the light to the side that faces it.
pub type Bands = [Ink; Material::BANDS];

/// How a material looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// It shows the light that falls on it: that of the moon, of embers, of the fire, and of the fire as it flares.
    Lit(ByTone<Bands>),
    /// It pulses with the fire's heat, and is black when that is out.
    Smouldering,
}

/// These levels of a ramp.
pub const fn bands(ramp: Ramp, [a, b, c, d]: [u8; Material::BANDS]) -> Bands {
    [Ink::new(ramp, a), Ink::new(ramp, b), Ink::new(ramp, c), Ink::new(ramp, d)]
}

impl Finish {
    /// The same levels, on a ramp for each light.
    pub const fn on_ramps([moon, dusk, fire, flare]: ByTone<Ramp>, levels: [u8; Material::BANDS]) -> Self {
        Self::Lit([bands(moon, levels), bands(dusk, levels), bands(fire, levels), bands(flare, levels)])
    }

    /// One look under the moon, and another in any firelight.
    pub const fn cold_and_warm(moon: Bands, fire: Bands) -> Self {
        Self::Lit([moon, fire, fire, fire])
    }

    /// One ink in any light, as of a hole or a lit window.
    pub const fn flat(ink: Ink) -> Self {
        Self::Lit([[ink; Material::BANDS]; 4])
    }
}

pub const FLOOR_RAMPS: ByTone<Ramp> = [MoonFloor, DuskFloor, Floor, FlareFloor];
pub const ASH_RAMPS: ByTone<Ramp> = [MoonAsh, DuskAsh, Ash, FlareAsh];

pub const BONE: Finish = Finish::on_ramps([MoonBone, DuskBone, Bone, FlareBone], [3, 5, 6, 7]);
pub const COAL: Finish = Finish::on_ramps(ASH_RAMPS, [1, 1, 2, 4]);

pub const IRON: Finish = Finish::Lit([
    bands(MoonIron, [1, 3, 5, 7]),
    bands(Iron, [1, 2, 4, 5]),
    bands(Iron, [1, 3, 5, 7]),
    bands(Iron, [1, 3, 5, 7]),
]);
