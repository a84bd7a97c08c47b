//! Reads a sound file into one channel at our rate.

use anyhow::{Context, Result, anyhow, ensure};
use biquad::{Biquad, Coefficients, DirectForm2Transposed, ToHertz, Type};
use bonfire_core::sound::RATE;
use rubato::{FftFixedIn, Resampler};
use std::path::Path;
use symphonia::core::audio::SampleBuffer;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatOptions;
use symphonia::core::io::MediaSourceStream;

const MAX_FILE_MIB: u64 = 256;
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
/// A little more than the 36 dB promised, and narrow enough to leave the sound round it alone.
const NOTCH_DB: f64 = -36.5;
const NOTCH_Q: f64 = 30.0;
/// The end of a loop fades into its start over this many samples.
const SEAM: usize = RATE as usize / 10;

pub fn read(path: &Path, limit_s: usize, notches_hz: &[f64]) -> Result<Vec<f32>> {
    let (samples, rate) = decode(path, limit_s)?;
    let mut samples = if rate == RATE { samples } else { resample(&samples, rate)? };
    ensure!(samples.len() >= RATE as usize / 100, "it holds no sound");
    for &hz in notches_hz {
        let coefficients =
            Coefficients::<f64>::from_params(Type::PeakingEQ(NOTCH_DB), f64::from(RATE).hz(), hz.hz(), NOTCH_Q);
        let mut filter = DirectForm2Transposed::<f64>::new(coefficients.map_err(|error| anyhow!("{error:?}"))?);
        samples.iter_mut().for_each(|sample| *sample = filter.run(f64::from(*sample)) as f32);
    }
    Ok(samples)
}

/// The mean of its channels, and its rate.
fn decode(path: &Path, limit_s: usize) -> Result<(Vec<f32>, u32)> {
    let about = path.metadata()?;
    ensure!(about.is_file(), "it is not a file");
    ensure!(about.len() <= MAX_FILE_MIB << 20, "it is over the limit of {MAX_FILE_MIB} MiB");
    let stream = MediaSourceStream::new(Box::new(std::fs::File::open(path)?), Default::default());
    let options = FormatOptions { enable_gapless: true, ..Default::default() };
    let probed = symphonia::default::get_probe().format(&Default::default(), stream, &options, &Default::default());
    let mut format = probed.context("it is not a WAV, FLAC, Ogg Vorbis or MP3 file")?.format;
    let track = format.default_track().context("it holds no sound")?.clone();
    let mut decoder = symphonia::default::get_codecs()
        .make(&track.codec_params, &Default::default())
        .context("its encoding is not PCM, FLAC, Vorbis or MP3")?;
    let rate = track
        .codec_params
        .sample_rate
        .filter(|rate| RATES.contains(rate))
        .context("its sample rate is not from 1 to 768 kHz")?;

    let mut samples = Vec::new();
    loop {
        let packet = match format.next_packet() {
            Err(Error::IoError(error)) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
                return Ok((samples, rate));
            }
            Ok(packet) if packet.track_id() != track.id => continue,
            other => other?,
        };
        let decoded = decoder.decode(&packet)?;
        let (mut buffer, channels) =
            (SampleBuffer::<f32>::new(decoded.capacity() as u64, *decoded.spec()), decoded.spec().channels.count());
        buffer.copy_interleaved_ref(decoded);
        samples
            .extend(buffer.samples().chunks(channels.max(1)).map(|frame| frame.iter().sum::<f32>() / channels as f32));
        ensure!(samples.len() <= limit_s * rate as usize, "it is longer than the limit of {limit_s} seconds");
    }
}

fn resample(samples: &[f32], rate: u32) -> Result<Vec<f32>> {
    const CHUNK: usize = 2048;
    let mut resampler = FftFixedIn::<f32>::new(rate as usize, RATE as usize, CHUNK, 2, 1)?;
    let (delay, length) = (resampler.output_delay(), samples.len() * RATE as usize / rate as usize);
    let (mut chunks, mut out) = (samples.chunks(CHUNK), Vec::new());
    while out.len() < delay + length {
        out.append(&mut resampler.process_partial(Some(&[chunks.next().unwrap_or(&[0.0])]), None)?[0]);
    }
    out.truncate(delay + length);
    out.drain(..delay);
    Ok(out)
}

fn quantized(samples: Vec<f32>) -> Vec<i16> {
    samples.into_iter().map(|sample| (sample * 32_767.0).round() as i16).collect()
}

/// With its end faded into its start, at even power, so that it can be played round and round.
pub fn looped(mut samples: Vec<f32>) -> Vec<i16> {
    let end = samples.split_off(samples.len() - SEAM.min(samples.len() / 3));
    for (index, (start, end_sample)) in samples.iter_mut().zip(&end).enumerate() {
        let (coming, going) = (index as f32 / end.len() as f32 * std::f32::consts::FRAC_PI_2).sin_cos();
        *start = *start * coming + end_sample * going;
    }
    quantized(samples)
}

/// With its last moment faded, in case it was cut off.
pub fn once(mut samples: Vec<f32>) -> Vec<i16> {
    const FADE: usize = 220;
    samples.iter_mut().rev().take(FADE).enumerate().for_each(|(index, sample)| *sample *= index as f32 / FADE as f32);
    quantized(samples)
}
