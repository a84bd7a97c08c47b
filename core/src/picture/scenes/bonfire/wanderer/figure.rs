//! Dresses a skeleton: cloth is flat quads, and limbs are capsules.

use super::skeleton::{Frame, Limb, Skeleton, at};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::{Model, Shape};
use crate::picture::scenes::bonfire::materials::{CLOAK, FACE, FOLD, HOOD, LEATHER, MANTLE, STEEL};
use crate::picture::surface::Material;

/// With fewer pixels than this to a unit, the figure has fewer and bolder parts.
const FINE: u8 = 17;

/// A line round the back, from the figure's right to its left.
type Seam = [Vec3; 5];

/// A seam that is alike on both sides, from its left end, the point after that, and its middle.
const fn seam(end: Vec3, next: Vec3, middle: Vec3) -> Seam {
    const fn mirrored(point: Vec3) -> Vec3 {
        Vec3 { x: point.x.wrapping_neg(), ..point }
    }
    [mirrored(end), mirrored(next), middle, next, end]
}

fn between(from: &Seam, to: &Seam, share: Fx) -> Seam {
    core::array::from_fn(|index| from[index].toward(to[index], share))
}

/// The line that a blanket takes from the ground, over a sleeper's joint, and down again.
#[inline(never)]
fn draped_over(joint: Vec3) -> Seam {
    let top = joint.y + fx!(0.1);
    let point = |forward: Fx, y: Fx| Vec3 { x: joint.x, y, z: joint.z + forward };
    let flank = top * fx!(0.75);
    [
        point(fx!(-0.26), Fx::ZERO),
        point(fx!(-0.17), flank),
        point(Fx::ZERO, top),
        point(fx!(0.2), flank),
        point(fx!(0.32), Fx::ZERO),
    ]
}

/// In the head's frame: the hood's opening, its widest part, its back, the point that droops from that, and the chin.
const OPENING: Seam = seam(at(14, -17, 8), at(15, 8, 12), at(0, 16, 23));
const CROWN: Seam = seam(at(18, -17, -6), at(18, 11, -3), at(0, 23, 3));
const BACK: Seam = seam(at(9, -16, -16), at(12, 7, -19), at(0, 17, -17));
const HOOD_POINT: Vec3 = at(0, -12, -38);
const CHIN: Vec3 = at(0, -20, 18);

/// In the chest's frame: the top of the mantle that covers the shoulders, and its lower edge.
const COLLAR: Seam = seam(at(15, 6, 6), at(14, 4, -10), at(0, 4, -13));
const MANTLE_EDGE: Seam = seam(at(35, -18, -2), at(28, -15, -22), at(0, -30, -30));
/// The share of the cloak's length, just under the mantle, that rises and falls with the breath.
const FOLD_SHARE: Fx = fx!(0.1);

/// From the ground under the hips: the cloak's hem.
const HEM: Seam = seam(at(42, 0, 2), at(33, 0, -38), at(0, 0, -52));

/// From the seat: the ends of the pack and of the bedroll on it, and of the pack when it is a pillow.
const PACK: [Vec3; 2] = [at(52, 15, -30), at(64, 15, -14)];
const BEDROLL: [Vec3; 2] = [at(44, 38, -41), at(72, 38, -3)];
const PILLOW: [Vec3; 2] = [at(76, 14, -6), at(76, 14, 16)];

/// A place on the ground by the fire.
pub struct Spot {
    pub bearing: Angle,
    pub distance: Fx,
    /// From facing the fire.
    pub turned: Angle,
}

/// Adds shapes that are measured from the seat to a model.
pub struct Figure<'a> {
    model: &'a mut Model,
    seat: Frame,
    /// The seat's scale, which thicknesses need too.
    scale: Fx,
}

impl<'a> Figure<'a> {
    pub fn new(model: &'a mut Model, spot: &Spot, scale: Fx) -> Self {
        let place = Vec3::around(spot.bearing, spot.distance, Fx::ZERO);
        let forward = Vec3::around(spot.bearing + spot.turned, -Fx::ONE, Fx::ZERO);
        Self { model, seat: Frame::facing(place, forward, Vec3::UP.cross(forward)).scaled(scale), scale }
    }

    /// In the cloak, beside the pack.
    #[inline(never)]
    pub fn dress(&mut self, skeleton: &Skeleton) {
        self.hood(&skeleton.head_frame());
        self.cloak(skeleton);
        self.trunk(skeleton);
        for side in 0..2 {
            self.arm(&skeleton.arms[side]);
            self.leg(&skeleton.legs[side]);
        }
        self.pack(PACK);
        self.bedroll();
    }

    /// Under the blanket, with only the hood, one arm and the boots showing.
    #[inline(never)]
    pub fn tuck_in(&mut self, skeleton: &Skeleton) {
        self.hood(&skeleton.head_frame());
        self.blanket(skeleton);
        self.arm(&skeleton.arms[1]);
        for leg in &skeleton.legs {
            self.boot(leg.bend.toward(leg.end, fx!(0.6)), leg);
        }
        self.pack(PILLOW);
    }

    #[inline(never)]
    fn hood(&mut self, head: &Frame) {
        let opening = OPENING.map(|point| head.place(point));
        let crown = CROWN.map(|point| head.place(point));
        let back = BACK.map(|point| head.place(point));
        let chin = head.place(CHIN);
        self.panels(&opening, &crown, HOOD);
        self.panels(&crown, &back, HOOD);
        self.panels(&back, &[head.place(HOOD_POINT); 5], MANTLE);
        for [jaw, temple, brow] in [[0, 1, 2], [4, 3, 2]] {
            // The face is folded down its middle, so that it shows in profile too.
            self.quad([opening[jaw], opening[temple], opening[brow], chin], FACE);
        }
        for edge in opening.windows(2) {
            self.model.add(self.capsule(edge[0], edge[1], fx!(0.018), LEATHER).tinted(fx!(1.5)).detail(FINE));
        }
    }

