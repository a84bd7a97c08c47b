//! Draws views into the ring, a little at a time.

use super::kept::{Progress, Writer};
use super::memory::{Memory, Micros, Parts};
use super::painter::Tally;
use super::pass::Pass;
use super::ring::{Ring, Slot};
use super::rows::{Rows, Scan};
use super::{Model, Mound, Subject};
use crate::picture::camera::View;

/// It stops only between bands of this many rows.
const BAND: usize = Writer::ROWS_TOGETHER;

// The core reads no clock, so it reckons what its work takes on the slowest machine that it runs on.
// The rig's tests hold these figures to the modelled cost.
const TO_RESUME: u32 = 900;
const PER_SHAPE_COPIED: u32 = 7;
const PER_SHAPE_PROJECTED: u32 = 16;
const PER_ROW: u32 = 10;
const PER_SPRITE_ON_ROW: u32 = 2;
const PER_TEN_RUNS: u32 = 8;
const PER_TEN_EIGHTS: u32 = 12;
/// What is allowed for a band when there is none before it to go by.
const FIRST_BAND: u32 = 1000;

/// A view that is partly drawn. Its sprites are still in the pass.
#[derive(Clone, Copy)]
struct Job {
    slot: Slot,
    progress: Progress,
}

pub struct Filler {
    /// As they were when the sweep began. Views of a model that was charring would flicker if shown in turn.
    model: Model,
    mound: Mound,
    job: Option<Job>,
    /// Where that job has got to. The row loop works on a copy, in fast memory.
    scan: Scan,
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
        Self { model: Model::new(), mound: Mound::NONE, job: None, scan: Scan::NEW }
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

        let mut scan = Scan::NEW;
        let paused = self.job.filter(|paused| paused.slot == slot);
        if paused.is_some() {
            scan.queue = self.scan.queue;
            scan.copy_row_from(&self.scan);
        } else {
            if ring.is_sweep_new() {
                self.model.copy_from(subject.model);
                self.mound = subject.mound;
                ring.catch_up();
                time.spend(PER_SHAPE_COPIED * self.model.len() as u32);
            }
            ring.vacate(slot);
            pass.project(&self.model, subject.is_lit, &view, &mut scan.queue);
            self.scan.queue = scan.queue;
            time.spend(PER_SHAPE_PROJECTED * self.model.len() as u32);
        }

        let subject = Subject { model: &self.model, mound: self.mound, flames: subject.flames.clone(), ..*subject };
        let Parts { row, slices, ring: room, .. } = memory.parts(size);
        let progress = paused.map(|job| job.progress).unwrap_or_default();
        let mut writer = Writer::new(size, &mut room[ring.place_of(slot)], progress, Writer::ALL_RUNS);
        draw_bands(&pass.rows(&subject, &view, slices), &mut scan, row, &mut writer, time);

        if writer.progress.is_under_way(size) {
            self.job = Some(Job { slot, progress: writer.progress });
            self.scan.copy_row_from(&scan);
            return false;
        }
        let left_free = writer.progress.is_whole(size).then(|| writer.left_free());
        self.cancel();
        ring.note_drawn(slot, left_free)
    }

    /// Whether it is worth taking up a slot with this much time left. Projecting cannot be broken off.
    pub fn has_time_for(&self, slot: Slot, model: &Model, time: Micros) -> bool {
        let projecting = if self.unfinished() == Some(slot) { 0 } else { PER_SHAPE_PROJECTED * model.len() as u32 };
        time.0 > TO_RESUME + projecting.max(FIRST_BAND)
    }
}

/// Draws to the end of the view, or until another band like the last would take too long. That ends the time.
#[inline(never)]
fn draw_bands(rows: &Rows, scan: &mut Scan, row: &mut [u32], writer: &mut Writer, time: &mut Micros) {
    let size = rows.eye.view.stage.size;
    let mut band = FIRST_BAND;
    while writer.progress.is_under_way(size) {
        if time.0 < band {
            *time = Micros(0);
            return;
        }
        let first = writer.progress.surface_rows;
        let runs_before = writer.progress.runs();
        let mut tally = Tally::default();
        rows.draw(first..size.height().min(first + BAND), scan, row, writer, &mut tally);

        let runs = (writer.progress.runs() - runs_before) as u32;
        let for_shapes = BAND as u32 * (PER_ROW + PER_SPRITE_ON_ROW * scan.sprites_on_row());
        band = for_shapes + (PER_TEN_RUNS * runs + PER_TEN_EIGHTS * tally.eights) / 10;
        time.spend(band);
    }
}
