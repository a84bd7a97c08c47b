//! What the screen shows, so that only rows that differ from it are sent.

use crate::dither::HEIGHT;
use crate::system::System;

/// A digest of each row. A copy of the frame would cost a fifth of a frame to keep.
pub struct Shown([u32; HEIGHT]);

impl Shown {
    pub const fn new() -> Self {
        Self([0; HEIGHT])
    }

    /// Marks the rows that have changed, or all of them, and says whether there were any.
    #[inline(never)]
    pub fn send_changed_rows(&mut self, all: bool, system: &mut impl System) -> bool {
        let mut changed = [all; HEIGHT];
        for ((row, shown), changed) in system.frame().iter().zip(&mut self.0).zip(&mut changed) {
            let [words @ .., [left, right, _, _]] = row;
            // Folding the two halves of a product spreads every bit, as neighbouring patterns need.
            let mix = |digest: u32, &word| {
                let product = u64::from(digest ^ u32::from_le_bytes(word)) * 0x9E37_79B1;
                (product >> 32) as u32 ^ product as u32
            };
            let digest = mix(words.iter().fold(0x2C1B_3C6D, mix), &[*left, *right, 0, 0]);
            if digest != *shown {
                (*shown, *changed) = (digest, true);
            }
        }
        let mut y = 0;
        for rows in changed.chunk_by(|a, b| a == b) {
            if rows[0] {
                system.mark_rows(y as u8, (y + rows.len() - 1) as u8);
            }
            y += rows.len();
        }
        changed.contains(&true)
    }
}
