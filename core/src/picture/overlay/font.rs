//! Pixel fonts, baked by `build/fonts.rs` into stencils.

use crate::picture::ink::Ink;
use crate::picture::screen::{Screen, Size, set_runs, stroke};

/// A glyph is cut into upright strips this wide, so that a row of one is a word.
const STRIP_WIDTH: i32 = 32;
/// Room for the tallest digit or capital, and its moat.
const MOST_MOAT_ROWS: usize = 60;

#[derive(Debug)]
struct Glyph {
    /// Where its words begin.
    first: u16,
    /// From the pen, and from the top of a capital.
    left: i8,
    top: i8,
    rows: u8,
    strips: u8,
    advance: u8,
}

#[derive(Debug)]
struct Face {
    /// Of a capital.
    height: u8,
    /// From the space on, in ASCII order.
    glyphs: &'static [Glyph],
    /// Each glyph's strips from the left, and each strip's rows from the top.
    words: &'static [u32],
}

include!(concat!(env!("OUT_DIR"), "/fonts.rs"));

/// A face at a size.
#[derive(Clone, Copy, Debug)]
pub struct Font {
    face: &'static Face,
    scale: i32,
    /// Extra pixels between letters.
    tracking: i32,
}

impl Font {
    /// For menus on the Playdate: all of ASCII, with 12-pixel capitals and 2-pixel strokes.
    pub const MENU: Self = Self::new(&SANS_12, 1);

    const fn new(face: &'static Face, scale: i32) -> Self {
        Self { face, scale, tracking: 0 }
    }

    /// The fonts for headings that are no taller than `height`, from the largest. They have no lower case.
    pub fn headings(height: i32) -> impl Iterator<Item = Self> {
        let enlarged = (2..=height / 25).rev().map(|halves| match halves % 2 {
            0 => Self::new(&SERIF_50, halves / 2),
            _ => Self::new(&SERIF_36, halves * 25 / 36),
        });
        let faces = [&SERIF_36, &SERIF_25, &SERIF_18, &SERIF_14, &SERIF_11, &SERIF_8, &FIXED_6, &FIXED_5];
        enlarged.chain(faces.map(|face| Self::new(face, 1))).filter(move |font| font.height() <= height)
    }

    /// The same, with this many more pixels between letters.
    pub fn tracked(self, tracking: i32) -> Self {
        Self { tracking, ..self }
    }

    /// The height of a capital.
    pub fn height(self) -> i32 {
        i32::from(self.face.height) * self.scale
    }

