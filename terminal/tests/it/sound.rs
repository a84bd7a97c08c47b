//! What is heard, and what becomes of the player.

use crate::home::{Home, eventually};
use crate::pty::Terminal;
use rustix::process::Signal;
use std::f64::consts::TAU;

pub const RATE: usize = 44_100;

pub fn render(home: &Home, flags: &[&str]) -> Vec<f64> {
    home.run(&[&["render", "--volume", "100", "-o", "out.wav"], flags].concat());
    hound::WavReader::open(home.path("out.wav"))
        .unwrap()
        .samples::<i16>()
        .map(|sample| sample.unwrap().into())
        .collect()
}

pub fn raw(home: &Home, name: &str) -> Vec<f64> {
    let bytes = std::fs::read(home.path(name)).unwrap_or_default();
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair).into()).collect()
}

fn rms(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
}

/// The amplitude of one frequency.
pub fn tone(samples: &[f64], hz: f64) -> f64 {
    let part = |wave: fn(f64) -> f64| {
        let window = |at: usize| 1.0 - (TAU * at as f64 / samples.len() as f64).cos();
        samples
            .iter()
            .enumerate()
            .map(|(at, sample)| sample * window(at) * wave(TAU * hz * at as f64 / RATE as f64))
            .sum::<f64>()
    };
    2.0 * part(f64::sin).hypot(part(f64::cos)) / samples.len() as f64
}

fn power_spectrum(samples: &[f64]) -> Vec<f64> {
    let transform = realfft::RealFftPlanner::new().plan_fft_forward(samples.len());
    let mut spectrum = transform.make_output_vec();
    transform.process(&mut samples.to_vec(), &mut spectrum).unwrap();
    spectrum.iter().map(|bin| bin.norm_sqr()).collect()
}

#[test]
fn a_minute_of_ambience_has_no_drone_no_loop_no_offset_and_no_clipping() {
    const WINDOW: usize = 8192;
    let home = Home::new();
    for scene in ["bonfire", "campfire"] {
        let samples = render(&home, &["--scene", scene, "--at", "60", "--seconds", "60"]);
        assert!(rms(&samples) > 500.0 && samples.iter().all(|sample| sample.abs() < 32_000.0));
        assert!((samples.iter().sum::<f64>() / samples.len() as f64).abs() < 16.0);

        let mut power = vec![0.0; WINDOW / 2 + 1];
        for chunk in samples.chunks_exact(WINDOW) {
            let shaped: Vec<f64> = chunk
                .iter()
                .enumerate()
                .map(|(at, sample)| sample * (1.0 - (TAU * at as f64 / WINDOW as f64).cos()))
                .collect();
            power.iter_mut().zip(power_spectrum(&shaped)).for_each(|(sum, more)| *sum += more);
        }
        for (bin, near) in power.windows(17).enumerate() {
            let mut sorted = near.to_vec();
            sorted.sort_by(f64::total_cmp);
            assert!(near[8] < 3.98 * sorted[8], "{scene}: a peak at {} Hz", (bin + 8) * RATE / WINDOW);
        }
        // A small speaker has little below 400 Hz.
        assert!(power[400 * WINDOW / RATE..].iter().sum::<f64>() > 0.3 * power.iter().sum::<f64>());

        // The spectrum of the power spectrum is the autocorrelation: any stretch that came again would stand out in it.
        let half = power_spectrum(&samples[..1 << 21]);
        let whole: Vec<f64> = half.iter().chain(half[1..half.len() - 1].iter().rev()).copied().collect();
        let likeness = power_spectrum(&whole);
        assert!(likeness[RATE / 20..].iter().all(|at_lag| (at_lag / likeness[0]).sqrt() < 0.03), "{scene} repeats");
    }
}

#[test]
fn unlit_is_silent_embers_are_quiet_and_each_turn_has_its_own_chime() {
    let home = Home::new();
    let sound = |phase, at| render(&home, &["--phase", phase, "--at", at, "--seconds", "2"]);
    assert_eq!(rms(&sound("unlit", "0")), 0.0);
    assert!((1.0..rms(&sound("focus", "60")) / 3.0).contains(&rms(&sound("rest", "60"))));
    let notes = |samples: Vec<f64>| [701.0, 880.0, 740.0].map(|hz| tone(&samples[..RATE], hz) > 500.0);
    assert_eq!(notes(sound("focus", "0")), [true, false, false]);
    assert_eq!(notes(sound("rest", "0")), [false, true, false]);
    assert_eq!(notes(sound("rest", "300")), [false, true, true]);
}

