use super::*;

const DARK: Material = Material::dark(0);

fn art(picture: &[u8], size: Size) -> Vec<String> {
    let mark = |&surface: &u8| match Surface(surface) {
        surface if surface.is_edge() => '#',
        surface if surface.is_solid() => char::from(b'1' + surface.band()),
        _ => '.',
    };
    picture.chunks(size.width()).map(|row| row.iter().map(mark).collect()).collect()
}

fn cube(centre: Vec3, half: Fx) -> Vec<Shape> {
    Shape::cuboid(centre, [vec3!(1, 0, 0) * half, Vec3::UP * half, vec3!(0, 0, 1) * half], BONE).collect()
}

#[test]
fn a_box_and_a_cone_are_flat_lit_and_outlined() {
    let size = Size::new(48, 20);
    let mut shapes = cube(vec3!(-1.2, 0.5, -0.7), fx!(0.5));
    shapes.extend(Shape::cone(vec3!(1.2, 1.7, 0), vec3!(1.2, 0.2, 0), fx!(0.8), 5, Angle::ZERO, DARK));
    let pose = Pose { yaw: Angle::degrees(20), pitch: Angle::degrees(25), zoom: fx!(1.3) };
    let rows = art(&surfaces(&shapes, size, pose, 1), size);
    #[rustfmt::skip]
    assert_eq!(rows, [
        "................................................",
        "................................................",
        "................................................",
        "................................................",
        "...............#######..........................",
        ".............##2222222#...........#.............",
        "............#222222223#..........#1#............",
        "............#333222233#.........#31#............",
        "............#333333333#........#3311#...........",
        "............#333333333#........#3311#...........",
        "............#333333333#.......#33311#...........",
        "............#333333333#......#3331111#..........",
        "............#333333333#......#3331111#..........",
        "............#33333333#......#33331111#..........",
        ".............#####33#......#3333311111#.........",
        "..................##.......#3333311111#.........",
        "..........................#333333111111#........",
        "...........................#33331111111#........",
        "............................#3331111111#........",
        ".............................#3311111##.........",
    ], "\n{}", rows.join("\n"));
}

/// The plain rule: a convex solid has no gap in any row, and an outline on just the pixels that are next to it.
#[test]
fn faces_meet_with_no_line_or_crack() {
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let size =
            if seed % 30 == 0 { Size::MAX } else { [SIZE, Size::new(400, 240), Size::new(40, 30)][seed as usize % 3] };
        let foot =
            Vec3::around(Angle::turns(rng.between(Fx::ZERO, Fx::ONE)), rng.between(Fx::ZERO, fx!(3.5)), Fx::ZERO);
        let half = rng.between(fx!(0.3), fx!(1.2));
        let shapes = match seed % 4 {
            0 => Shape::cone(foot + Vec3::UP * fx!(3), foot, half, 7, Angle::ZERO, BONE).collect(),
            _ => cube(foot + Vec3::UP * half, half),
        };
        let pose = Pose {
            yaw: Angle::turns(rng.between(Fx::ZERO, Fx::ONE)),
            pitch: Pose::MAX_PITCH * rng.between(fx!(-0.2), fx!(1.2)).clamp(Fx::ZERO, Fx::ONE),
            zoom: rng.between(Pose::MIN_ZOOM, fx!(2)).min(Pose::MAX_ZOOM),
        };
        let picture = surfaces(&shapes, size, pose, 1);
        let alone: Vec<_> = shapes.iter().map(|&shape| surfaces(&[shape], size, pose, 1)).collect();
        let is_inside = |at: usize| alone.iter().any(|picture| is_bone(picture[at]));
        let width = size.width();
        for at in (width..picture.len() - width).filter(|at| (1..width - 1).contains(&(at % width))) {
            let place = (seed, at % width, at / width);
            assert_eq!(is_bone(picture[at]), is_inside(at), "a line at {place:?}");
            if !is_inside(at) {
                let beside = [at - 1, at + 1, at - width, at + width].map(is_inside);
                assert!(beside != [true; 4], "a crack at {place:?}");
                assert!(!beside.contains(&true) || Surface(picture[at]).is_edge(), "no outline at {place:?}");
            }
        }
    }
}

