//! From a ball or a disc, swept along a line, to its sprite.

use super::{AMBIENT, FILL, FIRE_BANDS, LEAST_FILL, Setting, Standing};
use crate::num::{Fx, Vec3, Xy, narrow, reciprocal, sqrt};
use crate::picture::camera::{Seen, View};
use crate::picture::raster::gbuffer::PADDING;
use crate::picture::raster::model::Rod;
use crate::picture::raster::shape::{Role, Section, Style};
use crate::picture::raster::swept::{Bands, Bulge, EIGHTHS, PerPixel, Pixels, Profile, Shading, Swept, Tag};
use fixed::types::{I2F14, U1F7, U4F12};

/// No shape is thinner than a pixel, or it would come and go as it moved.
const MIN_RADIUS_PX: Fx = fx!(0.56);
/// Added to a length so that it is rounded to the nearest eighth of a pixel.
const ROUNDING_PX: Fx = fx!(0.06);
/// The parabola `1 - BULGE × r²` stands in for the height of a ball, `√(1 - r²)`.
const BULGE: Fx = fx!(0.68);
/// A marking whose normal has turned this far from the eye is hidden behind its own solid.
const FACING_AWAY: Fx = fx!(-0.3);
/// A disc is never seen quite edge on, which keeps its ellipse's lean within what a sprite holds.
const MIN_FACING: Fx = fx!(0.14);

/// `None` if it does not show in this light, or faces away.
#[inline(always)]
pub(super) fn sprite(rod: &Rod, style: &Style, standing: Standing, setting: &Setting) -> Option<Swept> {
    let view = setting.view;
    let light = light(rod, setting)?;
    let from = view.see(standing.place(rod.from));
    let to = if rod.to == rod.from { from } else { view.see(standing.place(rod.to)) };
    if matches!(rod.section, Section::CutEnd(_)) && to.depth >= from.depth {
        return None;
    }
    let axis = Axis::between(&from, &to, view);
    let ellipse = Ellipse::of(rod.section, &axis, view);

    let radius = Fx::from(rod.radius);
    let radius_px = (radius * axis.unit_px).max(MIN_RADIUS_PX);
    let per_radius = reciprocal(radius_px);
    let half_height = (radius_px * ellipse.height).max(MIN_RADIUS_PX);
    let per_half_height = reciprocal(half_height);
    // A disc's sides are a whole radius from its axis, however it is tilted.
    let is_disc = !matches!(rod.section, Section::Ball(_));
    let side_height = if is_disc { radius_px } else { half_height };
    let per_side_height = if is_disc { per_radius } else { per_half_height };
    let tangent = if is_disc { axis.along } else { axis.tangent_to_ball(ellipse.height) };

    // A rod is shaded by the distance from its axis, and a stub as a ball.
    let (profile, across, light_per_across) = if is_disc || axis.length_px > radius_px {
        let across = Xy { x: axis.along.y * per_radius, y: -axis.along.x * per_side_height };
        let profile = Profile::Rod { lean: ellipse.lean.wrapping_to_num() };
        (profile, across, light.x * axis.along.y + light.y * axis.along.x)
    } else {
        (Profile::Ball { light_per_down: bands(-light.y) }, Xy { x: per_radius, y: Fx::ZERO }, light.x)
    };

    let depth_slope = axis.depth_slope(per_radius);
    let mut swept = Swept {
        per_half_height: PerPixel::new(per_half_height),
        half_width: narrow((radius_px * ellipse.width).max(MIN_RADIUS_PX) + ROUNDING_PX),
        top: axis.top,
        sweep: axis.sweep,
        side: Xy { x: radius_px * tangent.y + ROUNDING_PX, y: -side_height * tangent.x + ROUNDING_PX }.narrow(),
        across: across.narrow(),
        depth_slope,
        depth: depth_at_origin(axis.top_depth - radius, axis.top, depth_slope),
        bulge: Bulge::new(radius * BULGE),
        light: Shading {
            base: bands(AMBIENT + light.z).saturating_add(style.tint),
            per_across: bands(light_per_across),
            per_square: bands(-light.z * BULGE),
        },
        tag: Tag::new(style.material, rod.role, profile),
    };
    if let Section::CutEnd(forward) = rod.section {
        swept.top = place(&to, view);
        swept.sweep = Xy::default();
        swept.across = Xy::default();
        swept.depth = depth_at_origin(to.depth - Fx::from(forward), swept.top, depth_slope);
        swept.bulge = Bulge::FLAT;
    }
    Some(swept)
}

/// All the light that falls on it, in the camera's terms and in bands. `None` if it does not show.
#[inline(always)]
fn light(rod: &Rod, setting: &Setting) -> Option<Vec3> {
    let facing = setting.view.turn(rod.facing.into());
    match rod.role {
        Role::Shadow if !setting.is_lit => return None,
        Role::Marking if facing.z < FACING_AWAY => return None,
        _ => {}
    }
    let light = if setting.is_lit { facing * FIRE_BANDS + FILL } else { setting.moonlight };
    Some(Vec3 { z: light.z.max(LEAST_FILL), ..light })
}

