use super::log::{IGNITION, Segment, WHOLE};
use super::*;
use crate::picture::camera::{Pose, Stage as Place};
use crate::picture::scenes::SceneOptions;
use crate::picture::screen::Size;
use crate::settings::Choice;
use proptest::{prelude::*, test_runner::RngSeed};

struct Camp {
    fire: Box<Campfire>,
    hearth: Box<Hearth>,
    moment: Moment,
    length: Millis,
}

impl Camp {
    fn kindled((seed, stack, wood): (u32, Stack, Species), length: Millis) -> Self {
        let moment = Moment {
            mood: Mood::Burning,
            paused: false,
            is_endless: false,
            spent: Millis::ZERO,
            progress: Fx::ZERO,
            day: Fx::ZERO,
            has_scenery: true,
            lasting_seed: seed,
            options: SceneOptions { stack, wood, ..SceneOptions::DEFAULT },
        };
        let mut fire = Box::new(Campfire::new());
        let mut hearth = Box::new(Hearth::new());
        hearth.sweep(seed, &moment);
        fire.enter(&mut hearth, seed, &moment);
        Self { fire, hearth, moment, length }
    }

    /// One frame of `dt`, in which the clock moves on by `passed`.
    fn frame(&mut self, dt: Millis, passed: Millis) {
        self.moment.spent = Millis(self.moment.spent.0 + passed.0).min(self.length);
        self.moment.progress = self.moment.spent.share_of(self.length);
        let view = View::new(Place { size: Size::new(80, 48), centre: (40, 24), height: 48 }, Pose::HOME);
        self.fire.step(&mut self.hearth, dt, &self.moment, &view, &mut Sound::default());
    }

    fn pass(&mut self, time: Millis) {
        (0..time.0 / 50).for_each(|_| self.frame(Millis(50), Millis(50)));
    }

    fn segments(&self) -> Vec<Segment> {
        self.fire.pile.logs.iter().flatten().flat_map(|log| log.segments).collect()
    }

    fn flaming(&self) -> usize {
        self.segments().iter().filter(|segment| segment.is_flaming()).count()
    }

    /// Points along a piece, each with the wood's radius there.
    fn points(&self, piece: &piece::Piece) -> Vec<(Vec3, Fx)> {
        piece.middles().map(|(index, at)| (at, self.fire.pile.log_of(piece).radius_at(index))).collect()
    }

    fn assert_inside_stones(&self) {
        for piece in &self.fire.pile.pieces {
            let is_inside = |end: Vec3| Vec3 { y: Fx::ZERO, ..end }.length() < piece::WITHIN_STONES + fx!(0.06);
            assert!(piece.ends_at(piece.lie).into_iter().all(is_inside), "in the stones: {piece:?}");
        }
    }

    fn assert_supported(&self) {
        let pile = &self.fire.pile;
        for piece in pile.pieces.iter().filter(|piece| !piece.is_leaning) {
            let others: Vec<_> = pile
                .pieces
                .iter()
                .filter(|other| other.log != piece.log)
                .flat_map(|other| self.points(other))
                .collect();
            let above_ground = |at: Vec3| at.y - pile.mound().height_at(Vec3 { y: Fx::ZERO, ..at }.length());
            // Both are only known at the middles of their segments, hence the slack.
            let touches = |&(at, radius): &(Vec3, Fx)| {
                above_ground(at) < radius + fx!(0.03)
                    || others.iter().any(|&(other, its)| {
                        other.y < at.y + fx!(0.05) && (other - at).length() < radius + its + fx!(0.1)
                    })
            };
            let points = self.points(piece);
            assert!(points.iter().all(|&(at, _)| above_ground(at) > 0), "sunk: {piece:?}");
            let half = points.len().div_ceil(2);
            assert!(
                points[..half].iter().any(touches) && points[points.len() - half..].iter().any(touches),
                "floating: {piece:?}"
            );
        }
        assert!(matches!(pile.pieces.iter().filter(|piece| piece.is_leaning).count(), 0 | 3..));
    }
}

fn choices() -> impl Strategy<Value = (u32, Stack, Species)> {
    (any::<u32>(), 0..3u32, 0..4u32)
        .prop_map(|(seed, stack, wood)| (seed, Stack::ALL[stack as usize], Species::ALL[wood as usize]))
}

