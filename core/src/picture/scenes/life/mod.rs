//! Conway's Life. Each focus opens on Gosper's glider gun and runs in gold; a rest runs slowly in crimson;
//! unlit, the board stands still under the moon. A cell that dies leaves a ghost for one generation.

mod board;

use super::{Cue, Moment, Mood, Scene, Steering};
use crate::noise::Rng;
use crate::num::Angle;
use crate::picture::camera::View;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::memory::Memory;
use crate::picture::screen::{Screen, Size, stroke};
use crate::picture::shade::Shade;
use crate::sound::Sound;
use crate::time::Millis;
use board::{Board, GLIDER, GUN, MAX_COLUMNS, MAX_ROWS, R_PENTOMINO};

/// The time between generations, in a focus and in a rest.
const GENERATION: Millis = Millis(80);
const RESTING_GENERATION: Millis = Millis(450);
/// The crank steps one generation in this much turn.
const CRANK_STEP: Angle = Angle::degrees(12);
const CURSOR_LASTS: Millis = Millis(4000);
/// With fewer cells stirring than this for so many generations, the board is seeded afresh.
const LEAST_STIRRING: u32 = 30;
const PATIENCE: u8 = 20;
const GLIDERS_IN_A_GUST: u32 = 5;
/// A frame that is owed more generations than this drops the rest.
const MOST_GENERATIONS: u32 = 4;
/// From this size up, cells have a line between them.
const SPACED_MIN_PX: usize = 4;

pub struct Life {
    board: Board,
    cell_px: usize,
    /// Nothing has changed the gun yet, so it can be moved to suit a new size.
    is_fresh: bool,
    quiet_for: u8,
    mood: Mood,
    is_running: bool,
    owed: Millis,
    wound: Angle,
    /// How far the cursor has been steered from the middle, and how much longer it shows.
    steered: Steering,
    cursor_left: Millis,
    rng: Rng,
}

impl Life {
    pub const fn new() -> Self {
        Self {
            board: Board::new(1, 1),
            cell_px: 1,
            is_fresh: true,
            quiet_for: 0,
            mood: Mood::Cold,
            is_running: false,
            owed: Millis::ZERO,
            wound: Angle::ZERO,
            steered: Steering::NONE,
            cursor_left: Millis::ZERO,
            rng: Rng::new(0),
        }
    }

    /// The gun stands under the clock, and fires into the open.
    fn open(&mut self) {
        self.board.clear();
        self.board.seed(GUN, self.board.columns.saturating_sub(36) * 2 / 5, self.board.rows.saturating_sub(9) * 9 / 10);
        self.is_fresh = true;
    }

    fn fit(&mut self, size: Size) {
        self.cell_px = size.width().div_ceil(MAX_COLUMNS).max(size.height().div_ceil(MAX_ROWS)).max(size.height() / 56);
        let shape = ((size.width() / self.cell_px).max(1), (size.height() / self.cell_px).max(1));
        if shape != (self.board.columns, self.board.rows) {
            self.board.resize(shape.0, shape.1);
            if self.is_fresh {
                self.open();
            }
        }
    }

    fn anywhere(&mut self) -> (usize, usize) {
        (self.rng.below(self.board.columns as u32) as usize, self.rng.below(self.board.rows as u32) as usize)
    }

    fn cursor(&self) -> (usize, usize) {
        let place = |steps: i32, cells: usize| (cells as i32 / 2 + steps).rem_euclid(cells as i32) as usize;
        (place(self.steered.steps_right(), self.board.columns), place(self.steered.steps_down(), self.board.rows))
    }

    fn seed(&mut self, pattern: board::Pattern, (x, y): (usize, usize)) {
        self.board.seed(pattern, x + self.board.columns - 1, y + self.board.rows - 1);
        self.is_fresh = false;
    }

    fn catch_up(&mut self, generations: u32) {
        for _ in 0..generations.min(MOST_GENERATIONS) {
            self.advance();
        }
    }

    fn advance(&mut self) {
        self.is_fresh = false;
        self.quiet_for = if self.board.advance() < LEAST_STIRRING { self.quiet_for + 1 } else { 0 };
        if self.quiet_for == PATIENCE {
            let place = self.anywhere();
            self.seed(R_PENTOMINO, place);
            self.quiet_for = 0;
        }
    }
}

impl Scene for Life {
    fn enter(&mut self, seed: u32, _: &Moment) {
        self.rng = Rng::new(seed);
        self.quiet_for = 0;
        self.cursor_left = Millis::ZERO;
        self.open();
    }

