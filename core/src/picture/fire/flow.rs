//! How the gas moves and cools in one step: each cell takes the heat from where its gas was, less a loss.

use super::cell::{COLUMNS, Cell, Lanes};
use super::plane::{CELLS_PER_UNIT, ORIGIN, ROWS};
use crate::noise::{TILE, wander};
use crate::num::{Fx, reciprocal};
use crate::time::Millis;
use fixed::types::I25F7;

/// Cool gas rises at this speed, and the hottest this much faster.
const RISE_PER_S: Fx = fx!(1.8);
const BUOYANCY_PER_S: Fx = fx!(0.5);
/// Sideways speeds: of whole rows as they snake, of eddies, and of the air drawn in from one unit away.
const SWAY_PER_S: Fx = fx!(1.1);
const EDDY_PER_S: Fx = fx!(0.6);
const INDRAFT_PER_S: Fx = fx!(0.7);
/// Heat lost each second, of 255: for each unit above the fire's heart, away from the spine of
/// a tongue, and by the front layers.
const CHILL_PER_S: Fx = fx!(160);
const CARVING_PER_S: Fx = fx!(1350);
const THINNING_PER_S: Fx = fx!(330);

/// The height of that heart, in cells.
const CHILL_FROM: i32 = 15;

/// The spines follow the gas, or it would cross them and be cut level. From this height, in cells, they draw together
/// by so many 256ths for each cell higher, and lean as far as a wind of one unit a second carries the gas.
const SPINES_FOLLOW_FROM: i32 = 6;
const SPINES_CLOSE: i32 = 6;
const SPINES_LEAN: Fx = fx!(0.225);

/// Heat that is well under what can be seen is dropped, which keeps the live cells few.
const TOO_COLD_TO_MATTER: u8 = 9;

/// The furthest that gas moves sideways in a step.
const MOST_DRIFT: Cells = Cells::const_from_int(2);

/// How far each place is from the spine of a tongue, where 128 takes the whole of [`CARVING_PER_S`].
static TONGUES: Tile = include!(concat!(env!("OUT_DIR"), "/tongues.rs"));

type Tile = [[u8; 32]; 32];
/// A distance in the grid.
type Cells = I25F7;
/// An amount of heat, of which a cell holds up to 255.
type Heat = I25F7;
/// A distance that is summed along a row, and so needs finer steps.
type FineCells = fixed::types::I17F15;

/// The air round the fire.
#[derive(Clone, Copy, Debug, Default)]
pub struct Draft {
    /// Toward the right of the picture, in units a second.
    pub wind: Fx,
    /// From 0 to 1: how far a surge holds off the cooling.
    pub surge: Fx,
}

/// A row of a tile, slid sideways.
#[derive(Clone, Copy)]
struct NoiseRow {
    texels: &'static [u8; 32],
    slid: usize,
}

impl NoiseRow {
    /// From -128 to 127.
    fn at(self, x: usize) -> i32 {
        i32::from(self.texels[x.wrapping_add(self.slid) % 32]) - 128
    }
}

/// What one step does to the whole grid.
pub struct Flow {
    clock_ms: u32,
    rise: Cells,
    /// The further rise of a heat of 256.
    buoyancy: Cells,
    wind: Cells,
    sway: Cells,
    /// How far those two lean the spines, for each cell of height.
    wind_lean: FineCells,
    sway_lean: FineCells,
    /// For each column from the middle.
    indraft: FineCells,
    /// For each count of noise.
    eddy: FineCells,
    chill: Heat,
    carving: Heat,
    thinning: Heat,
    /// Rounding up by a random amount keeps slow cooling fair at any frame rate.
    rounding: Lanes,
    /// How much taller than it looks a cell is, in 1024ths.
    stretch: i32,
    /// How far the spines have slid sideways, in 256ths of a texel, and each noise, in whole ones.
    carving_slid: i32,
    eddy_slid: usize,
    sway_slid: usize,
}

