//! What scenes build with: balls and discs swept along lines, and flat quads.

use super::swept::Bands;
use crate::num::{Angle, Fx, Vec3};
use crate::picture::surface::Material;
use fixed::types::{U0F8, U1F7};

/// What a shape does to the pixels that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Hides what is behind it, and gets an outline.
    Solid,
    /// Changes the material of any solid that passes through it, as an eye socket does a skull.
    Marking,
    /// Darkens the ground, while the fire is lit.
    Shadow,
}

/// What is swept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// A ball whose height is this share of its width.
    Ball(U1F7),
    /// A disc across the line.
    Disc,
    /// Only the disc at the end of the line, drawn this much nearer than it is.
    CutEnd(U0F8),
}

/// From where a quad can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Both,
    /// Only from where its corners run anticlockwise.
    Front,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// With a normal, it is a marking on a surface that faces that way.
    Swept {
        from: Vec3,
        to: Vec3,
        radius: Fx,
        section: Section,
        normal: Option<Vec3>,
    },
    Shadow {
        foot: Vec3,
        length: Fx,
        radius: Fx,
    },
    Quad {
        corners: [Vec3; 4],
        sides: Sides,
    },
}

/// What a shape of any form has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Style {
    pub material: Material,
    /// Added to its light.
    pub tint: Bands,
    /// It is only drawn when a unit is at least this many pixels,
    pub min_unit_px: u8,
    /// and under this many.
    pub max_unit_px: u8,
    /// It sinks as the camera comes round to this bearing, in turns.
    pub sinks_at: Option<U0F8>,
}

/// One primitive, in world units. Its points must be within 8 of the hearth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(super) form: Form,
    pub(super) style: Style,
}

impl Shape {
    #[inline(always)]
    fn new(form: Form, material: Material) -> Self {
        Self {
            form,
            style: Style { material, tint: Bands::ZERO, min_unit_px: 0, max_unit_px: u8::MAX, sinks_at: None },
        }
    }

    /// A rod with round ends.
    pub fn capsule(from: Vec3, to: Vec3, radius: Fx, material: Material) -> Self {
        Self::new(Form::Swept { from, to, radius, section: Section::Ball(U1F7::ONE), normal: None }, material)
    }

    /// A rod with flat ends.
    pub fn cylinder(from: Vec3, to: Vec3, radius: Fx, material: Material) -> Self {
        Self::capsule(from, to, radius, material).with_section(Section::Disc)
    }

    /// A ball.
    pub fn ball(centre: Vec3, radius: Fx, material: Material) -> Self {
        Self::capsule(centre, centre, radius, material)
    }

    /// A flat, convex face in one band of light, with its corners in order round it. If two are the same, it is a
    /// triangle. Quads that share two corners have no line between them.
    pub fn quad(corners: [Vec3; 4], material: Material) -> Self {
        Self::new(Form::Quad { corners, sides: Sides::Both }, material)
    }

    /// The shadow that something this wide, standing at `foot`, throws away from the model's light.
    pub fn shadow(foot: Vec3, length: Fx, radius: Fx) -> Self {
        Self::new(Form::Shadow { foot, length, radius }, Material::NONE)
    }

    #[inline(always)]
    fn with_section(mut self, new: Section) -> Self {
        match &mut self.form {
            Form::Swept { section, .. } => *section = new,
            _ => debug_assert!(false, "only a rod or a ball has a section"),
        }
        self
    }

    /// The face at a cylinder's second end. It is drawn `forward` of where it is, to clear the log that it closes.
    pub fn cut_end(self, forward: Fx) -> Self {
        self.with_section(Section::CutEnd(forward.to_num()))
    }

    /// The same ball or capsule, with its height a share of its width.
    pub fn squashed(self, share: Fx) -> Self {
        self.with_section(Section::Ball(share.to_num()))
    }

    /// The same ball or rod, as a marking on a surface that faces this way.
    pub fn marking(mut self, facing: Vec3) -> Self {
        match &mut self.form {
            Form::Swept { normal, .. } => *normal = Some(facing),
            _ => debug_assert!(false, "only a rod or a ball can be a marking"),
        }
        self
    }

    /// The same quad, but only drawn from where its corners run anticlockwise. That is all that a closed solid needs.
    pub fn one_sided(mut self) -> Self {
        match &mut self.form {
            Form::Quad { sides, .. } => *sides = Sides::Front,
            _ => debug_assert!(false, "only a quad has sides"),
        }
        self
    }

    /// The same, lighter or darker by this many bands.
    pub fn tinted(mut self, bands: Fx) -> Self {
        self.style.tint = bands.to_num();
        self
    }

    /// The same, but left out when a world unit is under this many pixels.
    pub fn detail(mut self, min_unit_px: u8) -> Self {
        self.style.min_unit_px = min_unit_px;
        self.style.max_unit_px = u8::MAX;
        self
    }

    /// The same, but only drawn when a world unit is under this many pixels, in place of finer shapes.
    pub fn coarse(mut self, max_unit_px: u8) -> Self {
        self.style.min_unit_px = 0;
        self.style.max_unit_px = max_unit_px;
        self
    }

    /// The same, but its heights shrink to a stump's as the camera comes round to this bearing, where it would hide
    /// the fire. Give all the shapes of one thing the same bearing, and they stay joined.
    pub fn sinking(mut self, bearing: Angle) -> Self {
        self.style.sinks_at = Some(Fx::from_bits(bearing.0).wrapping_to_num());
        self
    }
}
