//! What is kept on disk, and where. docs/formats.md describes each file.

pub mod changes;
pub mod config;
#[cfg(test)]
mod fuzz;
pub mod history_file;
pub mod recent;
pub mod state;
pub mod vantage;

use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The most that is read of the settings or the state, which are a thousandth of this.
const MAX_SMALL_FILE_BYTES: u64 = 1 << 20;

/// The files, in the folders that the XDG Base Directory specification gives.
#[derive(Clone)]
pub struct Paths {
    pub config: PathBuf,
    pub state: PathBuf,
    pub history: PathBuf,
}

impl Paths {
    pub fn find() -> Result<Self> {
        let file = |folder: Option<PathBuf>, name| {
            folder.map(|folder| folder.join("bonfire").join(name)).context("cannot find the home folder: set HOME")
        };
        Ok(Self {
            config: file(dirs::config_dir(), "config.toml")?,
            state: file(dirs::state_dir().or_else(dirs::data_dir), "timer.json")?,
            history: file(dirs::data_dir(), "history.jsonl")?,
        })
    }

    /// Opens one of the empty files beside the state, which exist to be locked.
    pub fn lock_file(&self, name: &str) -> Result<File> {
        let path = self.state.with_file_name(name);
        // A disk that has gone read-only can still be locked.
        open_private(&path).or_else(|error| File::open(&path).map_err(|_| error))
    }

    /// Waits this long at most for the lock under which every file is changed. Dropping the result frees it.
    pub fn lock(&self, patience: Duration) -> Result<File> {
        const TRY_EVERY: Duration = Duration::from_millis(1);
        let file = self.lock_file("lock")?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if start.elapsed() < patience => std::thread::sleep(TRY_EVERY),
                Err(TryLockError::WouldBlock) => bail!("another process keeps {} locked", self.state.display()),
                other => return other.map(|()| file).with_context(|| format!("cannot lock {}", self.state.display())),
            }
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Labels are private, so folders are the owner's alone, as the specification asks.
fn create_folder_of(path: &Path) -> std::io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder_of(path))
}

/// Opens a file to read and append, creating it and its folder if need be.
fn open_private(path: &Path) -> Result<File> {
    let open = || File::options().read(true).append(true).create(true).mode(0o600).open(path);
    open()
        .or_else(|_| create_folder_of(path).and_then(|()| open()))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Opens a file to read, if it exists.
fn open_existing(path: &Path) -> Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn read_small(path: &Path) -> Result<Option<Vec<u8>>> {
    let Some(file) = open_existing(path)? else { return Ok(None) };
    let mut bytes = Vec::with_capacity(1024);
    file.take(MAX_SMALL_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_SMALL_FILE_BYTES, "{} is over the limit of 1 MiB", path.display());
    Ok(Some(bytes))
}

/// Where a path leads, even if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    /// As many as the kernel follows.
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

/// Replaces a file whole or not at all, even if the power fails. The caller holds the lock.
/// A symbolic link is followed, and permissions are kept.
fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let target = follow_links(path);
    let fresh = target.with_added_extension("new");
    let write = || -> Result<()> {
        let mut file = open_private(&fresh)?;
        file.set_len(0)?;
        if let Ok(old) = fs::metadata(&target) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.sync_all()?;
        fs::rename(&fresh, &target)?;
        Ok(File::open(folder_of(&target))?.sync_all()?)
    };
    write().inspect_err(|_| _ = fs::remove_file(&fresh)).with_context(|| format!("cannot save {}", path.display()))
}
