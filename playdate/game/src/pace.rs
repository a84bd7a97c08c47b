//! How often to update. Smoothness is for when a hand is on the device; the rest of the time, battery matters more.

use crate::settings::Settings;
use bonfire_core::App;
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::Timer;

/// Updates a second.
const IN_HAND: u8 = 50;
const BURNING: u8 = 25;
const RESTING: u8 = 15;
/// Nothing is drawn; these updates only read the buttons.
const DOZING: u8 = 20;
pub const LEFT_ALONE_AFTER: Millis = Millis(5000);

pub fn refresh_rate(app: &App, timer: &Timer, settings: &Settings, untouched: Millis) -> u8 {
    let wanted = match timer.phase() {
        _ if untouched < LEFT_ALONE_AFTER => IN_HAND,
        _ if !app.is_moving() => return DOZING,
        Some(Phase::Rest | Phase::LongRest) if !app.is_turning() => RESTING,
        _ => BURNING,
    };
    // Buttons are only read once an update, so the setting cannot go so low that they feel dead.
    settings.fps.get().clamp(10, wanted)
}
