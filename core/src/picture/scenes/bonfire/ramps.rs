//! The shrine's colours, and their patterns in 1 bit.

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
            [0, 0, 1, 4, 4, 8, 16, 16];
    }
}

pub const SKY: sky::Ramps = sky::Ramps { night: NIGHT, twilight: TWILIGHT, dawn: DAWN };
