//! A cliff top with a panorama that uses every kind of silhouette.

use super::panorama::{Layer, Silhouette};
use super::{Course, Ground, Panorama, Ring, Scenery, Tint};
use crate::num::Angle;
use crate::picture::ink::{Ink, Ramp};

const ZENITH: Tint = Tint::new(0);
const SKY: Tint = Tint::new(1);
const MIST: Tint = Tint::new(2);
const MOUNTAIN: Tint = Tint::new(3);
const STONE: Tint = Tint::new(4);
const STAR: Tint = Tint::new(5);
pub const MOON: Tint = Tint::new(6);
pub const WINDOW: Tint = Tint::new(7);

pub const INKS: [(Tint, Ink); 8] = [
    (ZENITH, Ink::new(Ramp::MoonAsh, 1)),
    (SKY, Ink::new(Ramp::MoonAsh, 2)),
    (MIST, Ink::new(Ramp::MoonAsh, 3)),
    (MOUNTAIN, Ink::new(Ramp::MoonIron, 1)),
    (STONE, Ink::new(Ramp::MoonBone, 0)),
    (STAR, Ink::new(Ramp::Text, 6)),
    (MOON, Ink::new(Ramp::MoonBone, 7)),
    (WINDOW, Ink::new(Ramp::Gold, 5)),
];
pub const MOON_LAYER: usize = 1;

static GROUND: Ground = Ground::new(&[
    Ring { radius: fx!(3), level: 3, is_jointed: false },
    Ring { radius: fx!(2.42), level: 4, is_jointed: true },
    Ring { radius: fx!(1.72), level: 5, is_jointed: true },
])
.paved(&[Course { stones: 15, inner: fx!(1.72), outer: fx!(2.42) }])
.lined(&[[vec3!(-1.4, 0, 2.6), vec3!(1.4, 0, 2.6)]])
.on_cliff(fx!(6), 1);

static PANORAMA: Panorama = Panorama::new(
    ZENITH,
    &[(fx!(0.8), SKY), (fx!(0.4), MIST), (fx!(-1.1), SKY)],
    &[
        Layer::new(1000, &[Silhouette::specks(120, fx!(0.9)..fx!(2.6), STAR)]),
        Layer::new(1000, &[Silhouette::disc(Angle::degrees(186), fx!(1.1)..fx!(1.5), fx!(0.4), MOON)]),
        Layer::new(
            40,
            &[
                Silhouette::peak(Angle::ZERO, fx!(0)..fx!(0.7), fx!(2.6), MOUNTAIN).repeated(11, Angle::degrees(33)),
                Silhouette::peak(Angle::degrees(9), fx!(0)..fx!(0.45), fx!(2), MOUNTAIN)
                    .leaning(fx!(0.3))
                    .repeated(17, Angle::degrees(21)),
                Silhouette::belt(fx!(-0.15)..fx!(0), MOUNTAIN),
            ],
        ),
        Layer::new(
            10,
            &[
                Silhouette::block(Angle::degrees(195), fx!(-0.9)..fx!(0.5), fx!(0.25), STONE),
                Silhouette::peak(Angle::degrees(195), fx!(0.5)..fx!(0.95), fx!(0.33), STONE),
                Silhouette::block(Angle::degrees(195), fx!(0.25)..fx!(0.36), fx!(0.05), WINDOW).detail(12),
                Silhouette::belt(fx!(-0.35)..fx!(-0.25), STONE),
                Silhouette::block(Angle::ZERO, fx!(-0.9)..fx!(-0.35), fx!(0.1), STONE)
                    .tapered(fx!(0.18))
                    .repeated(64, Angle(1024)),
                Silhouette::belt(fx!(-1.1)..fx!(-0.9), MOUNTAIN),
            ],
        ),
    ],
);

pub fn scenery() -> Scenery {
    let mut scenery = Scenery::new(&GROUND).before(&PANORAMA);
    for (tint, ink) in INKS {
        scenery.set_ink(tint, ink);
    }
    scenery
}
