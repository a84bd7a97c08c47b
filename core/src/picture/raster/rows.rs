//! The row loop. Each row takes the mound, then every solid that crosses it, then their markings.
//! With all that it calls, it must stay within the 4 KiB of the Playdate's instruction cache.

use super::Area;
use super::draw;
use super::gbuffer::{CLEAR, PADDING, Span};
use super::kept::{Nearness, Writer};
use super::mound::{Slice, Turned};
use super::painter::Painter;
use super::queue::{Link, Queue};
use super::shape::Role;
use super::sprite::Sprite;
use crate::picture::camera::Eye;
use core::ops::Range;

/// The most solids, and the most markings, on one row. Only pictures too small to show it have more.
const MAX_SOLIDS: usize = 96;
const MAX_MARKINGS: usize = 56;

/// Where the loop has got to.
#[derive(Clone, Copy)]
pub struct Scan {
    pub queue: Queue,
    solids: List<Solid, MAX_SOLIDS>,
    markings: List<Marking, MAX_MARKINGS>,
}

impl Scan {
    pub const NEW: Self = Self {
        queue: Queue::EMPTY,
        solids: List::filled_with(Solid { above: (0, 0), here: (0, 0), sprite: 0, last_row: 0 }),
        markings: List::filled_with(Marking { sprite: 0, last_row: 0 }),
    };

    /// Takes over the sprites on another's row. It copies no more than those, as storing is dear.
    pub fn copy_row_from(&mut self, other: &Self) {
        self.solids.copy_from(&other.solids);
        self.markings.copy_from(&other.markings);
    }

    pub fn sprites_on_row(&self) -> u32 {
        (self.solids.len + self.markings.len) as u32
    }
}

/// A solid that touches the current row, and its spans on the row above and on this one.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Solid {
    above: (u16, u16),
    here: (u16, u16),
    sprite: u16,
    last_row: u16,
}

#[derive(Clone, Copy)]
struct Marking {
    sprite: u16,
    last_row: u16,
}

fn pack(span: Span) -> (u16, u16) {
    (span.start as u16, span.end as u16)
}

fn unpack((start, end): (u16, u16)) -> Span {
    Span { start: start.into(), end: end.into() }
}

/// Items in no special order. Unlike a `heapless::Vec` it can be copied in place, which spares the stack.
#[derive(Clone, Copy)]
struct List<T, const N: usize> {
    len: usize,
    items: [T; N],
}

impl<T: Copy, const N: usize> List<T, N> {
    const fn filled_with(unused: T) -> Self {
        Self { len: 0, items: [unused; N] }
    }

    fn copy_from(&mut self, other: &Self) {
        self.len = other.len;
        self.items[..other.len].copy_from_slice(&other.items[..other.len]);
    }

    #[inline(always)]
    fn push(&mut self, item: T) {
        if let Some(place) = self.items.get_mut(self.len) {
            self.len += 1;
            *place = item;
        }
    }

    /// Visits the items, and drops those for which `visit` returns false.
    #[inline(always)]
    fn sift(&mut self, mut visit: impl FnMut(&mut T) -> bool) {
        for index in (0..self.len.min(N)).rev() {
            if !visit(&mut self.items[index]) {
                self.len -= 1;
                if let Some(&last) = self.items.get(self.len) {
                    self.items[index] = last;
                }
            }
        }
    }
}

/// All that is to be drawn.
pub struct Rows<'a> {
    pub sprites: &'a [Sprite],
    /// One for each sprite.
    pub links: &'a [Link],
    pub eye: Eye<'a>,
    pub mound: Turned,
    /// The mound's slices, and the row of the first.
    pub slices: (&'a [Slice], usize),
    /// Where to keep the nearness.
    pub nearness: Area,
    /// Of the outlines.
    pub setback: u32,
}

