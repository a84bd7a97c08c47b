//! The few words that every screen shows besides the clock.

use super::calendar::TimeOfDay;
use super::stats::Total;
use super::timer::Timer;
use crate::text::{Text, text};
use crate::time::Millis;
use core::fmt;

/// `just now`, `3m ago` or `1h 10m ago`.
pub fn ago(time: Millis) -> impl fmt::Display {
    fmt::from_fn(move |out| match time.0 / 60_000 {
        0 => out.write_str("just now"),
        minutes => write!(out, "{} ago", Millis::minutes(minutes)),
    })
}

/// When the phase ends or the rest ended, where local time is `utc_offset_s` ahead of UTC.
pub fn when(timer: &Timer, utc_offset_s: i32) -> Option<Text> {
    if let Some(time) = timer.rest_over_for() {
        return Some(text(format_args!("Rest ended {}", ago(time))));
    }
    let end = TimeOfDay::of(timer.deadline()?, utc_offset_s);
    Some(text(format_args!("{} {end}", if timer.is_together() { "Together until" } else { "Ends" })))
}

/// Today's finished focuses against the goal, which is 0 if there is none.
pub fn count(today: Total, goal: u8) -> Text {
    match goal {
        0 => text(format_args!("{} today", today.finished)),
        _ => text(format_args!("{} of {goal} today", today.finished)),
    }
}
