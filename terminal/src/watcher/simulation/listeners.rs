//! Checks each alert and hook against the truth, as it comes.

use super::machine::Process;
use super::truth::Truth;
use crate::hooks::Hook;
use crate::store::config::Config;
use crate::store::state::State;
use crate::watcher::duty::Announcer;
use bonfire_core::timekeeping::alert::Alert;
use bonfire_core::timekeeping::timer::Timer;

pub const WATCHER: usize = 0;
pub const WINDOW: usize = 1;

pub fn check_alert(truth: &mut Truth, heard: Alert, by: usize, may_repeat: bool) {
    let heard = if heard == Alert::LongRestOver { Alert::RestOver } else { heard };
    let due = truth.alert.as_mut().unwrap_or_else(|| panic!("{heard:?} is a false alarm"));
    assert!(due.alert == heard && due.age_s <= 60, "heard {heard:?} for {due:?}");
    assert!(due.raised[by] == 0 || may_repeat, "{due:?} came again");
    due.raised[by] += 1;
}

/// What the watchers have done.
#[derive(Default)]
pub struct Tally {
    pub alerts: u64,
    /// Hooks are numbered from 1, and this is the last that has been started.
    pub hooks: u64,
    /// The hooks up to this were started by watchers that have died, and perhaps not written down.
    pub hooks_before_death: u64,
    /// The same for the alerts.
    pub alerts_before_death: u64,
}

pub struct Checker<'a> {
    pub process: Process,
    pub truth: &'a mut Truth,
    pub tally: &'a mut Tally,
}

impl Announcer for Checker<'_> {
    fn raise(&mut self, alert: Alert, _: &State, _: &Config) {
        if !self.process.is_dead.get() {
            check_alert(self.truth, alert, WATCHER, self.tally.alerts == self.tally.alerts_before_death);
            self.tally.alerts += 1;
        }
    }

    fn is_ready(&mut self) -> bool {
        !self.process.is_dead.get()
    }

    fn start(&mut self, hook: &Hook) {
        let number = hook.id.number;
        assert_eq!(self.truth.occasions.get(number as usize - 1), Some(&hook.id.occasion));
        assert!(
            number == self.tally.hooks + 1 || number <= self.tally.hooks_before_death,
            "hook {number} is out of turn"
        );
        self.tally.hooks = self.tally.hooks.max(number);
    }

    fn awaits_button(&mut self, _: &Timer) -> bool {
        false
    }

    fn resign(&mut self) {}
}
