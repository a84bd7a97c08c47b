//! The Playdate's system as plain data: clock, buttons, screen, menu and files.

use bonfire_core::sound::Mailbox;
use bonfire_playdate::{BLANK_FRAME, Controls, FileError, Frame, HEIGHT, System};
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::rc::Rc;

/// What the game can observe and change.
#[derive(Clone)]
pub struct StandIn {
    /// Milliseconds since the Playdate's epoch.
    pub clock_ms: u64,
    /// How far local time is ahead of UTC.
    pub utc_offset_s: i32,
    /// Input waiting for the next update.
    pub controls: Controls,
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
    pub files: BTreeMap<String, Vec<u8>>,
    /// Power fails after this many more changes to the disk; later ones never reach it.
    pub disk_changes_left: Option<u32>,
    /// For the build that is linked in. The others have their own.
    pub mailbox: Rc<Mailbox>,
}

impl Default for StandIn {
    fn default() -> Self {
        Self {
            clock_ms: 852_195_600_000, // 2027-01-02 09:00 UTC
            utc_offset_s: 0,
            controls: Controls::default(),
            frame: Box::new(BLANK_FRAME),
            marked: [false; HEIGHT],
            refresh_rate: 30,
            auto_lock: true,
            reduce_flashing: false,
            menu: Vec::new(),
            files: BTreeMap::new(),
            disk_changes_left: None,
            mailbox: Rc::default(),
        }
    }
}

fn key(name: &CStr) -> String {
    name.to_string_lossy().into_owned()
}

impl StandIn {
    /// The same device switched on again: only its disk and its clock have lasted.
    pub fn after_power_cut(&self) -> Self {
        Self { files: self.files.clone(), clock_ms: self.clock_ms, ..Self::default() }
    }

    fn change_disk(&mut self, change: impl FnOnce(&mut BTreeMap<String, Vec<u8>>)) -> Result<(), FileError> {
        if let Some(left) = &mut self.disk_changes_left {
            *left = left.checked_sub(1).ok_or(FileError)?;
        }
        change(&mut self.files);
        Ok(())
    }

    /// Opening a file to write empties it.
    pub(crate) fn create(&mut self, name: &CStr) -> Result<(), FileError> {
        self.change_disk(|files| drop(files.insert(key(name), Vec::new())))
    }

    /// Writes in two halves, so that power can fail between them.
    pub(crate) fn append(&mut self, name: &CStr, bytes: &[u8]) -> Result<(), FileError> {
        bytes
            .chunks(bytes.len() / 2 + 1)
            .try_for_each(|half| self.change_disk(|files| files.entry(key(name)).or_default().extend(half)))
    }
}

impl System for StandIn {
    fn clock(&mut self) -> (u32, u32) {
        ((self.clock_ms / 1000) as u32, (self.clock_ms % 1000) as u32)
    }

    fn utc_offset_s(&mut self) -> i32 {
        self.utc_offset_s
    }

    fn controls(&mut self) -> Controls {
        self.controls
    }

    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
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

    fn exists(&mut self, name: &CStr) -> bool {
        self.files.contains_key(&key(name))
    }

    fn read(&mut self, name: &CStr, into: &mut [u8]) -> Result<usize, FileError> {
        let file = self.files.get(&key(name)).ok_or(FileError)?;
        let count = file.len().min(into.len());
        into[..count].copy_from_slice(&file[..count]);
        Ok(count)
    }

    fn write(&mut self, name: &CStr, bytes: &[u8]) -> Result<(), FileError> {
        self.create(name)?;
        self.append(name, bytes)
    }

    fn rename(&mut self, from: &CStr, to: &CStr) -> Result<(), FileError> {
        let contents = self.files.get(&key(from)).cloned().ok_or(FileError)?;
        self.change_disk(|files| {
            files.remove(&key(from));
            files.insert(key(to), contents);
        })
    }
}
