//! What the sword, the bones and the ruins are made of.

use super::cloth;
use super::ramps::STONE;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::light::finish::{self, Finish, bands};
use crate::picture::surface::Material;

const BONE_RAMPS: [Ramp; 4] = [Ramp::MoonBone, Ramp::DuskBone, Ramp::Bone, Ramp::FlareBone];
const CHARRED: [u8; 4] = [1, 2, 3, 5];

/// Iron that the heat has not reached stays blue, so that it is never taken for hot.
pub const COLD_BLADE: Finish =
    Finish::cold_and_warm(bands(Ramp::MoonIron, [1, 3, 5, 7]), bands(Ramp::MoonIron, [1, 2, 3, 3]));
/// The lengths of the blade, from the ash up.
pub const BLADE: [Material; 9] = [BLADE_0, BLADE_1, BLADE_2, BLADE_3, BLADE_4, BLADE_5, BLADE_6, BLADE_7, BLADE_8];

const fn masonry(moon: [u8; 4], embers: [u8; 4], fire: [u8; 4]) -> Finish {
    Finish::Lit([bands(Ramp::MoonAsh, moon), bands(STONE, embers), bands(STONE, fire), bands(STONE, fire)])
}

materials! {
    pale {
        BONE = finish::BONE;
        /// Where ash and soot have worked into it.
        STAINED_BONE = Finish::on_ramps(BONE_RAMPS, [3, 4, 5, 5]);
        /// Bone that stands in the flames, and is dark against them.
        CHARRED_BONE = Finish::Lit([
            bands(Ramp::MoonBone, [3, 4, 5, 6]),
            bands(Ramp::DuskAsh, CHARRED),
            bands(Ramp::Ash, CHARRED),
            bands(Ramp::FlareAsh, CHARRED),
        ]);
        /// The inside of a skull.
        SOCKET = Finish::flat(Ink::OUTLINE);
        LEATHER = cloth::LEATHER;
        STEEL = cloth::STEEL;
    }
    dark {
        CLOAK = cloth::wool(0);
        HOOD = cloth::HOOD;
        MANTLE = cloth::wool(cloth::MANTLE_SHADE);
        /// Between the mantle and the cloak. It takes the ink of each in turn as the wanderer breathes.
        FOLD = cloth::wool(0);
        /// The dark inside the hood.
        FACE = Finish::flat(Ink::OUTLINE);
        COAL = finish::COAL;
        IRON = finish::IRON;
        MASONRY = masonry([1, 2, 3, 5], [1, 2, 3, 4], [2, 3, 5, 6]);
        WORN_MASONRY = masonry([1, 2, 2, 4], [1, 2, 2, 3], [1, 3, 4, 5]);
        BLADE_0 = COLD_BLADE;
        BLADE_1 = COLD_BLADE;
        BLADE_2 = COLD_BLADE;
        BLADE_3 = COLD_BLADE;
        BLADE_4 = COLD_BLADE;
        BLADE_5 = COLD_BLADE;
        BLADE_6 = COLD_BLADE;
        BLADE_7 = COLD_BLADE;
        BLADE_8 = COLD_BLADE;
    }
}
