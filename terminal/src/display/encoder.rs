//! Changed cells to escape sequences.
//!
//! Choosing a 24-bit colour takes about 18 bytes and moving the cursor 3 to 8. So cells are not sent in
//! reading order, but grouped by their colours: each pair is chosen once a frame, and the cursor does the work.

use super::moves::{Moves, Place, Short};
use super::palette::{Colour, Palette};
use bonfire_core::picture::ink::Ink;

/// A glyph is its UTF-8 as a little-endian word, or one of these, which no character's is.
/// The first is the right half of a wide character; the rest index `clusters`.
const RIGHT_HALF: u32 = 0xFF00_0000;
const FIRST_CLUSTER: u32 = RIGHT_HALF + 1;

const fn utf8(character: char) -> u32 {
    let mut bytes = [0; 4];
    character.encode_utf8(&mut bytes);
    u32::from_le_bytes(bytes)
}

/// What one cell shows: a background, a foreground and a glyph, from the high bits down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u64);

impl Cell {
    const UNKNOWN: Self = Self(u64::MAX);

    fn new(glyph: u32, ink: Colour, paper: Colour) -> Self {
        // A space has no foreground, so that it needs none chosen.
        let ink = ink.0 * u8::from(glyph != utf8(' '));
        Self(u64::from(paper.0) << 56 | u64::from(ink) << 48 | u64::from(glyph))
    }

    pub fn character(glyph: char, ink: Colour, paper: Colour) -> Self {
        Self::new(utf8(glyph), ink, paper)
    }

    /// Two pixels. One colour is a space, which leaves no gap where lines are spaced out.
    #[inline]
    pub fn halves(upper: Colour, lower: Colour) -> Self {
        let glyph = const { [utf8('▄'), utf8(' '), utf8('▀')] }[(upper.cmp(&lower) as i8 + 1) as usize];
        Self::new(glyph, upper.max(lower), upper.min(lower))
    }

    /// What stands in the cell that a wide character spills into.
    pub fn right_half(self) -> Self {
        Self(self.0 >> 48 << 48 | u64::from(RIGHT_HALF))
    }

    fn glyph(self) -> u32 {
        self.0 as u32
    }

    fn colours(self) -> (Colour, Colour) {
        (Colour((self.0 >> 48) as u8), Colour((self.0 >> 56) as u8))
    }
}

pub struct Encoder {
    palette: Palette,
    columns: usize,
    shown: Vec<Cell>,
    /// Each changed cell's colours, above its row and its column.
    changes: Vec<u64>,
    spare: Vec<u64>,
    /// Characters of users' text, whose width a terminal may judge differently.
    clusters: Vec<String>,
    /// What the terminal has chosen and where its cursor is, as far as we know.
    ink: Option<Colour>,
    paper: Option<Colour>,
    cursor: Place,
    moves: Moves,
}

/// A counting sort.
fn sort_by_byte(items: &mut Vec<u64>, spare: &mut Vec<u64>, shift: u32) {
    let (byte, mut starts) = (|item: u64| usize::from((item >> shift) as u8), [0; 256]);
    items.iter().for_each(|&item| starts[byte(item)] += 1);
    starts.iter_mut().fold(0u32, |before, start| before + std::mem::replace(start, before));
    spare.resize(items.len(), 0);
    for &item in items.iter() {
        spare[starts[byte(item)] as usize] = item;
        starts[byte(item)] += 1;
    }
    std::mem::swap(items, spare);
}

impl Encoder {
    pub fn new(columns: usize, rows: usize, palette: Palette) -> Self {
        let shown = vec![Cell::UNKNOWN; columns * rows];
        // A terminal starts in its own colours; a look with no others then never mentions any.
        let (ink, paper) = (Some(Colour::DEFAULT), Some(Colour::DEFAULT));
        Self {
            palette,
            columns,
            shown,
            changes: Vec::new(),
            spare: Vec::new(),
            clusters: Vec::new(),
            ink,
            paper,
            cursor: Moves::UNKNOWN,
            moves: Moves::new(columns, rows),
        }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// Colours are numbered afresh, so every cell must be wanted again.
    pub fn set_palette(&mut self, palette: Palette) {
        self.palette = palette;
        self.shown.fill(Cell::UNKNOWN);
        self.ink.take_if(|ink| *ink != Colour::DEFAULT);
        self.paper.take_if(|paper| *paper != Colour::DEFAULT);
    }

    /// The cell for one character of text.
    pub fn letter(&mut self, cluster: &str, ink: Ink, paper: Ink) -> Cell {
        let glyph = match cluster.as_bytes() {
            &[ascii] => ascii.into(),
            _ => {
                let index = self.clusters.iter().position(|known| known == cluster).unwrap_or_else(|| {
                    self.clusters.push(cluster.to_owned());
                    self.clusters.len() - 1
                });
                FIRST_CLUSTER + index as u32
            }
        };
        Cell::new(glyph, self.palette.colour(ink), self.palette.colour(paper))
    }

    /// Says what a cell should show.
    #[inline]
    pub fn want(&mut self, column: usize, row: usize, cell: Cell) {
        if std::mem::replace(&mut self.shown[row * self.columns + column], cell) != cell && cell.glyph() != RIGHT_HALF {
            self.changes.push(cell.0 >> 48 << 32 | (row << 16 | column) as u64);
        }
    }

    /// Appends the bytes for every change.
    pub fn flush(&mut self, out: &mut Vec<u8>) {
        let mut changes = std::mem::take(&mut self.changes);
        // They came in reading order, so two stable passes over the colours finish the sort, with no branch to mispredict.
        for shift in [32, 40] {
            sort_by_byte(&mut changes, &mut self.spare, shift);
        }
        let mut chosen = None;
        for change in changes.drain(..) {
            let (row, column) = (usize::from((change >> 16) as u16), usize::from(change as u16));
            let cell = self.shown[row * self.columns + column];
            self.moves.append(out, self.cursor, (column, row));
            // A space needs no foreground, so it may not have left the one that the next cell needs.
            let wanted = (cell.colours(), cell.glyph() == utf8(' '));
            if chosen.replace(wanted) != Some(wanted) {
                self.choose(out, cell);
            }
            match cell.glyph().checked_sub(FIRST_CLUSTER) {
                None => Short::of_word(cell.glyph()).append_to(out),
                Some(cluster) => out.extend(self.clusters[cluster as usize].as_bytes()),
            }
            let is_sure = cell.glyph() < FIRST_CLUSTER && column + 1 < self.columns;
            self.cursor = if is_sure { (column + 1, row) } else { Moves::UNKNOWN };
        }
        self.changes = changes;
    }

    fn choose(&mut self, out: &mut Vec<u8>, cell: Cell) {
        let (ink, paper) = cell.colours();
        let new_ink = cell.glyph() != utf8(' ') && self.ink.replace(ink) != Some(ink);
        let new_paper = self.paper.replace(paper) != Some(paper);
        let mut before: &[u8] = b"\x1b[";
        for (is_new, code) in [(new_ink, self.palette.foreground(ink)), (new_paper, self.palette.background(paper))] {
            if is_new {
                out.extend(before);
                out.extend(code.as_bytes());
                before = b";";
            }
        }
        if new_ink || new_paper {
            out.push(b'm');
        }
    }
}
