//! What the geometry pass leaves behind: runs of surface to paint, and runs of nearness to hide flames behind.
//!
//! They are apart so that neither breaks a run of the other, and 16 bits each because the Playdate pays
//! for every byte. A view's room holds two entries for each row, and then the runs:
//! those of nearness from the front, and those of surface from the back.

use super::gbuffer::{CLEAR, MOUND_BIT, Span, depth_bits, is_outline};
use crate::num::Fx;
use crate::picture::ink::Ink;
use crate::picture::light::Inks;
use crate::picture::screen::{Screen, Size};
use core::ops::Range;
use core::slice::IterMut;

/// How far toward the camera something stands, within the slab where flames can be: 0 behind it, 31 in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nearness(pub u8);

impl Nearness {
    /// The sky, and whatever else is behind all the flames.
    pub const BEHIND: Self = Self(0);
    const BACK: Fx = fx!(-0.34);
    const STEPS_PER_UNIT: i32 = 26;

    /// In steps from the back of the slab, not yet rounded or limited to it.
    pub fn steps(nearness: Fx) -> Fx {
        (nearness - Self::BACK) * Self::STEPS_PER_UNIT
    }

    pub fn new(nearness: Fx) -> Self {
        Self::within_slab(Self::steps(nearness).to_num())
    }

    fn within_slab(steps: i32) -> Self {
        Self(steps.clamp(0, 31) as u8)
    }

    /// For one row, a function from a G-buffer pixel to its nearness.
    pub(super) fn of_depth(eye_nearness: Fx, run: Fx) -> impl Fn(u32) -> Self {
        let (base, slope) = (Self::steps(eye_nearness).to_bits() << 4, (run * Self::STEPS_PER_UNIT).to_bits() >> 8);
        move |pixel| {
            // Finer steps than these would be more runs, and no better a picture.
            Self(Self::within_slab((base - (pixel >> 16) as i32 * slope) >> 20).0 & !3)
        }
    }
}

/// Depth is cut into steps of this size, a power of two, and all of one step has one nearness. The cuts are at the same
/// depths on every row, or flames would be streaked.
const DEPTH_STEP: u32 = depth_bits(fx!(0.125));

/// A run of nearness is the column at which it begins, above this many bits of [`Nearness`].
const NEARNESS_BITS: u32 = 5;
const _: () = assert!(Size::MAX.width() < 1 << (u16::BITS - NEARNESS_BITS));
/// A run of surface is its length above a byte of surface.
const LONGEST_RUN: usize = u8::MAX as usize;

const fn at_most(value: usize, limit: usize) -> usize {
    if value < limit { value } else { limit }
}

const fn ends_len(size: Size) -> usize {
    size.height().next_multiple_of(Writer::ROWS_TOGETHER)
}

/// How much of a view its room holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Progress {
    nearness_rows: usize,
    nearness_runs: usize,
    pub surface_rows: usize,
    surface_runs: usize,
    /// Something did not fit, so the view is never wholly kept.
    has_overflowed: bool,
}

impl Progress {
    pub fn is_whole(&self, size: Size) -> bool {
        self.surface_rows == size.height() && !self.has_overflowed
    }

    pub fn is_under_way(&self, size: Size) -> bool {
        self.surface_rows < size.height() && !self.has_overflowed
    }

    pub fn runs(&self) -> usize {
        self.nearness_runs + self.surface_runs
    }
}

/// Takes finished rows from the top down, and fills a view's room.
pub(super) struct Writer<'a> {
    nearness_ends: &'a mut [[u16; Writer::ROWS_TOGETHER]],
    /// Ends wait here, because the Playdate stores a few together for the price of one.
    waiting_ends: [u16; Writer::ROWS_TOGETHER],
    surface_counts: &'a mut [u16],
    /// The room for runs, less what those of surface have taken.
    runs: &'a mut [u16],
    pub progress: Progress,
    /// It keeps no more rows of surface once it holds this many runs of them.
    enough: usize,
}

impl<'a> Writer<'a> {
    /// It must not be put aside within a group of this many rows.
    pub const ROWS_TOGETHER: usize = 8;
    pub const ALL_RUNS: usize = usize::MAX;

