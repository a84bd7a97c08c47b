//! The audio task's entry point. It shares nothing with the game but the mailbox.

use bonfire_core::sound::{Mailbox, Synth};
use core::ffi::{c_int, c_void};

pub static MAILBOX: Mailbox = Mailbox::new();
static mut SYNTH: Synth = Synth::new(0);

/// # Safety
/// Only the system's audio task may call it, with room for `length` samples at `left`.
pub unsafe extern "C" fn source(_: *mut c_void, left: *mut i16, _right: *mut i16, length: c_int) -> c_int {
    let synth = &raw mut SYNTH;
    // SAFETY: promised by the caller.
    let (synth, out) = unsafe { (&mut *synth, core::slice::from_raw_parts_mut(left, length.max(0) as usize)) };
    bonfire_playdate::make_sound(synth, &MAILBOX, out).into()
}
