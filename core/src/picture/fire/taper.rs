//! The flame of a wick in calm air. It is too small and too smooth for the heat grid, so it is drawn from its outline.

use crate::num::{Fx, Vec3, reciprocal, sqrt};
use crate::picture::camera::View;
use crate::picture::ink::Ink;
use crate::picture::raster::{Kept, Nearness};
use crate::picture::screen::Screen;
use crate::picture::shade::Shaded;

/// Drops, one inside another: where each begins and ends as a share of the flame's height, and its share of the width.
const DROPS: [(Fx, Fx, Fx); Taper::BANDS] = [
    (fx!(0), fx!(1), fx!(1)),
    (fx!(0.04), fx!(0.86), fx!(0.8)),
    (fx!(0.08), fx!(0.7), fx!(0.6)),
    (fx!(0.12), fx!(0.54), fx!(0.4)),
];
/// Brings the widest part of a drop to a little over half as wide as it is high.
const GIRTH: Fx = fx!(0.8);

/// One smooth flame.
pub struct Taper {
    pub foot: Vec3,
    pub height: Fx,
    /// How far right of its foot its tip is, as a share of its height.
    pub lean: Fx,
    /// The same for its waist, beyond what leaning gives.
    pub bow: Fx,
}

impl Taper {
    pub const BANDS: usize = 4;

    /// Paints it behind whatever is nearer, with an ink for each band from the outside in.
    #[inline(never)]
    pub fn paint(&self, view: &View, kept: &Kept, screen: &mut impl Screen, inks: &Shaded<[Ink; Self::BANDS]>) {
        let seen = view.see(self.foot);
        let (x, y) = view.pixel(&seen);
        let nearness = Nearness::new(seen.nearness + fx!(0.1));
        let size = self.height * seen.growth * view.unit_px;
        let height = (size * super::plane::upright(view)).max(fx!(2));
        for (band, (foot, tip, width)) in DROPS.into_iter().enumerate() {
            let per_height = reciprocal(height);
            let per_length = reciprocal(tip - foot);
            for row in (y - height * tip).round().to_num::<i32>()..(y - height * foot).round().to_num() {
                let up = (y - Fx::from_num(row) - fx!(0.5)) * per_height;
                let along = ((up - foot) * per_length).clamp(Fx::ZERO, Fx::ONE);
                let reach = sqrt(along) * (Fx::ONE - along) * (Fx::ONE - along / 4) * GIRTH * width * size;
                let middle = x + (self.lean * up + self.bow * (Fx::ONE - up) * 4) * up * size;
                let left = (middle - reach).round().to_num::<i32>();
                let right = (middle + reach).round().to_num::<i32>();
                kept.stretches(row, left..right, |columns, standing| {
                    if standing <= nearness {
                        let ink = inks.on(row as usize)[band];
                        screen.fill(row as usize, columns.start as usize..columns.end as usize, ink);
                    }
                });
            }
        }
    }
}