    fn glyphs(self, text: &str) -> impl Iterator<Item = &'static Glyph> {
        text.bytes().filter_map(move |byte| self.face.glyphs.get(usize::from(byte.wrapping_sub(b' '))))
    }

    fn advance(self, glyph: &Glyph) -> i32 {
        i32::from(glyph.advance) * self.scale + self.tracking
    }

    /// How wide some text is.
    pub fn width(self, text: &str) -> i32 {
        self.glyphs(text).map(|glyph| self.advance(glyph)).sum::<i32>() - self.tracking - self.scale
    }

    /// Paints text with its top left corner at (x, y), in the ink that `ink` gives for each row of the picture.
    #[inline(never)]
    pub fn paint(self, screen: &mut impl Screen, size: Size, corner: (i32, i32), text: &str, ink: impl Fn(i32) -> Ink) {
        self.each_strip(corner, text, |corner, words| self.paint_strip(screen, size, corner, words, &ink));
    }

    /// The same in one ink, with a dark edge `moat` pixels wide.
    pub(super) fn paint_moated(
        self,
        screen: &mut impl Screen,
        size: Size,
        corner: (i32, i32),
        text: &str,
        ink: Ink,
        moat: i32,
    ) {
        if moat > 0 {
            self.paint_moat(screen, size, corner, text, if self.scale > 1 { 1 } else { moat });
        }
        self.paint(screen, size, corner, text, |_| ink);
    }

    /// Paints the text dark, and swollen by `reach` of the face's pixels all round.
    #[inline(never)]
    fn paint_moat(self, screen: &mut impl Screen, size: Size, corner: (i32, i32), text: &str, reach: i32) {
        let span = 2 * reach as usize;
        self.each_strip(corner, text, |(left, top), words| {
            // A swollen strip spills into a second one.
            let mut halves = [[0; MOST_MOAT_ROWS]; 2];
            let rows = (words.len() + span).min(MOST_MOAT_ROWS);
            for row in 0..rows {
                let near = &words[row.saturating_sub(span)..words.len().min(row + 1)];
                let tall = u64::from(near.iter().fold(0, |all, word| all | word)) << STRIP_WIDTH;
                let wide = (0..=span).fold(0, |all, shift| all | tall >> shift);
                halves[0][row] = (wide >> STRIP_WIDTH) as u32;
                halves[1][row] = wide as u32;
            }
            for (half, across) in halves.iter().zip([-reach, STRIP_WIDTH - reach]) {
                if half[..rows].iter().any(|&word| word != 0) {
                    let corner = (left + across * self.scale, top - reach * self.scale);
                    self.paint_strip(screen, size, corner, &half[..rows], &|_| Ink::SKY);
                }
            }
        });
    }

    /// Gives the top left corner and the words of each strip of the text.
    #[inline(always)]
    fn each_strip(self, (mut pen, y): (i32, i32), text: &str, mut take: impl FnMut((i32, i32), &[u32])) {
        for glyph in self.glyphs(text) {
            let rows = usize::from(glyph.rows);
            let top = y + i32::from(glyph.top) * self.scale;
            for strip in 0..usize::from(glyph.strips) {
                let left = pen + (i32::from(glyph.left) + strip as i32 * STRIP_WIDTH) * self.scale;
                take((left, top), &self.face.words[usize::from(glyph.first) + strip * rows..][..rows]);
            }
            pen += self.advance(glyph);
        }
    }

    #[inline(always)]
    fn paint_strip(
        self,
        screen: &mut impl Screen,
        size: Size,
        (left, top): (i32, i32),
        words: &[u32],
        ink: &impl Fn(i32) -> Ink,
    ) {
        let fits_across = left >= 0 && left + STRIP_WIDTH <= size.width() as i32;
        let fits_down = top >= 0 && top as usize + words.len() <= size.height();
        if self.scale == 1 && fits_across && fits_down {
            stencil_strip(screen, (left as usize, top as usize), words, ink);
        } else {
            self.stroke_strip(screen, size, (left, top), words, ink);
        }
    }

    /// Paints a strip at any scale, as far as it is in the picture.
    #[inline(never)]
    fn stroke_strip(
        self,
        screen: &mut impl Screen,
        size: Size,
        (left, top): (i32, i32),
        words: &[u32],
        ink: &impl Fn(i32) -> Ink,
    ) {
        for (row, &word) in (0..).zip(words) {
            for run in set_runs(word) {
                let columns = left + run.start * self.scale..left + run.end * self.scale;
                for y in top + row * self.scale..top + (row + 1) * self.scale {
                    stroke(screen, size, columns.clone(), y, ink(y));
                }
            }
        }
    }
}

/// Paints a strip that is not enlarged and lies within the picture, as nearly all do.
#[inline(always)]
fn stencil_strip(screen: &mut impl Screen, (left, top): (usize, usize), words: &[u32], ink: &impl Fn(i32) -> Ink) {
    let ink_of = |row: usize| ink((top + row) as i32);
    let mut start = 0;
    while start < words.len() {
        let end = (start..words.len()).find(|&row| ink_of(row) != ink_of(start)).unwrap_or(words.len());
        screen.stencil(top + start, left, &words[start..end], ink_of(start));
        start = end;
    }
}
