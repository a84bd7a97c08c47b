//! Pixel fonts, baked by `build/fonts.rs` into horizontal strokes.

use crate::ink::Ink;
use crate::screen::{Screen, Size, stroke_inline};

#[derive(Debug)]
struct Glyph {
    first: u16,
    count: u8,
    advance: u8,
}

#[derive(Debug)]
struct Face {
    /// Of a capital.
    height: u8,
    /// From the space on, in ASCII order.
    glyphs: &'static [Glyph],
    /// Each is [y from the top of a capital, x, length].
    strokes: &'static [[i8; 3]],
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
        if self.scale == 1 {
            // Nearly all text is so, and the loop is much quicker for knowing it.
            Self { scale: 1, ..self }.paint_strokes(screen, size, corner, text, ink);
        } else {
            self.paint_strokes(screen, size, corner, text, ink);
        }
    }

    #[inline(always)]
    fn paint_strokes(
        self,
        screen: &mut impl Screen,
        size: Size,
        (mut x, y): (i32, i32),
        text: &str,
        ink: impl Fn(i32) -> Ink,
    ) {
        for glyph in self.glyphs(text) {
            for y in y..y + self.scale {
                for &[down, across, length] in &self.face.strokes[glyph.first.into()..][..glyph.count.into()] {
                    let (left, row) = (x + i32::from(across) * self.scale, y + i32::from(down) * self.scale);
                    stroke_inline(screen, size, left..left + i32::from(length) * self.scale, row, ink(row));
                }
            }
            x += self.advance(glyph);
        }
    }
}
