//! One pass over a model: project its shapes to sprites, then draw the rows, all at once or a few at a time.

use super::mound::Slice;
use super::queue::{Link, Queue};
use super::rows::Rows;
use super::sprite::Sprite;
use super::{Area, Model, Mound, Subject, gbuffer, project};
use crate::num::Angle;
use crate::picture::camera::{Eye, Pose, Stage, View};
use crate::picture::screen::Size;
use core::ops::Range;

pub struct Pass {
    sprites: [Sprite; Model::CAPACITY],
    sprite_count: usize,
    links: [Link; Model::CAPACITY],
    /// What the mound's slices are of, and the rows that they cross.
    sliced: Option<(Mound, Stage, Pose)>,
    mound_rows: Range<usize>,
}

impl Pass {
    pub const fn new() -> Self {
        Self {
            sprites: [Sprite::UNUSED; Model::CAPACITY],
            sprite_count: 0,
            links: [Link::UNUSED; _],
            sliced: None,
            mound_rows: 0..0,
        }
    }

    /// The room that it needs for a slice of the mound on each row.
    pub const fn slices_len(size: Size) -> usize {
        size.height() * size_of::<Slice>() / size_of::<u16>()
    }

    pub fn forget_slices(&mut self) {
        self.sliced = None;
    }

    /// Makes the sprites, and queues those that show in an empty `queue`.
    #[inline(never)]
    pub fn project(&mut self, model: &Model, is_lit: bool, view: &View, queue: &mut Queue) {
        let mut count = 0;
        project::project(model, is_lit, view, |sprite| {
            let Some(link) = queue.push(count as u16, sprite.rows(), view.stage.size) else { return };
            self.sprites[count] = sprite;
            self.links[count] = link;
            count += 1;
        });
        self.sprite_count = count;
    }

    /// The view that was last projected, ready to draw. `slices` are [`Pass::slices_len`] entries that keep their contents.
    #[inline(never)]
    pub fn rows<'a>(&'a mut self, subject: &Subject, view: &'a View, slices: &'a mut [u16]) -> Rows<'a> {
        let eye = Eye::new(view);
        let slices = slices.as_chunks_mut().0.as_chunks_mut().0;
        let profile = (subject.mound, view.stage, Pose { yaw: Angle::ZERO, ..view.pose });
        if self.sliced != Some(profile) {
            self.sliced = Some(profile);
            self.mound_rows = subject.mound.slice(&eye, slices);
        }
        let Area { columns, rows: flame_rows } = subject.flames.clone();
        Rows {
            sprites: &self.sprites[..self.sprite_count],
            links: &self.links[..self.sprite_count],
            eye,
            mound: subject.mound.turned(view),
            slices: (&slices[self.mound_rows.clone()], self.mound_rows.start),
            nearness: Area {
                columns: columns.start.max(0)..columns.end.min(view.stage.size.width() as i32),
                rows: flame_rows,
            },
            setback: gbuffer::outline_setback(view.unit_px),
        }
    }
}