/// A wall that runs far into the picture is cut by a level sheet just where perspective puts their meeting.
#[test]
fn depth_is_true_across_a_large_quad() {
    let wall = [vec3!(1, 0, 3.3), vec3!(-1, 0, -3.3), vec3!(-1, 2, -3.3), vec3!(1, 2, 3.3)];
    let sheet = [vec3!(-3, 1, 3), vec3!(3, 1, 3), vec3!(3, 1, -3), vec3!(-3, 1, -3)];
    for (size, pitch) in [(Size::new(400, 240), 17), (Size::MAX, 17), (Size::MAX, 70)] {
        let pose = Pose { yaw: Angle::degrees(-25), pitch: Angle::degrees(pitch), zoom: Pose::MAX_ZOOM };
        let picture = surfaces(&[Shape::quad(wall, BONE), Shape::quad(sheet, DARK)], size, pose, 1);
        let centre = (size.width() as i32 / 2, size.height() as i32 / 2);
        let view = View::new(Stage { size, centre, height: size.height() as i32 }, pose);
        for step in -3..=3 {
            let (x, y) = view.pixel(&view.see(vec3!(0.1, 0, 0.33) * Fx::from_num(step) + Vec3::UP));
            let shows_wall = |down: isize| {
                is_bone(picture[y.to_num::<usize>().saturating_add_signed(down) * size.width() + x.to_num::<usize>()])
            };
            assert!(shows_wall(-6) && !shows_wall(6), "{size:?} at pitch {pitch}, step {step}");
        }
    }
}

#[test]
fn a_quad_takes_markings_and_shows_only_the_sides_that_it_has() {
    let quad = Shape::quad([vec3!(-1, 0, 0), vec3!(1, 0, 0), vec3!(1, 2, 0), vec3!(-1, 2, 0)], DARK);
    let spot = Shape::ball(Vec3::UP, fx!(0.2), BONE).marking(vec3!(0, 0, 1));
    assert!(is_bone(surfaces(&[quad, spot], SIZE, Pose::HOME, 1)[45 * 120 + 60]));
    let shows = |shape: Shape, yaw: i32| {
        let pose = Pose { yaw: Angle::degrees(yaw), ..Pose::HOME };
        surfaces(&[shape], SIZE, pose, 1).iter().any(|&surface| Surface(surface).is_solid())
    };
    assert!(shows(quad, 180) && shows(quad.one_sided(), 0) && !shows(quad.one_sided(), 180));
}

#[test]
fn a_far_column_keeps_its_place_in_the_largest_picture() {
    let size = Size::MAX;
    for pitch in [0, 35, 70] {
        for yaw in (0..360).step_by(45) {
            let pose = Pose { yaw: Angle::degrees(yaw), pitch: Angle::degrees(pitch), zoom: Pose::MAX_ZOOM };
            let foot = vec3!(0, 0, 3.5);
            let picture = surfaces(&[Shape::capsule(foot, foot + Vec3::UP * fx!(3), fx!(0.25), BONE)], size, pose, 1);
            let view = View::new(Stage { size, centre: (1000, 600), height: 1200 }, pose);
            for step in 0..=12 {
                let (x, y) = view.pixel(&view.see(foot + Vec3::UP * (fx!(0.25) * step)));
                if (0..2000).contains(&x.to_num::<i32>()) && (0..1200).contains(&y.to_num::<i32>()) {
                    assert!(is_bone(picture[y.to_num::<usize>() * 2000 + x.to_num::<usize>()]), "{pose:?}");
                }
            }
        }
    }
}

#[test]
fn what_sinks_does_so_smoothly_and_only_near_its_bearing() {
    let post = Shape::capsule(Vec3::ZERO, Vec3::UP * fx!(2), fx!(0.05), BONE);
    let height = |shape: Shape, yaw: i32| {
        let picture = surfaces(&[shape], SIZE, Pose { yaw: Angle::degrees(yaw), ..Pose::HOME }, 1);
        picture.chunks(SIZE.width()).filter(|row| row.iter().copied().any(is_bone)).count()
    };
    let heights: Vec<_> = (0..=360).map(|yaw| height(post.sinking(Angle::degrees(-90)), yaw)).collect();
    assert_eq!(heights[90], height(post, 90));
    assert!(heights[270] < heights[90] / 5);
    assert!(heights.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 3));
}

#[test]
fn a_face_is_lit_from_where_the_model_says() {
    let firelight = |light: Vec3| {
        let mut model = Model::new();
        model.light_from(light);
        model.add(Shape::quad([vec3!(-1, 2, 1), vec3!(1, 2, 1), vec3!(1, 2, -1), vec3!(-1, 2, -1)], BONE));
        let model::Geometry::Face(face) = model.parts[0].geometry else { panic!("a quad is a face") };
        face.firelight
    };
    assert!(firelight(vec3!(0, 3, 0)) > 0.9 && firelight(vec3!(0, 1, 0)) < -0.9);
}
