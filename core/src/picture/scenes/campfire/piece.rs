//! A log, or half of one, as a body that rests and falls.
//!
//! Rough wood hardly rolls, so a piece keeps to one upright plane. Three numbers place it there, which is
//! enough to drop, tip, swing and slide. Where it will rest is worked out first, and then it falls there.

use super::log::SEGMENTS;
use crate::num::{Angle, Fx, Vec3, mix, reciprocal, sqrt};
use core::ops::{Range, RangeInclusive};

/// Units a second, each second. A unit is about a third of a metre, and the fall is slowed to be seen.
const GRAVITY: Fx = fx!(9);
/// A landing any slower than this makes no sparks.
const CRASH_SPEED: Fx = fx!(1.1);

/// A piece that would tilt by more than this share of its length slides downhill, this far at a try.
const STEEPEST: Fx = fx!(0.42);
const SLIDE: Fx = fx!(0.11);
const MAX_TRIES: u32 = 10;
/// One that cannot slide clear stays propped up to this slope. Any steeper, and it slips off its prop.
const STEEPEST_PROPPED: Fx = fx!(0.62);
/// No end lies further than this from the middle of the fire, where the stones begin.
pub const WITHIN_STONES: Fx = fx!(0.95);
/// As a piece tilts, the point that stays where it was is this share of the way from its lower end.
const PIVOT: Fx = fx!(0.3);

/// How a piece lies in its plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lie {
    /// Of its foot and its tip.
    pub heights: [Fx; 2],
    /// How far its foot has moved toward where its tip was.
    pub slid: Fx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Which log of the pile it is part of.
    pub log: u8,
    /// The joints between segments at its foot and at its tip, from 0 to [`SEGMENTS`]. Either may be the larger.
    pub joints: [u8; 2],
    /// Held up by the other logs of a teepee.
    pub is_leaning: bool,
    /// The foot's place over the ground, and the level direction from there toward the tip.
    foot: (Fx, Fx),
    heading: (Fx, Fx),
    pub length: Fx,
    /// Now, and once it has come to rest.
    pub lie: Lie,
    pub resting: Lie,
    /// How far it would have slid if it lay level. Its rest is sought from here, so that it never creeps.
    berth: Fx,
    speed: Fx,
}

/// The heights of the ends of a level piece's length, on the line along which it would rest.
type Line = [Fx; 2];

impl Piece {
    fn between(foot: Vec3, tip: Vec3) -> Self {
        let heading = Vec3 { y: Fx::ZERO, ..tip - foot }.unit();
        let (lie, joints) = (Lie { heights: [foot.y, tip.y], slid: Fx::ZERO }, [0, SEGMENTS as u8]);
        let (length, foot) = ((tip - foot).length(), (foot.x, foot.z));
        Self {
            log: 0,
            joints,
            is_leaning: false,
            foot,
            heading: (heading.x, heading.z),
            length,
            lie,
            resting: lie,
            berth: Fx::ZERO,
            speed: Fx::ZERO,
        }
    }

    pub fn leaning(foot: Vec3, tip: Vec3) -> Self {
        Self { is_leaning: true, ..Self::between(foot, tip) }
    }

    pub fn level(middle: Vec3, bearing: Angle, length: Fx) -> Self {
        let half = Vec3::around(bearing, length / 2, Fx::ZERO);
        Self::between(middle - half, middle + half)
    }

    pub fn segments(&self) -> Range<usize> {
        self.joints[0].min(self.joints[1]).into()..self.joints[0].max(self.joints[1]).into()
    }

    /// Its foot and tip, if it lies like this.
    pub fn ends_at(&self, Lie { heights: [foot_y, tip_y], slid }: Lie) -> [Vec3; 2] {
        let reach = sqrt(self.length * self.length - (tip_y - foot_y) * (tip_y - foot_y));
        let at = |along: Fx, y: Fx| Vec3 {
            x: self.foot.0 + self.heading.0 * along,
            y,
            z: self.foot.1 + self.heading.1 * along,
        };
        [at(slid, foot_y), at(slid + reach, tip_y)]
    }

    /// Its lowest-numbered joint as it is now, and the step from there to each next one.
    pub fn axis(&self) -> (Vec3, Vec3) {
        let [foot, tip] = self.ends_at(self.lie);
        let (first, last) = if self.joints[0] < self.joints[1] { (foot, tip) } else { (tip, foot) };
        (first, (last - first) * reciprocal(Fx::from_num(self.segments().len())))
    }

    /// Each segment's index and middle.
    pub fn middles(&self) -> impl Iterator<Item = (usize, Vec3)> + use<> {
        let (first, step) = self.axis();
        self.segments().zip(core::iter::successors(Some(first + step * fx!(0.5)), move |&at| Some(at + step)))
    }

    /// Its two halves. Each swings from its lower or outer end.
    pub fn broken(&self) -> [Self; 2] {
        let ([foot, tip], half) = (self.ends_at(self.lie), SEGMENTS as u8 / 2);
        let middle = foot.toward(tip, fx!(0.5));
        let part = |from, to, joints| Self { log: self.log, joints, speed: self.speed, ..Self::between(from, to) };
        let other = if self.is_leaning {
            part(middle, tip, [half, self.joints[1]])
        } else {
            part(tip, middle, [self.joints[1], half])
        };
        [part(foot, middle, [self.joints[0], half]), other]
    }

