//! Today's total, which is asked for every second and so comes from the state, not the history.

use super::{Keeper, Machine};
use crate::calendar::LocalTime;
use crate::history;
use crate::store::recent::Recent;
use anyhow::Result;
use bonfire_core::timekeeping::stats::Total;

impl<M: Machine> Keeper<M> {
    pub fn total_today(&self) -> Total {
        let calendar = &self.config.settings.app.calendar;
        self.state.recent.total(LocalTime::at(self.timer().now()).day(calendar), calendar, &self.state.unlogged)
    }

    /// Whether the history has changed behind the state's back, as when another machine's is joined to it.
    pub(super) fn is_today_stale(&self) -> bool {
        self.machine.history_mark() != self.state.recent.mark
    }

    /// Reads the history, if it has. If that cannot be saved, the old total stands until next time.
    pub fn refresh_today(&mut self) {
        if self.is_today_stale() {
            let recent = self.read_recent();
            let _ = self.try_change(|state, _| {
                state.recent = recent;
                Ok(())
            });
        }
    }

    fn read_recent(&self) -> Recent {
        let mark = self.machine.history_mark();
        // Whoever shows the history will say that it cannot be read.
        let entries: Result<_> = self.machine.read_history().map(history::entries);
        Recent::new(entries.unwrap_or_default(), mark, self.timer().now())
    }
}
