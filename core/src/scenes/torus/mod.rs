//! A tumbling torus, drawn with no triangles: two angles sweep out a cloud of points, each with its normal
//! from the same sines, and a z-buffer keeps the nearest. It is cold iron when unlit, white hot in a focus,
//! and cools and slows for the rest.

#[cfg(test)]
mod tests;

use super::{Cue, Moment, Mood, Scene};
use crate::camera::{DISTANCE, View};
use crate::ink::{Ink, Ramp};
use crate::memory::Memory;
use crate::num::{Angle, Fx, Vec3, approach};
use crate::screen::{Screen, stroke};
use crate::shade::Shade;
use crate::sound::Sound;
use crate::time::Millis;
use core::ops::Range;

/// From the middle to the tube's axis, and the tube's own radius.
const RING: Fx = fx!(0.76);
const TUBE: Fx = fx!(0.33);
/// The furthest that it reaches on the plane through its middle, and the most that perspective enlarges it.
const REACH: Fx = fx!(1.12);
const MOST_GROWTH: Fx = fx!(1.19);
/// Toward the light, in the camera's terms.
const LIGHT: Vec3 = vec3!(-0.48, 0.64, 0.6);
/// Points are this many to a cell's width at least. Any more than √2 leaves no cell empty.
const POINTS_PER_CELL: Fx = fx!(1.45);
/// A point whose normal has turned this far from the eye is on the far wall, in any perspective.
const FACING_AWAY: Fx = fx!(-0.25);
/// Turns a second of the spin, the tilt and the precession, at full speed. No two keep step.
const TURNS_PER_S: [Fx; 3] = [fx!(0.083), fx!(0.052), fx!(0.031)];
const SHADES: i32 = 7;

/// The sky, then each shade.
const fn inks(shades: [(Ramp, u8); SHADES as usize]) -> [Ink; 8] {
    let (mut inks, mut index) = ([Ink::SKY; 8], 0);
    while index < shades.len() {
        inks[index + 1] = Ink::new(shades[index].0, shades[index].1);
        index += 1;
    }
    inks
}

const COLD: [Ink; 8] = {
    use Ramp::{MoonAsh, MoonBone};
    inks([(MoonAsh, 2), (MoonAsh, 3), (MoonBone, 3), (MoonBone, 4), (MoonBone, 5), (MoonBone, 6), (MoonBone, 7)])
};
const HOT: [Ink; 8] = {
    use Ramp::{Ember, Flame, HotIron};
    inks([(Ember, 2), (Ember, 3), (HotIron, 5), (HotIron, 6), (Flame, 4), (Flame, 5), (Flame, 6)])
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
}

/// The square of cells that the torus can touch, as far as it is in the picture.
struct Grid {
    cell_px: i32,
    /// In cells from the middle of the stage.
    columns: Range<i32>,
    rows: Range<i32>,
    /// Cells to a world unit.
    scale: Fx,
}

impl Grid {
    fn new(view: &View) -> Self {
        let radius_px = (view.unit_px * REACH).ceil().to_num::<i32>();
        // The work grows with the cells, so a large torus has large ones.
        let cell_px = match radius_px {
            ..=65 => 1,
            66..=78 => 2,
            _ => (radius_px / 100 + 1).max(3),
        };
        let (radius, size) = (radius_px / cell_px + 1, view.stage.size);
        let within = |centre: i32, length: usize| {
            (-centre).div_euclid(cell_px).max(-radius)
                ..((length as i32 - centre + cell_px - 1).div_euclid(cell_px)).min(radius)
        };
        Self {
            cell_px,
            columns: within(view.stage.centre.0, size.width()),
            rows: within(view.stage.centre.1, size.height()),
            scale: view.unit_px / cell_px,
        }
    }
}

fn rotated(a: Fx, b: Fx, angle: Angle) -> (Fx, Fx) {
    (a * angle.cos() - b * angle.sin(), a * angle.sin() + b * angle.cos())
}

impl Torus {
    pub const fn new() -> Self {
        Self { angles: [Angle::ZERO; 3], speed: Fx::ZERO, goal: Fx::ZERO, mood: Mood::Cold }
    }

