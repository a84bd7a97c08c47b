//! From a flat face to its sprite.

use super::{AMBIENT, FILL, FIRE_BANDS, Setting, Standing};
use crate::num::{Fx, Vec3};
use crate::picture::raster::model::{Face, normal};
use crate::picture::raster::quad::{Corner, Quad, twice_area};
use crate::picture::raster::shape::{Sides, Style};

/// The share of the lamp beside the camera that a face takes. With all of it, every face that looks at the camera
/// would be bright, and would change band as the camera went round.
const FILL_SHARE: Fx = fx!(0.5);

/// `None` if it is seen edge on, or from a side that it does not have.
#[inline(never)]
pub(super) fn sprite(face: &Face, style: &Style, standing: Standing, setting: &Setting) -> Option<Quad> {
    let view = setting.view;
    let mut points = [Vec3::ZERO; 4];
    let mut corners = [Corner::new((Fx::ZERO, Fx::ZERO), Fx::ZERO); 4];
    for ((&packed, point), corner) in face.corners.iter().zip(&mut points).zip(&mut corners) {
        *point = standing.place(packed);
        let seen = view.see(*point);
        *corner = Corner::new(view.pixel(&seen), seen.depth);
    }
    let side = match twice_area(&corners).signum() {
        1 => 1,
        -1 if face.sides == Sides::Both => -1,
        _ => return None,
    };
    let normal = view.turn(normal(&points));
    let gained = match setting.is_lit {
        true => Fx::from(face.firelight) * FIRE_BANDS + normal.dot(FILL) * FILL_SHARE,
        false => normal.dot(setting.moonlight),
    };
    let band = (AMBIENT + gained * side + Fx::from(style.tint)).to_num::<i32>().clamp(0, 3);
    Some(Quad::new(&corners, style.material.surface(band as u8)))
}
