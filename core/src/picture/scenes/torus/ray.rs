//! Where a ray from the eye first meets the torus, and how brightly that point is lit.
//!
//! Along a ray, the torus's equation is a quartic that is negative inside the tube. Measured from where the ray passes
//! nearest the middle, it has no cubic term, so it is convex but for one stretch about that place. Newton's method
//! cannot step over a root of a convex curve, so two searches are sure to find the first: in the near side, and beyond it.

use super::short::Short;
use crate::num::{Fx, Vec3, reciprocal, sqrt};
use crate::picture::camera::DISTANCE;

/// From the middle to the tube's axis, and the tube's own radius.
pub const RING: Fx = fx!(0.76);
pub const TUBE: Fx = fx!(0.33);
/// The furthest that it reaches in perspective, on the plane through its middle.
pub const REACH: Fx = fx!(1.12);
/// Toward the light, in the camera's terms.
pub const LIGHT: Vec3 = vec3!(-0.48, 0.64, 0.6);
/// A search ends after a step this short. The error that is left is about its square.
const LAST_STEP: Short = Short::new(fx!(0.03));

/// The torus at one moment.
pub struct Tracer {
    /// In the camera's terms.
    axis: Direction,
    light_on_axis: Short,
    /// How far along the last ray its hit lay. The next is seldom more than one step from there.
    last_hit: Short,
}

/// A unit vector, in the form that rays need.
#[derive(Clone, Copy)]
struct Direction {
    x: Short,
    y: Short,
    z: Short,
    /// `z / DISTANCE`.
    z_per_distance: Short,
}

/// A ray through the point (x, y) of the plane that faces the camera.
struct Ray {
    x: Short,
    y: Short,
    /// Of its angle with the line of sight.
    cos: Short,
    cos_squared: Short,
    /// The square of the least distance between it and the middle.
    miss_squared: Short,
}

/// A quantity that changes steadily along a ray.
#[derive(Clone, Copy)]
struct Linear {
    at_zero: Short,
    slope: Short,
}

/// `t⁴ + square × t² + linear × t + constant`.
struct Quartic {
    square: Short,
    linear: Short,
    constant: Short,
}

impl Tracer {
    pub fn new(axis: Vec3) -> Self {
        Self { axis: Direction::new(axis), light_on_axis: Short::new(axis.dot(LIGHT)), last_hit: Short::ZERO }
    }

    /// The cosine between the light and the surface that is seen at (x, y), unless the sky is.
    #[inline(always)]
    pub fn light_at(&mut self, x: Fx, y: Fx) -> Option<Fx> {
        let ray = Ray::through(x, y)?;
        let height = ray.part_along(self.axis);
        let half_chord = ray.half_chord();
        let passes_above_or_below = height.at_zero.abs() - height.slope.abs() * half_chord > Short::new(TUBE);
        if passes_above_or_below {
            return None;
        }
        let hit = Quartic::new(&ray, height).first_root(-half_chord, self.last_hit)?;
        self.last_hit = hit;

        // The normal runs to the point from the nearest place on the tube's axis.
        let point = ray.part_along(Direction::new(LIGHT)).at(hit);
        let flattened = point - height.at(hit) * self.light_on_axis;
        let ring_share =
            Short::new(RING * RING * 2) / (ray.miss_squared + hit * hit + Short::new(RING * RING - TUBE * TUBE));
        Some(((point - flattened * ring_share) * Short::new(reciprocal(TUBE))).widened())
    }
}

impl Direction {
    #[inline(always)]
    fn new(Vec3 { x, y, z }: Vec3) -> Self {
        Self {
            x: Short::new(x),
            y: Short::new(y),
            z: Short::new(z),
            z_per_distance: Short::new(z * reciprocal(DISTANCE)),
        }
    }
}

