//! What is in the sky.

use super::tints::*;
use crate::num::{Angle, Fx};
use crate::picture::scenery::{Layer, Silhouette, Tint};

/// Far enough that nothing is farther.
const DISTANCE: i32 = 1000;
/// The camera at home faces 180°. The moon keeps right of the fire, and the sun stays under the clock.
pub(super) const MOON_RISES: Angle = Angle::degrees(174);
const SUN_RISES: Angle = Angle::degrees(188);

/// The sky below the zenith. Under the horizon it is mist.
pub const BANDS: &[(Fx, Tint)] = &[
    (fx!(1.5), HIGH),
    (fx!(1.05), HALFWAY),
    (fx!(0.66), LOW),
    (fx!(0.4), HORIZON),
    (fx!(0), MIST),
    (fx!(-1.25), DEEP_MIST),
];

/// A row of long, thin clouds, which break the edge between two bands.
const fn streaks(bearing: i32, foot: Fx, width: Fx, count: u8, tint: Tint) -> Silhouette {
    Silhouette::block(Angle::degrees(bearing), foot..foot.strict_add(fx!(0.045)), width, tint)
        .tapered(width.strict_mul(fx!(0.7)))
        .all_round(count)
}

pub const STARS: Layer = Layer::new(
    DISTANCE,
    &[
        streaks(3, fx!(1.5), fx!(2.2), 9, HIGH),
        streaks(20, fx!(1.05), fx!(1.9), 11, HALFWAY),
        streaks(9, fx!(1.14), fx!(1.1), 7, HALFWAY).detail(18),
        streaks(12, fx!(0.66), fx!(1.6), 13, LOW),
        streaks(0, fx!(0.54), fx!(1.3), 11, HORIZON).detail(18),
        streaks(17, fx!(0.4), fx!(1.7), 12, HORIZON),
        Silhouette::specks(110, fx!(0.75)..fx!(2.8), FAINT_STAR).detail(16),
        Silhouette::specks(70, fx!(0.9)..fx!(2.8), BRIGHT_STAR),
    ],
);

pub const MOON: Layer = Layer::new(
    DISTANCE,
    &[
        Silhouette::disc(MOON_RISES, fx!(1.3)..fx!(1.76), fx!(0.46), MOON_DARK),
        Silhouette::crescent(MOON_RISES, fx!(1.3)..fx!(1.76), fx!(0.46), MOON_LIT),
    ],
);

/// Before it rises it lies as much as 0.3 under the horizon, where the land must cover it.
pub const SUN: Layer = Layer::new(
    DISTANCE,
    &[
        Silhouette::dome(SUN_RISES, fx!(0)..fx!(0.8), fx!(3.4), OUTER_GLOW),
        Silhouette::dome(SUN_RISES, fx!(0)..fx!(0.68), fx!(1.7), INNER_GLOW),
        Silhouette::disc(SUN_RISES, fx!(0.06)..fx!(0.56), fx!(0.5), SUN_DISC),
    ],
);
