//! Conway's Life. Each focus opens on Gosper's glider gun and runs in gold; a rest runs slowly in crimson;
//! unlit, the board stands still under the moon. A cell that dies leaves a ghost for one generation,
//! and one that has settled goes dull, so that what moves stands out.

mod board;
mod garden;
mod patterns;
#[cfg(test)]
mod tests;
mod wipe;

use super::{Cue, Lap, Moment, Mood, Scene, Steering};
use crate::num::Angle;
use crate::picture::camera::View;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::memory::Memory;
use crate::picture::screen::{Screen, Size, stroke};
use crate::picture::shade::Shade;
use crate::sound::Sound;
use crate::time::Millis;
use board::{Board, MAX_COLUMNS, MAX_ROWS, Rows};
use garden::Garden;
use patterns::{GLIDER, Pattern, R_PENTOMINO};
use wipe::Wipe;

/// The time between generations, in a focus and in a rest.
const GENERATION: Millis = Millis(80);
const RESTING_GENERATION: Millis = Millis(450);
/// The crank steps one generation in this much turn.
const CRANK_STEP: Angle = Angle::degrees(12);
const CURSOR_LASTS: Millis = Millis(4000);
/// After about this long, the gun has been overrun.
const GUN_LASTS: Millis = Millis(30_000);
const GLIDERS_IN_A_GUST: u32 = 5;
/// A frame that is owed more generations than this drops the rest.
const MOST_GENERATIONS: u32 = 4;
/// From this size up, cells have a line between them.
const SPACED_MIN_PX: usize = 4;

pub struct Life {
    garden: Garden,
    wipe: Wipe,
    cell_px: usize,
    /// Nothing has changed the opening yet, so it can be laid again to suit a new size.
    is_fresh: bool,
    /// It was entered late in a phase, when the gun would be gone.
    is_late: bool,
    mood: Mood,
    is_running: bool,
    owed: Millis,
    wound: Angle,
    /// How far the cursor has been steered from the middle, and how much longer it shows.
    steered: Steering,
    cursor_left: Millis,
}

impl Life {
    pub const fn new() -> Self {
        Self {
            garden: Garden::new(),
            wipe: Wipe::new(),
            cell_px: 1,
            is_fresh: true,
            is_late: false,
            mood: Mood::Cold,
            is_running: false,
            owed: Millis::ZERO,
            wound: Angle::ZERO,
            steered: Steering::NONE,
            cursor_left: Millis::ZERO,
        }
    }

    fn open(&mut self) {
        if self.is_late {
            self.garden.open_sown();
        } else {
            self.garden.open();
        }
        self.is_fresh = true;
    }

    fn fit(&mut self, size: Size) {
        self.cell_px = size.width().div_ceil(MAX_COLUMNS).max(size.height().div_ceil(MAX_ROWS)).max(size.height() / 56);
        let shape = ((size.width() / self.cell_px).max(1), (size.height() / self.cell_px).max(1));
        if shape != (self.garden.board.columns, self.garden.board.rows) {
            self.garden.board.resize(shape.0, shape.1);
            if self.is_fresh {
                self.open();
            }
        }
    }

    /// The time between generations.
    fn generation(&self) -> Millis {
        if self.mood == Mood::Burning { GENERATION } else { RESTING_GENERATION }
    }

    /// The cells of a row that are newborn, older, settled, and ghosts.
    fn cells(&self, row: usize) -> [u128; 4] {
        let outgoing = self.wipe.mask();
        let shown = |rows: fn(&Board) -> &Rows| {
            rows(&self.wipe.outgoing.board)[row] & outgoing | rows(&self.garden.board)[row] & !outgoing
        };
        let alive = shown(|board| &board.alive);
        let before = shown(|board| &board.before);
        let settled = shown(|board| &board.settled);
        [alive & !before, alive & before & !settled, alive & before & settled, before & !alive]
    }

    fn cursor(&self) -> (usize, usize) {
        let place = |steps: i32, cells: usize| (cells as i32 / 2 + steps).rem_euclid(cells as i32) as usize;
        (
            place(self.steered.steps_right(), self.garden.board.columns),
            place(self.steered.steps_down(), self.garden.board.rows),
        )
    }

    fn seed(&mut self, pattern: Pattern, (x, y): (usize, usize)) {
        self.garden.board.seed(pattern, x + self.garden.board.columns - 1, y + self.garden.board.rows - 1);
        self.is_fresh = false;
    }

    fn catch_up(&mut self, generations: u32) {
        for _ in 0..generations.min(MOST_GENERATIONS) {
            self.advance();
        }
    }

    fn advance(&mut self) {
        self.is_fresh = false;
        self.garden.advance();
        self.wipe.advance();
    }
}

impl Scene for Life {
    #[inline(never)]
    fn enter(&mut self, seed: u32, moment: &Moment) {
        self.garden.reseed(seed);
        self.is_late = moment.spent > GUN_LASTS;
        self.cursor_left = Millis::ZERO;
        self.owed = Millis::ZERO;
        self.open();
    }

    fn begin_lap(&mut self, lap: Lap, moment: &Moment) {
        if moment.mood == Mood::Cold {
            return;
        }
        self.wipe.begin(&self.garden, (lap.length.0 / self.generation().0) as usize);
        self.enter(lap.seed, moment);
        for _ in 0..moment.spent.min(GUN_LASTS).0 / GENERATION.0 {
            self.garden.advance();
        }
    }

    fn cue(&mut self, cue: Cue) -> bool {
        match cue {
            Cue::SetFinished | Cue::GoalMet => return false,
            Cue::Kindle => {
                self.is_late = false;
                self.open();
            }
            Cue::Stoke => {
                self.cursor_left = CURSOR_LASTS;
                self.seed(R_PENTOMINO, self.cursor());
            }
            Cue::Gust => {
                for _ in 0..GLIDERS_IN_A_GUST {
                    let place = self.garden.anywhere();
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

    #[inline(never)]
    fn step(&mut self, dt: Millis, moment: &Moment, view: &View, _: &mut Sound) {
        self.fit(view.stage.size);
        self.mood = moment.mood;
        self.is_running = moment.mood != Mood::Cold && !moment.paused;
        self.cursor_left = self.cursor_left.less(dt);
        if self.is_running {
            let owed = self.owed.0 + dt.0;
            let generation = self.generation();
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
        // Newborn, older, settled, and ghost.
        let inks = shade.over(
            match self.mood {
                Mood::Cold => [(Ramp::MoonBone, 7), (Ramp::MoonBone, 7), (Ramp::MoonBone, 6), (Ramp::MoonBone, 4)],
                Mood::Burning => [(Ramp::Flame, 7), (Ramp::Gold, 5), (Ramp::Ember, 4), (Ramp::Ember, 2)],
                Mood::Embers => [(Ramp::Ember, 7), (Ramp::Ember, 6), (Ramp::Ember, 4), (Ramp::Ember, 2)],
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

        for row in 0..self.garden.board.rows as i32 {
            for (mut cells, &ink) in self.cells(row as usize).into_iter().zip(inks.on((row * cell) as usize)) {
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
