//! The chimes: a few sine waves, struck and left to die away.

use super::Chime;
use super::synth::{BLOCKS_PER_S, Block, INNER_RATE};

/// One sine wave of a chime.
struct Partial {
    delay_blocks: u16,
    /// `2 sin(πf / rate)`, with 30 fraction bits.
    turn: i32,
    amplitude: i16,
    /// The share that it loses in a block, with 32 fraction bits.
    fading: i32,
}

const fn partial(delay_s: f64, hz: f64, amplitude: i16, lasts_s: f64) -> Partial {
    let angle = core::f64::consts::PI * hz / INNER_RATE as f64;
    let sine = angle - angle * angle * angle / 6.0 + angle * angle * angle * angle * angle / 120.0;
    // `lasts_s` is the time to fall by 60 dB, which is 6.9 time constants.
    let fading = 6.9 / (lasts_s * BLOCKS_PER_S as f64);
    Partial {
        delay_blocks: (delay_s * BLOCKS_PER_S as f64) as u16,
        turn: (sine * 2_147_483_648.0) as i32,
        amplitude,
        fading: (fading * 4_294_967_296.0) as i32,
    }
}

const PARTIALS: usize = 6;

/// A bell on D with the minor third that makes bells solemn. Two partials a hair apart make it beat slowly.
/// Its weight is above 500 Hz, where a small speaker can carry it.
static KINDLE: [Partial; PARTIALS] = [
    partial(0.04, 293.7, 3000, 13.0),
    partial(0.04, 587.3, 4200, 11.0),
    partial(0.04, 588.9, 1700, 10.0),
    partial(0.04, 701.0, 2800, 8.0),
    partial(0.04, 1177.0, 2400, 5.0),
    partial(0.04, 1771.0, 1200, 2.2),
];
/// A down to D.
static REST: [Partial; PARTIALS] = [
    partial(0.0, 880.0, 4600, 3.0),
    partial(0.0, 1763.0, 700, 1.2),
    partial(0.0, 440.0, 1100, 2.4),
    partial(0.48, 587.3, 5400, 4.5),
    partial(0.48, 1176.5, 1000, 1.8),
    partial(0.48, 588.4, 1200, 4.5),
];
/// D, F sharp and A.
static REST_OVER: [Partial; PARTIALS] = [
    partial(0.0, 587.3, 4400, 2.0),
    partial(0.0, 1765.0, 800, 0.6),
    partial(0.2, 740.0, 4400, 2.0),
    partial(0.2, 2224.0, 700, 0.6),
    partial(0.4, 880.0, 4800, 3.6),
    partial(0.4, 2644.0, 800, 0.9),
];

/// A quiet A, which swells as its partials come in one by one.
static SOFT: [Partial; PARTIALS] = [
    partial(0.0, 880.0, 700, 2.4),
    partial(0.03, 880.6, 600, 2.4),
    partial(0.06, 879.5, 500, 2.4),
    partial(0.0, 440.0, 500, 2.0),
    partial(0.03, 1320.0, 200, 1.2),
    partial(0.0, 1763.0, 120, 0.8),
];

/// Extra bits below a sample's own, so that quiet tails stay pure.
const FINE: u32 = 14;

/// A point that circles the origin; its height is the wave.
#[derive(Clone, Copy)]
struct Circle {
    height: i32,
    across: i32,
}

#[derive(Clone, Copy)]
pub struct Bell {
    chime: Option<&'static [Partial; PARTIALS]>,
    age_blocks: u16,
    circles: [Circle; PARTIALS],
}

fn scale(value: i32, share: i32) -> i32 {
    ((i64::from(value) * i64::from(share)) >> 32) as i32
}

impl Bell {
    pub const SILENT: Self = Self { chime: None, age_blocks: 0, circles: [Circle { height: 0, across: 0 }; PARTIALS] };

    /// What still rings of the last chime rings on at the new pitches, so there is no click.
    pub fn strike(&mut self, chime: Chime) {
        (self.chime, self.age_blocks) = (
            Some(match chime {
                Chime::Kindle => &KINDLE,
                Chime::Rest => &REST,
                Chime::RestOver => &REST_OVER,
                Chime::Soft => &SOFT,
            }),
            0,
        );
    }

    pub fn is_ringing(&self) -> bool {
        self.chime.is_some()
    }

    #[inline(never)]
    pub fn add_to(&mut self, block: &mut Block) {
        let Some(partials) = self.chime else { return };
        let mut is_ringing = false;
        for (circle, partial) in self.circles.iter_mut().zip(partials) {
            let Circle { mut height, mut across } = *circle;
            if self.age_blocks == partial.delay_blocks {
                // A push sideways: the wave sets off from where it is.
                across = i32::from(partial.amplitude) << FINE;
            }
            let is_audible = height.abs() + across.abs() > 6 << FINE;
            is_ringing |= is_audible || self.age_blocks < partial.delay_blocks;
            if is_audible {
                for sample in block.iter_mut() {
                    height += scale(across << 2, partial.turn);
                    across -= scale(height << 2, partial.turn);
                    *sample += height >> FINE;
                }
                *circle = Circle {
                    height: height - scale(height, partial.fading),
                    across: across - scale(across, partial.fading),
                };
            }
        }
        self.age_blocks = self.age_blocks.saturating_add(1);
        self.chime = self.chime.filter(|_| is_ringing);
    }
}
