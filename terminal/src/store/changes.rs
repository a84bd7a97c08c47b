//! Notices when another process changes the state or the settings.

use super::{Paths, create_folder_of, folder_of};
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use std::ffi::OsString;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::time::Duration;

/// Where the kernel has no watch to spare, the files are looked at this often.
const POLL_EVERY: Duration = Duration::from_millis(200);

/// Files are replaced, not rewritten, so it is their folders that are watched.
fn watch(paths: &Paths) -> std::io::Result<(OwnedFd, Vec<OsString>)> {
    let watcher = inotify::init(CreateFlags::CLOEXEC)?;
    let linked_config = paths.config.canonicalize().unwrap_or_else(|_| paths.config.clone());
    let mut names = Vec::new();
    for path in [&paths.state, &paths.config, &linked_config] {
        create_folder_of(path)?;
        inotify::add_watch(
            &watcher,
            folder_of(path),
            WatchFlags::MOVED_TO | WatchFlags::CLOSE_WRITE | WatchFlags::DELETE,
        )?;
        names.extend(path.file_name().map(OsString::from));
    }
    Ok((watcher, names))
}

/// Calls `changed` from a thread of its own whenever a file may have changed.
pub fn on_change(paths: &Paths, changed: impl Fn() + Send + 'static) {
    let watching = watch(paths);
    std::thread::spawn(move || {
        // Something may have changed before the watch began.
        changed();
        if let Ok((watcher, names)) = watching {
            let mut buffer = [MaybeUninit::uninit(); 1024];
            let mut events = inotify::Reader::new(watcher, &mut buffer);
            // An event with no name means that a folder has gone, and its watch with it.
            while let Ok(Some(name)) = events.next().map(|event| event.file_name().map(|name| name.to_bytes().to_vec()))
            {
                if names.iter().any(|wanted| wanted.as_encoded_bytes() == name) {
                    changed();
                }
            }
        }
        loop {
            changed();
            std::thread::sleep(POLL_EVERY);
        }
    });
}
