//! This machine's time zone.

use jiff::tz::TimeZone;
use std::cell::RefCell;
use std::env::var_os;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A window that stays open follows the machine into another zone within this time.
const KEPT_FOR: Duration = Duration::from_secs(60);

/// Reads the zone's own file. [`TimeZone::system`] would first list every zone, which is a third of `status --json`.
fn from_file() -> Option<TimeZone> {
    let folder = PathBuf::from(var_os("TZDIR").unwrap_or("/usr/share/zoneinfo".into()));
    let path = var_os("TZ").map_or("/etc/localtime".into(), |name| folder.join(name));
    if !path.is_file() {
        return None;
    }
    TimeZone::tzif("Local", &std::fs::read(path).ok()?).ok()
}

pub fn local() -> TimeZone {
    thread_local! {
        static KEPT: RefCell<Option<(Instant, TimeZone)>> = const { RefCell::new(None) };
    }
    KEPT.with_borrow_mut(|kept| {
        kept.take_if(|(read_at, _)| read_at.elapsed() >= KEPT_FOR);
        // `TZ` may also be a rule, such as `PST8`, which has no file.
        let read = || (Instant::now(), from_file().unwrap_or_else(TimeZone::system));
        kept.get_or_insert_with(read).1.clone()
    })
}
