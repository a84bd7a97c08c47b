//! Two circles of flagstones.

use crate::picture::scenery::{Course, Ground, Ring};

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
