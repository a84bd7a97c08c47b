//! Bonfire as a library for the Playdate Simulator.
#![no_std]

mod api;
mod audio;
mod shell;

/// The host's precompiled `core` names this symbol. With `panic = "abort"` nothing calls it.
#[cfg(target_os = "linux")]
#[unsafe(no_mangle)]
extern "C" fn _Unwind_Resume() {}
