//! The geometry pass: from shapes to runs of surface.
//!
//! It works a row at a time, because on the Playdate one row is all the G-buffer that fits in fast
//! memory. Each row takes the mound, then every solid that crosses it, then their markings, and is
//! painted as runs. The whole loop must stay about the 4 KiB of the instruction cache. It runs only when
//! the view or a shape has changed; other frames paint runs that were kept.

mod floor;
mod gbuffer;
mod kept;
mod mound;
mod project;
mod shape;
mod sprite;
#[cfg(test)]
mod tests;

pub use kept::{Kept, Nearness};
pub use mound::Mound;
pub use shape::{Model, Shape};

use crate::camera::{Eye, View};
use crate::light::Inks;
use crate::memory::Memory;
use crate::screen::Screen;
use core::ops::Range;
pub use gbuffer::PADDING;
use gbuffer::Span;
use shape::Role;
use sprite::Sprite;

/// The most solids, and the most markings, on one row. Only pictures too small to show it have more.
const MAX_SOLIDS: usize = 80;
const MAX_MARKINGS: usize = 56;
const NO_SPRITE: u8 = u8::MAX;

/// Paints runs from column x of row y.
type Paint<'a> = &'a mut dyn FnMut(usize, usize, &[u32]);

/// A sprite that touches the current row, and its spans on the row above and on this one.
#[derive(Clone, Copy)]
struct Active {
    above: (u16, u16),
    here: (u16, u16),
    sprite: u16,
}

fn pack(span: Span) -> (u16, u16) {
    (span.start as u16, span.end as u16)
}

fn unpack((start, end): (u16, u16)) -> Span {
    Span { start: start.into(), end: end.into() }
}

/// Removes an item from a list whose order does not matter, without the `memmove` in `swap_remove`.
#[inline(always)]
fn retire<T, const N: usize>(list: &mut heapless::Vec<T, N>, index: usize) {
    if let (Some(last), Some(slot)) = (list.pop(), list.get_mut(index)) {
        *slot = last;
    }
}

/// Paints a [`Model`] on its mound and floor.
pub struct Rasterizer {
    sprites: heapless::Vec<Sprite, { Model::CAPACITY }>,
    /// The view that was last drawn and whether by firelight, and whether its runs were kept.
    last: Option<((View, bool), bool)>,
}

impl Rasterizer {
    pub const fn new() -> Self {
        Self { sprites: heapless::Vec::new(), last: None }
    }

    /// Says that the model has changed, or that the store has been used for something else.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Whether painting this view would only repeat kept runs.
    pub fn has_kept(&self, view: &View, lit: bool) -> bool {
        self.last == Some(((*view, lit), true))
    }

    /// Paints some rows of a view that [`Rasterizer::has_kept`].
    pub fn repaint<'t>(
        mound: Mound,
        view: &View,
        rows: Range<usize>,
        store: &[u16],
        screen: &mut impl Screen,
        inks: impl Fn(usize) -> &'t Inks,
    ) {
        floor::paint(view, mound.is_paved, rows.clone(), screen, &inks);
        Kept::new(view.stage.size, store).paint(rows, screen, inks);
    }

    /// Paints every pixel, in the inks that `inks` gives for each row. The light is the fire's if `lit`, else the moon's.
    ///
    /// Keeping runs costs a tenth of a frame, so a view is only kept the second time that it is drawn.
    pub fn paint<'t>(
        &mut self,
        (model, mound): (&Model, Mound),
        lit: bool,
        view: &View,
        memory: &mut Memory,
        screen: &mut impl Screen,
        inks: impl Fn(usize) -> &'t Inks,
    ) {
        let all = 0..view.stage.size.height();
        if self.has_kept(view, lit) {
            return Self::repaint(mound, view, all, memory.store, screen, inks);
        }
        floor::paint(view, mound.is_paved, all, screen, &inks);
        let repeat = self.last.filter(|last| last.0 == (*view, lit));
        let mut writer = kept::Writer::new(view.stage.size, memory.store, repeat.is_some());
        let row = &mut memory.row[..Memory::row_len(view.stage.size)];
        self.run((model, mound), lit, view, row, &mut writer, &mut |x, y, runs| {
            kept::paint_runs(screen, x, y, runs, inks(y))
        });
        self.last = Some(((*view, lit), repeat.is_some()));
    }

    fn run(
        &mut self,
        (model, mound): (&Model, Mound),
        lit: bool,
        view: &View,
        row: &mut [u32],
        writer: &mut kept::Writer,
        paint: Paint,
    ) {
        // Sprites wait in linked lists, by the low byte of the row on which they begin.
        let (mut first, mut next) = ([NO_SPRITE; 256], [NO_SPRITE; 256]);
        self.sprites.clear();
        project::project(model, lit, view, |sprite| {
            let index = self.sprites.len() as u8;
            next[usize::from(index)] = core::mem::replace(&mut first[sprite.first_row() as usize & 255], index);
            // There is room for every shape.
            let _ = self.sprites.push(sprite);
        });
        let eye = Eye::new(view);
        row.fill(gbuffer::CLEAR);
        rows(&self.sprites, [&first, &next], &mound.seen_by(&eye), row, writer, paint);
    }
}

