//! The heat grid: a sheet of cells that stands on the hearth and faces the camera.
//!
//! Heat is carried up smoothly and cooled through coarse noise that rises with it. Heat lasts longest
//! along the noise's ridges, which carves pointed tongues whose tips come loose, where cooling each cell at random would give static.
//!
//! Flames have depth. A cell holds four heats, a byte each: of all the flames along its line of sight,
//! and of those in front of each of three upright planes. Whatever stands in the fire is covered by the
//! heat in front of it, so a tongue that crosses the blade keeps its own shape and edges.

use super::source::Source;
use crate::camera::View;
use crate::noise::{Rng, TILE, wander};
use crate::num::{Angle, Fx, mix, reciprocal};
use crate::time::Millis;
use core::ops::Range;

pub const COLUMNS: usize = 64;
pub const ROWS: usize = 72;
pub const CELLS_PER_UNIT: i32 = 18;
/// The cell at the hearth. There are rows below it because, from above, the near side of a fire is lower.
pub const ORIGIN: (i32, i32) = (COLUMNS as i32 / 2, 20);

/// Cells this near the edge stay cold, so that sampling never leaves the grid.
pub const MARGIN: usize = 4;
/// The longest step in which heat cannot outrun `MARGIN`.
pub const MAX_STEP: Millis = Millis(70);

/// Cool gas rises at this speed, and the hottest this much faster.
const RISE_PER_S: Fx = fx!(1.8);
const BUOYANCY_PER_S: Fx = fx!(0.5);
/// Sideways speeds: of whole rows as they snake, of eddies, and of the air drawn in from one unit away.
const SWAY_PER_S: Fx = fx!(1.1);
const EDDY_PER_S: Fx = fx!(0.95);
const INDRAFT_PER_S: Fx = fx!(0.7);
/// Heat lost each second, of 255: for each unit above the fire's heart, away from the noise's
/// ridges, and by the front layers.
const CHILL_PER_S: Fx = fx!(290);
const CARVING_PER_S: Fx = fx!(1350);
const THINNING_PER_S: Fx = fx!(330);

/// The height of that heart, in cells.
const CHILL_FROM: i32 = 15;

/// Heat that is well under what can be seen is dropped, which keeps the live cells few.
const TOO_COLD_TO_MATTER: u32 = 9;

/// Two of a cell's four heats, with room above each to multiply.
pub const LANES: u32 = 0x00FF_00FF;
const GUARDS: u32 = 0x8000_8000;

/// The air round the fire.
#[derive(Clone, Copy, Debug, Default)]
pub struct Draft {
    /// Toward the right of the picture, in units a second.
    pub wind: Fx,
    /// From 0 to 1: how far a surge holds off the cooling.
    pub surge: Fx,
}

/// Four heats: first that of all the flames, and last that of the nearest.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub struct Cell(pub [u8; 4]);

impl Cell {
    const COLD: Self = Self([0; 4]);

    pub fn from_bits(bits: u32) -> Self {
        Self(bits.to_le_bytes())
    }

    pub fn bits(self) -> u32 {
        u32::from_le_bytes(self.0)
    }
}

/// The columns of a row that hold any heat. Only these are updated or drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Live {
    /// Counted back from the right edge, so that all zeroes is an empty row.
    start_from_end: u8,
    end: u8,
    layers: u8,
}

impl Live {
    pub const NONE: Self = Self { start_from_end: 0, end: 0, layers: 0 };

    /// `heats` has every bit that any of the cells has.
    pub fn new(columns: Range<usize>, heats: u32) -> Self {
        // A heat under 32 is too cold to be drawn in front of anything.
        let layers = 4 - (heats & 0xE0E0_E0E0).leading_zeros() as u8 / 8;
        Self { start_from_end: (COLUMNS - columns.start) as u8, end: columns.end as u8, layers }
    }

    pub fn start(self) -> usize {
        COLUMNS - usize::from(self.start_from_end)
    }

    pub fn end(self) -> usize {
        self.end.into()
    }

    /// How many layers, from the back, may hold flames.
    pub fn layers(self) -> u8 {
        self.layers
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            start_from_end: self.start_from_end.max(other.start_from_end),
            end: self.end.max(other.end),
            layers: self.layers.max(other.layers),
        }
    }
}

pub struct HeatGrid {
    /// From the bottom up.
    pub cells: [[Cell; COLUMNS]; ROWS],
    pub live: [Live; ROWS],
    clock_ms: u32,
    rng: Rng,
}

