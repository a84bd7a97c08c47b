//! What the timer's events leave to be done: lines for the history, and hooks to run.

use crate::history::{Correction, Entry, Line};
use crate::hooks::{self, Hook, HookId, Occasion};
use crate::store::config::Config;
use crate::store::state::State;
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::event::{Change, Event, Standing};
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::record::Record;
use bonfire_core::timekeeping::timer::{Command, Refusal};

/// The focus that a label went to.
pub enum Labelled {
    UnderWay,
    JustEnded,
    Next,
}

impl State {
    /// Moves the timer on, and says whether anything happened that must be saved.
    pub(super) fn advance(&mut self, now: Reading, config: &Config) -> bool {
        let mut events = Vec::new();
        self.timer.advance(now, &config.settings.app.timer, &mut |event| events.push(event));
        self.take_in(&events, None, config);
        events.iter().any(|event| *event != Event::SetOver)
    }

    /// Carries out a command. If that starts a focus, that and the rest of its set get this label.
    pub fn apply(&mut self, command: Command, label: Option<&str>, config: &Config) -> Result<(), Refusal> {
        let mut events = Vec::new();
        self.timer.apply(command, &config.settings.app.timer, &mut |event| events.push(event))?;
        self.take_in(&events, label, config);
        Ok(())
    }

    /// Labels the rest of the set, and in a rest the focus before it too.
    pub(super) fn relabel(&mut self, label: &str) -> Labelled {
        self.set_label(Some(label));
        match (self.timer.phase(), self.timer.rested_from()) {
            (Some(Phase::Focus), _) => Labelled::UnderWay,
            (Some(_), Some(focus)) => {
                self.correct(&focus, Correction { label: Some(label.to_owned()), ..Correction::default() });
                Labelled::JustEnded
            }
            _ => Labelled::Next,
        }
    }

    fn correct(&mut self, focus: &Record, correction: Correction) {
        self.stamp = self.stamp.next(self.timer.now());
        self.unlogged.push(Line::Correction(focus.began.into(), self.stamp, correction));
    }

    fn log(&mut self, focus: &Record) {
        if focus.is_continued {
            self.correct(focus, Correction { label: self.label.clone(), ..Correction::to_match(focus) });
        } else {
            self.unlogged.push(Line::Focus(Entry::new(focus, self.label.clone()), None));
        }
    }

    fn set_label(&mut self, label: Option<&str>) {
        self.label = label.filter(|label| !label.is_empty()).map(str::to_owned);
    }

    fn take_in(&mut self, events: &[Event], new_label: Option<&str>, config: &Config) {
        for event in events {
            if let Some(focus) = event.ended_focus() {
                self.log(&focus);
            }
            match *event {
                Event::Phase(change, standing) => {
                    if matches!(change, Change::Began(_)) && new_label.is_some() {
                        self.set_label(new_label);
                    }
                    self.queue_hook(change, standing, config);
                }
                Event::AwayCounted(focus) => self.correct(&focus, Correction::to_match(&focus.with_away_counted())),
                Event::SetOver => self.label = None,
                Event::AwayLeft | Event::NearEnd | Event::Reminder | Event::Gap => {}
            }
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
        self.timer.phase().is_some()
            || self.timer.is_reminding()
            || !self.hooks.is_empty()
            || announced.hear(self.timer.latest()).is_some()
    }
}
