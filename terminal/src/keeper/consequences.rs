//! What the timer's events leave to be done: lines for the history, and hooks to run.

use crate::history::{Correction, Entry, Line, Stamp};
use crate::hooks::{self, Hook, HookId, Occasion};
use crate::store::config::Config;
use crate::store::state::State;
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::event::{Change, Event, Standing};
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::{Command, Refusal};

impl State {
    /// Moves the timer on, and says whether anything happened.
    pub(super) fn advance(&mut self, now: Reading, config: &Config) -> bool {
        let mut events = Vec::new();
        self.timer.advance(now, &config.settings.app.timer, &mut |event| events.push(event));
        self.take_in(&events, None, config);
        !events.is_empty()
    }

    /// Carries out a command. If that starts a focus, it gets this label.
    pub fn apply(&mut self, command: Command, label: Option<&str>, config: &Config) -> Result<(), Refusal> {
        let mut events = Vec::new();
        self.timer.apply(command, &config.settings.app.timer, &mut |event| events.push(event))?;
        self.take_in(&events, label, config);
        Ok(())
    }

    pub fn set_label(&mut self, label: Option<&str>) {
        self.label = label.filter(|label| !label.is_empty()).map(str::to_owned);
    }

    /// The stamp for a change to the history that is made now.
    pub fn next_stamp(&mut self) -> Stamp {
        self.stamp = self.stamp.next(self.timer.now());
        self.stamp
    }

    fn take_in(&mut self, events: &[Event], new_label: Option<&str>, config: &Config) {
        for event in events {
            if let Some(focus) = event.ended_focus() {
                self.unlogged.push(Line::Focus(Entry::new(&focus, self.label.clone()), None));
            }
            match *event {
                Event::Phase(change, standing) => {
                    if let (Change::Began(_), Phase::Focus) = (change, standing.phase) {
                        self.set_label(new_label);
                    }
                    self.queue_hook(change, standing, config);
                }
                Event::AwayCounted(focus) => {
                    let correction = Correction::to_match(&focus.with_away_counted());
                    let stamp = self.next_stamp();
                    self.unlogged.push(Line::Correction(focus.began.into(), stamp, correction));
                }
                Event::AwayLeft | Event::Gap => {}
            }
        }
        if self.timer.phase().is_none() {
            self.label = None;
        }
    }

    fn queue_hook(&mut self, change: Change, standing: Standing, config: &Config) {
        self.occasions = self.occasions.wrapping_add(1);
        let id = HookId { number: self.occasions, occasion: Occasion::of(change, standing.phase) };
        if let Some(command) = config.hook(id.occasion) {
            let environment = hooks::environment(change, standing, self.label.as_deref());
            self.hooks.push(Hook { id, command: command.to_owned(), environment });
        }
    }

    /// Whether the watcher has anything to wait for, or to do.
    pub fn needs_watcher(&self) -> bool {
        let mut announced = self.announced;
        self.timer.until_due().is_some() || !self.hooks.is_empty() || announced.hear(self.timer.latest()).is_some()
    }
}
