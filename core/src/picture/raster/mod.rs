//! The geometry pass: from shapes to surfaces.
//!
//! It works a row at a time, because on the Playdate one row is all the G-buffer that fits in fast memory.
//! What it draws can be kept as runs, in one store: the latest view, and a ring of views all round the hearth.
//! Each frame is painted from one [`Source`].

mod draw;
mod filler;
mod gbuffer;
mod kept;
pub mod memory;
mod model;
mod mound;
mod painter;
mod pass;
mod project;
mod quad;
mod queue;
mod ring;
mod rows;
mod shape;
mod sprite;
mod swept;
#[cfg(test)]
mod tests;

pub use kept::{Kept, Nearness};
pub use model::{Mark, Model};
pub use mound::Mound;
pub use shape::Shape;

use crate::num::Angle;
use crate::picture::camera::View;
use crate::picture::ink::Ink;
use crate::picture::light::Inks;
use crate::picture::screen::Screen;
use crate::picture::shade::Shaded;
use crate::picture::surface::Surface;
use core::ops::Range;
use filler::{Filler, Site};
use kept::{Progress, Writer};
use memory::{Memory, Micros, Parts, Refresh, Relight, Upkeep};
use painter::{Painter, Stipple};
use pass::Pass;
use ring::{Ring, Slot};
use rows::Scan;

/// A still view's runs are kept over several frames, this many to a row in each. All at once would make a slow frame.
const RUNS_KEPT_PER_ROW: usize = 6;

/// Part of the picture.
#[derive(Clone, Debug, Default)]
pub struct Area {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

/// What to draw.
pub struct Subject<'a> {
    pub model: &'a Model,
    pub mound: Mound,
    /// Whether by the fire's light, or the moon's.
    pub is_lit: bool,
    /// Where flames can be, from any side. Nearness is only worked out here.
    pub flames: Area,
}

/// Why something that was kept no longer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// The model has other colours, or has shifted too little to see. The ring will do for now.
    Recoloured,
    /// Some of it has moved, come or gone.
    Moved,
    /// The store has been used for something else.
    Store,
}

/// Where a frame's geometry comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// It is drawn from the model.
    Afresh,
    /// From the runs of the latest view that was drawn, which is this one.
    Latest,
    /// From the runs of a view nearby.
    Ring(Slot),
}

/// The view that was last drawn afresh.
struct Latest {
    view: View,
    is_lit: bool,
    progress: Progress,
}

/// Paints a [`Model`] on its mound.
pub struct Rasterizer {
    pass: Pass,
    latest: Option<Latest>,
    /// The ink that each surface of it had then, or clear if its look has changed at some time since.
    steady: [Ink; Surface::COUNT],
    ring: Ring,
    filler: Filler,
    /// Of the last frame.
    source: Source,
    yaw: Angle,
}

impl Rasterizer {
    pub const fn new() -> Self {
        Self {
            pass: Pass::new(),
            latest: None,
            steady: [Ink::SKY; Surface::COUNT],
            ring: Ring::new(),
            filler: Filler::new(),
            source: Source::Afresh,
            yaw: Angle::ZERO,
        }
    }

    pub fn invalidate(&mut self, change: Change) {
        self.latest = None;
        if change == Change::Recoloured {
            return self.ring.fall_behind();
        }
        self.ring.clear();
        self.filler.cancel();
        if change == Change::Store {
            self.pass.forget_slices();
        }
    }

    /// How much of this view has been kept, if it is the latest.
    fn progress(&self, view: &View, is_lit: bool) -> Option<Progress> {
        let latest = self.latest.as_ref()?;
        (latest.view == *view && latest.is_lit == is_lit).then_some(latest.progress)
    }

    fn is_latest_whole(&self, view: &View, is_lit: bool) -> bool {
        self.progress(view, is_lit).is_some_and(|progress| progress.is_whole(view.stage.size))
    }

    fn prepare_ring(&mut self, view: &View, is_lit: bool, store: &[u16]) {
        if self.ring.prepare_for(view, is_lit, Memory::ring_of(view.stage.size, store).len()) {
            self.filler.cancel();
        }
    }

    /// Decides where the next frame comes from, and returns the view that it will show.
    #[inline(never)]
    pub fn choose(&mut self, subject: &Subject, view: &View, memory: &mut Memory) -> View {
        let yaw = view.pose.yaw;
        let step = Angle((yaw - core::mem::replace(&mut self.yaw, yaw)).0.saturating_abs());
        self.prepare_ring(view, subject.is_lit, memory.store);
        self.source = if self.is_latest_whole(view, subject.is_lit) {
            Source::Latest
        } else if self.ring.can_serve(step) {
            self.find_in_ring(subject, view, step, memory).map_or(Source::Afresh, Source::Ring)
        } else {
            Source::Afresh
        };
        match self.source {
            Source::Ring(slot) => view.at_yaw(self.ring.yaw_of(slot)),
            Source::Afresh | Source::Latest => *view,
        }
    }

