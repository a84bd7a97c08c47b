//! The system's two clocks, as the timer's readings.

use crate::system::System;
use bonfire_core::time::Instant;
use bonfire_core::timekeeping::clock::Reading;

/// Each launch is a boot, as a game that is closed is time away. It is awake unless the device is locked.
pub struct Clock {
    boot: u64,
    awake_ms: i64,
    asleep_ms: i64,
    /// The real time at the last reading.
    wall: Instant,
    /// The system's millisecond counter at the last reading. It wraps after 49 days.
    counter_ms: u32,
    is_locked: bool,
}

impl Clock {
    pub const fn new() -> Self {
        Self { boot: 0, awake_ms: 0, asleep_ms: 0, wall: Instant(0), counter_ms: 0, is_locked: false }
    }

    pub fn launch(system: &mut impl System) -> Self {
        Self { boot: system.now().0 as u64, counter_ms: system.counter_ms(), ..Self::new() }
    }

    /// Reads the clocks, and notes whether the device is locked from now until the next reading.
    pub fn read(&mut self, is_locked: bool, system: &mut impl System) -> Reading {
        let counter_ms = system.counter_ms();
        let wall = system.now();
        if self.is_locked {
            self.asleep_ms += (wall.0 - self.wall.0).max(0);
        } else {
            self.awake_ms += i64::from(counter_ms.wrapping_sub(self.counter_ms));
        }
        self.wall = wall;
        self.counter_ms = counter_ms;
        self.is_locked = is_locked;
        Reading { wall, boot: self.boot, awake_ms: self.awake_ms, asleep_ms: self.asleep_ms }
    }

    pub fn is_locked(&self) -> bool {
        self.is_locked
    }
}
