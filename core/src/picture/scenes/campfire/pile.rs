//! The woodpile: logs that heat each other, break, and rest on what is under them.

use super::log::{LIFE, Log, SEGMENTS, Stage};
use super::piece::Piece;
use super::wood::{self, WOODS, Wood};
use crate::noise::Rng;
use crate::num::{Angle, Fx, Vec3, mix, reciprocal, sqrt};
use crate::picture::raster::Mound;
use crate::picture::scenes::{Species, Stack};

const MAX_STACKED: usize = 8;
/// Thrown logs that can burn at one time.
pub const MAX_THROWN: usize = 3;
const MAX_LOGS: usize = MAX_STACKED + MAX_THROWN;
/// A teepee needs this many logs to stand.
const MIN_LEANING: usize = 3;
const THROWN_FROM: Fx = fx!(3.2);

/// The fuel in the kindling, and the most that the bed of coals holds. A log's tick uses one.
const KINDLING: u32 = 400;
const MAX_BED: u32 = 2000;
/// The heat over the middle of the bed, and what it loses with each unit outward and upward.
const PLUME: i32 = 1300;
const PLUME_LOSS_OUTWARD: i32 = 1700;
const PLUME_LOSS_UPWARD: i32 = 150;
/// The least heat on the middle of a thrown log, which lands among flames wherever it lands.
const THROWN_PLUME: i32 = 480;
/// What a flaming segment adds to its own cell of the air, and to the one above.
const RADIATED: u8 = 6;
/// The air is 4 × 4 × 4 cells, half a unit each.
const CELLS: usize = 64;

/// Where a segment is, in the terms that heat needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Exposure {
    cell: u8,
    /// In eights of a degree.
    plume: u8,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Pile {
    pub wood: &'static Wood,
    /// The stacked logs, then a slot for each that can be thrown.
    pub logs: [Option<Log>; MAX_LOGS],
    /// Each rests only on those before it.
    pub pieces: heapless::Vec<Piece, { 2 * MAX_LOGS }>,
    exposures: [[Exposure; SEGMENTS]; MAX_LOGS],
    /// Fuel under the logs: kindling at first, then the coals that they drop.
    pub bed: u32,
    /// Ticks that the stack has burnt.
    pub age: u16,
    rng: Rng,
}

impl Pile {
    pub const fn new() -> Self {
        let exposures = [[Exposure { cell: 0, plume: 0 }; SEGMENTS]; MAX_LOGS];
        Self {
            wood: &WOODS[0],
            logs: [None; MAX_LOGS],
            pieces: heapless::Vec::new(),
            exposures,
            bed: 0,
            age: 0,
            rng: Rng::new(0),
        }
    }

    /// Clears the hearth and lays a fresh stack.
    pub fn lay(&mut self, stack: Stack, wood: Species, seed: u32) {
        (self.wood, self.bed, self.age) = (&WOODS[wood as usize], KINDLING, 0);
        self.logs.fill(None);
        self.pieces.clear();
        let mut rng = Rng::new(seed);
        wood::stack(stack, self.wood, &mut rng, |log, piece| self.add(self.pieces.len(), log, piece));
        self.rng = rng;
        self.find_rests();
        self.come_to_rest();
    }

    fn add(&mut self, slot: usize, log: Log, mut piece: Piece) {
        (self.logs[slot], piece.log) = (Some(log), slot as u8);
        // There is room for two pieces of every log.
        let _ = self.pieces.push(piece);
    }

    /// Throws on a log, unless there are too many already.
    pub fn throw(&mut self) -> bool {
        let Some(slot) = (MAX_STACKED..MAX_LOGS).find(|&slot| self.logs[slot].is_none()) else { return false };
        // A standing teepee has no top to land on, so the log lands against its side.
        let aside = if self.pieces.iter().any(|piece| piece.is_leaning) { fx!(0.62) } else { fx!(0.14) };
        let bearing = self.rng.angle();
        let middle = Vec3::around(bearing + Angle::QUARTER, aside, THROWN_FROM);
        let log = Log::new(self.wood, fx!(0.1), 0, &mut self.rng);
        self.add(slot, log, Piece::level(middle, bearing, fx!(1.15)));
        self.find_rests();
        true
    }