    /// Goes on from `progress`, and keeps rows of surface until it has about `more_runs` more of them.
    pub fn new(size: Size, room: &'a mut [u16], progress: Progress, more_runs: usize) -> Self {
        let (ends, rest) = room.split_at_mut(ends_len(size));
        let (surface_counts, runs) = rest.split_at_mut(size.height());
        let untaken = runs.len() - progress.surface_runs;
        Self {
            nearness_ends: ends.as_chunks_mut().0,
            waiting_ends: [0; _],
            surface_counts,
            runs: &mut runs[..untaken],
            progress,
            enough: progress.surface_runs.saturating_add(more_runs),
        }
    }

    pub fn left_free(&self) -> usize {
        self.runs.len() - self.progress.nearness_runs
    }

    pub fn wants_nearness(&self, y: usize) -> bool {
        self.progress.nearness_rows == y
    }

    pub fn wants_surfaces(&self, y: usize) -> bool {
        self.progress.surface_rows == y && self.progress.surface_runs < self.enough
    }

    /// Keeps the nearness of the next row's `pixels`, which begin at column `start`. The rest of it is sky.
    #[inline(never)]
    pub fn keep_nearness(&mut self, pixels: &[u32], start: usize, nearness_of: impl Fn(u32) -> Nearness) {
        let mut standing = Nearness::BEHIND;
        let mut used = self.progress.nearness_runs;
        let mut stand = |x: usize, nearness: Nearness| {
            if nearness != standing {
                if let Some(run) = self.runs.get_mut(used) {
                    *run = ((start + x) << NEARNESS_BITS) as u16 | u16::from(nearness.0);
                    used += 1;
                }
                standing = nearness;
            }
        };
        let mut x = 0;
        while let Some(&own) = pixels.get(x) {
            // An outline goes with the solid that wears it, which is its nearer neighbour.
            let nearer = |pixel: u32, x: usize| pixels.get(x).map_or(pixel, |&other| other.min(pixel));
            let pixel = if is_outline(own) { nearer(nearer(own, x.wrapping_sub(1)), x + 1) } else { own };
            // Flames spring from the ash, so it hides none. Otherwise its crest would cut them off flat.
            let (class, nearness) = match pixel & MOUND_BIT {
                0 => (!(DEPTH_STEP - 1) | MOUND_BIT, nearness_of(pixel & !(DEPTH_STEP - 1) | (DEPTH_STEP / 2))),
                _ => (MOUND_BIT, Nearness::BEHIND),
            };
            stand(x, nearness);
            let is_like = |x: usize| pixels.get(x).is_some_and(|other| (other ^ pixel) & class == 0);
            // With its outline, nothing is under three pixels wide, so two in three can be passed over.
            while is_like(x + 3) {
                x += 3;
            }
            x += 1;
            if is_like(x) {
                x += 1;
                if is_like(x) {
                    x += 1;
                }
            }
        }
        stand(x, Nearness::BEHIND);
        self.end_row(used);
    }

    #[inline(always)]
    fn end_row(&mut self, runs: usize) {
        let y = self.progress.nearness_rows;
        self.progress.nearness_runs = runs;
        self.progress.nearness_rows = y + 1;
        self.waiting_ends[y % Self::ROWS_TOGETHER] = runs as u16;
        let ends_group = (y + 1).is_multiple_of(Self::ROWS_TOGETHER) || y + 1 == self.surface_counts.len();
        if ends_group && let Some(ends) = self.nearness_ends.get_mut(y / Self::ROWS_TOGETHER) {
            *ends = self.waiting_ends;
        }
    }

    /// Keeps the surfaces of the `used` part of a row.
    #[inline(never)]
    pub fn keep_surfaces(&mut self, row: &mut [u32], used: Span) {
        let mut free = self.runs.get_mut(self.progress.nearness_runs..).unwrap_or_default().iter_mut();
        let room = free.len();
        if let Some(pixels) = used.of(row) {
            let mut rest = pixels.iter();
            let mut surface = CLEAR as u8;
            let mut start = 0;
            loop {
                let next = rest.find(|&&pixel| pixel as u8 != surface);
                let end = used.end as usize - rest.len() - usize::from(next.is_some());
                let mut length = end - start;
                while length > LONGEST_RUN {
                    keep_run(&mut free, LONGEST_RUN, surface);
                    length -= LONGEST_RUN;
                }
                if length > 0 {
                    keep_run(&mut free, length, surface);
                }
                let Some(&pixel) = next else { break };
                surface = pixel as u8;
                start = end;
            }
        }
        // With no entry to spare, a run of nearness may have been left out.
        if free.len() == 0 {
            self.progress.has_overflowed = true;
            return;
        }
        let count = room - free.len();
        self.surface_counts[self.progress.surface_rows] = count as u16;
        _ = self.runs.split_off_mut(self.runs.len() - count..);
        self.progress.surface_rows += 1;
        self.progress.surface_runs += count;
    }
}

