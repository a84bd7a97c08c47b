//! What the geometry pass leaves behind: runs of surface to paint, and runs of nearness to hide flames behind.
//!
//! They are apart so that neither breaks a run of the other, and 16 bits each because the Playdate pays
//! for every byte. The store holds two entries for each row, then all the nearness runs, then all the surface runs.

use super::gbuffer::{CLEAR, MOUND_BIT, Span, depth_bits, is_outline};
use crate::ink::Ink;
use crate::light::Inks;
use crate::num::Fx;
use crate::screen::{Screen, Size};
use core::ops::Range;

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

const fn at_most(value: usize, limit: usize) -> usize {
    if value < limit { value } else { limit }
}

const fn ends_len(size: Size) -> usize {
    size.height().next_multiple_of(8)
}

/// Room for nearness runs. If it ran out, nothing in the rows after that would hide a flame.
const fn nearness_len(size: Size) -> usize {
    size.height() * at_most(size.width() + 1, 48)
}

/// How much of a picture's surface runs the store holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Progress {
    pub rows: usize,
    runs: usize,
}

/// Takes finished rows from the top down, and fills the store.
pub(super) struct Writer<'a> {
    nearness_ends: &'a mut [[u16; 8]],
    /// Ends wait here, because the Playdate stores a few together for the price of one.
    waiting_ends: [u16; 8],
    rows: usize,
    nearness: &'a mut [u16],
    nearness_used: usize,
    surface_counts: &'a mut [u16],
    surfaces: &'a mut [u16],
    pub progress: Progress,
    /// It keeps no more rows of surface once the store holds this many runs.
    enough: usize,
}

impl<'a> Writer<'a> {
    /// Given the progress so far, it keeps some more rows of surface. All at once would make for a slow frame.
    pub fn new(size: Size, store: &'a mut [u16], progress: Option<Progress>) -> Self {
        let (ends, rest) = store.split_at_mut(ends_len(size));
        let (surface_counts, rest) = rest.split_at_mut(size.height());
        let (nearness, surfaces) = rest.split_at_mut(nearness_len(size));
        let enough = progress.map_or(0, |progress| progress.runs + 6 * size.height());
        let (nearness_ends, progress) = (ends.as_chunks_mut().0, progress.unwrap_or_default());
        Self {
            nearness_ends,
            waiting_ends: [0; 8],
            rows: 0,
            nearness,
            nearness_used: 0,
            surface_counts,
            surfaces,
            progress,
            enough,
        }
    }

    pub fn wants_surfaces(&self, y: usize) -> bool {
        self.progress.rows == y && self.progress.runs < self.enough
    }

    /// Keeps the nearness of the next row's `pixels`, which begin at column `start`. The rest of it is sky.
    #[inline(never)]
    pub fn keep_nearness(&mut self, pixels: &[u32], start: usize, nearness_of: impl Fn(u32) -> Nearness) {
        let (mut standing, mut used) = (Nearness::BEHIND, self.nearness_used);
        let mut stand = |x: usize, nearness: Nearness| {
            if nearness != standing {
                if let Some(slot) = self.nearness.get_mut(used) {
                    (*slot, used) = (((start + x) << 5) as u16 | u16::from(nearness.0), used + 1);
                }
                standing = nearness;
            }
        };
        let mut x = 0;
        while let Some(&own) = pixels.get(x) {
            // An outline goes with the solid that wears it, which is its nearer neighbour.
            let beside = |x: usize| pixels.get(x).map_or(own, |&other| other.min(own));
            let pixel = if is_outline(own) { beside(x.wrapping_sub(1)).min(beside(x + 1)) } else { own };
            // Flames spring from the ash, so it hides none. Otherwise its crest would cut them off flat.
            let (class, nearness) = match pixel & MOUND_BIT {
                0 => (!(DEPTH_STEP - 1) | MOUND_BIT, nearness_of(pixel & !(DEPTH_STEP - 1) | (DEPTH_STEP / 2))),
                _ => (MOUND_BIT, Nearness::BEHIND),
            };
            stand(x, nearness);
            let is_like = |other: &u32| (other ^ pixel) & class == 0;
            // With its outline, nothing is under three pixels wide, so two in three can be passed over.
            let mut rest = &pixels[x + 1..];
            while let Some(([_, _, third], after)) = rest.split_first_chunk()
                && is_like(third)
            {
                rest = after;
            }
            x = pixels.len() - rest.len() + rest.iter().take(2).take_while(|other| is_like(other)).count();
        }
        stand(x, Nearness::BEHIND);
        self.nearness_used = used;
        (self.waiting_ends[self.rows % 8], self.rows) = (used as u16, self.rows + 1);
        if let Some(ends) = self
            .nearness_ends
            .get_mut((self.rows - 1) / 8)
            .filter(|_| self.rows.is_multiple_of(8) || self.rows == self.surface_counts.len())
        {
            *ends = self.waiting_ends;
        }
    }