    /// The bed of ash, which deepens as the stack burns.
    pub fn mound(&self) -> Mound {
        Mound { radius: fx!(1.12), height: fx!(0.08) + fx!(0.03) * i32::from(self.age.min(LIFE) / 48) }
    }

    pub fn log_of(&self, piece: &Piece) -> &Log {
        self.logs[usize::from(piece.log)].as_ref().expect("a log and its pieces go together")
    }

    /// Burns the stack for some ticks, and says whether that changed how the pile looks.
    pub fn burn_stack(&mut self, ticks: u16) -> bool {
        let mound = self.mound();
        self.age += ticks;
        self.burn(0..MAX_STACKED, ticks, mound != self.mound())
    }

    /// Burns thrown logs that have landed for one tick: those that `is_due` picks by their age.
    pub fn burn_thrown(&mut self, is_due: impl Fn(u16) -> bool) -> bool {
        let mut has_changed = false;
        for slot in MAX_STACKED..MAX_LOGS {
            let has_landed = self.pieces.iter().all(|piece| usize::from(piece.log) != slot || piece.is_at_rest());
            let Some(age) = self.logs[slot].map(|log| log.age).filter(|&age| has_landed && is_due(age)) else {
                continue;
            };
            if age >= LIFE {
                // It has crumbled into the bed, and its slot is free.
                self.logs[slot] = None;
                self.pieces.retain(|piece| usize::from(piece.log) != slot);
            }
            has_changed |= self.burn(slot..slot + 1, 1, age >= LIFE);
        }
        has_changed
    }

    #[inline(never)]
    fn burn(&mut self, slots: core::ops::Range<usize>, ticks: u16, has_changed: bool) -> bool {
        // A whole focus may be burnt at once, so work on the stack, where the Playdate's stores are cheap.
        let (mut logs, mut bed) = (self.logs, self.bed);
        let (exposures, mut air) = (&self.exposures, [0u8; CELLS + 16]);
        for tick in 0..ticks {
            // The air changes slowly, and is a third of the work.
            if tick % 4 == 0 {
                air.fill(0);
                for (log, exposures) in
                    logs.iter().zip(exposures).filter_map(|(log, exposures)| Some((log.as_ref()?, exposures)))
                {
                    for (_, exposure) in log.segments.iter().zip(exposures).filter(|(segment, _)| segment.is_flaming())
                    {
                        for cell in [exposure.cell, exposure.cell + 16].map(usize::from) {
                            air[cell] = air[cell].saturating_add(RADIATED);
                        }
                    }
                }
            }
            for slot in slots.clone() {
                let Some(log) = &mut logs[slot] else { continue };
                let from_bed = if bed > 0 { 8 } else { 0 };
                let heat = |index: usize| {
                    let Exposure { cell, plume } = exposures[slot][index];
                    u16::from(plume) * from_bed + u16::from(air[usize::from(cell)])
                };
                bed = (bed.saturating_sub(1) + log.tick(heat) / 128).min(MAX_BED);
            }
        }

        let looks = |log: &Option<Log>| log.map(|log| (log.segments.map(|segment| segment.stage()), log.is_weak()));
        let has_changed = has_changed || slots.clone().any(|slot| looks(&logs[slot]) != looks(&self.logs[slot]));
        self.logs[slots.clone()].copy_from_slice(&logs[slots]);
        self.bed = bed;
        if has_changed {
            self.break_weak_logs();
            self.find_rests();
        }
        has_changed
    }

    fn break_weak_logs(&mut self) {
        while let Some(index) =
            self.pieces.iter().position(|piece| piece.segments().len() == SEGMENTS && self.log_of(piece).is_weak())
        {
            let whole = self.pieces.remove(index);
            // What falls from a teepee lands on top of all that fell before.
            let place = if whole.is_leaning { self.pieces.len() } else { index };
            whole.broken().into_iter().rev().for_each(|half| _ = self.pieces.insert(place, half));
        }
        if self.pieces.iter().filter(|piece| piece.is_leaning).count() < MIN_LEANING {
            while let Some(index) = self.pieces.iter().position(|piece| piece.is_leaning) {
                let mut piece = self.pieces.remove(index);
                piece.is_leaning = false;
                let _ = self.pieces.push(piece);
            }
        }
    }

