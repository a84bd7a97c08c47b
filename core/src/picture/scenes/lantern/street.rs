//! What stands round the lantern: houses, railings and a wall. Each sinks as the camera comes round to it.

use super::materials::{IRON, LIT_WINDOW, PLASTER, SLATE, STONE, TIMBER};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::{Model, Shape};
use crate::picture::surface::Material;
use core::ops::Range;

/// From here up, windows have bars and railings have all their spikes.
const FINE_MIN_UNIT_PX: u8 = 24;
/// How far a door or a window stands out from its wall, so that it is not lost in it.
const PROUD: Fx = fx!(-0.05);

/// A gabled house.
struct House {
    bearing: i32,
    half_width: Fx,
    eaves: Fx,
    ridge: Fx,
    /// 1 if its door and chimney are on the right, or -1.
    hand: i32,
}

const HOUSES: [House; 3] = [
    House { bearing: 128, half_width: fx!(0.72), eaves: fx!(1.3), ridge: fx!(2.1), hand: 1 },
    House { bearing: 262, half_width: fx!(0.8), eaves: fx!(1.05), ridge: fx!(1.7), hand: -1 },
    House { bearing: 12, half_width: fx!(0.66), eaves: fx!(1.4), ridge: fx!(2.2), hand: -1 },
];
const HOUSE_DISTANCE: Fx = fx!(3.3);
const HOUSE_DEPTH: Fx = fx!(0.9);

#[inline(never)]
pub fn build(model: &mut Model) {
    for house in &HOUSES {
        Plot::new(model, house.bearing, HOUSE_DISTANCE).house(house);
    }
    Plot::new(model, 218, fx!(2.6)).railings();
    Plot::new(model, 322, fx!(2.8)).wall();
    Plot::new(model, 66, fx!(2.9)).railings();
}

/// Somewhere to build, facing the lantern. As seen from there, its x runs right and its z runs away.
struct Plot<'a> {
    model: &'a mut Model,
    bearing: Angle,
    distance: Fx,
}

impl<'a> Plot<'a> {
    fn new(model: &'a mut Model, degrees: i32, distance: Fx) -> Self {
        Self { model, bearing: Angle::degrees(degrees), distance }
    }

    #[inline(never)]
    fn at(&self, x: Fx, y: Fx, z: Fx) -> Vec3 {
        Vec3::around(self.bearing, self.distance + z, y) + Vec3::around(self.bearing - Angle::QUARTER, x, Fx::ZERO)
    }

    fn add(&mut self, shape: Shape) {
        self.model.add(shape.sinking(self.bearing));
    }

    /// An upright rectangle that faces the lantern.
    #[inline(never)]
    fn panel(&self, x: Fx, half_width: Fx, heights: Range<Fx>, z: Fx, material: Material) -> Shape {
        let Range { start: foot, end: top } = heights;
        let corners = [(-half_width, foot), (half_width, foot), (half_width, top), (-half_width, top)];
        Shape::quad(corners.map(|(aside, y)| self.at(x + aside, y, z)), material)
    }

    /// A face that runs back from the line between two places, each an x and a height.
    #[inline(never)]
    fn flank(&self, from: (Fx, Fx), to: (Fx, Fx), depths: Range<Fx>, material: Material) -> Shape {
        let corners = [(from, depths.start), (from, depths.end), (to, depths.end), (to, depths.start)];
        Shape::quad(corners.map(|((x, y), z)| self.at(x, y, z)), material)
    }

    #[inline(never)]
    fn house(&mut self, &House { half_width, eaves, ridge, hand, .. }: &House) {
        self.add(self.panel(Fx::ZERO, half_width, Fx::ZERO..eaves, Fx::ZERO, PLASTER));
        let gable = [(-half_width, eaves), (half_width, eaves), (Fx::ZERO, ridge), (Fx::ZERO, ridge)];
        self.add(Shape::quad(gable.map(|(x, y)| self.at(x, y, Fx::ZERO)), PLASTER));
        for side in [-1, 1] {
            let x = half_width * side;
            self.add(self.flank((x, Fx::ZERO), (x, eaves), Fx::ZERO..HOUSE_DEPTH, PLASTER));
            let overhang = (x * fx!(1.16), eaves - (ridge - eaves) * fx!(0.16));
            self.add(self.flank(overhang, (Fx::ZERO, ridge), fx!(-0.16)..HOUSE_DEPTH, SLATE));
        }
        let aside = half_width * hand * fx!(0.45);
        let chimney = [eaves, ridge + fx!(0.05)].map(|y| self.at(aside, y, HOUSE_DEPTH / 2));
        self.add(Shape::cylinder(chimney[0], chimney[1], fx!(0.1), SLATE));
        self.add(self.panel(aside, fx!(0.17), Fx::ZERO..fx!(0.72), PROUD, TIMBER).one_sided());
        self.window(-aside, fx!(0.38), fx!(0.16));
        self.window(Fx::ZERO, eaves - fx!(0.08), fx!(0.11));
    }

    #[inline(never)]
    fn window(&mut self, x: Fx, sill: Fx, half_width: Fx) {
        let heights = sill..sill + half_width * fx!(2.5);
        let middle = heights.start.mean(heights.end);
        let bar = fx!(0.016);
        self.add(self.panel(x, half_width, heights.clone(), PROUD, LIT_WINDOW).one_sided());
        self.add(self.panel(x, bar, heights, PROUD * 2, TIMBER).one_sided().detail(FINE_MIN_UNIT_PX));
        let transom = self.panel(x, half_width, middle - bar..middle + bar, PROUD * 2, TIMBER);
        self.add(transom.one_sided().detail(FINE_MIN_UNIT_PX));
    }

    /// Spikes and a rail between two stone bollards.
    #[inline(never)]
    fn railings(&mut self) {
        const HALF_LENGTH: Fx = fx!(0.9);
        let rod = |plot: &Self, x: Fx, top: Fx, radius: Fx, material: Material| {
            Shape::capsule(plot.at(x, radius, Fx::ZERO), plot.at(x, top, Fx::ZERO), radius, material)
        };
        for side in [-1, 1] {
            self.add(rod(self, HALF_LENGTH * side, fx!(0.58), fx!(0.085), STONE));
        }
        let rail = [-HALF_LENGTH, HALF_LENGTH].map(|x| self.at(x, fx!(0.44), Fx::ZERO));
        self.add(Shape::capsule(rail[0], rail[1], fx!(0.02), IRON));
        for spike in -2..=2 {
            self.add(rod(self, HALF_LENGTH * spike / 3, fx!(0.58), fx!(0.02), IRON).detail(FINE_MIN_UNIT_PX));
        }
    }

    /// A low wall.
    #[inline(never)]
    fn wall(&mut self) {
        const HALF_LENGTH: Fx = fx!(1.0);
        const TOP: Fx = fx!(0.45);
        const THICKNESS: Fx = fx!(0.22);
        self.add(self.panel(Fx::ZERO, HALF_LENGTH, Fx::ZERO..TOP, Fx::ZERO, PLASTER));
        self.add(self.flank((-HALF_LENGTH, TOP), (HALF_LENGTH, TOP), Fx::ZERO..THICKNESS, PLASTER));
        for x in [-HALF_LENGTH, HALF_LENGTH] {
            self.add(self.flank((x, Fx::ZERO), (x, TOP), Fx::ZERO..THICKNESS, PLASTER));
        }
    }
}