fn lengths() -> impl Strategy<Value = Millis> {
    prop_oneof![Just(1), Just(25), 1..=1440u32].prop_map(Millis::minutes)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 96, failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_burn_is_physical_and_keeps_time(choices in choices(), length in lengths()) {
        let mut camp = Camp::kindled(choices, length);
        let (logs, mut first_collapse) = (camp.fire.pile.pieces.len(), None);
        camp.pass(Millis(8000));
        prop_assert!(camp.flaming() >= 8, "only {} segments are alight", camp.flaming());

        while camp.moment.spent < length {
            let before = camp.segments();
            camp.frame(Millis(50), Millis(length.0 / 400));
            for (old, new) in before.iter().zip(camp.segments()) {
                prop_assert!(new.mass <= old.mass && new.moisture <= old.moisture && new.char_depth >= old.char_depth);
                prop_assert!(new.moisture == 0 || (new.temperature < IGNITION && new.mass == WHOLE));
            }
            prop_assert!(camp.flaming() > 0 || camp.moment.progress > fx!(0.98), "out at {}", camp.moment.progress);
            if camp.fire.pile.pieces.len() > logs {
                first_collapse.get_or_insert(camp.moment.progress);
            }
            camp.assert_inside_stones();
            if camp.fire.pile.is_at_rest() {
                camp.assert_supported();
            }
        }
        prop_assert!(first_collapse.is_some_and(|at| at > fx!(0.334) && at < fx!(0.666)), "{:?}", first_collapse);
        prop_assert!(camp.flaming() == 0 && camp.segments().iter().all(|segment| segment.stage() >= Stage::Embers));
        prop_assert_eq!(camp.fire.pile.pieces.len(), 2 * logs);
    }

    #[test]
    fn after_a_sleep_the_pile_is_as_far_burnt_as_if_watched(choices in choices(), minutes in 1..25u32) {
        let [mut watched, mut asleep] = [(); 2].map(|()| Camp::kindled(choices, Millis::minutes(25)));
        (0..minutes * 60).for_each(|_| watched.frame(Millis(1), Millis(1000)));
        asleep.frame(Millis(20), Millis::minutes(minutes));
        let mass = |camp: &Camp| camp.segments().iter().map(|segment| u32::from(segment.mass)).sum::<u32>() / camp.segments().len() as u32;
        prop_assert!(mass(&watched).abs_diff(mass(&asleep)) < u32::from(WHOLE) / 20);
        prop_assert!(asleep.fire.pile.is_at_rest());
        asleep.assert_supported();
    }

    #[test]
    fn there_is_no_heat_without_fuel((seed, stack, wood) in choices()) {
        let mut pile = Pile::new();
        let is_cold = |pile: &Pile| pile.logs.iter().flatten().flat_map(|log| log.segments).all(|segment| segment.temperature == 0);
        pile.lay(stack, wood, seed);
        pile.bed = 0;
        pile.burn_stack(LIFE);
        prop_assert!(is_cold(&pile));

        pile.lay(stack, wood, seed);
        pile.burn_stack(LIFE);
        prop_assert!(!is_cold(&pile));
        pile.burn_stack(3 * LIFE);
        prop_assert!(is_cold(&pile) && pile.bed == 0);
    }
}