/// Puts a run of surface in the last of the free entries, if there is one.
#[inline(always)]
fn keep_run(free: &mut IterMut<u16>, length: usize, surface: u8) {
    if let Some(run) = free.next_back() {
        *run = (length << u8::BITS) as u16 | u16::from(surface);
    }
}

/// Reads a view's room.
pub struct Kept<'a> {
    size: Size,
    /// For each row: where its nearness runs end, and how many surface runs it has.
    nearness_ends: &'a [u16],
    surface_counts: &'a [u16],
    runs: &'a [u16],
}

impl<'a> Kept<'a> {
    /// Enough for any view of any scene.
    pub const fn room_for_any(size: Size) -> usize {
        let nearness_runs = at_most(size.width() + 1, 48);
        let surface_runs = at_most(size.width() + 1, 150 + size.width() / 16);
        ends_len(size) + size.height() * (1 + nearness_runs + surface_runs)
    }

    pub fn new(size: Size, room: &'a [u16]) -> Self {
        let (nearness_ends, rest) = room.split_at(ends_len(size));
        let (surface_counts, runs) = rest.split_at(size.height());
        Self { size, nearness_ends: &nearness_ends[..size.height()], surface_counts, runs }
    }

    /// The fewest rows from `first` that hold this many runs, or else all the rest.
    pub fn rows_holding(&self, first: usize, mut runs: usize) -> Range<usize> {
        let counts = self.surface_counts[first..].iter().take_while(|&&count| {
            let wanted = runs > 0;
            runs = runs.saturating_sub(count.into());
            wanted
        });
        first..first + counts.count()
    }

    /// Paints the runs over the floor, in the inks that `inks` gives for each row.
    #[inline(never)]
    pub fn paint<'t>(&self, rows: Range<usize>, screen: &mut impl Screen, inks: impl Fn(usize) -> &'t Inks) {
        let above: usize = self.surface_counts[..rows.start].iter().map(|&count| usize::from(count)).sum();
        let mut rest = &self.runs[..self.runs.len() - above];
        for (&count, y) in self.surface_counts[rows.clone()].iter().zip(rows) {
            let runs = rest.split_off(rest.len().wrapping_sub(count.into())..).unwrap_or_default();
            let inks = inks(y);
            let mut x = 0;
            for [length, surface] in runs.iter().rev().map(|run| run.to_be_bytes().map(usize::from)) {
                if inks[surface] != Ink::CLEAR {
                    screen.fill(y, x..x + length, inks[surface]);
                }
                x += length;
            }
        }
    }

    /// The nearness of what stands at a pixel.
    pub fn standing(&self, x: i32, y: i32) -> Nearness {
        let mut found = Nearness::BEHIND;
        self.stretches(y, x..x + 1, |_, standing| found = standing);
        found
    }

    /// Cuts some columns of row `y` into stretches, each with the nearness of what stands there.
    /// What lies outside the picture is left out.
    #[inline(always)]
    pub fn stretches(&self, y: i32, columns: Range<i32>, mut visit: impl FnMut(Range<i32>, Nearness)) {
        let Some(&end) = self.nearness_ends.get(y as usize) else { return };
        let start = self.nearness_ends.get((y - 1) as usize).map_or(0, |&above| above);
        let mut changes = self.runs.get(start.into()..end.into()).unwrap_or_default().iter();
        let (mut x, limit) = (columns.start.max(0), columns.end.min(self.size.width() as i32));
        let mut standing = Nearness::BEHIND;
        while x < limit {
            let (until, next) = changes
                .next()
                .map_or((limit, 0), |change| (i32::from(change >> NEARNESS_BITS), change % (1 << NEARNESS_BITS)));
            if until > x {
                visit(x..until.min(limit), standing);
                x = until;
            }
            standing = Nearness(next as u8);
        }
    }
}
