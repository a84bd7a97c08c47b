//! A tumbling torus, drawn with no triangles and no z-buffer: a ray through each cell finds its tone.
//! It is cold iron when unlit, white hot in a focus, and cools and slows for the rest.

mod lap;
mod ray;
mod short;
#[cfg(test)]
mod tests;

use super::heat::{self, HEAT};
use super::{Cue, Lap, Moment, Mood, Scene};
use crate::num::{Angle, Fx, Vec3, approach, reciprocal};
use crate::picture::camera::View;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::memory::Memory;
use crate::picture::palette::Palette;
use crate::picture::screen::{Screen, stroke};
use crate::picture::shade::Shade;
use crate::sound::Sound;
use crate::time::Millis;
use core::ops::Range;
use lap::ClosedPath;
use ray::{REACH, Tracer};

/// Turns a second of the spin, the tilt and the precession, at full speed. No two keep step.
const TURNS_PER_S: [Fx; 3] = [fx!(0.083), fx!(0.052), fx!(0.031)];
const TONES: i32 = 7;
/// The tones are spread evenly over the cosine of the light's angle, from this value up.
const DARKEST: Fx = fx!(-0.488);
const TONES_PER_COSINE: Fx = fx!(14.0 / 3.0);
/// Cells grow with the torus, so that its radius is never more of them than this.
const MOST_RADIUS: i32 = 100;
const MOST_COLUMNS: usize = 2 * MOST_RADIUS as usize;
/// Halving this twice reaches every cell.
const MOST_RAY_SPACING: usize = 4;

/// A place in a table of inks: the sky, or one of the tones.
type Tone = u8;
const SKY: Tone = 0;

/// The sky, then each tone.
const fn inks(tones: [(Ramp, u8); TONES as usize]) -> [Ink; 8] {
    let (mut inks, mut index) = ([Ink::SKY; 8], 0);
    while index < tones.len() {
        inks[index + 1] = Ink::new(tones[index].0, tones[index].1);
        index += 1;
    }
    inks
}

const COLD: [Ink; 8] = {
    use Ramp::{MoonAsh, MoonBone};
    inks([(MoonAsh, 2), (MoonAsh, 3), (MoonBone, 3), (MoonBone, 4), (MoonBone, 5), (MoonBone, 6), (MoonBone, 7)])
};
const HOT: [Ink; 8] = {
    use Ramp::{Ember, HotIron};
    inks([(Ember, 2), (Ember, 3), (HotIron, 5), (HotIron, 6), (HEAT, 4), (HEAT, 5), (HEAT, 6)])
};
const COOLING: [Ink; 8] = {
    use Ramp::{DuskAsh, Ember};
    inks([(DuskAsh, 2), (Ember, 2), (Ember, 2), (Ember, 3), (Ember, 4), (Ember, 5), (Ember, 6)])
};

pub struct Torus {
    /// Spin, tilt and precession.
    angles: [Angle; 3],
    /// 1 in a focus. It eases toward `goal`.
    speed: Fx,
    goal: Fx,
    mood: Mood,
    /// What it follows in a film that loops.
    path: Option<ClosedPath>,
}

/// The square of cells that the torus can touch, as far as it is in the picture.
struct Grid {
    cell_px: i32,
    /// In cells from the middle of the stage.
    columns: Range<i32>,
    rows: Range<i32>,
    /// A cell's width, in world units.
    cell: Fx,
    /// In cells, where there is no edge. It is a small part of the tube's width.
    ray_spacing: usize,
}

impl Grid {
    fn new(view: &View) -> Self {
        let radius_px = (view.unit_px * REACH).ceil().to_num::<i32>();
        // The work grows with the cells, so a large torus has large ones.
        let cell_px = match radius_px {
            ..=65 => 1,
            66..=78 => 2,
            _ => (radius_px / MOST_RADIUS + 1).max(3),
        };
        let radius = radius_px / cell_px + 1;
        let size = view.stage.size;
        let within = |centre: i32, length: usize| {
            (-centre).div_euclid(cell_px).max(-radius)
                ..((length as i32 - centre + cell_px - 1).div_euclid(cell_px)).min(radius)
        };
        Self {
            cell_px,
            columns: within(view.stage.centre.0, size.width()),
            rows: within(view.stage.centre.1, size.height()),
            cell: reciprocal(view.unit_px / cell_px),
            ray_spacing: (radius as usize / 14).clamp(1, MOST_RAY_SPACING),
        }
    }

    /// Turns the tones of the row above into those of `row`. Rays are spaced out, and closed up only about edges.
    #[inline(never)]
    fn trace_row(&self, tracer: &mut Tracer, row: i32, tones: &mut [Tone]) {
        let Some(last) = tones.len().checked_sub(1) else { return };
        let mut trace = |index: usize| self.tone(tracer, self.columns.start + index as i32, row);
        tones[0] = trace(0);
        for left in (0..last).step_by(self.ray_spacing) {
            let right = (left + self.ray_spacing).min(last);
            tones[right] = trace(right);
            if let Some(middle) = trace_middle(tones, left, right, &mut trace) {
                trace_middle(tones, left, middle, &mut trace);
                trace_middle(tones, middle, right, &mut trace);
            }
        }
    }

