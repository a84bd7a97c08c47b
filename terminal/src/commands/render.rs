//! `bonfire render`: a picture with no terminal. It ignores the settings file, so that it is the same everywhere.

use super::film;
use crate::audio::Recordings;
use crate::cli::{PhaseArg, PictureArgs, RenderArgs};
use crate::complaint::BadInput;
use crate::display::{Exporter, Look, Palette, Picture, Style};
use crate::settings::Settings;
use crate::store::config::Sources;
use anyhow::{Context, Result};
use bonfire_core::App;
use bonfire_core::num::{Angle, Fx};
use bonfire_core::picture::camera::Pose;
use bonfire_core::picture::screen::Size;
use bonfire_core::studio::{Shot, Studio};
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::plan::Phase;

/// The longest side of a file, once it is scaled.
const MAX_SIDE: usize = 8192;
const MAX_FILM_S: f64 = 60.0;
const MAX_FILM_PIXELS: usize = 4_000_000;

/// The default shot, with these flags.
pub fn shot_with(picture: &PictureArgs, settings: &Settings) -> Shot {
    Shot { seed: picture.seed().unwrap_or(Shot::BURNING.seed), settings: settings.for_app(), ..Shot::BURNING }
}

fn shot(arguments: &RenderArgs, settings: &Settings) -> Result<Shot, BadInput> {
    let angle = |degrees: f64| Angle((degrees / 360.0 * f64::from(Angle::TURN.0)).round() as i32);
    let pose = Pose { yaw: angle(arguments.yaw), pitch: angle(arguments.pitch), zoom: Fx::from_num(arguments.zoom) };
    let (shot, at) = (shot_with(&arguments.picture, settings), Millis((arguments.at * 1000.0).round() as u32));
    let (phase, length) = match arguments.phase {
        PhaseArg::Unlit => (None, Millis(u32::MAX)),
        PhaseArg::Focus => (Some(Phase::Focus), shot.settings.timer.focus),
        PhaseArg::Rest => (Some(Phase::Rest), shot.settings.timer.rest),
        PhaseArg::LongRest => (Some(Phase::LongRest), shot.settings.timer.long_rest),
    };
    if at > length {
        return Err(BadInput(format!(
            "--at {} is past the end of that phase, which lasts {} seconds",
            arguments.at,
            length.seconds_up()
        )));
    }
    // At its very end, a phase is still itself.
    Ok(Shot { phase, at: at.min(length.less(Millis(1))), day: Fx::from_num(arguments.day), pose, ..shot })
}

fn picture_file(arguments: &RenderArgs, shot: &Shot, style: Style, is_film: bool) -> Result<Vec<u8>> {
    let size = arguments.size.unwrap_or(if style.look == Look::Playdate {
        bonfire_playdate::SIZE
    } else {
        Size::new(200, 120)
    });
    let exporter = Exporter { style, palette: Palette::new(style, shot.settings.scene), scale: arguments.scale.into() };
    let pixels = size.width() * size.height() * exporter.scale.pow(2);
    let refusal = match () {
        () if style.look == Look::Glyphs => {
            "--look glyphs is made of characters, so only a terminal can show it".into()
        }
        () if size.width().max(size.height()) * exporter.scale > MAX_SIDE => {
            format!("--scale {} makes a side longer than {MAX_SIDE} pixels", exporter.scale)
        }
        () if is_film && arguments.seconds > MAX_FILM_S => {
            format!("--seconds {} is over the limit of {MAX_FILM_S} for a .gif", arguments.seconds)
        }
        () if is_film && pixels > MAX_FILM_PIXELS => {
            format!("a frame of a .gif may have {MAX_FILM_PIXELS} pixels, and --size with --scale gives {pixels}")
        }
        () if is_film => return film::gif(shot, size, arguments.seconds, &exporter),
        () => {
            let (mut app, mut picture) = (Box::new(App::new(size)), Picture::new(size));
            picture.paint(Studio::new(&mut app, shot).app);
            return exporter.png(&picture);
        }
    };
    Err(BadInput(refusal).into())
}

pub fn run(arguments: &RenderArgs) -> Result<()> {
    let mut overrides = arguments.picture.overrides();
    arguments.sound.add_to(&mut overrides);
    let settings = overrides.over(Settings::DEFAULT);
    let shot = shot(arguments, &settings)?;
    let style = Style::new(&settings, Look::Colour);
    let path = &arguments.output;
    let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => picture_file(arguments, &shot, style, false)?,
        Some("gif") => picture_file(arguments, &shot, style, true)?,
        Some("wav") => {
            film::wav(&shot, arguments.seconds, Recordings::load(&arguments.sound.over(&Sources::default()))?)?
        }
        _ => return Err(BadInput(format!("--output {} must end in .png, .gif or .wav", path.display())).into()),
    };
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