impl Rows<'_> {
    #[inline(never)]
    pub fn draw(
        &self,
        rows: Range<usize>,
        scan: &mut Scan,
        row: &mut [u32],
        writer: &mut Writer,
        painter: &mut dyn Painter,
    ) {
        for y in rows {
            self.one_row(y as i32, scan, row, writer, painter);
        }
    }

    /// Apart from the loop, which would otherwise begin with a long run of code that copies every field.
    #[inline(never)]
    fn one_row(&self, y: i32, scan: &mut Scan, row: &mut [u32], writer: &mut Writer, painter: &mut dyn Painter) {
        let Scan { queue, solids, markings } = scan;
        let eye = &self.eye;
        let width = eye.view.stage.size.width() as i32;
        let last = width + 2 * PADDING - 1;
        let Some(padded) = row.get_mut(..=last as usize) else { return };
        let mut waiting = queue.first(y);
        while let Some((sprite, link)) =
            self.sprites.get(usize::from(waiting)).zip(self.links.get(usize::from(waiting)))
        {
            let last_row = link.last_row();
            match sprite.is(Role::Solid) {
                _ if link.first_row() != y => {}
                true => {
                    let (above, here) = (pack(Span::NONE), pack(sprite.span(y, last)));
                    solids.push(Solid { above, here, sprite: waiting, last_row });
                }
                false => markings.push(Marking { sprite: waiting, last_row }),
            }
            waiting = link.next();
        }

        let slice = self.slices.0.get((y as usize).wrapping_sub(self.slices.1));
        let mound = slice.map_or(Span::NONE, |slice| self.mound.draw(slice, padded));
        let solid = draw_solids(self.sprites, solids, padded, y, self.setback);
        let mut used = mound.join(solid);
        markings.sift(|marking| {
            let Some(sprite) = self.sprites.get(usize::from(marking.sprite)) else { return false };
            let span = sprite.span(y, last);
            if let Some(pixels) = span.of(padded) {
                draw::marking(pixels, sprite, span.start, y);
                used = used.join(span);
            }
            y < i32::from(marking.last_row)
        });
        if let Some(beyond) = padded.last_chunk_mut() {
            *beyond = [CLEAR; PADDING as usize];
        }

        // From here on, columns are the picture's own.
        let row = row.get_mut(PADDING as usize..).unwrap_or_default();
        let used = Span { start: (used.start - PADDING).max(0), end: (used.end - PADDING).min(width) };
        let Area { columns, rows } = &self.nearness;
        let near = if rows.contains(&y) {
            Span { start: (solid.start - PADDING).max(columns.start), end: (solid.end - PADDING).min(columns.end) }
        } else {
            Span::NONE
        };
        if writer.wants_nearness(y as usize) {
            writer.keep_nearness(
                near.of(row).unwrap_or_default(),
                near.start as usize,
                Nearness::of_depth(eye.nearness, eye.rays(2 * y + 1).run),
            );
        }
        if writer.wants_surfaces(y as usize) {
            writer.keep_surfaces(row, used);
        }
        let eights = Span { start: used.start & !7, end: (used.end + 7) & !7 };
        if let Some(pixels) = eights.of(row) {
            painter.paint(eights.start as usize, y as usize, pixels.as_chunks_mut().0);
        }
    }
}

/// Draws each solid's span and outline, and returns what they covered.
#[inline(never)]
fn draw_solids(
    sprites: &[Sprite],
    solids: &mut List<Solid, MAX_SOLIDS>,
    row: &mut [u32],
    y: i32,
    setback: u32,
) -> Span {
    let mut used = Span::NONE;
    solids.sift(|solid| {
        let Some(sprite) = sprites.get(usize::from(solid.sprite)) else { return false };
        let below = sprite.span(y + 1, row.len() as i32 - 1);
        let here = unpack(solid.here);
        let reach = Span { start: here.start - 1, end: here.end + 1 }.join(unpack(solid.above)).join(below);
        solid.above = solid.here;
        solid.here = pack(below);
        used = used.join(reach);
        draw::solid(row, sprite, reach, here, y, setback);
        y < i32::from(solid.last_row)
    });
    used
}
