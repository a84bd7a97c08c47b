//! Where the clock and the scene go. The clock is as large as it can be without covering the fire:
//! beside it in a wide picture, above it in a tall one, and alone where there is room for one only.
//! With scenery the stage is pulled back, and a clock beside it moves up to the corner.

use super::block::{Block, Form, SAMPLE, moat_for};
use super::font::Font;
use crate::num::Fx;
use crate::picture::camera::{Stage, UNIT_PER_HEIGHT};
use crate::picture::screen::Size;
use crate::settings::{Choice, Value, ValueError, variant_named};
use strum::{VariantArray, VariantNames};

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
const SITTER: Fx = fx!(2.9);
const HILT: Fx = fx!(0.4);
/// A fire any smaller is a smudge, so the scenery makes way for it.
const MIN_PLACE_HEIGHT: i32 = 32;

/// How much of the picture the clock takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ClockSize {
    /// The fire makes room for it.
    Large,
    /// It keeps to a corner, and the fire has the whole picture.
    Small,
    /// There is none.
    Off,
}

impl Choice for ClockSize {
    /// It can be given as a switch too, where on is large.
    fn named(text: &str) -> Result<Self, ValueError> {
        let mut is_on = false;
        match is_on.read(text) {
            Ok(()) => Ok(if is_on { Self::Large } else { Self::Off }),
            Err(_) => variant_named(text),
        }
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

    pub fn new(size: Size, clock: ClockSize, wants_scenery: bool) -> Self {
        let bare = match clock {
            ClockSize::Large => Self::with_clock(size),
            ClockSize::Small => Self::with_small_clock(size).unwrap_or_else(|| Self::with_clock(size)),
            ClockSize::Off => Self::bare(size),
        };
        bare.pulled_back().filter(|_| wants_scenery).unwrap_or(bare)
    }

    /// The same with room for scenery, unless that would leave too little of the fire.
    fn pulled_back(self) -> Option<Self> {
        let Stage { size, centre, height } = self.stage;
        let (width, picture_height) = (size.width() as i32, size.height() as i32);
        let widest = (Fx::from_num(width) / (SITTER * UNIT_PER_HEIGHT * 2)).to_num();
        let height = (PULLED_BACK * height).to_num::<i32>().min(widest);
        let centre = (centre.0.min(width - units(SITTER, height)).max(width / 2), centre.1);
        let block = match self.block {
            // One that stood beside the fire goes up into the sky.
            Some(block) if block.form == Form::Centred && block.width < width => {
                let tallest = (picture_height / 5 + 1).max(11);
                Some(Block::in_corner(Form::Flush, tallest, centre.0 - units(HILT, height), picture_height)?)
            }
            other => other.map(|block| Block { moat: moat_for(picture_height), ..block }),
        };
        (height >= MIN_PLACE_HEIGHT).then_some(Self { stage: Stage { size, centre, height }, has_scenery: true, block })
    }

    fn with_small_clock(size: Size) -> Option<Self> {
        let (width, height) = (size.width() as i32, size.height() as i32);
        let block = Block::in_corner(Form::Brief, (height / 12 + 2).max(6), width, height)?;
        Some(Self { block: Some(block), ..Self::bare(size) })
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
            let block = Block { x: free / 2, top: top.max(margin), width: free - 2, ..block };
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
        let block = Block { x: width / 2, top: top + block.gap(), width, ..block };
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
            block: Some(Block { x: width / 2, top: (height - block.height()) / 2, width, ..block }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::num::{Angle, Vec3};
    use crate::picture::camera::{Pose, View};

    const USUAL: [Size; 4] = [Size::new(80, 48), Size::new(120, 80), Size::new(200, 120), Size::new(400, 240)];

    #[test]
    fn whoever_sits_by_the_fire_is_in_the_picture_from_every_side() {
        for (size, &clock) in USUAL.into_iter().flat_map(|size| ClockSize::ALL.iter().map(move |clock| (size, clock))) {
            let layout = Layout::new(size, clock, true);
            assert!(layout.has_scenery && layout.has_clock() == (clock != ClockSize::Off), "{size:?} {clock:?}");
            let view = View::new(layout.stage, Pose::HOME);
            for bearing in (0..360).step_by(10).map(Angle::degrees) {
                for (distance, height) in [(fx!(2.55), fx!(0.5)), (fx!(2.2), fx!(1.4))] {
                    let (x, y) = view.pixel(&view.see(Vec3::around(bearing, distance, height)));
                    let is_inside = x >= 0 && x <= size.width() as i32 && y >= 0 && y <= size.height() as i32;
                    assert!(is_inside, "{size:?} {clock:?} {bearing:?}: {x}, {y}");
                }
            }
        }
    }

    #[test]
    fn a_small_clock_leaves_the_fire_the_whole_picture() {
        for size in USUAL {
            assert_eq!(Layout::new(size, ClockSize::Small, true).stage, Layout::new(size, ClockSize::Off, true).stage);
        }
    }

    #[test]
    fn a_small_picture_drops_the_scenery_and_keeps_its_fire() {
        for size in [Size::new(60, 30), Size::new(40, 80), Size::new(200, 24)] {
            let layout = Layout::new(size, ClockSize::Large, true);
            assert!(!layout.has_scenery && layout.stage == Layout::new(size, ClockSize::Large, false).stage);
        }
    }

    #[test]
    fn the_clock_can_be_given_as_a_switch() {
        let named =
            ["true", "on", "1", "Small", "false", "off", "0"].map(|text| ClockSize::named(text).unwrap().name());
        assert_eq!(named, ["large", "large", "large", "small", "off", "off", "off"]);
        assert_eq!(ClockSize::named("huge"), Err(ValueError::Choice(&["large", "small", "off"])));
    }
}
