//! The clock: the time left, the phase and the round.

use super::{Font, Layout};
use crate::picture::ink::{Ink, Ramp};
use crate::picture::screen::{Screen, stroke};
use crate::picture::shade::Shade;
use crate::text::text;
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

impl Dial {
    #[inline(never)]
    pub(crate) fn paint(&self, layout: &Layout, shade: &Shade, is_backed: bool, screen: &mut impl Screen) {
        let Some(block) = &layout.block else { return };
        let size = layout.stage.size;
        // A clock above the fire is in the way of its sparks.
        if is_backed || block.width == size.width() as i32 {
            let (reach, margin) = (block.digits.width("00:00") / 2 + block.gap(), block.gap());
            for y in block.top - margin..block.top + block.height() + margin {
                stroke(screen, size, block.centre_x - reach..block.centre_x + reach + 1, y, Ink::SKY);
            }
        }
        let (caption, digit_ink, accent) = match self.phase {
            _ if self.paused => ("PAUSED", Ink::new(Ramp::Text, 5), Ink::new(Ramp::Gold, 6)),
            _ if self.is_overtime => ("OVERTIME", Ink::new(Ramp::Gold, 7), Ink::new(Ramp::Gold, 5)),
            None if self.is_rest_over => ("REST OVER", Ink::new(Ramp::Text, 6), Ink::new(Ramp::Gold, 6)),
            None => ("READY", Ink::new(Ramp::Text, 6), Ink::new(Ramp::Text, 4)),
            Some(Phase::Focus) => ("FOCUS", Ink::new(Ramp::Text, 7), Ink::new(Ramp::Gold, 5)),
            Some(Phase::Rest) => ("REST", Ink::new(Ramp::Text, 7), Ink::new(Ramp::Ember, 6)),
            Some(Phase::LongRest) => ("LONG REST", Ink::new(Ramp::Text, 7), Ink::new(Ramp::Ember, 6)),
        };

        let mut top = block.top;
        // Text that is too long for its font steps down to a smaller one. Lines under the banner wait for it to go.
        let mut line = |screen: &mut _, font: Font, words: &str, tracking: i32, ink: Ink| {
            let fitted = Some(font.tracked(tracking)).into_iter().chain(Font::headings(font.height()));
            let fitted = fitted.into_iter().find(|font| font.width(words) <= block.width);
            if let Some(fitted) = fitted.filter(|_| !shade.touches(top..top + font.height())) {
                let corner = (block.centre_x - fitted.width(words) / 2, top + font.height() - fitted.height());
                fitted.paint(screen, size, corner, words, |_| ink);
            }
            top += font.height() + block.gap();
            top
        };
        let sign = if self.is_overtime { "+" } else { "" };
        let mut time = text(format_args!("{sign}{}", Countdown(Millis(self.seconds.saturating_mul(1000)))));
        if !Font::headings(block.digits.height()).any(|font| font.width(&time) <= block.width) {
            time = text(format_args!("{}H{:02}", self.seconds / 3600, self.seconds / 60 % 60));
        }
        line(screen, block.digits, &time, 0, digit_ink);
        let Some(font) = block.caption else { return };
        let top = line(screen, font, caption, font.height() / 5, accent);

        let Some(radius) = block.pip_radius else { return };
        let (pitch, rounds) = (3 * radius + 2, i32::from(self.rounds));
        if pitch * rounds > block.width {
            line(screen, font, &text(format_args!("{}/{}", self.round, self.rounds)), 0, accent);
        } else if !shade.touches(top..top + 2 * radius + 1) {
            for pip in 0..self.rounds {
                let x = block.centre_x - pitch * (rounds - 1) / 2 + pitch * i32::from(pip);
                let is_current = self.phase == Some(Phase::Focus) && pip + 1 == self.round;
                let is_done = pip < self.done && !is_current;
                let ink = if is_done || is_current { accent } else { Ink::new(Ramp::Text, 3) };
                // Rounds to come are hollow, and the one under way has a spark inside.
                let wall = if is_done { radius + 1 } else { 1 + i32::from(radius > 4) };
                for down in -radius..=radius {
                    let (reach, y) = (radius - down.abs(), top + radius + down);
                    let (wall, spark) =
                        (wall.min(reach + 1), reach - wall - i32::from(radius > 1) - i32::from(radius > 4));
                    stroke(screen, size, x - reach..x - reach + wall, y, ink);
                    stroke(screen, size, x + reach + 1 - wall..x + reach + 1, y, ink);
                    if is_current {
                        stroke(screen, size, x - spark..x + spark + 1, y, ink);
                    }
                }
            }
        }
    }
}
