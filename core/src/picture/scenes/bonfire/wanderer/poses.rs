//! The poses. The fire is straight ahead, and its ash begins 70 hundredths away.

use super::skeleton::{Limb, Skeleton, at};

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
};

/// Curled on the right side, with the back to the embers and the left arm out.
pub static SLEEPING: Skeleton = Skeleton {
    neck: at(46, 30, 0),
    head: at(68, 47, -6),
    gaze: at(-42, 0, -100),
    arms: [
        Limb { root: at(52, 16, 0), bend: at(36, 8, -24), end: at(60, 8, -30), tip: at(68, 8, -30) },
        Limb { root: at(26, 46, -8), bend: at(2, 24, -32), end: at(34, 9, -40), tip: at(46, 6, -40) },
    ],
    legs: [
        Limb { root: at(-24, 12, 6), bend: at(-48, 10, -6), end: at(-84, 9, -10), tip: at(-92, 7, -29) },
        Limb { root: at(-26, 36, 6), bend: at(-48, 24, -4), end: at(-96, 14, 12), tip: at(-104, 30, 6) },
    ],
};
