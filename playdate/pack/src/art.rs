//! The launcher's pictures, drawn by the game's own renderer.

use bonfire_core::App;
use bonfire_core::picture::camera::Pose;
use bonfire_core::picture::ink::{Ink, Ramp};
use bonfire_core::picture::memory::Memory;
use bonfire_core::picture::overlay::{ClockSize, Font};
use bonfire_core::picture::screen::{Plane, Size};
use bonfire_core::studio::{Shot, Studio};
use bonfire_pack::pdi;
use bonfire_playdate::{HEIGHT, Patterns, SIZE, WIDTH};
use std::io;

fn draw(size: Size, shot: &Shot) -> Vec<Ink> {
    let mut app = Box::new(App::new(size));
    Studio::new(&mut app, shot);
    let mut memory = Memory { row: &mut vec![0; Memory::row_len(size)], store: &mut vec![0; Memory::store_len(size)] };
    let mut pixels = vec![Ink::SKY; size.width() * size.height()];
    app.paint(&mut memory, &mut Plane { pixels: &mut pixels, width: size.width() });
    pixels
}

fn fire_alone() -> Shot {
    let mut shot = Shot::BURNING;
    shot.settings.clock = ClockSize::Off;
    shot
}

/// Encodes the top left corner of a picture that is `stride` pixels wide.
fn encode(pixels: &[Ink], stride: usize, width: usize, height: usize) -> io::Result<Vec<u8>> {
    let patterns = Patterns::of(Shot::BURNING.settings.scene);
    pdi::encode(width as u16, height as u16, |x, y| {
        patterns.is_white(pixels[usize::from(y) * stride + usize::from(x)], x.into(), y.into())
    })
}

/// The name beside the fire. The fire stands in the middle of a wider picture, whose right side is cut off.
pub fn card() -> io::Result<Vec<u8>> {
    let size = Size::new(530, 155);
    let mut pixels = draw(size, &fire_alone());
    let font = Font::headings(25).next().expect("there is one that size").tracked(2);
    let mut plane = Plane { pixels: &mut pixels, width: size.width() };
    font.paint(&mut plane, size, (18, 18), "BONFIRE", |_| Ink::new(Ramp::Text, 7));
    encode(&pixels, size.width(), 350, 155)
}

/// The sword and its flames, close up.
pub fn icon() -> io::Result<Vec<u8>> {
    let shot = Shot { pose: Pose { zoom: bonfire_core::fx!(1.2), ..Pose::HOME }, ..fire_alone() };
    encode(&draw(Size::new(32, 32), &shot), 32, 32, 32)
}

/// The cold hearth that the game opens on.
pub fn launch_image() -> io::Result<Vec<u8>> {
    encode(&draw(SIZE, &Shot { phase: None, ..Shot::BURNING }), WIDTH, WIDTH, HEIGHT)
}
