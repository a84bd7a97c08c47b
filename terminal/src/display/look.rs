//! The looks: ways to turn pixels of ink into character cells. Each is a table from ink, so it suits every scene.

use super::Picture;
use super::encoder::Cell;
use super::palette::{Colour, Palette, brightness};
use crate::text::BRIGHT;
use bonfire_core::ink::Ink;
use bonfire_core::screen::Size;
use bonfire_core::settings::{Key, Settings};
use bonfire_playdate::is_white;
use std::ops::Range;

/// Characters from the one that inks least of its cell to the one that inks most.
pub(super) const GLYPHS: &[u8] = b" .-:+*xo%#@";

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
        let look = match settings.choice(Key::Look) {
            "color" => Look::Colour,
            "256" => Look::Indexed,
            "glyphs" if best != Look::Ascii => Look::Glyphs,
            "playdate" => Look::Playdate,
            _ => best,
        };
        let (transparent, green) = (settings.is_on(Key::Transparent), settings.choice(Key::Phosphor) == "green");
        Self { look, transparent, green, true_colour: best == Look::Colour }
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
    pub fn shown(self, ink: Ink, x: usize, y: usize) -> Ink {
        match self {
            Self::Playdate if is_white(ink, x, y) => BRIGHT,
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
            "›" => ">",
            "↑" => "^",
            "↓" => "v",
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
        Cells { look: self, picture, columns, block, corner, made: Vec::with_capacity(columns) }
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
    made: Vec<Cell>,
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

    /// The columns of cells that show these columns of pixels.
    pub fn columns_over(&self, pixels: Range<usize>) -> Range<usize> {
        let column = |cells: usize| cells.saturating_add_signed(self.corner.0).min(self.columns);
        column(pixels.start / self.block.0)..column(pixels.end.div_ceil(self.block.0))
    }

    /// Works out some of a row's cells, for [`Cells::made`].
    pub fn make(&mut self, row: usize, columns: Range<usize>, palette: &Palette) {
        self.made.clear();
        let (width, pixels, lines) = (self.picture.size.width(), &self.picture.pixels, self.pixel_rows(row));
        let sky = palette.colour(Ink::SKY);
        if self.look == Look::Playdate {
            let colour = |x: usize, y: usize| palette.colour(self.look.shown(pixels[y * width + x], x, y));
            for column in columns {
                let x = column.checked_add_signed(-self.corner.0).map(|column| column * self.block.0);
                self.made.push(match x.filter(|&x| x < width && !lines.is_empty()) {
                    None => Cell::halves(sky, sky),
                    Some(x) if self.block.0 == 1 => Cell::halves(colour(x, lines.start), colour(x, lines.start + 1)),
                    Some(x) => braille(
                        |across, down| colour(x + across, lines.start + down) != sky,
                        palette.colour(BRIGHT),
                        sky,
                    ),
                });
            }
            return;
        }
        let line = |y: usize| &pixels[y * width..][columns.clone()];
        let pairs = line(lines.start).iter().zip(line(lines.start + 1));
        match self.look {
            Look::Glyphs | Look::Ascii => self.made.extend(pairs.map(|(&upper, &lower)| glyph(upper, lower, palette))),
            _ => self
                .made
                .extend(pairs.map(|(&upper, &lower)| Cell::halves(palette.colour(upper), palette.colour(lower)))),
        }
    }

    pub fn made(&self) -> &[Cell] {
        &self.made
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
    let mean = (usize::from(brightness(upper)) + usize::from(brightness(lower))) / 2;
    let step = (mean.saturating_sub(FLOOR) * (GLYPHS.len() - 1)).div_ceil(225 - FLOOR).min(GLYPHS.len() - 1);
    let brighter = if brightness(upper) > brightness(lower) { upper } else { lower };
    Cell::character(GLYPHS[step].into(), palette.colour(brighter), palette.colour(Ink::SKY))
}
