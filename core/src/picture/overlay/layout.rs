//! Where the clock and the scene go. The clock is as large as it can be without covering the fire:
//! beside it in a wide picture, above it in a tall one, and alone where there is room for one only.

use super::font::Font;
use crate::num::Fx;
use crate::picture::camera::{Stage, UNIT_PER_HEIGHT};
use crate::picture::screen::Size;

/// The widest that the clock usually gets.
const SAMPLE: &str = "00:00";
/// World units from the middle of a fire to the side of its flames, of most of its sparks, and of its mound.
const FLAMES: Fx = fx!(0.68);
const SPARKS: Fx = fx!(0.95);
const MOUND: Fx = fx!(1.45);
/// The share of a stage's height that lies above the mound.
const ABOVE_MOUND: Fx = fx!(0.58);
/// A scene any smaller is not worth showing beside a clock.
const MIN_STAGE_HEIGHT: i32 = 10;
/// With scenery, the stage takes this share of the picture's height, to leave room for what stands round the fire.
const PULLED_BACK: Fx = fx!(0.78);
/// World units from the middle of a fire to the side of whoever sits by it, and of what stands in it.
const SITTER: Fx = fx!(2.75);
const HILT: Fx = fx!(0.4);
/// A fire any smaller is a smudge, so the scenery makes way for it.
const MIN_PLACE_HEIGHT: i32 = 32;

/// The clock, and the lines under it that fit.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub centre_x: i32,
    pub top: i32,
    /// The room that it has.
    pub width: i32,
    pub digits: Font,
    pub caption: Option<Font>,
    /// The half-diagonal of the diamonds that count rounds.
    pub pip_radius: Option<i32>,
}

impl Block {
    /// With as many lines as fit in `height`.
    fn new(digits: Font, height: i32) -> Self {
        let caption = Font::headings((digits.height() / 3).max(5)).next();
        let pip_radius = Some((digits.height() / 8).max(1));
        let full = Self { centre_x: 0, top: 0, width: digits.width(SAMPLE), digits, caption, pip_radius };
        [full, Self { pip_radius: None, ..full }]
            .into_iter()
            .find(|block| block.height() <= height && digits.height() > 6)
            .unwrap_or(Self { caption: None, pip_radius: None, ..full })
    }

    pub fn gap(&self) -> i32 {
        (self.digits.height() / 5).max(2)
    }

    pub fn height(&self) -> i32 {
        let lines = [self.caption.map(Font::height), self.pip_radius.map(|radius| 2 * radius + 1)];
        self.digits.height() + lines.into_iter().flatten().map(|line| self.gap() + line).sum::<i32>()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub stage: Stage,
    /// Whether the stage is pulled back to show the place round the fire.
    pub has_scenery: bool,
    pub(super) block: Option<Block>,
}

fn units(count: Fx, stage_height: i32) -> i32 {
    (count * UNIT_PER_HEIGHT * stage_height).ceil().to_num()
}

impl Layout {
    /// The scene alone.
    pub const fn bare(size: Size) -> Self {
        let (width, height) = (size.width() as i32, size.height() as i32);
        let fitted = if height < width { height } else { width };
        Self { stage: Stage { size, centre: (width / 2, height / 2), height: fitted }, has_scenery: false, block: None }
    }

    pub fn new(size: Size, has_clock: bool, wants_scenery: bool) -> Self {
        let bare = if has_clock { Self::with_clock(size) } else { Self::bare(size) };
        bare.pulled_back().filter(|_| wants_scenery).unwrap_or(bare)
    }

