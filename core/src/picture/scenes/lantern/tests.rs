use super::*;
use crate::picture::camera::{Pose, Stage};
use crate::picture::scenes::SceneOptions;
use crate::picture::screen::Size;

const BURNING: Moment = Moment {
    mood: Mood::Burning,
    paused: false,
    is_endless: false,
    spent: Millis::ZERO,
    progress: Fx::ZERO,
    day: Fx::ZERO,
    has_scenery: true,
    lasting_seed: 1,
    options: SceneOptions::DEFAULT,
};

struct Street {
    lantern: Lantern,
    hearth: Box<Hearth>,
}

impl Street {
    fn new(moment: &Moment) -> Self {
        let mut street = Self { lantern: Lantern::new(), hearth: Box::new(Hearth::new()) };
        street.hearth.sweep(1, moment);
        street.lantern.enter(&mut street.hearth, 1, moment);
        street
    }

    fn frame(&mut self, dt: Millis, moment: &Moment) {
        let view = View::new(Stage { size: Size::new(80, 48), centre: (40, 24), height: 48 }, Pose::HOME);
        self.lantern.step(&mut self.hearth, dt, moment, &view, &mut Sound::default());
    }

    fn wick(&self) -> Vec3 {
        self.hearth.wick.unwrap().at
    }

    fn is_still(&self) -> bool {
        self.lantern.is_at_rest() && self.hearth.is_still()
    }
}

#[test]
fn the_candle_burns_down_in_a_dozen_steps() {
    let mut street = Street::new(&BURNING);
    let mut heights = vec![street.wick().y];
    for hundredths in 0..=100 {
        street.frame(Millis(50), &Moment { progress: Fx::from_num(hundredths) / 100, ..BURNING });
        heights.push(street.wick().y);
    }
    heights.dedup();
    assert_eq!(heights.len(), 13);
    assert!(heights.is_sorted_by(|before, after| before > after));
}

#[test]
fn gusts_swing_it_only_so_far_and_it_comes_back_exactly_at_any_frame_rate() {
    for dt in [4, 20, 33, 125].map(Millis) {
        let mut street = Street::new(&BURNING);
        let at_rest = street.wick();
        let mut furthest = Fx::ZERO;
        for frame in 0..6000 / dt.0 {
            if frame < 2000 / dt.0 {
                street.lantern.cue(&mut street.hearth, Cue::Gust);
            }
            street.frame(dt, &BURNING);
            furthest = furthest.max((street.wick() - at_rest).length());
        }
        assert!((fx!(0.15)..fx!(0.5)).contains(&furthest), "{dt:?}: {furthest}");
        assert_eq!(street.wick(), at_rest, "{dt:?}");
    }
}

#[test]
fn paused_or_unlit_the_moths_leave_and_all_is_still() {
    for moment in [Moment { paused: true, ..BURNING }, Moment { mood: Mood::Cold, ..BURNING }] {
        let mut street = Street::new(&BURNING);
        assert!(!street.lantern.moths.are_gone());
        for _ in 0..60 {
            street.frame(Millis(50), &moment);
        }
        assert!(street.is_still());
    }
}

#[test]
fn the_street_comes_and_goes_with_the_setting() {
    let mut street = Street::new(&BURNING);
    for has_scenery in [false, true] {
        street.frame(Millis(50), &Moment { has_scenery, ..BURNING });
        assert_eq!(street.hearth.scenery.has_panorama(), has_scenery);
    }
}
