//! The town beyond the street: roofs, chimneys and spires in three ranks, with mist between them.

use super::ramps::{GLASS, LAMPLIGHT};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::ink::{Ink, Ramp};
use crate::picture::scenery::{Halo, Layer, Panorama, Scenery, Silhouette, Tint};
use crate::picture::scenes::sky::tints::{DEEP_MIST, MIDDLE, MIST, NEAR};
use crate::picture::scenes::sky::{self, BANDS};
use core::ops::Range;

const OUTER_HALO: Tint = Tint::new(20);
const INNER_HALO: Tint = Tint::new(21);
const STREET: Tint = Tint::new(22);
/// A lamp that is dim enough to pass behind the clock.
const WINDOW: Tint = Tint::new(23);

/// Windows under two pixels wide are left out.
const WINDOWS_MIN_UNIT_PX: u8 = 14;

/// So many alike, evenly spread all the way round. Rows with different counts never fall into step.
#[derive(Clone, Copy)]
struct Row {
    first: i32,
    count: u8,
    tint: Tint,
}

impl Row {
    /// Each part is so many tenths of a degree left of the middle of its building.
    const fn block(self, left: i32, heights: Range<Fx>, width: Fx) -> Silhouette {
        let bearing = Angle(Angle::degrees(self.first).0 + Angle::degrees(left).0 / 10);
        Silhouette::block(bearing, heights, width, self.tint)
            .repeated(self.count, Angle(Angle::TURN.0 / self.count as i32))
    }

    const fn walls(self, eaves: Fx, width: Fx) -> Silhouette {
        self.block(0, Fx::ZERO..eaves, width)
    }

    const fn roof(self, heights: Range<Fx>, width: Fx, ridge: Fx) -> Silhouette {
        self.block(0, heights, width).tapered(ridge)
    }

    const fn window(self, left: i32, sill: Fx, width: Fx) -> Silhouette {
        let heights = sill..sill.strict_add(width.strict_mul(fx!(1.5)));
        Self { tint: WINDOW, ..self }.block(left, heights, width).detail(WINDOWS_MIN_UNIT_PX)
    }

    /// A bank of mist.
    const fn bank(self, heights: Range<Fx>, width: Fx) -> Silhouette {
        self.block(0, heights, width).tapered(width.strict_mul(fx!(0.75)))
    }
}

const FAR_ROOFS: Row = Row { first: 4, count: 29, tint: DEEP_MIST };
const STEEPLES: Row = Row { first: 199, count: 5, tint: DEEP_MIST };
const TOWERS: Row = Row { first: 163, count: 3, tint: DEEP_MIST };

const SKYLINE: Layer = Layer::new(
    40,
    &[
        FAR_ROOFS.roof(fx!(0.34)..fx!(0.62), fx!(1.1), fx!(0.2)),
        STEEPLES.block(0, fx!(0.22)..fx!(0.68), fx!(0.2)),
        STEEPLES.roof(fx!(0.68)..fx!(1.15), fx!(0.24), fx!(0)),
        TOWERS.block(0, fx!(0.22)..fx!(0.85), fx!(0.34)),
        TOWERS.roof(fx!(0.85)..fx!(1.0), fx!(0.44), fx!(0.06)),
        TOWERS.window(0, fx!(0.66), fx!(0.07)),
        Silhouette::belt(fx!(-0.2)..fx!(0.36), MIST),
    ],
);

const GABLES: Row = Row { first: 10, count: 13, tint: MIDDLE };
const TERRACES: Row = Row { first: 0, count: 8, tint: MIDDLE };

const NEXT_STREET: Layer = Layer::new(
    16,
    &[
        GABLES.walls(fx!(0.3), fx!(0.56)),
        GABLES.roof(fx!(0.3)..fx!(0.62), fx!(0.68), fx!(0)),
        TERRACES.walls(fx!(0.24), fx!(1.1)),
        TERRACES.roof(fx!(0.24)..fx!(0.44), fx!(1.24), fx!(0.86)),
        TERRACES.block(35, fx!(0.44)..fx!(0.58), fx!(0.09)),
        TERRACES.window(-30, fx!(0.15), fx!(0.06)),
        Row { first: 7, count: 9, tint: DEEP_MIST }.bank(fx!(0.06)..fx!(0.12), fx!(2.2)),
        Silhouette::belt(fx!(-0.25)..fx!(0.06), DEEP_MIST),
    ],
);

const TALL_HOUSES: Row = Row { first: 212, count: 5, tint: NEAR };
const COTTAGES: Row = Row { first: 158, count: 4, tint: NEAR };

const THIS_STREET: Layer = Layer::new(
    8,
    &[
        TALL_HOUSES.block(0, fx!(-0.14)..fx!(0.46), fx!(0.7)),
        TALL_HOUSES.roof(fx!(0.46)..fx!(0.9), fx!(0.86), fx!(0)).leaning(fx!(0.03)),
        TALL_HOUSES.block(-36, fx!(0.6)..fx!(0.88), fx!(0.11)),
        COTTAGES.block(0, fx!(-0.14)..fx!(0.22), fx!(1.0)),
        COTTAGES.roof(fx!(0.34)..fx!(0.62), fx!(1.16), fx!(0.6)),
        COTTAGES.block(30, fx!(0.52)..fx!(0.68), fx!(0.12)),
        TALL_HOUSES.window(0, fx!(0.4), fx!(0.09)),
        TALL_HOUSES.window(26, fx!(0.1), fx!(0.09)),
        COTTAGES.window(-36, fx!(0.02), fx!(0.09)),
        Silhouette::belt(fx!(-0.4)..fx!(-0.12), STREET),
        Row { first: 25, count: 7, tint: DEEP_MIST }.bank(fx!(-0.12)..fx!(-0.07), fx!(1.9)),
        Row { first: 0, count: 6, tint: MIDDLE }.bank(fx!(-0.24)..fx!(-0.19), fx!(1.7)),
    ],
);

/// The street runs on to the foot of the picture.
const SKY_AND_STREET: &[(Fx, Tint)] = &[BANDS[0], BANDS[1], BANDS[2], BANDS[3], (fx!(-0.2), STREET)];

pub static PANORAMA: Panorama =
    Panorama::new(sky::ZENITH, SKY_AND_STREET, &[sky::STARS, sky::MOON, sky::SUN, SKYLINE, NEXT_STREET, THIS_STREET]);

/// Gives their inks to the tints that the sky does not colour.
pub fn colour(scenery: &mut Scenery) {
    scenery.set_ink(OUTER_HALO, Ink::new(GLASS, 2));
    scenery.set_ink(INNER_HALO, Ink::new(GLASS, 3));
    scenery.set_ink(STREET, Ink::new(Ramp::Floor, 1));
    scenery.set_ink(WINDOW, Ink::new(LAMPLIGHT, 5));
}

/// Lights the mist round the lantern, which is this bright.
pub fn light_the_mist(scenery: &mut Scenery, centre: Vec3, brightness: Fx) {
    let discs: &[_] = match brightness {
        _ if brightness > fx!(0.6) => &[(fx!(1.2), OUTER_HALO), (fx!(0.92), INNER_HALO)],
        _ if brightness > fx!(0.1) => &[(fx!(0.85), OUTER_HALO)],
        _ => &[],
    };
    scenery.set_halo(Halo { centre, discs });
}