#[test]
fn a_broken_log_swings_down_faster_and_faster_and_never_jumps() {
    let mut camp = Camp::kindled((1, Stack::Teepee, Species::Oak), Millis::minutes(25));
    let tips = |camp: &Camp| {
        camp.fire
            .pile
            .pieces
            .iter()
            .flat_map(|piece| piece.middles().map(|(index, at)| ((piece.log, index), at)))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    camp.frame(Millis(20), Millis::minutes(8));
    while camp.fire.pile.pieces.len() == 6 {
        let before = tips(&camp);
        camp.frame(Millis(20), Millis(1000));
        assert!(tips(&camp).iter().all(|(key, &at)| (at - before[key]).length() < fx!(0.03)));
    }
    let mut drops = Vec::new();
    while !camp.fire.pile.pieces[5].is_at_rest() {
        let before = camp.fire.pile.pieces[5].lie.heights[1];
        camp.frame(Millis(20), Millis::ZERO);
        drops.push(before - camp.fire.pile.pieces[5].lie.heights[1]);
    }
    drops.pop();
    assert!(drops.len() > 8 && drops.is_sorted_by(|a, b| a < b), "{drops:?}");
}

#[test]
fn thrown_logs_land_and_catch_in_seconds_up_to_a_limit() {
    for &stack in Stack::ALL {
        let mut camp = Camp::kindled((1, stack, Species::Oak), Millis::minutes(1440));
        camp.pass(Millis(10_000));
        let logs = camp.fire.pile.pieces.len();
        (0..10).for_each(|_| _ = camp.fire.cue(&mut camp.hearth, Cue::Stoke));
        camp.pass(Millis(10_000));
        assert_eq!(camp.fire.pile.pieces.len(), logs + pile::MAX_THROWN);
        camp.assert_supported();
        let is_alight = |piece| camp.fire.pile.log_of(piece).segments.iter().any(Segment::is_flaming);
        assert!(camp.fire.pile.pieces[logs..].iter().all(is_alight), "stack {stack:?}");
    }
}

#[test]
fn an_endless_fire_feeds_itself() {
    let mut camp = Camp::kindled((1, Stack::Cabin, Species::Pine), Millis::minutes(25));
    camp.moment.is_endless = true;
    camp.pass(Millis(8000));
    for second in 0..3600 {
        camp.frame(Millis(1000), Millis::ZERO);
        assert!(camp.flaming() > 0, "out after {second} s");
    }
}

#[test]
fn pausing_holds_the_burn() {
    let mut camp = Camp::kindled((1, Stack::Pyramid, Species::Birch), Millis::minutes(25));
    camp.pass(Millis(5000));
    camp.fire.cue(&mut camp.hearth, Cue::Stoke);
    camp.moment.paused = true;
    let before = camp.segments();
    (0..200).for_each(|_| camp.frame(Millis(200), Millis::ZERO));
    assert_eq!(camp.segments(), before);
}

#[test]
fn a_cabin_of_birch_leaves_no_log_unsupported() {
    let choices = (2_254_952_487, Stack::Cabin, Species::Birch);
    let mut watched = Camp::kindled(choices, Millis::minutes(20));
    while watched.moment.spent < watched.length {
        watched.frame(Millis(1000), Millis(1000));
        watched.assert_supported();
    }
    for length in [20, 25] {
        for minutes in 1..=length {
            let mut asleep = Camp::kindled(choices, Millis::minutes(length));
            asleep.frame(Millis(20), Millis::minutes(minutes));
            asleep.assert_supported();
        }
    }
}

#[test]
fn wood_that_is_propped_steeply_still_meets_its_props() {
    // A cabin's top logs have the furthest to fall.
    for seed in 0..60 {
        let mut camp = Camp::kindled((seed, Stack::Cabin, Species::ALL[seed as usize % 4]), Millis::minutes(25));
        while camp.moment.spent < camp.length {
            camp.frame(Millis(1000), Millis(30_000));
            camp.assert_supported();
        }
    }
}

#[test]
fn a_focus_seldom_needs_a_new_model() {
    for &stack in Stack::ALL {
        let mut camp = Camp::kindled((1, stack, Species::Pine), Millis::minutes(25));
        camp.frame(Millis(50), Millis::ZERO);
        let mut changes = Vec::new();
        for second in 1..=1500 {
            camp.moment.spent = Millis(second * 1000);
            camp.moment.progress = camp.moment.spent.share_of(camp.length);
            // In so long a frame, each fall is over at once.
            changes.extend(camp.fire.advance(&mut camp.hearth, Millis(1000), &camp.moment));
        }
        let falls = changes.iter().filter(|&&change| change == Change::Moved).count();
        assert!((4..=18).contains(&falls) && changes.len() <= 55, "{stack:?}: {changes:?}");
    }
}

#[test]
fn the_clearing_outlasts_the_wood_and_goes_when_scenery_is_turned_off() {
    let mut camp = Camp::kindled((1, Stack::Cabin, Species::Oak), Millis::minutes(25));
    let with_clearing = camp.fire.wood_from;
    camp.frame(Millis(50), Millis::minutes(15));
    assert_eq!(camp.hearth.remodel_from(with_clearing, camp.fire.pile.mound(), Change::Moved).mark(), with_clearing);
    camp.moment.has_scenery = false;
    camp.frame(Millis(50), Millis(50));
    assert!(camp.fire.wood_from != with_clearing && !camp.hearth.scenery.has_panorama());
}

#[test]
fn the_fireflies_leave_a_paused_fire_at_rest() {
    let mut camp = Camp::kindled((1, Stack::Teepee, Species::Oak), Millis::minutes(25));
    camp.pass(Millis(20_000));
    camp.moment.paused = true;
    (0..160).for_each(|_| camp.frame(Millis(50), Millis::ZERO));
    for _ in 0..200 {
        camp.frame(Millis(50), Millis::ZERO);
        assert!(camp.hearth.is_still());
    }
}
