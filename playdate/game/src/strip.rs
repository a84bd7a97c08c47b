//! What lies along the foot of the screen, and leaves the controls working: a notice, a refusal, or the question about time away.

use crate::dither::{Dither, HEIGHT, WIDTH};
use crate::panel::{BLACK, FONT, LINE, WHITE, fill, frame, write};
use bonfire_core::timekeeping::record::Record;
use bonfire_core::timekeeping::timer::Refusal;
use core::fmt::Write;

const MARGIN: i32 = 4;
const LEFT: i32 = MARGIN;
const RIGHT: i32 = WIDTH as i32 - MARGIN;
/// Between the border and the words.
const INSET: i32 = 4;
/// The side of each of the five squares in the picture of a d-pad.
const ARM: i32 = 7;

type Sentence = heapless::String<80>;

/// Breaks text after the last word that fits on a line.
fn wrap(text: &str) -> (&str, &str) {
    let fits = |line: &str| FONT.width(line) <= RIGHT - LEFT - 2 * INSET;
    if fits(text) {
        return (text, "");
    }
    let mut breaks = text.rmatch_indices(' ').map(|(at, _)| (&text[..at], &text[at + 1..]));
    breaks.find(|(line, _)| fits(line)).unwrap_or((text, ""))
}

/// Draws one or two lines of text in a box, with room for more lines under them. Returns the height taken.
fn boxed(screen: &mut Dither, text: &str, more_lines: i32) -> i32 {
    let (first, second) = wrap(text);
    let height = (1 + i32::from(!second.is_empty()) + more_lines) * LINE + 2 * INSET + MARGIN;
    let top = HEIGHT as i32 - height;
    frame(screen, LEFT..RIGHT, top..HEIGHT as i32 - MARGIN);
    for (line, y) in [(first, top + INSET), (second, top + INSET + LINE)] {
        write(screen, (WIDTH as i32 - FONT.width(line)) / 2, y, line, WHITE);
    }
    height
}

/// Returns the height taken.
pub fn notice(screen: &mut Dither, text: &str) -> i32 {
    boxed(screen, text, 0)
}

/// Says why a command changed nothing. Returns the height taken.
pub fn refusal(screen: &mut Dither, refusal: Refusal) -> i32 {
    let mut sentence = Sentence::new();
    write!(sentence, "{refusal}.").ok();
    if let Some(initial) = sentence.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    boxed(screen, &sentence, 0)
}

/// A d-pad in outline, with its left (-1) or right (1) arm filled.
fn pad(screen: &mut Dither, left: i32, line_top: i32, direction: i32) {
    let x = left + ARM;
    let y = line_top + (LINE - ARM) / 2;
    for (inset, ink) in [(0, WHITE), (1, BLACK)] {
        fill(screen, x - ARM + inset..x + 2 * ARM - inset, y + inset..y + ARM - inset, ink);
        fill(screen, x + inset..x + ARM - inset, y - ARM + inset..y + 2 * ARM - inset, ink);
    }
    fill(screen, x + direction * ARM..x + (direction + 1) * ARM, y..y + ARM, WHITE);
}

/// Each answer stands on the side of the button that gives it. Returns the height taken.
pub fn question(screen: &mut Dither, focus: &Record) -> i32 {
    const ASK: &str = "Count them?";
    const NO: &str = "Left: no";
    const YES: &str = "Right: yes";
    const PAD_WIDTH: i32 = 3 * ARM;
    const SPACE: i32 = 6;

    let mut absence = Sentence::new();
    write!(absence, "{}", focus.absence()).ok();
    let height = boxed(screen, &absence, 1);
    let y = HEIGHT as i32 - MARGIN - INSET - LINE;
    let left_pad = LEFT + INSET + SPACE;
    let right_pad = RIGHT - INSET - SPACE - PAD_WIDTH;
    pad(screen, left_pad, y, -1);
    write(screen, left_pad + PAD_WIDTH + SPACE, y, NO, WHITE);
    write(screen, (WIDTH as i32 - FONT.width(ASK)) / 2, y, ASK, WHITE);
    write(screen, right_pad - SPACE - FONT.width(YES), y, YES, WHITE);
    pad(screen, right_pad, y, 1);
    height
}
