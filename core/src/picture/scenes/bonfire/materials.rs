//! What the sword and the bones are made of.

use super::cloth;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::light::finish::{self, Finish, bands};

const CHARRED: [u8; 4] = [1, 2, 3, 5];

materials! {
    pale {
        BONE = finish::BONE;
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
        MANTLE = cloth::wool(cloth::MANTLE_SHADE);
        /// Between those two. It takes the ink of each in turn as the wanderer breathes.
        FOLD = cloth::wool(0);
        /// The dark inside the hood.
        FACE = Finish::flat(Ink::OUTLINE);
        COAL = finish::COAL;
        IRON = finish::IRON;
        WARM_IRON = finish::WARM_IRON;
        HOT_IRON = finish::HOT_IRON;
    }
}
