//! What becomes of a finished row of the G-buffer.

use super::gbuffer::CLEAR;
use crate::picture::light::Inks;
use crate::picture::screen::Screen;
use crate::picture::shade::Shaded;

pub trait Painter {
    /// Takes the pixels from column `x` of row `y`, and leaves them clear.
    fn paint(&mut self, x: usize, y: usize, eights: &mut [[u32; 8]]);
}

/// Paints each pixel on a screen. A row's runs are so short that finding them would cost more.
pub struct Stipple<'a, S> {
    pub screen: &'a mut S,
    pub inks: &'a Shaded<Inks>,
}

impl<S: Screen> Painter for Stipple<'_, S> {
    #[inline(never)]
    fn paint(&mut self, x: usize, y: usize, eights: &mut [[u32; 8]]) {
        let inks = self.inks.on(y);
        self.screen.stipple(y, x, eights.iter().map(|eight| eight.map(|pixel| inks[usize::from(pixel as u8)])));
        eights.fill([CLEAR; 8]);
    }
}

/// Only counts the pixels, for a view that is kept and not shown.
#[derive(Default)]
pub struct Tally {
    pub eights: u32,
}

impl Painter for Tally {
    #[inline(never)]
    fn paint(&mut self, _: usize, _: usize, eights: &mut [[u32; 8]]) {
        self.eights += eights.len() as u32;
        eights.fill([CLEAR; 8]);
    }
}
