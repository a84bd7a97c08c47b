//! The synthesizer: the roar and the hiss, and the mix.
//!
//! A fire has little above 10 kHz, so everything is made at half the output rate. It is made in blocks, each
//! voice in a short loop of its own, and whatever changes slowly changes once a block.

use super::bell::Bell;
use super::pop::Pop;
use super::{RATE, Sound, Strike};
use crate::noise::Rng;

pub const INNER_RATE: u32 = RATE / 2;
const BLOCK: usize = 64;
pub const BLOCKS_PER_S: u32 = INNER_RATE / BLOCK as u32;
pub type Block = [i32; BLOCK];

/// Louder than this is squeezed, so that a pop on top of a chime does not clip.
const KNEE: i32 = 20_000;

/// The next sample of white noise, within ±2¹⁵.
#[inline(always)]
pub fn white(state: &mut u32) -> i32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    *state as i32 >> 16
}

/// What changes with every block. It is copied to the stack for a whole call, as stores are dear on the Playdate.
#[derive(Clone, Copy)]
struct Air {
    /// These glide toward what was asked, in 65,536ths.
    roar: i32,
    hiss: i32,
    gain: i32,
    /// Rises to `gust`, which falls to nothing.
    whoosh: i32,
    gust: i32,
    /// Low-pass filters, each lower than the last.
    lows: [i32; 3],
    /// The last inner sample, to interpolate from.
    last: i32,
    /// Noise smoothed over seconds, and over a tenth of one.
    breath: i32,
    flutter: i32,
    rng: Rng,
}

/// Turns [`Sound`]s into samples.
pub struct Synth {
    air: Air,
    goals: [i32; 3],
    pops: [Pop; 3],
    bell: Bell,
    /// The end of a block that the last call had no room for.
    spare: heapless::Deque<i16, { 2 * BLOCK }>,
}

/// One step of a glide that takes about `2^shift` blocks, and does arrive.
fn glide(value: i32, goal: i32, shift: u32) -> i32 {
    if value.abs_diff(goal) < 16 << shift { goal } else { value + ((goal - value) >> shift) }
}

impl Synth {
    /// A silent one.
    pub const fn new(seed: u32) -> Self {
        let air = Air {
            roar: 0,
            hiss: 0,
            gain: 0,
            whoosh: 0,
            gust: 0,
            lows: [0; 3],
            last: 0,
            breath: 0,
            flutter: 0,
            rng: Rng::new(seed),
        };
        Self { air, goals: [0; 3], pops: [Pop::SILENT; 3], bell: Bell::SILENT, spare: heapless::Deque::new() }
    }

    /// The gain for a volume in percent, in 65,536ths. Squaring makes equal steps sound equal.
    pub fn gain(volume: u8) -> i32 {
        i32::from(volume.min(100)).pow(2) * 65_535 / 10_000
    }

    /// Takes in what has happened since the last call.
    pub fn hear(&mut self, sound: &Sound) {
        let goals = [i32::from(sound.roar) << 8, i32::from(sound.hiss) << 8, Self::gain(sound.volume)];
        if self.is_silent() {
            // From silence there is nothing to glide from, and a chime must start at full strength.
            if self.air.gain != goals[2] {
                // Nor does what was muted come back half over.
                (self.air.gain, self.bell, self.pops) = (goals[2], Bell::SILENT, [Pop::SILENT; 3]);
            }
        }
        self.goals = goals;
        if sound.volume > 0 {
            sound.strikes.iter().for_each(|&strike| self.strike(strike));
        }
    }

    #[inline(never)]
    fn strike(&mut self, strike: Strike) {
        let weakest = self.pops.iter_mut().min_by_key(|pop| pop.strength()).expect("there are three");
        match strike {
            Strike::Crackle(size) => weakest.crackle(size, &mut self.air.rng),
            Strike::Crash => weakest.crash(&mut self.air.rng),
            Strike::Whoosh => self.air.gust = 1 << 16,
            Strike::Chime(chime) => self.bell.strike(chime),
        }
    }

