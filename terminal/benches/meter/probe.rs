//! The instruments.

use crate::home::{BONFIRE, Home};
use crate::pty::Terminal;
use std::fs::{read_dir, read_to_string};
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(5);
const KEY_REPEAT: Duration = Duration::from_millis(33);

/// Reads all that a program writes for a while, holding a key down. Returns it.
pub fn drain(terminal: &mut Terminal, time: Duration, held: &str) -> Vec<u8> {
    let (start, mut presses, mut bytes) = (Instant::now(), 0, Vec::new());
    while start.elapsed() < time {
        if start.elapsed() >= KEY_REPEAT * presses {
            terminal.press(held);
            presses += 1;
        }
        bytes.extend(terminal.read(Duration::from_millis(5)));
    }
    bytes
}

/// The share of a core that all the threads of a process take while `wait` passes some time.
pub fn cpu_percent(id: u32, wait: impl FnOnce(Duration)) -> f64 {
    let nanoseconds = || -> f64 {
        let on_cpu = |task: std::fs::DirEntry| {
            read_to_string(task.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
        };
        read_dir(format!("/proc/{id}/task")).unwrap().flatten().filter_map(on_cpu).sum()
    };
    let before = nanoseconds();
    wait(WINDOW);
    100.0 * (nanoseconds() - before) / WINDOW.as_nanos() as f64
}

pub struct Usage {
    pub cpu_percent: f64,
    pub fps: f64,
    pub bytes_per_frame: usize,
    pub peak_mib: f64,
}

impl Usage {
    pub fn of(terminal: &mut Terminal, held: &str) -> Self {
        let (id, mut bytes) = (terminal.child.id(), Vec::new());
        let cpu_percent = cpu_percent(id, |time| bytes = drain(terminal, time, held));
        let frames = String::from_utf8_lossy(&bytes).matches("\x1b[?2026h").count();
        let status = read_to_string(format!("/proc/{id}/status")).unwrap();
        let peak_kib: f64 =
            status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok()).unwrap();
        let bytes_per_frame = bytes.len().checked_div(frames).unwrap_or(0);
        Self { cpu_percent, fps: frames as f64 / WINDOW.as_secs_f64(), bytes_per_frame, peak_mib: peak_kib / 1024.0 }
    }
}

pub fn median_ms(runs: usize, mut run: impl FnMut()) -> f64 {
    let mut times: Vec<Duration> = (0..runs).map(|_| (Instant::now(), run()).0.elapsed()).collect();
    times.sort();
    times[runs / 2].as_secs_f64() * 1000.0
}

/// Opens a window, and returns as soon as it has drawn.
pub fn first_frame(home: &Home) -> Terminal {
    let (mut terminal, mut bytes) = (Terminal::open(&mut home.program(BONFIRE), 120, 40), Vec::new());
    while !bytes.windows(8).any(|mark| mark == b"\x1b[?2026l") {
        bytes.extend(terminal.read(Duration::from_millis(100)));
    }
    terminal
}
