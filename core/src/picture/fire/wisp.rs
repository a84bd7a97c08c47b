//! A wisp of smoke or steam: a thin, winding ribbon that comes to a point at each end.

use crate::num::{Angle, Fx, reciprocal};
use crate::picture::ink::Ink;
use crate::picture::raster::{Kept, Nearness};
use crate::picture::screen::Screen;

/// The waves in its length.
const WAVES: Fx = fx!(1.25);

/// All lengths are in pixels.
pub struct Wisp {
    pub middle: (Fx, Fx),
    pub half_length: Fx,
    /// At its middle.
    pub half_width: Fx,
    /// How far its top winds to either side. Its foot winds less.
    pub winding: Fx,
    /// Where the wave is at its top.
    pub phase: Angle,
    pub nearness: Nearness,
    pub ink: Ink,
}

impl Wisp {
    pub fn paint(&self, kept: &Kept, screen: &mut impl Screen) {
        let (x, y) = self.middle;
        let per_row = reciprocal(self.half_length.max(Fx::ONE));
        let wave_per_row = Angle::turns(per_row * WAVES / 2);
        let top = y - self.half_length;
        // From -1 at the top to 1 at the foot.
        let mut along = -Fx::ONE;
        let mut phase = self.phase;
        for row in top.to_num::<i32>()..(y + self.half_length).to_num() {
            let centre = x + fx!(0.5) + phase.sin() * self.winding * (fx!(0.7) - along * fx!(0.3));
            let reach = (Fx::ONE - along * along) * self.half_width;
            kept.stretches(row, (centre - reach).to_num()..(centre + reach).to_num(), |columns, standing| {
                if standing <= self.nearness {
                    screen.fill(row as usize, columns.start as usize..columns.end as usize, self.ink);
                }
            });
            along += per_row;
            phase = phase + wave_per_row;
        }
    }
}
