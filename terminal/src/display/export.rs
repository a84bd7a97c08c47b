//! Pictures as files.

use super::{Palette, Picture, Style};
use anyhow::Result;

/// Turns pictures into the indexed pixels of a file.
pub struct Exporter {
    pub style: Style,
    pub palette: Palette,
    pub scale: usize,
}

impl Exporter {
    pub fn indexes(&self, picture: &Picture) -> Vec<u8> {
        let mut indexes = Vec::new();
        for (y, row) in picture.pixels.chunks(picture.size.width()).enumerate() {
            let start = indexes.len();
            let colours = row
                .iter()
                .enumerate()
                .map(|(x, &ink)| self.palette.colour(self.style.look.shown(ink, x, y, &self.palette)).0);
            indexes.extend(colours.flat_map(|colour| std::iter::repeat_n(colour, self.scale)));
            (1..self.scale).for_each(|_| indexes.extend_from_within(start..start + row.len() * self.scale));
        }
        indexes
    }

    pub fn png(&self, picture: &Picture) -> Result<Vec<u8>> {
        let (mut bytes, scaled) = (Vec::new(), |side: usize| (side * self.scale) as u32);
        let mut encoder = png::Encoder::new(&mut bytes, scaled(picture.size.width()), scaled(picture.size.height()));
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.rgb());
        if self.style.transparent {
            encoder.set_trns(&[0][..]);
        }
        encoder.write_header()?.write_image_data(&self.indexes(picture))?;
        Ok(bytes)
    }
}