    fn find_in_ring(&mut self, subject: &Subject, view: &View, step: Angle, memory: &mut Memory) -> Option<Slot> {
        if let Some(slot) = self.ring.find(view.pose.yaw, step) {
            return Some(slot);
        }
        let slot = self.ring.note_miss(view.pose.yaw, step)?;
        let site = Site { subject, view, pass: &mut self.pass, ring: &mut self.ring };
        self.filler.fill(slot, site, memory, &mut Micros(u32::MAX)).then_some(slot)
    }

    /// Where the last frame came from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// The runs that go with the last frame.
    pub fn kept<'a>(&self, view: &View, store: &'a [u16]) -> Kept<'a> {
        let size = view.stage.size;
        match self.source {
            Source::Ring(slot) => Kept::new(size, &Memory::ring_of(size, store)[self.ring.place_of(slot)]),
            Source::Afresh | Source::Latest => Kept::new(size, Memory::latest_of(size, store)),
        }
    }

    /// Paints over the scenery, from the source that was [chosen](Self::choose).
    pub fn paint(
        &mut self,
        subject: &Subject,
        view: &View,
        memory: &mut Memory,
        screen: &mut impl Screen,
        inks: &Shaded<Inks>,
    ) {
        if self.source == Source::Afresh {
            return self.draw(subject, view, memory, &mut Stipple { screen, inks });
        }
        if self.source == Source::Latest {
            self.steady.copy_from_slice(&inks.on(0)[..Surface::COUNT]);
        }
        self.kept(view, memory.store).paint(0..view.stage.size.height(), screen, |y| inks.on(y));
    }

    /// Keeping runs of surface is dear, so it only begins the second time that a view is drawn.
    #[inline(never)]
    fn draw(&mut self, subject: &Subject, view: &View, memory: &mut Memory, painter: &mut dyn Painter) {
        let size = view.stage.size;
        let progress = self.progress(view, subject.is_lit);
        let more_runs = progress.map_or(0, |_| RUNS_KEPT_PER_ROW * size.height());
        let mut scan = Scan::NEW;
        self.filler.cancel();
        self.pass.project(subject.model, subject.is_lit, view, &mut scan.queue);

        let Parts { row, latest, slices, .. } = memory.parts(size);
        let mut writer = Writer::new(size, latest, progress.unwrap_or_default(), more_runs);
        self.pass.rows(subject, view, slices).draw(0..size.height(), &mut scan, row, &mut writer, painter);
        self.latest = Some(Latest { view: *view, is_lit: subject.is_lit, progress: writer.progress });
    }

    /// If the solids' inks are all that has changed since the last picture, paints those that have on a part of it.
    /// It clears the others in `inks`, so that they are passed over.
    #[inline(never)]
    pub fn relight<S: Screen>(
        &mut self,
        view: &View,
        is_lit: bool,
        inks: &mut Inks,
        part: Relight,
        screen: &mut S,
    ) -> Refresh {
        if self.source != Source::Latest || !self.is_latest_whole(view, is_lit) {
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
        let kept = self.kept(view, part.store);
        let rows = kept.rows_holding(part.first_row, part.runs);
        kept.paint(rows.clone(), screen, |_| inks);
        Refresh::Relit { next_row: rows.end }
    }

    /// The slot of the ring to work on next, if there is one.
    pub fn next_to_fill(&mut self, view: &View, is_lit: bool, store: &[u16], upkeep: Upkeep) -> Option<Slot> {
        self.prepare_ring(view, is_lit, store);
        self.filler.unfinished().or_else(|| self.ring.next_to_fill(upkeep))
    }

    /// Draws views into the ring for about this long.
    pub fn fill_ring(&mut self, subject: &Subject, view: &View, memory: &mut Memory, upkeep: Upkeep, mut time: Micros) {
        while let Some(slot) = self.next_to_fill(view, subject.is_lit, memory.store, upkeep)
            && self.filler.has_time_for(slot, subject.model, time)
        {
            let site = Site { subject, view, pass: &mut self.pass, ring: &mut self.ring };
            self.filler.fill(slot, site, memory, &mut time);
        }
    }
}