    /// Works out where each piece will rest, from the bottom up.
    #[inline(never)]
    fn find_rests(&mut self) {
        let (mound, mut placed) = (self.mound(), heapless::Vec::<Support, { 2 * MAX_LOGS }>::new());
        for index in 0..self.pieces.len() {
            let mut piece = self.pieces[index];
            let is_thrown = usize::from(piece.log) >= MAX_STACKED;
            if !piece.is_leaning {
                let (log, own) = (self.log_of(&piece), piece.log);
                piece.find_rest(|segment, place, ceiling| {
                    let radius = log.radius_at(segment);
                    let ground = mound.height_at(Vec3 { y: Fx::ZERO, ..place }.length()) + radius * fx!(0.8);
                    // What falls from a teepee falls inside it; only a thrown log lands on its side.
                    let others =
                        placed.iter().filter(|support| support.log != own && (is_thrown || !support.is_leaning));
                    let heights = others.filter_map(|support| support.holds(self, place, radius));
                    heights.filter(|&height| height < ceiling).fold(ground, Fx::max)
                });
                self.pieces[index] = piece;
            }
            let _ = placed.push(Support::new(&piece));
            piece.come_to_rest();
            for (segment, at) in piece.middles() {
                let cell = |along: Fx| (along * 2).to_num::<i32>().clamp(0, 3) as u8;
                let outward = Vec3 { y: Fx::ZERO, ..at }.length();
                let plume = PLUME - (outward * PLUME_LOSS_OUTWARD + at.y * PLUME_LOSS_UPWARD).to_num::<i32>();
                let plume =
                    if is_thrown && segment.abs_diff(SEGMENTS / 2) < 3 { plume.max(THROWN_PLUME) } else { plume };
                let cell = cell(at.y) << 4 | cell(at.x + Fx::ONE) << 2 | cell(at.z + Fx::ONE);
                self.exposures[usize::from(piece.log)][segment] =
                    Exposure { cell, plume: (plume / 8).clamp(0, 255) as u8 };
            }
        }
    }

    /// Puts every piece where it will end up.
    pub fn come_to_rest(&mut self) {
        self.pieces.iter_mut().for_each(Piece::come_to_rest);
    }

    pub fn is_at_rest(&self) -> bool {
        self.pieces.iter().all(Piece::is_at_rest)
    }

    /// Whether any wood is left that is more than embers.
    pub fn has_wood(&self) -> bool {
        self.logs
            .iter()
            .flatten()
            .flat_map(|log| &log.segments)
            .filter(|segment| segment.stage() <= Stage::Char)
            .count()
            >= SEGMENTS * 3 / 2
    }
}

/// A piece at rest, as something to rest on.
struct Support {
    log: u8,
    is_leaning: bool,
    joints: [u8; 2],
    foot: Vec3,
    /// From the foot to the tip.
    span: Vec3,
    /// One over the square of that, seen from above.
    per_reach_squared: Fx,
}

impl Support {
    fn new(piece: &Piece) -> Self {
        let [foot, tip] = piece.ends_at(piece.resting);
        let span = tip - foot;
        Self {
            log: piece.log,
            is_leaning: piece.is_leaning,
            joints: piece.joints,
            foot,
            span,
            per_reach_squared: reciprocal(span.x * span.x + span.z * span.z),
        }
    }

    /// The least height for wood of this radius at a place, if this lies under it.
    fn holds(&self, pile: &Pile, place: Vec3, radius: Fx) -> Option<Fx> {
        /// No two logs that touch are further apart than this.
        const FURTHEST: Fx = fx!(0.28);
        let offset = (place.x - self.foot.x, place.z - self.foot.z);
        let along =
            ((offset.0 * self.span.x + offset.1 * self.span.z) * self.per_reach_squared).clamp(Fx::ZERO, fx!(0.999));
        let aside = (offset.0 - self.span.x * along, offset.1 - self.span.z * along);
        let aside_squared = aside.0 * aside.0 + aside.1 * aside.1;
        if aside_squared >= FURTHEST * FURTHEST {
            return None;
        }
        let joint = mix(Fx::from_num(self.joints[0]), Fx::from_num(self.joints[1]), along.max(fx!(0.001)));
        let apart = radius + pile.logs[usize::from(self.log)].as_ref()?.radius_at(joint.to_num());
        (aside_squared < apart * apart).then(|| self.foot.y + self.span.y * along + sqrt(apart * apart - aside_squared))
    }
}
