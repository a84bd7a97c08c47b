//! Shapes as the camera sees them.
//!
//! A sprite is one cache line: any larger, and those on a row would not stay in the Playdate's data cache.

use super::gbuffer::Span;
use super::quad::Quad;
use super::shape::Role;
use super::swept::Swept;
use core::ops::Range;

/// A projected shape.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Sprite(pub Kind);

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Swept(Swept),
    Quad(Quad),
}

const _: () = assert!(size_of::<Sprite>() == 32, "a sprite must be one cache line");

impl Sprite {
    pub const UNUSED: Self = Self(Kind::Quad(Quad::EMPTY));

    #[inline(always)]
    pub fn is(&self, role: Role) -> bool {
        match &self.0 {
            Kind::Swept(swept) => swept.tag.is(role),
            Kind::Quad(_) => role == Role::Solid,
        }
    }

    /// The rows that it may touch, with its outline.
    #[inline(always)]
    pub fn rows(&self) -> Range<i32> {
        match &self.0 {
            Kind::Swept(swept) => swept.rows(),
            Kind::Quad(quad) => quad.rows(),
        }
    }

    /// The pixels that it covers on row `y`, kept from 1 to `last`.
    #[inline(never)]
    pub fn span(&self, y: i32, last: i32) -> Span {
        let whole = match &self.0 {
            Kind::Swept(swept) => swept.span(y),
            Kind::Quad(quad) => Some(quad.span(y)),
        };
        let Some(whole) = whole else { return Span::NONE };
        let span = Span { start: whole.start.max(1), end: whole.end.min(last) };
        if span.start < span.end { span } else { Span::NONE }
    }
}
