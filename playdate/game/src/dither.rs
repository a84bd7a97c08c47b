//! Ink to 1 bit. Patterns are fixed to the screen, so nothing shimmers as shapes move under them,
//! and a run is a mask on a word, not a loop over pixels.

use bonfire_core::ink::{Ink, Ramp::*};
use bonfire_core::screen::{Run, Screen, Size};

/// The screen's width in pixels.
pub const WIDTH: usize = 400;
/// Its height.
pub const HEIGHT: usize = 240;
/// Both.
pub const SIZE: Size = Size::new(WIDTH, HEIGHT);

/// The frame buffer: rows of 52 bytes, taken four at a time. The high bit is leftmost, and 1 is white.
pub type Frame = [[[u8; 4]; 13]; HEIGHT];
/// All black.
pub const BLANK_FRAME: Frame = [[[0; 4]; 13]; HEIGHT];

/// Four pixels of each of four rows, for a brightness in sixteenths.
const fn pattern(sixteenths: u8) -> [u8; 4] {
    match sixteenths {
        0 => [0b0000, 0b0000, 0b0000, 0b0000],
        1 => [0b1000, 0b0000, 0b0000, 0b0000],
        2 => [0b1000, 0b0000, 0b0010, 0b0000],
        4 => [0b1010, 0b0000, 0b1010, 0b0000],
        8 => [0b1010, 0b0101, 0b1010, 0b0101],
        12 => [0b1111, 0b0101, 0b1111, 0b0101],
        16 => [0b1111, 0b1111, 0b1111, 0b1111],
        _ => panic!("assets/dither.rs names a pattern that does not exist"),
    }
}

/// For each of four rows, eight pixels of each ink's pattern.
static PATTERNS: [[u8; 256]; 4] = {
    let brightness = Ink::table(&include!("../../../assets/dither.rs"));
    let mut patterns = [[0; 256]; 4];
    let mut index = 0;
    while index < 256 * 4 {
        patterns[index % 4][index / 4] = pattern(brightness[index / 4])[index % 4] * 0x11;
        index += 1;
    }
    patterns
};

/// Whether this ink is white at this pixel.
pub fn is_white(ink: Ink, x: usize, y: usize) -> bool {
    PATTERNS[y % 4][usize::from(ink.0)] << (x % 8) & 0x80 != 0
}

/// Paints on a frame buffer.
pub struct Dither<'a>(pub &'a mut Frame);

impl Screen for Dither<'_> {
    #[inline(always)]
    fn paint(&mut self, mut x: usize, y: usize, runs: impl Iterator<Item = Run>) {
        let Some(row) = self.0.get_mut(y) else { return };
        let mut words = row.get_mut(x / 32..).unwrap_or_default().iter_mut();
        let Some(mut word) = words.next() else { return };
        x %= 32;
        // Each run paints from its start to the end of the word; the next run paints over the excess.
        let (mut under, patterns) = (u32::from_be_bytes(*word), &PATTERNS[y % 4]);
        let mut bits = under;
        for Run { length, ink } in runs {
            let own = u32::from(patterns[usize::from(ink.0)]) * 0x0101_0101;
            let pattern = |under| if ink == Ink::CLEAR { under } else { own };
            bits ^= (bits ^ pattern(under)) & u32::MAX >> x;
            x += usize::from(length);
            while x >= 32 {
                *word = bits.to_be_bytes();
                let Some(next) = words.next() else { return };
                under = u32::from_be_bytes(*next);
                (word, bits, x) = (next, pattern(under), x - 32);
            }
        }
        *word = (bits ^ (bits ^ under) & u32::MAX >> x).to_be_bytes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bonfire_core::screen::Plane;
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn runs_give_the_same_bits_as_single_pixels(
            y in 0..8usize,
            strokes in vec((0..200usize, vec((0..40u16, any::<u8>()), 0..6)), 1..6),
        ) {
            let (mut frame, mut pixels) = (BLANK_FRAME, [Ink::SKY; WIDTH * 8]);
            for (x, runs) in strokes {
                let runs = runs.iter().map(|&(length, ink)| Run { length, ink: Ink(ink) });
                Dither(&mut frame).paint(x, y, runs.clone());
                Plane { pixels: &mut pixels, width: WIDTH }.paint(x, y, runs);
            }
            for x in 0..WIDTH {
                let bit = frame[y].as_flattened()[x / 8] << (x % 8) & 0x80 != 0;
                prop_assert_eq!(bit, is_white(pixels[y * WIDTH + x], x, y), "at {}", x);
            }
        }
    }
}
