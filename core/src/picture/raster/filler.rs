//! Draws views into the ring, a little at a time.

use super::gbuffer::CLEAR;
use super::kept::{Progress, Writer};
use super::memory::{Memory, Micros, Parts};
use super::pass::{Pass, Tools};
use super::ring::{Ring, Slot};
use super::rows::Scan;
use super::{Model, Mound, Subject};
use crate::picture::camera::View;

/// It stops only between bands of this many rows.
const BAND: usize = Writer::ROWS_TOGETHER;

// The core reads no clock, so it reckons what its work takes on the slowest machine that it runs on.
// The rig's tests hold these figures to the modelled cost.
const TO_RESUME: u32 = 900;
const PER_SHAPE_COPIED: u32 = 7;
const PER_SHAPE_PROJECTED: u32 = 16;
const PER_ROW: u32 = 16;
const PER_SPRITE_ON_ROW: u32 = 2;
const PER_TEN_RUNS: u32 = 12;

/// A view that is partly drawn. Its sprites are still in the pass.
struct Job {
    slot: Slot,
    scan: Scan,
    progress: Progress,
}

pub struct Filler {
    /// As they were when the sweep began. Views of a model that was charring would flicker if shown in turn.
    model: Model,
    mound: Mound,
    job: Option<Job>,
}

/// What the filler works on.
pub struct Site<'a> {
    pub subject: &'a Subject<'a>,
    /// From any side.
    pub view: &'a View,
    pub pass: &'a mut Pass,
    pub ring: &'a mut Ring,
}

impl Filler {
    pub const fn new() -> Self {
        Self { model: Model::new(), mound: Mound::NONE, job: None }
    }

    /// Gives up the view that is partly drawn.
    pub fn cancel(&mut self) {
        if self.job.is_some() {
            self.job = None;
        }
    }

    /// The slot that is partly drawn.
    pub fn unfinished(&self) -> Option<Slot> {
        self.job.as_ref().map(|job| job.slot)
    }

    /// Works on a slot for up to `time`, and takes from that what it spends. Says whether the slot now holds its view.
    #[inline(never)]
    pub fn fill(&mut self, slot: Slot, site: Site, memory: &mut Memory, time: &mut Micros) -> bool {
        let Site { subject, view, pass, ring } = site;
        let view = view.at_yaw(ring.yaw_of(slot));
        let size = view.stage.size;
        time.spend(TO_RESUME);

        let mut job = Job { slot, scan: Scan::NEW, progress: Progress::default() };
        if let Some(paused) = self.job.as_ref().filter(|paused| paused.slot == slot) {
            job.scan = paused.scan;
            job.progress = paused.progress;
        } else {
            if ring.is_sweep_new() {
                self.model.copy_from(subject.model);
                self.mound = subject.mound;
                ring.catch_up();
                time.spend(PER_SHAPE_COPIED * self.model.len() as u32);
            }
            ring.vacate(slot);
            pass.project(&self.model, subject.is_lit, &view, &mut job.scan);
            time.spend(PER_SHAPE_PROJECTED * self.model.len() as u32);
        }

        let subject = Subject { model: &self.model, mound: self.mound, flames: subject.flames.clone(), ..*subject };
        let Parts { row, slices, ring: room, .. } = memory.parts(size);
        let writer = Writer::new(size, &mut room[ring.place_of(slot)], job.progress, Writer::ALL_RUNS);
        let mut tools = Tools { row, slices, writer };
        while job.progress.is_under_way(size) && !time.is_spent() {
            let first = job.progress.surface_rows;
            let rows = first..size.height().min(first + BAND);
            pass.draw(&subject, &view, rows, &mut job.scan, &mut tools, &mut |_, _, eights| eights.fill([CLEAR; 8]));
            let runs = (tools.writer.progress.runs() - job.progress.runs()) as u32;
            time.spend(
                BAND as u32 * (PER_ROW + PER_SPRITE_ON_ROW * job.scan.sprites_on_row()) + PER_TEN_RUNS * runs / 10,
            );
            job.progress = tools.writer.progress;
        }

        if job.progress.is_under_way(size) {
            self.job = Some(job);
            return false;
        }
        let left_free = job.progress.is_whole(size).then(|| tools.writer.left_free());
        self.cancel();
        ring.fill(slot, left_free)
    }

    /// Whether it is worth taking up a slot with this much time left. Projecting cannot be broken off.
    pub fn has_time_for(&self, slot: Slot, model: &Model, time: Micros) -> bool {
        let projecting = if self.unfinished() == Some(slot) { 0 } else { PER_SHAPE_PROJECTED * model.len() as u32 };
        time.0 > TO_RESUME + projecting
    }
}
