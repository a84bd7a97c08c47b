//! Life never comes back to where it was, so a film that loops shows two boards. The last lap's runs on, and this
//! lap's takes over from the left, a column or two in each generation. Both keep to the rules.

use super::board::first_columns;
use super::garden::Garden;

pub struct Wipe {
    pub outgoing: Garden,
    /// The generations in a lap, and how many of them are to come. There are none outside a film.
    generations: usize,
    left: usize,
}

impl Wipe {
    pub const fn new() -> Self {
        Self { outgoing: Garden::new(), generations: 0, left: 0 }
    }

    pub fn begin(&mut self, outgoing: &Garden, generations: usize) {
        self.outgoing.clone_from(outgoing);
        self.generations = generations;
        self.left = generations;
    }

    pub fn advance(&mut self) {
        if self.left > 0 {
            self.outgoing.advance();
            self.left -= 1;
        }
    }

    /// The columns that still show the outgoing board.
    pub fn mask(&self) -> u128 {
        let columns = self.outgoing.board.columns;
        let remaining = (columns * self.left).checked_div(self.generations).unwrap_or(0);
        first_columns(columns) & !first_columns(columns - remaining)
    }
}
