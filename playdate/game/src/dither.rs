//! Ink to 1 bit. Patterns are fixed to the screen, so nothing shimmers as shapes move under them,
//! and a stretch is a mask on a word, not a loop over pixels.

use bonfire_core::picture::ink::{Ink, Ramp};
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::picture::screen::{Screen, Size};
use bonfire_core::settings::Choice;
use core::ops::Range;

/// The screen's width in pixels.
pub const WIDTH: usize = 400;
/// Its height.
pub const HEIGHT: usize = 240;
/// Both.
pub const SIZE: Size = Size::new(WIDTH, HEIGHT);

/// The words in a row. Half of the last is off the screen.
pub const WORDS: usize = 13;
/// 32 pixels. The high bit is leftmost, and 1 is white.
pub type Word = [u8; 4];
/// 52 bytes.
pub type Row = [Word; WORDS];
/// The frame buffer.
pub type Frame = [Row; HEIGHT];
/// All black.
pub const BLANK_FRAME: Frame = [[[0; 4]; WORDS]; HEIGHT];

/// The bytes of a row that are on the screen.
pub fn visible(row: &Row) -> &[u8] {
    &row.as_flattened()[..WIDTH / 8]
}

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
        _ => panic!("a ramp names a pattern that does not exist"),
    }
}

/// A scene's patterns. For each of four rows and each ink: four pixels, above four bits that are set if it is clear.
pub struct Patterns([[u8; 256]; 4]);

const SCENES: usize = SceneId::ALL.len();

static PATTERNS: [Patterns; SCENES] = {
    let mut all = [const { Patterns([[0b1111; 256]; 4]) }; SCENES];
    let mut scene = 0;
    while scene < SCENES {
        let mut index = 0;
        while index < Ink::CLEAR.0 as usize * 4 {
            let whiteness = SceneId::ALL[scene].palette().whiteness(Ink((index / 4) as u8));
            all[scene].0[index % 4][index / 4] = pattern(whiteness)[index % 4] << 4;
            index += 1;
        }
        scene += 1;
    }
    all
};

/// For each ink, the first that has the same pattern in every scene.
static LOOKS: [u8; 256] = {
    const fn are_alike(a: Ink, b: Ink) -> bool {
        let mut scene = 0;
        while scene < SCENES && SceneId::ALL[scene].palette().whiteness(a) == SceneId::ALL[scene].palette().whiteness(b)
        {
            scene += 1;
        }
        scene == SCENES
    }
    let mut looks = [Ink::CLEAR.0; 256];
    let mut ink = 0;
    while ink < Ink::CLEAR.0 {
        let mut first = 0;
        while !are_alike(Ink(first), Ink(ink)) {
            first += 1;
        }
        looks[ink as usize] = first;
        ink += 1;
    }
    looks
};

impl Patterns {
    /// Those of a scene.
    pub fn of(scene: SceneId) -> &'static Self {
        &PATTERNS[scene as usize]
    }

    /// Whether this ink is white at this pixel.
    pub fn is_white(&self, ink: Ink, x: usize, y: usize) -> bool {
        self.0[y % 4][usize::from(ink.0)] << (x % 4) & 0x80 != 0
    }

    /// 32 pixels of an ink in row `y`.
    #[inline(always)]
    fn word(&self, y: usize, ink: Ink) -> u32 {
        u32::from(self.0[y % 4][usize::from(ink.0)] >> 4) * 0x1111_1111
    }

    /// Does the work of [`Screen::fill`] on any store of words: `change` gets the place of each in its row,
    /// and a function from what it holds to what it should.
    #[inline(always)]
    pub(crate) fn fill_words(
        &self,
        y: usize,
        columns: Range<usize>,
        ink: Ink,
        mut change: impl FnMut(usize, &dyn Fn(Word) -> Word),
    ) {
        let pattern = self.word(y, ink);
        let from = |column: usize| u32::MAX >> (column % 32);
        let covered = |under: Word, mask: u32| covered(under, pattern, mask);
        let (mut place, last, mut mask) = (columns.start / 32, columns.end / 32, from(columns.start));
        if last < WORDS {
            while place < last {
                change(place, &|under| covered(under, mask));
                (place, mask) = (place + 1, u32::MAX);
            }
            change(last, &|under| covered(under, mask & !from(columns.end)));
        }
    }
}

/// A word with a pattern over the pixels of `mask`.
#[inline(always)]
fn covered(under: Word, pattern: u32, mask: u32) -> Word {
    let under = u32::from_ne_bytes(under);
    (under ^ (under ^ pattern) & mask.to_be()).to_ne_bytes()
}

/// Flames, particles and text have the same patterns in every scene, so any scene's will do for them.
const COMMON: &Patterns = &PATTERNS[0];

