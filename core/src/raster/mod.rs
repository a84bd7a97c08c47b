//! The geometry pass: from shapes to runs of surface.
//!
//! It works a row at a time, because on the Playdate one row is all the G-buffer that fits in fast
//! memory. Each row takes the ground, then every sprite that crosses it, then their markings and
//! outlines, and is kept as runs. The whole loop must stay under the 4 KiB of the instruction cache.
//! It runs only when the view or a shape has changed.

mod floor;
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

use crate::camera::{DISTANCE, View};
use crate::memory::Memory;
use crate::num::{Fx, reciprocal};
use gbuffer::Span;
use sprite::Sprite;

/// The most sprites on one row. Any more wait for room, which only happens in pictures too small to show it.
const MAX_ACTIVE: usize = 104;
const NO_SPRITE: u8 = u8::MAX;

/// The rays through one row of pixels form a plane. These are its slopes, for each unit of depth.
#[derive(Clone, Copy)]
struct Rays {
    /// How far they fall.
    fall: Fx,
    /// How far they run along the ground.
    run: Fx,
}

/// The camera, in the terms that the ground needs.
struct Eye<'a> {
    view: &'a View,
    height: Fx,
    nearness: Fx,
    focal_px: Fx,
    /// `1 / focal_px`, with 8 more bits.
    per_px: i32,
}

impl<'a> Eye<'a> {
    fn new(view: &'a View) -> Self {
        let focal_px = view.unit_px * DISTANCE;
        Self {
            view,
            height: view.target_y + view.sin_pitch * DISTANCE,
            nearness: view.cos_pitch * DISTANCE,
            focal_px,
            per_px: reciprocal(focal_px >> 8).to_bits(),
        }
    }

    /// The rays through a line that is this many half pixels from the top of the picture.
    fn rays(&self, half_pixels: i32) -> Rays {
        let below = (half_pixels - 2 * self.view.stage.centre.1).saturating_mul(self.per_px) >> 9;
        let below = Fx::from_bits(below.clamp(-1 << 16, 1 << 16));
        let View { sin_pitch, cos_pitch, .. } = *self.view;
        Rays { fall: sin_pitch + below * cos_pitch, run: cos_pitch - below * sin_pitch }
    }
}

/// A sprite that touches the current row, and its spans on the rows above, at and below it.
#[derive(Clone, Copy)]
struct Active {
    sprite: u16,
    spans: [Span; 3],
}

/// Turns a [`Model`] into runs.
pub struct Rasterizer {
    sprites: heapless::Vec<Sprite, { Model::CAPACITY }>,
}

impl Rasterizer {
    pub const fn new() -> Self {
        Self { sprites: heapless::Vec::new() }
    }

    /// Draws the model on its ground, into `memory.store`. The light is the fire's if `lit`, else the moon's.
    pub fn run(&mut self, model: &Model, mound: Mound, lit: bool, view: &View, memory: &mut Memory) {
        sprite::project(model, lit, view, &mut self.sprites);
        let mut writer = kept::Writer::new(view.stage.size, memory.store);
        self.rows(mound, view, memory.row, &mut writer);
    }

    #[inline(never)]
    fn rows(&self, mound: Mound, view: &View, row: &mut [u32], writer: &mut kept::Writer) {
        let sprites = self.sprites.as_slice();
        let row = &mut row[..view.stage.size.width()];
        let width = row.len() as i32;
        let eye = Eye::new(view);
        let mut floor = floor::Floor::new(&eye);

        // Sprites wait in linked lists, by the row on which their outline begins.
        let (mut first, mut next) = ([NO_SPRITE; 256], [NO_SPRITE; 256]);
        for (index, sprite) in sprites.iter().enumerate().rev() {
            next[index & 255] = core::mem::replace(&mut first[sprite.first_row() as usize & 255], index as u8);
        }
        let mut active = [Active { sprite: 0, spans: [Span::NONE; 3] }; MAX_ACTIVE];
        let mut count = 0;

        for y in 0..view.stage.size.height() as i32 {
            let mut waiting = first[y as usize & 255];
            while let Some(sprite) = sprites.get(usize::from(waiting)) {
                if let Some(slot) = active.get_mut(count).filter(|_| sprite.first_row() == y) {
                    // Only a sprite that the top edge cuts has a span here already.
                    let here = if y == 0 { sprite.span(0) } else { Span::NONE };
                    *slot = Active { sprite: waiting.into(), spans: [Span::NONE, Span::NONE, here] };
                    count += 1;
                }
                waiting = next[usize::from(waiting)];
            }

            let rays = eye.rays(2 * y + 1);
            let mut used = floor.draw(&eye, y, row);
            let mut kept = 0;
            for index in 0..count.min(MAX_ACTIVE) {
                let Active { sprite, spans: [_, above, here] } = active[index];
                let Some(own) = sprites.get(usize::from(sprite)) else { continue };
                let spans = [above, here, own.span(y + 1)];
                let reach = gbuffer::reach(&spans).within(width);
                used = gbuffer::extend_with_sky(row, used, reach);
                active[kept] = Active { sprite, spans };
                kept += usize::from(y <= own.last_row());
            }
            count = kept;
            used = mound.draw(&eye, rays, row, used);

            for finishing in [false, true] {
                for Active { sprite, spans } in active.iter().take(count) {
                    let Some(sprite) = sprites.get(usize::from(*sprite)) else { continue };
                    match finishing {
                        false => gbuffer::fill(row, sprite, spans[1], y),
                        true => gbuffer::finish(row, sprite, spans, y),
                    }
                }
            }
            writer.keep_row(row, used, Nearness::of_depth(eye.nearness, rays.run));
        }
    }
}
