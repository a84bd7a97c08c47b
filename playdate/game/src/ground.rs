//! A copy of the dithered sky and floor, for while the crank turns.

use crate::dither::{BLANK_FRAME, Frame, SceneDither, WORDS, visible};
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::screen::{Screen, Stamp};
use core::ops::Range;

pub struct Ground {
    copy: Frame,
    /// The rows above this are black, and not in the copy.
    horizon: usize,
    /// What was last asked for, and whether the copy holds it.
    last: Option<(Stamp, bool)>,
}

impl Ground {
    pub const fn new() -> Self {
        Self { copy: BLANK_FRAME, horizon: 0, last: None }
    }
}

/// A screen that can [recall](Screen::recall) the ground.
pub struct Grounded<'a>(pub SceneDither<'a>, pub &'a mut Ground);

impl Screen for Grounded<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        self.0.fill(y, columns, ink);
    }

    #[inline(always)]
    fn stipple(&mut self, y: usize, x: usize, eights: impl Iterator<Item = [Ink; 8]>) {
        self.0.stipple(y, x, eights);
    }

    #[inline(never)]
    fn recall(&mut self, stamp: Stamp, paint: impl FnOnce(&mut Self)) {
        if self.1.last == Some((stamp, true)) {
            let Self(SceneDither(frame, _), Ground { copy, horizon, .. }) = self;
            frame[..*horizon].fill([[0; 4]; WORDS]);
            return frame[*horizon..].copy_from_slice(&copy[*horizon..]);
        }
        paint(self);
        // A copy is dear to make, and of no use while the camera tilts or zooms.
        let Self(SceneDither(frame, _), ground) = self;
        let is_repeat = ground.last.is_some_and(|last| last.0 == stamp);
        if is_repeat {
            ground.horizon = frame.iter().take_while(|row| visible(row).iter().all(|&byte| byte == 0)).count();
            ground.copy[ground.horizon..].copy_from_slice(&frame[ground.horizon..]);
        }
        ground.last = Some((stamp, is_repeat));
    }

    fn look(ink: Ink) -> u8 {
        SceneDither::look(ink)
    }
}
