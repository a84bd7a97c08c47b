//! What the geometry pass leaves behind: runs of surface to paint, and runs of nearness to hide flames behind.
//!
//! They are apart so that neither breaks a run of the other, and 16 bits each because the Playdate pays
//! for every byte. The store holds two entries for each row, then all the nearness runs, then all the surface runs.

use super::gbuffer::Span;
use crate::ink::Ink;
use crate::light::Material;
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

const fn at_most(value: usize, limit: usize) -> usize {
    if value < limit { value } else { limit }
}

/// Room for nearness runs. Like the room for surface runs, it is more than twice what any view needs.
const fn nearness_len(size: Size) -> usize {
    size.height() * at_most(size.width(), 48)
}

/// Fills the store, a row at a time from the top.
pub(super) struct Writer<'a> {
    rows: core::slice::IterMut<'a, [u16; 2]>,
    nearness: &'a mut [u16],
    surfaces: &'a mut [u16],
    nearness_used: usize,
    surfaces_used: usize,
}

impl<'a> Writer<'a> {
    pub fn new(size: Size, store: &'a mut [u16]) -> Self {
        let (rows, rest) = store.split_at_mut(2 * size.height());
        let (nearness, surfaces) = rest.split_at_mut(nearness_len(size));
        Self { rows: rows.as_chunks_mut().0.iter_mut(), nearness, surfaces, nearness_used: 0, surfaces_used: 0 }
    }

    /// Keeps a row that is sky outside `used`.
    #[inline(never)]
    pub fn keep_row(&mut self, row: &mut [u32], used: Span, nearness_of: impl Fn(u32) -> i32) {
        let width = row.len();
        let (first, mut count) = (self.surfaces_used, self.surfaces_used);
        let surfaces = &mut *self.surfaces;
        let mut keep = |surface: u8, mut length: usize| {
            while length > 0 {
                let part = length.min(255);
                if let Some(slot) = surfaces.get_mut(count) {
                    *slot = (part as u16) << 8 | u16::from(surface);
                    count += 1;
                }
                length -= part;
            }
        };

        let mut x = if used.is_empty() { 0 } else { used.start as usize };
        keep(Ink::SKY.0, x);
        let (mut rest, mut standing) = (&*used.of(row), 0);
        loop {
            let pixel = rest.first().copied().unwrap_or(super::gbuffer::SKY);
            // Nothing that burns or flies is under the floor, so the floor hides nothing.
            let nearness = if (pixel as u16) < u16::from(Material::Ash.surface(0)) { 0 } else { nearness_of(pixel) };
            if nearness.abs_diff(standing) > 1 {
                if let Some(slot) = self.nearness.get_mut(self.nearness_used) {
                    *slot = (x << 5) as u16 | nearness as u16;
                    self.nearness_used += 1;
                }
                standing = nearness;
            }
            if rest.is_empty() {
                break;
            }
            let length = rest.iter().position(|&other| other as u8 != pixel as u8).unwrap_or(rest.len());
            keep(pixel as u8, length);
            (x, rest) = (x + length, &rest[length..]);
        }
        keep(Ink::SKY.0, width - x);

        self.surfaces_used = count;
        if let Some(entry) = self.rows.next() {
            *entry = [(count - first) as u16, self.nearness_used as u16];
        }
    }
}

/// Reads the store.
pub struct Kept<'a> {
    size: Size,
    /// For each row, how many surface runs it has, and where its nearness runs end.
    rows: &'a [[u16; 2]],
    /// The column at which the nearness changes, above 5 bits of the new nearness.
    nearness: &'a [u16],
    /// A length, above 8 bits of surface.
    surfaces: &'a [u16],
}

impl<'a> Kept<'a> {
    pub const fn store_len(size: Size) -> usize {
        nearness_len(size) + size.height() * (2 + at_most(size.width(), 110 + size.width() / 16))
    }

    pub fn new(size: Size, store: &'a [u16]) -> Self {
        let (rows, rest) = store.split_at(2 * size.height());
        let (nearness, surfaces) = rest.split_at(nearness_len(size));
        Self { size, rows: rows.as_chunks().0, nearness, surfaces }
    }

    /// Paints every row, in the inks that `inks` gives for it.
    #[inline(never)]
    pub fn paint<'t>(&self, screen: &mut impl Screen, inks: impl Fn(usize) -> &'t [Ink; 256]) {
        let mut rest = self.surfaces;
        for (y, &[count, _]) in self.rows.iter().enumerate() {
            let (runs, table);
            (runs, rest) = rest.split_at(count.into());
            table = inks(y);
            let run = |&kept: &u16| Run { length: usize::from(kept >> 8), ink: table[usize::from(kept & 255)] };
            screen.paint(0, y, runs.iter().map(run));
        }
    }

    /// Cuts some columns of row `y` into stretches, each with the nearness of what stands there.
    /// What lies outside the picture is left out.
    #[inline(always)]
    pub fn stretches(&self, y: i32, columns: Range<i32>, mut visit: impl FnMut(Range<i32>, Nearness)) {
        let Some(&[_, end]) = self.rows.get(y as usize) else { return };
        let start = self.rows.get((y - 1) as usize).map_or(0, |above| above[1]);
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
