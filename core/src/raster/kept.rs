//! What the geometry pass leaves behind: runs of surface to paint, and runs of nearness to hide flames behind.
//!
//! They are apart so that neither breaks a run of the other, and 16 bits each because the Playdate pays
//! for every byte. The store holds three entries for each row, then all the nearness runs, then all the surface runs.

use super::gbuffer::CLEAR;
use crate::ink::Ink;
use crate::num::Fx;
use crate::screen::{Run, Screen, Size};
use core::ops::Range;

/// How far toward the camera something stands, within the slab where flames can be: 0 behind it, 31 in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nearness(pub u8);

impl Nearness {
    const BACK: Fx = fx!(-0.55);
    const STEPS_PER_UNIT: i32 = 22;

    /// In steps from the back of the slab, not yet rounded or limited to it.
    pub fn steps(nearness: Fx) -> Fx {
        (nearness - Self::BACK) * Self::STEPS_PER_UNIT
    }

    pub fn new(nearness: Fx) -> Self {
        Self(Self::steps(nearness).to_num::<i32>().clamp(0, 31) as u8)
    }

    /// For one row, a function from a G-buffer pixel to its nearness.
    pub(super) fn of_depth(eye_nearness: Fx, run: Fx) -> impl Fn(u32) -> i32 {
        let (base, slope) = (Self::steps(eye_nearness).to_bits() << 4, (run * Self::STEPS_PER_UNIT).to_bits() >> 8);
        move |pixel| ((base - (pixel >> 16) as i32 * slope) >> 20).clamp(0, 31)
    }
}

/// Nearness must change by more than this to begin a new run.
const NEARNESS_SLACK: i32 = 2;
const MAX_CHANGES: usize = 96;

const fn at_most(value: usize, limit: usize) -> usize {
    if value < limit { value } else { limit }
}

/// Room for nearness runs. Like the room for surface runs, it is more than twice what any view needs.
const fn nearness_len(size: Size) -> usize {
    size.height() * at_most(size.width(), 48)
}

/// Fills the store, a row at a time from the top.
pub(super) struct Writer<'a> {
    rows: core::slice::IterMut<'a, [u16; 3]>,
    nearness: &'a mut [u16],
    surfaces: &'a mut [u16],
    nearness_used: usize,
}

impl<'a> Writer<'a> {
    pub fn new(size: Size, store: &'a mut [u16]) -> Self {
        let (rows, rest) = store.split_at_mut(3 * size.height());
        let (nearness, surfaces) = rest.split_at_mut(nearness_len(size));
        Self { rows: rows.as_chunks_mut().0.iter_mut(), nearness, surfaces, nearness_used: 0 }
    }

    /// Keeps a row that is clear but for `pixels`, which begin at column `start`, and leaves them clear too.
    #[inline(never)]
    pub fn keep_row(&mut self, pixels: &mut [u32], start: usize, nearness_of: impl Fn(u32) -> i32) {
        // These wait on the stack, because stores that alternate between two places cost the Playdate double.
        let mut changes = heapless::Vec::<u16, MAX_CHANGES>::new();
        let (mut rest, mut standing, mut count) = (&*pixels, 0, 0);
        // If the room ran out, the rest of the picture would be bare floor.
        for slot in &mut *self.surfaces {
            let Some(&pixel) = rest.first() else { break };
            let nearness = nearness_of(pixel);
            if (nearness - standing + NEARNESS_SLACK) as u32 > 2 * NEARNESS_SLACK as u32 {
                _ = changes.push(((start + pixels.len() - rest.len()) << 5) as u16 | nearness as u16);
                standing = nearness;
            }
            let mut after = rest;
            while let [_, others @ ..] = after {
                after = others;
                if others.first().is_none_or(|&other| other as u8 != pixel as u8) {
                    break;
                }
            }
            let length = (rest.len() - after.len()).min(255);
            *slot = (length << 8) as u16 | u16::from(pixel as u8);
            (rest, count) = (&rest[length..], count + 1);
        }
        if standing != 0 {
            _ = changes.push(((start + pixels.len()).min(2047) << 5) as u16);
        }
        clear(pixels);

        for (slot, &change) in self.nearness.iter_mut().skip(self.nearness_used).zip(&changes) {
            *slot = change;
            self.nearness_used += 1;
        }
        self.surfaces = &mut core::mem::take(&mut self.surfaces)[count..];
        if let Some(entry) = self.rows.next() {
            *entry = [start as u16, count as u16, self.nearness_used as u16];
        }
    }
}

/// Eight at a time, which the compiler will not do by itself when it is saving space.
fn clear(pixels: &mut [u32]) {
    let (eights, rest) = pixels.as_chunks_mut();
    eights.fill(const { [CLEAR; 8] });
    rest.fill(CLEAR);
}

/// Reads the store.
pub struct Kept<'a> {
    size: Size,
    /// For each row: where its surface runs begin, how many there are, and where its nearness runs end.
    rows: &'a [[u16; 3]],
    /// The column at which the nearness changes, above 5 bits of the new nearness.
    nearness: &'a [u16],
    /// A length, above 8 bits of surface.
    surfaces: &'a [u16],
}

impl<'a> Kept<'a> {
    pub const fn store_len(size: Size) -> usize {
        nearness_len(size) + size.height() * (3 + at_most(size.width(), 110 + size.width() / 16))
    }

    pub fn new(size: Size, store: &'a [u16]) -> Self {
        let (rows, rest) = store.split_at(3 * size.height());
        let (nearness, surfaces) = rest.split_at(nearness_len(size));
        Self { size, rows: rows.as_chunks().0, nearness, surfaces }
    }

    /// Paints the runs over the floor, in the inks that `inks` gives for each row.
    #[inline(never)]
    pub fn paint<'t>(&self, screen: &mut impl Screen, inks: impl Fn(usize) -> &'t [Ink; 256]) {
        let mut rest = self.surfaces;
        for (y, &[start, count, _]) in self.rows.iter().enumerate() {
            let (runs, table);
            (runs, rest) = rest.split_at(count.into());
            table = inks(y);
            let run = |&kept: &u16| Run { length: kept >> 8, ink: table[usize::from(kept & 255)] };
            screen.paint(start.into(), y, runs.iter().map(run));
        }
    }

    /// Cuts some columns of row `y` into stretches, each with the nearness of what stands there.
    /// What lies outside the picture is left out.
    #[inline(always)]
    pub fn stretches(&self, y: i32, columns: Range<i32>, mut visit: impl FnMut(Range<i32>, Nearness)) {
        let Some(&[.., end]) = self.rows.get(y as usize) else { return };
        let start = self.rows.get((y - 1) as usize).map_or(0, |above| above[2]);
        let mut changes = self.nearness.get(start.into()..end.into()).unwrap_or_default().iter();
        let (mut x, limit) = (columns.start.max(0), columns.end.min(self.size.width() as i32));
        let mut standing = Nearness(0);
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
