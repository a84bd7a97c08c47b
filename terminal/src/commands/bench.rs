//! `bonfire bench`: where a frame's time goes, with no terminal in the way.

use crate::cli::BenchArgs;
use crate::display::{Display, Look, Style};
use crate::settings::Settings;
use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::picture::screen::Size;
use bonfire_core::settings::Choice;
use bonfire_core::studio::{Shot, Studio};
use bonfire_core::time::Millis;
use bonfire_core::{Action, App};
use std::io::Write;
use std::time::{Duration, Instant};

/// The frames of one twentieth of a second, at 60 a second.
const FRAMES: [Millis; 3] = [Millis(17), Millis(17), Millis(16)];
/// About what a held arrow key does.
const ORBIT_PER_FRAME: Angle = Angle::degrees(2);

/// The time in each stage and the bytes sent, over all the frames.
fn measure(shot: &Shot, style: Style, size: Size, orbit: Angle, frames: u32) -> ([Duration; 4], usize) {
    let mut display = Display::new(size.width(), size.height().div_ceil(2), style);
    let mut app = Box::new(App::new(display.picture.size));
    let mut studio = Studio::new(&mut app, shot);
    let (mut stages, mut sent, mut out) = ([Duration::ZERO; 4], 0, Vec::new());
    // The first frame sends every cell, and is not a fair sample.
    display.picture.paint(studio.app);
    display.encode(&mut out);

    for dt in FRAMES.into_iter().cycle().take(frames as usize) {
        let mut clock = Instant::now();
        let mut lap = |stage: usize| stages[stage] += std::mem::replace(&mut clock, Instant::now()).elapsed();
        if orbit != Angle::ZERO {
            studio.app.act(Action::Orbit(orbit));
        }
        studio.advance(dt);
        lap(0);
        let (mut memory, mut plane) = display.picture.parts();
        studio.app.paint_geometry(&mut memory, &mut plane);
        lap(1);
        studio.app.paint_fire(memory.store, &mut plane);
        studio.app.paint_overlay(&mut plane);
        lap(2);
        out.clear();
        display.encode(&mut out);
        lap(3);
        sent += out.len();
    }
    (stages, sent)
}

pub fn run(arguments: &BenchArgs) -> Result<()> {
    let settings = arguments.picture.overrides().over(Settings::DEFAULT);
    let shot = super::render::shot_with(&arguments.picture, &settings);
    let style = Style::new(&settings, Look::Colour);
    let frames = arguments.frames;
    let mut out = std::io::stdout();
    writeln!(out, "Milliseconds a frame, over {frames} frames of {}", shot.settings.scene.name())?;
    writeln!(out, "size       camera    simulation  geometry      fire  encoding     total  bytes/frame")?;
    for &size in &arguments.size {
        for (camera, orbit) in [("still", Angle::ZERO), ("orbiting", ORBIT_PER_FRAME)] {
            let (stages, sent) = measure(&shot, style, size, orbit, frames);
            write!(out, "{:11}{camera:10}", format!("{}x{}", size.width(), size.height()))?;
            for time in stages.into_iter().chain([stages.iter().sum()]) {
                write!(out, "{:10.3}", time.as_secs_f64() * 1000.0 / f64::from(frames))?;
            }
            writeln!(out, "{:13}", sent / frames as usize)?;
        }
    }
    Ok(())
}
