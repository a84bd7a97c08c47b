//! What the passing of time does to the timer. Nothing here depends on how often it is asked.

use super::burn::Mode;
use super::turns::Context;
use super::{Timer, Waiting};
use crate::time::Millis;
use crate::timekeeping::clock::{Presence, Reading};
use crate::timekeeping::event::{Cause, Change, Event};
use crate::timekeeping::plan::{Phase, TimerSettings};
use crate::timekeeping::together::{Place, SLACK};

/// A pause ends after this long, and so does overtime with no sign of a person.
const ABANDONED_AFTER: Millis = Millis::minutes(3 * 60);
/// After this long unlit, the set is over and the next focus is round one.
const SET_FORGOTTEN_AFTER: Millis = Millis::minutes(3 * 60);
/// Overtime past this long with no sign of a person is time away.
const TRUSTED_OVERTIME: Millis = Millis::minutes(30);
/// When to ring again, from the end of a rest.
const REMINDERS: [Millis; 2] = [Millis::minutes(2), Millis::minutes(5)];

/// Something that will happen by itself.
#[derive(Clone, Copy)]
enum Due {
    Warning,
    Deadline,
    Abandonment,
    Reminder,
}

impl Timer {
    /// Settles all that is due by `now`. Call it before any other method, to say what time it is.
    pub fn advance(&mut self, now: Reading, settings: &TimerSettings, report: &mut dyn FnMut(Event)) {
        let passage = self.clock.move_to(now);
        let has_gap = passage.has_gap && self.is_running();
        if has_gap {
            report(Event::Gap);
        }
        let late_ms = passage.stretches[0].1.saturating_add(passage.stretches[1].1);
        let context = &mut Context { settings, report, late_ms };
        for (presence, length_ms) in passage.stretches {
            self.live_through(length_ms, presence, context);
        }
        if has_gap {
            self.keep_in_step(settings);
        }
    }

    fn live_through(&mut self, mut length_ms: u64, presence: Presence, context: &mut Context) {
        while let Some((wait, due)) = self.next_due(context.settings).filter(|next| u64::from(next.0.0) <= length_ms) {
            self.pass(wait, presence, context);
            length_ms -= u64::from(wait.0);
            context.late_ms -= u64::from(wait.0);
            self.settle(due, context);
        }
        self.pass(Millis::at_most(length_ms), presence, context);
        context.late_ms = context.late_ms.saturating_sub(length_ms);
    }

    /// How long until something will happen by itself.
    pub fn until_due(&self, settings: &TimerSettings) -> Option<Millis> {
        self.next_due(settings).map(|(wait, _)| wait)
    }

    fn next_due(&self, settings: &TimerSettings) -> Option<(Millis, Due)> {
        let Some(burn) = self.burn else {
            let reminder = REMINDERS.into_iter().find(|&after| after > self.idle).filter(|_| self.is_reminding())?;
            return Some((reminder.less(self.idle), Due::Reminder));
        };
        let warning = settings.warn_before.0.filter(|&before| before < burn.left());
        Some(match warning {
            _ if burn.is_paused => (ABANDONED_AFTER.less(self.idle), Due::Abandonment),
            _ if burn.mode == Mode::Overtime => (ABANDONED_AFTER.less(self.unattended_overtime()), Due::Abandonment),
            Some(before) => (burn.left().less(before), Due::Warning),
            None => (burn.left(), Due::Deadline),
        })
    }

    fn unattended_overtime(&self) -> Millis {
        self.since_sign.min(self.overtime().unwrap_or_default())
    }

    /// Lets time pass in which nothing falls due.
    fn pass(&mut self, time: Millis, presence: Presence, context: &mut Context) {
        let trusted = match self.overtime() {
            Some(_) => TRUSTED_OVERTIME.less(self.unattended_overtime()).min(time),
            None => time,
        };
        let was_set_open = self.idle < SET_FORGOTTEN_AFTER;
        match &mut self.burn {
            Some(burn) if !burn.is_paused => {
                for burn in [burn].into_iter().chain(&mut self.going_on) {
                    burn.run(trusted, presence);
                    burn.run(time.less(trusted), Presence::Away);
                }
            }
            _ => self.idle = self.idle.plus(time),
        }
        self.latest.pass(time);
        self.since_sign = self.since_sign.plus(time);
        self.since_focus = self.since_focus.plus(time);
        if self.burn.is_none() && was_set_open && self.idle >= SET_FORGOTTEN_AFTER {
            self.waiting = Waiting::No;
            self.end_set(context);
        }
    }

    fn settle(&mut self, due: Due, context: &mut Context) {
        match due {
            Due::Warning => self.report(Event::NearEnd, context),
            Due::Deadline => self.run_out(context),
            Due::Abandonment => {
                self.end(Cause::Abandoned, context);
                self.end_set(context);
            }
            Due::Reminder => {
                if REMINDERS.last() == Some(&self.idle) {
                    self.waiting = Waiting::Quietly;
                }
                self.report(Event::Reminder, context);
            }
        }
    }

    fn run_out(&mut self, context: &mut Context) {
        let plan = self.plan(context.settings);
        let Some(burn) = &mut self.burn else { return };
        match (burn.phase, burn.mode) {
            (Phase::Focus, Mode::Alone) if context.settings.overtime => {
                burn.mode = Mode::Overtime;
                self.report_change(Change::RanOver, context);
            }
            (Phase::Focus, _) => self.rest(None, Cause::Deadline, context),
            (_, Mode::Together) if plan.together && self.unattended_rounds < plan.rounds => {
                self.end(Cause::Deadline, context);
                self.join(Cause::Deadline, context);
            }
            _ => {
                self.end(Cause::Deadline, context);
                self.waiting = if context.settings.remind { Waiting::Reminding } else { Waiting::Quietly };
            }
        }
    }

    /// The shared cycle follows the clock, even when that is set.
    fn keep_in_step(&mut self, settings: &TimerSettings) {
        let place = Place::at(self.now(), self.plan(settings));
        let left = place.length.less(place.elapsed);
        if let Some(burn) = self.burn.as_mut().filter(|burn| burn.mode == Mode::Together && burn.phase == place.phase)
            && burn.left().0.abs_diff(left.0) > SLACK.0
        {
            burn.set_length(burn.elapsed.plus(left));
        }
    }
}
