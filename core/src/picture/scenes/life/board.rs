//! Conway's rules on a board whose edges join, a whole row at a time.

use super::patterns::Pattern;
use core::ops::Range;

pub const MAX_COLUMNS: usize = 128;
pub const MAX_ROWS: usize = 80;

/// A cell has settled once it has lived through the whole of one span of this many generations.
const SETTLING: u32 = 6;

/// Bit x of row y is the cell at (x, y).
pub type Rows = [u128; MAX_ROWS];

/// A part of the board that does not cross its edges.
pub struct Plot {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Plot {
    fn mask(&self) -> u128 {
        first_columns(self.columns.end) & !first_columns(self.columns.start)
    }
}

/// The bits of so many columns, from the left.
pub fn first_columns(count: usize) -> u128 {
    u128::MAX.unbounded_shr((MAX_COLUMNS - count) as u32)
}

#[derive(Clone)]
pub struct Board {
    pub columns: usize,
    pub rows: usize,
    pub alive: Rows,
    /// The generation before.
    pub before: Rows,
    /// The cells that have long been alive, and those that have been since this span of generations began.
    pub settled: Rows,
    settling: Rows,
    generation: u32,
}

impl Board {
    pub const fn new(columns: usize, rows: usize) -> Self {
        Self {
            columns,
            rows,
            alive: [0; MAX_ROWS],
            before: [0; MAX_ROWS],
            settled: [0; MAX_ROWS],
            settling: [0; MAX_ROWS],
            generation: 0,
        }
    }

    fn mask(&self) -> u128 {
        first_columns(self.columns)
    }

    /// Changes its size, keeping the cells that still fit.
    pub fn resize(&mut self, columns: usize, rows: usize) {
        (self.columns, self.rows) = (columns, rows);
        let mask = self.mask();
        for (y, (alive, before)) in self.alive.iter_mut().zip(&mut self.before).enumerate() {
            (*alive, *before) = (if y < rows { *alive & mask } else { 0 }, 0);
        }
    }

    pub fn clear(&mut self) {
        self.alive.fill(0);
        self.before.fill(0);
        self.settled.fill(0);
        self.settling.fill(0);
        self.generation = 0;
    }

    /// Kills all that is in a plot.
    pub fn weed(&mut self, plot: &Plot) {
        for row in &mut self.alive[plot.rows.clone()] {
            *row &= !plot.mask();
        }
    }

    /// How many cells in a plot are alive and have not settled.
    pub fn unsettled_in(&self, plot: &Plot) -> u32 {
        let mask = plot.mask();
        plot.rows.clone().map(|y| (self.alive[y] & !self.settled[y] & mask).count_ones()).sum()
    }

    /// Brings a pattern to life, with its top left corner here.
    pub fn seed(&mut self, pattern: Pattern, x: usize, y: usize) {
        for (line, y) in pattern.iter().zip(y..) {
            for (_, x) in line.bytes().zip(x..).filter(|&(cell, _)| cell == b'#') {
                self.alive[y % self.rows] |= 1 << (x % self.columns);
            }
        }
    }

    /// One generation. Returns how many cells differ from two generations ago: still lifes and blinkers count for none.
    #[inline(never)]
    pub fn advance(&mut self) -> u32 {
        let (mask, last) = (self.mask(), self.columns - 1);
        // For each cell, the sum of it and its two neighbours in the row, as a ones bit and a twos bit.
        let trio = |row: u128| {
            let (left, right) = ((row << 1 | row >> last) & mask, row >> 1 | (row & 1) << last);
            (left ^ row ^ right, left & row | right & (left ^ row))
        };
        self.generation = self.generation.wrapping_add(1);
        if self.generation.is_multiple_of(SETTLING) {
            self.settled.copy_from_slice(&self.settling);
            self.settling.copy_from_slice(&self.alive);
        }
        let first = trio(self.alive[0]);
        let (mut above, mut here, mut stirring) = (trio(self.alive[self.rows - 1]), first, 0);
        for y in 0..self.rows {
            let below = if y + 1 < self.rows { trio(self.alive[y + 1]) } else { first };
            // Add the three sums, every cell at once. With itself counted, a cell lives on 3, or on 4 if it is alive.
            let add = |a: u128, b: u128, c: u128| (a ^ b ^ c, a & b | c & (a ^ b));
            let ((ones, carry), (twos, fours)) = (add(above.0, here.0, below.0), add(above.1, here.1, below.1));
            let (twos, fours) = (twos ^ carry, fours ^ (twos & carry));
            let next = ones & twos & !fours | self.alive[y] & !ones & !twos & fours;
            stirring += (next ^ self.before[y]).count_ones();
            (self.before[y], self.alive[y]) = (self.alive[y], next);
            self.settled[y] &= next;
            self.settling[y] &= next;
            (above, here) = (here, below);
        }
        stirring
    }
}

#[cfg(test)]
mod tests {
    use super::super::patterns::{GLIDER, GUN};
    use super::*;

    fn after(pattern: Pattern, (x, y): (usize, usize), generations: usize) -> Rows {
        let mut board = Board::new(120, 80);
        board.seed(pattern, x, y);
        (0..generations).for_each(|_| _ = board.advance());
        board.alive
    }

    #[test]
    fn a_block_stays_and_a_blinker_blinks() {
        assert_eq!(after(&["##", "##"], (5, 5), 1), after(&["##", "##"], (5, 5), 0));
        assert_eq!(after(&["###"], (5, 5), 1), after(&["#", "#", "#"], (6, 4), 0));
        assert_eq!(after(&["###"], (5, 5), 2), after(&["###"], (5, 5), 0));
    }

    #[test]
    fn a_glider_moves_a_cell_in_four_generations_and_over_the_edges() {
        assert_eq!(after(GLIDER, (115, 2), 4), after(GLIDER, (116, 1), 0));
        assert_eq!(after(GLIDER, (115, 2), 40), after(GLIDER, (5, 72), 0));
    }

    #[test]
    fn the_gun_has_period_30_and_emits_a_glider_each_period() {
        let gun = |generations| after(GUN, (2, 60), generations)[60..69].to_vec();
        assert_eq!((1..=60).filter(|&generations| gun(generations) == gun(0)).collect::<Vec<_>>(), [30, 60]);
        let population = |generations| after(GUN, (2, 60), generations).iter().map(|row| row.count_ones()).sum::<u32>();
        assert_eq!([0, 30, 60, 90, 120].map(population), [36, 41, 46, 51, 56]);
    }
}
