//! Paints the [`Ground`].

use super::ground::{Cliff, Ground};
use crate::num::{Angle, Fx, Vec3, reciprocal, sqrt};
use crate::picture::camera::{Eye, Stage, View};
use crate::picture::ink::Ink;
use crate::picture::light::Inks;
use crate::picture::screen::{Screen, Stamp, stroke, stroke_inline};
use crate::picture::shade::Shaded;
use crate::picture::surface::Surface;

/// In smaller pictures, joints would be all that there was of the floor.
const JOINTS_MIN_UNIT_PX: Fx = fx!(19);
const JOINT: usize = Surface::floor(0).index();
/// Rays that meet the floor further off than the reciprocal of this miss any ground.
const LEAST_PER_DEPTH: Fx = fx!(0.08);

fn has_joints(view: &View) -> bool {
    view.unit_px >= JOINTS_MIN_UNIT_PX
}

/// Paints it over what is there, with its rings round `pool`.
pub fn paint(ground: &Ground, pool: Vec3, view: &View, screen: &mut impl Screen, inks: &Shaded<Inks>) {
    discs(ground, pool, view, None, screen, inks);
    joints(ground, view, screen, inks);
}

/// Paints it, and the empty sky on every other pixel.
pub fn paint_in_the_night<S: Screen>(
    ground: &'static Ground,
    pool: Vec3,
    view: &View,
    screen: &mut S,
    inks: &Shaded<Inks>,
) {
    let paint_discs = |screen: &mut S| discs(ground, pool, view, Some(Ink::SKY), screen, inks);
    if inks.is_shaded() || pool != Vec3::ZERO {
        paint_discs(screen);
    } else {
        // They look the same from all round, so they stay as they are under the crank.
        let mut looks = [0; Surface::LEVELS as usize];
        for level in ground
            .rings
            .iter()
            .map(|ring| ring.level)
            .chain(ground.cliff.map(|cliff| cliff.level))
            .chain([0, ground.brink])
        {
            looks[usize::from(level)] = S::look(inks.on(0)[Surface::floor(level).index()]);
        }
        let Stage { size, centre, .. } = view.stage;
        let stamp = Stamp {
            subject: core::ptr::from_ref(ground).addr(),
            size,
            centre,
            pitch: view.pose.pitch,
            unit_px: view.unit_px,
            looks,
        };
        screen.recall(stamp, paint_discs);
    }
    joints(ground, view, screen, inks);
}

/// Half the width of a circle's chord in pixels, if it has one at this nearness, where a unit is `unit_px`.
#[inline(always)]
fn half_chord(radius: Fx, nearness: Fx, unit_px: Fx) -> Option<i32> {
    (nearness.abs() < radius)
        .then(|| ((sqrt(radius * radius - nearness * nearness) * unit_px).to_bits() + 0x8000) >> 16)
}

/// Half the width of each ring in pixels, along the top edge of row `y`.
#[inline(never)]
fn half_widths(ground: &Ground, eye: &Eye, per_height: Fx, y: i32) -> [i16; Ground::MAX_RINGS] {
    let rays = eye.rays(2 * y);
    let mut halves = [0; Ground::MAX_RINGS];
    let per_depth = rays.fall * per_height;
    if per_depth > LEAST_PER_DEPTH {
        let nearness = eye.nearness - reciprocal(per_depth) * rays.run;
        for (half, ring) in halves.iter_mut().zip(ground.rings) {
            let Some(pixels) = half_chord(ring.radius, nearness, eye.focal_px * per_depth) else { break };
            *half = pixels as i16;
        }
    }
    halves
}

