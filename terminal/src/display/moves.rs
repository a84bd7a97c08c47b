//! Cursor movements. A frame makes a thousand of them in no pattern, so they come from a table, with no branch
//! for the processor to guess wrong.

/// Up to eight bytes.
#[derive(Clone, Copy)]
pub struct Short {
    bytes: [u8; 8],
    length: u8,
}

impl Short {
    fn new(text: &str) -> Self {
        let mut bytes = [0; 8];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, length: text.len() as u8 }
    }

    /// The bytes of a little-endian word, up to the last that is not zero.
    pub fn of_word(word: u32) -> Self {
        Self { bytes: u64::from(word).to_le_bytes(), length: 4 - word.leading_zeros() as u8 / 8 }
    }

    /// Copying all eight and taking some back is quicker than copying a varying number.
    #[inline]
    pub fn append_to(self, out: &mut Vec<u8>) {
        let end = out.len() + usize::from(self.length);
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}

/// A column and a row.
pub type Place = (usize, usize);

/// A move is in two parts. It never feeds a line: that would be shorter, but costs xterm two to three times the work.
pub struct Moves {
    /// Nothing; a step down; then the first half of a jump to each row.
    firsts: Vec<Short>,
    /// The second half of a jump to each column; then each step sideways, from `BACK` to the left.
    seconds: Vec<Short>,
    columns: usize,
}

/// Flames run up and down, so the next cell of a colour is often on the row below, up to this far back.
const BACK: usize = 3;

impl Moves {
    /// Where the cursor is taken to be when we do not know.
    pub const UNKNOWN: Place = (0, usize::MAX / 2);

    pub fn new(columns: usize, rows: usize) -> Self {
        let step = |index: usize| match index.saturating_sub(BACK) {
            0 => "\x08".repeat(BACK - index),
            1 => "\x1b[C".into(),
            by => format!("\x1b[{by}C"),
        };
        let firsts = ["", "\x1b[B"].map(String::from).into_iter().chain((1..=rows).map(|row| format!("\x1b[{row};")));
        let seconds = (1..=columns).map(|column| format!("{column}H")).chain((0..BACK + columns).map(step));
        let short = |text: String| Short::new(&text);
        Self { firsts: firsts.map(short).collect(), seconds: seconds.map(short).collect(), columns }
    }

    #[inline]
    pub fn append(&self, out: &mut Vec<u8>, from: Place, to: Place) {
        let (down, across) = (to.1.wrapping_sub(from.1), (to.0 + BACK).wrapping_sub(from.0));
        let is_near = (down == 0) & (across < BACK + self.columns) | (down == 1) & (across <= BACK + 1);
        let (step, jump) = ((down, self.columns.wrapping_add(across)), (2 + to.1, to.0));
        let (first, second) = std::hint::select_unpredictable(is_near, step, jump);
        self.firsts[first].append_to(out);
        self.seconds[second].append_to(out);
    }
}
