//! The floor: rings of flagstones in a pool of light.
//!
//! A row of pixels crosses the floor in a straight line, so the floor is drawn by where that line meets
//! each ring and each joint. Joints come out one clean pixel wide at any size and angle.

use super::Eye;
use super::gbuffer::{Span, depth_bits};
use crate::light::Material;
use crate::num::{Angle, Fx, reciprocal, sqrt};

/// A ring of even light.
struct Ring {
    radius: Fx,
    level: u8,
    /// The course of stones that it belongs to. A joint runs between courses.
    course: usize,
}

/// From the outside in.
const RINGS: [Ring; 6] = [
    Ring { radius: fx!(3.15), level: 1, course: 0 },
    Ring { radius: fx!(2.75), level: 2, course: 0 },
    Ring { radius: fx!(2.42), level: 3, course: 1 },
    Ring { radius: fx!(2.08), level: 4, course: 1 },
    Ring { radius: fx!(1.78), level: 5, course: 2 },
    Ring { radius: fx!(1.52), level: 6, course: 2 },
];
/// Stones in half of each course.
const STONES: [usize; 3] = [10, 8, 7];
/// A bit for each stone of each course: set for those that are a shade darker.
const DARKER: [u32; 3] = [0x5_2C93, 0x4A25, 0x0912];
/// In smaller pictures, joints would be all that there was of the floor.
const JOINTS_MIN_UNIT_PX: Fx = fx!(19);

/// Where an edge of a row meets the floor.
#[derive(Clone, Copy, Default)]
struct Line {
    depth: Fx,
    /// Its nearness, measured in the pixels of this line.
    near_px: Fx,
    /// Half of each ring's width, in whole pixels.
    half_widths: [i16; RINGS.len()],
}

pub struct Floor {
    /// For each course, the joints on the near half from left to right, as x for each unit of nearness.
    joints: [[Fx; STONES[0]]; 3],
    /// Which stone lies left of the first of those joints.
    first_stone: [usize; 3],
    per_eye_height: Fx,
    upper: Line,
}

impl Floor {
    #[inline(never)]
    pub fn new(eye: &Eye) -> Self {
        let mut floor = Self {
            joints: Default::default(),
            first_stone: [0; 3],
            per_eye_height: reciprocal(eye.height),
            upper: Line::default(),
        };
        for (course, stones) in STONES.into_iter().enumerate() {
            let pitch = Angle::TURN.0 / 2 / stones as i32;
            let turned = (eye.view.pose.yaw + Angle(2100 * course as i32 + 900)).0 & 0xFFFF;
            floor.first_stone[course] = (turned / pitch) as usize;
            for (index, joint) in floor.joints[course].iter_mut().take(stones).enumerate() {
                let bearing = Angle((index as i32 + 1) * pitch - turned % pitch) - Angle::QUARTER;
                *joint = bearing.sin() * reciprocal(bearing.cos().max(fx!(0.01)));
            }
        }
        floor.upper = floor.line(eye, 0);
        floor
    }

    #[inline(never)]
    fn line(&self, eye: &Eye, y: i32) -> Line {
        let rays = eye.rays(2 * y);
        let mut line = Line::default();
        let per_depth = rays.fall * self.per_eye_height;
        if per_depth > fx!(0.08) {
            line.depth = reciprocal(per_depth);
            let nearness = eye.nearness - line.depth * rays.run;
            let unit_px = eye.focal_px * per_depth;
            line.near_px = nearness * unit_px;
            for (half_width, ring) in line.half_widths.iter_mut().zip(&RINGS) {
                let half = sqrt(ring.radius * ring.radius - nearness * nearness) * unit_px;
                *half_width = ((half.to_bits() + 0x8000) >> 16) as i16;
            }
        }
        line
    }

    /// Draws row `y`, and returns the columns that it covered. Rows must come in order.
    pub fn draw(&mut self, eye: &Eye, y: i32, row: &mut [u32]) -> Span {
        let lower = self.line(eye, y + 1);
        let upper = core::mem::replace(&mut self.upper, lower);
        let (centre, width) = (eye.view.stage.centre.0, row.len() as i32);
        let outer = |ring: usize| i32::from(upper.half_widths[ring].max(lower.half_widths[ring]));
        if outer(0) == 0 || upper.depth == 0 {
            return Span::NONE;
        }
        let joint = depth_bits((upper.depth + lower.depth) / 2) & super::gbuffer::DEPTH
            | u32::from(Material::Floor.surface(0));
        let has_joints = eye.view.unit_px >= JOINTS_MIN_UNIT_PX;
        let is_far = upper.near_px + lower.near_px < 0;
        let near_px = if is_far { [-upper.near_px, -lower.near_px] } else { [upper.near_px, lower.near_px] };

        for (index, ring) in RINGS.iter().enumerate() {
            let mut edge = outer(index);
            let inner = if index + 1 < RINGS.len() { outer(index + 1) } else { 0 };
            let stones = STONES[ring.course];
            // The far half is the near half turned round, so it is the same walk from right to left.
            let mut fill = |from: i32, to: i32, pixel: u32| {
                let (from, to) = if is_far { (-to, -from) } else { (from, to) };
                fill(Span::new(centre + from, centre + to), row, pixel);
            };
            if has_joints && edge > 0 && index > 0 && RINGS[index - 1].course != ring.course {
                let within = i32::from(upper.half_widths[index].min(lower.half_widths[index])).min(edge - 1);
                fill(-edge, -within, joint);
                fill(within, edge, joint);
                edge = within;
            }

            let mut stone = self.first_stone[ring.course] + if is_far { stones } else { 0 };
            let mut joints = self.joints[ring.course].iter().take(stones);
            let mut x = -edge;
            while x < edge {
                let [start, end] = joints.next().map_or([edge; 2], |slope| {
                    let [a, b] = near_px.map(|near| ((slope.to_bits() >> 8) * (near.to_bits() >> 14) + 512) >> 10);
                    [a.min(b), a.max(b).max(a.min(b) + 1)]
                });
                let darker = DARKER[ring.course] >> (stone % (2 * stones)) & 1;
                let face = joint + u32::from(ring.level) - darker;
                for (to, pixel) in [(start, face), (end, if has_joints { joint } else { face })] {
                    let to = to.min(edge);
                    // Inner rings will cover the middle.
                    if x < to && (x < -inner || to > inner) {
                        fill(if x >= -inner { x.max(inner) } else { x }, if to <= inner { to.min(-inner) } else { to }, pixel);
                    }
                    x = x.max(to);
                }
                stone += 1;
            }
        }
        Span::new(centre - outer(0), centre + outer(0)).within(width)
    }
}

#[inline(never)]
fn fill(span: Span, row: &mut [u32], pixel: u32) {
    span.within(row.len() as i32).of(row).fill(pixel);
}
