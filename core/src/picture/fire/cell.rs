//! What the heat grid is made of: cells of four heats, and the arithmetic that works on two of those at once.

use core::ops::{Add, BitOr, Mul, Range};

/// The cells in a row.
pub const COLUMNS: usize = 64;

/// A heat for each of four layers: first that of all the flames, and last that of the nearest.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Cell(u32);

impl Cell {
    pub const COLD: Self = Self(0);

    pub fn new(layers: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(layers))
    }

    pub fn from_lanes(even: Lanes, odd: Lanes) -> Self {
        Self(even.0 | odd.0 << 8)
    }

    /// The heat of all the flames.
    pub fn heat(self) -> i32 {
        i32::from(self.0 as u8)
    }

    /// Whether the first layer is colder than `limit`, and the others are quite cold.
    pub fn is_under(self, limit: u8) -> bool {
        self.0 < u32::from(limit)
    }

    pub fn has_nearer_layers(self) -> bool {
        self.0 > 0xFF
    }

    /// Layers 0 and 2.
    pub fn even(self) -> Lanes {
        Lanes(self.0 & Lanes::BYTES)
    }

    /// Layers 1 and 3.
    pub fn odd(self) -> Lanes {
        Lanes(self.0 >> 8 & Lanes::BYTES)
    }

    /// A layer and the next nearer one, which is cold if there is none.
    pub fn layer_and_next(self, layer: u8) -> Lanes {
        let both = self.0 >> (8 * layer);
        Lanes(both & 0xFF | (both & 0xFF00) << 8)
    }
}

/// Every bit that either has, which tells the layers that hold heat.
impl BitOr for Cell {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Two 16-bit numbers in a word, so that one instruction adds or scales both.
#[derive(Clone, Copy)]
pub struct Lanes(u32);

impl Lanes {
    pub const ZERO: Self = Self(0);
    const BYTES: u32 = 0x00FF_00FF;
    const TOP_BITS: u32 = 0x8000_8000;

    pub fn new(low: u32, high: u32) -> Self {
        Self(low + (high << 16))
    }

    pub fn both(value: u32) -> Self {
        Self::new(value, value)
    }

    /// Takes off a loss, stopping at zero. Both are in 128ths, and the answer is whole.
    pub fn cooled(self, loss: Self) -> Self {
        let left = (self.0 | Self::TOP_BITS) - loss.0;
        // A lane that went below zero has borrowed its top bit.
        let survived = (left & Self::TOP_BITS) >> 15;
        Self(left >> 7 & (survived * 0xFF))
    }

    /// Divides each by `2^bits`.
    pub fn shifted_down(self, bits: u32) -> Self {
        Self(self.0 >> bits & Self::both(0xFFFF >> bits).0)
    }

    /// The greater in each lane.
    pub fn max(self, other: Self) -> Self {
        let lane = |mask: u32| (self.0 & mask).max(other.0 & mask);
        Self(lane(0xFFFF) | lane(0xFFFF_0000))
    }

    /// `low × low_weight + high × high_weight`, which is the top half of a single product.
    pub fn weighted_sum(self, low_weight: u32, high_weight: u32) -> u32 {
        self.0.wrapping_mul(Self::new(high_weight, low_weight).0) >> 16
    }
}

impl Add for Lanes {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<u32> for Lanes {
    type Output = Self;
    fn mul(self, factor: u32) -> Self {
        Self(self.0 * factor)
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
    pub fn new(columns: Range<usize>, heats: Cell) -> Self {
        // A heat under 32 is too cold to be drawn in front of anything.
        let layers = 4 - (heats.0 & 0xE0E0_E0E0).leading_zeros() as u8 / 8;
        Self { start_from_end: (COLUMNS - columns.start) as u8, end: columns.end as u8, layers }
    }

    /// The same layers, in other columns.
    pub fn with_columns(self, columns: Range<usize>) -> Self {
        Self { layers: self.layers, ..Self::new(columns, Cell::COLD) }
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
