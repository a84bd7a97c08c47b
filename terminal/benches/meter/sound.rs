//! Gaps and latency, as heard from a real sound server.

use crate::home::{self, Home};
use crate::probe::{drain, first_frame};
use std::time::{Duration, Instant};

const BYTES_PER_MS: usize = 88;

pub fn report() {
    let mut home = Home::new();
    let mut servers = home.record_sound();
    let heard = || std::fs::read(home.path("heard")).unwrap();
    let is_silent = |bytes: &[u8]| bytes.iter().all(|&byte| byte == 0);
    let mut terminal = first_frame(&home);
    let mut answer_ms = |key: &str, wanted_silent: bool| {
        let start = Instant::now();
        terminal.press(key);
        while is_silent(heard().rchunks(3 * BYTES_PER_MS).next().unwrap()) != wanted_silent
            && start.elapsed().as_secs() < 3
        {
            drain(&mut terminal, Duration::from_millis(1), "");
        }
        let answer = start.elapsed().as_millis();
        drain(&mut terminal, Duration::from_millis(1100), "");
        answer
    };
    let chime = answer_ms("e", false);
    let mut switches: Vec<u128> = (0..8).map(|press| answer_ms("m", press % 2 == 0)).collect();
    switches.sort_unstable();

    let before = heard().len();
    drain(&mut terminal, Duration::from_secs(20), "");
    let silences: Vec<bool> = heard()[before..].chunks_exact(BYTES_PER_MS).map(is_silent).collect();
    let gaps = silences.chunk_by(|a, b| a == b).filter(|stretch| stretch[0]).count();
    println!("\nThrough PulseAudio, from the key to the recording (the recorder's own delay included).");
    println!(
        "chime {chime} ms; mute and unmute: median {} ms, worst {} ms; 150 {}",
        switches[4],
        switches[7],
        crate::verdict(chime.max(switches[7]) <= 150)
    );
    println!("gaps in 20 seconds: {gaps}");
    servers.iter_mut().for_each(home::stop);
}
