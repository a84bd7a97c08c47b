//! What scenes build with. Every shape is a ball or a disc swept along a line.

use crate::num::{Fx, Packed, Vec3};
use crate::surface::Material;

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
pub enum Form {
    /// A ball whose height is this many 128ths of its width.
    Ball(u8),
    /// A disc across the line.
    Disc,
    /// Only the disc at the end of the line, drawn this many 256ths of a unit nearer than it is.
    CutEnd(u8),
}

/// One primitive, in world units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(super) from: Packed,
    pub(super) to: Packed,
    /// Toward the fire; its length is the light's strength. A marking takes no light, and keeps its normal here.
    pub(super) light: Packed,
    /// In 4096ths.
    pub(super) radius: i16,
    pub(super) form: Form,
    /// Added to its light, in 16ths of a band.
    pub(super) tint: i8,
    /// It is only drawn when a unit is from the first of these many pixels, and under the second.
    pub(super) unit_px: (u8, u8),
    pub(super) material: Material,
    pub(super) role: Role,
}

/// Where firelight comes from.
const FIRE: Vec3 = vec3!(0, 0.95, 0);

impl Shape {
    /// A rod with round ends.
    pub fn capsule(from: Vec3, to: Vec3, radius: Fx, material: Material) -> Self {
        let to_fire = FIRE - from.toward(to, fx!(0.5));
        let strength = (fx!(1.45) - to_fire.length() * fx!(0.42)).clamp(fx!(0.3), Fx::ONE);
        Self {
            from: from.into(),
            to: to.into(),
            light: (to_fire.unit() * strength).into(),
            radius: (radius.to_bits() >> 4) as i16,
            form: Form::Ball(128),
            tint: 0,
            unit_px: (0, u8::MAX),
            material,
            role: Role::Solid,
        }
    }

    /// A rod with flat ends.
    pub fn cylinder(from: Vec3, to: Vec3, radius: Fx, material: Material) -> Self {
        Self { form: Form::Disc, ..Self::capsule(from, to, radius, material) }
    }

    /// The face at a cylinder's second end. It is drawn `forward` of where it is, to clear the log that it closes.
    pub fn cut_end(self, forward: Fx) -> Self {
        Self { form: Form::CutEnd((forward * 256).to_num()), ..self }
    }

    /// A ball.
    pub fn ball(centre: Vec3, radius: Fx, material: Material) -> Self {
        Self::capsule(centre, centre, radius, material)
    }

    /// The shadow that something this wide, standing at `foot`, throws away from the fire.
    pub fn shadow(foot: Vec3, length: Fx, radius: Fx) -> Self {
        let away = Vec3 { y: Fx::ZERO, ..foot };
        let shape = Self::capsule(foot, away + away.unit() * length, radius, Material::NONE);
        Self { role: Role::Shadow, ..shape.squashed(Fx::ZERO) }
    }

    /// The same, with its height a share of its width.
    pub fn squashed(self, share: Fx) -> Self {
        Self { form: Form::Ball((share * 128).to_num()), ..self }
    }

    /// The same, lighter or darker by this many bands.
    pub fn tinted(self, bands: Fx) -> Self {
        Self { tint: (bands * 16).to_num(), ..self }
    }

    /// The same, as a marking on a surface that faces this way.
    pub fn marking(self, normal: Vec3) -> Self {
        Self { role: Role::Marking, light: normal.into(), ..self }
    }

    /// The same, but left out when a world unit is under this many pixels.
    pub fn detail(self, min_unit_px: u8) -> Self {
        Self { unit_px: (min_unit_px, u8::MAX), ..self }
    }

    /// The same, but only drawn when a world unit is under this many pixels, in place of finer shapes.
    pub fn coarse(self, max_unit_px: u8) -> Self {
        Self { unit_px: (0, max_unit_px), ..self }
    }
}

/// All the shapes of a scene.
pub struct Model {
    pub(super) shapes: heapless::Vec<Shape, { Self::CAPACITY }>,
}

impl Model {
    /// The most shapes that it holds.
    pub const CAPACITY: usize = 255;

    pub const fn new() -> Self {
        Self { shapes: heapless::Vec::new() }
    }

    pub fn clear(&mut self) {
        self.shapes.clear();
    }

    pub fn add(&mut self, shape: Shape) {
        let added = self.shapes.push(shape);
        debug_assert!(added.is_ok(), "the model is full");
    }
}
