//! The machine's clocks.

use bonfire_core::time::Instant;
use bonfire_core::timekeeping::clock::Reading;
use rustix::time::{ClockId, clock_gettime};
use std::sync::LazyLock;
use std::time::SystemTime;

/// The kernel makes up a UUID each time that it starts. Twelve of its digits fit any JSON reader's numbers.
static BOOT: LazyLock<u64> = LazyLock::new(|| {
    let uuid = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    uuid.trim().rsplit('-').next().and_then(|digits| u64::from_str_radix(digits, 16).ok()).unwrap_or(1)
});

pub fn now() -> Instant {
    Instant(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as i64))
}

pub fn read() -> Reading {
    // On Linux, only the second of these counts time suspended.
    let awake_ms = milliseconds(ClockId::Monotonic);
    let since_boot_ms = milliseconds(ClockId::Boottime);
    Reading { wall: now(), boot: *BOOT, awake_ms, asleep_ms: since_boot_ms - awake_ms }
}

fn milliseconds(clock: ClockId) -> i64 {
    let time = clock_gettime(clock);
    time.tv_sec * 1000 + time.tv_nsec / 1_000_000
}
