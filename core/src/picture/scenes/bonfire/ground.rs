//! Two circles of flagstones.

use crate::picture::scenery::{Course, Ground, Ring};

/// The level of the floor's ramps that is kept for the cliff's edge.
pub const BRINK: u8 = 7;

/// The pool of light round the fire.
const RINGS: &[Ring] = &[
    Ring { radius: fx!(2.75), level: 2, is_jointed: false },
    Ring { radius: fx!(2.42), level: 3, is_jointed: true },
    Ring { radius: fx!(2.06), level: 4, is_jointed: false },
    Ring { radius: fx!(1.72), level: 5, is_jointed: true },
];

const COURSES: &[Course] = &[
    Course { stones: 9, inner: fx!(1.25), outer: fx!(1.72) },
    Course { stones: 15, inner: fx!(1.72), outer: fx!(2.42) },
];

pub static GROUND: Ground = Ground::new(RINGS).paved(COURSES);

/// The same, out to the brink. The light catches that, so the edge is sharp against any mist.
pub static CLIFF_TOP: Ground = Ground::new(&[
    Ring { radius: fx!(3.2), level: 3, is_jointed: true },
    Ring { radius: fx!(2.98), level: 2, is_jointed: true },
    Ring { radius: fx!(2.42), level: 3, is_jointed: true },
    Ring { radius: fx!(2.06), level: 4, is_jointed: false },
    Ring { radius: fx!(1.72), level: 5, is_jointed: true },
])
.paved(COURSES_TO_BRINK)
.with_brink(BRINK)
.on_cliff(fx!(6), 1);

const COURSES_TO_BRINK: &[Course] =
    &[COURSES[0], COURSES[1], Course { stones: 19, inner: fx!(2.42), outer: fx!(3.12) }];
