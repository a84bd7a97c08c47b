//! The sprite of a ball or a disc that is swept along a line.
//!
//! Either projects to an ellipse swept along a line, so one small routine finds the ends of any span.
//! Across that outline, light and depth are each a plane plus a bulge, which makes a pixel a few adds.

use super::gbuffer::Span;
use super::shape::Role;
use crate::num::{Fx, Xy};
use crate::picture::surface::Material;
use core::num::NonZeroU16;
use core::ops::Range;
use fixed::types::{I2F14, I3F5, I4F4, I4F12, I13F3, U3F13, U4F12};

/// A length in the picture, to an eighth of a pixel.
pub type Pixels = I13F3;
pub const EIGHTHS: u32 = Pixels::FRAC_NBITS;
/// An amount of light. A solid shows four bands of it.
pub type Bands = I4F4;

/// `√(1 - r²)`, both in 256ths.
static CIRCLE: [u8; 256] = include!(concat!(env!("OUT_DIR"), "/circle.rs"));

/// Over it, `across` and `down` each run from -1 to 1, and r² is the sum of their squares.
// The first field is never zero. That tells it from a quad at no cost, and leaves the quad all the other bytes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Swept {
    pub per_half_height: PerPixel,
    pub half_width: Pixels,
    /// From the middle of the first pixel of a padded picture to the centre of the upper ellipse.
    pub top: Xy<Pixels>,
    /// From there to the centre of the lower.
    pub sweep: Xy<Pixels>,
    /// From either centre to where the right-hand side touches its ellipse.
    pub side: Xy<Pixels>,
    /// How `across` changes with each pixel. A ball has no change with y, and has `down`.
    pub across: Xy<I4F12>,
    /// How the depth of its front changes with each pixel.
    pub depth_slope: Xy<I2F14>,
    /// That depth at the first pixel of the picture. It wraps.
    pub depth: U4F12,
    /// How much deeper its edge is than its front.
    pub bulge: Bulge,
    pub light: Shading,
    pub tag: Tag,
}

/// One over a length in pixels, rounded up.
#[derive(Clone, Copy, Debug)]
pub struct PerPixel(NonZeroU16);

impl PerPixel {
    pub fn new(per_pixel: Fx) -> Self {
        Self(NonZeroU16::MIN.saturating_add(U3F13::wrapping_from_num(per_pixel).to_bits()))
    }

    /// In 65,536ths for each eighth of a pixel.
    pub fn to_bits(self) -> u16 {
        self.0.get()
    }
}

/// A depth under half a unit.
#[derive(Clone, Copy, Debug)]
pub struct Bulge(u8);

impl Bulge {
    pub const FLAT: Self = Self(0);
    pub const FRAC_NBITS: u32 = 9;

    pub fn new(depth: Fx) -> Self {
        Self((depth.to_bits() >> (Fx::FRAC_NBITS - Self::FRAC_NBITS)).min(u8::MAX.into()) as u8)
    }

    pub fn to_bits(self) -> u8 {
        self.0
    }
}

/// The light on its axis, and what that gains for each unit of `across` and of r².
#[derive(Clone, Copy, Debug)]
pub struct Shading {
    pub base: Bands,
    pub per_across: Bands,
    pub per_square: Bands,
}

/// How it is shaded, and the one number that only that way needs.
#[derive(Clone, Copy, Debug)]
pub enum Profile {
    /// By the distance from its centre. Its light gains this much for each unit of `down`.
    Ball { light_per_down: Bands },
    /// By the distance from its axis. Its ellipse leans this far in x for each y.
    Rod { lean: I3F5 },
}

/// A material, a [`Role`] and a [`Profile`], in two bytes.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    /// The material's number, above [`Tag::BALL`] and the role.
    kind: u8,
    profile_number: i8,
}

impl Tag {
    const ROLE: u8 = 0b011;
    const BALL: u8 = 0b100;
    const FLAG_BITS: u32 = u8::BITS - Material::BITS;

    pub fn new(material: Material, role: Role, profile: Profile) -> Self {
        let (ball, profile_number) = match profile {
            Profile::Ball { light_per_down } => (Self::BALL, light_per_down.to_bits()),
            Profile::Rod { lean } => (0, lean.to_bits()),
        };
        Self { kind: material.number() << Self::FLAG_BITS | ball | role as u8, profile_number }
    }

    pub fn is(self, role: Role) -> bool {
        self.kind & Self::ROLE == role as u8
    }

    pub fn material(self) -> Material {
        Material::from_number(self.kind >> Self::FLAG_BITS)
    }

    pub fn profile(self) -> Profile {
        match self.kind & Self::BALL {
            0 => Profile::Rod { lean: I3F5::from_bits(self.profile_number) },
            _ => Profile::Ball { light_per_down: Bands::from_bits(self.profile_number) },
        }
    }
}

impl Swept {
    #[inline(always)]
    pub fn rows(&self) -> Range<i32> {
        let half_height = ((1 << 16) / u32::from(self.per_half_height.to_bits())) as i32;
        let top = self.top.bits().y;
        let bottom = top + self.sweep.bits().y;
        (top - half_height - 1) >> EIGHTHS..((bottom + half_height) >> EIGHTHS) + 2
    }

    /// Eighths of a pixel from its upper end to the middle of a pixel.
    #[inline(always)]
    pub fn offset(&self, x: i32, y: i32) -> Xy<i32> {
        let top = self.top.bits();
        Xy { x: (x << EIGHTHS) - top.x, y: (y << EIGHTHS) - top.y }
    }

    /// The pixels that it covers on row `y`.
    #[inline(always)]
    pub fn span(&self, y: i32) -> Option<Span> {
        let (left, right) = self.edges(self.offset(0, y).y)?;
        let column = |x: i32| ((self.top.bits().x + x) >> EIGHTHS) + 1;
        Some(Span { start: column(left), end: column(right) })
    }

    /// Its left and right edges, this far below its upper end. All are in eighths, from that end.
    /// Going down, each edge follows the upper ellipse, then a straight side, then the lower ellipse.
    #[inline(always)]
    fn edges(&self, down: i32) -> Option<(i32, i32)> {
        let sweep = self.sweep.bits();
        let side = self.side.bits();
        let lean = match self.tag.profile() {
            Profile::Rod { lean } => lean.to_bits().into(),
            Profile::Ball { .. } => 0,
        };
        // The middle of an ellipse's row, and how far it reaches either way.
        let ellipse = |x: i32, down: i32| {
            let share =
                CIRCLE.get(((down.unsigned_abs() * u32::from(self.per_half_height.to_bits())) >> 8) as usize)?;
            let reach = (i32::from(self.half_width.to_bits()) * i32::from(*share) + 128) >> 8;
            Some((x + ((down * lean) >> I3F5::FRAC_NBITS), reach))
        };
        let is_above_sides = down + side.y.abs() < 0;
        if is_above_sides || down - side.y.abs() >= sweep.y {
            let (middle, reach) = if is_above_sides { ellipse(0, down) } else { ellipse(sweep.x, down - sweep.y) }?;
            return Some((middle - reach, middle + reach));
        }
        let edge = |along_side: i32| match along_side {
            ..0 => ellipse(0, down),
            _ if along_side >= sweep.y => ellipse(sweep.x, down - sweep.y),
            _ => Some(((along_side * sweep.x).checked_div(sweep.y)?, side.x)),
        };
        let (left_middle, left_reach) = edge(down + side.y)?;
        let (right_middle, right_reach) = edge(down - side.y)?;
        Some((left_middle - left_reach, right_middle + right_reach))
    }
}
