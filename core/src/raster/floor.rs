//! The sky, and the floor: rings of flagstones in a pool of light.
//!
//! Everything else stands in front of them, so they skip the G-buffer and go straight to the screen.
//! A row crosses each ring at two points, which is cheaper to work out again than to keep.

use crate::camera::{Eye, View};
use crate::ink::Ink;
use crate::light::{Inks, Material};
use crate::num::{Angle, Fx, Vec3, reciprocal, sqrt};
use crate::screen::{Run, Screen, stroke};
use core::ops::Range;

/// Rings of light from the outside in: radius, level, and whether a joint runs round the outside.
const RINGS: [(Fx, u8, bool); 4] =
    [(fx!(2.75), 2, false), (fx!(2.42), 3, true), (fx!(2.06), 4, false), (fx!(1.72), 5, true)];
/// The most runs on one side of a row: the sky, the rings but the last, and two joints.
const HALF_RUNS: usize = RINGS.len() + 2;
/// Courses of stones: how many, and their inner and outer radius.
const COURSES: [(i32, Fx, Fx); 2] = [(9, fx!(1.25), fx!(1.72)), (15, fx!(1.72), fx!(2.42))];
/// In smaller pictures, joints would be all that there was of the floor.
const JOINTS_MIN_UNIT_PX: Fx = fx!(19);
const JOINT: usize = Material::Floor.surface(0) as usize;

/// Half the width of each ring in pixels, along the top edge of row `y`.
#[inline(never)]
fn half_widths(eye: &Eye, per_height: Fx, y: i32) -> [i32; RINGS.len()] {
    let rays = eye.rays(2 * y);
    let mut halves = [0; RINGS.len()];
    let per_depth = rays.fall * per_height;
    if per_depth > fx!(0.08) {
        let nearness = eye.nearness - reciprocal(per_depth) * rays.run;
        let unit_px = eye.focal_px * per_depth;
        for (half, (radius, ..)) in halves.iter_mut().zip(&RINGS) {
            if nearness.abs() >= *radius {
                break;
            }
            *half = ((sqrt(radius * radius - nearness * nearness) * unit_px).to_bits() + 0x8000) >> 16;
        }
    }
    halves
}

/// Paints every pixel of some rows, in the inks that `inks` gives for each row.
#[inline(never)]
pub fn paint<'t>(
    view: &View,
    is_paved: bool,
    rows: Range<usize>,
    screen: &mut impl Screen,
    inks: impl Fn(usize) -> &'t Inks,
) {
    let (eye, size) = (Eye::new(view), view.stage.size);
    let (centre, width) = (view.stage.centre.0, size.width() as i32);
    let per_height = reciprocal(eye.height);
    let has_joints = is_paved && view.unit_px >= JOINTS_MIN_UNIT_PX;

    let mut upper = half_widths(&eye, per_height, rows.start as i32);
    // A row's runs, filled from both ends toward the middle.
    let mut runs = [Run { length: 0, ink: Ink::SKY }; 2 * HALF_RUNS + 1];
    for y in rows.clone() {
        let (lower, inks) = (half_widths(&eye, per_height, y as i32 + 1), inks(y));
        let (mut left, mut right, mut ink, mut count) = (0, width, Ink::SKY, 0);
        let mut begin = |half_width: i32, next: Ink| {
            let inner = ((centre - half_width).max(0), (centre + half_width).min(width));
            runs[count] = Run { length: (inner.0 - left) as u16, ink };
            runs[2 * HALF_RUNS - count] = Run { length: (right - inner.1) as u16, ink };
            (left, right, ink, count) = (inner.0, inner.1, next, count + 1);
        };
        let mut limit = i32::MAX;
        for ((&upper, &lower), &(_, level, is_jointed)) in upper.iter().zip(&lower).zip(&RINGS) {
            let mut from = upper.max(lower).min(limit);
            if from == 0 {
                break;
            }
            if is_jointed && has_joints {
                begin(from, inks[JOINT]);
                from = upper.min(lower).min(from - 1);
            }
            begin(from, inks[JOINT + usize::from(level)]);
            limit = from;
        }
        runs[count] = Run { length: (right - left) as u16, ink };
        for index in 1..=count {
            runs[count + index] = runs[2 * HALF_RUNS - count + index];
        }
        screen.paint(0, y, runs[..=2 * count].iter().copied());
        upper = lower;
    }
    if has_joints {
        joints(view, rows.start as i32..rows.end as i32, screen, &inks);
    }
}

/// The joints that run outward. They are what makes the orbit read as 3D.
#[inline(never)]
fn joints<'t>(view: &View, rows: Range<i32>, screen: &mut impl Screen, inks: &impl Fn(usize) -> &'t Inks) {
    let hearth = view.turn(Vec3::UP * -view.target_y);
    for (stones, inner, outer) in COURSES {
        for stone in 0..stones {
            let outward =
                view.turn(Vec3::around(Angle(Angle::TURN.0 * stone / stones + 230 * stones), Fx::ONE, Fx::ZERO));
            let end = |radius: Fx| view.pixel(&view.project(hearth + outward * radius, Fx::ZERO));
            let (a, b) = (end(inner), end(outer));
            let (top, bottom) = if a.1 < b.1 { (a, b) } else { (b, a) };
            let slope = (bottom.0 - top.0) * reciprocal((bottom.1 - top.1).max(fx!(0.1)));
            let mut x = top.0;
            for y in top.1.to_num::<i32>()..bottom.1.to_num::<i32>() + 1 {
                let next = top.0 + slope * (Fx::from_num(y + 1).min(bottom.1) - top.1);
                let (left, right) = (x.min(next).to_num::<i32>(), x.max(next).to_num::<i32>());
                if rows.contains(&y) {
                    stroke(screen, view.stage.size, left..right.max(left + 1), y, inks(y as usize)[JOINT]);
                }
                x = next;
            }
        }
    }
}
