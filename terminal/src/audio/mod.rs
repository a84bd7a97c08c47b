//! Sound in the terminal: a thread that feeds the synthesizer's samples to a player process.

mod mixer;
mod player;
mod recording;

pub use mixer::{Mixer, Recordings};

use crate::desktop::clocks;
use crate::store::Paths;
use crate::store::config::{Config, Sources};
use anyhow::Result;
use bonfire_core::sound::{Chime, Mailbox, RATE, Sound, Strike};
use player::{Player, Players};
use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Samples made at a time: 29 ms.
const CHUNK: usize = 1280;
const CHUNK_TIME: Duration = Duration::from_nanos(CHUNK as u64 * 1_000_000_000 / RATE as u64);
/// After this much silence, the player is let go.
const LINGER: Duration = Duration::from_secs(2);
/// When no player works, or another window has the speaker, wait this long before trying again.
const RETRY_PLAYERS_AFTER: Duration = Duration::from_secs(60);
const RETRY_SPEAKER_AFTER: Duration = Duration::from_millis(300);

/// Every open window shares this lock. While any does, the chimes are theirs to sound.
const WINDOWS_LOCK: &str = "windows.lock";
/// Whichever window holds this one is the one that is heard.
const SPEAKER_LOCK: &str = "speaker.lock";

struct Shared {
    mailbox: Mailbox,
    is_closing: AtomicBool,
    is_dozing: AtomicBool,
}

/// A window's sound. Posting to it never waits; dropping it ends its thread and its player.
pub struct Speaker {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    /// Says, at most once, that nothing can be played.
    pub complaints: mpsc::Receiver<String>,
    _presence: Option<File>,
}

impl Speaker {
    pub fn open(paths: &Paths, command: Option<String>, recordings: Arc<Recordings>) -> Self {
        let shared = Arc::new(Shared { mailbox: Mailbox::new(), is_closing: false.into(), is_dozing: false.into() });
        let (complain, complaints) = mpsc::channel();
        let feeder = Feeder {
            shared: shared.clone(),
            paths: paths.clone(),
            players: Players::new(command),
            complain: Some(complain),
        };
        let thread = Some(thread::spawn(move || feeder.run(Mixer::new(clocks::now().0 as u32, recordings))));
        let _presence = paths.lock_file(WINDOWS_LOCK).ok().filter(|file| file.lock_shared().is_ok());
        Self { shared, thread, complaints, _presence }
    }

    pub fn post(&self, sound: &Sound) {
        self.shared.mailbox.post(sound);
        if sound.is_audible() && self.shared.is_dozing.swap(false, Ordering::SeqCst) {
            self.thread.iter().for_each(|thread| thread.thread().unpark());
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.shared.is_closing.store(true, Ordering::SeqCst);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

struct Feeder {
    shared: Arc<Shared>,
    paths: Paths,
    players: Players,
    complain: Option<mpsc::Sender<String>>,
}

impl Feeder {
    fn is_open(&self) -> bool {
        !self.shared.is_closing.load(Ordering::SeqCst)
    }

    fn run(mut self, mut mixer: Mixer) {
        while self.is_open() {
            self.shared.is_dozing.store(true, Ordering::SeqCst);
            mixer.hear(&self.shared.mailbox.take());
            if mixer.is_silent() {
                thread::park();
                continue;
            }
            self.shared.is_dozing.store(false, Ordering::SeqCst);
            let wait = match self.paths.lock_file(SPEAKER_LOCK).ok().filter(|file| file.try_lock().is_ok()) {
                None => RETRY_SPEAKER_AFTER,
                Some(_turn) => match self.play_until_silent(&mut mixer) {
                    Ok(()) => continue,
                    Err(error) => {
                        self.complain
                            .take()
                            .map(|complain| complain.send(format!("No sound: {error}. The timer goes on.")));
                        RETRY_PLAYERS_AFTER
                    }
                },
            };
            // What could not be played in its time is not played later.
            thread::park_timeout(wait);
            while !self.shared.mailbox.take().strikes.is_empty() {}
            mixer.hush();
        }
    }

    fn play_until_silent(&mut self, mixer: &mut Mixer) -> Result<()> {
        let (shared, mut silence) = (&self.shared, Duration::ZERO);
        self.players.with_any(|player| {
            while !shared.is_closing.load(Ordering::SeqCst) && silence < LINGER {
                feed(player, |samples| {
                    mixer.hear(&shared.mailbox.take());
                    silence = if mixer.is_silent() { silence + CHUNK_TIME } else { Duration::ZERO };
                    mixer.fill(samples);
                })?;
            }
            Ok(())
        })
    }
}

/// Gives the player what it has room for, and sleeps until it may have more.
fn feed(player: &mut Player, mut fill: impl FnMut(&mut [i16])) -> Result<()> {
    let mut samples = [0; CHUNK];
    while player.wants(CHUNK)? {
        fill(&mut samples);
        player.play(&samples)?;
    }
    thread::park_timeout(CHUNK_TIME * 7 / 8);
    Ok(())
}

/// Sounds a chime and waits for its end, unless a window is open to do that.
pub fn chime_alone(chime: Chime, paths: &Paths, config: Config) -> Result<()> {
    if paths.lock_file(WINDOWS_LOCK)?.try_lock().is_err() {
        return Ok(());
    }
    // A chime of their own that has gone missing must not mean no chime at all.
    let recordings = Arc::new(Recordings::load(&Sources { ambience: None, ..config.sources }).unwrap_or_default());
    let volume = config.settings.app.audio.loudness();
    Players::new(config.audio_command).with_any(|player| {
        let mut mixer = Mixer::new(0, recordings.clone());
        mixer.hear(&Sound { volume, strikes: [Strike::Chime(chime)].into(), ..Sound::SILENCE });
        // Some silence after it pushes the end through the player's buffers.
        let mut silent_chunks = 0;
        while silent_chunks < 12 {
            feed(player, |samples| {
                silent_chunks += u32::from(mixer.is_silent());
                mixer.fill(samples);
            })?;
        }
        Ok(())
    })
}
