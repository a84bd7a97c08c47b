//! The glow that a light makes in mist.

use super::panorama::Tint;
use crate::num::{Fx, Vec3, sqrt};
use crate::picture::camera::View;
use crate::picture::light::Inks;

use crate::picture::screen::{Screen, stroke};
use crate::picture::shade::Shaded;

/// Discs that lie over the bands of the sky, and behind all else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Halo {
    pub centre: Vec3,
    /// The radius of each, from the outside in.
    pub discs: &'static [(Fx, Tint)],
}

impl Halo {
    pub const NONE: Self = Self { centre: Vec3::ZERO, discs: &[] };

    #[inline(never)]
    pub(super) fn paint(&self, view: &View, screen: &mut impl Screen, inks: &Shaded<Inks>) {
        let (x, y) = view.pixel(&view.see(self.centre));
        let (x, y) = (x.round().to_num::<i32>(), y.round().to_num::<i32>());
        for &(radius, tint) in self.discs {
            let radius = radius * view.unit_px;
            let rows = radius.to_num::<i32>().max(1);
            for row in -rows..rows {
                let down = Fx::from_num(2 * row + 1) / (2 * rows);
                let half = (radius * sqrt(Fx::ONE - down * down)).round().to_num::<i32>();
                stroke(screen, view.stage.size, x - half..x + half, y + row, inks.on((y + row) as usize)[tint.place()]);
            }
        }
    }
}