    /// Keeps the surfaces of the `used` part of a row. If they do not fit, the picture is never wholly kept.
    #[inline(never)]
    pub fn keep_surfaces(&mut self, row: &mut [u32], used: Span) {
        let (room, mut count) = (&mut self.surfaces[self.progress.runs..], 0);
        let mut keep = |mut length: usize, surface: u8| {
            while length > 0 {
                let part = length.min(255);
                if let Some(slot) = room.get_mut(count) {
                    *slot = u16::from_be_bytes([part as u8, surface]);
                }
                (count, length) = (count + 1, length - part);
            }
        };
        if let Some(pixels) = used.of(row) {
            keep(used.start as usize, CLEAR as u8);
            pixels.chunk_by(|a, b| *a as u8 == *b as u8).for_each(|run| keep(run.len(), run[0] as u8));
        }
        if count <= room.len() {
            self.surface_counts[self.progress.rows] = count as u16;
            self.progress = Progress { rows: self.progress.rows + 1, runs: self.progress.runs + count };
        }
    }
}

/// Reads the store.
pub struct Kept<'a> {
    size: Size,
    /// For each row: where its nearness runs end, and how many surface runs it has.
    nearness_ends: &'a [u16],
    surface_counts: &'a [u16],
    /// The column at which the nearness changes, above 5 bits of the new nearness.
    nearness: &'a [u16],
    /// A length, above 8 bits of surface.
    surfaces: &'a [u16],
}

impl<'a> Kept<'a> {
    pub const fn store_len(size: Size) -> usize {
        ends_len(size) + nearness_len(size) + size.height() * (1 + at_most(size.width(), 110 + size.width() / 16))
    }

    pub fn new(size: Size, store: &'a [u16]) -> Self {
        let (nearness_ends, rest) = store.split_at(ends_len(size));
        let (surface_counts, rest) = rest.split_at(size.height());
        let (nearness, surfaces) = rest.split_at(nearness_len(size));
        Self { size, nearness_ends: &nearness_ends[..size.height()], surface_counts, nearness, surfaces }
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
        let mut rest =
            &self.surfaces[self.surface_counts[..rows.start].iter().map(|&count| usize::from(count)).sum()..];
        for (&count, y) in self.surface_counts[rows.clone()].iter().zip(rows) {
            let (runs, mut x, inks) = (rest.split_off(..count.into()).unwrap_or_default(), 0, inks(y));
            for [length, surface] in runs.iter().map(|run| run.to_be_bytes().map(usize::from)) {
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
        let mut changes = self.nearness.get(start.into()..end.into()).unwrap_or_default().iter();
        let (mut x, limit) = (columns.start.max(0), columns.end.min(self.size.width() as i32));
        let mut standing = Nearness::BEHIND;
        while x < limit {
            let (until, next) = changes.next().map_or((limit, 0), |change| (i32::from(change >> 5), change & 31));
            if until > x {
                visit(x..until.min(limit), standing);
                x = until;
            }
            standing = Nearness(next as u8);
        }
    }
}
