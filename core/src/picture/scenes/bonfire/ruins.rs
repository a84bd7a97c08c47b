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
const COLUMNS: [(i32, Fx); 4] = [(99, fx!(0.62)), (42, WHOLE), (2, fx!(0.5)), (-44, fx!(0.95))];
/// The height of a column that still has its capital.
const WHOLE: Fx = fx!(1.3);
const PLINTH: Fx = fx!(0.13);
const COLUMN_RADIUS: Fx = fx!(0.17);
/// Where drums have rolled to.
const DRUMS: [i32; 2] = [74, 205];

const ARCH: i32 = 140;
/// From the middle of the arch to the inner and outer faces of its piers.
const OPENING: Fx = fx!(0.5);
const OUTSIDE: Fx = fx!(0.78);
const HALF_DEPTH: Fx = fx!(0.14);
/// The height at which its curve begins.
const SPRING: Fx = fx!(1.08);
/// The stones of the curve that still stand: how far out each reaches, and which of its edges show.
const STONES: [(Fx, &[usize]); 5] =
    [(OUTSIDE, &[1, 3]), (OUTSIDE, &[1, 3]), (OUTSIDE, &[1, 3]), (fx!(0.88), &[0, 1, 2, 3]), (fx!(0.75), &[1, 2, 3])];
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
    let course = |site: &Site, aside: Fx, [foot, top]: [Fx; 2], radius: Fx, material| {
        let [foot, top] = [foot, top].map(|y| site.at(Vec3 { x: aside, y, z: Fx::ZERO }));
        Shape::cylinder(foot, top, radius, material)
    };
    site.add(course(site, Fx::ZERO, [Fx::ZERO, PLINTH], fx!(0.25), WORN_MASONRY));
    let shaft = course(site, Fx::ZERO, [PLINTH, height], COLUMN_RADIUS, MASONRY);
    site.add(shaft);
    if height == WHOLE {
        let top = height + fx!(0.15);
        let capital = [(fx!(-0.2), height), (fx!(0.2), height), (fx!(0.28), top), (fx!(-0.28), top)];
        site.block(capital, fx!(0.22), &[1, 2, 3], true);
    } else {
        // It has snapped, and a splinter still stands at one side.
        site.add(shaft.cut_end(fx!(0.05)).tinted(-Fx::ONE));
        let splinter = [
            (fx!(-0.03), height),
            (COLUMN_RADIUS, height),
            (COLUMN_RADIUS, height + fx!(0.24)),
            (fx!(0.07), height + fx!(0.19)),
        ];
        site.block(splinter, fx!(0.09), &[1, 3], false);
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
    let ledge = SPRING - fx!(0.11);
    let (outer, inner) = (-OUTSIDE - fx!(0.06), -OPENING + fx!(0.06));
    site.block([(outer, ledge), (inner, ledge), (inner, SPRING), (outer, SPRING)], fx!(0.2), &[1, 2, 3], true);
    let broken_pier = [(OPENING, ground), (OUTSIDE, ground), (OUTSIDE, fx!(0.92)), (OPENING, fx!(0.7))];
    site.block(broken_pier, HALF_DEPTH, &[1, 2, 3], false);

    for (index, (reach, edges)) in STONES.into_iter().enumerate() {
        let corner = |joint: usize, radius: Fx| {
            let angle = Angle(STONE_TURNS.0 * joint as i32);
            (-angle.cos() * radius, SPRING + angle.sin() * radius)
        };
        let corners =
            [corner(index, reach), corner(index, OPENING), corner(index + 1, OPENING), corner(index + 1, reach)];
        site.block(corners, HALF_DEPTH, edges, index % 2 == 0);
    }
}