    /// The same with room for scenery, unless that would leave too little of the fire.
    fn pulled_back(self) -> Option<Self> {
        let Stage { size, centre, height } = self.stage;
        let width = size.width() as i32;
        let widest = (Fx::from_num(width) / (SITTER * UNIT_PER_HEIGHT * 2)).to_num();
        let height = (PULLED_BACK * height).to_num::<i32>().min(widest);
        let centre = (centre.0.min(width - units(SITTER, height)).max(width / 2), centre.1);
        let mut block = self.block;
        if let Some(beside) = block.filter(|block| block.width < width) {
            let margin = (size.height() as i32 / 18).max(1);
            let room = centre.0 - units(HILT, height) - margin;
            let digits = Font::headings(beside.digits.height()).find(|font| font.width(SAMPLE) <= room)?;
            let fitted = Block::new(digits, size.height() as i32 / 2);
            block = Some(Block {
                centre_x: margin + fitted.width / 2,
                top: margin,
                width: fitted.width + 2 * margin - 2,
                ..fitted
            });
        }
        (height >= MIN_PLACE_HEIGHT).then_some(Self { stage: Stage { size, centre, height }, has_scenery: true, block })
    }

    fn with_clock(size: Size) -> Self {
        let digits = |layout: &Self| layout.block.map(|block| block.digits.height());
        let worth = |layout: &Self| digits(layout).unwrap_or(0) * 2 + layout.stage.height;
        [Self::above(size), Self::beside(size)].into_iter().flatten().max_by_key(worth).unwrap_or(Self::alone(size))
    }

    pub fn has_clock(&self) -> bool {
        self.block.is_some()
    }

    fn beside(size: Size) -> Option<Self> {
        let (width, height) = (size.width() as i32, size.height() as i32);
        let margin = (height / 18).max(1);
        let rightmost = width - units(MOUND, height);
        let tallest = (height / 4).max(11.min(height - 2 * margin));
        Font::headings(tallest).filter(|_| height >= MIN_STAGE_HEIGHT).find_map(|digits| {
            let right = 2 * margin + digits.width(SAMPLE);
            let clears_mound = right + units(MOUND, height) <= rightmost;
            let room = if clears_mound { height - margin } else { (ABOVE_MOUND * height).to_num() } - margin;
            let block = Block::new(digits, room);
            let fits = right + units(FLAMES, height) <= rightmost && block.height() <= room;
            let is_tall = block.height() + margin > (ABOVE_MOUND * height).to_num::<i32>();
            let centre = (right + units(if is_tall { MOUND } else { fx!(1.1) }, height)).max(width / 2).min(rightmost);
            let free = (centre - units(if is_tall { MOUND } else { SPARKS }, height)).max(right);
            let top = ((ABOVE_MOUND * height).to_num::<i32>() - block.height()).max(0) / 2;
            let block = Block { centre_x: free / 2, top: top.max(margin), width: free - 2, ..block };
            fits.then_some(Self {
                stage: Stage { size, centre: (centre, height / 2), height },
                has_scenery: false,
                block: Some(block),
            })
        })
    }

    fn above(size: Size) -> Option<Self> {
        let (width, height) = (size.width() as i32, size.height() as i32);
        let digits = Font::headings((height / 6).max(5)).find(|font| font.width(SAMPLE) <= width - width / 6)?;
        let block = Block::new(digits, height * 3 / 10);
        let taken = block.height() + 2 * block.gap();
        let stage_height = (height - taken).min(width);
        let top = (height - taken - stage_height) / 2;
        let stage = Stage { size, centre: (width / 2, top + taken + stage_height / 2), height: stage_height };
        let block = Block { centre_x: width / 2, top: top + block.gap(), width, ..block };
        (stage_height >= MIN_STAGE_HEIGHT).then_some(Self { stage, has_scenery: false, block: Some(block) })
    }

    fn alone(size: Size) -> Self {
        let (width, height) = (size.width() as i32, size.height() as i32);
        let Some(digits) = Font::headings(height).find(|font| font.width(SAMPLE) <= width) else {
            return Self::bare(size);
        };
        let block = Block::new(digits, height);
        // The scene stands out of sight, below the picture.
        let stage = Stage { size, centre: (width / 2, height + 8), height: 1 };
        Self {
            stage,
            has_scenery: false,
            block: Some(Block { centre_x: width / 2, top: (height - block.height()) / 2, width, ..block }),
        }
    }
}
