//! The pile, its kindling and its ring of stones, as shapes.

use super::log::{Log, Stage};
use super::materials::{BARK, COAL, CRACK, HEARTWOOD, PLATE, STONE, WHITE_ASH};
use super::piece::Piece;
use super::pile::Pile;
use super::ramps;
use super::wood::Wood;
use crate::noise::{Rng, hash};
use crate::num::{Angle, Fx, Vec3};
use crate::picture::raster::{Model, Shape};
use crate::picture::surface::Material;

const STONES: i32 = 13;
const TWIGS: i32 = 5;
/// The ticks after which the kindling is black, and gone.
pub const KINDLING_CHARS: u16 = 14;
pub const KINDLING_GONE: u16 = 48;

#[inline(never)]
pub fn woodpile(model: &mut Model, pile: &Pile) {
    if pile.age < KINDLING_GONE {
        kindling(model, if pile.age < KINDLING_CHARS { HEARTWOOD } else { CRACK });
    }
    for piece in &pile.pieces {
        wood(model, piece, pile.log_of(piece));
        plates(model, piece, pile.log_of(piece), pile.wood);
    }
}

#[inline(never)]
pub fn stones(model: &mut Model) {
    let mut rng = Rng::new(5);
    for index in 0..STONES {
        let (bearing, radius) = (Angle(Angle::TURN.0 * index / STONES), rng.between(fx!(0.15), fx!(0.2)));
        let centre = Vec3::around(bearing, rng.between(fx!(1.19), fx!(1.27)), radius * fx!(0.45));
        let half = Vec3::around(
            bearing + Angle::degrees(70 + rng.below(40) as i32),
            fx!(0.255) - radius,
            rng.between(fx!(-0.03), fx!(0.03)),
        );
        let stone = Shape::capsule(centre - half, centre + half, radius, STONE);
        model.add(stone.squashed(rng.between(fx!(0.7), fx!(0.85))).tinted(rng.between(fx!(-0.55), fx!(0.05))));
    }
}

fn kindling(model: &mut Model, material: Material) {
    for index in 0..TWIGS {
        let bearing = Angle(Angle::TURN.0 * index / TWIGS + 3000);
        let (foot, tip) = (
            Vec3::around(bearing, fx!(0.4), fx!(0.06)),
            Vec3::around(bearing + Angle::degrees(150), fx!(0.1), fx!(0.42)),
        );
        model.add(Shape::capsule(foot, tip, fx!(0.022), material).tinted(fx!(-0.5)));
    }
}

/// A cylinder for each stretch of segments at one stage, and the cut ends while they last.
fn wood(model: &mut Model, piece: &Piece, log: &Log) {
    let ((first, step), range) = (piece.axis(), piece.segments());
    let joint = |index: usize| first + step * Fx::from_num(index - range.start);
    let mut start = range.start;
    for stretch in log.segments[range.clone()].chunk_by(|a, b| a.stage() == b.stage()) {
        let (from, to, radius) = (joint(start), joint(start + stretch.len()), log.radius_at(start));
        let inset = step.unit() * (radius * fx!(0.6));
        model.add(match stretch[0].stage() {
            Stage::Bark => Shape::cylinder(from, to, radius, BARK),
            Stage::Char => Shape::cylinder(from, to, radius, COAL),
            Stage::Embers => Shape::capsule(from + inset, to - inset, radius, COAL),
            Stage::Ash => Shape::capsule(from, to, radius, WHITE_ASH).tinted(fx!(-0.9)),
        });
        start += stretch.len();
    }

    for (segment, end, inner) in [(0, range.start, range.start + 1), (log.segments.len() - 1, range.end, range.end - 1)]
    {
        if range.contains(&segment) && log.segments[segment].stage() == Stage::Bark {
            // Each disc's outline is a growth ring on the one behind it.
            for (ring, share, min_unit_px) in [(0, fx!(0.86), 0), (1, fx!(0.42), 34)] {
                let disc = Shape::cylinder(joint(inner), joint(end), log.radius * share, HEARTWOOD);
                model.add(disc.cut_end(log.radius + fx!(0.02) + fx!(0.04) * ring).detail(min_unit_px));
            }
        }
    }
}

/// One mark for each segment, fixed to the wood: a plate of bark, which becomes a glowing crack.
fn plates(model: &mut Model, piece: &Piece, log: &Log, wood: &Wood) {
    let along = piece.axis().1.unit();
    let side = along.cross(Vec3::UP).unit();
    let top = side.cross(along);
    for (index, middle) in piece.middles() {
        // They step round the sides and top, which is all that can be seen.
        let luck = hash(u32::from(log.grain) << 8 | index as u32);
        let angle = Angle::degrees([-75, 10, 85, -30, 48][(index + usize::from(log.grain)) % 5] + (luck & 15) as i32);
        let normal = top * angle.cos() + side * angle.sin();
        let round = normal.cross(along);
        let (material, width, half) = match log.segments[index].stage() {
            Stage::Bark if wood.bark == ramps::BIRCH => (COAL, wood.plate.1, round * wood.plate.0),
            Stage::Bark => (PLATE, wood.plate.0, along * wood.plate.1),
            _ if luck & 48 == 0 => (CRACK, fx!(0.016), round * fx!(0.04)),
            Stage::Char => (CRACK, fx!(0.013), along * fx!(0.07)),
            Stage::Embers => (CRACK, fx!(0.024), along * fx!(0.05)),
            Stage::Ash => (CRACK, fx!(0.03), along * fx!(0.02)),
        };
        let centre = middle + normal * log.radius_at(index);
        let min_unit_px = if material == CRACK { 0 } else { 20 };
        model.add(Shape::capsule(centre - half, centre + half, width, material).marking(normal).detail(min_unit_px));
    }
}
