//! Reading the history, and changing it by adding lines.

use super::{COMMAND_PATIENCE, Keeper};
use crate::calendar::LocalTime;
use crate::complaint::BadInput;
use crate::history::{self, Change, Correction, Editor, Entry, Id, Line, Plan, Stamp};
use crate::store::history_file;
use anyhow::Result;
use bonfire_core::timekeeping::calendar::{Calendar, Day};
use bonfire_core::timekeeping::timer::Command;

/// Whether some lines settle a focus's time away, so that the timer need no longer ask about it.
fn changes_times_of(focus: Id, lines: &[Line]) -> bool {
    let changes_times = |change: &Correction| change.removed || change.focused_s.or(change.away_s).is_some();
    lines.iter().any(|line| matches!(line, Line::Correction(id, _, change) if *id == focus && changes_times(change)))
}

impl Keeper {
    pub fn calendar(&self) -> &Calendar {
        &self.config.settings.app.calendar
    }

    /// The day that a focus would belong to if it began now.
    pub fn today(&self) -> Day {
        LocalTime::at(self.timer().now()).day(self.calendar())
    }

    /// Makes one of a person's changes to the history, and says what it did.
    pub fn edit(&mut self, edit: impl FnOnce(Editor) -> Result<Plan, BadInput>) -> Result<Vec<Change>> {
        let now = self.timer().now();
        self.amend(|lines, stamp| Ok(edit(Editor::new(lines, stamp, now))?))
    }

    /// Every line of the history, and what to tell the user of those that could not be read.
    pub fn lines(&self) -> Result<(Vec<Line>, Vec<String>)> {
        let (mut lines, skipped) = history_file::read(&self.machine.history)?;
        lines.extend(self.state.unlogged.iter().cloned());
        Ok((lines, skipped))
    }

    /// The same, as the focuses that they come to, in order of time.
    pub fn history(&self) -> Result<(Vec<Entry>, Vec<String>)> {
        let (lines, skipped) = self.lines()?;
        Ok((history::entries(lines), skipped))
    }

    /// Makes one change to the history, under the lock. `plan` is given every line so far and the stamp for new
    /// ones. It returns the lines to add, and whatever the caller wants back.
    pub fn amend<T>(&mut self, plan: impl FnOnce(Vec<Line>, Stamp) -> Result<(Vec<Line>, T)>) -> Result<T> {
        let lock = self.machine.lock(COMMAND_PATIENCE)?;
        self.reload()?;
        let (lines, skipped) = self.lines()?;
        for warning in skipped {
            self.warn(warning);
        }
        let latest = lines.iter().filter_map(Line::stamp).fold(self.state.stamp, Stamp::max);
        let stamp = latest.next(self.timer().now());
        let (added, outcome) = plan(lines, stamp)?;
        if !added.is_empty() {
            // The timer's own corrections must come after this one.
            self.change_under_lock(|state, config| {
                state.stamp = stamp;
                if state.timer.question().is_some_and(|focus| changes_times_of(focus.began.into(), &added)) {
                    state.apply(Command::Answer { counts: false }, None, config)?;
                }
                Ok(())
            })?;
            self.append(&added, self.state.clone())?;
        }
        drop(lock);
        self.refresh_today();
        Ok(outcome)
    }
}
