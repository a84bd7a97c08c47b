//! The ramp of hot things that have no outline: the torus and the Doom fire. It has the colours of a flame,
//! but in 1 bit it only ever grows whiter.

use crate::picture::ink::Ramp;
use crate::picture::palette::Palette;

ramps! {
    own {
        HEAT = Palette::SHARED.colours_of(Ramp::Flame), [0, 0, 1, 8, 12, 16, 16, 16];
    }
}
