//! The real command, run as people run it. One binary, so that it links once.

mod commands;
mod home;
mod panic;
mod pictures;
mod pty;
#[cfg(feature = "desktop-tests")]
mod real_desktop;
mod sound;
mod storage;
mod terminals;
mod window;
