use super::*;
use crate::noise::Rng;
use crate::num::{Angle, Fx, Vec3};
use crate::picture::camera::{Pose, Stage};
use crate::picture::ink::Ink;
use crate::picture::screen::{Plane, Size};
use crate::picture::shade::Shade;
use crate::picture::surface::Material;

const BONE: Material = Material::pale(0);
const SIZE: Size = Size::new(120, 90);
const NO_MOUND: Mound = Mound { radius: fx!(0.02), height: fx!(0.01) };

/// The surface of each pixel after drawing this many times. After a few times it is from kept runs.
fn surfaces(shapes: &[Shape], size: Size, pose: Pose, times: usize) -> Vec<u8> {
    let mut model = Model::new();
    shapes.iter().for_each(|&shape| model.add(shape));
    let stage =
        Stage { size, centre: (size.width() as i32 / 2, size.height() as i32 / 2), height: size.height() as i32 };
    let mut inks: Inks = core::array::from_fn(|surface| Ink(surface as u8));
    (inks[0], inks[Surface::BARE.index()]) = (Ink::CLEAR, Ink::CLEAR);
    let mut memory = Memory { row: &mut vec![0; Memory::row_len(size)], store: &mut vec![0; Memory::store_len(size)] };
    let (mut rasterizer, mut pixels) = (Rasterizer::new(), vec![Ink::SKY; size.width() * size.height()]);
    for _ in 0..times {
        let mut plane = Plane { pixels: &mut pixels, width: size.width() };
        let subject = Subject { model: &model, mound: NO_MOUND, is_lit: true, flames: Area::default() };
        let view = rasterizer.choose(&subject, &View::new(stage, pose), &mut memory);
        rasterizer.paint(&subject, &view, &mut memory, &mut plane, &Shade::default().over(inks));
    }
    pixels.iter().map(|ink| ink.0).collect()
}

fn is_bone(surface: u8) -> bool {
    surface & !3 == BONE.surface(0).0
}

#[test]
fn a_ball_is_banded_and_outlined() {
    let size = Size::new(16, 12);
    let picture = surfaces(
        &[Shape::ball(vec3!(0, 0.95, 0), fx!(0.7), BONE).tinted(fx!(0.3))],
        size,
        Pose { zoom: fx!(1.5), ..Pose::HOME },
        1,
    );
    let mark = |&surface: &u8| match surface {
        _ if is_bone(surface) => char::from(b'1' + Surface(surface).band()),
        _ if surface == Ink::OUTLINE.0 => '#',
        _ => '.',
    };
    let rows: Vec<String> = picture.chunks(16).map(|row| row.iter().map(mark).collect()).collect();
    #[rustfmt::skip]
    assert_eq!(rows, [
        "................",
        "......####......",
        ".....#3333#.....",
        "....#333333#....",
        "...#33443332#...",
        "...#33443332#...",
        "...#33333332#...",
        "...#33333322#...",
        "....#333322#....",
        ".....#2222#.....",
        "......####......",
        "................",
    ]);
}

/// Rods and balls on planes of their own, in order from the eye.
fn scattered(rng: &mut Rng) -> Vec<Shape> {
    let layer = |index: i32| {
        let mut place = || Vec3 { z: fx!(1.5) - fx!(0.75) * index, ..rng.jitter(fx!(0.6)) + Vec3::UP };
        let (from, to) = (place(), place());
        Shape::capsule(from, if index % 2 == 0 { to } else { from }, rng.between(fx!(0.01), fx!(0.25)), BONE)
    };
    (0..5).map(layer).collect()
}

#[test]
fn outlines_follow_the_plain_rule() {
    let pose = Pose { pitch: Angle::ZERO, ..Pose::HOME };
    for seed in 0..40 {
        let shapes = scattered(&mut Rng::new(seed));
        let alone: Vec<_> = shapes.iter().map(|&shape| surfaces(&[shape], SIZE, pose, 1)).collect();
        let nearest = |at: usize| alone.iter().position(|picture| is_bone(picture[at])).unwrap_or(usize::MAX);
        let (picture, width) = (surfaces(&shapes, SIZE, pose, 1), SIZE.width());
        for at in (width..picture.len() - width).filter(|at| (1..width - 1).contains(&(at % width))) {
            let has_nearer_neighbour =
                [at - 1, at + 1, at - width, at + width].iter().any(|&other| nearest(other) < nearest(at));
            assert_eq!(
                picture[at] == Ink::OUTLINE.0,
                has_nearer_neighbour,
                "seed {seed} at {},{}",
                at % width,
                at / width
            );
        }
    }
}

#[test]
fn kept_runs_paint_what_the_g_buffer_did() {
    let (shapes, size) = (scattered(&mut Rng::new(1)), Size::new(900, 700));
    assert!(surfaces(&shapes, size, Pose::HOME, 1) == surfaces(&shapes, size, Pose::HOME, 12));
}

#[test]
fn a_shape_thinner_than_a_pixel_never_vanishes() {
    let wire = Shape::capsule(vec3!(0.5, 0.6, 0), vec3!(0.5, 1.6, 0), Fx::DELTA, BONE);
    for degrees in 0..360 {
        let picture = surfaces(&[wire], SIZE, Pose { yaw: Angle::degrees(degrees), ..Pose::HOME }, 1);
        assert!(picture.chunks(SIZE.width()).filter(|row| row.iter().copied().any(is_bone)).count() >= 24, "{degrees}");
    }
}

mod quads;
mod ring;
mod solids;
