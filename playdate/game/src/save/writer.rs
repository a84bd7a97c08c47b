//! Writes one file at a time, in steps that are each small enough for a frame.

use super::files::Slot;
use super::format::{Encoder, Scope};
use super::state::State;
use crate::system::{File, FileError, System};

pub(super) enum Writer {
    Idle,
    Writing {
        slot: Slot,
        file: File,
        encoder: Encoder,
    },
    /// The fresh file is whole, and would be read at the next launch.
    Renaming(Slot),
}

fn write_all(system: &mut impl System, file: File, mut bytes: &[u8]) -> Result<(), FileError> {
    while !bytes.is_empty() {
        let count = system.write(file, bytes)?;
        bytes = bytes.get(count..).filter(|_| count > 0).ok_or(FileError)?;
    }
    Ok(())
}

impl Writer {
    /// Gives up a file that is partly written.
    pub fn abandon(&mut self, system: &mut impl System) {
        if let Self::Writing { file, .. } = *self {
            system.close(file).ok();
            *self = Self::Idle;
        }
    }

    /// Begins a file. The writer must be idle.
    pub fn begin(&mut self, slot: Slot, system: &mut impl System) -> Result<(), FileError> {
        *self = Self::Writing { slot, file: slot.create(system)?, encoder: Encoder::new() };
        Ok(())
    }

    /// Writes the next piece. After the last, returns the file's checksum.
    pub fn write_piece(
        &mut self,
        scope: Scope,
        state: &State,
        buffer: &mut [u8],
        system: &mut impl System,
    ) -> Result<Option<u32>, FileError> {
        let Self::Writing { slot, file, ref mut encoder } = *self else { return Ok(None) };
        let piece = encoder.next_piece(scope, state, buffer).ok_or(FileError);
        let written = piece.and_then(|piece| write_all(system, file, &buffer[..piece.length]).map(|()| piece.checksum));
        match written {
            Ok(None) => {}
            Ok(Some(_)) => {
                *self = Self::Idle;
                system.close(file)?;
                *self = Self::Renaming(slot);
            }
            Err(_) => self.abandon(system),
        }
        written
    }

    /// Carries out the rename, if one is waiting.
    pub fn finish(&mut self, system: &mut impl System) -> Result<(), FileError> {
        if let Self::Renaming(slot) = *self {
            slot.put_in_place(system)?;
            *self = Self::Idle;
        }
        Ok(())
    }
}
