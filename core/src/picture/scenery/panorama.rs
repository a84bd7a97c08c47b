//! What a far layer is drawn with: bands of sky, and layers of flat silhouettes that go all the way round.
//!
//! Lengths are as they look: one unit is as large in the picture as a world unit is at the hearth. Heights are from
//! the horizon, which lies along the far edge of the ground. Bearings are the world's, so the camera at home faces 180°.

use crate::num::{Angle, Fx};
use crate::picture::surface::Surface;
use core::ops::Range;
use fixed::types::I5F11;

/// Stands for an ink, which the scene may change on any frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint(u8);

impl Tint {
    pub const COUNT: usize = 32;
    /// Where their inks lie in the table of surfaces.
    pub(super) const PLACES: Range<usize> = Surface::COUNT..Surface::COUNT + Self::COUNT;

    pub const fn new(index: usize) -> Self {
        assert!(index < Self::COUNT, "a panorama has too many tints");
        Self(index as u8)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn place(self) -> usize {
        (Self::PLACES.start as u8).wrapping_add(self.0) as usize
    }
}

/// A length in half the space. On the Playdate, bytes read are time spent.
pub(super) type Length = I5F11;

const fn length(units: Fx) -> Length {
    let bits = units.to_bits() >> (Fx::FRAC_NBITS - Length::FRAC_NBITS);
    assert!(bits as i16 as i32 == bits, "a length in a panorama must be under 16 units");
    Length::from_bits(bits as i16)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outline {
    Trapezium,
    Disc,
    /// The upper half of a disc.
    Dome,
    /// The left rim of a disc.
    Crescent,
    /// All the way round.
    Belt,
    /// Specks scattered all the way round.
    Specks,
}

/// One flat shape, or a row of them.
#[derive(Clone, Copy)]
pub struct Silhouette {
    pub(super) outline: Outline,
    pub(super) tint: Tint,
    pub(super) count: u8,
    pub(super) min_unit_px: u8,
    /// Of the middle of its foot, and from one to the next, in 65,536ths of a turn.
    pub(super) bearing: u16,
    pub(super) spacing: u16,
    pub(super) foot: Length,
    pub(super) top: Length,
    pub(super) foot_width: Length,
    pub(super) top_width: Length,
    /// How far right of that the middle of its top is.
    pub(super) lean: Length,
}

impl Silhouette {
    /// A tower, a pier or a window.
    pub const fn block(bearing: Angle, heights: Range<Fx>, width: Fx, tint: Tint) -> Self {
        assert!(heights.start.to_bits() <= heights.end.to_bits(), "heights go from the foot to the top");
        Self {
            outline: Outline::Trapezium,
            tint,
            count: 1,
            min_unit_px: 0,
            bearing: bearing.0 as u16,
            spacing: 0,
            foot: length(heights.start),
            top: length(heights.end),
            foot_width: length(width),
            top_width: length(width),
            lean: Length::ZERO,
        }
    }

    /// A mountain, a spire or a pine.
    pub const fn peak(bearing: Angle, heights: Range<Fx>, width: Fx, tint: Tint) -> Self {
        Self::block(bearing, heights, width, tint).tapered(Fx::ZERO)
    }

    /// The sun or a cloud: the ellipse that fills such a block.
    pub const fn disc(bearing: Angle, heights: Range<Fx>, width: Fx, tint: Tint) -> Self {
        Self { outline: Outline::Disc, ..Self::block(bearing, heights, width, tint) }
    }

    /// A hill, a cupola or the head of an arch: the half of an ellipse that fills such a block.
    pub const fn dome(bearing: Angle, heights: Range<Fx>, width: Fx, tint: Tint) -> Self {
        Self { outline: Outline::Dome, ..Self::block(bearing, heights, width, tint) }
    }

    /// The moon: the left rim of such a disc.
    pub const fn crescent(bearing: Angle, heights: Range<Fx>, width: Fx, tint: Tint) -> Self {
        Self { outline: Outline::Crescent, ..Self::block(bearing, heights, width, tint) }
    }

    /// Mist or a wall, all the way round.
    pub const fn belt(heights: Range<Fx>, tint: Tint) -> Self {
        Self { outline: Outline::Belt, ..Self::block(Angle::ZERO, heights, Fx::ZERO, tint) }
    }

    /// Stars, scattered all the way round.
    pub const fn specks(count: u8, heights: Range<Fx>, tint: Tint) -> Self {
        Self { outline: Outline::Specks, count, ..Self::belt(heights, tint) }
    }

    /// The same block, this wide at its top.
    pub const fn tapered(self, top_width: Fx) -> Self {
        Self { top_width: length(top_width), ..self }
    }

    /// The same block or peak, with its top this far to the right.
    pub const fn leaning(self, lean: Fx) -> Self {
        Self { lean: length(lean), ..self }
    }

    /// A row of them, each at a bearing that is `spacing` more than the last, and so further left.
    pub const fn repeated(self, count: u8, spacing: Angle) -> Self {
        Self { count, spacing: spacing.0 as u16, ..self }
    }

    /// So many of them, spread evenly all the way round.
    pub const fn all_round(self, count: u8) -> Self {
        self.repeated(count, Angle(Angle::TURN.0 / count as i32))
    }

    /// The same, but left out when a unit is under this many pixels.
    pub const fn detail(self, min_unit_px: u8) -> Self {
        Self { min_unit_px, ..self }
    }
}

/// Silhouettes that move together. Later ones cover earlier ones.
pub struct Layer {
    /// How fast it passes as the camera orbits, where 1 is as fast as what is infinitely far.
    pub(super) pace: Fx,
    pub(super) silhouettes: &'static [Silhouette],
}

impl Layer {
    /// They stand this many world units from the hearth. That sets how the layer moves, and not its size.
    pub const fn new(distance: i32, silhouettes: &'static [Silhouette]) -> Self {
        assert!(distance >= 3, "a layer must lie beyond the ground");
        let distance = Fx::const_from_int(distance);
        Self { pace: distance.strict_div(distance.strict_add(crate::picture::camera::DISTANCE)), silhouettes }
    }
}

/// How far a layer has moved from where it was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub round: Angle,
    pub up: Fx,
}

impl Shift {
    pub const NONE: Self = Self { round: Angle::ZERO, up: Fx::ZERO };
}

/// All that is seen beyond the ground.
pub struct Panorama {
    pub(super) zenith: Tint,
    pub(super) bands: &'static [(Fx, Tint)],
    pub(super) layers: &'static [Layer],
}

impl Panorama {
    pub const MAX_LAYERS: usize = 8;

    /// The sky has the tint of the `zenith` down to the first of the `bands`. Each of those begins at a height, and
    /// reaches down to the next or to the foot of the picture. The `layers` go from the farthest to the nearest.
    pub const fn new(zenith: Tint, bands: &'static [(Fx, Tint)], layers: &'static [Layer]) -> Self {
        assert!(layers.len() <= Self::MAX_LAYERS, "a panorama has too many layers");
        Self { zenith, bands, layers }
    }
}
