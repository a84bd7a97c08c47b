//! What really happened, second by second. It shares no code with the timer.

use crate::hooks::Occasion;
use bonfire_core::timekeeping::alert::Alert;

pub const FOCUS_S: u64 = 25 * 60;
/// Of the long rest too.
pub const REST_S: u64 = 5 * 60;
const LONGEST_PAUSE_S: u64 = 3 * 3600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Kindle,
    Toggle,
    Skip,
    Stop,
}

#[derive(Debug, Default)]
pub struct Focus {
    pub length_s: u64,
    pub present_s: u64,
    pub reached_end: bool,
    pub is_confirmed: bool,
    /// Time present that was not yet saved when the power went.
    pub unsaved_s: u64,
    /// Time awake after a sleep that nobody saw. No clock tells whether it came before that sleep or after.
    pub unplaced_s: u64,
}

#[derive(Debug)]
pub struct DueAlert {
    pub alert: Alert,
    pub age_s: u64,
    /// How often the watcher has raised it, and a window has.
    pub raised: [u32; 2],
}

#[derive(Default)]
pub struct Truth {
    pub focuses: Vec<Focus>,
    /// Whether it is a focus, and the seconds left.
    pub phase: Option<(bool, u64)>,
    pub paused_for_s: Option<u64>,
    /// Seconds awake since the last focus ended.
    pub since_focus_s: u64,
    pub occasions: Vec<Occasion>,
    pub alert: Option<DueAlert>,
}

impl Truth {
    pub fn is_focusing(&self) -> bool {
        matches!(self.phase, Some((true, _)))
    }

    /// The index of the focus whose clock is going.
    pub fn running_focus(&self) -> Option<usize> {
        (self.is_focusing() && self.paused_for_s.is_none()).then(|| self.focuses.len() - 1)
    }

    /// Seconds until a phase runs out.
    pub fn until_deadline_s(&self) -> Option<u64> {
        self.phase.filter(|_| self.paused_for_s.is_none()).map(|(_, left_s)| left_s)
    }

    pub fn pass_second(&mut self, is_present: bool) {
        self.since_focus_s = if self.is_focusing() { 0 } else { self.since_focus_s + u64::from(is_present) };
        if let Some(due) = &mut self.alert {
            due.age_s += 1;
        }
        let Some((is_focus, left_s)) = &mut self.phase else { return };
        if let Some(paused_for_s) = &mut self.paused_for_s {
            *paused_for_s += 1;
            if *paused_for_s == LONGEST_PAUSE_S {
                self.end();
            }
            return;
        }
        *left_s -= 1;
        if let Some(focus) = self.focuses.last_mut().filter(|_| *is_focus) {
            focus.length_s += 1;
            focus.present_s += u64::from(is_present);
            focus.reached_end = *left_s == 0;
        }
        match (*left_s, *is_focus) {
            (0, true) => self.begin(false, Alert::FocusOver),
            (0, false) => {
                self.end();
                self.raise(Alert::RestOver);
            }
            _ => {}
        }
    }

    pub fn act(&mut self, act: Act) {
        match act {
            Act::Toggle if self.phase.is_some() => {
                self.paused_for_s = self.paused_for_s.xor(Some(0));
                self.occasions.push(if self.paused_for_s.is_some() { Occasion::Pause } else { Occasion::Resume });
            }
            Act::Kindle | Act::Toggle => self.begin(true, Alert::Kindled),
            Act::Skip if self.is_focusing() => self.begin(false, Alert::Resting),
            Act::Skip | Act::Stop => self.end(),
        }
    }

    fn begin(&mut self, is_focus: bool, alert: Alert) {
        self.end();
        self.phase = Some((is_focus, if is_focus { FOCUS_S } else { REST_S }));
        self.occasions.push(if is_focus { Occasion::FocusStart } else { Occasion::RestStart });
        self.focuses.extend(is_focus.then(Focus::default));
        self.raise(alert);
    }

    fn end(&mut self) {
        if let Some((is_focus, _)) = self.phase.take() {
            self.occasions.push(if is_focus { Occasion::FocusEnd } else { Occasion::RestEnd });
        }
        self.paused_for_s = None;
        self.alert = None;
    }

    fn raise(&mut self, alert: Alert) {
        self.alert = Some(DueAlert { alert, age_s: 0, raised: [0; 2] });
    }
}
