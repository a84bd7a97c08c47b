//! The sky, and the floor: rings of flagstones in a pool of light.
//!
//! Everything else stands in front of them, so they skip the G-buffer and go straight to the screen.

use crate::camera::{Eye, Stage, View};
use crate::ink::Ink;
use crate::light::Inks;
use crate::num::{Angle, Fx, Vec3, reciprocal, sqrt};
use crate::screen::{Screen, Stamp, stroke_inline};
use crate::shade::Shaded;
use crate::surface::Surface;

/// Rings of light from the outside in: radius, level, and whether a joint runs round the outside.
const RINGS: [(Fx, u8, bool); 4] =
    [(fx!(2.75), 2, false), (fx!(2.42), 3, true), (fx!(2.06), 4, false), (fx!(1.72), 5, true)];
/// Courses of stones: how many, and their inner and outer radius.
const COURSES: [(i32, Fx, Fx); 2] = [(9, fx!(1.25), fx!(1.72)), (15, fx!(1.72), fx!(2.42))];
/// In smaller pictures, joints would be all that there was of the floor.
const JOINTS_MIN_UNIT_PX: Fx = fx!(19);
const JOINT: usize = Surface::floor(0).index();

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

/// Paints every pixel.
pub fn paint<S: Screen>(view: &View, is_paved: bool, screen: &mut S, inks: &Shaded<Inks>) {
    let has_joints = is_paved && view.unit_px >= JOINTS_MIN_UNIT_PX;
    if inks.is_shaded() {
        rings(view, has_joints, screen, inks);
    } else {
        // The rings look the same from all round, so they stay as they are under the crank.
        let look = |level: u8| S::look(inks.on(0)[JOINT + usize::from(level)]);
        let Stage { size, centre, .. } = view.stage;
        let (looks, joint) =
            (i32::from_le_bytes(RINGS.map(|ring| look(ring.1))), if has_joints { look(0).into() } else { -1 });
        let (size, centre) = ((size.width() << 16 | size.height()) as i32, centre.0 << 16 | centre.1);
        let stamp = Stamp([size, centre, view.pose.pitch.0, view.unit_px.to_bits(), looks, joint]);
        screen.recall(stamp, |screen| rings(view, has_joints, screen, inks));
    }
    if has_joints {
        joints(view, screen, inks);
    }
}

#[inline(never)]
fn rings(view: &View, has_joints: bool, screen: &mut impl Screen, inks: &Shaded<Inks>) {
    let (eye, size) = (Eye::new(view), view.stage.size);
    let (centre, width) = (view.stage.centre.0, size.width() as i32);
    let per_height = reciprocal(eye.height);

    let mut upper = half_widths(&eye, per_height, 0);
    for y in 0..size.height() {
        let (lower, inks) = (half_widths(&eye, per_height, y as i32 + 1), inks.on(y));
        // Painting each ring over the last is less work than finding what is left of it.
        let mut disc = |half_width: i32, ink: Ink| {
            screen.fill(y, (centre - half_width).max(0) as usize..(centre + half_width).min(width) as usize, ink);
        };
        disc(width, Ink::SKY);
        for ((&upper, &lower), &(_, level, is_jointed)) in upper.iter().zip(&lower).zip(&RINGS) {
            let mut half_width = upper.max(lower);
            if half_width == 0 {
                break;
            }
            if is_jointed && has_joints {
                disc(half_width, inks[JOINT]);
                half_width = upper.min(lower).min(half_width - 1);
            }
            disc(half_width, inks[JOINT + usize::from(level)]);
        }
        upper = lower;
    }
}

/// The joints that run outward. They are what makes the orbit read as 3D.
#[inline(never)]
fn joints(view: &View, screen: &mut impl Screen, inks: &Shaded<Inks>) {
    let hearth = view.turn(Vec3::UP * -view.target_y);
    for (stones, inner, outer) in COURSES {
        for stone in 0..stones {
            let outward =
                view.turn(Vec3::around(Angle(Angle::TURN.0 * stone / stones + 230 * stones), Fx::ONE, Fx::ZERO));
            let end = |radius: Fx| view.pixel(&view.project(hearth + outward * radius, Fx::ZERO));
            let (a, b) = (end(inner), end(outer));
            let (top, bottom) = if a.1 < b.1 { (a, b) } else { (b, a) };
            let slope = (bottom.0 - top.0) * reciprocal((bottom.1 - top.1).max(fx!(0.1)));
            let (first, last) = (top.1.to_num::<i32>(), bottom.1.to_num::<i32>());
            let (mut x, mut edge) = (top.0, top.0 - slope * top.1.frac());
            for y in first..last + 1 {
                edge += slope;
                let next = if y == last { bottom.0 } else { edge };
                let (left, right) = (x.min(next).to_num::<i32>(), x.max(next).to_num::<i32>());
                stroke_inline(screen, view.stage.size, left..right.max(left + 1), y, inks.on(y as usize)[JOINT]);
                x = next;
            }
        }
    }
}
