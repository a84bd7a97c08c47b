//! Bare earth, and the grass round it.

use crate::picture::scenery::{Ground, Ring};

/// The pool of light round the fire.
const RINGS: &[Ring] = &[
    Ring { radius: fx!(2.75), level: 2, is_jointed: false },
    Ring { radius: fx!(2.42), level: 3, is_jointed: false },
    Ring { radius: fx!(2.06), level: 4, is_jointed: false },
    Ring { radius: fx!(1.72), level: 5, is_jointed: false },
];

pub static BARE: Ground = Ground::new(RINGS);

/// The levels that bare earth leaves free are green in this scene's ramps.
pub static CLEARING: Ground = Ground::new(&[
    Ring { radius: fx!(3.9), level: 1, is_jointed: false },
    Ring { radius: fx!(3.1), level: 6, is_jointed: false },
    Ring { radius: fx!(2.5), level: 7, is_jointed: false },
    Ring { radius: fx!(2.06), level: 4, is_jointed: false },
    Ring { radius: fx!(1.72), level: 5, is_jointed: false },
]);
