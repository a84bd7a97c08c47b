//! All that the game asks of the Playdate's system. The device's shell and the test rig each supply it.

use crate::Frame;
use bonfire_core::num::Angle;
use bonfire_core::sound::{Mailbox, Synth};
use bonfire_core::time::Instant;
use core::ffi::CStr;

/// The Playdate counts from 2000-01-01 UTC, this many seconds after the Unix epoch.
pub const EPOCH_S: i64 = 946_684_800;

/// What the game asks of the system's 16 MB, for the ring of kept views.
pub const WANTED_MEMORY_BYTES: usize = 8704 << 10;

/// The audio task's whole job: fills `out` and says so, or says that there is only silence.
pub fn make_sound(synth: &mut Synth, mailbox: &Mailbox, out: &mut [i16]) -> bool {
    synth.hear(&mailbox.take());
    let is_audible = !synth.is_silent();
    if is_audible {
        synth.fill(out);
    }
    is_audible
}

/// The platform layer.
pub trait System {
    /// Seconds since [`EPOCH_S`], and milliseconds since the last of them.
    fn clock(&mut self) -> (u32, u32);
    /// Milliseconds since some moment. It stops while the device sleeps, and wraps round.
    fn counter_ms(&mut self) -> u32;
    /// How far local time is ahead of UTC.
    fn utc_offset_s(&mut self) -> i32;
    /// What the player did since the last call.
    fn controls(&mut self) -> Controls;
    /// Whether the crank is folded away.
    fn is_crank_docked(&mut self) -> bool;
    /// The frame buffer and some memory, which both keep their contents between updates. The memory holds rubbish
    /// to begin with, and is as much of [`WANTED_MEMORY_BYTES`] as the system would give, which may be none.
    fn frame_and_memory(&mut self) -> (&mut Frame, &mut [u16]);
    /// Has these rows, both included, sent to the screen.
    fn mark_rows(&mut self, first: u8, last: u8);
    /// Asks for this many updates a second.
    fn set_refresh_rate(&mut self, per_second: u8);
    /// Lets the device lock itself when left alone, or keeps it awake.
    fn set_auto_lock(&mut self, enabled: bool);
    /// The system's accessibility setting.
    fn reduce_flashing(&mut self) -> bool;
    /// The value of an item of the system menu, by its place in [`MENU_ITEMS`](crate::MENU_ITEMS).
    fn menu_item(&mut self, item: usize) -> u8;
    /// Changes that value.
    fn set_menu_item(&mut self, item: usize, value: u8);
    /// Where the audio task looks for sound.
    fn mailbox(&self) -> &Mailbox;
    /// Succeeds if the game's data folder holds this file. Failure does not show that it does not.
    fn stat(&mut self, name: &CStr) -> Result<(), FileError>;
    /// Opens a file.
    fn open(&mut self, name: &CStr, mode: Mode) -> Result<File, FileError>;
    /// Reads on, and says how many bytes it got. That may be fewer than there are, and is 0 at the end.
    fn read(&mut self, file: File, into: &mut [u8]) -> Result<usize, FileError>;
    /// Writes on, and says how many bytes it took.
    fn write(&mut self, file: File, bytes: &[u8]) -> Result<usize, FileError>;
    /// Closes a file. If this fails, what was written may not be on the disk.
    fn close(&mut self, file: File) -> Result<(), FileError>;
    /// Removes a file.
    fn unlink(&mut self, name: &CStr) -> Result<(), FileError>;
    /// Renames a file, replacing any that has the new name. That one is removed first.
    fn rename(&mut self, from: &CStr, to: &CStr) -> Result<(), FileError>;

    /// The frame buffer alone.
    fn frame(&mut self) -> &mut Frame {
        self.frame_and_memory().0
    }

    /// The real time. Unlike the system's millisecond counter, it runs on while the device sleeps.
    fn now(&mut self) -> Instant {
        let (seconds, milliseconds) = self.clock();
        Instant((EPOCH_S + i64::from(seconds)) * 1000 + i64::from(milliseconds))
    }
}

/// The system's handle on an open file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct File(pub usize);

/// What a file is opened for, with the system's flag for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// To read from the bundle.
    ReadBundle = 1,
    /// To read from the data folder.
    Read = 2,
    /// To write there, from empty.
    Write = 4,
}

/// A file call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileError;

/// A set of buttons, with the system's bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u8);

#[expect(missing_docs, reason = "the names are printed on the device")]
impl Buttons {
    pub const NONE: Self = Self(0);
    pub const LEFT: Self = Self(1);
    pub const RIGHT: Self = Self(2);
    pub const UP: Self = Self(4);
    pub const DOWN: Self = Self(8);
    pub const B: Self = Self(16);
    pub const A: Self = Self(32);
    pub const PAD: Self = Self(15);

    /// Whether any of `other` is in the set.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// One update's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// Down now.
    pub held: Buttons,
    /// Went down since the last update.
    pub pushed: Buttons,
    /// Came up since the last update.
    pub released: Buttons,
    /// How far the crank turned, clockwise.
    pub crank: Angle,
}

/// The system events that matter to the game, with the system's code for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The device is about to sleep.
    Lock = 2,
    /// It has woken.
    Unlock = 3,
    /// The system menu is opening.
    Pause = 4,
    /// It has closed.
    Resume = 5,
    /// The game is about to end.
    Terminate = 6,
    /// The battery is about to run out.
    LowPower = 9,
}

impl Event {
    /// The event with this code, if the game cares about it.
    pub fn from_code(code: u32) -> Option<Self> {
        [Self::Lock, Self::Unlock, Self::Pause, Self::Resume, Self::Terminate, Self::LowPower]
            .into_iter()
            .find(|&event| event as u32 == code)
    }
}
