use super::*;
use crate::picture::raster::ring::PATIENCE_FRAMES;

const SIZE: Size = Size::new(64, 44);
const ROOMY: usize = 1 << 20;
const BRISK: Angle = Angle::degrees(7);
const RUBBISH: u16 = 0xA5C3;

/// A rasterizer, with a model to turn round.
struct Turntable {
    rasterizer: Box<Rasterizer>,
    model: Box<Model>,
    store: Vec<u16>,
    yaw: Angle,
}

/// All that one frame's geometry gives.
#[derive(PartialEq)]
struct Picture {
    yaw: Angle,
    inks: Vec<Ink>,
    nearness: Vec<Nearness>,
}

impl Turntable {
    fn new(ring_len: usize) -> Self {
        let store = vec![RUBBISH; Memory::store_len(SIZE) + ring_len];
        let mut table =
            Self { rasterizer: Box::new(Rasterizer::new()), model: Box::new(Model::new()), store, yaw: Angle::ZERO };
        table.remodel(1, Change::Moved);
        table
    }

    fn remodel(&mut self, seed: u32, change: Change) {
        *self.model = Model::new();
        self.model.extend((0..8).flat_map(|part| scattered(&mut Rng::new(8 * seed + part))));
        self.rasterizer.invalidate(change);
    }

    fn with<T>(&mut self, work: impl FnOnce(&mut Rasterizer, &Subject, &View, &mut Memory) -> T) -> T {
        let stage = Stage { size: SIZE, centre: (32, 22), height: 44 };
        let view = View::new(stage, Pose { yaw: self.yaw, ..Pose::HOME });
        let mound = Mound { radius: Fx::ONE, height: fx!(0.4) };
        let subject = Subject { model: &self.model, mound, is_lit: true, flames: Area { columns: 9..55, rows: 0..40 } };
        let mut memory = Memory { row: &mut [0; Memory::row_len(SIZE)], store: &mut self.store };
        work(&mut self.rasterizer, &subject, &view, &mut memory)
    }

    /// Fills the ring in slices so short that each view is broken off several times. Says whether it finished.
    fn fill(&mut self, upkeep: Upkeep, slices: usize) -> bool {
        self.with(|rasterizer, subject, view, memory| {
            for _ in 0..slices {
                rasterizer.fill_ring(subject, view, memory, upkeep, Micros(2000));
            }
            rasterizer.next_to_fill(view, true, memory.store, upkeep).is_none()
        })
    }

    fn turn(&mut self, step: Angle) -> Picture {
        self.yaw = self.yaw + step;
        self.with(|rasterizer, subject, view, memory| {
            let mut inks = vec![Ink::SKY; SIZE.width() * SIZE.height()];
            let mut table: Inks = core::array::from_fn(|surface| Ink(surface as u8));
            table[0] = Ink::CLEAR;
            let view = rasterizer.choose(subject, view, memory);
            let mut plane = Plane { pixels: &mut inks, width: SIZE.width() };
            rasterizer.paint(subject, &view, memory, &mut plane, &Shade::default().over(table));
            let kept = rasterizer.kept(&view, memory.store);
            let width = SIZE.width() as i32;
            let nearness = (0..inks.len() as i32).map(|at| kept.standing(at % width, at / width)).collect();
            Picture { yaw: view.pose.yaw, inks, nearness }
        })
    }

    fn is_from_ring(&self) -> bool {
        matches!(self.rasterizer.source(), Source::Ring(_))
    }

