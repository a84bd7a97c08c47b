//! The pines that stand round the clearing.

use super::materials::{NEEDLES, TIMBER};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::{Model, Shape};

struct Pine {
    bearing: Angle,
    distance: Fx,
    height: Fx,
}

const PINES: [Pine; 5] = [
    Pine { bearing: Angle::degrees(62), distance: fx!(3.6), height: fx!(2.4) },
    Pine { bearing: Angle::degrees(130), distance: fx!(3.5), height: fx!(2.7) },
    Pine { bearing: Angle::degrees(262), distance: fx!(3.6), height: fx!(2.1) },
    Pine { bearing: Angle::degrees(318), distance: fx!(3.6), height: fx!(2.6) },
    Pine { bearing: Angle::degrees(12), distance: fx!(3.4), height: fx!(1.8) },
];

/// A skirt of boughs, in shares of its tree's height.
struct Tier {
    hem: Fx,
    top: Fx,
    radius: Fx,
}

const TIERS: [Tier; 3] = [
    Tier { hem: fx!(0.22), top: fx!(0.64), radius: fx!(0.3) },
    Tier { hem: fx!(0.46), top: fx!(0.82), radius: fx!(0.225) },
    Tier { hem: fx!(0.69), top: fx!(1), radius: fx!(0.15) },
];

/// Where a tier's boughs part, round from the side that faces the fire. It needs none at the back, because a tree
/// has sunk before the camera gets behind it.
const PARTINGS: [Angle; 4] = [Angle::degrees(-108), Angle::degrees(-32), Angle::degrees(32), Angle::degrees(108)];
/// How much further than the hem the tip of a bough hangs.
const DROOP: Fx = fx!(1.17);

#[inline(never)]
pub fn build(model: &mut Model) {
    for pine in &PINES {
        let foot = Vec3::around(pine.bearing, pine.distance, Fx::ZERO);
        let up = |share: Fx| foot + Vec3::UP * (pine.height * share);
        let inward = pine.bearing + Angle::degrees(180);
        // Firelight would hardly reach so far, so each tree is lit from partway there.
        model.light_from(foot + Vec3::around(inward, fx!(1.6), fx!(0.8)));
        model.add(Shape::cylinder(foot, up(TIERS[0].hem), pine.height / 24, TIMBER).sinking(pine.bearing));
        for (tier, twist) in TIERS.iter().zip([-9, 10, -4]) {
            let apex = up(tier.top);
            let hem = PARTINGS.map(|parting| {
                let bearing = inward + parting + Angle::degrees(twist);
                up(tier.hem) + Vec3::around(bearing, pine.height * tier.radius, Fx::ZERO)
            });
            for edge in hem.windows(2) {
                let tip = apex.toward(edge[0].toward(edge[1], fx!(0.5)), DROOP);
                model.add(Shape::quad([apex, edge[0], tip, edge[1]], NEEDLES).sinking(pine.bearing));
            }
        }
    }
}
