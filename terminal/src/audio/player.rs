//! The process that plays raw samples from its standard input.

use anyhow::{Result, anyhow, ensure};
use bonfire_core::sound::RATE;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

/// In order of preference. PipeWire 1.4's player needs `--raw`, which 1.0's refuses.
const KNOWN: [&str; 4] = [
    "exec pw-play --raw --rate=44100 --channels=1 --format=s16 --latency=30ms -",
    "exec pw-play --rate=44100 --channels=1 --format=s16 --latency=30ms -",
    "exec pacat --raw --rate=44100 --channels=1 --format=s16le --latency-msec=50 --client-name=Bonfire",
    "exec aplay -q -t raw -r 44100 -c 1 -f S16_LE --buffer-time=70000",
];
/// The furthest that samples run ahead of the clock, for a player that would take any amount.
const LEAD: Duration = Duration::from_millis(110);
/// A player that takes nothing for this long is given up on.
const STALL: Duration = Duration::from_secs(5);
/// One that played for this long did work, and is worth starting again.
const PROVEN: Duration = Duration::from_secs(10);

/// The commands to try.
pub struct Players {
    /// The `audio_command` setting.
    custom: Option<String>,
    /// The known one to try first.
    first: usize,
}

impl Players {
    pub fn new(custom: Option<String>) -> Self {
        Self { custom, first: 0 }
    }

    /// Runs `play` with one player after another, until it gets to its end with one.
    pub fn with_any(&mut self, mut play: impl FnMut(&mut Player) -> Result<()>) -> Result<()> {
        let mut failures = 0;
        while failures < if self.custom.is_some() { 1 } else { KNOWN.len() } {
            let started = Instant::now();
            if Player::start(self.custom.as_deref().unwrap_or(KNOWN[self.first]))
                .and_then(|mut player| play(&mut player))
                .is_ok()
            {
                return Ok(());
            }
            if started.elapsed() < PROVEN {
                (failures, self.first) = (failures + 1, (self.first + 1) % KNOWN.len());
            }
        }
        Err(anyhow!(if self.custom.is_some() {
            "`audio_command` does not play"
        } else {
            "none of pw-play, pacat and aplay can play"
        }))
    }
}

pub struct Player {
    process: Child,
    /// A shell that leads the player's process group, and kills it when our end of a pipe closes.
    /// That happens however we end, so a player is never orphaned.
    guard: Child,
    /// When the samples so far will have been played, by the clock.
    played_by: Instant,
    last_taken: Instant,
}

fn shell(script: &str, group: u32) -> std::io::Result<Child> {
    crate::desktop::process::shell(script)
        .process_group(group as i32)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

impl Player {
    fn start(script: &str) -> Result<Self> {
        let mut guard = shell("read _; kill -KILL 0", 0)?;
        let process = shell(script, guard.id()).inspect_err(|_| _ = guard.wait())?;
        Ok(Self { process, guard, played_by: Instant::now(), last_taken: Instant::now() })
    }

    fn pipe(&self) -> &std::process::ChildStdin {
        self.process.stdin.as_ref().expect("it was started with a pipe")
    }

    /// Whether it is time for this many more samples. The pipe never holds twice that, so a write never waits
    /// and a change is soon heard.
    pub fn wants(&mut self, samples: usize) -> Result<bool> {
        let now = Instant::now();
        if rustix::io::ioctl_fionread(self.pipe())? >= 2 * samples as u64 {
            ensure!(now - self.last_taken < STALL && self.process.try_wait()?.is_none(), "the player has stopped");
            return Ok(false);
        }
        self.last_taken = now;
        Ok(self.played_by + Duration::from_secs(samples as u64) / RATE <= now + LEAD)
    }

    pub fn play(&mut self, samples: &[i16]) -> Result<()> {
        // A sound card's clock may run a little fast, so ours counts each sample a little short.
        self.played_by =
            self.played_by.max(Instant::now()) + Duration::from_secs(samples.len() as u64) / (RATE + RATE / 500);
        let bytes: Vec<[u8; 2]> = samples.iter().map(|sample| sample.to_le_bytes()).collect();
        Ok(self.pipe().write_all(bytes.as_flattened())?)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // Waiting closes the guard's pipe.
        let _ = self.guard.wait();
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
