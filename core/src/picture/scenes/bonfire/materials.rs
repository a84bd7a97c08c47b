//! What the sword and the bones are made of.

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
    }
    dark {
        COAL = finish::COAL;
        IRON = finish::IRON;
        WARM_IRON = finish::WARM_IRON;
        HOT_IRON = finish::HOT_IRON;
    }
}
