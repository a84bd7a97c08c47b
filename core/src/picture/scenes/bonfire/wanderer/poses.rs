//! The poses. The fire is straight ahead, and its ash begins 70 hundredths away.

use super::skeleton::{Limb, Skeleton, at};

/// Hunched, with both arms round the knees.
pub static WAITING: Skeleton = Skeleton {
    neck: at(0, 76, 10),
    head: at(0, 91, 25),
    gaze: at(-10, -50, 100),
    arms: [
        Limb { root: at(-26, 68, 8), bend: at(-38, 44, 28), end: at(-15, 42, 56), tip: at(-4, 42, 59) },
        Limb { root: at(26, 68, 8), bend: at(38, 44, 28), end: at(15, 36, 57), tip: at(4, 36, 60) },
    ],
    legs: [
        Limb { root: at(-12, 15, 0), bend: at(-13, 56, 38), end: at(-12, 10, 50), tip: at(-11, 6, 67) },
        Limb { root: at(12, 15, 0), bend: at(13, 56, 38), end: at(12, 10, 50), tip: at(11, 6, 67) },
    ],
    hem: [at(-38, 0, 12), at(-30, 0, -26), at(0, 0, -36), at(30, 0, -26), at(38, 0, 12)],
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
    hem: [at(-38, 0, -4), at(-28, 0, -28), at(0, 0, -36), at(28, 0, -28), at(38, 0, -4)],
};

/// At ease, with the right forearm on a raised knee and the left leg folded.
pub static SITTING: Skeleton = Skeleton {
    neck: at(0, 90, 6),
    head: at(0, 111, 14),
    gaze: at(-16, -14, 100),
    arms: [
        Limb { root: at(-27, 81, 4), bend: at(-40, 61, 26), end: at(-22, 66, 58), tip: at(-19, 56, 67) },
        Limb { root: at(27, 81, 4), bend: at(46, 52, 8), end: at(39, 34, 35), tip: at(37, 29, 44) },
    ],
    legs: [
        Limb { root: at(-12, 15, 0), bend: at(-25, 50, 42), end: at(-23, 10, 57), tip: at(-25, 6, 74) },
        Limb { root: at(12, 15, 0), bend: at(44, 17, 40), end: at(6, 9, 54), tip: at(0, 8, 68) },
    ],
    hem: [at(-38, 0, -6), at(-29, 0, -34), at(0, 0, -42), at(29, 0, -34), at(38, 0, -6)],
};

/// Stretched out beside the fire, with the head on the pack, one knee up and the hands on the belly.
pub static SLEEPING: Skeleton = Skeleton {
    neck: at(-22, 31, -28),
    head: at(-7, 44, -42),
    gaze: at(-62, 80, 30),
    arms: [
        Limb { root: at(-43, 23, -43), bend: at(-76, 9, -32), end: at(-68, 34, -8), tip: at(-62, 39, -1) },
        Limb { root: at(-11, 27, -2), bend: at(-26, 12, 28), end: at(-46, 36, 12), tip: at(-52, 40, 4) },
    ],
    legs: [
        Limb { root: at(-82, 14, 4), bend: at(-122, 13, 36), end: at(-154, 9, 66), tip: at(-161, 24, 69) },
        Limb { root: at(-68, 14, 22), bend: at(-92, 50, 48), end: at(-118, 10, 68), tip: at(-130, 6, 79) },
    ],
    hem: [at(-92, 0, -48), at(-118, 0, -8), at(-96, 0, 26), at(-62, 0, 52), at(-18, 0, 42)],
};