fn write_hum(home: &Home, name: &str, rate: u32, channels: u16) {
    let format =
        hound::WavSpec { channels, sample_rate: rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut writer = hound::WavWriter::create(home.path(name), format).unwrap();
    for at in 0..rate * 3137 / 1000 {
        let sample: f64 =
            [251.0, 503.0, 1000.0].iter().map(|hz| 6000.0 * (TAU * hz * f64::from(at) / f64::from(rate)).sin()).sum();
        (0..channels).for_each(|_| writer.write_sample(sample as i16).unwrap());
    }
    writer.finalize().unwrap();
}

#[test]
fn a_recording_loops_with_no_gap_or_click_and_loses_its_hum() {
    let home = Home::new();
    for (rate, channels) in [(44_100, 1), (8000, 2), (96_000, 6)] {
        write_hum(&home, "hum.wav", rate, channels);
        let flags = ["--at", "60", "--seconds", "8", "--ambience", "hum.wav"];
        let (plain, cut) =
            (render(&home, &flags), render(&home, &[&flags[..], &["--notch", "503", "--notch", "251"]].concat()));
        let change_db = |hz| 20.0 * (tone(&cut[RATE..2 * RATE], hz) / tone(&plain[RATE..2 * RATE], hz)).log10();
        assert!(change_db(503.0) <= -36.0 && change_db(251.0) <= -36.0 && change_db(1000.0) > -0.5);
        assert!((tone(&plain[RATE..2 * RATE], 1000.0) - 6000.0).abs() < 100.0);
        assert!(plain[RATE..].chunks_exact(441).all(|moment| rms(moment) > 1500.0));
        assert!(plain.array_windows().all(|[a, b, c]| (a - 2.0 * b + c).abs() < 300.0));
    }
}

#[test]
fn flac_ogg_and_mp3_play() {
    for kind in ["flac", "ogg", "mp3"] {
        let file = format!("{}/tests/fixtures/tone-1000.{kind}", env!("CARGO_MANIFEST_DIR"));
        let samples = render(&Home::new(), &["--at", "60", "--seconds", "2", "--ambience", &file]);
        assert!(samples[RATE / 10..].chunks_exact(441).all(|moment| tone(moment, 1000.0) > 4000.0), "{kind}");
    }
}

#[test]
fn a_chime_of_ones_own_replaces_ours_and_a_bad_file_is_named() {
    let home = Home::new();
    write_hum(&home, "hum.wav", 22_050, 1);
    let samples = render(&home, &["--phase", "rest", "--at", "0", "--seconds", "1", "--chime", "hum.wav"]);
    assert!(tone(&samples, 1000.0) > 5000.0 && tone(&samples, 880.0) < 200.0);

    home.write("notes.mp3", "not sound");
    std::fs::File::create(home.path("huge.wav")).unwrap().set_len(300 << 20).unwrap();
    for (name, reason) in [("notes.mp3", "not a WAV"), ("huge.wav", "256 MiB"), ("missing.ogg", "No such file")] {
        let complaint = home.complaint(&["render", "--ambience", name, "-o", "out.wav"], 2);
        assert!(complaint.contains(name) && complaint.contains(reason), "{complaint}");
    }
}

#[test]
fn frames_keep_coming_whatever_the_player_does() {
    for command in ["sleep 1000 | sleep 1001", "echo noise; echo noise >&2", "no-such-player"] {
        let home = Home::with_config(&format!("audio_command = '{command}'"));
        let mut terminal = Terminal::bonfire(&home, &["--lit"]);
        terminal.until_shows("No sound");
        let frames = terminal.count("\x1b[?2026l");
        terminal.until("more frames", |terminal| terminal.count("\x1b[?2026l") > frames + 20);
        assert_eq!((terminal.count("noise"), terminal.count("not found"), home.processes("sleep").len()), (0, 0, 0));
    }
}

#[test]
fn no_player_outlives_its_window_or_a_long_silence() {
    let home = Home::with_config("audio_command = 'sleep 1000 & cat > /dev/null; wait'");
    for signal in [Some(Signal::KILL), Some(Signal::TERM), None] {
        let mut terminal = Terminal::bonfire(&home, &["--endless"]);
        terminal.until("the player", |_| !home.processes("sleep\0").is_empty());
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.press("m"),
        }
        terminal.until("the player to go", |_| home.processes("sleep").is_empty());
    }
}

#[test]
fn two_windows_make_one_sound() {
    let home = Home::with_config("audio_command = 'echo started >> players; cat > heard'");
    let mut terminals = [Terminal::bonfire(&home, &[]), Terminal::bonfire(&home, &[])];
    home.run(&["kindle"]);
    eventually("a second of sound", || {
        terminals.iter_mut().for_each(Terminal::pump);
        raw(&home, "heard").len() > RATE
    });
    assert!(tone(&raw(&home, "heard")[..RATE], 701.0) > 200.0);
    assert_eq!(home.read("players"), "started\n");
}

#[test]
fn the_chimes_sound_with_no_window_open() {
    let home = Home::with_config("audio_command = 'cat > heard'");
    home.store_first_version(&include_str!("../fixtures/timer-1.json").replace("754000", "300"));
    home.run(&["resume"]);
    eventually("the chime to end", || raw(&home, "heard").len() > RATE);
    assert!(tone(&raw(&home, "heard")[..RATE], 880.0) > 200.0);
}