    /// What the ray through the middle of a cell meets.
    #[inline(never)]
    fn tone(&self, tracer: &mut Tracer, column: i32, row: i32) -> Tone {
        let middle = |index: i32| self.cell * index + (self.cell >> 1);
        let Some(light) = tracer.light_at(middle(column), -middle(row)) else { return SKY };
        let level = ((light - DARKEST) * TONES_PER_COSINE).to_num::<i32>();
        level.clamp(0, TONES - 1) as Tone + 1
    }
}

/// Traces the cell midway between two known ones, and says which that is. There is no need if the row above,
/// which still lies between them, agrees with both.
#[inline(always)]
fn trace_middle(tones: &mut [Tone], left: usize, right: usize, trace: &mut impl FnMut(usize) -> Tone) -> Option<usize> {
    let middle = (left + right) / 2;
    let cells = [left, left + 1, middle, right - 1];
    if middle == left || cells.iter().all(|&cell| tones[cell] == tones[right]) {
        return None;
    }
    tones[middle] = trace(middle);
    Some(middle)
}

fn rotated(a: Fx, b: Fx, angle: Angle) -> (Fx, Fx) {
    (a * angle.cos() - b * angle.sin(), a * angle.sin() + b * angle.cos())
}

impl Torus {
    pub const fn new() -> Self {
        Self { angles: [Angle::ZERO; 3], speed: Fx::ZERO, goal: Fx::ZERO, mood: Mood::Cold, path: None }
    }

    /// Its axis, in the camera's terms.
    fn axis(&self, view: &View) -> Vec3 {
        let [spin, tilt, precession] = self.angles;
        let (y, z) = rotated(Fx::ONE, Fx::ZERO, spin);
        let (x, y) = rotated(Fx::ZERO, y, tilt);
        let (x, z) = rotated(x, z, precession);
        view.turn(Vec3 { x, y, z })
    }

    fn follow(&mut self, moment: &Moment) {
        self.mood = moment.mood;
        self.goal = match moment.mood {
            Mood::Burning if !moment.paused => Fx::ONE,
            Mood::Embers if !moment.paused => fx!(0.25),
            _ => Fx::ZERO,
        };
    }
}

impl Scene for Torus {
    const PALETTE: &Palette = &heat::PALETTE;

    #[inline(never)]
    fn enter(&mut self, seed: u32, moment: &Moment) {
        self.follow(moment);
        self.angles = [Angle::degrees(38), Angle::degrees(-24), Angle::ZERO]
            .map(|angle| angle + Angle(seed.wrapping_sub(moment.lasting_seed) as i32));
        self.speed = self.goal;
        self.path = None;
    }

    fn begin_lap(&mut self, lap: Lap, _: &Moment) {
        let from = self.path.map_or(self.angles, |path| path.from);
        self.speed = self.goal;
        self.path = Some(ClosedPath::new(from, TURNS_PER_S.map(|rate| rate * self.speed), lap.length));
    }

    fn cue(&mut self, cue: Cue) -> bool {
        match cue {
            Cue::Kindle | Cue::Stoke => self.speed = fx!(5),
            Cue::Gust => self.speed = fx!(-4),
            _ => return false,
        }
        true
    }

    #[inline(never)]
    fn step(&mut self, dt: Millis, moment: &Moment, _: &View, _: &mut Sound) {
        self.follow(moment);
        if let Some(path) = &mut self.path {
            self.angles = path.advance(dt);
            return;
        }
        self.speed = approach(self.speed, self.goal, dt.seconds() * 2);
        for (angle, rate) in self.angles.iter_mut().zip(TURNS_PER_S) {
            *angle = *angle + Angle::turns(rate * self.speed * dt.seconds());
        }
    }

    fn is_still(&self) -> bool {
        self.speed == 0 && self.goal == 0
    }

    #[inline(never)]
    fn paint_geometry(&mut self, view: &View, shade: &Shade, _: &mut Memory, screen: &mut impl Screen) {
        let inks = shade.over(match self.mood {
            Mood::Cold => COLD,
            Mood::Burning => HOT,
            Mood::Embers => COOLING,
        });
        let size = view.stage.size;
        for y in 0..size.height() {
            screen.fill(y, 0..size.width(), Ink::SKY);
        }

        let grid = Grid::new(view);
        let mut tracer = Tracer::new(self.axis(view));
        let tones = &mut [SKY; MOST_COLUMNS][..grid.columns.len()];
        let (centre_x, centre_y) = view.stage.centre;
        for row in grid.rows.clone() {
            grid.trace_row(&mut tracer, row, tones);
            let top = centre_y + row * grid.cell_px;
            let mut left = centre_x + grid.columns.start * grid.cell_px;
            for run in tones.chunk_by(|a, b| a == b) {
                let right = left + run.len() as i32 * grid.cell_px;
                if run[0] != SKY {
                    for y in top..top + grid.cell_px {
                        stroke(screen, size, left..right, y, inks.on(y as usize)[usize::from(run[0])]);
                    }
                }
                left = right;
            }
        }
    }
}