    /// Whether all that it would make is zeroes.
    pub fn is_silent(&self) -> bool {
        let Air { roar, hiss, gain, whoosh, gust, .. } = self.air;
        let has_ambience = roar | hiss | whoosh | gust | self.goals[0] | self.goals[1] != 0;
        let has_voices = self.bell.is_ringing() || self.pops.iter().any(|pop| pop.strength() > 0);
        gain | self.goals[2] == 0 || !(has_ambience || has_voices)
    }

    /// Fills `out`, at [`RATE`]. Any lengths give the same samples.
    #[inline(never)]
    pub fn fill(&mut self, out: &mut [i16]) {
        let mut air = self.air;
        match out.as_chunks_mut() {
            (blocks, []) if self.spare.is_empty() => blocks.iter_mut().for_each(|block| self.make(&mut air, block)),
            _ => self.fill_by_samples(&mut air, out),
        }
        self.air = air;
    }

    /// For lengths that are not whole blocks, which audio systems seldom ask for.
    #[inline(never)]
    fn fill_by_samples(&mut self, air: &mut Air, out: &mut [i16]) {
        for sample in out {
            if self.spare.is_empty() {
                let mut block = [0; 2 * BLOCK];
                self.make(air, &mut block);
                self.spare.extend(block);
            }
            *sample = self.spare.pop_front().unwrap_or(0);
        }
    }

    #[inline(never)]
    fn make(&mut self, air: &mut Air, out: &mut [i16; 2 * BLOCK]) {
        let mut block = air.blow(self.goals);
        for pop in self.pops.iter_mut().filter(|pop| pop.strength() > 0) {
            pop.add_to(&mut block, &mut air.rng);
        }
        if self.bell.is_ringing() {
            self.bell.add_to(&mut block);
        }

        let (mut gain, mut last) = (air.gain << 6, air.last);
        air.gain = glide(air.gain, self.goals[2], 1);
        let step = air.gain - (gain >> 6);
        for (pair, mut sample) in out.as_chunks_mut().0.iter_mut().zip(block) {
            if (sample + KNEE) as u32 > 2 * KNEE as u32 {
                sample = sample.signum() * (KNEE + (sample.abs() - KNEE).min(48_000) / 4);
            }
            gain += step;
            let sample = (sample * (gain >> 7)) >> 15;
            *pair = [((last + sample) >> 1) as i16, sample as i16];
            last = sample;
        }
        air.last = last;
    }
}

impl Air {
    /// The roar is noise between two filters, the upper of which opens as the fire breathes. The hiss is what is above them.
    #[inline(always)]
    fn blow(&mut self, goals: [i32; 3]) -> Block {
        (self.roar, self.hiss) = (glide(self.roar, goals[0], 5), glide(self.hiss, goals[1], 6));
        (self.gust, self.whoosh) = (glide(self.gust, 0, 7), glide(self.whoosh, self.gust, 5));
        // A fresh seed for each block means that the noise has no period.
        let mut noise = self.rng.bits();
        self.flutter += (white(&mut noise) * 2 - self.flutter) >> 5;
        self.breath += (self.flutter * 6 - self.breath + 512) >> 10;
        let swell = ((1 << 16) + self.breath * 2 + self.flutter).clamp(1 << 15, 3 << 15);

        let loudness = (((self.roar >> 6) * (swell >> 6) * 3) >> 14) + (self.whoosh >> 7);
        let opening = (swell >> 11) + (self.whoosh >> 9);
        let (hiss, [mut high, mut middle, mut low]) = ((self.hiss >> 13) + (self.roar >> 15), self.lows);
        let block = core::array::from_fn(|_| {
            let white = white(&mut noise);
            high += ((white - high) * opening) >> 8;
            middle += (high - middle) >> 3;
            low += (middle - low + 16) >> 5;
            ((middle - low + ((high - middle) >> 2)) * loudness + (white - high) * hiss) >> 9
        });
        self.lows = [high, middle, low];
        block
    }
}
