//! The clock: the time left, the phase and the round.

use super::block::{Block, Form, SAMPLE};
use super::{Font, Layout};
use crate::picture::ink::{Ink, Ramp};
use crate::picture::screen::{Screen, Size, stroke};
use crate::picture::shade::Shade;
use crate::text::{Text, text};
use crate::time::{Countdown, Millis};
use crate::timekeeping::plan::Phase;

/// All that the clock shows. It only needs repainting when this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dial {
    pub(crate) seconds: u32,
    pub(crate) phase: Option<Phase>,
    pub(crate) paused: bool,
    pub(crate) is_overtime: bool,
    pub(crate) is_rest_over: bool,
    pub(crate) done: u8,
    pub(crate) round: u8,
    pub(crate) rounds: u8,
}

/// Paints the lines of a block. Those under the banner wait for it to go.
struct Pen<'a, S> {
    block: &'a Block,
    size: Size,
    shade: &'a Shade,
    screen: &'a mut S,
}

impl<S: Screen> Pen<'_, S> {
    /// Writes a line, from `indent` into the block, and says how wide it is. Text that is too long for its font
    /// steps down to a smaller one.
    fn write(&mut self, font: Font, words: &str, indent: i32, top: i32, ink: Ink) -> i32 {
        let mut fonts = Some(font).into_iter().chain(Font::headings(font.height()));
        let Some(fitted) = fonts.find(|font| indent + font.width(words) <= self.block.width) else { return 0 };
        let width = fitted.width(words);
        if !self.shade.touches(top..top + font.height()) {
            let corner = (self.block.left_of(width) + indent, top + font.height() - fitted.height());
            fitted.paint_moated(self.screen, self.size, corner, words, ink, self.block.moat);
        }
        width
    }

    /// Paints a diamond, filled from its edge to a depth of `wall`.
    fn diamond(&mut self, (x, y): (i32, i32), radius: i32, wall: i32, ink: Ink) {
        for down in -radius..=radius {
            let reach = radius - down.abs();
            if wall > reach {
                stroke(self.screen, self.size, x - reach..x + reach + 1, y + down, ink);
            } else {
                stroke(self.screen, self.size, x - reach..x - reach + wall, y + down, ink);
                stroke(self.screen, self.size, x + reach + 1 - wall..x + reach + 1, y + down, ink);
            }
        }
    }

    /// Blacks out the whole block.
    fn back(&mut self) {
        let (block, margin) = (self.block, self.block.gap());
        let width = block.digits.width(SAMPLE) / 2 * 2 + 1;
        let left = block.left_of(width);
        for y in block.top - margin..block.top + block.height() + margin {
            stroke(self.screen, self.size, left - margin..left + width + margin, y, Ink::SKY);
        }
    }
}

impl Dial {
    #[inline(never)]
    pub(crate) fn paint(&self, layout: &Layout, shade: &Shade, is_backed: bool, screen: &mut impl Screen) {
        let Some(block) = &layout.block else { return };
        let size = layout.stage.size;
        let mut pen = Pen { block, size, shade, screen };
        // A clock above the fire is in the way of its sparks.
        if is_backed || (block.width == size.width() as i32 && block.moat == 0) {
            pen.back();
        }
        let (caption, digit_ink, accent) = self.looks(layout.has_scenery);
        pen.write(block.digits, &self.time(block), 0, block.top, digit_ink);

        let Some(font) = block.caption else { return };
        let top = block.top + block.digits.height() + block.gap();
        if block.form == Form::Brief && !self.paused {
            return self.paint_rounds(&mut pen, font, 0, top, accent);
        }
        let width = pen.write(font.tracked(font.height() / 5), caption, 0, top, accent);
        match block.form {
            Form::Centred | Form::Flush => {
                self.paint_rounds(&mut pen, font, 0, top + font.height() + block.gap(), accent);
            }
            Form::Compact => self.paint_rounds(&mut pen, font, width + block.gap(), top, accent),
            Form::Brief => {}
        }
    }

    /// The caption, the ink of the digits, and that of the caption.
    fn looks(&self, has_scenery: bool) -> (&'static str, Ink, Ink) {
        match self.phase {
            _ if self.paused => ("PAUSED", Ink::new(Ramp::Text, 5), Ink::new(Ramp::Gold, 6)),
            _ if self.is_overtime => ("OVERTIME", Ink::new(Ramp::Gold, 7), Ink::new(Ramp::Gold, 5)),
            None if self.is_rest_over => ("REST OVER", Ink::new(Ramp::Text, 6), Ink::new(Ramp::Gold, 6)),
            None => ("READY", Ink::new(Ramp::Text, 6), Ink::new(Ramp::Text, if has_scenery { 6 } else { 4 })),
            Some(Phase::Focus) => ("FOCUS", Ink::new(Ramp::Text, 7), Ink::new(Ramp::Gold, 5)),
            Some(Phase::Rest) => ("REST", Ink::new(Ramp::Text, 7), Ink::new(Ramp::Ember, 6)),
            Some(Phase::LongRest) => ("LONG REST", Ink::new(Ramp::Text, 7), Ink::new(Ramp::Ember, 6)),
        }
    }

    /// To the second, or to the minute if no font can fit that in the block.
    fn time(&self, block: &Block) -> Text {
        let sign = if self.is_overtime { "+" } else { "" };
        let time = text(format_args!("{sign}{}", Countdown(Millis(self.seconds.saturating_mul(1000)))));
        if Font::headings(block.digits.height()).any(|font| font.width(&time) <= block.width) {
            return time;
        }
        text(format_args!("{}H{:02}", self.seconds / 3600, self.seconds / 60 % 60))
    }

    /// A pip for each round, or their count where those would not fit.
    fn paint_rounds(&self, pen: &mut Pen<impl Screen>, font: Font, indent: i32, top: i32, accent: Ink) {
        let block = pen.block;
        let Some(radius) = block.pip_radius else { return };
        let (pitch, rounds) = (3 * radius + 2, i32::from(self.rounds));
        if indent + pitch * rounds > block.width {
            pen.write(font, &text(format_args!("{}/{}", self.round, self.rounds)), indent, top, accent);
            return;
        }
        let y = top + if block.form == Form::Compact { font.height() / 2 } else { radius };
        if pen.shade.touches(y - radius..y + radius + 1) {
            return;
        }
        let first = block.left_of(pitch * (rounds - 1) + 2 * radius) + indent + radius;
        let waiting = Ink::new(Ramp::Text, if block.moat > 0 { 5 } else { 3 });
        for pip in 0..self.rounds {
            let middle = (first + pitch * i32::from(pip), y);
            let is_current = self.phase == Some(Phase::Focus) && pip + 1 == self.round;
            let is_done = pip < self.done && !is_current;
            if block.moat > 0 {
                pen.diamond(middle, radius + 2 * block.moat - 1, i32::MAX, Ink::SKY);
            }
            // Rounds to come are hollow, and the one under way has a spark inside.
            let wall = if is_done { radius + 1 } else { 1 + i32::from(radius > 4) };
            pen.diamond(middle, radius, wall, if is_done || is_current { accent } else { waiting });
            if is_current {
                pen.diamond(middle, radius - wall - i32::from(radius > 1) - i32::from(radius > 4), i32::MAX, accent);
            }
        }
    }
}
