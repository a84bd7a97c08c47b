//! The colours of stone, of each wood and of the forest, and their patterns in 1 bit.

use crate::picture::ink::Ramp;
use crate::picture::scenes::sky::{self, colours};

pub const SKY: sky::Ramps = sky::Ramps { night: NIGHT, twilight: TWILIGHT, dawn: DAWN };

/// There is no iron here, so two of the barks take its ramps.
pub const OAK: Ramp = Ramp::Iron;
pub const CHERRY: Ramp = Ramp::HotIron;

ramps! {
    own {
        NIGHT = colours::NIGHT, colours::NIGHT_PATTERNS;
        TWILIGHT = colours::TWILIGHT, colours::TWILIGHT_PATTERNS;
        DAWN = colours::DAWN, colours::DAWN_PATTERNS;
        STONE =
            [0x0c0810, 0x1a1422, 0x282034, 0x3a2838, 0x644048, 0xa0664c, 0xd89050, 0xeca85c],
            [0, 0, 0, 2, 4, 8, 16, 16];
        HEARTWOOD =
            [0x10080f, 0x24141a, 0x3a2220, 0x684030, 0x8c5c3a, 0xb07e4a, 0xd2a060, 0xecc27c],
            [0, 0, 0, 8, 12, 16, 16, 16];
        PINE =
            [0x0c060a, 0x1e0e14, 0x3a1a1c, 0x5a2820, 0x843c22, 0xa85026, 0xcc6e2c, 0xec963c],
            [0, 0, 0, 0, 4, 8, 8, 12];
        BIRCH =
            [0x10080f, 0x24141e, 0x503842, 0x98746a, 0xd4ac88, 0xe4c094, 0xf8dca8, 0xfcf0d4],
            [0, 0, 4, 8, 12, 12, 16, 16];
        NEEDLES =
            [0x050a10, 0x08121a, 0x0b1820, 0x10242a, 0x1e2a28, 0x1c3228, 0x384426, 0x6c642c],
            [0, 0, 0, 0, 1, 2, 4, 4];
        CANVAS =
            [0x0c0810, 0x1a1220, 0x2c2030, 0x443038, 0x6a4a3c, 0x986a42, 0xb8844c, 0xd09c58],
            [0, 0, 0, 1, 2, 4, 8, 8];
    }
    shared {
        Iron =
            [0x0c060a, 0x1c1016, 0x341c1e, 0x502c22, 0x744026, 0x94562c, 0xbc7434, 0xe09c48],
            [0, 0, 0, 0, 4, 8, 8, 12];
        HotIron =
            [0x0c050a, 0x1c0a16, 0x36121e, 0x541c26, 0x782a2a, 0x9c3c30, 0xc05838, 0xe08048],
            [0, 0, 0, 0, 4, 8, 8, 12];
        // Levels 1, 6 and 7 are grass, from the shadows in toward the fire.
        MoonFloor =
            [0x070610, 0x091218, 0x0d0c1a, 0x101020, 0x15162a, 0x1b1e35, 0x0c1820, 0x101e28],
            [0, 0, 0, 0, 1, 1, 0, 0];
        DuskFloor =
            [0x07050d, 0x091218, 0x0f0915, 0x140a18, 0x1e0d1c, 0x2e1220, 0x0d171a, 0x161a1c],
            [0, 0, 0, 0, 1, 1, 0, 0];
        Floor =
            [0x09050e, 0x091218, 0x150c1b, 0x251323, 0x422a22, 0x623826, 0x121e1c, 0x262a1e],
            [0, 0, 0, 1, 1, 2, 0, 0];
        FlareFloor =
            [0x09050e, 0x091218, 0x180e1d, 0x2b1625, 0x482e23, 0x6c3e28, 0x121e1c, 0x262a1e],
            [0, 0, 0, 1, 1, 2, 0, 0];
    }
}