impl Ray {
    /// Unless it passes wide of the torus, however that is turned.
    #[inline(always)]
    fn through(x: Fx, y: Fx) -> Option<Self> {
        let radius_squared = x * x + y * y;
        if radius_squared > REACH * REACH {
            return None;
        }
        // The angle is under ten degrees, so short series serve.
        let tan_squared = Short::new(radius_squared) * Short::new(reciprocal(DISTANCE * DISTANCE));
        let cos_squared = Short::ONE - tan_squared + tan_squared * tan_squared;
        let cos = Short::ONE - tan_squared.halved();
        Some(Self {
            x: Short::new(x),
            y: Short::new(y),
            cos,
            cos_squared,
            miss_squared: Short::new(radius_squared) * cos_squared,
        })
    }

    /// How far its points lie in a direction, from the middle.
    #[inline(always)]
    fn part_along(&self, direction: Direction) -> Linear {
        let across = self.x * direction.x + self.y * direction.y;
        let per_distance = Short::new(reciprocal(DISTANCE));
        Linear {
            at_zero: across * self.cos_squared + self.miss_squared * direction.z_per_distance,
            slope: (across * per_distance - direction.z) * self.cos,
        }
    }

    /// At least half of its length within the ball that holds the torus: `(1 + v) / 2` is never under `√v`.
    fn half_chord(&self) -> Short {
        (Short::new(Fx::ONE + (RING + TUBE) * (RING + TUBE)) - self.miss_squared).halved()
    }
}

impl Linear {
    fn at(self, t: Short) -> Short {
        self.at_zero + self.slope * t
    }
}

impl Quartic {
    /// From `(distance² + RING² − TUBE²)² − 4 RING² (distance² − height²)`, where distance is from the middle.
    #[inline(always)]
    fn new(ray: &Ray, height: Linear) -> Self {
        let diameter_squared = Short::new(RING * RING * 4);
        let offset = ray.miss_squared + Short::new(RING * RING - TUBE * TUBE);
        let scaled_slope = diameter_squared * height.slope;
        Self {
            square: offset * 2 - diameter_squared + scaled_slope * height.slope,
            linear: scaled_slope * height.at_zero * 2,
            constant: offset * offset - diameter_squared * (ray.miss_squared - height.at_zero * height.at_zero),
        }
    }

    fn at(&self, t: Short) -> Short {
        (t * t + self.square) * (t * t) + self.linear * t + self.constant
    }

    fn slope_at(&self, t: Short) -> Short {
        (t * t * 4 + self.square * 2) * t + self.linear
    }

    /// Whether it is convex all the way up to `t`.
    fn is_convex_until(&self, t: Short) -> bool {
        self.square >= Short::ZERO || (t < Short::ZERO && t * t * 6 + self.square > Short::ZERO)
    }

    /// Every root lies within `entry` of zero. Any `guess` will do, and a good one saves steps.
    #[inline(always)]
    fn first_root(&self, entry: Short, guess: Short) -> Option<Short> {
        let is_usable = self.is_convex_until(guess) && self.slope_at(guess) < Short::ZERO;
        let start = if is_usable { guess } else { entry };
        let near = self.descend(start, entry, |t| self.is_convex_until(t));
        if near.is_some() || self.square >= Short::ZERO {
            return near;
        }
        // From the end of the concave stretch, the search runs back into it or on beyond it, whichever holds a root.
        let inflection = Short::new(sqrt(-self.square.widened() * fx!(1.0 / 6.0)));
        self.descend(inflection, entry, |_| true)
    }

    /// Newton's method from `t`, for as long as the curve falls and `t` is allowed.
    #[inline(always)]
    fn descend(&self, mut t: Short, entry: Short, is_allowed: impl Fn(Short) -> bool) -> Option<Short> {
        loop {
            let fall = -self.slope_at(t);
            if fall <= Short::ZERO {
                return None;
            }
            let step = self.at(t) / fall;
            t = (t + step).max(entry);
            if t > -entry || !is_allowed(t) {
                return None;
            }
            if step.abs() < LAST_STEP {
                return Some(t);
            }
        }
    }
}
