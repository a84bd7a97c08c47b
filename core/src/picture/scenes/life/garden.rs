//! A board that is kept lively. Left alone, Life burns down to still lifes and blinkers. So whenever too little
//! is stirring, a quiet plot is weeded and a small pattern is sown there, with room to unfold.

use super::board::{Board, Plot};
use super::patterns::{GUN, SEEDS};
use crate::noise::Rng;

/// A board is lively while one cell in this many is stirring.
const CELLS_PER_STIRRING: usize = 18;
/// The generations for which the gun has the board to itself, and that a seed is given before the next is sown.
const OPENING: u16 = 150;
const SPROUTING: u16 = 14;
const PLOT_COLUMNS: usize = 25;
const PLOT_ROWS: usize = 19;
/// The quietest of this many plots is the one that is sown.
const PLOTS_TRIED: usize = 6;

#[derive(Clone)]
pub struct Garden {
    pub board: Board,
    /// The generations until it may be sown again.
    wait: u16,
    rng: Rng,
}

impl Garden {
    pub const fn new() -> Self {
        Self { board: Board::new(1, 1), wait: 0, rng: Rng::new(0) }
    }

    pub fn reseed(&mut self, seed: u32) {
        self.rng = Rng::new(seed);
    }

    /// Starts from the gun alone. It stands under the clock, and fires into the open.
    pub fn open(&mut self) {
        self.board.clear();
        self.board.seed(GUN, self.board.columns.saturating_sub(36) * 2 / 5, self.board.rows.saturating_sub(9) * 9 / 10);
        self.wait = OPENING;
    }

    /// Starts as if the opening were long over.
    pub fn open_sown(&mut self) {
        self.board.clear();
        for _ in 0..=self.board.columns * self.board.rows / (2 * PLOT_COLUMNS * PLOT_ROWS) {
            self.sow();
        }
    }

    /// Any column and row.
    pub fn anywhere(&mut self) -> (usize, usize) {
        (self.below(self.board.columns), self.below(self.board.rows))
    }

    /// One generation. Returns how many cells are stirring.
    pub fn advance(&mut self) -> usize {
        let stirring = self.board.advance() as usize;
        self.wait = self.wait.saturating_sub(1);
        if self.wait == 0 && stirring * CELLS_PER_STIRRING < self.board.columns * self.board.rows {
            self.sow();
        }
        stirring
    }

    #[inline(never)]
    fn sow(&mut self) {
        let plots: [Plot; PLOTS_TRIED] = core::array::from_fn(|_| self.any_plot());
        let Some(plot) = plots.iter().min_by_key(|plot| self.board.unsettled_in(plot)) else { return };
        let pattern = SEEDS[self.below(SEEDS.len())];
        let x = plot.columns.start + plot.columns.len().saturating_sub(pattern[0].len()) / 2;
        let y = plot.rows.start + plot.rows.len().saturating_sub(pattern.len()) / 2;
        self.board.weed(plot);
        self.board.seed(pattern, x, y);
        self.wait = SPROUTING;
    }

    fn any_plot(&mut self) -> Plot {
        let columns = PLOT_COLUMNS.min(self.board.columns);
        let rows = PLOT_ROWS.min(self.board.rows);
        let left = self.below(self.board.columns - columns + 1);
        let top = self.below(self.board.rows - rows + 1);
        Plot { columns: left..left + columns, rows: top..top + rows }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.rng.below(limit as u32) as usize
    }
}
