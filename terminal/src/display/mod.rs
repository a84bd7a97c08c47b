//! From ink to the bytes that a terminal needs.

mod encoder;
mod export;
mod look;
mod moves;
mod palette;
#[cfg(test)]
mod tests;

pub use export::Exporter;
pub use look::{Look, Style};
pub use palette::Palette;

use bonfire_core::App;
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::memory::Memory;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::picture::screen::{Plane, Size};
use encoder::{Cell, Encoder};
use look::Cells;
use unicode_segmentation::UnicodeSegmentation;

/// A picture, and the memory that the core needs to draw it.
pub struct Picture {
    pub size: Size,
    pub pixels: Vec<Ink>,
    /// Whose inks those are.
    pub scene: SceneId,
    row: Vec<u32>,
    store: Vec<u16>,
}

impl Picture {
    pub fn new(size: Size) -> Self {
        let pixels = vec![Ink::SKY; size.width() * size.height()];
        Self {
            size,
            pixels,
            scene: SceneId::Bonfire,
            row: vec![0; Memory::row_len(size)],
            store: vec![0; Memory::store_len(size)],
        }
    }

    /// What [`App::paint`] takes.
    pub fn parts(&mut self) -> (Memory<'_>, Plane<'_>) {
        (
            Memory { row: &mut self.row, store: &mut self.store },
            Plane { pixels: &mut self.pixels, width: self.size.width() },
        )
    }

    pub fn paint(&mut self, app: &mut App) {
        self.scene = app.scene();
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
    /// The columns to check on one row.
    suspects: Vec<usize>,
    encoder: Encoder,
}

impl Display {
    /// It knows nothing of what the terminal shows, so its first frame covers every cell.
    pub fn new(columns: usize, rows: usize, style: Style) -> Self {
        let (columns, rows) = (columns.clamp(1, Size::MAX.width()), rows.clamp(1, Size::MAX.height() / 2));
        let picture = Picture::new(style.look.picture_size(columns, rows));
        let (shown, encoder) =
            (picture.pixels.clone(), Encoder::new(columns, rows, Palette::new(style, picture.scene)));
        Self {
            picture,
            style,
            columns,
            rows,
            shown,
            writings: Vec::new(),
            written: Vec::new(),
            check_all: true,
            suspects: Vec::new(),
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
        self.writings = writings;
        self.lay_out_writings();
        true
    }

    fn lay_out_writings(&mut self) {
        let writings = &self.writings;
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
        self.check_all = true;
    }

    /// Appends the bytes that bring the terminal up to date, if any.
    pub fn encode(&mut self, out: &mut Vec<u8>) {
        if self.picture.scene != self.encoder.palette().scene {
            self.encoder.set_palette(Palette::new(self.style, self.picture.scene));
            self.lay_out_writings();
        }
        match self.style.look {
            Look::Colour | Look::Indexed => {
                self.want(|cells, column, row, palette| cells.halves_at(column, row, palette))
            }
            Look::Glyphs | Look::Ascii => self.want(|cells, column, row, palette| cells.glyph_at(column, row, palette)),
            Look::Playdate => self.want(|cells, column, row, palette| cells.bits_at(column, row, palette)),
        }
        self.shown.copy_from_slice(&self.picture.pixels);
        self.check_all = false;
        self.encoder.flush(out);
    }

    /// Tells the encoder of each cell that may have changed.
    fn want(&mut self, cell_at: impl Fn(&Cells, usize, usize, &Palette) -> Cell) {
        let (width, pixels) = (self.picture.size.width(), &self.picture.pixels);
        let cells = self.style.look.cells(&self.picture, self.columns, self.rows);
        for row in 0..self.rows {
            let written = self.written.get(row * self.columns..).unwrap_or_default();
            let lines = cells.pixel_rows(row);
            self.suspects.clear();
            match self.check_all {
                true => self.suspects.extend(0..self.columns),
                false => differences(pixels, &self.shown, width, lines, |x| self.suspects.extend(cells.column_of(x))),
            }
            for &column in &self.suspects {
                let written = written.get(column).copied().flatten();
                let cell = written.unwrap_or_else(|| cell_at(&cells, column, row, self.encoder.palette()));
                self.encoder.want(column, row, cell);
            }
        }
    }
}

/// Visits each column in which these lines of two pictures differ.
#[inline]
fn differences(a: &[Ink], b: &[Ink], width: usize, lines: std::ops::Range<usize>, mut visit: impl FnMut(usize)) {
    for left in (0..width).step_by(64) {
        // A flag for each of 64 columns, which the compiler works out many at a time.
        let mut flags = [0u8; 64];
        for at in lines.clone().map(|y| y * width + left..y * width + width.min(left + 64)) {
            flags.iter_mut().zip(&a[at.clone()]).zip(&b[at]).for_each(|((flag, a), b)| *flag |= u8::from(a != b));
        }
        // The multiply gathers eight flags into its top byte.
        let byte = |&eight: &[u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let mut bits = flags.as_chunks().0.iter().rev().fold(0u64, |bits, eight| bits << 8 | u64::from(byte(eight)));
        while bits != 0 {
            visit(left + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
