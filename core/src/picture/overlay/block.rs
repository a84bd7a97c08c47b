//! The clock's fonts, and the places of its lines.

use super::font::Font;

/// The widest that the clock usually gets.
pub const SAMPLE: &str = "00:00";
/// A picture this tall has pixels as fine as the Playdate's, where thin strokes and small capitals are lost.
const FINE_HEIGHT: i32 = 200;
/// The least heading that is easily read there.
const FINE_CAPTION: i32 = 14;

/// How the lines are set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Centred, one under another.
    Centred,
    /// From the left, which keeps the shorter lines away from whoever sits by the fire.
    Flush,
    /// The same with the pips beside the caption, which leaves room for the footnotes.
    Compact,
    /// Only the digits and the pips. While paused, the caption takes the place of those.
    Brief,
}

/// The clock, and the lines under it that fit.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub form: Form,
    /// Its middle if it is centred, and otherwise its left side.
    pub x: i32,
    pub top: i32,
    /// The room that it has.
    pub width: i32,
    pub digits: Font,
    pub caption: Option<Font>,
    /// The half-diagonal of the diamonds that count rounds.
    pub pip_radius: Option<i32>,
    /// The width of the dark edge that parts every mark from what is behind it.
    pub moat: i32,
}

/// For a picture of this height.
pub fn moat_for(picture_height: i32) -> i32 {
    if picture_height >= FINE_HEIGHT { 2 } else { 1 }
}

impl Block {
    /// Centred, with as many lines as fit in `height`.
    pub fn new(digits: Font, height: i32) -> Self {
        let caption = Font::headings((digits.height() / 3).max(5)).next();
        let pip_radius = Some((digits.height() / 8).max(1));
        let width = digits.width(SAMPLE);
        let full = Self { form: Form::Centred, x: 0, top: 0, width, digits, caption, pip_radius, moat: 0 };
        [full, Self { pip_radius: None, ..full }]
            .into_iter()
            .find(|block| block.height() <= height && digits.height() > 6)
            .unwrap_or(Self { caption: None, pip_radius: None, ..full })
    }

    /// In the top left corner of a picture of this height, left of column `right`. The digits are as large as fit.
    pub fn in_corner(form: Form, tallest: i32, right: i32, picture_height: i32) -> Option<Self> {
        let margin = (picture_height / 28).max(2);
        let width = right - margin;
        let fits = |font: &Font| font.width(SAMPLE) <= width && margin + font.height() <= picture_height;
        let digits = Font::headings(tallest).find(fits)?;
        let mut block = Self::new(digits, picture_height * 3 / 5);
        if picture_height >= FINE_HEIGHT && block.caption.is_some() {
            block.caption = Font::headings((digits.height() / 3).max(FINE_CAPTION).min(digits.height())).next();
            block.pip_radius = block.pip_radius.map(|radius| radius.max(FINE_CAPTION / 3 + 1));
        }
        let form = if form == Form::Flush && picture_height >= FINE_HEIGHT { Form::Compact } else { form };
        Some(Self { form, x: margin, top: margin, width, moat: moat_for(picture_height), ..block })
    }

    /// Where a line of this width begins.
    pub fn left_of(&self, width: i32) -> i32 {
        if self.form == Form::Centred { self.x - width / 2 } else { self.x }
    }

    pub fn gap(&self) -> i32 {
        (self.digits.height() / 5).max(2)
    }

    pub fn height(&self) -> i32 {
        let caption = self.caption.map_or(0, |font| self.gap() + font.height());
        let pips = self.pip_radius.map_or(0, |radius| self.gap() + 2 * radius + 1);
        match self.form {
            Form::Centred | Form::Flush => self.digits.height() + caption + pips,
            Form::Compact | Form::Brief => self.digits.height() + caption.max(pips),
        }
    }
}
