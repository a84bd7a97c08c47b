//! Notices when another process changes a file, or the way to it.
//!
//! Files are replaced, links are retargeted, and folders come and go. So what is watched is each name that the kernel
//! looks up on the way to a file, in the folder that holds that name; and after each change the way is walked afresh.

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;
use std::convert::Infallible;
use std::ffi::OsString;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

/// Where the kernel has no watch to spare, the files are looked at this often.
const POLL_EVERY: Duration = Duration::from_millis(200);
/// A file that was just removed or created is often half way through being replaced. It gets this long to finish.
const SETTLE: Duration = Duration::from_millis(50);
/// As many as Linux follows, before it calls them a loop.
const MAX_LINKS: u32 = 40;

/// A name in a watched folder.
struct Step {
    watch: i32,
    name: OsString,
}

/// Calls `changed` from a thread of its own: once at the start, and then whenever a file may have changed.
/// The files and their folders need not exist, and are not made.
pub fn on_change(files: &[&Path], changed: impl Fn() + Send + 'static) {
    let files: Vec<PathBuf> = files.iter().map(|&file| file.to_owned()).collect();
    thread::spawn(move || {
        let Err(_no_watch) = follow(&files, &changed);
        loop {
            changed();
            thread::sleep(POLL_EVERY);
        }
    });
}

fn follow(files: &[PathBuf], changed: &impl Fn()) -> io::Result<Infallible> {
    let watcher = inotify::init(CreateFlags::CLOEXEC)?;
    let mut buffer = [MaybeUninit::uninit(); 4096];
    let mut events = inotify::Reader::new(&watcher, &mut buffer);
    let mut steps: Vec<Step> = Vec::new();
    loop {
        let earlier = std::mem::take(&mut steps);
        for file in files {
            steps.extend(watch_way_to(file, &watcher)?);
        }
        for stale in earlier.iter().filter(|old| steps.iter().all(|step| step.watch != old.watch)) {
            // It fails if the watch has already gone with its folder.
            let _ = inotify::remove_watch(&watcher, stale.watch);
        }
        // Only now, so that nothing can change unseen after the files are read.
        changed();

        let kind = loop {
            match events.next() {
                Ok(event) if concerns(&event, &steps) => break event.events(),
                Ok(_) | Err(Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        };
        if kind.intersects(ReadFlags::CREATE | ReadFlags::DELETE | ReadFlags::MOVED_FROM) {
            thread::sleep(SETTLE);
        }
    }
}

fn concerns(event: &inotify::Event, steps: &[Step]) -> bool {
    // An event with no name is about the folder itself.
    let is_about = |step: &Step| event.file_name().is_none_or(|name| name.to_bytes() == step.name.as_encoded_bytes());
    event.events().contains(ReadFlags::QUEUE_OVERFLOW)
        || steps.iter().any(|step| step.watch == event.wd() && is_about(step))
}

/// Walks to a file as the kernel would, as far as the way exists. Each name is watched before it is looked at.
fn watch_way_to(file: &Path, watcher: &OwnedFd) -> io::Result<Vec<Step>> {
    let last_first = |path: &Path| path.iter().rev().map(OsString::from).collect::<Vec<_>>();
    let mut ahead = last_first(file);
    let mut folder = PathBuf::from(".");
    let mut steps = Vec::new();
    let mut links = 0;
    while let Some(name) = ahead.pop().filter(|_| links <= MAX_LINKS) {
        let path = folder.join(&name);
        if name == "/" {
            folder = path;
            continue;
        }
        let mut flags = WatchFlags::CREATE | WatchFlags::DELETE | WatchFlags::MOVE;
        if ahead.is_empty() {
            flags |= WatchFlags::CLOSE_WRITE | WatchFlags::ATTRIB;
        }
        match inotify::add_watch(watcher, &folder, flags | WatchFlags::ONLYDIR | WatchFlags::MASK_ADD) {
            Ok(watch) => steps.push(Step { watch, name }),
            // The way ends here, and the step before tells when that changes.
            Err(Errno::NOENT | Errno::NOTDIR) => break,
            // A folder that we may pass through but not list, as `/home` can be, is not ours to change.
            Err(Errno::ACCESS) => {}
            Err(error) => return Err(error.into()),
        }
        match fs::read_link(&path) {
            Ok(target) => {
                ahead.extend(last_first(&target));
                links += 1;
            }
            Err(_) => folder = path,
        }
    }
    Ok(steps)
}

#[cfg(test)]
mod tests;
