//! Turns library fonts into stencils: strips of 32 pixels, with a word for each row.

use embedded_graphics_core::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt::Write;
use std::ops::Range;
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

    /// The rows and the columns that it covers.
    fn bounds(&self) -> (Range<i32>, Range<i32>) {
        let span =
            |places: BTreeSet<i32>| places.first().zip(places.last()).map_or(0..0, |(&low, &high)| low..high + 1);
        (span(self.0.iter().map(|&(y, _)| y).collect()), span(self.0.iter().map(|&(_, x)| x).collect()))
    }

    /// The 32 pixels from (y, x) rightward, the first in the high bit.
    fn word(&self, y: i32, x: i32) -> u32 {
        (x..x + 32).fold(0, |word, x| word << 1 | u32::from(self.0.contains(&(y, x))))
    }
}

fn font(name: &str, renderer: &FontRenderer, last: char, scale: i32) -> String {
    let render = |character: char| {
        let mut glyph = Glyph::default();
        let color = FontColor::Transparent(BinaryColor::On);
        let drawn = renderer.render(character, Point::zero(), VerticalPosition::Baseline, color, &mut glyph);
        let advance = drawn.expect("these fonts hold all of ASCII").advance.x * scale;
        (if scale == 2 { glyph.doubled() } else { glyph }, advance)
    };
    let (capital, _) = render('H').0.bounds();
    let mut glyphs = String::new();
    let mut words = Vec::new();
    for (glyph, advance) in (' '..=last).map(render) {
        let (rows, columns) = glyph.bounds();
        let strips = columns.clone().step_by(32);
        write!(
            glyphs,
            "Glyph {{ first: {}, left: {}, top: {}, rows: {}, strips: {}, advance: {advance} }},",
            words.len(),
            columns.start,
            rows.start - capital.start,
            rows.len(),
            strips.len()
        )
        .unwrap();
        for x in strips {
            words.extend(rows.clone().map(|y| glyph.word(y, x)));
        }
    }
    format!("static {name}: Face = Face {{ height: {}, glyphs: &[{glyphs}], words: &{words:?} }};\n", capital.len())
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
