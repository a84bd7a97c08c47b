//! Job control: a job that touches the terminal from the background is stopped, even one that was told to end.

use rustix::stdio::stdout;
use signal_hook::consts::SIGTTOU;
use std::time::{Duration, Instant};

/// How often a job in the background looks whether it still is. `fg` sends no signal to a job that is running.
pub const GLANCE: Duration = Duration::from_millis(20);
/// How long a job runs in the background before it stops. A shell's `kill` continues a job so that it can end.
const TIME_TO_END: Duration = Duration::from_millis(500);

pub fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(stdout()).is_ok_and(|group| group != rustix::process::getpgrp())
}

/// Stays stopped until `fg`, but for a moment each time that something else continues it.
pub fn wait_for_foreground() -> std::io::Result<()> {
    let mut continued = Instant::now();
    while is_in_background() {
        if continued.elapsed() < TIME_TO_END {
            std::thread::sleep(GLANCE);
        } else {
            signal_hook::low_level::raise(SIGTTOU)?;
            continued = Instant::now();
        }
    }
    Ok(())
}
