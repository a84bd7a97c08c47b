//! The geometry pass: from shapes to surfaces.
//!
//! It works a row at a time, because on the Playdate one row is all the G-buffer that fits in fast
//! memory. It runs only when the view or a shape has changed; other frames paint runs that were kept.

mod draw;
mod gbuffer;
mod kept;
mod model;
mod mound;
mod project;
mod quad;
mod rows;
mod shape;
mod solids;
mod sprite;
mod swept;
#[cfg(test)]
mod tests;

pub use gbuffer::PADDING;
pub use kept::{Kept, Nearness};
pub use model::Model;
pub use mound::Mound;
pub use shape::Shape;

use crate::camera::{Eye, Pose, Stage, View};
use crate::ink::Ink;
use crate::light::Inks;
use crate::memory::{Memory, Refresh, Relight};
use crate::num::Angle;
use crate::screen::{Screen, Size};
use crate::shade::Shaded;
use crate::surface::Surface;
use core::ops::Range;
use kept::Progress;
use rows::{Queue, Rows};
use sprite::Sprite;

/// The room that it needs for its runs, and then for a slice of the mound on each row.
pub const fn store_len(size: Size) -> usize {
    Kept::store_len(size) + size.height() * size_of::<mound::Slice>() / size_of::<u16>()
}

/// Part of the picture.
#[derive(Clone, Debug, Default)]
pub struct Area {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Area {
    fn within(self, size: Size) -> Self {
        Self { columns: self.columns.start.max(0)..self.columns.end.min(size.width() as i32), ..self }
    }
}

/// What to draw.
pub struct Subject<'a> {
    pub model: &'a Model,
    pub mound: Mound,
    /// Whether by the fire's light, or the moon's.
    pub is_lit: bool,
    /// Where the flames are. While the view changes, nearness is only worked out here.
    pub flames: Area,
}

/// Why something that was kept no longer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The store has been used for something else.
    Store,
    /// The model is another.
    Model,
}

/// Paints a [`Model`] on its mound.
pub struct Rasterizer {
    sprites: [Sprite; Model::CAPACITY],
    /// The view that was last drawn, whether by firelight, and how much of it has been kept.
    last: Option<(View, bool, Progress)>,
    /// The ink that each surface had then, or clear if its look has changed at some time since.
    steady: [Ink; Surface::COUNT],
    /// What the slices in the store are of, and the rows that they cross.
    sliced: Option<(Mound, Stage, Pose)>,
    mound_rows: Range<usize>,
}

impl Rasterizer {
    pub const fn new() -> Self {
        Self {
            sprites: [Sprite::UNUSED; Model::CAPACITY],
            last: None,
            steady: [Ink::SKY; Surface::COUNT],
            sliced: None,
            mound_rows: 0..0,
        }
    }

    pub fn invalidate(&mut self, change: Change) {
        self.last = None;
        if change == Change::Store {
            self.sliced = None;
        }
    }

    /// How much of this view has been kept, if it is the last that was drawn.
    fn progress(&self, view: &View, is_lit: bool) -> Option<Progress> {
        self.last.as_ref().filter(|last| (&last.0, last.1) == (view, is_lit)).map(|last| last.2)
    }

    /// If the solids' inks are all that has changed since the last picture, paints those that have on a part of it.
    #[inline(never)]
    pub fn relight<S: Screen>(
        &mut self,
        view: &View,
        is_lit: bool,
        inks: &mut Inks,
        part: Relight,
        screen: &mut S,
    ) -> Refresh {
        if self.progress(view, is_lit).is_none_or(|progress| progress.rows < view.stage.size.height()) {
            return Refresh::Repaint;
        }
        for (ink, steady) in inks.iter_mut().zip(&mut self.steady) {
            match *steady {
                Ink::CLEAR => {}
                _ if steady == ink || S::look(*steady) == S::look(*ink) => *ink = Ink::CLEAR,
                _ => *steady = Ink::CLEAR,
            }
        }
        if inks[Surface::floor(0).index()..][..Ink::LEVELS] != [Ink::CLEAR; Ink::LEVELS] {
            return Refresh::Repaint;
        }
        if inks[..Surface::COUNT].iter().all(|&ink| ink == Ink::CLEAR) {
            return Refresh::Reuse;
        }
        let kept = Kept::new(view.stage.size, part.store);
        let rows = kept.rows_holding(part.first_row, part.runs);
        kept.paint(rows.clone(), screen, |_| inks);
        Refresh::Relit { next_row: rows.end }
    }

    /// Paints over the scenery.
    ///
    /// Keeping runs is dear, so it only begins the second time that a view is drawn.
    pub fn paint(
        &mut self,
        subject: Subject,
        view: &View,
        memory: &mut Memory,
        screen: &mut impl Screen,
        inks: &Shaded<Inks>,
    ) {
        let (size, is_lit) = (view.stage.size, subject.is_lit);
        let progress = self.progress(view, is_lit);
        if progress.is_some() {
            self.steady.copy_from_slice(&inks.on(0)[..Surface::COUNT]);
        }
        if progress.is_some_and(|progress| progress.rows == size.height()) {
            return Kept::new(size, memory.store).paint(0..size.height(), screen, |y| inks.on(y));
        }
        let progress = self.run(subject, view, progress, memory, &mut |x, y, eights| {
            stipple(screen, x, y, eights, inks.on(y));
        });
        self.last = Some((*view, is_lit, progress));
    }

    #[inline(never)]
    fn run(
        &mut self,
        subject: Subject,
        view: &View,
        progress: Option<Progress>,
        memory: &mut Memory,
        paint: rows::Paint,
    ) -> Progress {
        let (size, eye, mut queue) = (view.stage.size, Eye::new(view), Queue::new());
        let mut count = 0;
        project::project(subject.model, subject.is_lit, view, |sprite| {
            if queue.add(count as u8, sprite.rows(), size) {
                (self.sprites[count], count) = (sprite, count + 1);
            }
        });
        let whole = Area { columns: 0..size.width() as i32, rows: 0..size.height() as i32 };
        let (runs, slices) = memory.store[..store_len(size)].split_at_mut(Kept::store_len(size));
        let (mut writer, slices) =
            (kept::Writer::new(size, runs, progress), slices.as_chunks_mut().0.as_chunks_mut().0);
        let profile = (subject.mound, view.stage, Pose { yaw: Angle::ZERO, ..view.pose });
        if self.sliced != Some(profile) {
            (self.sliced, self.mound_rows) = (Some(profile), subject.mound.slice(&eye, slices));
        }
        let rows = Rows {
            sprites: &self.sprites[..count],
            queue: &queue,
            eye: &eye,
            mound: subject.mound.turned(view),
            slices: (&slices[self.mound_rows.clone()], self.mound_rows.start),
            nearness: if progress.is_some() { whole } else { subject.flames.within(size) },
            setback: gbuffer::outline_setback(view.unit_px),
        };
        rows.draw(&mut memory.row[..Memory::row_len(size)], &mut writer, paint);
        writer.progress
    }
}

/// Paints part of a row of the G-buffer, and clears it. Its runs are so short that finding them would cost more.
#[inline(never)]
fn stipple(screen: &mut impl Screen, x: usize, y: usize, eights: &mut [[u32; 8]], inks: &Inks) {
    screen.stipple(y, x, eights.iter().map(|eight| eight.map(|pixel| inks[usize::from(pixel as u8)])));
    eights.fill([gbuffer::CLEAR; 8]);
}
