//! [`System`], in terms of the Playdate's C API.

use crate::audio;
use bonfire_core::{num::Angle, picture::scenes::SceneId, settings::Choice, sound::Mailbox};
use bonfire_playdate::{Buttons, Controls, File, FileError, Frame, MENU_ITEMS, Mode, System, WANTED_MEMORY_BYTES};
use core::ffi::{CStr, c_char, c_int, c_void};
use core::ptr::null_mut;
use crankstart_sys::{FileOptions, FileStat, PDButtons, PDMenuItem, PlaydateAPI};

/// Calls a function in one of the system's tables.
macro_rules! call {
    ($api:expr, $table:ident . $function:ident ( $($argument:expr),* )) => {
        // SAFETY: `Api::new` was promised the real tables, which hold every function of SDK 2.0,
        // and each pointer passed in this file outlives its call.
        unsafe { (*(*$api.playdate).$table).$function.unwrap_unchecked()($($argument),*) }
    };
}

/// Less than the last try asks for would hold too few views to help.
const MEMORY_TRIES: u32 = 4;

/// The system keeps the menu's title pointers, so they live here.
static mut SCENE_TITLES: [*const c_char; SceneId::ALL.len()] = {
    let mut titles = [core::ptr::null(); SceneId::ALL.len()];
    let mut index = 0;
    while index < titles.len() {
        titles[index] = SceneId::C_NAMES[index].as_ptr();
        index += 1;
    }
    titles
};

/// The game reads the menu's values when it resumes, so the callback has nothing to do.
extern "C" fn menu_closed(_: *mut c_void) {}

pub struct Api {
    playdate: *const PlaydateAPI,
    menu_items: [*mut PDMenuItem; MENU_ITEMS.len()],
    memory: &'static mut [u16],
}

impl Api {
    /// # Safety
    /// `playdate` must be the system's table of functions.
    pub unsafe fn new(playdate: *const PlaydateAPI) -> Self {
        let mut api = Self { playdate, menu_items: [null_mut(); 2], memory: &mut [] };
        let (titles, count) = ((&raw mut SCENE_TITLES).cast(), SceneId::ALL.len() as i32);
        api.menu_items = [
            call!(
                api,
                system.addOptionsMenuItem(c"scene".as_ptr().cast(), titles, count, Some(menu_closed), null_mut())
            ),
            call!(api, system.addCheckmarkMenuItem(c"sound".as_ptr().cast(), 1, Some(menu_closed), null_mut())),
        ];
        call!(api, sound.addSource(Some(audio::source), null_mut(), 0));
        api.memory = api.take_memory();
        api
    }

    /// Asks for half as much each time that the system refuses. It is not cleared, which would take over a second.
    fn take_memory(&self) -> &'static mut [u16] {
        for bytes in (0..MEMORY_TRIES).map(|halvings| WANTED_MEMORY_BYTES >> halvings) {
            let start = call!(self, system.realloc(null_mut(), bytes as _));
            if !start.is_null() {
                // SAFETY: the block is aligned and never given back, and any bits that the system left in it are numbers.
                return unsafe { core::slice::from_raw_parts_mut(start.cast(), bytes / size_of::<u16>()) };
            }
        }
        &mut []
    }
}

impl System for Api {
    fn clock(&mut self) -> (u32, u32) {
        let mut milliseconds = 0;
        let seconds = call!(self, system.getSecondsSinceEpoch(&raw mut milliseconds));
        (seconds, milliseconds)
    }

    fn counter_ms(&mut self) -> u32 {
        call!(self, system.getCurrentTimeMilliseconds())
    }

    fn utc_offset_s(&mut self) -> i32 {
        call!(self, system.getTimezoneOffset())
    }

    fn controls(&mut self) -> Controls {
        let [mut held, mut pushed, mut released] = [PDButtons(0); 3];
        call!(self, system.getButtonState(&raw mut held, &raw mut pushed, &raw mut released));
        let degrees = call!(self, system.getCrankChange());
        // This C enum is one byte on the device, and four in the Simulator.
        let [held, pushed, released] = [held, pushed, released].map(|buttons| Buttons(buttons.0.to_le_bytes()[0]));
        Controls { held, pushed, released, crank: Angle((degrees * (Angle::TURN.0 as f32 / 360.0)) as i32) }
    }

    fn is_crank_docked(&mut self) -> bool {
        call!(self, system.isCrankDocked()) != 0
    }

    fn frame_and_memory(&mut self) -> (&mut Frame, &mut [u16]) {
        let frame = call!(self, graphics.getFrame());
        // SAFETY: the buffer is 240 rows of 52 bytes, and the system leaves it alone during an update.
        (unsafe { &mut *frame.cast() }, self.memory)
    }

    fn mark_rows(&mut self, first: u8, last: u8) {
        call!(self, graphics.markUpdatedRows(first.into(), last.into()));
    }

    fn set_refresh_rate(&mut self, per_second: u8) {
        call!(self, display.setRefreshRate(per_second.into()));
    }

    fn set_auto_lock(&mut self, enabled: bool) {
        call!(self, system.setAutoLockDisabled((!enabled).into()));
    }

    fn reduce_flashing(&mut self) -> bool {
        call!(self, system.getReduceFlashing()) != 0
    }

    fn menu_item(&mut self, item: usize) -> u8 {
        call!(self, system.getMenuItemValue(self.menu_items[item])) as u8
    }

    fn set_menu_item(&mut self, item: usize, value: u8) {
        call!(self, system.setMenuItemValue(self.menu_items[item], value.into()));
    }

    fn mailbox(&self) -> &Mailbox {
        &audio::MAILBOX
    }

    fn stat(&mut self, name: &CStr) -> Result<(), FileError> {
        let mut stat = FileStat::default();
        checked(call!(self, file.stat(name.as_ptr().cast(), &raw mut stat))).map(drop)
    }

    fn open(&mut self, name: &CStr, mode: Mode) -> Result<File, FileError> {
        let file = call!(self, file.open(name.as_ptr().cast(), FileOptions(mode as _)));
        if file.is_null() { Err(FileError) } else { Ok(File(file as usize)) }
    }

    fn read(&mut self, file: File, into: &mut [u8]) -> Result<usize, FileError> {
        checked(call!(self, file.read(file.0 as *mut _, into.as_mut_ptr().cast(), into.len() as u32)))
    }

    fn write(&mut self, file: File, bytes: &[u8]) -> Result<usize, FileError> {
        checked(call!(self, file.write(file.0 as *mut _, bytes.as_ptr().cast(), bytes.len() as u32)))
    }

    fn close(&mut self, file: File) -> Result<(), FileError> {
        checked(call!(self, file.close(file.0 as *mut _))).map(drop)
    }

    fn unlink(&mut self, name: &CStr) -> Result<(), FileError> {
        checked(call!(self, file.unlink(name.as_ptr().cast(), 0))).map(drop)
    }

    fn rename(&mut self, from: &CStr, to: &CStr) -> Result<(), FileError> {
        checked(call!(self, file.rename(from.as_ptr().cast(), to.as_ptr().cast()))).map(drop)
    }
}

/// A file call returns -1 when it fails.
fn checked(result: c_int) -> Result<usize, FileError> {
    usize::try_from(result).map_err(|_| FileError)
}
