//! How the wanderer's clothes take the light.

use super::ramps::{HIDE, MOON_WOOL, WOOL};
use crate::picture::ink::Ramp;
use crate::picture::light::finish::{Finish, bands};

/// The mantle is this many shades lighter than the cloak.
pub const MANTLE_SHADE: u8 = 1;

/// The cloak's wool, this many shades lighter.
pub const fn wool(shade: u8) -> Finish {
    let levels = [3 + shade, 4 + shade, 5 + shade, 6 + shade];
    Finish::on_ramps([MOON_WOOL, MOON_WOOL, WOOL, WOOL], levels)
}

/// It stands out from the shoulders in any light, since it is what makes the figure a person.
pub const HOOD: Finish = Finish::Lit([
    bands(MOON_WOOL, [5, 6, 7, 7]),
    bands(MOON_WOOL, [5, 6, 7, 7]),
    bands(WOOL, [5, 5, 6, 7]),
    bands(WOOL, [5, 5, 6, 7]),
]);

pub const LEATHER: Finish = Finish::Lit([
    bands(HIDE, [2, 3, 3, 4]),
    bands(HIDE, [3, 4, 5, 6]),
    bands(HIDE, [3, 4, 5, 6]),
    bands(HIDE, [3, 4, 5, 7]),
]);

/// It keeps the moon's colour by the fire, or it would look like skin.
pub const STEEL: Finish =
    Finish::cold_and_warm(bands(Ramp::MoonIron, [3, 4, 5, 6]), bands(Ramp::MoonIron, [4, 5, 6, 7]));
