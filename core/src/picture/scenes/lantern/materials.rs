//! What the lantern and the street are made of.

use super::ramps;
use crate::picture::ink::Ink;
use crate::picture::ink::Ramp::{self, Ash, Bone, Iron, MoonAsh, MoonBone, MoonIron};
use crate::picture::light::finish::{Bands, Finish, bands};

/// Its looks under the moon, in a small glow, and in the flame's full light.
const fn lit(moon: Bands, glow: Bands, flame: Bands) -> Finish {
    Finish::Lit([moon, glow, flame, flame])
}

/// The same, all on one ramp.
const fn levels(ramp: Ramp, moon: [u8; 4], glow: [u8; 4], flame: [u8; 4]) -> Finish {
    lit(bands(ramp, moon), bands(ramp, glow), bands(ramp, flame))
}

materials! {
    pale {
        WAX = lit(bands(MoonBone, [4, 5, 6, 7]), bands(Bone, [3, 4, 5, 5]), bands(Bone, [4, 5, 5, 6]));
        /// The wick.
        SOOT = Finish::flat(Ink::new(Bone, 2));
        /// Iron that is seen against the panes.
        BAR = lit(bands(MoonIron, [4, 4, 5, 6]), bands(Iron, [0, 1, 1, 2]), bands(Iron, [0, 1, 1, 3]));
        /// A hole in the lantern's roof.
        VENT = lit(bands(MoonIron, [0; 4]), bands(ramps::GLASS, [4; 4]), bands(ramps::GLASS, [7; 4]));
        /// With a white rim, walls would vie with the lantern in 1 bit.
        PLASTER = levels(ramps::WALL, [1, 2, 3, 3], [1, 2, 3, 3], [1, 3, 4, 5]);
        LIT_WINDOW = Finish::flat(Ink::new(ramps::LAMPLIGHT, 6));
        /// Doors and the bars of windows.
        TIMBER = Finish::flat(Ink::new(ramps::WALL, 0));
    }
    dark {
        IRON = lit(bands(MoonIron, [1, 2, 4, 6]), bands(Iron, [1, 2, 3, 5]), bands(Iron, [2, 3, 4, 6]));
        PANE = levels(ramps::GLASS, [0, 0, 1, 1], [2, 3, 3, 3], [4, 4, 5, 6]);
        WOOD = lit(bands(MoonAsh, [2, 3, 5, 7]), bands(Ash, [1, 2, 3, 5]), bands(Ash, [2, 3, 4, 6]));
        SLATE = Finish::on_ramps([ramps::NIGHT; 4], [1, 2, 3, 4]);
        STONE = levels(ramps::WALL, [1, 2, 4, 5], [1, 2, 4, 5], [2, 4, 6, 7]);
    }
}