    /// Finds how it will come to rest, given the least height that each segment's middle can have at a place, on what
    /// lies below a ceiling.
    pub fn find_rest(&mut self, least_height: impl Fn(usize, Vec3, Fx) -> Fx) {
        let room = self.room();
        self.berth = self.berth.clamp(*room.start(), *room.end());
        let (mut line, mut prop) = self.balance(self.berth, Fx::MAX, &least_height);
        if self.slope(line).abs() > STEEPEST {
            // It slides downhill until it lies easily, and tries the other way if it meets the stones first.
            let mut step = -SLIDE * self.slope(line).signum();
            let mut berth = self.berth;
            for _ in 0..MAX_TRIES {
                if !room.contains(&(berth + step)) {
                    berth = self.berth;
                    step = -step;
                }
                berth = (berth + step).clamp(*room.start(), *room.end());
                let (further, _) = self.balance(berth, Fx::MAX, &least_height);
                if self.slope(further).abs() <= STEEPEST {
                    self.berth = berth;
                    line = further;
                    break;
                }
            }
        }
        for _ in 0..MAX_TRIES {
            if self.slope(line).abs() <= STEEPEST_PROPPED {
                break;
            }
            (line, prop) = self.balance(self.berth, prop, &least_height);
        }
        self.resting = self.laid_along(line);
    }

    /// The berths in which both of its ends are inside the stones.
    fn room(&self) -> RangeInclusive<Fx> {
        let nearest = -(self.foot.0 * self.heading.0 + self.foot.1 * self.heading.1);
        let aside = self.foot.0 * self.heading.1 - self.foot.1 * self.heading.0;
        let half_chord = sqrt((WITHIN_STONES * WITHIN_STONES - aside * aside).max(Fx::ZERO));
        let centred = nearest - self.length / 2;
        let play = (half_chord - self.length / 2).max(Fx::ZERO);
        centred - play..=centred + play
    }

    fn slope(&self, line: Line) -> Fx {
        (line[1] - line[0]) * reciprocal(self.length)
    }

    /// A tilted piece covers less ground than a level one. It keeps to the line, and so still meets what holds it up.
    fn laid_along(&self, line: Line) -> Lie {
        let slope = self.slope(line);
        let covered = reciprocal(sqrt(Fx::ONE + slope * slope));
        let foot = (Fx::ONE - covered) * if slope > 0 { PIVOT } else { Fx::ONE - PIVOT };
        let heights = [foot, foot + covered].map(|share| mix(line[0], line[1], share));
        Lie { heights, slid: self.berth + self.length * foot }
    }

    /// The line through the two points, one on each side of its centre, that hold that centre highest in this berth,
    /// and the height of the higher point.
    #[inline(never)]
    fn balance(&self, berth: Fx, ceiling: Fx, least_height: &impl Fn(usize, Vec3, Fx) -> Fx) -> (Line, Fx) {
        let [foot, tip] = self.ends_at(Lie { heights: [Fx::ZERO; 2], slid: berth });
        let (segments, count) = (self.segments(), self.segments().len());
        let share = |index: usize| Fx::from_bits((((2 * index + 1) << 15) / count) as i32);
        let mut least = [Fx::ZERO; SEGMENTS];
        for (index, least) in least.iter_mut().enumerate().take(count) {
            let segment =
                if self.joints[0] < self.joints[1] { segments.start + index } else { segments.end - 1 - index };
            *least = least_height(segment, foot.toward(tip, share(index)), ceiling);
        }
        let (centre, mut best) = (fx!(0.499), (Fx::MIN, [Fx::ZERO; 2], Fx::ZERO));
        for near in 0..count / 2 {
            for far in count / 2..count {
                let slope = (least[far] - least[near]) * count as i32 / (far - near) as i32;
                let at = |along: Fx| least[near] + slope * (along - share(near));
                best = best.max((at(centre), [at(Fx::ZERO), at(Fx::ONE)], least[near].max(least[far])));
            }
        }
        (best.1, best.2)
    }

    pub fn is_at_rest(&self) -> bool {
        self.lie == self.resting
    }

    pub fn is_falling(&self) -> bool {
        self.speed > 0
    }

    /// The furthest that any part of it has still to go.
    pub fn left_to_fall(&self) -> Fx {
        let drops = [0, 1].map(|end| (self.resting.heights[end] - self.lie.heights[end]).abs());
        drops[0].max(drops[1]).max((self.resting.slid - self.lie.slid).abs())
    }

    pub fn come_to_rest(&mut self) {
        (self.lie, self.speed) = (self.resting, Fx::ZERO);
    }

    /// Falls for a moment. The end with furthest to go gathers speed, and the rest keeps pace in proportion,
    /// so the piece swings faster and faster. Returns where it struck, if it has just landed hard.
    pub fn fall(&mut self, dt_s: Fx) -> Option<Vec3> {
        let (now, goal, before) = (self.lie, self.resting, self.speed);
        let drops = [0, 1].map(|end| (goal.heights[end] - now.heights[end]).abs());
        let gap = self.left_to_fall();
        self.speed += GRAVITY * dt_s;
        if self.speed * dt_s >= gap {
            self.come_to_rest();
            return (before > CRASH_SPEED).then(|| self.ends_at(goal)[usize::from(drops[1] > drops[0])]);
        }
        let share = self.speed * dt_s / gap;
        self.lie = Lie {
            heights: [0, 1].map(|end| mix(now.heights[end], goal.heights[end], share)),
            slid: mix(now.slid, goal.slid, share),
        };
        None
    }
}
