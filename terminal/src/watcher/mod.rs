//! `bonfire watch`: the detached process that ends phases on time when nobody is looking.
//!
//! There is one at most, and only it notifies and runs hooks, whichever process met the event. That is what keeps
//! hooks in order, and what makes an alert come once even when nothing can be written down.

mod announcer;
mod duty;
#[cfg(test)]
mod simulation;

use crate::desktop::awake::StayAwake;
use crate::desktop::notifier::{Answer, Notifier};
use crate::desktop::process::leave_session;
use crate::keeper::Keeper;
use announcer::Desktop;
use anyhow::Result;
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::plan::Asked;
use bonfire_core::timekeeping::timer::Command;
use duty::Duty;
use signal_hook::consts::SIGTERM;
use std::sync::mpsc;
use std::time::Duration;

/// A sleep does not count time spent suspended, or notice the clock being set. So it sleeps in short naps.
const NAP: Millis = Millis(1000);
/// While no phase is running, nothing that is due is urgent.
const LONG_NAP: Millis = Millis(20_000);

enum Wake {
    FilesChanged,
    ShuttingDown,
    Answered(Answer),
}

pub fn run() -> Result<()> {
    leave_session()?;
    let (wake, wakes) = mpsc::channel();
    let mut duty = Duty::new(Keeper::open()?);
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM])?;
    let on_signal = wake.clone();
    std::thread::spawn(move || signals.forever().try_for_each(|_| on_signal.send(Wake::ShuttingDown)));
    let on_answer = wake.clone();
    let notifier = Notifier::new(move |answer| _ = on_answer.send(Wake::Answered(answer)));
    duty.keeper.on_change(move || _ = wake.send(Wake::FilesChanged));

    let mut desktop = Desktop::new(duty.keeper.machine.clone(), notifier);
    let mut awake = StayAwake::new();
    while duty.turn(&mut desktop) {
        let keeper = &mut duty.keeper;
        awake.set(keeper.timer().is_running() && keeper.config.settings.stay_awake);
        let longest = if keeper.timer().is_running() || !keeper.is_saved() { NAP } else { LONG_NAP };
        let nap = keeper.timer().until_due(keeper.timer_settings()).map_or(longest, |wait| wait.min(longest));
        match wakes.recv_timeout(desktop.patience().unwrap_or(Duration::from_millis(nap.0.into()))) {
            Ok(Wake::ShuttingDown) => {
                // So that the time up to now is not taken for time switched off.
                keeper.save();
                return Ok(());
            }
            Ok(Wake::FilesChanged) => keeper.keep_edited_config(),
            Ok(Wake::Answered(answer)) => {
                let command = if answer == Answer::Pressed { Command::Kindle(Asked::NOTHING) } else { Command::Sign };
                // A refusal means that the fire was kindled some other way.
                let _ = keeper.tell(command, None);
            }
            Err(_) => {}
        }
    }
    desktop.finish();
    Ok(())
}