/// [`Patterns::fill_words`] for flames, particles and text.
#[inline(always)]
pub fn fill_words(y: usize, columns: Range<usize>, ink: Ink, change: impl FnMut(usize, &dyn Fn(Word) -> Word)) {
    COMMON.fill_words(y, columns, ink, change);
}

/// Paints a scene's geometry on a frame buffer.
pub struct SceneDither<'a>(pub &'a mut Frame, pub &'static Patterns);

impl Screen for SceneDither<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        if let Some(row) = self.0.get_mut(y) {
            self.1.fill_words(y, columns, ink, |place, change| row[place] = change(row[place]));
        }
    }

    #[inline(always)]
    fn stipple(&mut self, y: usize, x: usize, eights: impl Iterator<Item = [Ink; 8]>) {
        let Some(bytes) = self.0.get_mut(y).and_then(|row| row.as_flattened_mut().get_mut(x / 8..)) else { return };
        let bits = |ink: Ink, place: u8| self.1.0[y % 4][usize::from(ink.0)] & 0x88 >> place;
        for (byte, [a, b, c, d, e, f, g, h]) in bytes.iter_mut().zip(eights) {
            let left = bits(a, 0) | bits(b, 1) | bits(c, 2) | bits(d, 3);
            let right = bits(e, 0) | bits(f, 1) | bits(g, 2) | bits(h, 3);
            *byte = *byte & (left << 4 | right & 15) | left & 0xF0 | right >> 4;
        }
    }

    fn look(ink: Ink) -> u8 {
        Dither::look(ink)
    }
}

/// Paints flames, particles and text on a frame buffer.
pub struct Dither<'a>(pub &'a mut Frame);

impl Screen for Dither<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        SceneDither(self.0, COMMON).fill(y, columns, ink);
    }

    #[inline(never)]
    fn stencil(&mut self, y: usize, x: usize, words: &[u32], ink: Ink) {
        let place = (x / 32).min(WORDS - 2);
        let shift = x as u32 % 32;
        let rows = self.0.get_mut(y..).unwrap_or_default().iter_mut().zip(words);
        let halves = |word: u32| [word >> shift, word.unbounded_shl(32 - shift)];
        if Self::look(ink) == const { LOOKS[Ink::new(Ramp::Text, 7).0 as usize] } {
            // Most text is white, which needs no pattern.
            for (row, &word) in rows {
                let [left, right] = halves(word);
                row[place] = covered(row[place], u32::MAX, left);
                row[place + 1] = covered(row[place + 1], u32::MAX, right);
            }
        } else {
            for (y, (row, &word)) in (y..).zip(rows) {
                let [left, right] = halves(word);
                row[place] = covered(row[place], COMMON.word(y, ink), left);
                row[place + 1] = covered(row[place + 1], COMMON.word(y, ink), right);
            }
        }
    }

    fn look(ink: Ink) -> u8 {
        LOOKS[usize::from(ink.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bonfire_core::picture::screen::Plane;
    use proptest::{array::uniform8, collection::vec, prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn fills_stencils_and_stipples_give_the_same_bits_as_single_pixels(
            y in 0..8usize,
            fills in vec((0..=WIDTH, 0..=WIDTH, 0..Ink::CLEAR.0), 1..6),
            (left, bits, stencilled) in (0..=WIDTH - 32, any::<u32>(), 0..Ink::CLEAR.0),
            (eighth, inks) in (0..45usize, vec(uniform8(prop_oneof![Just(Ink::CLEAR.0), any::<u8>()]), 0..6)),
        ) {
            let (mut frame, mut pixels) = (BLANK_FRAME, [Ink::SKY; WIDTH * 8]);
            let (mut dither, mut plane) = (Dither(&mut frame), Plane { pixels: &mut pixels, width: WIDTH });
            for (a, b, ink) in fills {
                dither.fill(y, a.min(b)..a.max(b), Ink(ink));
                plane.fill(y, a.min(b)..a.max(b), Ink(ink));
            }
            dither.stencil(y, left, &[bits], Ink(stencilled));
            plane.stencil(y, left, &[bits], Ink(stencilled));
            let eights = inks.iter().map(|eight| eight.map(Ink));
            SceneDither(dither.0, COMMON).stipple(y, 8 * eighth, eights.clone());
            plane.stipple(y, 8 * eighth, eights);
            for x in 0..WIDTH {
                let bit = frame[y].as_flattened()[x / 8] << (x % 8) & 0x80 != 0;
                prop_assert_eq!(bit, COMMON.is_white(pixels[y * WIDTH + x], x, y), "at {}", x);
            }
        }
    }
}