#[inline(never)]
fn rows(
    sprites: &[Sprite],
    [first, next]: [&[u8; 256]; 2],
    mound: &mound::Slicer,
    row: &mut [u32],
    writer: &mut kept::Writer,
    paint: Paint,
) {
    let eye = mound.eye;
    let mut solids = heapless::Vec::<Active, MAX_SOLIDS>::new();
    let mut markings = heapless::Vec::<u8, MAX_MARKINGS>::new();
    let last = row.len() as i32 - 1;
    for y in 0..eye.view.stage.size.height() as i32 {
        let mut waiting = first[y as usize & 255];
        while let Some(sprite) = sprites.get(usize::from(waiting)) {
            if sprite.first_row() == y {
                let active =
                    Active { above: pack(Span::NONE), here: pack(sprite.span(y, last)), sprite: waiting.into() };
                if sprite.is(Role::Solid) { _ = solids.push(active) } else { _ = markings.push(waiting) }
            }
            waiting = next[usize::from(waiting)];
        }

        let rays = eye.rays(2 * y + 1);
        let mut used = mound.draw(rays, row);

        for index in (0..solids.len()).rev() {
            let Some(active) = solids.get_mut(index) else { break };
            let Some(sprite) = sprites.get(usize::from(active.sprite)) else { break };
            let (below, here) = (sprite.span(y + 1, last), unpack(active.here));
            let reach = Span { start: here.start - 1, end: here.end + 1 }.join(unpack(active.above)).join(below);
            (active.above, active.here) = (active.here, pack(below));
            used = used.join(reach);
            let has_body = here.start < here.end;
            if let Some(pixels) = reach.of(row) {
                let body = if has_body { here } else { Span { start: reach.start, end: reach.start } };
                gbuffer::draw_solid(pixels, sprite, reach.start, body, y);
            }
            if !has_body && sprite.has_ended(here, y) {
                retire(&mut solids, index);
            }
        }

        for index in (0..markings.len()).rev() {
            let Some(sprite) = markings.get(index).and_then(|&sprite| sprites.get(usize::from(sprite))) else { break };
            let span = sprite.span(y, last);
            if let Some(pixels) = span.of(row) {
                gbuffer::draw_marking(pixels, sprite, sprite.offset(span.start, y));
                used = used.join(span);
            } else if sprite.has_ended(span, y) {
                retire(&mut markings, index);
            }
        }

        let shown = Span { start: used.start.max(PADDING), end: used.end.min(last + 1 - PADDING) };
        let (pixels, start) = shown.of(row).map_or((&mut [][..], 0), |pixels| (pixels, shown.start - PADDING));
        let count = writer.compress(pixels, start as usize, Nearness::of_depth(eye.nearness, rays.run));
        let runs = pixels.get(..count).unwrap_or_default();
        writer.end_row(runs, start as usize);
        paint(start as usize, y as usize, runs);
        gbuffer::clear(pixels);
    }
}
