//! The timer, with the history that its events are entered in.

use super::format::Contents;
use super::history::{Focus, History};
use super::state::State;
use bonfire_core::picture::camera::Vantage;
use bonfire_core::timekeeping::alert::Alert;
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::event::{Cause, Change, Event, Standing};
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::{Command, Refusal};

/// All that outlives a run. It is large: never build it on the Playdate's stack.
pub struct Saved {
    /// The timer and the settings. Work the timer through [`Saved::advance`] and [`Saved::apply`].
    pub state: State,
    /// The focuses and the daily totals. Any change to them is saved.
    pub history: History,
    /// Whether something has happened to the timer since it was last written.
    pub(super) has_news: bool,
    /// When a fire was first kindled in this run.
    first_kindled: Option<Reading>,
    /// As of the last [`Saved::advance`].
    now: Option<Reading>,
    utc_offset_s: i32,
}

impl Default for Saved {
    fn default() -> Self {
        Self::new()
    }
}

impl Saved {
    /// That of a first run.
    pub const fn new() -> Self {
        Self {
            state: State::NEW,
            history: History::new(),
            has_news: false,
            first_kindled: None,
            now: None,
            utc_offset_s: 0,
        }
    }

    /// Moves the timer on to `now`, where local time is `utc_offset_s` ahead of UTC.
    pub fn advance(&mut self, now: Reading, utc_offset_s: i32) {
        self.now = Some(now);
        self.utc_offset_s = utc_offset_s;
        self.advance_timer(now);
    }

    fn advance_timer(&mut self, now: Reading) {
        let State { timer, settings, notes } = &mut self.state;
        timer.advance(now, &settings.app.timer, &mut |event| {
            // A set that is forgotten would be forgotten again by the next run.
            self.has_news |= event != Event::SetOver;
            enter(event, &mut self.history, &mut notes.utc_offset_s, self.utc_offset_s);
        });
    }

    /// Carries out a command. One that the timer refuses changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        let State { timer, settings, notes } = &mut self.state;
        let report = &mut |event| {
            self.has_news = true;
            enter(event, &mut self.history, &mut notes.utc_offset_s, self.utc_offset_s);
        };
        timer.apply(command, &settings.app.timer, report)?;
        // A sign changes the timer, though it raises no event.
        self.has_news |= command == Command::Sign;
        if timer.phase().is_some() {
            self.first_kindled = self.first_kindled.or(self.now);
        }
        Ok(())
    }

    /// Whether the timer has a question that has been on the screen.
    pub(crate) fn has_asked(&self) -> bool {
        self.state.timer.question().is_some_and(|focus| Some(focus.began) == self.state.notes.asked_about)
    }

    /// Notes that the timer's question is on the screen, so that no later run asks it.
    pub(crate) fn note_asked(&mut self) {
        self.has_news |= !self.has_asked();
        self.state.notes.asked_about = self.state.timer.question().map(|focus| focus.began);
    }

    /// The tilt and the zoom that the camera was left at.
    pub(crate) fn vantage(&self) -> Vantage {
        self.state.notes.vantage
    }

    /// Has them written.
    pub(crate) fn note_vantage(&mut self, vantage: Vantage) {
        self.has_news = true;
        self.state.notes.vantage = vantage;
    }

    /// Takes in what was stored, beneath whatever has been done in this run. Says whether the history is
    /// just as it was stored. Apart from the reading, so that the two do not need the stack together.
    #[inline(never)]
    pub(super) fn restore(&mut self, stored: &Contents) -> bool {
        let is_untouched = self.first_kindled.is_none();
        self.history.start_days_at(stored.day_starts);
        self.history.put_before(stored.days(), stored.focuses(), stored.focus_count());
        let meanwhile = core::mem::replace(&mut self.state, stored.state);
        self.state.take_changed_settings(&meanwhile.settings);
        if let Some(kindled) = self.first_kindled {
            // The stored fire gave way to the new one.
            self.advance_timer(kindled);
            self.apply(Command::PutOut).ok();
            self.state = State { settings: self.state.settings, ..meanwhile };
        } else if self.has_asked() {
            self.apply(Command::Answer { counts: false }).ok();
        }
        is_untouched
    }

    /// Moves a timer that has just been restored on to the present.
    pub(super) fn catch_up(&mut self) {
        if let Some(now) = self.now {
            self.advance_timer(now);
        }
    }

    /// The alert to mark now, if there is one. No later run marks it again.
    pub(crate) fn hear(&mut self) -> Option<Alert> {
        let alert = self.state.notes.listener.hear(self.state.timer.latest());
        self.has_news |= alert.is_some();
        alert
    }

    /// Takes in the work of a run that could not read the save. Doing so twice adds nothing.
    pub(super) fn gather(&mut self, meanwhile: &Contents) {
        let State { mut timer, settings, notes } = meanwhile.state;
        let mut cut_short = None;
        timer.apply(Command::PutOut, &settings.app.timer, &mut |event| cut_short = event.ended_focus()).ok();
        let cut_short = cut_short.map(|record| Focus::of(record, notes.utc_offset_s.unwrap_or(self.utc_offset_s)));
        for focus in meanwhile.focuses().chain(cut_short) {
            // One that was gone back to is there twice.
            let is_news = self.history.focus(focus.began).is_none_or(|kept| kept.length_s() < focus.length_s());
            if is_news && self.state.timer.began() != Some(focus.began) {
                self.history.update(focus);
            }
        }
        self.state.take_changed_settings(&settings);
    }
}

/// Enters an event in the history. A focus belongs to the zone that it began in, wherever it ends.
fn enter(event: Event, history: &mut History, offset_at_start_s: &mut Option<i32>, offset_s: i32) {
    let focus_of = |record| Focus::of(record, offset_at_start_s.unwrap_or(offset_s));
    match (event, event.ended_focus()) {
        (_, Some(record)) if record.is_continued => history.update(focus_of(record)),
        (_, Some(record)) => history.add(focus_of(record)),
        (Event::Phase(Change::Began(cause), Standing { phase: Phase::Focus, .. }), _) if cause != Cause::KeptGoing => {
            *offset_at_start_s = Some(offset_s);
        }
        (Event::AwayCounted(record), _) if history.focus(record.began).is_some() => {
            history.update(focus_of(record.with_away_counted()));
        }
        _ => {}
    }
}
