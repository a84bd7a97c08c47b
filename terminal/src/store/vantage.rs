//! The camera's tilt and zoom, as the last window to change them left them.

use super::{Paths, read_small, replace};
use anyhow::Result;
use bonfire_core::picture::camera::Vantage;
use std::path::PathBuf;
use std::time::Duration;

/// A window that is closing waits no longer than this for the lock.
const PATIENCE: Duration = Duration::from_millis(400);

fn path(paths: &Paths) -> PathBuf {
    paths.state.with_file_name("view.json")
}

/// A file that is missing or cannot be read gives the default.
pub fn read(paths: &Paths) -> Vantage {
    let bytes = read_small(&path(paths)).ok().flatten().unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

pub fn save(paths: &Paths, vantage: Vantage) -> Result<()> {
    let _lock = paths.lock(PATIENCE)?;
    replace(&path(paths), &serde_json::to_vec(&vantage)?)
}
