//! What is left of the shrine: a broken arch and a ring of columns. Bearings are in degrees.

use super::materials::{MASONRY, WORN_MASONRY};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::{Model, Shape};

/// How far from the fire they stand.
const RING: Fx = fx!(2.78);
/// Each is lit from this share of the way out to it, since light from the fire itself would barely reach.
const LIT_FROM: Fx = fx!(0.5);
/// With fewer pixels than this to a unit, small stones are left out.
const FINE: u8 = 16;

/// Each column's bearing and height. None stands where the wanderer sits.
const COLUMNS: [(i32, Fx); 5] = [(219, fx!(0.4)), (97, fx!(1.0)), (56, fx!(1.35)), (8, fx!(0.7)), (-42, fx!(1.2))];
const COLUMN_RADIUS: Fx = fx!(0.17);
/// Where drums have rolled to.
const DRUMS: [i32; 2] = [76, -16];

const ARCH: i32 = 140;
/// From the middle of the arch to the inner and outer faces of its piers.
const OPENING: Fx = fx!(0.5);
const OUTSIDE: Fx = fx!(0.78);
const HALF_DEPTH: Fx = fx!(0.14);
/// The height at which its curve begins.
const SPRING: Fx = fx!(1.08);
/// How far out each of the stones that still stand reaches, and how much of the curve each takes.
const STONES: [Fx; 5] = [fx!(0.8), fx!(0.75), fx!(0.79), fx!(0.87), fx!(0.73)];
const STONE_TURNS: Angle = Angle::degrees(26);

pub fn build(model: &mut Model) {
    let fire = model.light();
    for (bearing, height) in COLUMNS {
        column(&mut Site::new(model, bearing, fire), height);
    }
    for bearing in DRUMS {
        drum(&mut Site::new(model, bearing, fire));
    }
    arch(&mut Site::new(model, ARCH, fire));
    model.light_from(fire);
}

/// A place on the ring. All that is built there sinks as one.
struct Site<'a> {
    model: &'a mut Model,
    bearing: Angle,
}

impl<'a> Site<'a> {
    fn new(model: &'a mut Model, bearing: i32, fire: Vec3) -> Self {
        let bearing = Angle::degrees(bearing);
        model.light_from(Vec3::around(bearing, RING * LIT_FROM, fire.y));
        Self { model, bearing }
    }

    /// The point that is `x` along the ring, `y` up and `z` outward.
    #[inline(never)]
    fn at(&self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        Vec3::around(self.bearing, RING + z, y) + Vec3::around(self.bearing + Angle::QUARTER, x, Fx::ZERO)
    }

    fn add(&mut self, shape: Shape) {
        self.model.add(shape.sinking(self.bearing));
    }

    /// A block whose outer face has these corners, anticlockwise from outside. Its `edges` are the faces to draw
    /// between that and the inner one, each named for the corner at which it begins.
    #[inline(never)]
    fn block(&mut self, corners: [(Fx, Fx); 4], half_depth: Fx, edges: &[usize], is_worn: bool) {
        let material = if is_worn { WORN_MASONRY } else { MASONRY };
        let outer = corners.map(|(x, y)| self.at(Vec3 { x, y, z: half_depth }));
        let inner = corners.map(|(x, y)| self.at(Vec3 { x, y, z: -half_depth }));
        self.add(Shape::quad(outer, material).one_sided());
        self.add(Shape::quad([inner[3], inner[2], inner[1], inner[0]], material).one_sided());
        for &from in edges {
            let to = (from + 1) % corners.len();
            self.add(Shape::quad([outer[to], outer[from], inner[from], inner[to]], material).one_sided());
        }
    }
}

fn column(site: &mut Site, height: Fx) {
    let mut course = |aside: Fx, foot: Fx, top: Fx, radius: Fx, material, min_unit_px| {
        let [foot, top] = [foot, top].map(|y| site.at(Vec3 { x: aside, y, z: Fx::ZERO }));
        site.add(Shape::cylinder(foot, top, radius, material).detail(min_unit_px));
    };
    course(Fx::ZERO, Fx::ZERO, fx!(0.13), fx!(0.25), WORN_MASONRY, 0);
    course(Fx::ZERO, fx!(0.13), height, COLUMN_RADIUS, MASONRY, 0);
    // It has snapped on a slant, and a splinter still stands.
    let rim = |x: Fx, rise: Fx, z: Fx| site.at(Vec3 { x: x * COLUMN_RADIUS, y: height + rise, z: z * COLUMN_RADIUS });
    let tip = rim(fx!(0.8), fx!(0.3), Fx::ZERO);
    let [a, b, c, d] = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(x, z)| rim(Fx::from_num(x), Fx::ZERO, Fx::from_num(z)));
    for shape in Shape::fan(tip, &[a, b, c, d, a], MASONRY) {
        site.add(shape.one_sided());
    }
}

fn drum(site: &mut Site) {
    let [from, to] = [vec3!(-0.22, 0.15, -0.1), vec3!(0.22, 0.15, 0.08)].map(|end| site.at(end));
    // It lies too low to hide anything, so it does not sink.
    site.model.add(Shape::cylinder(from, to, fx!(0.15), WORN_MASONRY).detail(FINE));
}

fn arch(site: &mut Site) {
    let ground = Fx::ZERO;
    let whole_pier = [(-OUTSIDE, ground), (-OPENING, ground), (-OPENING, SPRING), (-OUTSIDE, SPRING)];
    site.block(whole_pier, HALF_DEPTH, &[1, 3], false);
    let broken_pier = [(OPENING, ground), (OUTSIDE, ground), (OUTSIDE, fx!(0.92)), (OPENING, fx!(0.7))];
    site.block(broken_pier, HALF_DEPTH, &[1, 2, 3], false);

    for (index, reach) in STONES.into_iter().enumerate() {
        let corner = |joint: usize, radius: Fx| {
            let angle = Angle(STONE_TURNS.0 * joint as i32);
            (-angle.cos() * radius, SPRING + angle.sin() * radius)
        };
        let corners =
            [corner(index, reach), corner(index, OPENING), corner(index + 1, OPENING), corner(index + 1, reach)];
        let edges: &[usize] = if index + 1 == STONES.len() { &[1, 2, 3] } else { &[1, 3] };
        site.block(corners, HALF_DEPTH, edges, index % 2 == 0);
    }
}
