//! The C face of [`StandIn`]: the `PlaydateAPI` tables and the functions in them. It is written against
//! an abstract [`Memory`], so that the emulator and the Simulator's library share it.

use crate::StandIn;
use crate::stand_in::RUBBISH;
use bonfire_core::num::Angle;
use bonfire_playdate::{File, FileError, Mode, System};
use crankstart_sys::{
    FileOptions, PlaydateAPI, playdate_display, playdate_file, playdate_graphics, playdate_sound, playdate_sys,
};
use std::ffi::CString;
use std::mem::offset_of;

/// The address space of the running game.
pub trait Memory {
    /// Copies bytes out.
    fn read(&self, address: usize, count: usize) -> Vec<u8>;
    /// Copies bytes in.
    fn write(&mut self, address: usize, bytes: &[u8]);

    /// Reads a C string.
    fn string(&self, address: usize) -> CString {
        let bytes: Vec<u8> = (address..).map(|at| self.read(at, 1)[0]).take_while(|&byte| byte != 0).collect();
        CString::new(bytes).expect("it stops at the first zero")
    }
}

/// The memory that a game may have, for its code and its heap together.
pub const MEMORY_BYTES: usize = 16 << 20;
/// Pointers that each table has room for: more than the longest needs.
const TABLE_SLOTS: usize = 128;
const TABLES: usize = size_of::<PlaydateAPI>() / size_of::<usize>();

macro_rules! functions {
    ($($name:ident = $table:ident: $layout:ident . $field:ident,)*) => {
        /// The functions that the stand-in supplies. The rest are null.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Function { $(#[doc = stringify!($field)] $name,)* }

        impl Function {
            /// Every one, in order.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The table and the slot in it, as the SDK's own structures have them.
            fn place(self) -> [usize; 2] {
                match self { $(Self::$name => [offset_of!(PlaydateAPI, $table), offset_of!($layout, $field)],)* }
                    .map(|offset| offset / size_of::<usize>())
            }
        }

        /// The address of a generic function's instance for each [`Function`].
        macro_rules! instances {
            ($generic:ident) => { [$($generic::<{ Function::$name as usize }> as *const () as usize,)*] };
        }
        pub(crate) use instances;
    };
}

functions! {
    Realloc = system: playdate_sys.realloc,
    Log = system: playdate_sys.logToConsole,
    Clock = system: playdate_sys.getSecondsSinceEpoch,
    Counter = system: playdate_sys.getCurrentTimeMilliseconds,
    UtcOffset = system: playdate_sys.getTimezoneOffset,
    SetUpdate = system: playdate_sys.setUpdateCallback,
    Buttons = system: playdate_sys.getButtonState,
    Crank = system: playdate_sys.getCrankChange,
    IsCrankDocked = system: playdate_sys.isCrankDocked,
    DisableAutoLock = system: playdate_sys.setAutoLockDisabled,
    ReduceFlashing = system: playdate_sys.getReduceFlashing,
    AddOptions = system: playdate_sys.addOptionsMenuItem,
    AddCheckmark = system: playdate_sys.addCheckmarkMenuItem,
    AddSource = sound: playdate_sound.addSource,
    MenuValue = system: playdate_sys.getMenuItemValue,
    SetMenuValue = system: playdate_sys.setMenuItemValue,
    Frame = graphics: playdate_graphics.getFrame,
    MarkRows = graphics: playdate_graphics.markUpdatedRows,
    SetRefreshRate = display: playdate_display.setRefreshRate,
    Stat = file: playdate_file.stat,
    Open = file: playdate_file.open,
    Close = file: playdate_file.close,
    Read = file: playdate_file.read,
    Write = file: playdate_file.write,
    Unlink = file: playdate_file.unlink,
    Rename = file: playdate_file.rename,
}

/// Pointers in the block that [`tables`] returns.
pub const TABLE_WORDS: usize = (TABLES + 1) * TABLE_SLOTS;

/// `PlaydateAPI` followed by its tables, for a machine with pointers of `word` bytes, to be placed at `base`.
pub fn tables(base: usize, word: usize, address_of: impl Fn(Function) -> usize) -> Vec<usize> {
    let start = |table: usize| (table + 1) * TABLE_SLOTS;
    let mut words = vec![0; TABLE_WORDS];
    (0..TABLES).for_each(|table| words[table] = base + start(table) * word);
    for &function in Function::ALL {
        let [table, slot] = function.place();
        words[start(table) + slot] = address_of(function);
    }
    // crankstart checks that these three tables exist, and never looks inside.
    let sound = start(offset_of!(PlaydateAPI, sound) / size_of::<usize>());
    for offset in [
        offset_of!(playdate_sound, fileplayer),
        offset_of!(playdate_sound, sample),
        offset_of!(playdate_sound, sampleplayer),
    ] {
        words[sound + offset / size_of::<usize>()] = base;
    }
    words
}

