//! The one rule for every alert. Banner, chime, bell, title and notification all follow it.
//!
//! The timer's events raise alerts, and the timer carries the latest with it, numbered. So it makes no difference
//! which process settled a phase: each [`Listener`] hears each alert once, unless a later one has the last word
//! or it comes too late.

use super::event::{Cause, Change, Event, Standing};
use super::plan::Phase;
use crate::time::Millis;
use serde::{Deserialize, Serialize};

/// An alert later than this would startle more than inform.
pub const GRACE: Millis = Millis::minutes(1);

/// A turn of the cycle that is worth marking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Alert {
    /// Someone began a focus.
    Kindled,
    /// Someone began a rest.
    Resting,
    /// A focus ran out.
    FocusOver,
    /// A rest ran out.
    RestOver,
    /// A long rest ran out.
    LongRestOver,
    /// A rest ran out, and the next focus began by itself.
    NextFocus,
    /// A focus ran out, and burns on.
    Overtime,
    /// A phase will soon run out.
    NearEnd,
    /// A rest ran out a while ago.
    Reminder,
}

impl Alert {
    /// Every alert gets a banner and a chime. One that nobody brought about gets a notification as well.
    pub fn notifies(self) -> bool {
        !matches!(self, Self::Kindled | Self::Resting)
    }

    /// And the terminal's bell, unless it is meant to be soft.
    pub fn rings_bell(self) -> bool {
        self.notifies() && self != Self::NearEnd
    }
}

/// The last alert that was raised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Latest {
    number: u32,
    /// None once the fire has been put out.
    alert: Option<Alert>,
    age: Millis,
}

impl Latest {
    pub(super) const NONE: Self = Self { number: 0, alert: None, age: Millis::ZERO };

    /// The rule.
    pub(super) fn follow(&mut self, event: &Event) {
        match *event {
            Event::Phase(change, Standing { phase, .. }) => self.follow_change(change, phase),
            Event::NearEnd => self.raise(Alert::NearEnd),
            Event::Reminder => self.raise(Alert::Reminder),
            Event::AwayCounted(_) | Event::AwayLeft | Event::SetOver | Event::Gap => {}
        }
    }

    fn follow_change(&mut self, change: Change, phase: Phase) {
        match (change, phase) {
            (Change::Began(Cause::Command | Cause::KeptGoing), Phase::Focus) => self.raise(Alert::Kindled),
            // This is the same turn as the end of the rest, so whoever heard that does not hear it again.
            (Change::Began(_), Phase::Focus) => self.alert = Some(Alert::NextFocus),
            (Change::Began(Cause::Command), _) => self.raise(Alert::Resting),
            (Change::Ended(Cause::Deadline, _), Phase::Focus) => self.raise(Alert::FocusOver),
            (Change::Ended(Cause::Deadline, _), Phase::Rest) => self.raise(Alert::RestOver),
            (Change::Ended(Cause::Deadline, _), Phase::LongRest) => self.raise(Alert::LongRestOver),
            (Change::RanOver, _) => self.raise(Alert::Overtime),
            (Change::Ended(..), _) => self.alert = None,
            (Change::Began(_) | Change::Paused | Change::Resumed | Change::Extended, _) => {}
        }
    }

    fn raise(&mut self, alert: Alert) {
        *self = Self { number: self.number.wrapping_add(1), alert: Some(alert), age: Millis::ZERO };
    }

    pub(super) fn pass(&mut self, time: Millis) {
        self.age = self.age.plus(time);
    }

    /// The alert, if it was raised no longer ago than this.
    pub fn within(&self, age: Millis) -> Option<Alert> {
        self.alert.filter(|_| self.age <= age)
    }
}

/// Hears each alert at most once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listener(u32);

impl Listener {
    /// One that has heard nothing.
    pub const NEW: Self = Self(0);

    /// One that waits for the alert after this.
    pub fn after(latest: &Latest) -> Self {
        Self(latest.number)
    }

    /// The alert to sound now, if there is one.
    pub fn hear(&mut self, latest: &Latest) -> Option<Alert> {
        let is_new = core::mem::replace(&mut self.0, latest.number) != latest.number;
        latest.within(GRACE).filter(|_| is_new)
    }
}
