//! A copy of the dithered geometry, for while the camera is still.
//!
//! Then a frame only has to put back the words that the last one's flames and sparks touched. The firelight
//! still changes, so each frame retouches some rows of the copy, and flicker reaches them all in about a fifth of a second.

use crate::dither::{Dither, Frame, HEIGHT, Row, SIZE, WORDS, Word, fill_words};
use crate::ground::{Ground, Grounded};
use bonfire_core::App;
use bonfire_core::ink::Ink;
use bonfire_core::memory::{Memory, Retouch};
use bonfire_core::overlay::Dial;
use bonfire_core::screen::Screen;
use bonfire_core::time::Millis;
use core::ops::Range;

/// How many runs of pixels are retouched for each millisecond, up to a limit for each frame.
const RETOUCHED_PER_MS: u32 = 26;
const MOST_RETOUCHED: u32 = 1100;
const ALL_WORDS: u16 = (1 << WORDS) - 1;

/// By columns of words, because flames are tall and a cache line then holds eight rows of them.
type Copy = [[Word; HEIGHT]; WORDS];

/// A bit for each word of a row that differs from the copy. It is kept in the two bytes of the row that are off
/// the screen, which the system ignores: unlike ours, that memory is fast.
fn stale(row: &mut Row) -> &mut [u8; 2] {
    let [_, _, spare @ ..] = &mut row[WORDS - 1];
    spare
}

fn mark(row: &mut Row, words: u16) {
    *stale(row) = (u16::from_le_bytes(*stale(row)) | words).to_le_bytes();
}

/// Paints on the frame, and marks where.
struct Marking<'a>(&'a mut Frame);

impl Screen for Marking<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        let Some(row) = self.0.get_mut(y) else { return };
        fill_words(y, columns, ink, |place, change| {
            row[place] = change(row[place]);
            mark(row, 1 << place);
        });
    }

    fn look(ink: Ink) -> u8 {
        Dither::look(ink)
    }
}

/// Paints on the copy, and marks where that changes it.
struct Retouching<'a>(&'a mut Copy, &'a mut Frame);

impl Screen for Retouching<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        let Some(row) = self.1.get_mut(y) else { return };
        fill_words(y, columns, ink, |place, change| {
            if update(&mut self.0[place][y], change) {
                mark(row, 1 << place);
            }
        });
    }

    fn look(ink: Ink) -> u8 {
        Dither::look(ink)
    }
}

/// The words that hold the clock, or a few more.
#[derive(Default)]
struct Footprint {
    words: u16,
    rows: usize,
}

impl Footprint {
    fn is_marked(&self, frame: &mut Frame) -> bool {
        frame.iter_mut().take(self.rows).any(|row| u16::from_le_bytes(*stale(row)) & self.words != 0)
    }
}

/// Paints on the frame, and measures where.
struct Measuring<'a>(&'a mut Frame, Footprint);

impl Screen for Measuring<'_> {
    #[inline(always)]
    fn fill(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        let Self(frame, footprint) = self;
        let Some(row) = frame.get_mut(y) else { return };
        footprint.rows = footprint.rows.max(y + 1);
        fill_words(y, columns, ink, |place, change| {
            (row[place], footprint.words) = (change(row[place]), footprint.words | 1 << place);
        });
    }
}

/// Reading is cheap and storing dear, so a word is only stored if it changes. Says whether it did.
#[inline(always)]
fn update(word: &mut Word, change: impl Fn(Word) -> Word) -> bool {
    let (before, after) = (*word, change(*word));
    if after != before {
        *word = after;
    }
    after != before
}

pub struct Backdrop {
    store: [u16; Memory::store_len(SIZE)],
    ground: Ground,
    copy: Copy,
    /// The next row to retouch, if the copy holds the geometry.
    retouched: Option<usize>,
    /// The clock that is on the screen, unless something else has been drawn over the picture too.
    shown: Option<(Option<Dial>, Footprint)>,
}

impl Backdrop {
    pub const fn new() -> Self {
        let (store, copy) = ([0; Memory::store_len(SIZE)], [[[0; 4]; HEIGHT]; WORDS]);
        Self { store, ground: Ground::new(), copy, retouched: None, shown: None }
    }

    /// Says that the frame holds more than [`Backdrop::paint`] left there.
    pub fn spoil(&mut self) {
        self.shown = None;
    }