/// What it does to one row.
pub struct RowFlow {
    row: usize,
    /// At column 0.
    drift: FineCells,
    cooling: Heat,
    tongues: &'static [u8; 32],
    /// The texel of those at column 0, and the texels to a column, in 256ths.
    first_texel: i32,
    texels_per_column: i32,
    eddy_noise: NoiseRow,
}

impl Flow {
    /// `upright` is the share of a flame's height that shows, and `luck` is any random number.
    #[inline(always)]
    pub fn new(dt: Millis, clock_ms: u32, draft: Draft, upright: Fx, luck: u32) -> Self {
        let distance = |per_s: Fx| Cells::from_num(per_s * CELLS_PER_UNIT * dt.seconds());
        let loss = |per_s: Fx| Heat::from_num(per_s * dt.seconds() * (Fx::ONE - draft.surge * fx!(0.7)));
        let slid = |strand, texels: i32| (wander(clock_ms, Millis(2300), strand) * texels).to_num::<i32>() as usize;
        Self {
            clock_ms,
            rise: distance(RISE_PER_S * upright),
            buoyancy: distance(BUOYANCY_PER_S * upright),
            wind: distance(draft.wind),
            sway: distance(SWAY_PER_S),
            wind_lean: FineCells::from_num(draft.wind * SPINES_LEAN),
            sway_lean: FineCells::from_num(SWAY_PER_S * SPINES_LEAN),
            indraft: FineCells::from_num(distance(INDRAFT_PER_S)) / CELLS_PER_UNIT,
            eddy: FineCells::from_num(distance(EDDY_PER_S)) / 128,
            chill: loss(CHILL_PER_S),
            carving: loss(CARVING_PER_S),
            thinning: loss(THINNING_PER_S),
            rounding: Lanes::both(luck % 128),
            stretch: (reciprocal(upright) * 1024).to_num(),
            carving_slid: slid(1, 4 * 256) as i32,
            eddy_slid: slid(2, 14),
            sway_slid: slid(3, 14),
        }
    }

    /// How many rows a cell can look back to, its own included.
    pub fn rows_reached(&self) -> usize {
        (self.rise + self.buoyancy).to_num::<i32>() as usize + 2
    }

