//! The pines that stand round the clearing. A quad is paid for on each row that it crosses, so they have few,
//! and none that another would hide.

use super::materials::{NEEDLES, TIMBER};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::{Model, Shape};

struct Pine {
    bearing: Angle,
    distance: Fx,
    height: Fx,
}

const PINES: [Pine; 5] = [
    Pine { bearing: Angle::degrees(68), distance: fx!(4), height: fx!(2.1) },
    Pine { bearing: Angle::degrees(138), distance: fx!(3.6), height: fx!(2.3) },
    Pine { bearing: Angle::degrees(250), distance: fx!(3.9), height: fx!(1.7) },
    Pine { bearing: Angle::degrees(302), distance: fx!(4.2), height: fx!(2.2) },
    Pine { bearing: Angle::degrees(4), distance: fx!(3.9), height: fx!(1.9) },
];

/// A level cut through a tree, in shares of its height.
struct Girth {
    height: Fx,
    radius: Fx,
}

/// A skirt of boughs, which ends just inside the one above.
struct Tier {
    hem: Girth,
    top: Girth,
    /// How far round from the fire its two faces meet.
    ridge: Angle,
}

const TIERS: [Tier; 3] = [
    Tier {
        hem: Girth { height: fx!(0.15), radius: fx!(0.32) },
        top: Girth { height: fx!(0.42), radius: fx!(0.11) },
        ridge: Angle::degrees(-16),
    },
    Tier {
        hem: Girth { height: fx!(0.41), radius: fx!(0.24) },
        top: Girth { height: fx!(0.67), radius: fx!(0.06) },
        ridge: Angle::degrees(12),
    },
    Tier {
        hem: Girth { height: fx!(0.66), radius: fx!(0.16) },
        top: Girth { height: fx!(1), radius: fx!(0) },
        ridge: Angle::degrees(-8),
    },
];

/// How far round from the fire the faces reach. A tree needs no back: it has sunk before the camera gets behind it.
const FLANK: Angle = Angle::degrees(112);

#[inline(never)]
pub fn build(model: &mut Model) {
    for pine in &PINES {
        let foot = Vec3::around(pine.bearing, pine.distance, Fx::ZERO);
        let inward = pine.bearing + Angle::degrees(180);
        let at =
            |girth: &Girth, round: Angle| foot + Vec3::around(inward + round, girth.radius, girth.height) * pine.height;
        // Firelight would hardly reach so far, so each tree is lit from partway there.
        model.light_from(foot + Vec3::around(inward, fx!(1.5), fx!(0.9)));
        let crotch = foot + Vec3::UP * (TIERS[0].hem.height * pine.height);
        model.add(Shape::cylinder(foot, crotch, pine.height / 24, TIMBER).sinking(pine.bearing));
        for Tier { hem, top, ridge } in &TIERS {
            for (from, to) in [(Angle::ZERO - FLANK, *ridge), (*ridge, FLANK)] {
                let face = Shape::quad([at(top, from), at(hem, from), at(hem, to), at(top, to)], NEEDLES);
                model.add(face.one_sided().tinted(fx!(0.3)).sinking(pine.bearing));
            }
        }
    }
}
