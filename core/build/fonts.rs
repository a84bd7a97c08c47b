//! Turns library fonts into lists of horizontal strokes, which is how the core paints.

use embedded_graphics_core::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt::Write;
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

/// A glyph's pixels as (y, x), from its origin on the baseline.
#[derive(Default)]
struct Glyph(BTreeSet<(i32, i32)>);

impl Dimensions for Glyph {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(Point::new(-64, -64), Size::new(128, 128))
    }
}

impl DrawTarget for Glyph {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        self.0.extend(pixels.into_iter().map(|Pixel(point, _)| (point.y, point.x)));
        Ok(())
    }
}

impl Glyph {
    /// Twice the size, with the stair steps on curves filled in.
    fn doubled(&self) -> Self {
        let on = |y, x| self.0.contains(&(y, x));
        let quarters = (-64..64).flat_map(|y| (-16..96).map(move |x| (y, x)));
        let filled = quarters.filter(|&(fine_y, fine_x): &(i32, i32)| {
            let (y, x) = (fine_y >> 1, fine_x >> 1);
            let (dy, dx) = ((fine_y & 1) * 2 - 1, (fine_x & 1) * 2 - 1);
            on(y, x) || (on(y + dy, x) && on(y, x + dx) && !on(y - dy, x) && !on(y, x - dx))
        });
        Self(filled.collect())
    }

    /// As [y, x, length].
    fn strokes(&self) -> Vec<[i32; 3]> {
        let mut strokes: Vec<[i32; 3]> = Vec::new();
        for &(y, x) in &self.0 {
            match strokes.last_mut() {
                Some([row, start, length]) if *row == y && *start + *length == x => *length += 1,
                _ => strokes.push([y, x, 1]),
            }
        }
        strokes
    }
}

fn font(name: &str, renderer: &FontRenderer, last: char, scale: i32) -> String {
    let (mut glyphs, mut strokes, mut height) = (String::new(), Vec::new(), 0);
    let mut baseline = 0;
    for character in ['H'].into_iter().chain(' '..=last) {
        let mut glyph = Glyph::default();
        let color = FontColor::Transparent(BinaryColor::On);
        let drawn = renderer.render(character, Point::zero(), VerticalPosition::Baseline, color, &mut glyph);
        let advance = drawn.expect("these fonts hold all of ASCII").advance.x * scale;
        let own = if scale == 2 { glyph.doubled().strokes() } else { glyph.strokes() };
        if height == 0 {
            // The first pass only measures a capital.
            baseline = own[own.len() - 1][0] + 1;
            height = baseline - own[0][0];
            continue;
        }
        write!(glyphs, "Glyph {{ first: {}, count: {}, advance: {advance} }},", strokes.len(), own.len()).unwrap();
        strokes.extend(own.iter().map(|&[y, x, length]| [y - baseline + height, x, length]));
    }
    format!("static {name}: Face = Face {{ height: {height}, glyphs: &[{glyphs}], strokes: &{strokes:?} }};\n")
}

/// Rust source for every face. Those that only set headings stop at `Z`.
pub fn bake() -> String {
    let serif_18 = FontRenderer::new::<fonts::u8g2_font_ncenB18_tr>();
    let serif_24 = FontRenderer::new::<fonts::u8g2_font_ncenB24_tr>();
    [
        font("FIXED_5", &FontRenderer::new::<fonts::u8g2_font_4x6_tr>(), 'Z', 1),
        font("FIXED_6", &FontRenderer::new::<fonts::u8g2_font_5x7_tr>(), 'Z', 1),
        font("SANS_12", &FontRenderer::new::<fonts::u8g2_font_helvB12_tr>(), '~', 1),
        font("SERIF_8", &FontRenderer::new::<fonts::u8g2_font_ncenB08_tr>(), 'Z', 1),
        font("SERIF_11", &FontRenderer::new::<fonts::u8g2_font_ncenB10_tr>(), 'Z', 1),
        font("SERIF_14", &FontRenderer::new::<fonts::u8g2_font_ncenB14_tr>(), 'Z', 1),
        font("SERIF_18", &serif_18, 'Z', 1),
        font("SERIF_25", &serif_24, 'Z', 1),
        font("SERIF_36", &serif_18, 'Z', 2),
        font("SERIF_50", &serif_24, 'Z', 2),
    ]
    .concat()
}
