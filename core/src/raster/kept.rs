//! What the geometry pass leaves behind: runs of surface to paint, and runs of nearness to hide flames behind.
//!
//! They are apart so that neither breaks a run of the other, and 16 bits each because the Playdate pays
//! for every byte. The store holds three entries for each row, then all the nearness runs, then all the surface runs.

use crate::light::{Inks, Material};
use crate::num::Fx;
use crate::screen::{Run, Screen, Size};
use core::ops::Range;

/// How far toward the camera something stands, within the slab where flames can be: 0 behind it, 31 in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nearness(pub u8);

impl Nearness {
    /// Runs are only accurate to this, so what is no nearer may really be the sky.
    pub const AS_FAR_AS_SKY: Self = Self(NEARNESS_SLACK as u8);
    const BACK: Fx = fx!(-0.55);
    const ASH_GIVES_WAY: i32 = 17;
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
        move |pixel| {
            // Flames spring from the ash, so it gives way to them. Otherwise its crest would cut them off flat.
            let is_ash = pixel as u8 & !15 == Material::Ash.surface(0);
            (((base - (pixel >> 16) as i32 * slope) >> 20) - if is_ash { Self::ASH_GIVES_WAY } else { 0 }).clamp(0, 31)
        }
    }
}

/// Nearness must change by more than this to begin a new run.
const NEARNESS_SLACK: i32 = 5;

const fn at_most(value: usize, limit: usize) -> usize {
    if value < limit { value } else { limit }
}

/// Room for nearness runs. If it ran out, nothing in the rows after that would hide a flame.
const fn nearness_len(size: Size) -> usize {
    size.height() * at_most(size.width(), 48)
}

/// Takes finished rows from the top down, and fills the store.
pub(super) struct Writer<'a> {
    rows: core::slice::IterMut<'a, [u16; 3]>,
    nearness: &'a mut [u16],
    nearness_used: usize,
    /// The room that is left for surface runs: none, if they are not to be kept.
    surfaces: &'a mut [u16],
}

impl<'a> Writer<'a> {
    pub fn new(size: Size, store: &'a mut [u16], keep_surfaces: bool) -> Self {
        let (rows, rest) = store.split_at_mut(3 * size.height());
        let (nearness, surfaces) = rest.split_at_mut(nearness_len(size));
        let surfaces = if keep_surfaces { surfaces } else { &mut [] };
        Self { rows: rows.as_chunks_mut().0.iter_mut(), nearness, nearness_used: 0, surfaces }
    }

    /// Turns `pixels`, which begin at column `start`, into runs in their place. Returns how many there are.
    #[inline(never)]
    pub fn compress(&mut self, pixels: &mut [u32], start: usize, nearness_of: impl Fn(u32) -> i32) -> usize {
        let (mut standing, mut changes) = (0, self.nearness_used);
        let mut stand = |x: usize, nearness: i32| {
            if (nearness - standing + NEARNESS_SLACK) as u32 > 2 * NEARNESS_SLACK as u32 {
                if let Some(slot) = self.nearness.get_mut(changes) {
                    (*slot, changes) = ((((start + x) << 5) as i32 | nearness) as u16, changes + 1);
                }
                standing = nearness;
            }
        };

        let (mut x, mut count) = (0, 0);
        while let Some(&pixel) = pixels.get(x) {
            stand(x, nearness_of(pixel));
            let (from, differs) = (x, |other: u32| (other ^ pixel) << 24 != 0);
            // Two at a time, which halves the cost of watching for the end of the row.
            x = loop {
                match pixels.get(x + 1..x + 3) {
                    Some(&[next, _]) if differs(next) => break x + 1,
                    Some(&[_, after]) if differs(after) => break x + 2,
                    Some(_) => x += 2,
                    None => break x + 1 + usize::from(pixels.get(x + 1).is_some_and(|&last| !differs(last))),
                }
            };
            if let Some(slot) = pixels.get_mut(count) {
                *slot = ((x - from) as u32) << 8 | pixel & 255;
            }
            count += 1;
        }
        stand(x, 0);
        self.nearness_used = changes;
        count
    }

    /// Ends the row, keeping its runs if there is room.
    #[inline(always)]
    pub fn end_row(&mut self, runs: &[u32], start: usize) {
        let count = if self.surfaces.is_empty() { 0 } else { self.keep(runs) };
        if let Some(entry) = self.rows.next() {
            *entry = [start as u16, count as u16, self.nearness_used as u16];
        }
    }

    #[inline(never)]
    fn keep(&mut self, runs: &[u32]) -> usize {
        let mut count = 0;
        for &run in runs {
            let mut rest = run;
            while let Some(slot) = self.surfaces.get_mut(count).filter(|_| rest > 255) {
                let part = rest.min(255 << 8 | run & 255);
                *slot = part as u16;
                (rest, count) = (rest - (part & !255), count + 1);
            }
        }
        self.surfaces = &mut core::mem::take(&mut self.surfaces)[count..];
        count
    }
}

/// Paints runs, each a length above a byte of surface.
#[inline(never)]
pub fn paint_runs<T: Copy + Into<u32>>(screen: &mut impl Screen, x: usize, y: usize, runs: &[T], inks: &Inks) {
    let run = |&run: &T| Run { length: (run.into() >> 8) as u16, ink: inks[run.into() as usize % inks.len()] };
    screen.paint(x, y, runs.iter().map(run));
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
    pub fn paint<'t>(&self, rows: Range<usize>, screen: &mut impl Screen, inks: impl Fn(usize) -> &'t Inks) {
        let mut rest = self.surfaces;
        for (y, &[start, count, _]) in self.rows.iter().enumerate().take(rows.end) {
            let runs;
            (runs, rest) = rest.split_at(count.into());
            if y >= rows.start {
                paint_runs(screen, start.into(), y, runs, inks(y));
            }
        }
    }

    /// The nearness of what stands at a pixel.
    pub fn standing(&self, x: i32, y: i32) -> Nearness {
        let mut found = Nearness(0);
        self.stretches(y, x..x + 1, |_, standing| found = standing);
        found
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
