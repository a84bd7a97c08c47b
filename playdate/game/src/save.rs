//! The save file: the timer, the settings and the daily totals, in one write so that they always agree.
//!
//! It is written beside the old one and renamed over it, so a power cut leaves one or the other whole.
//! docs/formats.md gives the layout.

use crate::system::System;
use bonfire_core::settings::{Frontend, Key, Settings};
use bonfire_core::stats::{Day, Total};
use bonfire_core::timer::Timer;
use core::ffi::CStr;
use core::fmt::Write;
use serde::{Deserialize, Serialize};

/// The save file's name in the game's data folder.
pub const FILE: &CStr = c"bonfire.save";
const FRESH_FILE: &CStr = c"bonfire.save.new";
const MAGIC: &[u8; 4] = b"BNFR";
const VERSION: u8 = 1;
const CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Days with a focus that are remembered: five years, if none is missed. After that the oldest go.
pub const MAX_DAYS: usize = 1830;
/// Room for the timer and the settings, and for every day at the most that its numbers can take.
const MAX_BYTES: usize = 1024 + MAX_DAYS * 15;

/// Something about the save file that the player should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// It could not be used, and has been kept under another name.
    SetAside,
    /// It could not be written.
    NotSaved,
}

impl Trouble {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::SetAside => "The save was unreadable and is set aside",
            Self::NotSaved => "Could not save: is the disk full?",
        }
    }
}

/// All that outlives a run.
pub struct Saved {
    /// The timer.
    pub timer: Timer,
    /// The settings.
    pub settings: Settings,
    days: heapless::Vec<(Day, Total), MAX_DAYS>,
    /// A file that could be neither read nor moved must not be overwritten.
    is_blocked: bool,
    bytes: [u8; MAX_BYTES],
}

impl Default for Saved {
    fn default() -> Self {
        Self::new()
    }
}

impl Saved {
    /// The state of a first run.
    pub const fn new() -> Self {
        let days = heapless::Vec::new();
        Self { timer: Timer::UNLIT, settings: Settings::DEFAULT, days, is_blocked: false, bytes: [0; MAX_BYTES] }
    }

    /// The total of each day that has one, in order.
    pub fn days(&self) -> &[(Day, Total)] {
        &self.days
    }

    /// Adds to a day's total.
    pub fn credit(&mut self, day: Day, more: Total) {
        match self.days.binary_search_by_key(&day, |entry| entry.0) {
            Ok(index) => self.days[index].1.add(more),
            Err(mut index) => {
                if self.days.is_full() {
                    self.days.remove(0);
                    index = index.saturating_sub(1);
                }
                let _ = self.days.insert(index, (day, more));
            }
        }
    }

    /// Reads the save file, if there is one.
    pub fn load(&mut self, system: &mut impl System) -> Result<(), Trouble> {
        if !system.exists(FILE)
            || system.read(FILE, &mut self.bytes).ok().and_then(|count| self.decode(count)).is_some()
        {
            return Ok(());
        }
        (self.timer, self.settings) = (Timer::UNLIT, Settings::DEFAULT);
        self.days.clear();
        self.is_blocked = set_aside(system).is_none();
        Err(if self.is_blocked { Trouble::NotSaved } else { Trouble::SetAside })
    }

    /// Writes the save file.
    pub fn store(&mut self, system: &mut impl System) -> Result<(), Trouble> {
        let count = self.encode().filter(|_| !self.is_blocked).ok_or(Trouble::NotSaved)?;
        let written = system.write(FRESH_FILE, &self.bytes[..count]).and_then(|()| system.rename(FRESH_FILE, FILE));
        written.map_err(|_| Trouble::NotSaved)
    }

    fn encode(&mut self) -> Option<usize> {
        fn put(bytes: &mut [u8], at: &mut usize, value: &impl Serialize) -> Option<()> {
            *at += postcard::to_slice(value, &mut bytes[*at..]).ok()?.len();
            Some(())
        }
        let (bytes, mut count) = (&mut self.bytes, 0);
        let keys = Key::on(Frontend::Playdate);
        put(bytes, &mut count, &(MAGIC, VERSION, &self.timer, keys.clone().count() as u32))?;
        // Settings go by name, so that later versions can add, drop and reorder them.
        for key in keys {
            put(bytes, &mut count, &(key.setting().name, self.settings.get(key)))?;
        }
        put(bytes, &mut count, &self.days.as_slice())?;
        let checksum = CHECKSUM.checksum(&bytes[..count]).to_le_bytes();
        put(bytes, &mut count, &checksum)?;
        Some(count)
    }

    /// Takes items one at a time: the list of days would not fit on the stack.
    fn decode(&mut self, count: usize) -> Option<()> {
        fn take<'a, T: Deserialize<'a>>(rest: &mut &'a [u8]) -> Option<T> {
            let value;
            (value, *rest) = postcard::take_from_bytes(rest).ok()?;
            Some(value)
        }
        let (mut rest, checksum) = self.bytes[..count].split_last_chunk()?;
        if CHECKSUM.checksum(rest) != u32::from_le_bytes(*checksum) || take(&mut rest) != Some((*MAGIC, VERSION)) {
            return None;
        }
        self.timer = take(&mut rest)?;
        for _ in 0..take::<u32>(&mut rest)? {
            let (name, value) = take(&mut rest)?;
            if let Some(key) = Key::named(name) {
                self.settings.set(key, value);
            }
        }
        self.days.clear();
        for _ in 0..take::<u32>(&mut rest)? {
            self.days.push(take(&mut rest)?).ok()?;
        }
        (rest.is_empty() && self.days.is_sorted_by(|a, b| a.0 < b.0)).then_some(())
    }
}

/// Moves the save file to the first free name of `damaged-1.save`, `damaged-2.save`, ….
fn set_aside(system: &mut impl System) -> Option<()> {
    (1..1000).find_map(|number| {
        let mut name = heapless::String::<24>::new();
        write!(name, "damaged-{number}.save\0").ok()?;
        let name = CStr::from_bytes_with_nul(name.as_bytes()).ok()?;
        (!system.exists(name)).then(|| system.rename(FILE, name).ok())
    })?
}
