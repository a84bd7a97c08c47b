//! The words that sweep across the picture when a phase begins.

use super::{Font, Layout};
use crate::num::Fx;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::screen::{Screen, Size, stroke};
use crate::picture::shade::Shade;
use crate::time::Millis;

/// It waits for the burst of sparks, fades in, holds, and fades out.
const APPEARS: Millis = Millis(450);
const FADE_IN: Millis = Millis(350);
const FADE_OUT: Millis = Millis(700);
const GONE: Millis = Millis(3600);
/// The levels that its band takes off the scene. Every ramp is near black this far down.
const SHADE_LEVELS: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    Lit,
    Rest,
    RestOver,
    Overtime,
    NearEnd,
    SetFinished,
    GoalMet,
}

impl Message {
    /// The words, a shorter form for narrow pictures, and their ramp.
    fn words(self) -> ([&'static str; 2], Ramp) {
        match self {
            Self::Lit => (["BONFIRE LIT", "LIT"], Ramp::Gold),
            Self::Rest => (["TIME TO REST", "REST"], Ramp::Ember),
            Self::RestOver => (["REST IS OVER", "RISE"], Ramp::Text),
            Self::Overtime => (["TIME IS UP", "TIME"], Ramp::Ember),
            Self::NearEnd => (["NEARLY THERE", "SOON"], Ramp::Text),
            Self::SetFinished => (["SET COMPLETE", "DONE"], Ramp::Gold),
            Self::GoalMet => (["DAILY GOAL MET", "GOAL"], Ramp::Gold),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Banner {
    message: Message,
    age: Millis,
}

/// A banner at one moment, in one layout.
pub struct Placed {
    size: Size,
    words: Option<(&'static str, Font)>,
    ramp: Ramp,
    middle: i32,
    /// From 0 to 1.
    presence: Fx,
    /// How far the letters have drifted apart, from 0 to 1.
    spread: Fx,
}

impl Banner {
    pub fn new(message: Message) -> Self {
        Self { message, age: Millis::ZERO }
    }

    /// The same banner `dt` later, unless it has gone.
    pub fn aged(self, dt: Millis) -> Option<Self> {
        Some(Self { age: Millis(self.age.0 + dt.0), ..self }).filter(|banner| banner.age < GONE)
    }

    /// Out of line, so that a frame with no banner fetches none of it.
    #[inline(never)]
    pub fn placed(self, layout: &Layout) -> Placed {
        let (size, (choices, ramp)) = (layout.stage.size, self.message.words());
        let fitted = |words: &'static str| {
            let fits = |font: &Font| font.tracked(font.height() / 7).width(words) <= size.width() as i32 - 2;
            Font::headings((layout.stage.height / 8).max(8).min(layout.stage.height / 4))
                .find(fits)
                .map(|font| (words, font))
        };
        let shown = self.age.less(APPEARS);
        Placed {
            size,
            words: choices.into_iter().find_map(fitted).filter(|_| shown > Millis::ZERO),
            ramp,
            // Below the flames, which are what there is to see.
            middle: layout.stage.centre.1 + layout.stage.height * 5 / 16,
            presence: shown.share_of(FADE_IN).min(GONE.less(self.age).share_of(FADE_OUT)),
            spread: shown.share_of(GONE.less(APPEARS)),
        }
    }
}

impl Placed {
    pub fn shade(&self) -> Shade {
        let Some((_, font)) = self.words else { return Shade::default() };
        let half = font.height() / 2;
        let top = self.middle - half;
        let levels = (self.presence * (2 * SHADE_LEVELS)).ceil().to_num::<i32>().min(SHADE_LEVELS) as u8;
        Shade { rows: top - half - 1..top + font.height() + half + 1, levels }
    }

    pub fn paint(&self, screen: &mut impl Screen) {
        let Some((words, font)) = self.words else { return };
        let (width, rows) = (self.size.width() as i32, self.shade().rows);
        let level = (self.presence * 7).round().to_num::<u8>();
        if level < 2 {
            return;
        }
        // A rule grows from the middle along each edge of the band.
        let reach = (self.spread * 5).min(Fx::ONE) * (width / 2 + 1);
        for y in [rows.start, rows.end - 1] {
            let columns = width / 2 - reach.to_num::<i32>()..width / 2 + reach.to_num::<i32>();
            stroke(screen, self.size, columns, y, Ink::new(self.ramp, level.min(4) - 1));
        }
        let spare = (width * 9 / 10 - font.width(words)) / (words.len() as i32 - 1);
        let font = font.tracked(spare.clamp(font.height() / 7, font.height() / 3));
        let top = self.middle - font.height() / 2;
        // The letters are brightest at the top, like metal lit from above. In 1 bit they must stay solid.
        let shades = if self.ramp == Ramp::Ember { 2 } else { 3 };
        let ink = |y: i32| Ink::new(self.ramp, level - ((y - top) * shades / font.height()).clamp(0, shades - 1) as u8);
        font.paint(screen, self.size, ((width - font.width(words)) / 2, top), words, ink);
    }
}
