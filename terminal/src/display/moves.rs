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

/// To another row it always jumps. Line feeds would be shorter, but they cost xterm two to three times the work.
pub struct Moves {
    /// Nothing; then the first half of a jump to each row.
    firsts: Vec<Short>,
    /// The second half of a jump to each column; then each number of steps to the right.
    seconds: Vec<Short>,
    columns: usize,
}

impl Moves {
    /// Where the cursor is taken to be when we do not know.
    pub const UNKNOWN: Place = (0, usize::MAX);

    pub fn new(columns: usize, rows: usize) -> Self {
        let step = |by: usize| match by {
            0 => String::new(),
            1 => "\x1b[C".into(),
            _ => format!("\x1b[{by}C"),
        };
        let firsts = [String::new()].into_iter().chain((1..=rows).map(|row| format!("\x1b[{row};")));
        let seconds = (1..=columns).map(|column| format!("{column}H")).chain((0..columns).map(step));
        let short = |text: String| Short::new(&text);
        Self { firsts: firsts.map(short).collect(), seconds: seconds.map(short).collect(), columns }
    }

    #[inline]
    pub fn append(&self, out: &mut Vec<u8>, from: Place, to: Place) {
        let (step, jump) = ((0, self.columns + to.0 - from.0), (1 + to.1, to.0));
        let (first, second) = std::hint::select_unpredictable((to.1 == from.1) & (to.0 >= from.0), step, jump);
        self.firsts[first].append_to(out);
        self.seconds[second].append_to(out);
    }
}
