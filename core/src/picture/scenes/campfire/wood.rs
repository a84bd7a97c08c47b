//! The kinds of wood, and the ways to stack it.

use super::log::Log;
use super::piece::Piece;
use super::ramps;
use crate::noise::Rng;
use crate::num::{Angle, Fx, Vec3};
use crate::picture::ink::Ramp;
use crate::picture::scenes::Stack;

/// What sets one wood apart.
#[derive(Debug, PartialEq, Eq)]
pub struct Wood {
    pub bark: Ramp,
    /// A plate of bark: half its width, and half its length along the log. Birch has short dashes.
    pub plate: (Fx, Fx),
    /// The ticks in which the first log's middle burns through.
    pub burns_in: u8,
    pub moisture: u8,
    /// How much it spits, where 1 is usual.
    pub crackle: Fx,
}

/// In the order of [`Species`](crate::picture::scenes::Species).
pub static WOODS: [Wood; 4] = [
    Wood { bark: ramps::OAK, plate: (fx!(0.042), fx!(0.1)), burns_in: 128, moisture: 220, crackle: fx!(0.7) },
    Wood { bark: ramps::PINE, plate: (fx!(0.055), fx!(0.05)), burns_in: 98, moisture: 180, crackle: fx!(1.7) },
    Wood { bark: ramps::BIRCH, plate: (fx!(0.03), fx!(0.02)), burns_in: 106, moisture: 150, crackle: fx!(1.0) },
    Wood { bark: ramps::CHERRY, plate: (fx!(0.024), fx!(0.12)), burns_in: 118, moisture: 200, crackle: fx!(1.2) },
];

/// A layer of logs that lie side by side: how many, how far apart, how long and how thick.
type Layer = (i32, Fx, Fx, Fx);

const CABIN: [Layer; 4] = [
    (2, fx!(0.86), fx!(1.5), fx!(0.115)),
    (2, fx!(0.8), fx!(1.45), fx!(0.11)),
    (2, fx!(0.68), fx!(1.35), fx!(0.1)),
    (2, fx!(0.56), fx!(1.2), fx!(0.095)),
];
const PYRAMID: [Layer; 3] =
    [(3, fx!(0.44), fx!(1.5), fx!(0.135)), (3, fx!(0.33), fx!(1.3), fx!(0.11)), (2, fx!(0.3), fx!(1.05), fx!(0.095))];
const TEEPEE_LOGS: i32 = 6;

/// Hands over the logs of a stack from the bottom up, each as one piece.
pub fn stack(which: Stack, wood: &Wood, rng: &mut Rng, mut lay: impl FnMut(Log, Piece)) {
    let mut count = 0;
    let mut log = |radius: Fx, rng: &mut Rng| {
        // The logs break one after another, and not in the order that they were laid.
        count += 1;
        Log::new(wood, radius, (count * 3 % 7 * 9 + rng.below(4)) as u8 * u8::from(count > 1), rng)
    };
    match which {
        Stack::Teepee => (0..TEEPEE_LOGS).for_each(|index| {
            let bearing = Angle(Angle::TURN.0 * index / TEEPEE_LOGS) + Angle::degrees(24 + rng.below(12) as i32);
            let foot = Vec3::around(bearing, rng.between(fx!(0.8), fx!(0.88)), fx!(0.09));
            // The tips pass each other on the same side, and so hold each other up.
            let tip = Vec3::around(bearing + Angle::degrees(115), fx!(0.17), rng.between(fx!(1.25), fx!(1.4)));
            lay(log(rng.between(fx!(0.095), fx!(0.11)), rng), Piece::leaning(foot, tip));
        }),
        _ => {
            for (&(logs, apart, length, radius), level) in
                if which == Stack::Cabin { &CABIN[..] } else { &PYRAMID }.iter().zip(0..)
            {
                for index in 0..logs {
                    let bearing = Angle::degrees(30 + 90 * level + rng.below(7) as i32);
                    let middle = Vec3::around(bearing + Angle::QUARTER, apart * (2 * index + 1 - logs) / 2, Fx::ONE);
                    lay(log(radius, rng), Piece::level(middle, bearing, length * rng.between(fx!(0.95), fx!(1.05))));
                }
            }
        }
    }
}
