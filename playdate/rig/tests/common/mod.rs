//! What the tests of the linked build share.
#![allow(dead_code, reason = "each test file uses some of it")]

use anyhow::Result;
use bonfire_core::timekeeping::calendar::Day;
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::stats::Total;
use bonfire_playdate::save::Saved;
use bonfire_playdate::{Buttons, Event};
use bonfire_rig::{Build, Linked, Rig, StandIn};

pub const MINUTE: u64 = 60_000;
pub const HOUR: u64 = 60 * MINUTE;
/// The day on which the stand-in's clock starts.
pub const FIRST_DAY: Day = Day(20_820);
pub const A: Buttons = Buttons::A;
pub const B: Buttons = Buttons::B;
pub const DOWN: Buttons = Buttons::DOWN;
pub const LEFT: Buttons = Buttons::LEFT;
pub const RIGHT: Buttons = Buttons::RIGHT;

pub type Host = Rig<Linked>;

pub fn launch(system: StandIn) -> Result<Host> {
    let mut rig = Rig::launch(Linked::new(system))?;
    rig.wait(1)?;
    Ok(rig)
}

/// A first run, with a focus just begun.
pub fn kindled() -> Result<Host> {
    let mut rig = launch(StandIn::default())?;
    rig.tap(&[A])?;
    Ok(rig)
}

/// Cuts the power, and switches on again with the same disk and clock.
pub fn reboot(rig: &mut Host) -> Result<Host> {
    launch(rig.system().after_power_cut())
}

/// Quits, and launches again after `ms`.
pub fn reopen(rig: &mut Host, ms: u64) -> Result<Host> {
    rig.build.event(Event::Terminate as u32)?;
    rig.system().clock_ms += ms;
    reboot(rig)
}

pub fn saved(rig: &Host) -> &Saved {
    rig.build.game().saved()
}

pub fn left_s(rig: &Host) -> (Option<Phase>, u32) {
    let timer = &saved(rig).state.timer;
    (timer.phase(), timer.left().seconds_up())
}

pub fn days(rig: &Host) -> &[(Day, Total)] {
    saved(rig).history.days()
}

pub fn first_day(focused_s: u32, finished: u32) -> (Day, Total) {
    (FIRST_DAY, Total { focused_s, finished })
}

/// The seconds focused and away of each kept focus.
pub fn focuses(rig: &Host) -> Vec<(u32, u32)> {
    saved(rig).history.focuses().map(|focus| (focus.focused_s, focus.away_s)).collect()
}