    #[inline(always)]
    pub fn in_row(&self, row: usize) -> RowFlow {
        let height = row as i32 - ORIGIN.1;
        // Noise rises in 1024ths of a texel; a texel is several cells tall, which is what makes tongues long.
        let noise = |tile: &'static Tile, cells_per_texel: i32, rise_per_ms: u32, slid: usize| {
            let risen = self.clock_ms.wrapping_mul(rise_per_ms) as i32;
            let texel = (height * self.stretch / cells_per_texel).wrapping_sub(risen) >> 10;
            NoiseRow { texels: &tile[texel as usize % 32], slid }
        };
        let snake = noise(&TILE, 3, 17, self.sway_slid).at(0);
        // In 256ths. The foot of the fire is sheltered.
        let exposure = (height + 4).clamp(6, 32);
        let blown = FineCells::from_bits((self.wind * 8 + self.sway * snake / 10).to_bits() * exposure);
        let above_heart = (height * self.stretch / 1024 - CHILL_FROM).max(2);
        let followed = (height * self.stretch / 1024 - SPINES_FOLLOW_FROM).max(0);
        let lean = (self.wind_lean * 8 + self.sway_lean * snake / 10) * exposure / 256 * followed;
        let texels_per_column = 256 + SPINES_CLOSE * followed;
        RowFlow {
            row,
            drift: blown + self.indraft * ORIGIN.0,
            cooling: self.chill * above_heart / CELLS_PER_UNIT,
            tongues: noise(&TONGUES, 4, 5, 0).texels,
            first_texel: self.carving_slid - (lean * 256).to_num::<i32>() - ORIGIN.0 * texels_per_column,
            texels_per_column,
            eddy_noise: noise(&TILE, 2, 23, self.eddy_slid),
        }
    }

    /// Works out the cells of one row, from column `start` on. Returns every bit that they have.
    #[inline(never)]
    pub fn advect(&self, here: &RowFlow, cells: &[[Cell; COLUMNS]; ROWS], start: usize, fresh: &mut [Cell]) -> Cell {
        let mut drift = here.drift - self.indraft * start as i32;
        let mut texel = here.first_texel + here.texels_per_column * start as i32;
        let mut heats = Cell::COLD;
        let row_below = &cells[here.row - 1][start..];
        for ((cell, column), below) in fresh.iter_mut().zip(start..).zip(row_below) {
            let eddy = here.eddy_noise.at(column);
            let sideways = Cells::from_num(drift + self.eddy * eddy).clamp(-MOST_DRIFT, MOST_DRIFT - Cells::DELTA);
            let upward = self.rise + ((self.buoyancy * below.heat()) >> 8);
            let x = Cells::from_num(column) - sideways;
            let y = Cells::from_num(here.row) - upward;
            *cell = match Sample::at(cells, x, y) {
                Some(sample) => {
                    let off_spine = i32::from(here.tongues[(texel >> 8) as usize % 32]);
                    self.cooled(&sample, here.cooling + ((self.carving * off_spine) >> 7))
                }
                None => Cell::COLD,
            };
            heats = heats | *cell;
            drift -= self.indraft;
            texel += here.texels_per_column;
        }
        heats
    }

    /// What is left of a sample after a loss. Layers nearer than the first lose more, so flames thin toward the eye.
    #[inline(always)]
    fn cooled(&self, sample: &Sample, loss: Heat) -> Cell {
        let thinning = (self.thinning + (loss >> 1u32)).to_bits() as u32;
        let even_loss = Lanes::both(loss.to_bits() as u32) + Lanes::new(0, thinning);
        let odd_loss = even_loss + Lanes::new(thinning, 0);
        let left = |layers: fn(Cell) -> Lanes, loss| (sample.blend(layers) + self.rounding).cooled(loss);
        // Above the fuel, most cells only have heat at the back.
        let odd = if sample.heats().has_nearer_layers() { left(Cell::odd, odd_loss) } else { Lanes::ZERO };
        let cell = Cell::from_lanes(left(Cell::even, even_loss), odd);
        if cell.is_under(TOO_COLD_TO_MATTER) { Cell::COLD } else { cell }
    }
}

/// The four cells round a point, and the share of each in 128ths.
struct Sample {
    corners: [Cell; 4],
    shares: [u32; 4],
}

impl Sample {
    /// Unless they are all cold.
    #[inline(always)]
    fn at(cells: &[[Cell; COLUMNS]; ROWS], x: Cells, y: Cells) -> Option<Self> {
        let first = y.to_num::<i32>() as usize * COLUMNS + x.to_num::<i32>() as usize;
        let &[a, b, .., c, d] = cells.as_flattened().get(first..)?.first_chunk::<{ COLUMNS + 2 }>()?;
        let right = x.frac().to_bits() as u32;
        let up = y.frac().to_bits() as u32;
        let upper_right = right * up / 128;
        let upper_left = up - upper_right;
        let shares = [128 - right - upper_left, right - upper_right, upper_left, upper_right];
        Some(Self { corners: [a, b, c, d], shares }).filter(|sample| sample.heats() != Cell::COLD)
    }

    fn heats(&self) -> Cell {
        let [a, b, c, d] = self.corners;
        a | b | c | d
    }

    /// Two layers at the point, in 128ths.
    #[inline(always)]
    fn blend(&self, layers: fn(Cell) -> Lanes) -> Lanes {
        let part = |corner: usize| layers(self.corners[corner]) * self.shares[corner];
        part(0) + part(1) + part(2) + part(3)
    }
}
