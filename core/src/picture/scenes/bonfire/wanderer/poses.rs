//! The poses. The fire is straight ahead, and its ash begins 70 hundredths away.

use super::skeleton::{Limb, Skeleton, at};
use crate::num::Vec3;

const ON_THE_PACK: [Vec3; 2] = [at(38, 43, -55), at(76, 43, -21)];

/// Hunched, with both arms round the knees.
pub static WAITING: Skeleton = Skeleton {
    neck: at(0, 76, 10),
    head: at(0, 95, 26),
    gaze: at(-22, -42, 100),
    arms: [
        Limb { root: at(-26, 68, 8), bend: at(-44, 46, 28), end: at(-15, 42, 56), tip: at(-4, 42, 59) },
        Limb { root: at(26, 68, 8), bend: at(44, 46, 28), end: at(15, 36, 57), tip: at(4, 36, 60) },
    ],
    legs: [
        Limb { root: at(-12, 15, 0), bend: at(-13, 56, 38), end: at(-12, 10, 50), tip: at(-11, 6, 67) },
        Limb { root: at(12, 15, 0), bend: at(13, 56, 38), end: at(12, 10, 50), tip: at(11, 6, 67) },
    ],
    hem: [at(-42, 0, 18), at(-34, 0, -28), at(0, 0, -44), at(34, 0, -28), at(42, 0, 18)],
    bedroll: ON_THE_PACK,
};

/// Up on one knee, with a hand held out to the sword.
pub static REACHING: Skeleton = Skeleton {
    neck: at(0, 90, 52),
    head: at(0, 110, 64),
    gaze: at(0, -5, 100),
    arms: [
        Limb { root: at(-26, 83, 56), bend: at(-25, 84, 90), end: at(-15, 90, 121), tip: at(-12, 97, 131) },
        Limb { root: at(26, 83, 42), bend: at(42, 58, 32), end: at(28, 56, 58), tip: at(24, 52, 66) },
    ],
    legs: [
        Limb { root: at(-12, 36, 10), bend: at(-22, 11, 52), end: at(-24, 9, 8), tip: at(-24, 6, -8) },
        Limb { root: at(12, 36, 10), bend: at(22, 48, 58), end: at(22, 10, 58), tip: at(22, 7, 74) },
    ],
    hem: [at(-40, 0, 0), at(-30, 0, -32), at(0, 0, -44), at(30, 0, -32), at(40, 0, 0)],
    bedroll: ON_THE_PACK,
};

/// At ease, with the right forearm on a raised knee and the left leg folded.
pub static SITTING: Skeleton = Skeleton {
    neck: at(0, 90, 6),
    head: at(0, 113, 15),
    gaze: at(-30, -14, 100),
    arms: [
        Limb { root: at(-30, 83, 4), bend: at(-48, 63, 24), end: at(-25, 68, 57), tip: at(-21, 58, 67) },
        Limb { root: at(30, 83, 4), bend: at(54, 55, 8), end: at(39, 34, 35), tip: at(37, 29, 44) },
    ],
    legs: [
        Limb { root: at(-12, 15, 0), bend: at(-25, 50, 42), end: at(-23, 10, 57), tip: at(-25, 6, 74) },
        Limb { root: at(12, 15, 0), bend: at(44, 17, 40), end: at(6, 9, 54), tip: at(0, 8, 68) },
    ],
    hem: [at(-42, 0, -2), at(-33, 0, -42), at(0, 0, -56), at(33, 0, -42), at(42, 0, -2)],
    bedroll: ON_THE_PACK,
};

/// Stretched out beside the fire, side on to the first view, with one knee up and the hands on the belly.
pub static SLEEPING: Skeleton = Skeleton {
    neck: at(-75, 30, -28),
    head: at(-66, 42, -47),
    gaze: at(-62, 85, 25),
    arms: [
        Limb { root: at(-100, 23, -32), bend: at(-124, 9, -10), end: at(-106, 34, 4), tip: at(-98, 39, 7) },
        Limb { root: at(-57, 25, -10), bend: at(-60, 10, 22), end: at(-82, 32, 18), tip: at(-90, 37, 14) },
    ],
    legs: [
        Limb { root: at(-116, 14, 24), bend: at(-138, 13, 64), end: at(-158, 10, 102), tip: at(-162, 28, 106) },
        Limb { root: at(-96, 14, 34), bend: at(-112, 56, 64), end: at(-132, 10, 92), tip: at(-140, 6, 106) },
    ],
    hem: [at(-140, 0, 6), at(-128, 0, 20), at(-106, 0, 30), at(-84, 0, 42), at(-68, 0, 42)],
    bedroll: [at(-88, 13, -62), at(-42, 13, -38)],
};