/// Paints the sky if it is given one, then the cliff, then the rings.
#[inline(never)]
fn discs(ground: &Ground, pool: Vec3, view: &View, sky: Option<Ink>, screen: &mut impl Screen, inks: &Shaded<Inks>) {
    let pool = view.see(pool);
    let mut eye = Eye::new(view);
    eye.nearness -= pool.nearness;
    let size = view.stage.size;
    let width = size.width() as i32;
    let centre = view.pixel(&pool).0.round().to_num::<i32>().max(0).min(width);
    let per_height = reciprocal(eye.height);

    let mut upper = half_widths(ground, &eye, per_height, 0);
    for y in 0..size.height() {
        let lower = half_widths(ground, &eye, per_height, y as i32 + 1);
        let inks = inks.on(y);
        if let Some(sky) = sky {
            screen.fill(y, 0..size.width(), sky);
        }
        if let (Some(cliff), Some(edge)) = (ground.cliff, ground.rings.first())
            && let Some(half) = cliff_half_width(cliff, edge.radius, &eye, y as i32)
        {
            stroke(screen, size, centre - half..centre + half, y as i32, inks[Surface::floor(cliff.level).index()]);
        }
        // Painting each ring over the last is less work than finding what is left of it.
        let mut disc = |half_width: i32, ink: Ink| {
            screen.fill(y, (centre - half_width).max(0) as usize..(centre + half_width).min(width) as usize, ink);
        };
        let mut joint = Surface::floor(ground.brink).index();
        for ((&upper, &lower), ring) in upper.iter().zip(&lower).zip(ground.rings) {
            let mut half_width = i32::from(upper.max(lower));
            if half_width == 0 {
                break;
            }
            if ring.is_jointed && (has_joints(view) || joint != JOINT) {
                disc(half_width, inks[joint]);
                half_width = i32::from(upper.min(lower)).min(half_width - 1);
            }
            disc(half_width, inks[Surface::floor(ring.level).index()]);
            joint = JOINT;
        }
        upper = lower;
    }
}

/// Half the width of the cliff on row `y`. The row's rays cross its wall between two nearnesses, that of its top
/// and that of its foot, and it looks widest at whichever of those comes closest to its silhouette.
#[inline(never)]
fn cliff_half_width(cliff: Cliff, radius: Fx, eye: &Eye, y: i32) -> Option<i32> {
    let rays = eye.rays(2 * y + 1);
    if rays.fall < LEAST_PER_DEPTH * eye.height || rays.run < fx!(0.04) {
        return None;
    }
    let run_per_fall = rays.run * reciprocal(rays.fall);
    let top = eye.nearness - eye.height * run_per_fall;
    let foot = top - cliff.drop * run_per_fall;
    let silhouette = radius * radius * reciprocal(eye.nearness);
    let nearness = silhouette.max(foot).min(top);
    half_chord(radius, nearness, eye.focal_px * rays.run * reciprocal((eye.nearness - nearness).max(Fx::ONE)))
}

/// The joints that are straight.
#[inline(never)]
fn joints(ground: &Ground, view: &View, screen: &mut impl Screen, inks: &Shaded<Inks>) {
    if !has_joints(view) {
        return;
    }
    let hearth = view.turn(Vec3::UP * -view.target_y);
    for course in ground.courses {
        for stone in 0..course.stones {
            // Each course starts at its own bearing, so that the joints of two do not line up.
            let bearing = Angle(Angle::TURN.0 * stone / course.stones + 230 * course.stones);
            let outward = view.turn(Vec3::around(bearing, Fx::ONE, Fx::ZERO));
            joint([course.inner, course.outer].map(|radius| hearth + outward * radius), view, screen, inks);
        }
    }
    for line in ground.lines {
        joint(line.map(|end| hearth + view.turn(end)), view, screen, inks);
    }
}

/// A line between two points that are in the camera's terms.
#[inline(never)]
fn joint(ends: [Vec3; 2], view: &View, screen: &mut impl Screen, inks: &Shaded<Inks>) {
    let [a, b] = ends.map(|end| view.pixel(&view.project(end, Fx::ZERO)));
    let (top, bottom) = if a.1 < b.1 { (a, b) } else { (b, a) };
    let slope = (bottom.0 - top.0).saturating_mul(reciprocal((bottom.1 - top.1).max(fx!(0.1))));
    let last = bottom.1.to_num::<i32>();
    let mut x = top.0;
    let mut edge = top.0.wrapping_sub(slope * top.1.frac());
    for y in top.1.to_num::<i32>()..last + 1 {
        edge = edge.wrapping_add(slope);
        let next = if y == last { bottom.0 } else { edge };
        let left = x.min(next).to_num::<i32>();
        let right = x.max(next).to_num::<i32>();
        stroke_inline(screen, view.stage.size, left..right.max(left + 1), y, inks.on(y as usize)[JOINT]);
        x = next;
    }
}
