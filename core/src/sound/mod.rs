//! Sound, made by the simulation: no recording is played, so nothing loops, and each pop is a spark.
//!
//! Each update gives a [`Sound`]. The frontend posts it to a [`Mailbox`], from which a [`Synth`] on another
//! task makes samples at its own pace. So a slow frame does not interrupt it.

mod bell;
mod pop;
mod settings;
mod synth;

pub use settings::{SoundSettings, Volume};
pub use synth::Synth;

use core::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, Ordering};

/// Samples a second, of 16 bits and one channel.
pub const RATE: u32 = 44_100;

/// A chime of its own marks each turn of the cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chime {
    /// One long, solemn stroke.
    Kindle,
    /// Two soft notes, falling.
    Rest,
    /// Three notes, rising.
    RestOver,
    /// One quiet note.
    Soft,
}

/// A sound that happens once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strike {
    /// From the tick of an ember at 0 to the crack of a knot at 255.
    Crackle(u8),
    /// A log lands.
    Crash,
    /// The fire surges.
    Whoosh,
    /// A phase begins or ends.
    Chime(Chime),
}

impl Strike {
    const OTHERS: [Self; 6] = [
        Self::Crash,
        Self::Whoosh,
        Self::Chime(Chime::Kindle),
        Self::Chime(Chime::Rest),
        Self::Chime(Chime::RestOver),
        Self::Chime(Chime::Soft),
    ];

    fn code(self) -> u16 {
        match self {
            Self::Crackle(size) => size.into(),
            other => 256 + Self::OTHERS.iter().take_while(|&&known| known != other).count() as u16,
        }
    }

    fn from_code(code: u16) -> Self {
        Self::OTHERS.get(usize::from(code).wrapping_sub(256)).copied().unwrap_or(Self::Crackle(code as u8))
    }
}

/// What one update sounds like.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sound {
    /// How hard the fire burns, of 255.
    pub roar: u8,
    /// How much wood is drying, of 255.
    pub hiss: u8,
    /// In percent; 0 when muted.
    pub volume: u8,
    /// What happened.
    pub strikes: heapless::Vec<Strike, 8>,
}

impl Sound {
    /// Nothing.
    pub const SILENCE: Self = Self { roar: 0, hiss: 0, volume: 0, strikes: heapless::Vec::new() };

    /// Adds a strike. More in one update than there is room for could not be told apart.
    pub fn strike(&mut self, strike: Strike) {
        let _ = self.strikes.push(strike);
    }

    /// Whether it makes any noise.
    pub fn is_audible(&self) -> bool {
        self.volume > 0 && (self.roar > 0 || self.hiss > 0 || !self.strikes.is_empty())
    }
}

const QUEUE: usize = 32;

/// Carries sound from one task to one other, with no lock.
#[derive(Default)]
pub struct Mailbox {
    levels: AtomicU32,
    strikes: [AtomicU16; QUEUE],
    posted: AtomicU8,
    taken: AtomicU8,
}

impl Mailbox {
    /// An empty one.
    pub const fn new() -> Self {
        Self {
            levels: AtomicU32::new(0),
            strikes: [const { AtomicU16::new(0) }; QUEUE],
            posted: AtomicU8::new(0),
            taken: AtomicU8::new(0),
        }
    }

    /// Sets the levels and queues the strikes. If nothing is taking them, the newest are dropped.
    pub fn post(&self, sound: &Sound) {
        self.levels.store(u32::from_le_bytes([sound.roar, sound.hiss, sound.volume, 0]), Ordering::Relaxed);
        for strike in &sound.strikes {
            let posted = self.posted.load(Ordering::Relaxed);
            if usize::from(posted.wrapping_sub(self.taken.load(Ordering::Acquire))) < QUEUE {
                self.strikes[usize::from(posted) % QUEUE].store(strike.code(), Ordering::Relaxed);
                self.posted.store(posted.wrapping_add(1), Ordering::Release);
            }
        }
    }

    /// The levels as they stand, and as many of the waiting strikes as fit.
    pub fn take(&self) -> Sound {
        let [roar, hiss, volume, _] = self.levels.load(Ordering::Relaxed).to_le_bytes();
        let mut sound = Sound { roar, hiss, volume, ..Sound::SILENCE };
        let mut taken = self.taken.load(Ordering::Relaxed);
        while taken != self.posted.load(Ordering::Acquire) && !sound.strikes.is_full() {
            sound.strike(Strike::from_code(self.strikes[usize::from(taken) % QUEUE].load(Ordering::Relaxed)));
            taken = taken.wrapping_add(1);
            self.taken.store(taken, Ordering::Release);
        }
        sound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_strike_comes_through_the_mailbox_once_and_in_order() {
        let strikes = Strike::OTHERS.into_iter().chain([0, 255].map(Strike::Crackle)).collect();
        let (mailbox, sound) = (Mailbox::new(), Sound { roar: 1, hiss: 2, volume: 3, strikes });
        for _ in 0..100 {
            mailbox.post(&sound);
            assert_eq!(mailbox.take(), sound);
            assert!(mailbox.take().strikes.is_empty());
        }
    }
}
