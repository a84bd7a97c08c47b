//! All that is seen from the cliff top: two ranges of mountains, a ruined city with its viaduct, and crags in the mist.
//! Bearings are in degrees, and the camera at home sees from about 165° to 215°.

use crate::num::{Angle, Fx};
use crate::picture::scenery::{Layer, Panorama, Silhouette, Tint};
use crate::picture::scenes::sky;
use crate::picture::scenes::sky::tints::{FAR, GLINT, MIST};

pub static PANORAMA: Panorama = Panorama::new(
    sky::ZENITH,
    sky::BANDS,
    &[
        sky::STARS,
        sky::MOON,
        sky::SUN,
        Layer::new(60, MOUNTAINS),
        Layer::new(22, CITY),
        Layer::new(11, VIADUCT),
        Layer::new(6, CRAGS),
    ],
);

/// Spreads so many evenly, all the way round. Rows whose counts have no common factor never fall the same way twice.
const fn all_round(silhouette: Silhouette, count: u8) -> Silhouette {
    silhouette.repeated(count, Angle(Angle::TURN.0 / count as i32))
}

const fn at(bearing: i32) -> Angle {
    Angle::degrees(bearing)
}

/// The top of a bank of mist.
const fn billows(bearing: i32, foot: Fx, width: Fx, count: u8, tint: Tint) -> Silhouette {
    let billow = Silhouette::block(at(bearing), foot..foot.strict_add(fx!(0.07)), width, tint);
    all_round(billow.tapered(width.strict_mul(fx!(0.45))), count)
}

const MOUNTAINS: &[Silhouette] = &[
    all_round(Silhouette::peak(at(208), fx!(0)..fx!(0.62), fx!(2.2), FAR).leaning(fx!(0.15)), 7),
    all_round(Silhouette::peak(at(208), fx!(0.42)..fx!(0.62), fx!(0.36), GLINT).leaning(fx!(0.18)), 7),
    all_round(Silhouette::peak(at(172), fx!(0)..fx!(0.48), fx!(2), FAR).leaning(fx!(-0.25)), 11),
    all_round(Silhouette::peak(at(196), fx!(0)..fx!(0.3), fx!(1.9), FAR).leaning(fx!(-0.2)), 17),
    Silhouette::belt(fx!(-0.3)..fx!(0.08), FAR),
    billows(5, fx!(-0.3), fx!(2), 13, MIST),
];
const CITY: &[Silhouette] = &[];
const VIADUCT: &[Silhouette] = &[];
const CRAGS: &[Silhouette] = &[];
