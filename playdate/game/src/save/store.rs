//! When to read and write, and what to do when that fails.
//!
//! The history and the timer must always agree. So a change to the history is written with the timer, as a save,
//! and until that is done nothing else is. Any other change takes only a checkpoint, which is small.

use super::files::Slot;
use super::format::{MAX_BYTES, Scope, Unreadable};
use super::saved::Saved;
use super::writer::Writer;
use crate::settings::Settings;
use crate::system::{FileError, System};
use bonfire_core::timekeeping::clock::Reading;

/// A running timer is written this often if the controls are still, and [`CHECKPOINT_BY_MS`] whatever they do.
const CHECKPOINT_AFTER_MS: i64 = 45_000;
const CHECKPOINT_BY_MS: i64 = 60_000;
/// After this many failures in a row the player is told, and further tries are [`RETRY_AFTER_MS`] apart.
const QUICK_TRIES: u8 = 4;
const RETRY_AFTER_MS: i64 = 3000;

/// Something about the save that the player should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// It cannot be read just now.
    NotRead,
    /// It cannot be written just now.
    NotSaved,
    /// It was damaged, and has been kept under another name.
    SetAside,
    /// All but its timer was read.
    TimerLost,
    /// It is from a newer version, and is left alone.
    Newer,
}

impl Trouble {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::NotRead => "Cannot read the save yet: still trying",
            Self::NotSaved => "Could not save: is the disk full?",
            Self::SetAside => "The save was unreadable and is set aside",
            Self::TimerLost => "The timer was lost; your statistics are safe",
            Self::Newer => "The save is from a newer Bonfire and is left alone. Nothing is saved until you update.",
        }
    }
}

/// How far the store has got with the files that it found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    /// The save is yet to be read. This run writes to a [`Slot::Meanwhile`], once it has one.
    Unread(Option<Slot>),
    /// It has been, and any [`Slot::Meanwhile`] files are next.
    Gathering,
    /// All is read. This many of those files are to be removed, once the save holds their work.
    Open(u16),
    /// Nothing may be written.
    Newer,
}

/// Keeps a [`Saved`] on the disk. It is large: never build it on the Playdate's stack.
pub struct Store {
    access: Access,
    writer: Writer,
    /// The checksum of the save on the disk, if a checkpoint can go on from it.
    identity: Option<u32>,
    /// The revision of the history on the disk, and that of the one being written.
    written_revision: u32,
    writing_revision: u32,
    written_settings: Settings,
    /// These two are times awake.
    written_at_ms: i64,
    retry_at_ms: i64,
    failures: u8,
    /// What was found wrong with the save.
    finding: Option<Trouble>,
    buffer: [u8; MAX_BYTES],
}

impl Default for Store {
    fn default() -> Self {
        Self::new()
    }
}

impl Store {
    /// One that has read nothing yet.
    pub const fn new() -> Self {
        Self {
            access: Access::Unread(None),
            writer: Writer::Idle,
            identity: None,
            written_revision: 0,
            writing_revision: 0,
            written_settings: Settings::DEFAULT,
            written_at_ms: 0,
            retry_at_ms: 0,
            failures: 0,
            finding: None,
            buffer: [0; MAX_BYTES],
        }
    }

    /// What is wrong, if anything.
    pub fn trouble(&self) -> Option<Trouble> {
        match self.access {
            _ if self.failures < QUICK_TRIES => self.finding,
            Access::Unread(_) | Access::Gathering => Some(Trouble::NotRead),
            Access::Open(_) | Access::Newer => Some(Trouble::NotSaved),
        }
    }

    /// Does a frame's share of the work. What can wait does so until the controls are still.
    pub fn tend(&mut self, saved: &mut Saved, now: Reading, is_still: bool, system: &mut impl System) {
        let since_ms = now.awake_ms.saturating_sub(self.written_at_ms);
        let wait_ms = if is_still { CHECKPOINT_AFTER_MS } else { CHECKPOINT_BY_MS };
        saved.has_news |= saved.state.timer.is_running() && since_ms >= wait_ms;
        saved.has_news |= is_still && saved.state.settings != self.written_settings;
        if now.awake_ms >= self.retry_at_ms && self.has_work(saved) {
            self.try_step(saved, now, system);
        }
    }

    /// Reads what is unread and writes what is unwritten, all at once. It gives up only on a disk that keeps failing.
    pub fn flush(&mut self, saved: &mut Saved, now: Reading, system: &mut impl System) {
        saved.has_news |= saved.state.settings != self.written_settings;
        saved.has_news |= saved.state.timer.is_running() && now.awake_ms > self.written_at_ms;
        let mut failures = 0;
        while failures < QUICK_TRIES && self.has_work(saved) {
            failures += u8::from(!self.try_step(saved, now, system));
        }
    }

    /// Whether any reading or writing is still to do.
    pub fn has_work(&self, saved: &Saved) -> bool {
        match self.access {
            Access::Newer => false,
            Access::Open(0) => self.has_writing(saved),
            _ => true,
        }
    }

    fn has_writing(&self, saved: &Saved) -> bool {
        saved.has_news || saved.history.revision() != self.written_revision || !matches!(self.writer, Writer::Idle)
    }

