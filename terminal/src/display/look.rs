//! The looks: ways to turn pixels of ink into character cells. Each is a table from ink, so it suits every scene.

use super::Picture;
use super::encoder::Cell;
use super::palette::{Colour, Palette};
use crate::settings::{Phosphor, Settings, WantedLook};
use crate::text::BRIGHT;
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::screen::Size;
use std::ops::Range;

/// Characters from the one that inks least of its cell to the one that inks most, as measured in DejaVu Sans Mono.
const GLYPHS: &[u8] = b" .-:*+xo%#@";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Half blocks in 24-bit colour.
    Colour,
    /// Half blocks in 256 colours.
    Indexed,
    /// Brightness as the density of characters, on a phosphor screen.
    Glyphs,
    /// The same, with no colour at all.
    Ascii,
    /// The handheld's exact bits.
    Playdate,
}

/// A look and its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub look: Look,
    pub transparent: bool,
    pub green: bool,
    pub true_colour: bool,
}

impl Style {
    /// What the settings ask for, on a terminal whose best look is `best`.
    pub fn new(settings: &Settings, best: Look) -> Self {
        let look = match settings.look {
            WantedLook::Color => Look::Colour,
            WantedLook::Indexed => Look::Indexed,
            WantedLook::Glyphs if best != Look::Ascii => Look::Glyphs,
            WantedLook::Playdate => Look::Playdate,
            WantedLook::Glyphs | WantedLook::Auto => best,
        };
        let green = settings.phosphor == Phosphor::Green;
        Self { look, transparent: settings.transparent, green, true_colour: best == Look::Colour }
    }
}

impl Look {
    pub(super) fn picture_size(self, columns: usize, rows: usize) -> Size {
        if self == Self::Playdate { bonfire_playdate::SIZE } else { Size::new(columns, 2 * rows) }
    }

    /// The grid that shows all of the picture, if that is a fixed size.
    pub fn whole_grid(self) -> Option<(usize, usize)> {
        (self == Self::Playdate).then_some((bonfire_playdate::WIDTH / 2, bonfire_playdate::HEIGHT / 4))
    }

    /// The ink that this look shows at a pixel.
    pub fn shown(self, ink: Ink, x: usize, y: usize, palette: &Palette) -> Ink {
        match self {
            Self::Playdate if palette.is_white(ink, x, y) => BRIGHT,
            Self::Playdate => Ink::SKY,
            _ => ink,
        }
    }

    /// Our own decorations, in ASCII for the look that has nothing else.
    pub fn plain(self, cluster: &str) -> &str {
        match cluster {
            _ if self != Self::Ascii => cluster,
            "╭" | "╮" | "╰" | "╯" => "+",
            "─" => "-",
            "│" => "|",
            "‹" => "<",
            "›" | "→" => ">",
            "✓" => "*",
            "·" | "…" => ".",
            "█" => "#",
            _ => cluster,
        }
    }

    pub(super) fn cells(self, picture: &Picture, columns: usize, rows: usize) -> Cells<'_> {
        let (width, height) = (picture.size.width(), picture.size.height());
        // Half blocks if all of the picture fits that way, and braille if not.
        let block = if columns >= width && 2 * rows >= height { (1, 2) } else { (2, 4) };
        let margin = |cells: usize, needed: usize| (cells as isize - needed as isize) / 2;
        let corner = (margin(columns, width / block.0), margin(rows, height / block.1));
        Cells { look: self, picture, columns, block, corner }
    }
}

/// A picture seen as cells.
pub(super) struct Cells<'a> {
    look: Look,
    picture: &'a Picture,
    columns: usize,
    /// Pixels across and down each cell.
    block: (usize, usize),
    /// The cell at the picture's top left corner, which may be off the grid.
    corner: (isize, isize),
}

