//! `pdex.bin`: the game's ARM code.
//!
//! | Offset | Field |
//! |---|---|
//! | 0x00 | `Playdate PDX`, then u32 flags = 0 |
//! | 0x10 | MD5 of the segment |
//! | 0x20 | u32 segment size, memory size, entry point, relocation count |
//! | 0x30 | zlib of the segment, then the u32 offsets of the words to relocate |

use anyhow::{Context, Result, bail, ensure};
use md5::{Digest, Md5};
use object::{Object, ObjectSection, ObjectSegment, RelocationFlags, elf};
use std::io::Read;

const SIGNATURE: &[u8; 16] = b"Playdate PDX\0\0\0\0";

/// A program linked at address 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// Code and initialized data.
    pub segment: Vec<u8>,
    /// Bytes that it needs in all; those past the segment are zeroed.
    pub memory_size: u32,
    /// The offset of `eventHandler`, with the Thumb bit.
    pub entry: u32,
    /// Offsets of the words to which the loader adds the load address.
    pub relocations: Vec<u32>,
}

impl Program {
    /// Takes the program from an ELF file linked with `link.ld` and `--emit-relocs`.
    pub fn from_elf(bytes: &[u8]) -> Result<Self> {
        let file = object::File::parse(bytes)?;
        let [segment] = &file.segments().collect::<Vec<_>>()[..] else { bail!("expected one segment") };
        ensure!(segment.address() == 0, "the segment must be linked at address 0");
        let mut relocations = Vec::new();
        for section in [".data", ".text"].into_iter().filter_map(|name| file.section_by_name(name)) {
            for (offset, relocation) in section.relocations() {
                if needs_load_address(relocation.flags()).with_context(|| format!("at {offset:#x}"))? {
                    relocations.push(offset.try_into()?);
                }
            }
        }
        Ok(Self {
            segment: segment.data()?.to_vec(),
            memory_size: segment.size().try_into()?,
            entry: u32::try_from(file.entry())? | 1,
            relocations,
        })
    }

    /// The contents of `pdex.bin`.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let signature = [SIGNATURE, &Md5::digest(&self.segment)[..]].concat();
        let fields = [self.segment.len().try_into()?, self.memory_size, self.entry, self.relocations.len().try_into()?];
        let mut payload = self.segment.clone();
        payload.extend(self.relocations.iter().flat_map(|offset| offset.to_le_bytes()));
        Ok(crate::container(&signature, &fields, &payload)?)
    }

    /// Reads `pdex.bin` back, checking what the device's loader checks.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() > 0x30 && bytes.starts_with(SIGNATURE), "not a pdex.bin");
        let [size, memory_size, entry, count] = words(&bytes[0x20..0x30])[..] else { unreachable!() };
        let mut segment = Vec::new();
        flate2::read::ZlibDecoder::new(&bytes[0x30..]).read_to_end(&mut segment)?;
        ensure!(segment.len() == size as usize + 4 * count as usize, "the sizes in the header are wrong");
        let relocations = words(&segment.split_off(size as usize));
        ensure!(Md5::digest(&segment)[..] == bytes[0x10..0x20], "the checksum is wrong");
        Ok(Self { segment, memory_size, entry, relocations })
    }

    /// The program's memory once it is loaded at `address`.
    pub fn loaded_at(&self, address: u32) -> Vec<u8> {
        let mut memory = self.segment.clone();
        memory.resize(self.memory_size as usize, 0);
        for &offset in &self.relocations {
            let word = &mut memory[offset as usize..][..4];
            word.copy_from_slice(&words(word)[0].wrapping_add(address).to_le_bytes());
        }
        memory
    }
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// The loader can only add the load address to a word. Any other absolute relocation would pack
/// without complaint and crash on the device.
fn needs_load_address(flags: RelocationFlags) -> Result<bool> {
    let RelocationFlags::Elf { r_type } = flags else { bail!("not an ELF relocation") };
    match r_type {
        elf::R_ARM_ABS32 | elf::R_ARM_TARGET1 => Ok(true),
        elf::R_ARM_NONE
        | elf::R_ARM_REL32
        | elf::R_ARM_THM_PC22
        | elf::R_ARM_THM_JUMP24
        | elf::R_ARM_THM_JUMP19
        | elf::R_ARM_THM_MOVW_PREL_NC
        | elf::R_ARM_THM_MOVT_PREL => Ok(false),
        other => bail!("the Playdate's loader cannot apply a relocation of type {other:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program() -> Program {
        Program { segment: vec![1, 2, 3, 4, 8, 0, 0, 0], memory_size: 12, entry: 1, relocations: vec![4] }
    }

    #[test]
    fn the_header_has_the_loaders_layout() {
        let bytes = program().encode().unwrap();
        assert_eq!(&bytes[..12], b"Playdate PDX");
        assert_eq!(words(&bytes[0x20..0x30]), [8, 12, 1, 1]);
        assert_eq!(Program::decode(&bytes).unwrap(), program());
    }

    #[test]
    fn loading_relocates_the_listed_words_and_zeroes_the_rest() {
        assert_eq!(words(&program().loaded_at(0x6000_0000)), [0x0403_0201, 0x6000_0008, 0]);
    }

    #[test]
    fn relocations_that_would_crash_the_device_are_refused() {
        for r_type in [elf::R_ARM_GOT_PREL, elf::R_ARM_THM_MOVW_ABS_NC, elf::R_ARM_THM_MOVT_ABS] {
            assert!(needs_load_address(RelocationFlags::Elf { r_type }).is_err());
        }
    }
}
