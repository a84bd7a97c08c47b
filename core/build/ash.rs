//! The bed of ash seen from above: clinker lit from the middle, with pores and embers between.
//! `src/picture/raster/mound.rs` says how the map is laid out.

use crate::noise::{hash, smooth};

const TEXELS: usize = 128;
/// Texel values. 1 to 7 are levels of light on ash; from `EMBER` up, embers that pulse out of step.
const PORE: u8 = 0;
const EMBER: u8 = 8;
const BARE: u8 = 15;

/// Small pictures drop what would be under two pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Coarse,
    Fine,
}

/// The nearest of some scattered points.
struct Lump {
    /// From its middle to the sample.
    offset: (f64, f64),
    /// How much nearer it is than the next: zero in the crack between them.
    margin: f64,
    luck: f64,
}

fn lump(x: f64, y: f64, seed: u32) -> Lump {
    let mut near: Vec<_> = (0..9)
        .map(|index| {
            let (i, j) = (x.floor() as i32 + index % 3 - 1, y.floor() as i32 + index / 3 - 1);
            let jitter = |seed| 0.1 + 0.8 * hash(i, j, seed);
            let offset = (x - f64::from(i) - jitter(seed), y - f64::from(j) - jitter(seed + 1));
            (libm::hypot(offset.0, offset.1), offset, hash(i, j, seed + 2))
        })
        .collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    Lump { offset: near[0].1, margin: near[1].0 - near[0].0, luck: near[0].2 }
}

/// The texel at (x, y), where the bed's radius is 1.
fn texel(x: f64, y: f64, detail: Detail) -> u8 {
    let radius = libm::hypot(x, y).max(1e-6);
    let drift = smooth(x * 3.2, y * 3.2, 64, 3);
    if radius + 0.07 * smooth(x * 5.5, y * 5.5, 64, 4) > 0.95 {
        return BARE;
    }

    let fine = detail == Detail::Fine;
    let size = if fine { 5.2 } else { 4.2 };
    let clinker = lump(x * size + 0.2 * drift, y * size, 10);
    let heat = 0.66 + 0.16 * drift - radius;
    if heat > 0.0 && clinker.margin < (0.1 + 0.75 * heat).min(0.34) {
        let hottest = u8::from(clinker.margin < 0.55 * heat - 0.02);
        return EMBER + 1 + 3 * hottest + (clinker.luck * 3.0) as u8;
    }

    let pore = lump(x * 9.0, y * 9.0, 20);
    if fine && pore.luck < 0.22 && libm::hypot(pore.offset.0, pore.offset.1) < 0.17 + 0.4 * pore.luck {
        return PORE + 1;
    }

    // The side of each lump that faces the fire is the bright one.
    let facing = -(clinker.offset.0 * x + clinker.offset.1 * y) / radius;
    let light = if heat > 0.04 { 2.0 } else { 7.0 - 3.6 * radius + 1.3 * facing };
    (light as u8).clamp(1, 6)
}

/// The map, in strips of 8 texels, with each row of a strip in a word.
pub fn bake(detail: Detail) -> Vec<Vec<u32>> {
    let place = |texel: usize| (texel as f64 + 0.5) / (TEXELS / 2) as f64 - 1.0;
    let word =
        |left: usize, y: usize| (0..8).map(|x| u32::from(texel(place(left + x), place(y), detail)) << (4 * x)).sum();
    (0..TEXELS).step_by(8).map(|left| (0..TEXELS).map(|y| word(left, y)).chain([0; 8]).collect()).collect()
}
