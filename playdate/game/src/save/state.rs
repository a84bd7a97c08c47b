//! The part of a save that is not history. It describes itself, so fields and settings can come and go.

use crate::settings::{OFFERED, Settings};
use bonfire_core::picture::camera::Vantage;
use bonfire_core::settings::Table;
use bonfire_core::text::text;
use bonfire_core::time::Instant;
use bonfire_core::timekeeping::alert::Listener;
use bonfire_core::timekeeping::timer::Timer;
use serde::{Deserialize, Serialize};

/// What the Playdate remembers besides the timer and the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Notes {
    /// How far local time was ahead of UTC when the latest focus began.
    pub utc_offset_s: Option<i32>,
    /// The focus whose question has been on the screen.
    pub asked_about: Option<Instant>,
    /// Knows which alerts have been marked.
    pub listener: Listener,
    /// The camera's tilt and zoom.
    pub vantage: Vantage,
    /// In a checkpoint, the checksum of the save that it goes on from.
    pub follows: Option<u32>,
}

/// The timer and the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The timer.
    pub timer: Timer,
    /// The settings.
    pub settings: Settings,
    pub(super) notes: Notes,
}

/// Each part of the state follows its length, so that one which cannot be read takes no other with it.
type Length = [u8; 2];

fn put_part(out: &mut &mut [u8], write: impl FnOnce(&mut [u8]) -> Option<usize>) -> Option<()> {
    let (length, room): (&mut Length, _) = core::mem::take(out).split_first_chunk_mut()?;
    let count = write(room)?;
    *length = u16::try_from(count).ok()?.to_le_bytes();
    *out = room.get_mut(count..)?;
    Some(())
}

fn take_part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after): (&Length, _) = rest.split_first_chunk()?;
    *rest = after;
    rest.split_off(..usize::from(u16::from_le_bytes(*length)))
}

fn write_settings(settings: &Settings, out: &mut [u8]) -> Option<usize> {
    let mut count = 0;
    for key in OFFERED {
        let value = text(format_args!("{}", settings.value(key.name)?));
        for piece in [key.name, "=", &value, "\n"] {
            out.get_mut(count..count + piece.len())?.copy_from_slice(piece.as_bytes());
            count += piece.len();
        }
    }
    Some(count)
}

/// Sets what this version has a setting for, and can take. The rest keep their defaults.
pub(super) fn read_setting(settings: &mut Settings, name: &str, value: &str) {
    if let Some(setting) = settings.value_mut(name) {
        setting.read(value).ok();
    }
}

impl State {
    /// That of a first run.
    pub const NEW: Self = Self {
        timer: Timer::UNLIT,
        settings: Settings::DEFAULT,
        notes: Notes {
            utc_offset_s: None,
            asked_about: None,
            listener: Listener::NEW,
            vantage: Vantage::HOME,
            follows: None,
        },
    };

    /// Writes it, and says how many bytes that took.
    pub(super) fn encode(&self, follows: Option<u32>, mut out: &mut [u8]) -> Option<usize> {
        let room = out.len();
        put_part(&mut out, |room| minicbor_serde::to_slice(self.timer, room).ok())?;
        put_part(&mut out, |room| minicbor_serde::to_slice(Notes { follows, ..self.notes }, room).ok())?;
        put_part(&mut out, |room| write_settings(&self.settings, room))?;
        Some(room - out.len())
    }

    /// Reads all that it can, and says whether that included the timer.
    pub(super) fn decode(mut bytes: &[u8]) -> (Self, bool) {
        let timer = take_part(&mut bytes).and_then(|part| minicbor_serde::from_slice(part).ok());
        let notes = take_part(&mut bytes).and_then(|part| minicbor_serde::from_slice(part).ok());
        let lines = take_part(&mut bytes).and_then(|part| str::from_utf8(part).ok());
        let mut settings = Settings::DEFAULT;
        for (name, value) in lines.unwrap_or_default().lines().filter_map(|line| line.split_once('=')) {
            read_setting(&mut settings, name, value);
        }
        (Self { timer: timer.unwrap_or_default(), settings, notes: notes.unwrap_or_default() }, timer.is_some())
    }

    /// Takes each setting that `newer` has moved from its default.
    pub(super) fn take_changed_settings(&mut self, newer: &Settings) {
        for key in OFFERED {
            let shown = |settings: &Settings| settings.value(key.name).map(|value| text(format_args!("{value}")));
            if let Some(value) = shown(newer).filter(|value| Some(value) != shown(&Settings::DEFAULT).as_ref()) {
                read_setting(&mut self.settings, key.name, &value);
            }
        }
    }
}
