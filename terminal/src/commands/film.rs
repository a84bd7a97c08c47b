//! The renders that take time: a looping GIF, and the sound.

use crate::audio::{Mixer, Recordings};
use crate::display::Exporter;
use crate::display::Picture;
use anyhow::Result;
use bonfire_core::picture::screen::Size;
use bonfire_core::sound::RATE;
use bonfire_core::studio::{Shot, Studio};
use bonfire_core::time::Millis;
use bonfire_core::{App, Film};
use indicatif::{ProgressBar, ProgressDrawTarget};
use std::time::Duration;

/// A GIF counts in hundredths of a second, which makes this the smoothest rate that browsers honour at modest size.
const GIF_FRAME: Millis = Millis(40);
const SOUND_FRAME: Millis = Millis(20);
/// How many times a loop is tried, to find the smoothest.
const TAKES: u32 = 24;

/// Counts to `frames`. If that takes a while, a bar on a terminal shows how far it has got.
fn with_progress(frames: usize) -> impl Iterator<Item = usize> {
    let (bar, mut is_shown) = (ProgressBar::with_draw_target(Some(frames as u64), ProgressDrawTarget::hidden()), false);
    (0..frames).inspect(move |_| {
        bar.inc(1);
        if !is_shown && bar.elapsed() > Duration::from_millis(400) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            is_shown = true;
        }
    })
}

fn frames_in(seconds: f64, frame: Millis) -> usize {
    (seconds * 1000.0 / f64::from(frame.0)).round() as usize
}

/// The take whose picture changes least from its last frame to its first. The fire runs on across that step in every
/// take, but the draught changes there, and more in some than in others.
fn smoothest_take(film: &mut Film, picture: &mut Picture) -> u32 {
    let changed_pixels = |take: &u32| {
        film.rehearse(*take);
        picture.paint(film.app);
        let last = picture.pixels.clone();
        film.advance();
        picture.paint(film.app);
        picture.pixels.iter().zip(last).filter(|&(&first, last)| first != last).count()
    };
    (0..TAKES).min_by_key(changed_pixels).unwrap_or_default()
}

/// A loop of one moment, in which the clock stands still. With the turntable on, it is exactly one turn.
pub fn gif(shot: &Shot, size: Size, seconds: f64, exporter: &Exporter) -> Result<Vec<u8>> {
    let frames = frames_in(seconds, GIF_FRAME);
    let is_turning = shot.settings.turntable;
    let mut app = Box::new(App::new(size));
    let mut picture = Picture::new(size);
    let mut film = Film::new(Studio::new(&mut app, shot).app, shot.pose, frames as u32, GIF_FRAME);
    let take = smoothest_take(&mut film, &mut picture);
    film.rehearse(take);

    let [width, height] = [size.width(), size.height()].map(|side| (side * exporter.scale) as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &exporter.palette.rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut last = Vec::new();
    for _ in with_progress(frames) {
        film.advance();
        picture.paint(film.app);
        let mut pixels = exporter.indexes(&picture);
        // Colour 0 is transparent. Where the sky is not, it can stand for "as before", which packs small.
        let before = std::mem::replace(&mut last, pixels.clone());
        let dispose =
            if exporter.style.transparent { gif::DisposalMethod::Background } else { gif::DisposalMethod::Keep };
        if dispose == gif::DisposalMethod::Keep && !is_turning {
            pixels.iter_mut().zip(before).filter(|(now, before)| **now == *before).for_each(|(now, _)| *now = 0);
        }
        let image = gif::Frame::from_indexed_pixels(width, height, pixels, Some(0));
        encoder.write_frame(&gif::Frame { delay: GIF_FRAME.0 as u16 / 10, dispose, ..image })?;
    }
    Ok(encoder.into_inner()?)
}

pub fn wav(shot: &Shot, seconds: f64, recordings: Recordings) -> Result<Vec<u8>> {
    let (mut app, mut mixer) = (Box::new(App::new(Size::new(200, 120))), Mixer::new(shot.seed, recordings.into()));
    let (mut studio, mut bytes) = (Studio::new(&mut app, shot), std::io::Cursor::new(Vec::new()));
    let format =
        hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut writer = hound::WavWriter::new(&mut bytes, format)?;
    let mut samples = [0; (RATE * SOUND_FRAME.0 / 1000) as usize];
    for _ in with_progress(frames_in(seconds, SOUND_FRAME)) {
        mixer.hear(studio.app.sound());
        mixer.fill(&mut samples);
        samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
        studio.advance(SOUND_FRAME);
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
