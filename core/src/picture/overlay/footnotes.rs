//! Small lines of text under the clock, for a frontend that has no text of its own.

use super::{Font, Layout};
use crate::picture::ink::{Ink, Ramp};
use crate::picture::screen::{Screen, stroke_inline};
use crate::picture::shade::Shade;
use crate::text::Text;

/// The lines, from the top. An empty one is not painted.
pub type Footnotes = [Text; 2];

const FONT: Font = Font::MENU;
/// From the top of one line to the top of the next.
const PITCH: i32 = 18;
/// The black round the capitals, which keeps them legible over the scene. Below, it takes in the descenders.
const BORDER: i32 = 3;
/// Between a long line and the side of the picture.
const MARGIN: i32 = 4;

#[inline(never)]
pub(crate) fn paint(footnotes: &Footnotes, layout: &Layout, shade: &Shade, screen: &mut impl Screen) {
    let Some(block) = &layout.block else { return };
    let size = layout.stage.size;
    let tops = (block.top + block.height() + block.gap()..).step_by(PITCH as usize);
    for (words, top) in footnotes.iter().zip(tops) {
        let rows = top - BORDER..top - BORDER + PITCH;
        if words.is_empty() || shade.touches(rows.clone()) {
            continue;
        }
        let width = FONT.width(words);
        let left = (block.centre_x - width / 2).max(MARGIN);
        for y in rows {
            stroke_inline(screen, size, left - BORDER..left + width + BORDER, y, Ink::SKY);
        }
        FONT.paint(screen, size, (left, top), words, |_| Ink::new(Ramp::Text, 7));
    }
}
