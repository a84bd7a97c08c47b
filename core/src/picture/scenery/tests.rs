use super::fixture::{self, INKS, MOON, MOON_LAYER, WINDOW};
use super::*;
use crate::num::Angle;
use crate::picture::camera::{Pose, Stage};
use crate::picture::ink::Ramp;
use crate::picture::screen::{Plane, Size};
use crate::picture::shade::Shade;
use crate::picture::surface::Surface;

const SIZE: Size = Size::new(400, 240);

fn picture(scenery: &Scenery, size: Size, pose: Pose) -> Vec<Ink> {
    let height = size.height() as i32;
    let stage = Stage { size, centre: (size.width() as i32 / 2, height / 2), height };
    let inks = Shade::default().over_filled(|inks| {
        for level in 0..Surface::LEVELS {
            inks[Surface::floor(level).index()] = Ink::new(Ramp::Floor, level);
        }
        scenery.fill(inks);
    });
    let mut pixels = vec![Ink::CLEAR; size.width() * size.height()];
    scenery.paint(&View::new(stage, pose), &mut Plane { pixels: &mut pixels, width: size.width() }, &inks);
    pixels
}

fn turned(yaw: Angle) -> Pose {
    Pose { yaw, ..Pose::HOME }
}

/// The column and row of each pixel that has this tint.
fn places(scenery: &Scenery, pose: Pose, tint: Tint) -> Vec<(i32, i32)> {
    let ink = INKS[tint.index()].1;
    let width = SIZE.width() as i32;
    let pixels = (0..).zip(picture(scenery, SIZE, pose));
    pixels.filter(|pixel| pixel.1 == ink).map(|(at, _)| (at % width, at / width)).collect()
}

#[test]
fn every_pixel_is_painted_at_any_size_and_pose() {
    let scenery = fixture::scenery();
    for size in [Size::new(1, 1), Size::new(2000, 3), Size::new(3, 1200), Size::new(80, 48), Size::MAX] {
        for pitch in [Angle::ZERO, Pose::HOME.pitch, Pose::MAX_PITCH] {
            for zoom in [Pose::MIN_ZOOM, Pose::MAX_ZOOM] {
                let pose = Pose { yaw: Angle::degrees(-77), pitch, zoom };
                assert!(!picture(&scenery, size, pose).contains(&Ink::CLEAR), "{size:?} {pose:?}");
            }
        }
    }
}

#[test]
fn layers_keep_their_shapes_and_part_as_the_camera_orbits() {
    let scenery = fixture::scenery();
    let [moon, window] = [MOON, WINDOW].map(|tint| {
        let [before, after] = [0, 8].map(|degrees| places(&scenery, turned(Angle::degrees(degrees)), tint));
        let moved = after[0].0 - before[0].0;
        assert!(before.iter().map(|&(x, y)| (x + moved, y)).eq(after));
        moved
    });
    // What is behind the hearth passes to the right, and the faster the farther it is.
    assert!(moon > window + 20 && window > 20, "{moon} {window}");
}

#[test]
fn there_is_no_seam_where_the_bearings_wrap() {
    let mut scenery = fixture::scenery();
    scenery.shift::<MOON_LAYER>(Shift { round: Angle::degrees(174), up: fx!(0) });
    let column = |step: i32| places(&scenery, turned(Angle::degrees(180) + Angle(step * 15)), MOON)[0].0;
    let columns: Vec<i32> = (-6..6).map(column).collect();
    assert!(columns.windows(2).all(|pair| (0..=1).contains(&(pair[1] - pair[0]))), "{columns:?}");
    assert!(columns[11] - columns[0] >= 7, "{columns:?}");
}

#[test]
fn the_panorama_rises_as_the_camera_looks_down() {
    let scenery = fixture::scenery();
    let row = |degrees| places(&scenery, Pose { pitch: Angle::degrees(degrees), ..Pose::HOME }, WINDOW)[0].1;
    assert!(row(5) > row(17) && row(17) > row(30));
}

#[test]
fn the_cliff_falls_from_the_near_edge_to_the_foot_of_the_picture() {
    let pose = Pose { pitch: Angle::degrees(4), zoom: Pose::MIN_ZOOM, ..Pose::HOME };
    let pixels = picture(&fixture::scenery(), SIZE, pose);
    let wall = |y: usize| pixels[y * 400..][..400].iter().filter(|&&ink| ink == Ink::new(Ramp::Floor, 1)).count();
    assert_eq!(wall(120), 0);
    assert!((320..380).contains(&wall(239)), "{}", wall(239));
}

#[test]
fn a_clear_tint_hides_its_silhouettes_and_only_a_real_change_calls_for_a_repaint() {
    let mut scenery = fixture::scenery();
    scenery.note_painted();
    scenery.set_ink(MOON, INKS[MOON.index()].1);
    assert!(!scenery.has_changed() && !places(&scenery, Pose::HOME, MOON).is_empty());
    scenery.set_ink(MOON, Ink::CLEAR);
    assert!(scenery.has_changed() && places(&scenery, Pose::HOME, MOON).is_empty());
}
