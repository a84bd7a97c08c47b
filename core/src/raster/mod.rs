//! The geometry pass: from shapes to runs of surface.
//!
//! It works a row at a time, because on the Playdate one row is all the G-buffer that fits in fast
//! memory. Each row takes the mound, then every solid that crosses it, then their markings, and is kept
//! as runs. The whole loop must stay under the 4 KiB of the instruction cache. It runs only when the
//! view or a shape has changed.

pub mod floor;
mod gbuffer;
mod kept;
mod mound;
mod shape;
mod sprite;
#[cfg(test)]
mod tests;

pub use kept::{Kept, Nearness};
pub use mound::Mound;
pub use shape::{Model, Shape};

use crate::camera::{Eye, View};
use crate::memory::Memory;
use gbuffer::Span;
use shape::Role;
use sprite::Sprite;

/// The most solids, and the most markings, on one row. Only pictures too small to show it have more.
const MAX_SOLIDS: usize = 80;
const MAX_MARKINGS: usize = 56;
const NO_SPRITE: u8 = u8::MAX;

/// A solid that touches the current row, and its spans on the row above and on this one.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Active {
    above: Span,
    here: Span,
    sprite: u8,
}

/// Turns a [`Model`] into runs.
pub struct Rasterizer {
    sprites: heapless::Vec<Sprite, { Model::CAPACITY }>,
}

impl Rasterizer {
    pub const fn new() -> Self {
        Self { sprites: heapless::Vec::new() }
    }

    /// Draws the model on its mound, into `memory.store`. The light is the fire's if `lit`, else the moon's.
    pub fn run(&mut self, model: &Model, mound: Mound, lit: bool, view: &View, memory: &mut Memory) {
        // Sprites wait in linked lists, by the low byte of the row on which they begin.
        let (mut first, mut next) = ([NO_SPRITE; 256], [NO_SPRITE; 256]);
        self.sprites.clear();
        sprite::project(model, lit, view, |sprite| {
            let index = self.sprites.len() as u8;
            next[usize::from(index)] = core::mem::replace(&mut first[sprite.first_row() as usize & 255], index);
            // There is room for every shape.
            let _ = self.sprites.push(sprite);
        });
        let eye = Eye::new(view);
        let row = &mut memory.row[..view.stage.size.width()];
        row.fill(gbuffer::CLEAR);
        let mut writer = kept::Writer::new(view.stage.size, memory.store);
        rows(&self.sprites, [&first, &next], &mound.seen_by(&eye), &eye, row, &mut writer);
    }
}

#[inline(never)]
fn rows(sprites: &[Sprite], [first, next]: [&[u8; 256]; 2], mound: &mound::Slicer, eye: &Eye, row: &mut [u32], writer: &mut kept::Writer) {
    let mut solids = heapless::Vec::<Active, MAX_SOLIDS>::new();
    let mut markings = heapless::Vec::<u8, MAX_MARKINGS>::new();
    for y in 0..eye.view.stage.size.height() as i32 {
        let mut waiting = first[y as usize & 255];
        while let Some(sprite) = sprites.get(usize::from(waiting)) {
            if sprite.first_row() == y {
                match sprite.role {
                    Role::Solid => _ = solids.push(Active { above: Span::NONE, here: sprite.span(y), sprite: waiting }),
                    _ => _ = markings.push(waiting),
                }
            }
            waiting = next[usize::from(waiting)];
        }

        let rays = eye.rays(2 * y + 1);
        let mut used = mound.draw(rays, row);

        let mut index = 0;
        while let Some(active) = solids.get_mut(index) {
            let Some(sprite) = sprites.get(usize::from(active.sprite)) else { break };
            let below = sprite.span(y + 1);
            used = used.join(gbuffer::draw_solid(row, sprite, [active.above, active.here, below], y));
            (active.above, active.here) = (active.here, below);
            if y < sprite.last_row() { index += 1 } else { _ = solids.swap_remove(index) }
        }

        let mut index = 0;
        while let Some(sprite) = markings.get(index).and_then(|&sprite| sprites.get(usize::from(sprite))) {
            used = used.join(gbuffer::draw_marking(row, sprite, y));
            if y + 1 < sprite.last_row() { index += 1 } else { _ = markings.swap_remove(index) }
        }

        writer.keep_row(row, used, Nearness::of_depth(eye.nearness, rays.run));
    }
}
