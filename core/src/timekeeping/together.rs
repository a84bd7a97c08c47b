//! The cycle that everyone shares. Focus and rest alternate from midnight UTC on 1 January 1970, so any two clocks
//! that are right agree on it, in any zone and with no network.

use super::plan::{Phase, Plan};
use crate::time::{Instant, Millis};

/// A timer that has been running is this near to the clock, so a moment this near to a phase's start is its start.
pub(super) const SLACK: Millis = Millis(50);

/// Where the shared cycle stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub phase: Phase,
    /// Counted from 1.
    pub round: u8,
    pub length: Millis,
    pub elapsed: Millis,
    /// Until the next focus begins.
    pub until_next_round: Millis,
}

impl Place {
    pub fn at(moment: Instant, plan: Plan) -> Self {
        let cycle = plan.focus.plus(plan.rest).max(Millis(1));
        let position = Millis((moment + SLACK).0.rem_euclid(cycle.0.into()) as u32);
        let (phase, start, length) = if position < plan.focus {
            (Phase::Focus, Millis::ZERO, plan.focus)
        } else {
            (Phase::Rest, plan.focus, plan.rest)
        };
        let cycles = (moment + SLACK).0.div_euclid(cycle.0.into());
        let round = cycles.rem_euclid(plan.rounds.max(1).into()) as u8 + 1;
        let since_start = position.less(start).less(SLACK);
        let elapsed = if since_start <= SLACK { Millis::ZERO } else { since_start };
        Self { phase, round, length, elapsed, until_next_round: cycle.less(start).less(elapsed) }
    }
}
