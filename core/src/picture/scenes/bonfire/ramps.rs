//! The shrine's colours, and their patterns in 1 bit.

use super::ground::BRINK;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::palette::Palette;
use crate::picture::scenes::sky::{self, colours};

ramps! {
    own {
        NIGHT = colours::NIGHT, colours::NIGHT_PATTERNS;
        TWILIGHT = colours::TWILIGHT, colours::TWILIGHT_PATTERNS;
        DAWN = colours::DAWN, colours::DAWN_PATTERNS;
        /// The wanderer's cloak, by firelight and in dimmer light.
        WOOL =
            [0x070a10, 0x0d141c, 0x121e28, 0x1a323c, 0x244a4c, 0x34665a, 0x548464, 0x8ca66c],
            [0, 0, 0, 1, 2, 4, 8, 8];
        MOON_WOOL =
            [0x070810, 0x0c101c, 0x101828, 0x16263a, 0x1e3648, 0x2a4a58, 0x3c626c, 0x588084],
            [0, 0, 0, 0, 1, 2, 4, 8];
        HIDE =
            [0x0c070c, 0x1a1018, 0x2c1c24, 0x46292a, 0x643e30, 0x8a5a38, 0xb88448, 0xd09c54],
            [0, 0, 2, 4, 8, 8, 16, 16];
        STONE =
            [0x0a0712, 0x1a1628, 0x28223a, 0x3c3048, 0x564050, 0x785654, 0x9c7058, 0xbc8c62],
            [0, 0, 0, 0, 1, 2, 4, 8];
        /// The blade, as it glows.
        HEAT =
            [0x12040a, 0x300a14, 0x5c1018, 0x8c161c, 0xc4201c, 0xf04a1c, 0xff8c30, 0xffd070],
            [0, 0, 1, 4, 8, 8, 8, 12];
    }
    shared {
        MoonFloor = floor(Ramp::MoonFloor, 0x4a5678), FLOOR_PATTERNS;
        DuskFloor = floor(Ramp::DuskFloor, 0x584660), FLOOR_PATTERNS;
        Floor = floor(Ramp::Floor, 0x70566a), FLOOR_PATTERNS;
        Ash = shared(Ramp::Ash), ASH_PATTERNS;
        FlareAsh = shared(Ramp::FlareAsh), ASH_PATTERNS;
        FlareFloor = floor(Ramp::FlareFloor, 0x785c6c), FLOOR_PATTERNS;
    }
}

/// The floor is all but black in 1 bit, so that the ash stands out as a heap. The brink is white.
const FLOOR_PATTERNS: [u8; Ink::LEVELS] = [0, 0, 0, 0, 1, 1, 1, 16];

/// Lit ash is one even tone, in which only pores and shadows are dark.
const ASH_PATTERNS: [u8; Ink::LEVELS] = [0, 0, 2, 4, 4, 4, 4, 8];

/// The colours that a shared ramp has in other scenes.
const fn shared(ramp: Ramp) -> [u32; Ink::LEVELS] {
    let mut colours = [0; Ink::LEVELS];
    let mut level = 0;
    while level < Ink::LEVELS {
        colours[level] = Palette::SHARED.colour(Ink::new(ramp, level as u8));
        level += 1;
    }
    colours
}

/// The colours of one of the floor's ramps, with this for the brink.
const fn floor(ramp: Ramp, brink: u32) -> [u32; Ink::LEVELS] {
    let mut colours = shared(ramp);
    colours[BRINK as usize] = brink;
    colours
}

pub const SKY: sky::Ramps = sky::Ramps { night: NIGHT, twilight: TWILIGHT, dawn: DAWN };
