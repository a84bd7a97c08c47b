//! Smooth noise.

use std::f64::consts::TAU;

/// A repeatable value in 0..1 for each point of a lattice.
pub fn hash(x: i32, y: i32, seed: u32) -> f64 {
    let mut bits = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77) ^ seed << 20;
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    }
    f64::from(bits >> 8) / f64::from(1 << 24)
}

/// Gradient noise in about -1..1, which repeats every `period` units.
pub fn smooth(x: f64, y: f64, period: i32, seed: u32) -> f64 {
    let (left, top) = (x.floor(), y.floor());
    let corner = |right: f64, down: f64| {
        let wrap = |at: f64| (at as i32).rem_euclid(period);
        let angle = TAU * hash(wrap(left + right), wrap(top + down), seed);
        let (dx, dy) = (x - left - right, y - top - down);
        let fade = |distance: f64| 1.0 - distance * distance * (3.0 - 2.0 * distance.abs());
        (libm::cos(angle) * dx + libm::sin(angle) * dy) * fade(dx) * fade(dy)
    };
    1.8 * (corner(0.0, 0.0) + corner(1.0, 0.0) + corner(0.0, 1.0) + corner(1.0, 1.0))
}

/// Noise that has `period` units across a tile, at one of its texels.
fn octave(x: usize, y: usize, period: i32, seed: u32) -> f64 {
    let scale = f64::from(period) / 32.0;
    smooth(x as f64 * scale + 0.3, y as f64 * scale + 0.4, period, seed)
}

/// The 32 × 32 tile that stirs the flames.
pub fn tile() -> [[u8; 32]; 32] {
    let texel = |x, y| (128.0 + 135.0 * octave(x, y, 4, 1) + 30.0 * octave(x, y, 7, 2)) as u8;
    std::array::from_fn(|y| std::array::from_fn(|x| texel(x, y)))
}

/// The 32 × 32 tile that carves flames into tongues: how fast heat is lost, which is least along each tongue's spine.
///
/// Spines wander, but never run level, and every row crosses as many. So no row is cut straight across,
/// and heat falls away to both sides of a spine, which brings each tongue to a point.
pub fn tongues() -> [[u8; 32]; 32] {
    const SPINES: f64 = 4.0;
    const WANDERING: f64 = 0.3;
    const LOSS_MIDWAY: f64 = 98.0;
    std::array::from_fn(|y| {
        std::array::from_fn(|x| {
            let spine = x as f64 / 32.0 * SPINES + WANDERING * octave(x, y, 3, 3);
            (2.0 * (spine - spine.round()).abs() * LOSS_MIDWAY) as u8
        })
    })
}
