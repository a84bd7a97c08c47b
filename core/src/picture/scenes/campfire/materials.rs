//! What the logs, the stones and the clearing are made of.

use super::ramps;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::light::Materials;
use crate::picture::light::finish::{self, Finish, bands};

materials! {
    pale {
        /// Wood that has burnt white.
        WHITE_ASH = finish::BONE;
        /// The cut end of a log.
        HEARTWOOD = Finish::Lit([
            bands(Ramp::MoonBone, [5, 5, 6, 6]),
            bands(ramps::HEARTWOOD, [3, 4, 5, 6]),
            bands(ramps::HEARTWOOD, [4, 5, 6, 7]),
            bands(ramps::HEARTWOOD, [4, 5, 6, 7]),
        ]);
        /// A split in charred wood, through which the heat shows.
        CRACK = Finish::Smouldering;
    }
    dark {
        COAL = finish::COAL;
        STONE = Finish::Lit([
            bands(Ramp::MoonAsh, [2, 3, 5, 7]),
            bands(Ramp::DuskAsh, [2, 3, 5, 7]),
            bands(ramps::STONE, [3, 4, 5, 6]),
            bands(ramps::STONE, [3, 4, 5, 7]),
        ]);
        BARK = bark(ramps::OAK);
        /// A raised plate of bark.
        PLATE = plate(ramps::OAK);
        /// The wood of trees and poles, which is the same whatever is burnt.
        TIMBER = Finish::Lit([
            bands(Ramp::MoonIron, [1, 1, 2, 3]),
            bands(ramps::OAK, [1, 2, 2, 3]),
            bands(ramps::OAK, [1, 2, 3, 5]),
            bands(ramps::OAK, [1, 2, 3, 5]),
        ]);
        NEEDLES = Finish::Lit([
            bands(ramps::NEEDLES, [1, 2, 3, 3]),
            bands(ramps::NEEDLES, [1, 2, 3, 4]),
            bands(ramps::NEEDLES, [2, 3, 5, 6]),
            bands(ramps::NEEDLES, [2, 3, 5, 6]),
        ]);
        CANVAS = Finish::Lit([
            bands(Ramp::MoonAsh, [1, 2, 3, 5]),
            bands(Ramp::DuskAsh, [2, 3, 4, 6]),
            bands(ramps::CANVAS, [2, 3, 4, 5]),
            bands(ramps::CANVAS, [2, 3, 4, 5]),
        ]);
        /// The inside of the tent.
        DARKNESS = Finish::flat(Ink::OUTLINE);
        BLANKET = Finish::Lit([
            bands(Ramp::MoonIron, [1, 2, 3, 4]),
            bands(ramps::CHERRY, [2, 2, 3, 4]),
            bands(ramps::CHERRY, [2, 3, 4, 5]),
            bands(ramps::CHERRY, [2, 3, 4, 5]),
        ]);
    }
}

const fn bark(ramp: Ramp) -> Finish {
    match ramp {
        ramps::BIRCH => Finish::cold_and_warm(bands(Ramp::MoonBone, [3, 5, 6, 7]), bands(ramp, [2, 3, 4, 6])),
        _ => Finish::cold_and_warm(bands(Ramp::MoonIron, [1, 2, 4, 5]), bands(ramp, [2, 3, 4, 6])),
    }
}

const fn plate(ramp: Ramp) -> Finish {
    Finish::cold_and_warm(bands(Ramp::MoonIron, [3, 4, 5, 6]), bands(ramp, [4, 5, 6, 7]))
}

/// Gives the logs the bark that is on this ramp.
pub fn set_bark(materials: &mut Materials, ramp: Ramp) {
    materials.set(BARK, bark(ramp));
    materials.set(PLATE, plate(ramp));
}