    /// Two directions in the plane of its ring, and its axis, in the camera's terms.
    fn basis(&self, view: &View) -> [Vec3; 3] {
        [vec3!(1, 0, 0), vec3!(0, 0, 1), Vec3::UP].map(|Vec3 { x, y, z }| {
            let [spin, tilt, precession] = self.angles;
            let (y, z) = rotated(y, z, spin);
            let (x, y) = rotated(x, y, tilt);
            let (x, z) = rotated(x, z, precession);
            view.turn(Vec3 { x, y, z })
        })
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

/// Fills a z-buffer whose cells are nearness above three bits of shade, and zero for the sky.
#[inline(never)]
fn sweep([first, second, axis]: [Vec3; 3], grid: &Grid, cells: &mut [u16]) {
    let steps = |radius: Fx| {
        (radius * grid.scale * MOST_GROWTH * POINTS_PER_CELL * fx!(core::f64::consts::TAU)).to_num::<i32>() + 8
    };
    let (slices, points, width) = (steps(RING + TUBE), steps(TUBE), grid.columns.len());
    // Here numbers have 14 fraction bits.
    let narrow = |value: Fx| value.to_bits() >> 2;
    let parts = |vector: Vec3| (narrow(vector.x), narrow(vector.y), narrow(vector.z), narrow(vector.dot(LIGHT)));
    let (up, turn) = (parts(axis), narrow(fx!(core::f64::consts::TAU) / points) + 1);
    let focal = ((grid.scale * DISTANCE).to_bits() as u32) << 3;

    // Round the tube is the inner loop: it stays within a few lines of the Playdate's cache.
    for slice in 0..slices {
        let bearing = Angle(Angle::TURN.0 * slice / slices);
        let outward = first * bearing.cos() + second * bearing.sin();
        let (out, middle) = (parts(outward), parts(outward * RING));
        let (mut cos, mut sin) = (1 << 14, turn / 2);
        for _ in 0..=points {
            // Two multiplies step a point round a circle.
            cos -= (sin * turn + 8192) >> 14;
            sin += (cos * turn + 8192) >> 14;
            let normal = |out: i32, up: i32| (out * cos + up * (sin - ((cos * turn) >> 15))) >> 14;
            let facing = normal(out.2, up.2);
            if facing < narrow(FACING_AWAY) {
                continue;
            }
            let place = |middle: i32, normal: i32| middle + ((normal * narrow(TUBE)) >> 14);
            let nearness = place(middle.2, facing);
            // Cells to a unit at this depth, with 8 fraction bits.
            let scale = (focal / ((narrow(DISTANCE) - nearness) as u32 >> 3).max(1)) as i32;
            let column = ((place(middle.0, normal(out.0, up.0)) * scale) >> 22) - grid.columns.start;
            let row = ((-place(middle.1, normal(out.1, up.1)) * scale) >> 22) - grid.rows.start;
            if let Some(cell) = cells
                .get_mut((row as usize).wrapping_mul(width).wrapping_add(column as usize))
                .filter(|_| (column as usize) < width)
            {
                let shade = (((normal(out.3, up.3) + 8000) * SHADES) >> 13) / 3;
                let point = ((nearness + (2 << 14)) >> 6 << 3) as u16 | (shade.clamp(0, SHADES - 1) + 1) as u16;
                // A store is dear, and one that is barely nearer would change nothing that shows.
                if point > *cell + 64 {
                    *cell = point;
                }
            }
        }
    }
}

impl Scene for Torus {
    fn enter(&mut self, seed: u32, moment: &Moment) {
        self.follow(moment);
        self.angles = [Angle::degrees(38), Angle::degrees(-24), Angle::ZERO]
            .map(|angle| angle + Angle(seed.wrapping_sub(moment.lasting_seed) as i32));
        self.speed = self.goal;
    }

    fn cue(&mut self, cue: Cue) -> bool {
        match cue {
            Cue::Kindle | Cue::Stoke => self.speed = fx!(5),
            Cue::Gust => self.speed = fx!(-4),
            _ => return false,
        }
        true
    }

    fn step(&mut self, dt: Millis, moment: &Moment, _: &View, _: &mut Sound) {
        self.follow(moment);
        self.speed = approach(self.speed, self.goal, dt.seconds() * 2);
        for (angle, rate) in self.angles.iter_mut().zip(TURNS_PER_S) {
            *angle = *angle + Angle::turns(rate * self.speed * dt.seconds());
        }
    }

    fn is_still(&self) -> bool {
        self.speed == 0 && self.goal == 0
    }

    #[inline(never)]
    fn paint_geometry(&mut self, view: &View, shade: &Shade, memory: &mut Memory, screen: &mut impl Screen) {
        let (grid, size) = (Grid::new(view), view.stage.size);
        let cells = &mut memory.store[..grid.columns.len() * grid.rows.len()];
        cells.fill(0);
        sweep(self.basis(view), &grid, cells);

        let inks = shade.over(match self.mood {
            Mood::Cold => COLD,
            Mood::Burning => HOT,
            Mood::Embers => COOLING,
        });
        let (width, left) = (size.width() as i32, view.stage.centre.0 + grid.columns.start * grid.cell_px);
        for y in 0..size.height() {
            stroke(screen, size, 0..width, y as i32, Ink::SKY);
            let row = (y as i32 - view.stage.centre.1).div_euclid(grid.cell_px) - grid.rows.start;
            let Some(cells) = cells.chunks(grid.columns.len().max(1)).nth(row as usize) else { continue };
            let (mut x, inks) = (left, inks.on(y));
            for same in cells.chunk_by(|a, b| a & 7 == b & 7) {
                let end = x + same.len() as i32 * grid.cell_px;
                stroke(screen, size, x..end, y as i32, inks[usize::from(same[0] & 7)]);
                x = end;
            }
        }
    }
}