    /// Does the work of [`App::paint`], `dt` after the last time.
    #[inline(never)]
    pub fn paint(&mut self, app: &mut App, dt: Millis, frame: &mut Frame) {
        let runs = self.retouched.map_or(0, |_| dt.0.saturating_mul(RETOUCHED_PER_MS).min(MOST_RETOUCHED));
        let part = Retouch { first_row: self.retouched.unwrap_or(0), runs: runs as usize, store: &self.store };
        let next = app.retouch_geometry(part, &mut Retouching(&mut self.copy, frame));
        let is_kept = next.and(self.retouched).is_some();
        let mut clock = self.shown.take().filter(|shown| is_kept && shown.0 == app.dial()).map(|shown| shown.1);
        if is_kept {
            let all = clock.is_none();
            clock.take_if(|clock| clock.is_marked(frame));
            self.restore(frame, all);
        } else {
            self.paint_afresh(app, frame);
            if next.is_some() {
                self.save(frame);
            }
        }
        app.paint_fire(&self.store, &mut Marking(frame));
        self.retouched = next.map(|row| row % HEIGHT);
        if next.is_none() {
            // The next frame starts afresh, so where the clock lies need not be known.
            return app.paint_overlay(&mut Dither(frame));
        }
        let clock = clock.filter(|clock| !clock.is_marked(frame)).unwrap_or_else(|| {
            let mut screen = Measuring(frame, Footprint::default());
            app.paint_overlay(&mut screen);
            screen.1
        });
        self.shown = Some((app.dial(), clock));
    }

    /// Puts back the words that are marked, or all of them.
    #[inline(never)]
    fn restore(&self, frame: &mut Frame, all: bool) {
        for (y, row) in frame.iter_mut().enumerate() {
            let mut words = u32::from(if all { ALL_WORDS } else { u16::from_le_bytes(*stale(row)) });
            while let Some(column) = self.copy.get(words.trailing_zeros() as usize) {
                row[words.trailing_zeros() as usize] = column[y];
                words &= words - 1;
            }
            *stale(row) = [0; 2];
        }
    }

    #[inline(never)]
    fn save(&mut self, frame: &mut Frame) {
        frame.iter_mut().for_each(|row| *stale(row) = [0; 2]);
        for (place, column) in self.copy.iter_mut().enumerate() {
            column.iter_mut().zip(&*frame).for_each(|(word, row)| _ = update(word, |_| row[place]));
        }
    }

    /// Apart from the rest, so that the row leaves the stack as soon as it can.
    #[inline(never)]
    fn paint_afresh(&mut self, app: &mut App, frame: &mut Frame) {
        let mut memory = Memory { row: &mut [0; Memory::row_len(SIZE)], store: &mut self.store };
        app.paint_geometry(&mut memory, &mut Grounded(Dither(frame), &mut self.ground));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dither::{BLANK_FRAME, visible};
    use bonfire_core::Action;
    use bonfire_core::num::Angle;
    use bonfire_core::scenes::SceneId;
    use bonfire_core::studio::{Shot, Studio};
    use std::collections::VecDeque;

    const DT: Millis = Millis(40);
    /// The frames by which the firelight may lag.
    const LAG: usize = 10;

    #[test]
    fn each_pixel_is_as_a_plain_paint_has_it_but_for_a_lag_in_the_firelight() {
        for scene in [SceneId::Bonfire, SceneId::Campfire] {
            let (mut shot, mut apps) = (Shot::BURNING, [(); 2].map(|()| Box::new(App::new(SIZE))));
            shot.settings.scene = scene;
            let [mut quick, mut plain] = apps.each_mut().map(|app| Studio::new(app, &shot));
            let (mut backdrop, mut shown, mut kept) = (Box::new(Backdrop::new()), BLANK_FRAME, 0);
            let (mut store, mut recent) = (vec![0; Memory::store_len(SIZE)], VecDeque::new());
            for frame in 0..300 {
                for studio in [&mut quick, &mut plain] {
                    let actions = [(40, Action::Gust), (100, Action::Crank(Angle::QUARTER)), (200, Action::Stoke)];
                    actions.iter().filter(|action| action.0 == frame).for_each(|action| _ = studio.app.act(action.1));
                    studio.advance(DT);
                }
                backdrop.paint(quick.app, DT, &mut shown);
                kept += usize::from(backdrop.retouched.is_some());

                // This frame's fire, over each of the last few frames' geometry.
                let (mut geometry, row) = (BLANK_FRAME, &mut [0; Memory::row_len(SIZE)]);
                plain.app.paint_geometry(&mut Memory { row, store: &mut store }, &mut Dither(&mut geometry));
                recent.truncate(LAG);
                recent.push_front(geometry);
                let mut wrong = [[0xFF; SIZE.width() / 8]; HEIGHT];
                for mut allowed in recent.iter().copied() {
                    plain.app.paint_fire(&store, &mut Dither(&mut allowed));
                    plain.app.paint_overlay(&mut Dither(&mut allowed));
                    for ((wrong, a), b) in wrong.iter_mut().zip(&allowed).zip(&shown) {
                        wrong.iter_mut().zip(visible(a)).zip(visible(b)).for_each(|((wrong, a), b)| *wrong &= a ^ b);
                    }
                }
                assert!(wrong.as_flattened().iter().all(|&bits| bits == 0), "{scene:?}, frame {frame}");
            }
            assert!(kept > 150, "{scene:?}: the copy was used {kept} times");
        }
    }
}
