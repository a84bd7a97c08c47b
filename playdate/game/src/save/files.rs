//! Files on a disk where any call can fail, and where a failed call looks just like a missing file.

use super::format::{Contents, Unreadable, decode};
use crate::system::{File, FileError, Mode, System};
use core::ffi::CStr;
use core::fmt::{self, Write};

/// The save's name in the game's data folder.
pub const FILE: &str = "bonfire.save";
/// Every bundle holds this file, so opening it shows that the disk is answering.
const ALWAYS_THERE: &CStr = c"pdxinfo";
/// How often a file must be missed to be missing.
const LOOKS: usize = 3;

struct Name(heapless::String<32>);

impl Name {
    fn new(name: impl fmt::Display) -> Self {
        let mut text = heapless::String::new();
        write!(text, "{name}\0").ok();
        Self(text)
    }

    fn c_str(&self) -> &CStr {
        CStr::from_bytes_until_nul(self.0.as_bytes()).unwrap_or_default()
    }

    fn exists(&self, system: &mut impl System) -> Result<bool, FileError> {
        for _ in 0..LOOKS {
            let probe = system.open(ALWAYS_THERE, Mode::ReadBundle)?;
            system.close(probe)?;
            if system.stat(self.c_str()).is_ok() {
                return Ok(true);
            }
            if let Ok(file) = system.open(self.c_str(), Mode::Read) {
                return system.close(file).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Reads as much as fits, and says how much that was. None is for a file that is not there.
    fn read(&self, system: &mut impl System, into: &mut [u8]) -> Result<Option<usize>, FileError> {
        if !self.exists(system)? {
            return Ok(None);
        }
        let file = system.open(self.c_str(), Mode::Read)?;
        let mut length = 0;
        let outcome = loop {
            match system.read(file, into.get_mut(length..).unwrap_or_default()) {
                Ok(0) => break Ok(Some(length)),
                Ok(count) => length += count,
                Err(error) => break Err(error),
            }
        };
        system.close(file)?;
        outcome
    }

    fn remove(&self, system: &mut impl System) -> Result<(), FileError> {
        if self.exists(system)? { system.unlink(self.c_str()) } else { Ok(()) }
    }
}

/// A file that is written under its name plus `.new`, and then renamed. A power cut leaves one of the two whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// Everything.
    Save,
    /// The timer and the settings, when only they have changed since.
    Checkpoint,
    /// What was done in one run during which the save could not be read. These count from 1.
    Meanwhile(u16),
}

impl fmt::Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Save => out.write_str(FILE),
            Self::Checkpoint => out.write_str("bonfire.checkpoint"),
            Self::Meanwhile(number) => write!(out, "meanwhile-{number}.save"),
        }
    }
}

/// What a slot holds, if anything.
pub(super) type Found<'a> = Option<Result<Contents<'a>, Unreadable>>;

impl Slot {
    fn name(self) -> Name {
        Name::new(self)
    }

    fn fresh_name(self) -> Name {
        Name::new(format_args!("{self}.new"))
    }

    /// Reads it. A fresh file that is whole is the later one, so its rename is first carried through.
    #[inline(never)]
    pub fn read<'a>(self, system: &mut impl System, buffer: &'a mut [u8]) -> Result<Found<'a>, FileError> {
        if let Some(length) = self.fresh_name().read(system, buffer)? {
            match decode(&buffer[..length]) {
                Ok(_) => self.put_in_place(system)?,
                Err(newer @ Unreadable::Newer(_)) => return Ok(Some(Err(newer))),
                Err(Unreadable::NotASave | Unreadable::Damaged) => {}
            }
        }
        Ok(self.name().read(system, buffer)?.map(|length| decode(&buffer[..length])))
    }

    /// Opens the fresh file, empty.
    pub fn create(self, system: &mut impl System) -> Result<File, FileError> {
        system.open(self.fresh_name().c_str(), Mode::Write)
    }

    /// Renames the fresh file. Until this succeeds, that may be the only copy.
    pub fn put_in_place(self, system: &mut impl System) -> Result<(), FileError> {
        let fresh = self.fresh_name();
        match system.rename(fresh.c_str(), self.name().c_str()) {
            Err(error) if fresh.exists(system)? => Err(error),
            _ => Ok(()),
        }
    }

    /// Moves it to the first free name of `damaged-1.save`, `damaged-2.save`, ….
    pub fn set_aside(self, system: &mut impl System) -> Result<(), FileError> {
        for number in 1..=u16::MAX {
            let name = Name::new(format_args!("damaged-{number}.save"));
            if !name.exists(system)? {
                return system.rename(self.name().c_str(), name.c_str());
            }
        }
        Err(FileError)
    }

    pub fn remove(self, system: &mut impl System) -> Result<(), FileError> {
        self.fresh_name().remove(system)?;
        self.name().remove(system)
    }

    /// How many [`Slot::Meanwhile`] files there are.
    pub fn count_meanwhile(system: &mut impl System) -> Result<u16, FileError> {
        for count in 0..u16::MAX {
            let next = Self::Meanwhile(count + 1);
            if !next.name().exists(system)? && !next.fresh_name().exists(system)? {
                return Ok(count);
            }
        }
        Err(FileError)
    }
}
