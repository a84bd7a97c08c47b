use super::ray::{LIGHT, RING, TUBE};
use super::*;
use crate::noise::Rng;
use crate::picture::camera::{Pose, Stage};
use crate::picture::screen::Size;

/// The shade that a ray through a point of the picture's plane meets first, by marching in floating point.
fn reference(axis: Vec3, x: f64, y: f64) -> Option<f64> {
    let floats = |vector: Vec3| [vector.x, vector.y, vector.z].map(Fx::to_num::<f64>);
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let (axis, mut along) = (floats(axis), 0.7);
    while along < 1.3 {
        let point = [x * along, y * along, 7.0 - 7.0 * along];
        let level = [0, 1, 2].map(|part| point[part] - axis[part] * dot(point, axis));
        let offset = [0, 1, 2].map(|part| point[part] - level[part] * RING.to_num::<f64>() / dot(level, level).sqrt());
        let gap = dot(offset, offset).sqrt() - TUBE.to_num::<f64>();
        if gap < 1e-3 {
            let light = dot(offset, floats(LIGHT)) / TUBE.to_num::<f64>();
            return Some(((light + 0.488) * 14.0 / 3.0).clamp(0.5, 6.5) + 0.5);
        }
        along += gap / 7.3;
    }
    None
}

#[test]
fn at_any_size_it_matches_a_floating_point_torus_with_no_holes_and_no_far_wall() {
    let mut rng = Rng::new(1);
    for height in [12, 48, 80, 131, 240, 700].into_iter().cycle().take(24) {
        let stage = Stage {
            size: Size::new(2 * height, height),
            centre: (height as i32, height as i32 / 2),
            height: height as i32,
        };
        let view = View::new(stage, Pose { yaw: rng.angle(), ..Pose::HOME });
        let (torus, grid) = (Torus { angles: [(); 3].map(|()| rng.angle()), ..Torus::new() }, Grid::new(&view));
        let axis = torus.axis(&view);
        let mut tracer = Tracer::new(axis);
        let mut shades = vec![SKY; grid.columns.len()];
        let mut cells = Vec::new();
        for row in grid.rows.clone() {
            grid.trace_row(&mut tracer, row, &mut shades);
            cells.extend_from_slice(&shades);
        }

        let places = grid.rows.clone().flat_map(|row| grid.columns.clone().map(move |column| (column, row)));
        for ((column, row), cell) in places.zip(cells) {
            // Rays over the cell and a little round it.
            let scale = 1.0 / grid.cell.to_num::<f64>();
            let at = |step: i32| f64::from(step) * 0.35 - 0.2;
            let rays = (0..25).map(|ray| {
                reference(axis, (f64::from(column) + at(ray % 5)) / scale, -(f64::from(row) + at(ray / 5)) / scale)
            });
            let shades: Vec<f64> = rays.flatten().collect();
            let shade = f64::from(cell);
            match shades.len() {
                0 => assert_eq!(cell, 0, "outside, at {column},{row} of {height}"),
                25 => {
                    let is_near = shades.iter().any(|&other| other < shade + 1.2)
                        && shades.iter().any(|&other| other > shade - 1.2);
                    assert!(cell != 0 && is_near, "{shade} against {shades:?}, at {column},{row} of {height}");
                }
                _ => {}
            }
        }
    }
}
