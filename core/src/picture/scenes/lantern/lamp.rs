//! The lantern itself: a six-sided cage of iron and glass, and the candle in it.

use super::materials::{BAR, IRON, PANE, SOOT, VENT, WAX};
use super::post::HOOK;
use super::swing::Swing;
use crate::num::{Angle, Fx, Vec3, mix};
use crate::picture::raster::{Model, Shape};
use crate::picture::scenes::hearth::Wick;
use crate::picture::surface::Material;

/// The candle burns down in this many steps, as each needs a new model.
pub const CANDLE_STEPS: u8 = 12;

const SIDES: i32 = 6;
const CANDLE_RADIUS: Fx = fx!(0.08);
const FLAME_HEIGHT: Fx = fx!(0.45);
const STUB_TOP: Fx = fx!(0.78);
const NEW_CANDLE_TOP: Fx = fx!(1.14);
/// From here up, bars, and then the wick, are more than clutter.
const BARS_MIN_UNIT_PX: u8 = 20;
const WICK_MIN_UNIT_PX: u8 = 36;

/// A level hexagon round the lantern's axis.
#[derive(Clone, Copy)]
struct Hoop {
    height: Fx,
    radius: Fx,
}

const DROP: Hoop = Hoop { height: fx!(0.5), radius: fx!(0.06) };
const SILL: Hoop = Hoop { height: fx!(0.68), radius: fx!(0.35) };
const HEAD: Hoop = Hoop { height: fx!(1.77), radius: fx!(0.5) };
const EAVES: Hoop = Hoop { height: fx!(1.76), radius: fx!(0.58) };
const SHOULDER: Hoop = Hoop { height: fx!(1.9), radius: fx!(0.28) };
const NECK: Hoop = Hoop { height: fx!(2.05), radius: fx!(0.11) };

/// All that there is to say about the lantern's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lamp {
    /// How many of the [`CANDLE_STEPS`] have burnt.
    pub burnt: u8,
    pub swing: Swing,
    /// How many times larger it is than the measures here.
    pub size: Fx,
}

impl Lamp {
    /// Where a point is now, that is here when the lantern hangs still.
    fn place(&self, point: Vec3) -> Vec3 {
        (HOOK + self.swing.turn(point - HOOK)) * self.size
    }

    fn on_axis(&self, height: Fx) -> Vec3 {
        self.place(Vec3::UP * height)
    }

    #[inline(never)]
    fn corner(&self, hoop: Hoop, index: i32) -> Vec3 {
        self.place(Vec3::around(Angle::degrees(30 + 360 / SIDES * index), hoop.radius, hoop.height))
    }

    fn candle_top(burnt: u8) -> Fx {
        mix(NEW_CANDLE_TOP, STUB_TOP, Fx::from_num(burnt) / i32::from(CANDLE_STEPS))
    }

    pub fn wick(&self) -> Wick {
        Wick { at: self.on_axis(Self::candle_top(self.burnt) + fx!(0.04)), height: FLAME_HEIGHT * self.size }
    }

    /// The middle of the panes, from which the street is lit.
    pub fn middle(&self) -> Vec3 {
        self.on_axis(fx!(1.3))
    }

    /// Where its axis meets the ground.
    pub fn foot(&self) -> Vec3 {
        Vec3 { y: Fx::ZERO, ..self.on_axis(Fx::ZERO) }
    }

    #[inline(never)]
    pub fn build(&self, model: &mut Model) {
        // Only the far panes are drawn, from within, so the near ones are clear.
        self.faces(model, HEAD, SILL, PANE, Fx::ZERO);
        self.faces(model, SILL, Hoop { radius: Fx::ZERO, ..SILL }, BAR, Fx::ZERO);
        self.faces(model, DROP, SILL, IRON, fx!(1.1));
        self.faces(model, EAVES, SHOULDER, IRON, fx!(1.2));
        self.faces(model, SHOULDER, NECK, IRON, fx!(1.1));
        self.skylights(model);
        self.frame(model);
        self.candle(model);
    }

    /// The faces between two hoops. They are seen from outside if the first is the lower.
    #[inline(never)]
    fn faces(&self, model: &mut Model, from: Hoop, to: Hoop, material: Material, tint: Fx) {
        for side in 0..SIDES {
            let corners = [(from, side), (from, side + 1), (to, side + 1), (to, side)];
            let face = Shape::quad(corners.map(|(hoop, index)| self.corner(hoop, index)), material);
            // Neighbours differ a little, or from above they would all be one.
            model.add(face.one_sided().tinted(tint + fx!(0.6) * (side % 2)));
        }
    }

    /// Holes in the roof, which show from above that it is lit.
    #[inline(never)]
    fn skylights(&self, model: &mut Model) {
        for side in 0..SIDES {
            let on_roof = |along: Fx, up: Fx| {
                let [low, high] =
                    [EAVES, SHOULDER].map(|hoop| self.corner(hoop, side).toward(self.corner(hoop, side + 1), along));
                low.toward(high, up) + Vec3::UP * fx!(0.025)
            };
            let tip = on_roof(fx!(0.5), fx!(0.85));
            let corners = [on_roof(fx!(0.34), fx!(0.35)), on_roof(fx!(0.66), fx!(0.35)), tip, tip];
            model.add(Shape::quad(corners, VENT).one_sided().detail(BARS_MIN_UNIT_PX));
        }
    }

    #[inline(never)]
    fn frame(&self, model: &mut Model) {
        for side in 0..SIDES {
            let foot = self.corner(SILL, side);
            model.add(Shape::capsule(foot, self.corner(HEAD, side), fx!(0.016), BAR).detail(BARS_MIN_UNIT_PX));
            model.add(Shape::capsule(foot, self.corner(SILL, side + 1), fx!(0.028), IRON).detail(BARS_MIN_UNIT_PX));
            let eaves = Shape::capsule(self.corner(EAVES, side), self.corner(EAVES, side + 1), fx!(0.024), IRON);
            model.add(eaves.tinted(fx!(0.5)).detail(BARS_MIN_UNIT_PX));
        }
        model.add(Shape::ball(self.on_axis(DROP.height - fx!(0.04)), fx!(0.055), IRON).tinted(fx!(0.6)));
        model.add(Shape::cylinder(self.on_axis(NECK.height), self.on_axis(fx!(2.1)), fx!(0.075), VENT));
        model.add(Shape::ball(self.on_axis(fx!(2.13)), fx!(0.125), IRON).squashed(fx!(0.4)).tinted(fx!(0.8)));
        model.add(Shape::capsule(self.on_axis(fx!(2.16)), self.place(HOOK), fx!(0.024), IRON).tinted(fx!(0.6)));
    }

    #[inline(never)]
    fn candle(&self, model: &mut Model) {
        let top = self.on_axis(Self::candle_top(self.burnt));
        let foot = self.on_axis(SILL.height);
        model.add(Shape::cylinder(foot, top, CANDLE_RADIUS * self.size, WAX));
        model.add(Shape::capsule(top, self.wick().at, fx!(0.01), SOOT).detail(WICK_MIN_UNIT_PX));
    }
}
