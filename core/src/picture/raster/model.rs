//! A scene's shapes, each lit once and packed into a cache line.

use super::shape::{Form, Role, Section, Shape, Sides, Style};
use crate::num::{Fx, Packed, Vec3};
use fixed::types::{I2F6, I4F12, U1F7};

/// A ball or a disc, swept along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rod {
    pub from: Packed,
    pub to: Packed,
    /// For a solid, toward the light, and as long as that is strong. For a marking, its surface's normal.
    pub facing: Packed,
    pub radius: I4F12,
    pub section: Section,
    pub role: Role,
}

/// A flat quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Face {
    pub corners: [Packed; 4],
    /// How much of the light falls on its front. It is negative if the light falls on its back.
    pub firelight: I2F6,
    pub sides: Sides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Geometry {
    Rod(Rod),
    Face(Face),
}

/// A [`Shape`] as a model holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub geometry: Geometry,
    pub style: Style,
}

const _: () = assert!(size_of::<Part>() <= 32, "every part is read for every view, so it must stay small");

/// Which way the front of a quad faces.
#[inline(never)]
pub(super) fn normal(corners: &[Vec3; 4]) -> Vec3 {
    let area = (corners[2] - corners[0]).cross(corners[3] - corners[1]);
    // Bring it near to length 1 first, or its square would vanish for a small quad and overflow for a large one.
    let zeros = (area.x.abs() | area.y.abs() | area.z.abs()).leading_zeros().clamp(1, 31);
    let scaled = |part: Fx| (part << (zeros - 1)) >> (Fx::INT_NBITS - 2);
    Vec3 { x: scaled(area.x), y: scaled(area.y), z: scaled(area.z) }.unit()
}

/// How far a model had been built at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(usize);

impl Mark {
    /// Before its first shape.
    pub const START: Self = Self(0);
}

/// All the shapes of a scene.
pub struct Model {
    pub(super) parts: heapless::Vec<Part, { Self::CAPACITY }>,
    /// From [`Model::FIRE`], so that a new model is all zeros and takes no room in the program.
    light_offset: Vec3,
}

impl Model {
    /// The most shapes that it holds.
    pub const CAPACITY: usize = 448;
    /// Where the light is until it is moved: in the flames of a fire on the ground.
    const FIRE: Vec3 = vec3!(0, 0.95, 0);

    pub const fn new() -> Self {
        Self { parts: heapless::Vec::new(), light_offset: Vec3::ZERO }
    }

    /// How far it has been built.
    pub fn mark(&self) -> Mark {
        Mark(self.parts.len())
    }

    /// Takes out every shape that was added after a mark, and puts the light back.
    pub fn cut_back(&mut self, mark: Mark) {
        self.parts.truncate(mark.0);
        self.light_from(Self::FIRE);
    }

    pub(super) fn len(&self) -> usize {
        self.parts.len()
    }

    /// Becomes a copy of another, with no third one on the stack.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.parts.clear();
        self.parts.extend(other.parts.iter().copied());
    }

    /// Says where the light is, for the shapes that are added from now on.
    pub fn light_from(&mut self, place: Vec3) {
        self.light_offset = place - Self::FIRE;
    }

    /// Where the light is.
    pub fn light(&self) -> Vec3 {
        Self::FIRE + self.light_offset
    }

    /// From a point toward the light, and as long as the light is strong there.
    fn light_at(&self, point: Vec3) -> Vec3 {
        let to_light = self.light() - point;
        let strength = (fx!(1.45) - to_light.length() * fx!(0.42)).clamp(fx!(0.3), Fx::ONE);
        to_light.unit() * strength
    }

    #[inline(never)]
    pub fn add(&mut self, shape: Shape) {
        let geometry = match shape.form {
            Form::Swept { from, to, radius, section, normal } => {
                let role = if normal.is_some() { Role::Marking } else { Role::Solid };
                let facing = normal.unwrap_or_else(|| self.light_at(from.toward(to, fx!(0.5)))).into();
                Geometry::Rod(Rod { from: from.into(), to: to.into(), facing, radius: radius.to_num(), section, role })
            }
            Form::Shadow { foot, length, radius } => Geometry::Rod(self.shadow(foot, length, radius)),
            Form::Quad { corners, sides } => Geometry::Face(self.face(&corners, sides)),
        };
        let added = self.parts.push(Part { geometry, style: shape.style });
        debug_assert!(added.is_ok(), "the model is full");
    }

    #[inline(never)]
    fn shadow(&self, foot: Vec3, length: Fx, radius: Fx) -> Rod {
        let away = Vec3 { y: Fx::ZERO, ..foot - self.light() }.unit();
        Rod {
            from: foot.into(),
            to: (Vec3 { y: Fx::ZERO, ..foot } + away * length).into(),
            facing: Packed::default(),
            radius: radius.to_num(),
            section: Section::Ball(U1F7::ZERO),
            role: Role::Shadow,
        }
    }

    #[inline(never)]
    fn face(&self, corners: &[Vec3; 4], sides: Sides) -> Face {
        let middle = (corners[0] + corners[1] + corners[2] + corners[3]) * fx!(0.25);
        Face {
            corners: corners.map(Packed::from),
            firelight: normal(corners).dot(self.light_at(middle)).to_num(),
            sides,
        }
    }
}

impl Extend<Shape> for Model {
    fn extend<Shapes: IntoIterator<Item = Shape>>(&mut self, shapes: Shapes) {
        for shape in shapes {
            self.add(shape);
        }
    }
}
