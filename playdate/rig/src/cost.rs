//! The cost model of the slower Playdate (Rev A): a 168 MHz Cortex-M7 whose code, statics and heap lie
//! in slow external memory behind two 4 KiB caches. docs/playdate.md gives the formula and its limits.

const CLOCK_MHZ: f64 = 168.0;
const INSTRUCTION_US: f64 = 1.3 / CLOCK_MHZ;
const DIVIDE_US: f64 = 14.0 / CLOCK_MHZ;
const MISS_US: f64 = 1.5;
const STORE_RUN_US: f64 = 0.8;
const STORED_WORD_US: f64 = 0.56;
const LINE_BYTES: u32 = 32;
const CACHE_LINES: usize = 4096 / LINE_BYTES as usize;

/// Modelled microseconds, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// Instructions and divides.
    pub compute_us: f64,
    /// Instruction cache misses.
    pub fetch_us: f64,
    /// Data cache misses.
    pub read_us: f64,
    /// Stores to external memory.
    pub write_us: f64,
}

impl Cost {
    /// All causes together.
    pub fn ms(&self) -> f64 {
        (self.compute_us + self.fetch_us + self.read_us + self.write_us) / 1000.0
    }
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.compute_us += other.compute_us;
        self.fetch_us += other.fetch_us;
        self.read_us += other.read_us;
        self.write_us += other.write_us;
    }
}

/// A set-associative cache. Each set lists its lines from the most recently used.
struct Cache<const WAYS: usize>([u32; CACHE_LINES]);

impl<const WAYS: usize> Default for Cache<WAYS> {
    fn default() -> Self {
        Self([u32::MAX; CACHE_LINES])
    }
}

impl<const WAYS: usize> Cache<WAYS> {
    fn miss_us(&mut self, address: u32, bytes: u32) -> f64 {
        let mut cost = 0.0;
        for line in address / LINE_BYTES..=(address + bytes - 1) / LINE_BYTES {
            let set = &mut self.0[line as usize % (CACHE_LINES / WAYS) * WAYS..][..WAYS];
            let way = set.iter().position(|&held| held == line).unwrap_or_else(|| {
                cost += MISS_US;
                WAYS - 1
            });
            (0..way).rev().for_each(|way| set[way + 1] = set[way]);
            set[0] = line;
        }
        cost
    }
}

/// The state of the memory system, which starts cold. Each method returns what one access adds.
#[derive(Default)]
pub struct Model {
    code: Cache<2>,
    data: Cache<4>,
    stored_line: u32,
    /// One bit for each word of `stored_line` that the current run of stores has touched.
    stored_words: u8,
}

impl Model {
    /// Runs a block of code.
    pub fn execute(&mut self, address: u32, block: Block) -> Cost {
        let compute_us = f64::from(block.instructions) * INSTRUCTION_US + f64::from(block.divides) * DIVIDE_US;
        Cost { compute_us, fetch_us: self.code.miss_us(address, block.bytes), ..Cost::default() }
    }

    /// Reads external memory.
    pub fn read(&mut self, address: u32, bytes: u32) -> Cost {
        Cost { read_us: self.data.miss_us(address, bytes), ..Cost::default() }
    }

    /// Writes external memory. The cache is write-through and does not allocate on a write.
    pub fn write(&mut self, address: u32, bytes: u32) -> Cost {
        let run_us = |words: u8| match words.count_ones() {
            0 => 0.0,
            count => STORE_RUN_US.max(STORED_WORD_US * f64::from(count)),
        };
        let mut write_us = 0.0;
        for word in address / 4..=(address + bytes - 1) / 4 {
            let line = word * 4 / LINE_BYTES;
            let before = if line == self.stored_line { self.stored_words } else { 0 };
            (self.stored_line, self.stored_words) = (line, before | 1 << (word % 8));
            write_us += run_us(self.stored_words) - run_us(before);
        }
        Cost { write_us, ..Cost::default() }
    }
}

/// A straight run of Thumb-2 code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// Its length.
    pub bytes: u32,
    instructions: u32,
    divides: u32,
}

impl Block {
    /// Counts the instructions in `code`.
    pub fn decode(code: &[u8]) -> Self {
        let mut block = Self { bytes: code.len() as u32, ..Self::default() };
        let mut halves = code.as_chunks().0.iter().map(|&half| u16::from_le_bytes(half));
        while let Some(first) = halves.next() {
            block.instructions += 1;
            if first >= 0xE800 {
                let second = halves.next().unwrap_or(0);
                let is_divide = first & 0xFFD0 == 0xFB90 && second & 0xF0 == 0xF0;
                block.divides += u32::from(is_divide);
            }
        }
        block
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_instructions_and_divides_are_counted() {
        // movs r0, #1; sdiv r0, r1, r2; udiv r0, r1, r2; bx lr
        let code = [0x01, 0x20, 0x91, 0xFB, 0xF2, 0xF0, 0xB1, 0xFB, 0xF2, 0xF0, 0x70, 0x47];
        let cost = Model::default().execute(24, Block::decode(&code));
        assert!((cost.compute_us - (1.3 * 4.0 + 14.0 * 2.0) / 168.0).abs() < 1e-9);
        assert_eq!(cost.fetch_us, 3.0);
    }

    #[test]
    fn a_fifth_line_in_one_set_evicts_the_least_recently_used() {
        let mut model = Model::default();
        let misses = [0, 1, 2, 3, 0, 4, 0, 1].map(|line| model.read(line * 1024, 4).read_us > 0.0);
        assert_eq!(misses, [true, true, true, true, false, true, false, true]);
    }

    #[test]
    fn stores_into_one_line_share_a_run() {
        let total = |addresses: &[u32]| {
            let mut model = Model::default();
            addresses.iter().map(|&address| model.write(address, 1).write_us).sum::<f64>()
        };
        assert!((total(&[64, 65, 66]) - 0.8).abs() < 1e-9);
        assert!((total(&[64, 68, 72]) - 3.0 * 0.56).abs() < 1e-9);
        assert!((total(&[64, 128, 64]) - 3.0 * 0.8).abs() < 1e-9);
    }
}
