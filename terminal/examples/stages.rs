//! Uses the core through its seam alone, and saves a frame after each of its stages, for the docs.

use bonfire_core::App;
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::memory::Memory;
use bonfire_core::picture::screen::Screen;
use bonfire_core::studio::{Shot, Studio};
use bonfire_playdate::{HEIGHT, Patterns, SIZE, WIDTH};
use std::ops::Range;
use std::path::PathBuf;

/// The least that a screen can be.
struct Recorder(Vec<Ink>);

impl Screen for Recorder {
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        self.0[y * WIDTH..][columns].fill(ink);
    }
}

impl Recorder {
    fn save(&self, name: &str, colour: impl Fn(usize, Ink, bool) -> u32) -> anyhow::Result<()> {
        let path = PathBuf::from(std::env::args().nth(1).unwrap_or_default()).join(name);
        let mut encoder = png::Encoder::new(std::fs::File::create(path)?, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        let colours =
            self.0.iter().enumerate().map(|(at, &ink)| colour(at, ink, at % WIDTH > 0 && self.0[at - 1] != ink));
        let bytes: Vec<u8> = colours.flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1)).collect();
        Ok(encoder.write_header()?.write_image_data(&bytes)?)
    }
}

fn main() -> anyhow::Result<()> {
    let (mut app, mut screen) = (Box::new(App::new(SIZE)), Recorder(vec![Ink::SKY; WIDTH * HEIGHT]));
    let mut memory = Memory { row: &mut vec![0; Memory::row_len(SIZE)], store: &mut vec![0; Memory::store_len(SIZE)] };
    let palette = Shot::BURNING.settings.scene.palette();
    let patterns = Patterns::of(Shot::BURNING.settings.scene);
    let in_colour = |_, ink: Ink, _| palette.colour(ink);
    Studio::new(&mut app, &Shot::BURNING);

    app.paint_geometry(&mut memory, &mut screen);
    screen.save("1-runs.png", |_, _, begins| if begins { 0xF2_AE30 } else { palette.colour(Ink::SKY) })?;
    screen.save("2-geometry.png", in_colour)?;
    app.paint_fire(memory.store, &mut screen);
    app.paint_overlay(&mut screen);
    screen.save("3-fire.png", in_colour)?;
    screen.save(
        "4-dither.png",
        |at, ink, _| if patterns.is_white(ink, at % WIDTH, at / WIDTH) { 0xD2_CFC6 } else { 0x24_221F },
    )
}
