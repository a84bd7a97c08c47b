//! Ink to colour, for each look.

use super::{Look, Style};
use bonfire_core::picture::ink::{Ink, Ramp::Smoke};
use bonfire_core::picture::scenes::SceneId;
use bonfire_playdate::Patterns;

/// The Playdate's screen in daylight: black, then white.
const PLAYDATE: [u32; 2] = [0x24_221F, 0xD2_CFC6];
/// Indexed colours for the three intensities of each phosphor.
const AMBER: [u8; 3] = [130, 172, 214];
const GREEN: [u8; 3] = [28, 34, 83];
const BLACK: u8 = 16;

/// A colour that the terminal can show: an index into a [`Palette`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub u8);

impl Colour {
    /// The terminal's own. It sorts first, so it is always the background of a half block.
    pub const DEFAULT: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Default,
    Indexed(u8),
    Rgb(u32),
}

/// The colours of a scene in a look. Inks that look the same share one, so that a change between them costs nothing.
pub struct Palette {
    pub scene: SceneId,
    brightness: [u8; 256],
    colours: [Colour; 256],
    paints: Vec<Paint>,
    /// For each colour, the parameters that select it: as the foreground, and as the background.
    codes: Vec<[String; 2]>,
}

fn channels(rgb: u32) -> [u8; 3] {
    let [_, red, green, blue] = rgb.to_be_bytes();
    [red, green, blue]
}

fn brightness(rgb: u32) -> u8 {
    let [red, green, blue] = channels(rgb).map(u32::from);
    ((red * 87 + green * 140 + blue * 29) >> 8) as u8
}

/// The colour of an entry past the first 16, which themes change.
fn indexed_rgb(index: u8) -> u32 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index.checked_sub(232) {
        Some(grey) => u32::from(8 + 10 * grey) * 0x01_0101,
        None => u32::from_be_bytes([0, level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6)]),
    }
}

/// The nearest of the 256 colours. They have few dark hues and the nearest is often a grey or an olive,
/// so hue is exaggerated before matching: a fire's shadows should stay warm.
fn nearest_indexed(rgb: u32) -> u8 {
    let split = |rgb, saturation: i32| {
        let [red, green, blue] = channels(rgb).map(i32::from);
        [
            (red * 77 + green * 150 + blue * 29) * 6 / 256,
            (red - green) * saturation,
            (green - blue) * saturation * 2 / 3,
        ]
    };
    let wanted = split(rgb, if channels(rgb).iter().all(|&channel| channel < 160) { 5 } else { 3 });
    let distance =
        |&index: &u8| split(indexed_rgb(index), 3).iter().zip(wanted).map(|(a, b)| (a - b).pow(2)).sum::<i32>();
    (16..=255).min_by_key(distance).unwrap_or(BLACK)
}

fn paint(ink: Ink, style: Style, scene: SceneId) -> Paint {
    let direct = |rgb| if style.true_colour { Paint::Rgb(rgb) } else { Paint::Indexed(nearest_indexed(rgb)) };
    let rgb = scene.palette().colour(ink);
    match style.look {
        Look::Ascii => Paint::Default,
        // Thin smoke is a shade of the night, and would be a blot on any other sky.
        _ if style.transparent && (rgb == scene.palette().colour(Ink::SKY) || ink.dimmed(3) == Ink::new(Smoke, 0)) => {
            Paint::Default
        }
        Look::Colour => Paint::Rgb(rgb),
        Look::Indexed => Paint::Indexed(nearest_indexed(rgb)),
        Look::Playdate => direct(PLAYDATE[usize::from(brightness(rgb) > 60)]),
        Look::Glyphs => {
            let phosphor = if style.green { GREEN } else { AMBER };
            Paint::Indexed(match brightness(rgb) {
                0..18 => BLACK,
                18..80 => phosphor[0],
                80..160 => phosphor[1],
                _ => phosphor[2],
            })
        }
    }
}

impl Palette {
    pub fn new(style: Style, scene: SceneId) -> Self {
        let mut paints = vec![Paint::Default];
        let colours = std::array::from_fn(|ink| {
            let paint = paint(Ink(ink as u8), style, scene);
            Colour(paints.iter().position(|&known| known == paint).unwrap_or_else(|| {
                paints.push(paint);
                paints.len() - 1
            }) as u8)
        });
        let code = |paint: Paint, layer: u8| match paint {
            Paint::Default => format!("{layer}9"),
            Paint::Indexed(index) => format!("{layer}8;5;{index}"),
            Paint::Rgb(rgb) => format!("{layer}8;2;{}", channels(rgb).map(|channel| channel.to_string()).join(";")),
        };
        let codes = paints.iter().map(|&paint| [code(paint, 3), code(paint, 4)]).collect();
        let brightness = std::array::from_fn(|ink| brightness(scene.palette().colour(Ink(ink as u8))));
        Self { scene, brightness, colours, paints, codes }
    }

    pub fn colour(&self, ink: Ink) -> Colour {
        self.colours[usize::from(ink.0)]
    }

    /// How bright an ink looks, from 0 to 255.
    pub fn brightness(&self, ink: Ink) -> u8 {
        self.brightness[usize::from(ink.0)]
    }

    /// Whether an ink is white at a pixel of the Playdate's screen.
    pub fn is_white(&self, ink: Ink, x: usize, y: usize) -> bool {
        Patterns::of(self.scene).is_white(ink, x, y)
    }

    pub fn foreground(&self, colour: Colour) -> &str {
        &self.codes[usize::from(colour.0)][0]
    }

    pub fn background(&self, colour: Colour) -> &str {
        &self.codes[usize::from(colour.0)][1]
    }

    /// Red, green and blue for every colour in turn, for picture files. The default one is black.
    pub fn rgb(&self) -> Vec<u8> {
        let rgb = |paint: &Paint| match *paint {
            Paint::Default => 0,
            Paint::Indexed(index) => indexed_rgb(index),
            Paint::Rgb(rgb) => rgb,
        };
        self.paints.iter().map(rgb).flat_map(channels).collect()
    }
}
