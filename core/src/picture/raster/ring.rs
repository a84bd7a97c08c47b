//! The ring of kept views: which bearings round the hearth have been drawn, and which to draw next.
//!
//! The crank only turns the camera, so it visits the same few hundred views again and again, and painting one
//! from its runs takes half the time of drawing it. This is the bookkeeping. The runs lie in the frontend's memory,
//! in slots of equal length, one for each bearing.

use crate::num::{Angle, Fx};
use crate::picture::camera::{Stage, View};
use core::ops::Range;

/// Any closer together, and no hand could turn the crank slowly enough to tell.
const MAX_VIEWS: usize = 512;
/// [`Upkeep::Sketch`] stops at this many.
const SKETCHED_VIEWS: usize = 128;
/// A slot begins with room for this many runs on each row of the picture.
const FIRST_RUNS_PER_ROW: usize = 40;
/// The first views, which lie all round the ring, decide how long a slot must be.
const SURVEYED_VIEWS: usize = 8;

/// A crank that never stops leaves no spare time to fill the ring in. So once the ring has failed this many frames,
/// each view is kept as it is drawn, and the next time round is quick.
pub const PATIENCE_FRAMES: u32 = 100;

/// How much a frontend wants done for the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upkeep {
    /// Enough views for a brisk turn.
    Sketch,
    /// All that there is room for.
    Complete,
    /// The same, and begin again if the model has changed its colours since they were drawn.
    Renew,
}

/// What all the views of the ring have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Setting {
    stage: Stage,
    pitch: Angle,
    zoom: Fx,
    is_lit: bool,
    /// The length of the memory that they lie in.
    room: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Empty,
    /// A view from the present sweep round the ring.
    New,
    /// One from the sweep before.
    Old,
    /// The view from here does not fit.
    TooLarge,
}

/// A place in the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(usize);

pub struct Ring {
    setting: Option<Setting>,
    slot_len: usize,
    slot_count: usize,
    contents: [Content; MAX_VIEWS],
    new_count: usize,
    old_count: usize,
    /// How far the sweep has come in the order of [`Ring::coarse_to_fine`].
    swept: usize,
    /// It has done all that was last asked.
    is_idle: bool,
    /// The model has changed its colours since the sweep began.
    is_behind: bool,
    /// Frames since the sweep began that it might have served, and could not.
    misses: u32,
}

impl Ring {
    pub const fn new() -> Self {
        Self {
            setting: None,
            slot_len: 0,
            slot_count: 0,
            contents: [Content::Empty; MAX_VIEWS],
            new_count: 0,
            old_count: 0,
            swept: 0,
            is_idle: false,
            is_behind: false,
            misses: 0,
        }
    }

    /// Empties it, unless it is already for views like this one in this much room. Says whether it emptied it.
    pub fn prepare_for(&mut self, view: &View, is_lit: bool, room: usize) -> bool {
        let setting = Setting { stage: view.stage, pitch: view.pose.pitch, zoom: view.pose.zoom, is_lit, room };
        let differs = self.setting != Some(setting);
        if differs {
            self.setting = Some(setting);
            self.divide(FIRST_RUNS_PER_ROW * view.stage.size.height());
        }
        differs
    }

    /// Empties it, and cuts its room into slots of at least this length.
    fn divide(&mut self, least_len: usize) {
        self.clear();
        let room = self.setting.map_or(0, |setting| setting.room);
        self.slot_len = least_len.max(room / MAX_VIEWS);
        self.slot_count = (room / self.slot_len).min(MAX_VIEWS);
    }

    pub fn clear(&mut self) {
        // This happens on every frame of a tilt, and storing is dear.
        if self.contents[..self.slot_count].iter().any(|&content| content != Content::Empty) {
            self.contents.fill(Content::Empty);
        }
        self.new_count = 0;
        self.old_count = 0;
        self.swept = 0;
        self.is_idle = false;
        self.is_behind = false;
        self.misses = 0;
    }

    /// Says that the model has changed its colours. The views that there are will do for now.
    pub fn fall_behind(&mut self) {
        self.is_behind = true;
    }

    /// Whether the next view will be the first of a sweep, all of whose views must be of one model.
    pub fn is_sweep_new(&self) -> bool {
        self.new_count == 0
    }

    /// Says that a sweep has taken the model as it is now.
    pub fn catch_up(&mut self) {
        self.is_behind = false;
    }

    /// Where a slot lies in the room.
    pub fn place_of(&self, slot: Slot) -> Range<usize> {
        slot.0 * self.slot_len..(slot.0 + 1) * self.slot_len
    }

    pub fn yaw_of(&self, slot: Slot) -> Angle {
        Angle(Angle::TURN.0 * slot.0 as i32 / self.slot_count as i32)
    }

    /// Whether a turn of `step` each frame passes at least one slot. A slower one would be seen to stutter.
    pub fn can_serve(&self, step: Angle) -> bool {
        self.slot_count > 0 && step.0 >= Angle::TURN.0 / self.slot_count as i32
    }

