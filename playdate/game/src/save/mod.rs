//! All that outlives a run, and how it is kept. docs/formats.md gives the files and their layout.
//!
//! [`Saved`] is what the game works on. The `store` decides when that is read and written, the `writer` writes it
//! a piece at a time, and `files` copes with a disk that fails. [`decode`] reads a save of any version, and needs
//! no Playdate.

mod days;
mod files;
mod format;
mod history;
mod saved;
mod state;
mod store;
mod version_1;
mod writer;

pub use days::MAX_DAYS;
pub use files::FILE;
pub use format::{Contents, MAX_BYTES, Unreadable, decode};
pub use history::{Focus, History, MAX_FOCUSES};
pub use saved::Saved;
pub use state::State;
pub use store::{Store, Trouble};
