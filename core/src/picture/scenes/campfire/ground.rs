//! Bare earth.

use crate::picture::scenery::{Ground, Ring};

/// The pool of light round the fire.
const RINGS: &[Ring] = &[
    Ring { radius: fx!(2.75), level: 2, is_jointed: false },
    Ring { radius: fx!(2.42), level: 3, is_jointed: false },
    Ring { radius: fx!(2.06), level: 4, is_jointed: false },
    Ring { radius: fx!(1.72), level: 5, is_jointed: false },
];

pub static GROUND: Ground = Ground::new(RINGS);
