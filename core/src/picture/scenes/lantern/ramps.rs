//! The colours of a street in violet light, and their patterns in 1 bit.

use crate::picture::ink::Ramp;
use crate::picture::palette::Palette;
use crate::picture::scenes::sky::{self, colours};

pub const SKY: sky::Ramps = sky::Ramps { night: NIGHT, twilight: TWILIGHT, dawn: DAWN };

ramps! {
    own {
        NIGHT = colours::NIGHT, colours::NIGHT_PATTERNS;
        TWILIGHT = colours::TWILIGHT, colours::TWILIGHT_PATTERNS;
        DAWN = colours::DAWN, colours::DAWN_PATTERNS;
        /// The panes, and the mist round them.
        GLASS =
            [0x0c0a1a, 0x1c1638, 0x221c4c, 0x30266a, 0x432c88, 0x5636a8, 0x6a44c4, 0x8058dc],
            [0, 0, 1, 1, 4, 4, 4, 8];
        /// In windows.
        LAMPLIGHT =
            [0x0a0814, 0x1c1420, 0x342020, 0x4c2e22, 0x643c24, 0x80502a, 0x986030, 0xb47838],
            [0, 0, 0, 2, 4, 8, 8, 12];
        /// Plaster and stone.
        WALL =
            [0x08060f, 0x100d1e, 0x18142c, 0x211b3a, 0x2c234a, 0x3a2e5e, 0x4c3c76, 0x645094],
            [0, 0, 0, 1, 1, 2, 4, 8];
    }
    shared {
        Flame =
            [0x100820, 0x1c1038, 0x2c1858, 0x9460f4, 0xb88cff, 0xdcc4ff, 0xf0e4ff, 0xfffaff],
            Palette::SHARED.patterns(Ramp::Flame);
        Ember =
            [0x100618, 0x1e0c2c, 0x321448, 0x4e1e6c, 0x702c94, 0x9840bc, 0xc064dc, 0xe8a4f4],
            Palette::SHARED.patterns(Ramp::Ember);
        MoonFloor =
            [0x08070f, 0x100e1e, 0x121122, 0x151528, 0x18192e, 0x1b1d34, 0x1b1d34, 0x1b1d34],
            [0, 0, 0, 0, 1, 1, 1, 1];
        DuskFloor =
            [0x08070f, 0x100e1e, 0x131024, 0x18132c, 0x1f1636, 0x281a42, 0x321e50, 0x321e50],
            [0, 0, 0, 0, 1, 1, 2, 2];
        Floor =
            [0x0b0918, 0x100e1e, 0x19152e, 0x241c42, 0x322658, 0x433272, 0x57418e, 0x6c52aa],
            [0, 0, 0, 1, 2, 4, 8, 8];
        FlareFloor =
            [0x0b0918, 0x100e1e, 0x1b1732, 0x281f48, 0x382a62, 0x4a387e, 0x60489c, 0x785cba],
            [0, 0, 0, 1, 2, 4, 8, 8];
        Iron =
            [0x07050e, 0x130f22, 0x1e1834, 0x2c2448, 0x3e3262, 0x584884, 0x7c66b0, 0xa890dc],
            [0, 0, 0, 0, 4, 4, 12, 16];
        Ash =
            [0x0c0812, 0x1c1222, 0x2c1c34, 0x402a4a, 0x583a64, 0x745084, 0x946ca8, 0xb890cc],
            [0, 0, 0, 2, 4, 8, 8, 12];
        Bone =
            [0x100c1c, 0x201a30, 0x382e4c, 0x6c5c84, 0x9484a8, 0xbcacc8, 0xdcd0dc, 0xf4ecec],
            [0, 0, 1, 8, 8, 12, 16, 16];
    }
}