/// What one step does to one row. Distances are in 128ths of a cell, and heat in 128ths of a count.
struct Flow {
    rise: i32,
    /// For each count of heat, in 256ths.
    buoyancy: i32,
    /// At column 0, and its change with each column, in 256ths.
    drift: i32,
    indraft: i32,
    /// For each count of noise, in 256ths.
    eddy: i32,
    cooling: i32,
    carving: i32,
    thinning: u32,
    rounding: u32,
    /// A row of noise for carving and one for eddies, and how far each has slid.
    noise: [(&'static [u8; 32], usize); 2],
}

impl HeatGrid {
    pub const fn new() -> Self {
        Self { cells: [[Cell::COLD; COLUMNS]; ROWS], live: [Live::NONE; ROWS], clock_ms: 0, rng: Rng::new(0) }
    }

    pub fn reset(&mut self, seed: u32) {
        for (row, live) in self.cells.iter_mut().zip(&mut self.live) {
            row.get_mut(live.start()..live.end()).unwrap_or_default().fill(Cell::COLD);
            *live = Live::NONE;
        }
        self.rng = Rng::new(seed);
        self.clock_ms = self.rng.bits();
    }

    /// From the lowest row that holds any heat to the highest.
    pub fn live_rows(&self) -> Option<Range<usize>> {
        let is_live = |live: &Live| live.end > 0;
        Some(self.live.iter().position(is_live)?..self.live.iter().rposition(is_live)? + 1)
    }

    /// The phase of a wave that rises unevenly, about as fast as the gas.
    pub fn ripple(&self) -> Angle {
        Angle(self.clock_ms.wrapping_mul(160) as i32) + Angle::turns(wander(self.clock_ms, Millis(900), 6) * fx!(0.4))
    }

    /// Lets the heat rise and cool for `dt`, which is at most [`MAX_STEP`], and then feeds it.
    #[inline(never)]
    pub fn step(&mut self, dt: Millis, draft: Draft, sources: &[Source], view: &View) {
        self.clock_ms = self.clock_ms.wrapping_add(dt.0);
        let clock = self.clock_ms;
        let upright = upright(view);
        let distance = |per_s: Fx| (per_s * CELLS_PER_UNIT * dt.seconds()).to_bits() >> 9;
        let loss = |per_s: Fx| (per_s * dt.seconds() * (Fx::ONE - draft.surge * fx!(0.7))).to_bits() >> 9;
        let slide = |strand| (wander(clock, Millis(2300), strand) * 14).to_num::<i32>() as usize;
        // Noise rises in 1024ths of a texel; a texel is several cells tall, which is what makes tongues long.
        let risen = |per_ms: u32| clock.wrapping_mul(per_ms) as i32;
        let stretch = (reciprocal(upright) * 1024).to_num::<i32>();
        let sway_strand = slide(3);
        let mut flow = Flow {
            rise: distance(RISE_PER_S * upright),
            buoyancy: distance(BUOYANCY_PER_S * upright),
            drift: 0,
            indraft: (distance(INDRAFT_PER_S) << 8) / CELLS_PER_UNIT,
            eddy: distance(EDDY_PER_S) * 2,
            cooling: 0,
            carving: loss(CARVING_PER_S),
            thinning: loss(THINNING_PER_S) as u32,
            // Rounding up by a random amount keeps slow cooling fair at any frame rate.
            rounding: (self.rng.bits() & 127) * 0x1_0001,
            noise: [(&TILE[0], slide(1)), (&TILE[0], slide(2))],
        };
        let chill = loss(CHILL_PER_S);
        let (wind, sway) = (distance(draft.wind), distance(SWAY_PER_S));

        // The rows that a cell can look back to, its own included.
        let reach = ((flow.rise + flow.buoyancy) >> 7) as usize + 2;

        // From the top down, so that each row reads rows below it that have not moved yet.
        let mut fresh = [Cell::COLD; COLUMNS];
        let fed =
            sources.iter().map(Source::rows).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        let top = self.live_rows().map_or(0, |rows| rows.end + MARGIN).max(fed.end);
        for row in (MARGIN..top.min(ROWS - 1)).rev() {
            let upwind = self.live[row + 1 - reach..=row].iter().fold(Live::NONE, |all, &live| all.join(live));
            let is_fed = fed.contains(&row);
            if upwind == Live::NONE && !is_fed {
                continue;
            }
            let height = row as i32 - ORIGIN.1;
            let texel =
                |cells: i32, per_ms| ((height * stretch / cells).wrapping_sub(risen(per_ms)) >> 10) as usize & 31;
            flow.noise[0].0 = &TILE[texel(4, 10)];
            flow.noise[1].0 = &TILE[texel(2, 23)];
            let snake = i32::from(TILE[texel(3, 17)][sway_strand & 31]) - 128;
            flow.cooling = (chill * (height * stretch / 1024 - CHILL_FROM).max(2)) / CELLS_PER_UNIT;
            let exposed = (height + 4).clamp(6, 32);
            flow.drift = (wind * 8 + sway * snake / 10) * exposed + flow.indraft * ORIGIN.0;

            let mut warm = Live::NONE;
            if upwind != Live::NONE {
                let columns = upwind.start().saturating_sub(2).max(MARGIN)..(upwind.end() + 2).min(COLUMNS - MARGIN);
                warm = Live::new(columns.clone(), self.advect(row, columns.start, &mut fresh[columns], &flow));
            }
            if is_fed {
                warm = sources.iter().fold(warm, |warm, source| warm.join(source.feed(row, &mut fresh)));
            }
            self.store(row, &mut fresh, warm);
        }
    }

    /// Moves a row out of `fresh`, which is cold outside `warm`. It stores no more than it must.
    #[inline(never)]
    fn store(&mut self, row: usize, fresh: &mut [Cell; COLUMNS], warm: Live) {
        let (cells, is_hot) =
            (fresh.get(warm.start()..warm.end()).unwrap_or_default(), |cell: &Cell| *cell != Cell::COLD);
        let live = match (cells.iter().position(is_hot), cells.iter().rposition(is_hot)) {
            (Some(first), Some(last)) => {
                Live { layers: warm.layers, ..Live::new(warm.start() + first..warm.start() + last + 1, 0) }
            }
            _ => Live::NONE,
        };
        let changed = live.join(self.live[row]);
        if live != self.live[row] {
            self.live[row] = live;
        }
        for (cell, fresh) in self.cells[row].iter_mut().zip(fresh).take(changed.end()).skip(changed.start()) {
            *cell = core::mem::replace(fresh, Cell::COLD);
        }
    }

    /// Works out the cells of one row, from `start` on, by looking back along the flow. Returns every bit that they have.
    #[inline(never)]
    fn advect(&self, row: usize, start: usize, fresh: &mut [Cell], flow: &Flow) -> u32 {
        let cells = self.cells.as_flattened();
        let mut drift = flow.drift - flow.indraft * start as i32;
        let mut heats = 0;
        let below = &self.cells[row - 1][start..];
        for ((cell, column), below) in fresh.iter_mut().zip(start..).zip(below) {
            let noise = |(texels, slid): (&[u8; 32], usize), x: usize| i32::from(texels[x.wrapping_add(slid) & 31]);
            let (carve, eddy) = (noise(flow.noise[0], 2 * column), noise(flow.noise[1], column) - 128);
            let x = ((column as i32) << 7) - ((drift + flow.eddy * eddy) >> 8).clamp(-256, 255);
            let y = ((row as i32) << 7) - flow.rise - ((flow.buoyancy * i32::from(below.0[0])) >> 8);
            drift -= flow.indraft;

            let corner = (y >> 7) as usize * COLUMNS + (x >> 7) as usize;
            let Some(&[a, b, .., c, d]) = cells.get(corner..).and_then(<[_]>::first_chunk::<{ COLUMNS + 2 }>) else {
                *cell = Cell::COLD;
                continue;
            };
            let [a, b, c, d] = [a, b, c, d].map(Cell::bits);
            if a | b | c | d == 0 {
                *cell = Cell::COLD;
                continue;
            }
            let (right, up) = (x as u32 & 127, y as u32 & 127);
            let weight_d = (right * up) >> 7;
            let (weight_b, weight_c) = (right - weight_d, up - weight_d);
            let weight_a = 128 - right - weight_c;
            let loss = (flow.cooling + ((flow.carving * (carve + eddy / 8 - 128).abs()) >> 7)) as u32 * 0x1_0001;
            let layer = |shift: u32, loss: u32| {
                let lanes = |cell: u32| cell >> shift & LANES;
                let sum = lanes(a) * weight_a + lanes(b) * weight_b + lanes(c) * weight_c + lanes(d) * weight_d;
                let left = ((sum + flow.rounding) | GUARDS) - loss;
                // A lane that went below zero has spent its guard bit.
                let survived = (left & GUARDS) >> 15;
                left >> 7 & (survived * 255)
            };
            let thinning = flow.thinning + (loss & 0xFFFF) / 2;
            let thinned = loss + (thinning << 16);
            // Above the fuel, most cells only have heat at the back.
            let nearer = if a | b | c | d < 256 { 0 } else { layer(8, thinned + thinning) };
            let bits = layer(0, thinned) | nearer << 8;
            *cell = if bits < TOO_COLD_TO_MATTER { Cell::COLD } else { Cell::from_bits(bits) };
            heats |= cell.bits();
        }
        heats
    }
}

/// The share of a flame's height that shows. Seen from above, it rises toward the eye more than up the picture.
pub fn upright(view: &View) -> Fx {
    mix(fx!(0.38), Fx::ONE, view.cos_pitch)
}
