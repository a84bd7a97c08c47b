//! The synthesizer, with the user's own recordings in place of its ambience or its chimes.

use super::recording;
use crate::complaint::BadInput;
use crate::store::config::Sources;
use bonfire_core::sound::{RATE, Sound, Strike, Synth};
use std::path::PathBuf;
use std::sync::Arc;

/// The longest recordings, in seconds.
const MAX_AMBIENCE_S: usize = 600;
const MAX_CHIME_S: usize = 60;
/// A recording's gain moves this much with each sample, so that it takes 30 ms to come or go.
const GLIDE: f32 = 1.0 / (0.03 * RATE as f32);

/// The user's recordings, ready to play.
#[derive(Default)]
pub struct Recordings {
    ambience: Option<Vec<i16>>,
    chime: Option<Vec<i16>>,
}

impl Recordings {
    pub fn load(sources: &Sources) -> Result<Self, BadInput> {
        let load = |path: &Option<PathBuf>, limit_s, finish: fn(Vec<f32>) -> Vec<i16>| {
            let load = |path: &PathBuf| {
                let samples = recording::read(path, limit_s, &sources.notches_hz);
                samples.map(finish).map_err(|error| BadInput(format!("cannot play {}: {error}", path.display())))
            };
            path.as_ref().map(load).transpose()
        };
        Ok(Self {
            ambience: load(&sources.ambience, MAX_AMBIENCE_S, recording::looped)?,
            chime: load(&sources.chime, MAX_CHIME_S, recording::once)?,
        })
    }
}

/// A place in a recording, and how loud it is and should be.
#[derive(Default)]
struct Track {
    at: usize,
    gain: f32,
    goal: f32,
}

impl Track {
    fn add<'a>(&mut self, out: &mut [i16], samples: impl Iterator<Item = &'a i16>) {
        for (out, &sample) in out.iter_mut().zip(samples) {
            self.gain += (self.goal - self.gain).clamp(-GLIDE, GLIDE);
            *out = out.saturating_add((f32::from(sample) * self.gain) as i16);
            self.at += 1;
        }
    }
}

pub struct Mixer {
    synth: Synth,
    seed: u32,
    recordings: Arc<Recordings>,
    ambience: Track,
    chime: Option<Track>,
}

impl Mixer {
    pub fn new(seed: u32, recordings: Arc<Recordings>) -> Self {
        Self { synth: Synth::new(seed), seed, recordings, ambience: Track::default(), chime: None }
    }

    /// Forgets all that was sounding.
    pub fn hush(&mut self) {
        *self = Self::new(self.seed.wrapping_add(1), self.recordings.clone());
    }

    pub fn hear(&mut self, sound: &Sound) {
        let (mut own, gain) = (sound.clone(), Synth::gain(sound.volume) as f32 / 65_536.0);
        let is_chime = |strike: &Strike| matches!(strike, Strike::Chime(_));
        if self.recordings.ambience.is_some() {
            // It is as loud as the fire is high.
            self.ambience.goal = gain * (f32::from(sound.roar) / 200.0).min(1.0);
            (own.roar, own.hiss) = (0, 0);
            own.strikes.retain(is_chime);
        }
        if self.recordings.chime.is_some() && sound.strikes.iter().any(is_chime) {
            self.chime = Some(Track { at: 0, gain, goal: gain });
            own.strikes.retain(|strike| !is_chime(strike));
        }
        self.chime.iter_mut().for_each(|chime| chime.goal = gain);
        self.chime.take_if(|chime| chime.gain + gain == 0.0);
        self.synth.hear(&own);
    }

    pub fn is_silent(&self) -> bool {
        self.synth.is_silent() && self.ambience.gain + self.ambience.goal == 0.0 && self.chime.is_none()
    }

    pub fn fill(&mut self, out: &mut [i16]) {
        self.synth.fill(out);
        if let Some(samples) = &self.recordings.ambience {
            self.ambience.at %= samples.len();
            self.ambience.add(out, samples[self.ambience.at..].iter().chain(samples.iter().cycle()));
        }
        if let (Some(samples), Some(chime)) = (&self.recordings.chime, &mut self.chime) {
            chime.add(out, samples[chime.at..].iter());
            self.chime.take_if(|chime| chime.at == samples.len());
        }
    }
}