    /// The slots within half a `step` of `yaw`, from the nearest. So a turn never seems to go backward.
    fn near(&self, yaw: Angle, step: Angle) -> impl Iterator<Item = Slot> {
        // Angles are multiplied by `count` here, so that slot i lies at exactly i whole turns.
        let (count, width) = (self.slot_count as i32, Angle::TURN.0);
        let place = yaw.0.rem_euclid(Angle::TURN.0) * count;
        let reach = step.0.min(Angle::QUARTER.0) * count / 2;
        let nearest = (place + width / 2) / width;
        let nearer_side = if place >= nearest * width { 1 } else { -1 };
        let offsets = (1..).flat_map(move |distance| [distance * nearer_side, -distance * nearer_side]);
        core::iter::once(nearest)
            .chain(offsets.map(move |offset| nearest + offset))
            .take_while(move |index| (index * width - place).abs() <= reach)
            .map(move |index| Slot(index.rem_euclid(count) as usize))
    }

    /// Views of two sweeps would flicker if they were shown in turn, so only the more numerous are.
    fn shown(&self) -> Content {
        if self.new_count >= self.old_count { Content::New } else { Content::Old }
    }

    /// The widest angle between neighbouring views of those that are shown.
    fn widest_gap(&self) -> Angle {
        let shown = self.shown();
        let mut gaps = self.contents[..self.slot_count].split(|&content| content == shown).map(<[_]>::len);
        let across_start = gaps.next().unwrap_or(0) + gaps.next_back().unwrap_or(0);
        self.yaw_of(Slot(gaps.fold(across_start, usize::max) + 1))
    }

    fn fills_misses(&self) -> bool {
        self.misses >= PATIENCE_FRAMES && self.shown() == Content::New
    }

    /// The nearest kept view that will do in a turn of `step` each frame.
    pub fn find(&self, yaw: Angle, step: Angle) -> Option<Slot> {
        // Views that are out of date would flicker against those drawn afresh in their gaps.
        let is_out_of_date = self.is_behind || self.shown() == Content::Old;
        if is_out_of_date && !self.fills_misses() && step <= self.widest_gap() {
            return None;
        }
        self.near(yaw, step).find(|slot| self.contents[slot.0] == self.shown())
    }

    /// Counts a frame that found no view. If its view is to be kept as it is drawn, returns the slot for it.
    pub fn note_miss(&mut self, yaw: Angle, step: Angle) -> Option<Slot> {
        let slot = self.near(yaw, step).next().filter(|&slot| self.fills_misses() && self.is_unfilled(slot));
        self.misses = self.misses.saturating_add(1);
        slot
    }

    fn is_unfilled(&self, slot: Slot) -> bool {
        matches!(self.contents[slot.0], Content::Empty | Content::Old)
    }

    /// Each halves the gaps that those before it left: front, back, the two sides, and so on.
    fn coarse_to_fine(&self, index: usize) -> Slot {
        let place = index.reverse_bits() >> (usize::BITS - MAX_VIEWS.ilog2());
        Slot(place * self.slot_count / MAX_VIEWS)
    }

    /// The slot to fill next, if there is any more to do.
    pub fn next_to_fill(&mut self, upkeep: Upkeep) -> Option<Slot> {
        if self.slot_count == 0 {
            return None;
        }
        if upkeep == Upkeep::Renew && self.is_idle && self.is_behind {
            self.begin_again();
        }
        let end = if upkeep == Upkeep::Sketch { SKETCHED_VIEWS } else { MAX_VIEWS };
        while self.swept < end && !self.is_unfilled(self.coarse_to_fine(self.swept)) {
            self.swept += 1;
        }
        self.is_idle = self.swept >= end;
        (!self.is_idle).then(|| self.coarse_to_fine(self.swept))
    }

    fn begin_again(&mut self) {
        for content in &mut self.contents {
            *content = if *content == Content::New { Content::Old } else { Content::Empty };
        }
        self.old_count = core::mem::take(&mut self.new_count);
        self.misses = 0;
        self.swept = 0;
    }

    /// Says that a slot is about to be written over.
    pub fn vacate(&mut self, slot: Slot) {
        if core::mem::replace(&mut self.contents[slot.0], Content::Empty) == Content::Old {
            self.old_count -= 1;
        }
    }

    /// Says that a view has been drawn into a slot, and how much of it that left free: `None` if it did not fit.
    /// If one of the first is a tight fit, the ring begins again with longer slots. Returns whether the view is kept.
    pub fn note_drawn(&mut self, slot: Slot, left_free: Option<usize>) -> bool {
        let is_surveying = self.new_count + self.old_count < SURVEYED_VIEWS;
        let has_margin = left_free.is_some_and(|free| free >= self.slot_len / 12);
        if is_surveying && !has_margin {
            self.divide(self.slot_len + self.slot_len / 6);
            return false;
        }
        self.contents[slot.0] = if left_free.is_some() { Content::New } else { Content::TooLarge };
        self.new_count += usize::from(left_free.is_some());
        left_free.is_some()
    }
}
