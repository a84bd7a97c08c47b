//! One pass over a model: project its shapes to sprites, then draw the rows, all at once or a few at a time.

use super::kept::Writer;
use super::mound::Slice;
use super::rows::{NO_SPRITE, Paint, Rows, Scan};
use super::sprite::Sprite;
use super::{Area, Model, Mound, Subject, gbuffer, project};
use crate::num::Angle;
use crate::picture::camera::{Eye, Pose, Stage, View};
use crate::picture::screen::Size;
use core::ops::Range;

/// Links are stored a cache line at a time, which on the Playdate costs a quarter as much as singly.
const LINKS_PER_LINE: usize = 16;
const _: () = assert!(Model::CAPACITY.is_multiple_of(LINKS_PER_LINE) && Model::CAPACITY < NO_SPRITE as usize);

/// What a pass draws with.
pub struct Tools<'a> {
    /// One row of the G-buffer, which is clear before and after.
    pub row: &'a mut [u32],
    /// [`Pass::slices_len`] entries, which keep their contents.
    pub slices: &'a mut [u16],
    pub writer: Writer<'a>,
}

pub struct Pass {
    sprites: [Sprite; Model::CAPACITY],
    sprite_count: usize,
    /// For each sprite, the next in its list of [`Scan::first`].
    links: [[u16; LINKS_PER_LINE]; Model::CAPACITY / LINKS_PER_LINE],
    /// What the mound's slices are of, and the rows that they cross.
    sliced: Option<(Mound, Stage, Pose)>,
    mound_rows: Range<usize>,
}

impl Pass {
    pub const fn new() -> Self {
        Self {
            sprites: [Sprite::UNUSED; Model::CAPACITY],
            sprite_count: 0,
            links: [[0; _]; _],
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

    /// Makes the sprites, and queues those that show in a new `scan`.
    #[inline(never)]
    pub fn project(&mut self, model: &Model, is_lit: bool, view: &View, scan: &mut Scan) {
        let mut count = 0;
        let mut waiting = [NO_SPRITE; LINKS_PER_LINE];
        project::project(model, is_lit, view, |sprite| {
            let Some(link) = scan.queue(count as u16, sprite.rows(), view.stage.size) else { return };
            self.sprites[count] = sprite;
            waiting[count % LINKS_PER_LINE] = link;
            count += 1;
            if count.is_multiple_of(LINKS_PER_LINE) {
                self.links[count / LINKS_PER_LINE - 1] = waiting;
            }
        });
        if let Some(last) = self.links.get_mut(count / LINKS_PER_LINE) {
            *last = waiting;
        }
        self.sprite_count = count;
    }

    /// Draws the next rows of the view that was last projected.
    #[inline(never)]
    pub fn draw(
        &mut self,
        subject: &Subject,
        view: &View,
        rows: Range<usize>,
        scan: &mut Scan,
        tools: &mut Tools,
        paint: Paint,
    ) {
        let eye = Eye::new(view);
        let slices = tools.slices.as_chunks_mut().0.as_chunks_mut().0;
        let profile = (subject.mound, view.stage, Pose { yaw: Angle::ZERO, ..view.pose });
        if self.sliced != Some(profile) {
            self.sliced = Some(profile);
            self.mound_rows = subject.mound.slice(&eye, slices);
        }
        let Area { columns, rows: flame_rows } = subject.flames.clone();
        let all = Rows {
            sprites: &self.sprites[..self.sprite_count],
            links: self.links.as_flattened(),
            eye: &eye,
            mound: subject.mound.turned(view),
            slices: (&slices[self.mound_rows.clone()], self.mound_rows.start),
            nearness: Area {
                columns: columns.start.max(0)..columns.end.min(view.stage.size.width() as i32),
                rows: flame_rows,
            },
            setback: gbuffer::outline_setback(view.unit_px),
        };
        all.draw(rows, scan, tools.row, &mut tools.writer, paint);
    }
}
