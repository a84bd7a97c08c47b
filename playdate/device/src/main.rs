//! Bonfire as a binary for the Playdate itself. `link.ld` names its entry point.
#![no_std]
#![no_main]

mod api;
mod audio;
mod shell;