    fn cue(&mut self, cue: Cue) -> bool {
        match cue {
            Cue::SetFinished | Cue::GoalMet => return false,
            Cue::Kindle => self.open(),
            Cue::Stoke => {
                self.cursor_left = CURSOR_LASTS;
                self.seed(R_PENTOMINO, self.cursor());
            }
            Cue::Gust => {
                for _ in 0..GLIDERS_IN_A_GUST {
                    let place = self.anywhere();
                    self.seed(GLIDER, place);
                }
            }
            Cue::Touch(x, y) => self.seed(R_PENTOMINO, (usize::from(x) / self.cell_px, usize::from(y) / self.cell_px)),
            Cue::Steer(steering) => {
                self.steered = self.steered.then(steering);
                self.cursor_left = CURSOR_LASTS;
            }
            Cue::Crank(angle) => {
                // Life cannot run backward, so either way is forward.
                let wound = self.wound.0.saturating_add(angle.0.saturating_abs());
                self.catch_up((wound / CRANK_STEP.0) as u32);
                self.wound = Angle(wound % CRANK_STEP.0);
            }
        }
        true
    }

    fn step(&mut self, dt: Millis, moment: &Moment, view: &View, _: &mut Sound) {
        self.fit(view.stage.size);
        self.mood = moment.mood;
        self.is_running = moment.mood != Mood::Cold && !moment.paused;
        self.cursor_left = self.cursor_left.less(dt);
        if self.is_running {
            let owed = self.owed.0 + dt.0;
            let generation = if self.mood == Mood::Burning { GENERATION } else { RESTING_GENERATION };
            self.catch_up(owed / generation.0);
            self.owed = Millis(owed % generation.0);
        }
    }

    fn is_still(&self) -> bool {
        !self.is_running && self.cursor_left == Millis::ZERO
    }

    fn is_flat(&self) -> bool {
        true
    }

    #[inline(never)]
    fn paint_geometry(&mut self, view: &View, shade: &Shade, _: &mut Memory, screen: &mut impl Screen) {
        // Newborn, older, and ghost.
        let inks = shade.over(
            match self.mood {
                Mood::Cold => [(Ramp::MoonBone, 7), (Ramp::MoonBone, 7), (Ramp::MoonBone, 4)],
                Mood::Burning => [(Ramp::Flame, 7), (Ramp::Flame, 5), (Ramp::Ember, 3)],
                Mood::Embers => [(Ramp::Ember, 7), (Ramp::Ember, 6), (Ramp::Ember, 3)],
            }
            .map(|(ramp, level)| Ink::new(ramp, level)),
        );
        let size = view.stage.size;
        let cell = self.cell_px as i32;
        let side = cell - i32::from(self.cell_px >= SPACED_MIN_PX);
        for y in 0..size.height() as i32 {
            stroke(screen, size, 0..size.width() as i32, y, Ink::SKY);
        }
        let mut square = |(column, row): (i32, i32), ink: Ink| {
            for y in row * cell..row * cell + side {
                stroke(screen, size, column * cell..column * cell + side, y, ink);
            }
        };

        for ((&alive, &before), row) in self.board.alive.iter().zip(&self.board.before).zip(0..self.board.rows as i32) {
            for (mut cells, &ink) in
                [alive & !before, alive & before, before & !alive].into_iter().zip(inks.on((row * cell) as usize))
            {
                while cells != 0 {
                    square((cells.trailing_zeros() as i32, row), ink);
                    cells &= cells - 1;
                }
            }
        }
        if self.cursor_left > Millis::ZERO {
            let (column, row) = self.cursor();
            for (across, down) in [2, 3].into_iter().flat_map(|away| [(away, 0), (-away, 0), (0, away), (0, -away)]) {
                square((column as i32 + across, row as i32 + down), Ink::new(Ramp::Text, 6));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(size: Size) -> Box<Life> {
        let mut life = Box::new(Life::new());
        life.fit(size);
        life
    }

    #[test]
    fn it_stays_alive_for_a_whole_focus() {
        for size in [Size::new(80, 48), Size::new(400, 240), Size::new(30, 30)] {
            let mut life = opened(size);
            for _ in 0..Millis::minutes(25).0 / GENERATION.0 / 100 {
                let start = life.board.alive;
                (0..100).for_each(|_| life.advance());
                assert!(life.board.alive != start, "{size:?}");
            }
        }
    }

    #[test]
    fn a_touch_or_the_cursor_seeds_cells_and_the_crank_steps_generations() {
        let mut life = opened(Size::new(400, 240));
        life.board.clear();
        life.cue(Cue::Touch(40, 20));
        life.cue(Cue::Steer(Steering::steps(1, 1)));
        life.cue(Cue::Stoke);
        assert_eq!((life.board.alive[5], life.board.alive[29]), (0b11 << 9, 0b11 << 50));
        let seeded = life.board.alive;
        life.cue(Cue::Crank(CRANK_STEP));
        assert!(life.board.before == seeded);
    }
}
