//! Crackles, pops and crashes: a puff of noise that dies away in a loose resonance, often several times over.

use super::synth::{Block, white};
use crate::noise::Rng;

#[derive(Clone, Copy)]
pub struct Pop {
    /// The puff's strength now, and how hard the next one of the cluster will be.
    level: i32,
    next_level: i32,
    /// It loses `level >> fade` each sample.
    fade: u8,
    puffs_left: u8,
    wait_blocks: u8,
    /// The longest wait between puffs.
    spread: u8,
    /// The resonance: `2 sin(πf / rate)` in 256ths, and its state.
    pitch: i32,
    low: i32,
    band: i32,
}

/// Bits of `level` below a sample's own.
const FINE: u32 = 12;

impl Pop {
    pub const SILENT: Self =
        Self { level: 0, next_level: 0, fade: 0, puffs_left: 0, wait_blocks: 0, spread: 0, pitch: 0, low: 0, band: 0 };

    /// Small ones are high, dry ticks; large ones are lower, louder and splinter into more.
    pub fn crackle(&mut self, size: u8, rng: &mut Rng) {
        let size = i32::from(size);
        self.begin(
            2600 + size * 62,
            4 + u8::from(size > 70) + u8::from(size > 190),
            rng.below(2 + size as u32 / 48) as u8,
            9,
            rng,
        );
        self.pitch = 250 - size * 3 / 5 - rng.below(70) as i32;
    }

    /// A woody knock, and the clatter after it.
    pub fn crash(&mut self, rng: &mut Rng) {
        self.begin(26_000, 8, 4 + rng.below(4) as u8, 30, rng);
        self.pitch = 24 + rng.below(14) as i32;
    }

    fn begin(&mut self, level: i32, fade: u8, more_puffs: u8, spread: u8, rng: &mut Rng) {
        // Strikes arrive on the beat of the frames. A little delay takes them off it.
        let wait_blocks = rng.below(5) as u8;
        *self = Self { next_level: level << FINE, fade, puffs_left: 1 + more_puffs, wait_blocks, spread, ..*self };
    }

    /// How much it has still to give: zero once it is over.
    pub fn strength(&self) -> i32 {
        if self.puffs_left > 0 { self.next_level } else { self.level }
    }

    #[inline(never)]
    pub fn add_to(&mut self, block: &mut Block, rng: &mut Rng) {
        if self.puffs_left > 0 && self.wait_blocks == 0 {
            self.level = self.level.max(self.next_level);
            self.next_level = self.next_level / 16 * (6 + rng.below(9) as i32);
            (self.puffs_left, self.wait_blocks) = (self.puffs_left - 1, 1 + rng.below(self.spread.into()) as u8);
            self.pitch = (self.pitch * (13 + rng.below(7) as i32) / 16).clamp(16, 240);
        }
        self.wait_blocks = self.wait_blocks.saturating_sub(1);
        if self.level == 0 {
            return;
        }
        let (mut noise, Self { mut level, mut low, mut band, fade, pitch, .. }) = (rng.bits(), *self);
        let pitch = pitch.min(240);
        for sample in block {
            let puff = (white(&mut noise) * (level >> FINE)) >> 15;
            level -= level >> fade;
            low += (pitch * band) >> 8;
            band += (pitch * (puff - low - (band >> 1))) >> 8;
            *sample += band;
        }
        let is_over = level >> FINE < 8;
        (self.level, self.low, self.band) = if is_over { (0, 0, 0) } else { (level, low, band) };
    }
}
