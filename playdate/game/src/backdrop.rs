//! A copy of the dithered geometry, for while the camera is still.
//!
//! Copying bits back is six times cheaper than painting runs. The firelight still changes, so each frame
//! paints one band of rows afresh, and flicker reaches the whole picture within a fifth of a second or so.

use crate::dither::{BLANK_FRAME, Dither, Frame, HEIGHT, SIZE};
use bonfire_core::App;
use bonfire_core::memory::Memory;

const BANDS: usize = 6;
const BAND_ROWS: usize = HEIGHT / BANDS;

pub struct Backdrop {
    store: [u16; Memory::store_len(SIZE)],
    copy: Frame,
    /// How many bands have been copied since the geometry last changed, and the next to paint.
    copied: usize,
    band: usize,
}

impl Backdrop {
    pub const fn new() -> Self {
        Self { store: [0; Memory::store_len(SIZE)], copy: BLANK_FRAME, copied: 0, band: 0 }
    }

    /// What [`App::paint_fire`] needs.
    pub fn store(&self) -> &[u16] {
        &self.store
    }

    /// Does the work of [`App::paint_geometry`].
    #[inline(never)]
    pub fn paint(&mut self, app: &mut App, frame: &mut Frame) {
        let band = self.band * BAND_ROWS..(self.band + 1) * BAND_ROWS;
        let rows = if self.copied == BANDS { band.clone() } else { 0..HEIGHT };
        if !app.repaint_geometry(rows.clone(), &self.store, &mut Dither(frame)) {
            self.copied = 0;
            return self.paint_afresh(app, frame);
        }
        for (y, (shown, copy)) in frame.iter_mut().zip(&mut self.copy).enumerate() {
            if !rows.contains(&y) {
                *shown = *copy;
            } else if band.contains(&y) {
                // Reading is cheap and storing dear, and flicker changes few words.
                copy.iter_mut()
                    .zip(shown)
                    .filter(|(copy, shown)| copy != shown)
                    .for_each(|(copy, shown)| *copy = *shown);
            }
        }
        (self.copied, self.band) = ((self.copied + 1).min(BANDS), (self.band + 1) % BANDS);
    }

    /// Apart from the rest, so that the row leaves the stack as soon as it can.
    #[inline(never)]
    fn paint_afresh(&mut self, app: &mut App, frame: &mut Frame) {
        let mut memory = Memory { row: &mut [0; Memory::row_len(SIZE)], store: &mut self.store };
        app.paint_geometry(&mut memory, &mut Dither(frame));
    }
}
