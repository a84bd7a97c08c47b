//! The timer and the settings as version 1 stored them. Every setting was a number, so the lists here are frozen.

use super::state::{State, read_setting};
use bonfire_core::text::{Text, text};
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::timer::version_1::Timer;

const SCENES: &[&str] = &["bonfire", "campfire", "torus", "doomfire", "life"];
const STACKS: &[&str] = &["teepee", "cabin", "pyramid"];
const WOODS: &[&str] = &["oak", "pine", "birch", "cherry"];

fn as_text(name: &str, number: u32) -> Option<Text> {
    let choice = |names: &[&str]| names.get(number as usize).map(|name| text(format_args!("{name}")));
    match name {
        "focus" | "rest" | "long_rest" => Some(text(format_args!("{}", Millis(number)))),
        "scene" => choice(SCENES),
        "stack" => choice(STACKS),
        "wood" => choice(WOODS),
        // A switch reads 0 and 1 as off and on.
        _ => Some(text(format_args!("{number}"))),
    }
}

/// Reads them, and returns the bytes that follow.
#[inline(never)]
pub fn take_state(bytes: &[u8]) -> Option<(State, &[u8])> {
    let ((timer, count), mut rest) = postcard::take_from_bytes::<(Timer, u32)>(bytes).ok()?;
    let mut state = State { timer: timer.into(), ..State::NEW };
    for _ in 0..count {
        let ((name, number), after) = postcard::take_from_bytes(rest).ok()?;
        rest = after;
        if let Some(value) = as_text(name, number) {
            read_setting(&mut state.settings, name, &value);
        }
    }
    Some((state, rest))
}
