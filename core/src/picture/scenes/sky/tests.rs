use super::*;
use crate::picture::scenery::{Ground, Panorama};

const RAMPS: Ramps = Ramps { night: Ramp::Own0, twilight: Ramp::Own1, dawn: Ramp::Own2 };
const FRAME: Millis = Millis(50);
static GROUND: Ground = Ground::new(&[]);
static PANORAMA: Panorama = Panorama::new(ZENITH, BANDS, &[STARS, MOON, SUN]);

fn open(day: Fx) -> (Sky, Scenery) {
    let mut scenery = Scenery::new(&GROUND).before(&PANORAMA);
    let mut sky = Sky::new(day);
    sky.open(RAMPS, &mut scenery);
    (sky, scenery)
}

fn shows(scenery: &Scenery, tint: crate::picture::scenery::Tint) -> bool {
    scenery.ink(tint) != Ink::CLEAR
}

#[test]
fn the_moon_is_out_until_the_day_is_done_and_then_the_sun() {
    for hundredths in 0..=100 {
        let (_, scenery) = open(Fx::from_num(hundredths) / 100);
        let is_done = hundredths == 100;
        assert_eq!(shows(&scenery, tints::SUN_DISC), is_done);
        assert_eq!(shows(&scenery, tints::MOON_LIT), !is_done);
        assert_eq!(shows(&scenery, tints::BRIGHT_STAR), !is_done);
    }
}

#[test]
fn dawn_takes_a_few_seconds_and_then_the_sky_rests() {
    let (mut sky, mut scenery) = open(fx!(0.875));
    let frames = (1..1000).find(|_| {
        sky.step(FRAME, Fx::ONE, Angle::ZERO, &mut scenery);
        sky.is_still()
    });
    assert!((60..120).contains(&frames.unwrap()));
    scenery.note_painted();
    sky.step(FRAME, Fx::ONE, Angle::ZERO, &mut scenery);
    assert!(!scenery.has_changed());
}

#[test]
fn the_moon_is_gone_where_the_clock_stands() {
    let (mut sky, mut scenery) = open(Fx::ZERO);
    sky.step(FRAME, Fx::ZERO, Angle::degrees(-15), &mut scenery);
    assert!(!shows(&scenery, tints::MOON_LIT));
    sky.step(FRAME, Fx::ZERO, Angle::degrees(10), &mut scenery);
    assert!(shows(&scenery, tints::MOON_LIT));
}