impl Cells<'_> {
    pub fn pixel_at(&self, column: usize, row: usize) -> [u16; 2] {
        let along = |cell: usize, corner: isize, block: usize, length: usize| {
            (cell.saturating_add_signed(-corner) * block).min(length - 1) as u16
        };
        let size = self.picture.size;
        [
            along(column, self.corner.0, self.block.0, size.width()),
            along(row, self.corner.1, self.block.1, size.height()),
        ]
    }

    /// The lines of the picture that a row of cells shows.
    pub fn pixel_rows(&self, row: usize) -> Range<usize> {
        let first = row.checked_add_signed(-self.corner.1).map(|row| row * self.block.1);
        first.filter(|&y| y < self.picture.size.height()).map_or(0..0, |y| y..y + self.block.1)
    }

    /// The column of cells that shows this column of pixels, if any does.
    pub fn column_of(&self, x: usize) -> Option<usize> {
        (x >> (self.block.0 - 1)).checked_add_signed(self.corner.0).filter(|&column| column < self.columns)
    }

    /// The upper and the lower pixel of a cell, in the looks that have two.
    #[inline]
    fn inks(&self, column: usize, row: usize) -> [Ink; 2] {
        [0, 1].map(|half| self.picture.pixels[(2 * row + half) * self.picture.size.width() + column])
    }

    #[inline]
    pub fn halves_at(&self, column: usize, row: usize, palette: &Palette) -> Cell {
        let [upper, lower] = self.inks(column, row);
        Cell::halves(palette.colour(upper), palette.colour(lower))
    }

    #[inline]
    pub fn glyph_at(&self, column: usize, row: usize, palette: &Palette) -> Cell {
        let [upper, lower] = self.inks(column, row);
        glyph(upper, lower, palette)
    }

    pub fn bits_at(&self, column: usize, row: usize, palette: &Palette) -> Cell {
        let (width, lines, sky) = (self.picture.size.width(), self.pixel_rows(row), palette.colour(Ink::SKY));
        let colour =
            |x: usize, y: usize| palette.colour(self.look.shown(self.picture.pixels[y * width + x], x, y, palette));
        let x = column.checked_add_signed(-self.corner.0).map(|column| column * self.block.0);
        match x.filter(|&x| x < width && !lines.is_empty()) {
            None => Cell::halves(sky, sky),
            Some(x) if self.block.0 == 1 => Cell::halves(colour(x, lines.start), colour(x, lines.start + 1)),
            Some(x) => {
                braille(|across, down| colour(x + across, lines.start + down) != sky, palette.colour(BRIGHT), sky)
            }
        }
    }
}

fn braille(is_lit: impl Fn(usize, usize) -> bool, ink: Colour, paper: Colour) -> Cell {
    const DOTS: [(usize, usize); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let bits = DOTS.iter().rev().fold(0, |bits, &(across, down)| bits << 1 | u32::from(is_lit(across, down)));
    Cell::character(char::from_u32(0x2800 + bits).filter(|_| bits != 0).unwrap_or(' '), ink, paper)
}

/// A cell is twice as tall as it is wide, so it takes the mean of two pixels, and shapes keep their proportions.
fn glyph(upper: Ink, lower: Ink, palette: &Palette) -> Cell {
    /// The night is darker than this, and is left blank.
    const FLOOR: usize = 17;
    /// A pixel this bright beside the night is an edge, such as a letter's. Its character keeps to its half of the cell.
    const EDGE: usize = 150;
    let [above, below] = [upper, lower].map(|ink| usize::from(palette.brightness(ink)));
    let step = (above.midpoint(below).saturating_sub(FLOOR) * (GLYPHS.len() - 1)).div_ceil(225 - FLOOR);
    let character = match (above, below) {
        (EDGE.., ..=FLOOR) => b'"',
        (..=FLOOR, EDGE..) => b'o',
        _ => GLYPHS[step.min(GLYPHS.len() - 1)],
    };
    Cell::character(
        character.into(),
        palette.colour(if above > below { upper } else { lower }),
        palette.colour(Ink::SKY),
    )
}
