//! Small lines of text under the clock, for a frontend that has no text of its own.

use super::block::Form;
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
    let Some(block) = layout.block.as_ref().filter(|block| block.form != Form::Brief) else { return };
    let size = layout.stage.size;
    let tops = (block.top + block.height() + block.gap()..).step_by(PITCH as usize);
    let [first, second] = footnotes;
    // In the corner, the second goes on top: it can be long, and would reach whoever sits by the fire.
    let lines = if block.form == Form::Centred || second.is_empty() { [first, second] } else { [second, first] };
    for (words, top) in lines.into_iter().zip(tops) {
        let rows = top - BORDER..top - BORDER + PITCH;
        if words.is_empty() || shade.touches(rows.clone()) {
            continue;
        }
        let width = FONT.width(words);
        let left = block.left_of(width).max(MARGIN);
        if block.moat == 0 {
            for y in rows {
                stroke_inline(screen, size, left - BORDER..left + width + BORDER, y, Ink::SKY);
            }
        }
        FONT.paint_moated(screen, size, (left, top), words, Ink::new(Ramp::Text, 7), block.moat);
    }
}