/// A [`StandIn`] and the state that only its C face needs.
pub struct Api {
    /// The system behind it.
    pub system: StandIn,
    /// Where the game finds the frame buffer.
    pub frame_address: usize,
    /// The game's update callback.
    pub update: usize,
    /// Its audio callback.
    pub source: usize,
    /// What the game logged. It only does so when it panics.
    pub log: Vec<String>,
    /// The free part of the heap. Nothing is ever given back, so a leak cannot hide.
    pub heap: std::ops::Range<usize>,
}

const FAILED: usize = usize::MAX;

fn status(outcome: Result<(), FileError>) -> usize {
    outcome.map_or(FAILED, |()| 0)
}

impl Api {
    /// Serves `system` to a game whose frame buffer and heap lie at these addresses.
    pub fn new(system: StandIn, frame_address: usize, heap: std::ops::Range<usize>) -> Self {
        Self { system, frame_address, update: 0, source: 0, log: Vec::new(), heap }
    }

    /// Runs one call. A float argument or result is passed as its bits, in the first place.
    pub fn call(&mut self, function: Function, arguments: [usize; 4], memory: &mut impl Memory) -> usize {
        let [a, b, c, _] = arguments;
        let system = &mut self.system;
        match function {
            Function::Realloc => return self.reallocate(a, b, memory),
            Function::Log => self.log.push(memory.string(a).to_string_lossy().into_owned()),
            Function::Clock => {
                let (seconds, milliseconds) = system.clock();
                memory.write(a, &milliseconds.to_le_bytes());
                return seconds as usize;
            }
            Function::Counter => return system.counter_ms as usize,
            Function::UtcOffset => return system.utc_offset_s as usize,
            Function::SetUpdate => self.update = a,
            Function::Buttons => {
                let controls = system.controls;
                for (address, buttons) in [(a, controls.held), (b, controls.pushed), (c, controls.released)] {
                    // On the device this C enum is one byte.
                    memory.write(address, &[buttons.0]);
                }
            }
            Function::Crank => {
                return (system.controls.crank.0 as f32 * (360.0 / Angle::TURN.0 as f32)).to_bits() as usize;
            }
            Function::IsCrankDocked => return system.is_crank_docked.into(),
            Function::DisableAutoLock => system.set_auto_lock(a as u32 == 0),
            Function::ReduceFlashing => return system.reduce_flashing.into(),
            Function::AddSource => self.source = a,
            Function::AddOptions | Function::AddCheckmark => {
                system.menu.push((memory.string(a).to_string_lossy().into_owned(), 0));
                return system.menu.len();
            }
            Function::MenuValue => return system.menu[a - 1].1.into(),
            Function::SetMenuValue => system.menu[a - 1].1 = b as u8,
            Function::Frame => return self.frame_address,
            Function::MarkRows => system.mark_rows(a as u8, b as u8),
            Function::SetRefreshRate => system.set_refresh_rate(f32::from_bits(a as u32) as u8),
            Function::Stat => return status(system.stat(&memory.string(a))),
            Function::Open => {
                let mode = match FileOptions(b as _) {
                    FileOptions::kFileRead => Mode::ReadBundle,
                    FileOptions::kFileReadData => Mode::Read,
                    FileOptions::kFileWrite => Mode::Write,
                    _ => return 0,
                };
                return system.open(&memory.string(a), mode).map_or(0, |file| file.0);
            }
            Function::Close => return status(system.close(File(a))),
            Function::Read => {
                let mut bytes = vec![0; c as u32 as usize];
                let count = system.read(File(a), &mut bytes);
                memory.write(b, &bytes[..count.unwrap_or(0)]);
                return count.unwrap_or(FAILED);
            }
            Function::Write => return system.write(File(a), &memory.read(b, c as u32 as usize)).unwrap_or(FAILED),
            Function::Unlink => return status(system.unlink(&memory.string(a))),
            Function::Rename => return status(system.rename(&memory.string(a), &memory.string(b))),
        }
        0
    }

    fn reallocate(&mut self, old: usize, size: usize, memory: &mut impl Memory) -> usize {
        if size == 0 || size > self.heap.len().min(self.system.largest_block_bytes) {
            return 0;
        }
        let new = self.heap.start;
        self.heap.start += size.next_multiple_of(8);
        memory.write(new, &RUBBISH.to_le_bytes().repeat(size.div_ceil(2)));
        if old != 0 {
            memory.write(new, &memory.read(old, size.min(new - old)));
        }
        new
    }
}