#[inline(always)]
fn bands(light: Fx) -> Bands {
    light.wrapping_to_num()
}

/// From the middle of the first pixel of a padded picture.
#[inline(always)]
fn place(point: &Seen, view: &View) -> Xy<Pixels> {
    let (x, y) = view.pixel(point);
    Xy { x: x + Fx::from_num(PADDING) - fx!(0.5), y: y - fx!(0.5) }.narrow()
}

/// Follows a plane from a place where its depth is known, back to the first pixel of the picture.
#[inline(always)]
fn depth_at_origin(depth: Fx, place: Xy<Pixels>, slope: Xy<I2F14>) -> U4F12 {
    let gained = slope.bits().x * place.bits().x + slope.bits().y * place.bits().y;
    let gained = gained >> (I2F14::FRAC_NBITS + EIGHTHS - U4F12::FRAC_NBITS);
    U4F12::wrapping_from_num(depth).wrapping_sub(U4F12::from_bits(gained as u16))
}

/// The line along which it is swept, in the picture, from its upper end.
struct Axis {
    top: Xy<Pixels>,
    sweep: Xy<Pixels>,
    length_px: Fx,
    per_length: Fx,
    /// The sweep, at length 1.
    along: Xy<Fx>,
    top_depth: Fx,
    /// How much deeper its lower end is.
    deepening: Fx,
    /// Pixels to a world unit, halfway along.
    unit_px: Fx,
}

impl Axis {
    #[inline(always)]
    fn between(from: &Seen, to: &Seen, view: &View) -> Self {
        let (upper, lower) = if to.y > from.y { (to, from) } else { (from, to) };
        let top = place(upper, view);
        let bottom = place(lower, view);
        let sweep = Xy { x: bottom.x.saturating_sub(top.x), y: bottom.y.saturating_sub(top.y) };
        let Xy { x, y } = sweep.bits();
        // Taken as an `Fx`, a count is 2¹⁶ times too small, and so its root is 2⁸ times.
        let length_px = sqrt(Fx::from_bits((x * x).saturating_add(y * y))) << (8 - EIGHTHS);
        let per_length = reciprocal(length_px.max(Pixels::DELTA.into()));
        Self {
            top,
            sweep,
            length_px,
            per_length,
            along: Xy { x: (per_length * x) >> EIGHTHS, y: (per_length * y) >> EIGHTHS },
            top_depth: upper.depth,
            deepening: lower.depth - upper.depth,
            unit_px: view.unit_px * upper.growth.mean(lower.growth),
        }
    }

    /// How depth changes with each pixel. Seen nearly end on, the change is spread over a radius.
    #[inline(always)]
    fn depth_slope(&self, per_radius: Fx) -> Xy<I2F14> {
        let per_px = self.deepening * self.per_length.min(per_radius);
        Xy { x: per_px * self.along.x, y: per_px * self.along.y }.narrow()
    }

    /// The sides touch a squashed ball where they would touch it if the picture were stretched to make it round.
    #[inline(always)]
    fn tangent_to_ball(&self, height: Fx) -> Xy<Fx> {
        if height == Fx::ONE {
            return self.along;
        }
        let Vec3 { x, y, .. } = Vec3 { x: self.along.x * height, y: self.along.y, z: Fx::ZERO }.unit();
        Xy { x, y }
    }
}

/// How a section of radius 1 looks.
struct Ellipse {
    /// Half of its middle row.
    width: Fx,
    /// Half of its height.
    height: Fx,
    /// How far its middle moves in x for each y.
    lean: Fx,
}

impl Ellipse {
    const CIRCLE: Self = Self { width: Fx::ONE, height: Fx::ONE, lean: Fx::ZERO };

    #[inline(always)]
    fn of(section: Section, axis: &Axis, view: &View) -> Self {
        match section {
            Section::Ball(squash) if squash == U1F7::ONE => Self::CIRCLE,
            Section::Ball(squash) => {
                let upright = view.cos_pitch * Fx::from(squash);
                Self { height: sqrt(upright * upright + view.sin_pitch * view.sin_pitch), ..Self::CIRCLE }
            }
            _ if axis.sweep == Xy::default() => Self::CIRCLE,
            Section::Disc | Section::CutEnd(_) => {
                let sideways = axis.length_px * reciprocal(axis.unit_px);
                let length = sqrt(axis.deepening * axis.deepening + sideways * sideways);
                Self::tilted_disc(axis.along, axis.deepening.abs() * reciprocal(length))
            }
        }
    }

    /// A disc whose axis runs this way in the picture, and faces the eye this much.
    #[inline(never)]
    fn tilted_disc(along: Xy<Fx>, facing: Fx) -> Self {
        let minor = facing.clamp(MIN_FACING, Fx::ONE);
        let height_squared = (minor * minor * along.y * along.y + along.x * along.x).max(minor * minor);
        let height = sqrt(height_squared);
        let lean = (minor * minor - Fx::ONE) * along.x * along.y * reciprocal(height_squared);
        Self { width: minor * reciprocal(height), height, lean }
    }
}