    /// Turns for some frames, each of which must be this model as drawn afresh. Returns how many were from the ring.
    fn count_kept(&mut self, seed: u32, step: Angle, frames: usize) -> usize {
        let mut plain = Self::new(0);
        plain.remodel(seed, Change::Moved);
        let mut kept = 0;
        for frame in 0..frames {
            let picture = self.turn(step);
            let error = (picture.yaw - self.yaw).0.rem_euclid(Angle::TURN.0);
            assert!(error.min(Angle::TURN.0 - error) <= step.0.abs() / 2 + 1, "frame {frame} shows another side");
            assert!(picture == plain.turn(picture.yaw - plain.yaw), "frame {frame} differs");
            assert!(picture.nearness.iter().any(|&nearness| nearness != Nearness::BEHIND));
            kept += usize::from(self.is_from_ring());
        }
        kept
    }
}

#[test]
fn a_kept_view_is_bit_for_bit_what_drawing_it_afresh_gives() {
    let mut table = Turntable::new(ROOMY);
    assert!(table.fill(Upkeep::Complete, 9000));
    assert_eq!(table.count_kept(1, BRISK, 60), 60);
    assert_eq!(table.count_kept(1, Angle::degrees(-1), 400), 400);
}

#[test]
fn a_slow_turn_and_a_stop_show_the_exact_view() {
    let mut table = Turntable::new(ROOMY);
    table.fill(Upkeep::Complete, 9000);
    table.turn(BRISK);
    for step in [Angle(100), Angle(7), Angle::ZERO] {
        assert_eq!(table.turn(step).yaw, table.yaw);
        assert!(!table.is_from_ring());
    }
}

#[test]
fn a_sketch_serves_a_brisk_turn() {
    let mut table = Turntable::new(ROOMY);
    assert!(table.fill(Upkeep::Sketch, 3000));
    assert_eq!(table.count_kept(1, Angle::degrees(3), 120), 120);
    assert!(!table.fill(Upkeep::Complete, 1));
}

#[test]
fn it_works_in_any_amount_of_memory() {
    for ring_len in [0, 1, 1000, 2000, 9000, 40_000] {
        let mut table = Turntable::new(ring_len);
        assert!(table.fill(Upkeep::Complete, 2000));
        let kept = table.count_kept(1, Angle::degrees(31), 120);
        assert_eq!(kept > 0, ring_len == 40_000, "{ring_len} entries served {kept} frames");
    }
}

#[test]
fn a_model_that_has_moved_is_never_shown_as_it_was() {
    let mut table = Turntable::new(ROOMY);
    table.fill(Upkeep::Complete, 301);
    table.remodel(2, Change::Moved);
    assert_eq!(table.count_kept(2, BRISK, 20), 0);
    table.fill(Upkeep::Sketch, 3000);
    assert_eq!(table.count_kept(2, BRISK, 60), 60);
}

#[test]
fn a_turn_never_mixes_the_old_colours_with_the_new() {
    let mut table = Turntable::new(ROOMY);
    table.fill(Upkeep::Complete, 50);
    table.remodel(2, Change::Recoloured);
    assert!(table.fill(Upkeep::Complete, 9000));
    assert_eq!(table.count_kept(1, BRISK, 60), 60);
    assert!(!table.fill(Upkeep::Renew, 200));
    assert_eq!(table.count_kept(1, BRISK, 60), 60);
    assert!(table.fill(Upkeep::Complete, 9000));
    assert_eq!(table.count_kept(2, BRISK, 60), 60);
}

#[test]
fn a_crank_that_never_stops_fills_the_ring_as_it_goes() {
    let mut table = Turntable::new(ROOMY);
    assert_eq!(table.count_kept(1, BRISK, PATIENCE_FRAMES as usize), 0);
    table.count_kept(1, BRISK, 60);
    assert_eq!(table.count_kept(1, BRISK, 60), 60);
}

#[test]
fn old_colours_are_not_shown_in_a_turn_that_would_fall_into_their_gaps() {
    let mut table = Turntable::new(ROOMY);
    table.fill(Upkeep::Sketch, 3000);
    table.remodel(2, Change::Recoloured);
    assert_eq!(table.count_kept(2, Angle::degrees(2), 60), 0);
    assert_eq!(table.count_kept(1, BRISK, 60), 60);
}
