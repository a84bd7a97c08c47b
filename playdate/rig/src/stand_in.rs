//! The Playdate's system as plain data: clock, buttons, screen, menu and files.

use crate::Disk;
use bonfire_core::sound::Mailbox;
use bonfire_core::timekeeping::clock::Reading;
use bonfire_playdate::save::{Saved, Store};
use bonfire_playdate::{BLANK_FRAME, Controls, File, FileError, Frame, HEIGHT, Mode, System, WANTED_MEMORY_BYTES};
use std::ffi::CStr;
use std::rc::Rc;

/// What memory holds when the system gives it out.
pub const RUBBISH: u16 = 0xA5C3;

/// What the game can observe and change.
#[derive(Clone)]
pub struct StandIn {
    /// Milliseconds since the Playdate's epoch.
    pub clock_ms: u64,
    /// The millisecond counter, which stops in sleep.
    pub counter_ms: u32,
    /// How far local time is ahead of UTC.
    pub utc_offset_s: i32,
    /// Input waiting for the next update.
    pub controls: Controls,
    /// Whether the crank is folded away. The rig pulls it out to turn it.
    pub is_crank_docked: bool,
    /// It refuses to give out more memory than this at once.
    pub largest_block_bytes: usize,
    /// What it gave to the build that is linked in.
    pub memory: Vec<u16>,
    /// The frame buffer, which is not yet the screen.
    pub frame: Box<Frame>,
    /// Rows marked since the screen was last refreshed.
    pub marked: [bool; HEIGHT],
    /// Updates a second that the game asked for.
    pub refresh_rate: u8,
    /// Whether the device may lock itself.
    pub auto_lock: bool,
    /// The accessibility setting.
    pub reduce_flashing: bool,
    /// The system menu's items: title and value.
    pub menu: Vec<(String, u8)>,
    /// The game's data folder.
    pub disk: Disk,
    /// For the build that is linked in. The others have their own.
    pub mailbox: Rc<Mailbox>,
}

impl Default for StandIn {
    fn default() -> Self {
        Self {
            clock_ms: 852_195_600_000, // 2027-01-02 09:00 UTC
            // It wraps round early in every run.
            counter_ms: u32::MAX - 2500,
            utc_offset_s: 0,
            controls: Controls::default(),
            is_crank_docked: true,
            largest_block_bytes: usize::MAX,
            memory: Vec::new(),
            frame: Box::new(BLANK_FRAME),
            marked: [false; HEIGHT],
            refresh_rate: 30,
            auto_lock: true,
            reduce_flashing: false,
            menu: Vec::new(),
            disk: Disk::default(),
            mailbox: Rc::default(),
        }
    }
}

fn key(name: &CStr) -> String {
    name.to_string_lossy().into_owned()
}

impl StandIn {
    /// One whose disk holds the save of a first run, after this change.
    pub fn with_save(change: impl FnOnce(&mut Saved)) -> Self {
        let mut system = Self::default();
        let mut saved = Box::<Saved>::default();
        change(&mut saved);
        Box::<Store>::default().flush(&mut saved, Reading::steady(system.now()), &mut system);
        system.after_power_cut()
    }

    /// The same device switched on again: only its disk and its clock have lasted.
    pub fn after_power_cut(&self) -> Self {
        let disk = Disk::holding(self.disk.files.clone());
        Self { disk, clock_ms: self.clock_ms, utc_offset_s: self.utc_offset_s, ..Self::default() }
    }

    /// Lets time pass with the device awake.
    pub fn pass(&mut self, ms: u64) {
        self.clock_ms += ms;
        self.counter_ms = self.counter_ms.wrapping_add(ms as u32);
    }
}

impl System for StandIn {
    fn clock(&mut self) -> (u32, u32) {
        ((self.clock_ms / 1000) as u32, (self.clock_ms % 1000) as u32)
    }

    fn counter_ms(&mut self) -> u32 {
        self.counter_ms
    }

    fn utc_offset_s(&mut self) -> i32 {
        self.utc_offset_s
    }

    fn controls(&mut self) -> Controls {
        self.controls
    }

    fn is_crank_docked(&mut self) -> bool {
        self.is_crank_docked
    }

    fn frame_and_memory(&mut self) -> (&mut Frame, &mut [u16]) {
        if self.memory.is_empty() {
            self.memory = vec![RUBBISH; self.largest_block_bytes.min(WANTED_MEMORY_BYTES) / size_of::<u16>()];
        }
        (&mut self.frame, &mut self.memory)
    }

    fn mark_rows(&mut self, first: u8, last: u8) {
        self.marked[first.into()..=last.into()].fill(true);
    }

    fn set_refresh_rate(&mut self, per_second: u8) {
        self.refresh_rate = per_second;
    }

    fn set_auto_lock(&mut self, enabled: bool) {
        self.auto_lock = enabled;
    }

    fn reduce_flashing(&mut self) -> bool {
        self.reduce_flashing
    }

    fn menu_item(&mut self, item: usize) -> u8 {
        self.menu[item].1
    }

    fn set_menu_item(&mut self, item: usize, value: u8) {
        self.menu[item].1 = value;
    }

    fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }

    fn stat(&mut self, name: &CStr) -> Result<(), FileError> {
        self.disk.stat(&key(name))
    }

    fn open(&mut self, name: &CStr, mode: Mode) -> Result<File, FileError> {
        self.disk.open(&key(name), mode)
    }

    fn read(&mut self, file: File, into: &mut [u8]) -> Result<usize, FileError> {
        self.disk.read(file, into)
    }

    fn write(&mut self, file: File, bytes: &[u8]) -> Result<usize, FileError> {
        self.disk.write(file, bytes)
    }

    fn close(&mut self, file: File) -> Result<(), FileError> {
        self.disk.close(file)
    }

    fn unlink(&mut self, name: &CStr) -> Result<(), FileError> {
        self.disk.unlink(&key(name))
    }

    fn rename(&mut self, from: &CStr, to: &CStr) -> Result<(), FileError> {
        self.disk.rename(&key(from), &key(to))
    }
}
