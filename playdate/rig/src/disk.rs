//! The Playdate's disk, at its least forgiving: any call can fail, reads and writes can be short, and power can
//! go between any two steps, those within a rename included.

use bonfire_playdate::{File, FileError, Mode};
use std::collections::BTreeMap;

/// A file call, or a step of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the system's names")]
pub enum Call {
    Stat,
    Open(Mode),
    Read,
    Write,
    Close,
    Unlink,
    /// A rename has two steps: it removes the target, then gives its name to the source.
    Rename,
}

/// What goes wrong. Steps count from 0, as [`Disk::steps`] does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fault {
    /// Nothing.
    #[default]
    None,
    /// This step fails, and the next works.
    Once(u32),
    /// This step and all after it never reach the disk, as when the power has gone.
    From(u32),
    /// Every call of this kind fails.
    Every(Call),
}

#[derive(Clone)]
struct Open {
    name: String,
    mode: Mode,
    position: usize,
}

/// The game's data folder.
#[derive(Clone, Default)]
pub struct Disk {
    /// Its files, by name.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What goes wrong.
    pub fault: Fault,
    /// How many steps have been tried.
    pub steps: u32,
    /// How many bytes have been written.
    pub bytes_written: usize,
    open: BTreeMap<usize, Open>,
}

/// How many of the bytes asked for one call moves.
fn short(count: usize) -> usize {
    if count > 256 { (count * 3 / 4).min(16_384) } else { count }
}

impl Disk {
    /// One that holds these files, and works.
    pub fn holding(files: BTreeMap<String, Vec<u8>>) -> Self {
        Self { files, ..Self::default() }
    }

    /// How many files are open.
    pub fn open_files(&self) -> usize {
        self.open.len()
    }

    fn step(&mut self, call: Call) -> Result<(), FileError> {
        let fails = match self.fault {
            Fault::None => false,
            Fault::Once(step) => self.steps == step,
            Fault::From(step) => self.steps >= step,
            Fault::Every(kind) => call == kind,
        };
        self.steps += 1;
        if fails { Err(FileError) } else { Ok(()) }
    }

    pub(crate) fn stat(&mut self, name: &str) -> Result<(), FileError> {
        self.step(Call::Stat)?;
        self.files.get(name).map(drop).ok_or(FileError)
    }

    pub(crate) fn open(&mut self, name: &str, mode: Mode) -> Result<File, FileError> {
        self.step(Call::Open(mode))?;
        match mode {
            Mode::ReadBundle if name == "pdxinfo" => {}
            Mode::Read if self.files.contains_key(name) => {}
            Mode::Write => drop(self.files.insert(name.into(), Vec::new())),
            _ => return Err(FileError),
        }
        let handle = self.steps as usize;
        self.open.insert(handle, Open { name: name.into(), mode, position: 0 });
        Ok(File(handle))
    }

    pub(crate) fn read(&mut self, file: File, into: &mut [u8]) -> Result<usize, FileError> {
        self.step(Call::Read)?;
        let open = self.open.get_mut(&file.0).filter(|open| open.mode == Mode::Read).ok_or(FileError)?;
        let rest = &self.files.get(&open.name).ok_or(FileError)?[open.position..];
        let count = short(rest.len().min(into.len()));
        into[..count].copy_from_slice(&rest[..count]);
        open.position += count;
        Ok(count)
    }

    pub(crate) fn write(&mut self, file: File, bytes: &[u8]) -> Result<usize, FileError> {
        self.step(Call::Write)?;
        let open = self.open.get(&file.0).filter(|open| open.mode == Mode::Write).ok_or(FileError)?;
        let count = short(bytes.len());
        self.files.get_mut(&open.name).ok_or(FileError)?.extend(&bytes[..count]);
        self.bytes_written += count;
        Ok(count)
    }

    /// If it fails, the end of what was written never reaches the disk.
    pub(crate) fn close(&mut self, file: File) -> Result<(), FileError> {
        let open = self.open.remove(&file.0).ok_or(FileError)?;
        let outcome = self.step(Call::Close);
        if let Some(bytes) = self.files.get_mut(&open.name).filter(|_| outcome.is_err() && open.mode == Mode::Write) {
            bytes.truncate(bytes.len() / 2);
        }
        outcome
    }

    pub(crate) fn unlink(&mut self, name: &str) -> Result<(), FileError> {
        self.step(Call::Unlink)?;
        self.files.remove(name).map(drop).ok_or(FileError)
    }

    pub(crate) fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        self.step(Call::Rename)?;
        let contents = self.files.get(from).cloned().ok_or(FileError)?;
        self.files.remove(to);
        self.step(Call::Rename)?;
        self.files.remove(from);
        self.files.insert(to.into(), contents);
        Ok(())
    }
}
