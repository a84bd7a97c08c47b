//! From a model's parts to sprites: which of them show, how high they stand, and the light that falls on each.

mod face;
mod rod;

use super::model::{Geometry, Model};
use super::shape::Style;
use super::sprite::{Kind, Sprite};
use crate::num::{Angle, Fx, Packed, Vec3, mix};
use crate::picture::camera::View;

/// Bands of light: what every surface gets, and what it gains by facing each lamp.
const AMBIENT: Fx = fx!(1.25);
const FIRE_BANDS: Fx = fx!(1.9);
const MOON: Vec3 = vec3!(-1.0, 1.25, 0.3);
/// A weak lamp beside the camera, without which the fire would backlight every face.
const FILL: Vec3 = vec3!(-0.45, 0.45, 1.55);
/// The fire never takes away all of that, or a sword seen from above would be lost against the floor.
const LEAST_FILL: Fx = fx!(0.6);
const MOONLIT_FILL: Vec3 = vec3!(-0.5, 0, 1.0);

/// What sinks stands whole until the camera is this near to its bearing,
const SINKS_FROM: Angle = Angle::degrees(80);
/// and from this near keeps only a share of its height.
const SUNK_FROM: Angle = Angle::degrees(35);
const STUMP: Fx = fx!(0.12);

/// What all the parts of one picture are seen by.
struct Setting<'a> {
    view: &'a View,
    /// Whether by the fire's light, or the moon's.
    is_lit: bool,
    /// In the camera's terms, and in bands.
    moonlight: Vec3,
}

/// Projects every part that shows.
#[inline(never)]
pub fn project(model: &Model, is_lit: bool, view: &View, mut keep: impl FnMut(Sprite)) {
    let setting = Setting { view, is_lit, moonlight: view.turn(MOON) + MOONLIT_FILL };
    let unit_px = view.unit_px.to_num::<i32>().min(i32::from(u8::MAX) - 1) as u8;
    for part in &model.parts {
        let style = &part.style;
        if !(style.min_unit_px..style.max_unit_px).contains(&unit_px) {
            continue;
        }
        let standing = Standing::of(style, view.pose.yaw);
        let kind = match &part.geometry {
            Geometry::Rod(rod) => rod::sprite(rod, style, standing, &setting).map(Kind::Swept),
            Geometry::Face(face) => face::sprite(face, style, standing, &setting).map(Kind::Quad),
        };
        if let Some(kind) = kind {
            keep(Sprite(kind));
        }
    }
}

/// The share of its height that a part has. Scaling heights, unlike cutting them off, leaves a quad flat.
#[derive(Clone, Copy)]
struct Standing(Fx);

impl Standing {
    #[inline(always)]
    fn of(style: &Style, yaw: Angle) -> Self {
        style.sinks_at.map_or(Self(Fx::ONE), |bearing| Self::when_off_by(yaw - Angle::turns(bearing.into())))
    }

    /// When the camera is this far round from the part's bearing.
    #[inline(never)]
    fn when_off_by(angle: Angle) -> Self {
        let either_way = i32::from(angle.0 as i16).abs();
        let past_sunk = either_way.clamp(SUNK_FROM.0, SINKS_FROM.0) - SUNK_FROM.0;
        let risen = Fx::from_num(past_sunk) / (SINKS_FROM.0 - SUNK_FROM.0);
        let eased = risen * risen * (fx!(3) - risen * 2);
        Self(mix(STUMP, Fx::ONE, eased))
    }

    /// Where one of the part's points is now.
    #[inline(always)]
    fn place(self, point: Packed) -> Vec3 {
        let point = Vec3::from(point);
        Vec3 { y: point.y * self.0, ..point }
    }
}
