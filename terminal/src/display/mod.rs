//! From ink to the bytes that a terminal needs.

mod encoder;
mod look;
mod palette;
#[cfg(test)]
mod tests;

pub use look::{Look, Style};
pub use palette::Palette;

use bonfire_core::App;
use bonfire_core::ink::Ink;
use bonfire_core::memory::Memory;
use bonfire_core::screen::{Plane, Size};
use encoder::{Cell, Encoder};
use unicode_segmentation::UnicodeSegmentation;

/// A picture, and the memory that the core needs to draw it.
pub struct Picture {
    pub size: Size,
    pub pixels: Vec<Ink>,
    row: Vec<u32>,
    store: Vec<u16>,
}

impl Picture {
    pub fn new(size: Size) -> Self {
        let pixels = vec![Ink::SKY; size.width() * size.height()];
        Self { size, pixels, row: vec![0; Memory::row_len(size)], store: vec![0; Memory::store_len(size)] }
    }

    /// What [`App::paint`] takes.
    pub fn parts(&mut self) -> (Memory<'_>, Plane<'_>) {
        (
            Memory { row: &mut self.row, store: &mut self.store },
            Plane { pixels: &mut self.pixels, width: self.size.width() },
        )
    }

    pub fn paint(&mut self, app: &mut App) {
        let (mut memory, mut plane) = self.parts();
        app.paint(&mut memory, &mut plane);
    }
}

/// Real characters, written over the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Writing {
    pub column: usize,
    pub row: usize,
    pub text: String,
    pub ink: Ink,
    pub paper: Ink,
}

/// A terminal's grid: what it should show, and what it does.
pub struct Display {
    pub picture: Picture,
    pub style: Style,
    pub columns: usize,
    pub rows: usize,
    /// The pixels that the terminal shows. Comparing these first spares most cells any thought.
    shown: Vec<Ink>,
    writings: Vec<Writing>,
    /// Those as cells; empty when there are none.
    written: Vec<Option<Cell>>,
    check_all: bool,
    encoder: Encoder,
}

impl Display {
    /// It knows nothing of what the terminal shows, so its first frame covers every cell.
    pub fn new(columns: usize, rows: usize, style: Style) -> Self {
        let (columns, rows) = (columns.clamp(1, Size::MAX.width()), rows.clamp(1, Size::MAX.height() / 2));
        let picture = Picture::new(style.look.picture_size(columns, rows));
        let (shown, encoder) = (picture.pixels.clone(), Encoder::new(columns, rows, Palette::new(style)));
        Self {
            picture,
            style,
            columns,
            rows,
            shown,
            writings: Vec::new(),
            written: Vec::new(),
            check_all: true,
            encoder,
        }
    }

    /// The pixel of the picture that a cell shows, or the nearest.
    pub fn pixel_at(&self, column: usize, row: usize) -> [u16; 2] {
        self.style.look.cells(&self.picture, self.columns, self.rows).pixel_at(column, row)
    }

    /// Replaces the text, and says whether that changed it. What runs off the grid is cut.
    pub fn write(&mut self, writings: Vec<Writing>) -> bool {
        if writings == self.writings {
            return false;
        }
        self.written.clear();
        self.written.resize(if writings.is_empty() { 0 } else { self.columns * self.rows }, None);
        for writing in writings.iter().filter(|writing| writing.row < self.rows) {
            let row = &mut self.written[writing.row * self.columns..][..self.columns];
            let mut column = writing.column;
            for cluster in crate::text::printable(&writing.text).graphemes(true) {
                let width = crate::text::width(cluster);
                let Some(cells @ [_, ..]) = row.get_mut(column..column + width) else { continue };
                let cell = self.encoder.letter(self.style.look.plain(cluster), writing.ink, writing.paper);
                cells.fill(Some(cell.right_half()));
                cells[0] = Some(cell);
                column += width;
            }
        }
        (self.writings, self.check_all) = (writings, true);
        true
    }

    /// Appends the bytes that bring the terminal up to date, if any.
    pub fn encode(&mut self, out: &mut Vec<u8>) {
        let (width, pixels) = (self.picture.size.width(), &self.picture.pixels);
        let cells = self.style.look.cells(&self.picture, self.columns, self.rows);
        for row in 0..self.rows {
            let written = self.written.get(row * self.columns..).unwrap_or_default();
            let mut check = |column: usize| {
                let cell = written
                    .get(column)
                    .copied()
                    .flatten()
                    .unwrap_or_else(|| cells.at(column, row, self.encoder.palette()));
                self.encoder.want(column, row, cell);
            };
            if self.check_all {
                (0..self.columns).for_each(check);
            } else {
                differences(pixels, &self.shown, width, cells.pixel_rows(row), |x| {
                    cells.column_of(x).into_iter().for_each(&mut check)
                });
            }
        }
        self.shown.copy_from_slice(pixels);
        self.check_all = false;
        self.encoder.flush(out);
    }
}

/// Visits each column in which these lines of two pictures differ. It compares eight pixels at a time.
#[inline]
fn differences(a: &[Ink], b: &[Ink], width: usize, lines: std::ops::Range<usize>, mut visit: impl FnMut(usize)) {
    let word = |pixels: &[Ink], at: usize| {
        pixels[at..].first_chunk().map_or(0, |eight: &[Ink; 8]| u64::from_le_bytes(eight.map(|ink| ink.0)))
    };
    for x in (0..width - width % 8).step_by(8) {
        let mut bits = lines.clone().fold(0, |bits, y| bits | (word(a, y * width + x) ^ word(b, y * width + x)));
        while bits != 0 {
            let byte = bits.trailing_zeros() / 8;
            visit(x + byte as usize);
            bits &= !(0xFF << (8 * byte));
        }
    }
    (width - width % 8..width).filter(|x| lines.clone().any(|y| a[y * width + x] != b[y * width + x])).for_each(visit);
}
