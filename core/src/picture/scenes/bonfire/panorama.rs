//! All that is seen from the cliff top: mountains, a dead city on its hills, viaducts, and crags in the mist.
//! Bearings are in degrees. The camera at home faces 180°, and greater bearings lie to the left.

use crate::num::{Angle, Fx};
use crate::picture::scenery::{Layer, Panorama, Silhouette, Tint};
use crate::picture::scenes::sky;
use crate::picture::scenes::sky::tints::{DEEP_MIST, FAR, GLINT, MIDDLE, MIST, NEAR, WINDOW};
use core::ops::Range;

pub static PANORAMA: Panorama = Panorama::new(sky::ZENITH, sky::BANDS, LAYERS);

const LAYERS: &[Layer] = &[
    sky::STARS,
    sky::MOON,
    sky::SUN,
    Layer::new(60, MOUNTAINS),
    Layer::new(22, CITY),
    Layer::new(11, VIADUCTS),
    Layer::new(6, CRAGS),
];

/// With fewer pixels than this to a unit, what is thin is left out.
const FINE: u8 = 16;

/// Heights, in hundredths of a unit.
const fn heights(hundredths: Range<i32>) -> Range<Fx> {
    length(hundredths.start)..length(hundredths.end)
}

const fn length(hundredths: i32) -> Fx {
    Fx::from_bits(Fx::ONE.to_bits() * hundredths / 100)
}

/// Its lengths are in hundredths, as are those of the shapes below.
const fn block(bearing: i32, rise: Range<i32>, width: i32, tint: Tint) -> Silhouette {
    Silhouette::block(Angle::degrees(bearing), heights(rise), length(width), tint)
}

const fn slope(bearing: i32, rise: Range<i32>, [foot, top]: [i32; 2], tint: Tint) -> Silhouette {
    block(bearing, rise, foot, tint).tapered(length(top))
}

const fn peak(bearing: i32, rise: Range<i32>, width: i32, lean: i32, tint: Tint) -> Silhouette {
    Silhouette::peak(Angle::degrees(bearing), heights(rise), length(width), tint).leaning(length(lean))
}

/// Each kind of building recurs at its own spacing, so no two stretches of the city are alike.
const fn spires(part: Silhouette) -> Silhouette {
    part.repeated(5, Angle::degrees(67))
}

const fn keeps(part: Silhouette) -> Silhouette {
    part.repeated(4, Angle::degrees(83))
}

const fn domes(part: Silhouette) -> Silhouette {
    part.repeated(3, Angle::degrees(109))
}

/// The arches of a viaduct.
const fn spans(part: Silhouette, count: u8) -> Silhouette {
    part.repeated(count, Angle::degrees(6))
}

const MOUNTAINS: &[Silhouette] = &[
    peak(210, 0..62, 220, 15, FAR).all_round(5),
    peak(157, 0..46, 190, 20, FAR).all_round(9),
    peak(186, 0..30, 200, -25, FAR).all_round(13),
    Silhouette::belt(heights(0..12), FAR),
    // The city stands out against the mist at their feet.
    Silhouette::belt(heights(-30..0), MIST),
    slope(5, 0..8, [240, 90], MIST).all_round(11),
];

const CITY: &[Silhouette] = &[
    spires(slope(193, -45..-12, [150, 56], MIDDLE)),
    spires(block(193, -12..46, 19, MIDDLE)),
    spires(peak(193, 46..86, 27, 0, MIDDLE)),
    spires(block(195, -12..20, 34, MIDDLE)),
    spires(peak(196, 20..44, 16, 0, MIDDLE)),
    spires(block(193, 28..38, 5, WINDOW)),
    keeps(slope(228, -45..-18, [170, 90], MIDDLE)),
    keeps(block(228, -18..12, 80, MIDDLE)),
    keeps(block(225, 12..40, 24, MIDDLE)),
    keeps(slope(225, 40..50, [26, 36], MIDDLE)),
    keeps(slope(231, 12..34, [20, 7], MIDDLE).leaning(length(-6))),
    keeps(block(225, 20..28, 5, WINDOW).detail(FINE)),
    domes(slope(352, -45..-14, [170, 96], MIDDLE)),
    domes(block(352, -14..24, 62, MIDDLE)),
    domes(Silhouette::dome(Angle::degrees(352), heights(24..52), length(52), MIDDLE)),
    domes(peak(352, 50..72, 8, 0, MIDDLE)),
    domes(peak(356, -14..66, 16, 0, MIDDLE)),
    slope(0, -46..-38, [170, 70], MIST).all_round(13),
];

const VIADUCTS: &[Silhouette] = &[
    // One runs to a gap where it has fallen, and goes on beyond.
    spans(block(204, -125..-66, 13, MIDDLE), 11),
    spans(slope(204, -66..-56, [13, 24], MIDDLE), 11),
    spans(slope(204, -56..-50, [24, 47], MIDDLE), 11),
    block(234, -50..-38, 496, MIDDLE),
    block(234, -38..-34, 496, GLINT),
    slope(273, -125..-72, [15, 9], MIDDLE),
    spans(block(282, -125..-66, 13, MIDDLE), 6),
    spans(slope(282, -66..-56, [13, 24], MIDDLE), 6),
    spans(slope(282, -56..-50, [24, 47], MIDDLE), 6),
    block(297, -50..-38, 272, MIDDLE),
    block(297, -38..-34, 272, GLINT),
    // Another crosses the far side of the valley.
    spans(block(42, -125..-66, 13, MIDDLE), 15),
    spans(slope(42, -66..-56, [13, 24], MIDDLE), 15),
    spans(slope(42, -56..-50, [24, 47], MIDDLE), 15),
    block(84, -50..-38, 676, MIDDLE),
    block(84, -38..-34, 676, GLINT),
    // The rocks that they spring from.
    slope(318, -125..-20, [150, 40], MIDDLE).repeated(2, Angle::degrees(78)),
    slope(132, -125..-14, [170, 36], MIDDLE).repeated(2, Angle::degrees(66)),
    peak(354, -125..-55, 130, 12, MIDDLE).repeated(2, Angle::degrees(168)),
    slope(8, -126..-112, [190, 80], DEEP_MIST).all_round(12),
];

const CRAGS: &[Silhouette] = &[
    slope(228, -520..-190, [210, 40], MIDDLE).leaning(length(18)).all_round(7),
    slope(225, -190..-150, [30, 12], MIDDLE).leaning(length(-8)).all_round(7),
    slope(256, -520..-150, [190, 34], NEAR).leaning(length(-14)).all_round(5),
    slope(258, -150..-96, [28, 9], NEAR).all_round(5),
];