    #[inline(never)]
    fn cloak(&mut self, skeleton: &Skeleton) {
        let chest = skeleton.chest_frame();
        let collar = COLLAR.map(|point| chest.place(point));
        let edge = MANTLE_EDGE.map(|point| chest.place(point));
        let hem = HEM.map(|point| point + Vec3 { y: Fx::ZERO, ..skeleton.hips() });
        let fold = between(&edge, &hem, FOLD_SHARE);
        self.panels(&collar, &edge, MANTLE);
        self.panels(&edge, &fold, FOLD);
        self.panels(&fold, &hem, CLOAK);
    }

    #[inline(never)]
    fn blanket(&mut self, Skeleton { arms: [under, over], legs: [_, leg], .. }: &Skeleton) {
        self.model.add(self.capsule(
            under.root.toward(over.root, fx!(0.2)),
            under.root.toward(over.root, fx!(0.7)),
            fx!(0.19),
            MANTLE,
        ));
        let mut upper = draped_over(over.root);
        let below_shoulder = over.root.toward(leg.root, fx!(0.3));
        let shin = leg.bend.toward(leg.end, fx!(0.6));
        for (joint, material) in [(below_shoulder, FOLD), (leg.root, CLOAK), (leg.bend, CLOAK), (shin, CLOAK)] {
            let lower = draped_over(joint);
            self.panels(&upper, &lower, material);
            upper = lower;
        }
    }

    #[inline(never)]
    fn trunk(&mut self, skeleton: &Skeleton) {
        let chest = skeleton.chest_frame();
        let waist = skeleton.hips().toward(skeleton.neck, fx!(0.1));
        self.model.add(self.capsule(waist, chest.place(at(0, -17, 0)), fx!(0.18), CLOAK));
        // The mantle's front, and the fold under it.
        for (left, radius, material) in [(at(12, -7, 8), fx!(0.11), MANTLE), (at(9, -17, 11), fx!(0.09), FOLD)] {
            let right = Vec3 { x: -left.x, ..left };
            self.model.add(self.capsule(chest.place(left), chest.place(right), radius, material));
        }
    }

    #[inline(never)]
    fn arm(&mut self, &Limb { root: shoulder, bend: elbow, end: wrist, tip: fingers }: &Limb) {
        self.model.add(self.capsule(shoulder, shoulder.toward(elbow, fx!(0.15)), fx!(0.125), STEEL));
        self.model.add(self.capsule(shoulder, elbow, fx!(0.082), LEATHER).tinted(fx!(-0.5)));
        self.model.add(self.capsule(elbow, wrist, fx!(0.076), STEEL).tinted(fx!(0.4)).detail(FINE));
        self.model.add(self.capsule(wrist, fingers, fx!(0.058), LEATHER).detail(FINE));
        self.model.add(self.capsule(elbow, fingers, fx!(0.075), STEEL).tinted(Fx::ONE).coarse(FINE));
    }

    #[inline(never)]
    fn leg(&mut self, leg @ &Limb { root: hip, bend: knee, end: ankle, .. }: &Limb) {
        self.model.add(self.capsule(hip, knee, fx!(0.12), LEATHER).tinted(fx!(-0.6)));
        self.model
            .add(self.capsule(knee, knee.toward(ankle, fx!(0.45)), fx!(0.098), STEEL).tinted(fx!(-0.5)).detail(FINE));
        self.boot(knee, leg);
    }

    #[inline(never)]
    fn boot(&mut self, top: Vec3, &Limb { end: ankle, tip: toes, .. }: &Limb) {
        self.model.add(self.capsule(top, ankle, fx!(0.085), LEATHER).tinted(fx!(-0.6)));
        self.model.add(self.capsule(ankle, toes, fx!(0.068), LEATHER).tinted(fx!(-0.2)));
    }

    #[inline(never)]
    fn pack(&mut self, [from, to]: [Vec3; 2]) {
        self.model.add(self.capsule(from, to, fx!(0.17), LEATHER).tinted(fx!(-0.7)));
    }

    #[inline(never)]
    fn bedroll(&mut self) {
        let [from, to] = BEDROLL.map(|end| self.seat.place(end));
        self.model.add(Shape::cylinder(from, to, fx!(0.1) * self.scale, CLOAK));
        let [near, far] = [fx!(0.42), fx!(0.58)].map(|share| from.toward(to, share));
        self.model.add(Shape::cylinder(near, far, fx!(0.115) * self.scale, LEATHER).detail(FINE));
    }

    /// The cloth between two seams.
    #[inline(never)]
    fn panels(&mut self, upper: &Seam, lower: &Seam, material: Material) {
        for (upper, lower) in upper.windows(2).zip(lower.windows(2)) {
            self.quad([upper[0], upper[1], lower[1], lower[0]], material);
        }
    }

    #[inline(never)]
    fn quad(&mut self, corners: [Vec3; 4], material: Material) {
        let corners = corners.map(|corner| self.seat.place(corner));
        self.model.add(Shape::quad(corners, material));
    }

    #[inline(never)]
    fn capsule(&self, from: Vec3, to: Vec3, radius: Fx, material: Material) -> Shape {
        Shape::capsule(self.seat.place(from), self.seat.place(to), radius * self.scale, material)
    }
}
