//! The real command, run as people run it. One binary, so that it links once.

mod alerts;
#[cfg(feature = "desktop-tests")]
mod bus;
mod commands;
mod day;
mod detached;
mod following;
mod hints;
mod home;
mod importing;
mod imports;
mod log;
#[cfg(feature = "desktop-tests")]
mod mock_desktop;
mod panic;
mod pictures;
mod pty;
#[cfg(feature = "desktop-tests")]
mod real_desktop;
mod record;
mod sound;
mod storage;
mod terminals;
mod window;
