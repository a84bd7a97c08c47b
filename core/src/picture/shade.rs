//! A band of rows that is painted darker, so that a banner's words stand out.

use crate::picture::ink::Ink;
use core::ops::Range;

/// The rows, and the levels that their inks lose.
#[derive(Clone, Debug, Default)]
pub struct Shade {
    pub rows: Range<i32>,
    pub levels: u8,
}

/// A table of inks, and its darker twin for the rows in the shade.
pub struct Shaded<T> {
    rows: Range<i32>,
    tables: [T; 2],
}

impl<T> Shaded<T> {
    /// The table for row `y`.
    pub fn on(&self, y: usize) -> &T {
        &self.tables[usize::from(self.rows.contains(&(y as i32)))]
    }

    pub fn is_shaded(&self) -> bool {
        !self.rows.is_empty()
    }
}

impl Shade {
    pub fn over<const N: usize>(&self, inks: [Ink; N]) -> Shaded<[Ink; N]> {
        self.over_filled(|table| *table = inks)
    }

    /// The same, for a table too large to be copied about on the Playdate's stack.
    #[inline(always)]
    pub fn over_filled<const N: usize>(&self, fill: impl FnOnce(&mut [Ink; N])) -> Shaded<[Ink; N]> {
        let mut shaded = Shaded { rows: self.rows.clone(), tables: [[Ink::SKY; N]; 2] };
        let [plain, dark] = &mut shaded.tables;
        fill(plain);
        if !self.rows.is_empty() {
            for (dark, ink) in dark.iter_mut().zip(plain) {
                *dark = ink.dimmed(self.levels);
            }
        }
        shaded
    }

    pub fn touches(&self, rows: Range<i32>) -> bool {
        rows.start < self.rows.end && self.rows.start < rows.end
    }
}