    /// Says whether it went well.
    #[inline(never)]
    fn try_step(&mut self, saved: &mut Saved, now: Reading, system: &mut impl System) -> bool {
        let is_done = self.step(saved, now, system).is_ok();
        if !is_done {
            self.failures = self.failures.saturating_add(1);
        } else if matches!(self.writer, Writer::Idle) {
            self.failures = 0;
        }
        let must_wait = !is_done && self.failures >= QUICK_TRIES;
        self.retry_at_ms = if must_wait { now.awake_ms + RETRY_AFTER_MS } else { 0 };
        is_done
    }

    fn step(&mut self, saved: &mut Saved, now: Reading, system: &mut impl System) -> Result<(), FileError> {
        match self.access {
            Access::Unread(slot) => self
                .read(saved, now, system)
                .or_else(|error| self.write_meanwhile(slot, saved, now, system).and(Err(error))),
            Access::Gathering => self.gather(saved, system),
            Access::Open(_) if self.has_writing(saved) => self.write(Slot::Save, saved, now, system),
            Access::Open(last) => {
                Slot::Meanwhile(last).remove(system)?;
                self.access = Access::Open(last.saturating_sub(1));
                Ok(())
            }
            Access::Newer => Ok(()),
        }
    }

    #[inline(never)]
    fn read(&mut self, saved: &mut Saved, now: Reading, system: &mut impl System) -> Result<(), FileError> {
        let checkpoint = Slot::Checkpoint.read(system, &mut self.buffer)?.and_then(Result::ok);
        let checkpoint = checkpoint.filter(|contents| contents.has_timer).map(|contents| contents.state);
        match Slot::Save.read(system, &mut self.buffer)? {
            None => {}
            Some(Ok(mut contents)) => {
                match checkpoint
                    .filter(|state| state.notes.follows.is_some() && state.notes.follows == contents.identity)
                {
                    Some(state) => contents.state = state,
                    None if !contents.has_timer => self.finding = Some(Trouble::TimerLost),
                    None => {}
                }
                let is_as_stored = saved.restore(&contents);
                self.identity = contents.identity.filter(|_| is_as_stored);
                self.written_settings = contents.state.settings;
                self.written_revision = saved.history.revision();
                saved.has_news |= !is_as_stored;
                saved.catch_up();
            }
            Some(Err(Unreadable::Newer(_))) => {
                self.finding = Some(Trouble::Newer);
                self.access = Access::Newer;
                return Ok(());
            }
            Some(Err(Unreadable::NotASave | Unreadable::Damaged)) => {
                Slot::Save.set_aside(system)?;
                self.finding = Some(Trouble::SetAside);
            }
        }
        self.written_at_ms = now.awake_ms;
        self.access = Access::Gathering;
        Ok(())
    }

    #[inline(never)]
    fn gather(&mut self, saved: &mut Saved, system: &mut impl System) -> Result<(), FileError> {
        self.writer.finish(system)?;
        let count = Slot::count_meanwhile(system)?;
        for slot in (1..=count).map(Slot::Meanwhile) {
            match slot.read(system, &mut self.buffer)? {
                Some(Ok(contents)) => saved.gather(&contents),
                Some(Err(_)) => slot.set_aside(system)?,
                None => {}
            }
            saved.has_news = true;
        }
        self.access = Access::Open(count);
        Ok(())
    }

    /// Writes this run's work beside the save, whole: there is little of it.
    fn write_meanwhile(
        &mut self,
        slot: Option<Slot>,
        saved: &mut Saved,
        now: Reading,
        system: &mut impl System,
    ) -> Result<(), FileError> {
        if !self.has_writing(saved) {
            return Ok(());
        }
        let slot = match slot {
            Some(slot) => slot,
            None => Slot::Meanwhile(Slot::count_meanwhile(system)? + 1),
        };
        self.access = Access::Unread(Some(slot));
        while self.has_writing(saved) {
            self.write(slot, saved, now, system)?;
        }
        Ok(())
    }

    /// Takes one step towards having `saved` in `home`, or in a checkpoint if that is enough.
    #[inline(never)]
    fn write(
        &mut self,
        home: Slot,
        saved: &mut Saved,
        now: Reading,
        system: &mut impl System,
    ) -> Result<(), FileError> {
        if matches!(self.writer, Writer::Renaming(_)) {
            return self.writer.finish(system);
        }
        let revision = saved.history.revision();
        let (slot, scope) = match self.identity {
            Some(identity) if revision == self.written_revision => (Slot::Checkpoint, Scope::Checkpoint(identity)),
            _ => (home, Scope::Save(&saved.history)),
        };
        if core::mem::replace(&mut self.writing_revision, revision) != revision {
            self.writer.abandon(system);
        }
        if matches!(self.writer, Writer::Idle) {
            self.writer.begin(slot, system)?;
        }
        let Some(checksum) = self.writer.write_piece(scope, &saved.state, &mut self.buffer, system)? else {
            return Ok(());
        };
        if slot == Slot::Save {
            self.identity = Some(checksum);
        }
        self.written_revision = revision;
        self.written_settings = saved.state.settings;
        self.written_at_ms = now.awake_ms;
        saved.has_news = false;
        Ok(())
    }
}
