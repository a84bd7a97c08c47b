//! `bonfire render`: a picture with no terminal. It ignores the settings file, so that it is the same everywhere.

use super::film;
use crate::BadInput;
use crate::audio::{Recordings, Sources};
use crate::cli::{PhaseArg, PictureArgs, RenderArgs};
use crate::display::{Look, Palette, Picture, Style};
use anyhow::{Context, Result};
use bonfire_core::App;
use bonfire_core::camera::Pose;
use bonfire_core::num::{Angle, Fx};
use bonfire_core::screen::Size;
use bonfire_core::settings::Frontend;
use bonfire_core::studio::{Shot, Studio};
use bonfire_core::time::Millis;
use bonfire_core::timer::Phase;

/// The longest side of a file, once it is scaled.
const MAX_SIDE: usize = 8192;
const MAX_FILM_S: f64 = 60.0;
const MAX_FILM_PIXELS: usize = 4_000_000;

/// The default shot, with these flags.
pub fn shot_with(picture: &PictureArgs) -> Shot {
    let mut shot = Shot { seed: picture.seed().unwrap_or(Shot::BURNING.seed), ..Shot::BURNING };
    picture.overrides().into_iter().for_each(|(key, value)| shot.settings.set(key, value));
    shot
}

fn shot(arguments: &RenderArgs) -> Result<Shot, BadInput> {
    let angle = |degrees: f64| Angle((degrees / 360.0 * f64::from(Angle::TURN.0)).round() as i32);
    let pose = Pose { yaw: angle(arguments.yaw), pitch: angle(arguments.pitch), zoom: Fx::from_num(arguments.zoom) };
    let (shot, at) = (shot_with(&arguments.picture), Millis((arguments.at * 1000.0).round() as u32));
    let (phase, length) = match arguments.phase {
        PhaseArg::Unlit => (None, Millis(u32::MAX)),
        PhaseArg::Focus => (Some(Phase::Focus), shot.settings.plan().focus),
        PhaseArg::Rest => (Some(Phase::Rest), shot.settings.plan().rest),
    };
    if at > length {
        return Err(BadInput(format!(
            "--at {} is past the end of that phase, which lasts {} seconds",
            arguments.at,
            length.seconds_up()
        )));
    }
    // At its very end, a phase is still itself.
    Ok(Shot { phase, at: at.min(length.less(Millis(1))), pose, ..shot })
}

/// Turns pictures into the indexed pixels of a file.
pub struct Developer {
    pub style: Style,
    pub palette: Palette,
    pub scale: usize,
}

impl Developer {
    pub fn develop(&self, picture: &Picture) -> Vec<u8> {
        let mut indexes = Vec::new();
        for (y, row) in picture.pixels.chunks(picture.size.width()).enumerate() {
            let start = indexes.len();
            let colours =
                row.iter().enumerate().map(|(x, &ink)| self.palette.colour(self.style.look.shown(ink, x, y)).0);
            indexes.extend(colours.flat_map(|colour| std::iter::repeat_n(colour, self.scale)));
            (1..self.scale).for_each(|_| indexes.extend_from_within(start..start + row.len() * self.scale));
        }
        indexes
    }

    fn png(&self, picture: &Picture) -> Result<Vec<u8>> {
        let (mut bytes, scaled) = (Vec::new(), |side: usize| (side * self.scale) as u32);
        let mut encoder = png::Encoder::new(&mut bytes, scaled(picture.size.width()), scaled(picture.size.height()));
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.rgb());
        if self.style.transparent {
            encoder.set_trns(&[0][..]);
        }
        encoder.write_header()?.write_image_data(&self.develop(picture))?;
        Ok(bytes)
    }
}

fn picture_file(arguments: &RenderArgs, shot: &Shot, is_film: bool) -> Result<Vec<u8>> {
    let style = Style::new(&shot.settings, Look::Colour);
    let size = arguments.size.unwrap_or(if style.look == Look::Playdate {
        bonfire_playdate::SIZE
    } else {
        Size::new(200, 120)
    });
    let developer = Developer { style, palette: Palette::new(style), scale: arguments.scale.into() };
    let pixels = size.width() * size.height() * developer.scale.pow(2);
    let refusal = match () {
        () if style.look == Look::Glyphs => {
            "--look glyphs is made of characters, so only a terminal can show it".into()
        }
        () if size.width().max(size.height()) * developer.scale > MAX_SIDE => {
            format!("--scale {} makes a side longer than {MAX_SIDE} pixels", developer.scale)
        }
        () if is_film && arguments.seconds > MAX_FILM_S => {
            format!("--seconds {} is over the limit of {MAX_FILM_S} for a .gif", arguments.seconds)
        }
        () if is_film && pixels > MAX_FILM_PIXELS => {
            format!("a frame of a .gif may have {MAX_FILM_PIXELS} pixels, and --size with --scale gives {pixels}")
        }
        () if is_film => return film::gif(shot, size, arguments.seconds, &developer),
        () => {
            let (mut app, mut picture) = (Box::new(App::new(Frontend::Terminal, size)), Picture::new(size));
            picture.paint(Studio::new(&mut app, shot).app);
            return developer.png(&picture);
        }
    };
    Err(BadInput(refusal).into())
}

pub fn run(arguments: &RenderArgs) -> Result<()> {
    let (mut shot, path) = (shot(arguments)?, &arguments.output);
    arguments.sound.overrides().for_each(|(key, value)| shot.settings.set(key, value));
    let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => picture_file(arguments, &shot, false)?,
        Some("gif") => picture_file(arguments, &shot, true)?,
        Some("wav") => {
            film::wav(&shot, arguments.seconds, Recordings::load(&arguments.sound.over(&Sources::default()))?)?
        }
        _ => return Err(BadInput(format!("--output {} must end in .png, .gif or .wav", path.display())).into()),
    };
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
