//! All that is seen beyond the clearing: hills, a wooded ridge, mist, and the edge of the forest.
//! Rows whose counts have no common factor never fall the same way twice, so no side looks like another.

use crate::num::{Angle, Fx};
use crate::picture::scenery::{Layer, Panorama, Silhouette, Tint};
use crate::picture::scenes::sky;
use crate::picture::scenes::sky::tints::{FAR, MIDDLE, MIST, NEAR};

pub static PANORAMA: Panorama = Panorama::new(
    sky::ZENITH,
    &BANDS,
    &[sky::STARS, sky::MOON, sky::SUN, Layer::new(60, HILLS), Layer::new(22, RIDGE), Layer::new(8, FOREST)],
);

/// The sky's, down to the forest floor. As a silhouette, that would paint half of the picture twice.
const BANDS: [(Fx, Tint); sky::BANDS.len() + 1] = {
    const FLOOR: Fx = fx!(-0.3);
    let mut bands = [(FLOOR, NEAR); _];
    let mut index = 0;
    while index < sky::BANDS.len() && sky::BANDS[index].0.to_bits() > FLOOR.to_bits() {
        bands[index] = sky::BANDS[index];
        index += 1;
    }
    bands
};

const fn all_round(silhouette: Silhouette, count: u8) -> Silhouette {
    silhouette.repeated(count, Angle(Angle::TURN.0 / count as i32))
}

const fn at(bearing: i32) -> Angle {
    Angle::degrees(bearing)
}

const HILLS: &[Silhouette] = &[
    all_round(Silhouette::dome(at(163), fx!(0.1)..fx!(0.62), fx!(3.4), FAR), 5),
    all_round(Silhouette::block(at(206), fx!(0.1)..fx!(0.5), fx!(4), FAR).tapered(fx!(0.5)).leaning(fx!(-0.3)), 7),
    Silhouette::belt(fx!(0)..fx!(0.22), FAR),
];

const RIDGE: &[Silhouette] = &[
    all_round(Silhouette::peak(at(0), fx!(0.1)..fx!(0.33), fx!(0.2), MIDDLE), 83),
    all_round(Silhouette::peak(at(2), fx!(0.1)..fx!(0.43), fx!(0.24), MIDDLE), 47),
    Silhouette::belt(fx!(0.02)..fx!(0.14), MIDDLE),
    all_round(Silhouette::block(at(5), fx!(0.02)..fx!(0.08), fx!(1.6), MIST).tapered(fx!(0.7)), 13),
    Silhouette::belt(fx!(-0.2)..fx!(0.02), MIST),
];

/// One tier of each pine in a row. The top one comes to a point.
const fn tier(row: (Angle, u8), foot: Fx, top: Fx, width: Fx, top_width: Fx) -> Silhouette {
    all_round(Silhouette::block(row.0, foot..top, width, NEAR).tapered(top_width), row.1)
}

/// The bearing of a row's first pine, and how many it has. They leave the sunrise clear.
const TALL: (Angle, u8) = (at(158), 7);
const MIDDLING: (Angle, u8) = (at(213), 9);
const YOUNG: (Angle, u8) = (at(168), 11);

const FOREST: &[Silhouette] = &[
    tier(TALL, fx!(-0.15), fx!(0.1), fx!(0.09), fx!(0.09)),
    tier(TALL, fx!(0.1), fx!(0.48), fx!(0.74), fx!(0.3)),
    tier(TALL, fx!(0.48), fx!(0.82), fx!(0.54), fx!(0.17)),
    tier(TALL, fx!(0.82), fx!(1.3), fx!(0.36), fx!(0)),
    tier(MIDDLING, fx!(-0.15), fx!(0.02), fx!(0.07), fx!(0.07)),
    tier(MIDDLING, fx!(0.02), fx!(0.32), fx!(0.6), fx!(0.24)),
    tier(MIDDLING, fx!(0.32), fx!(0.58), fx!(0.44), fx!(0.14)),
    tier(MIDDLING, fx!(0.58), fx!(0.96), fx!(0.29), fx!(0)),
    tier(YOUNG, fx!(-0.15), fx!(0.2), fx!(0.52), fx!(0.17)),
    tier(YOUNG, fx!(0.2), fx!(0.6), fx!(0.32), fx!(0)),
    all_round(Silhouette::peak(at(3), fx!(-0.15)..fx!(0.02), fx!(0.7), NEAR).tapered(fx!(0.2)), 23),
    Silhouette::belt(fx!(-0.45)..fx!(-0.13), NEAR),
];
