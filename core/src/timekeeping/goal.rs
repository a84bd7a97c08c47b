//! How the day stands against its goal, and the moments in it that are worth marking.

use super::alert::Alert;
use super::plan::{Phase, TimerSettings};
use super::timer::Timer;
use crate::num::Fx;
use crate::time::Instant;

/// From 0 to 1: today's finished focuses over the daily goal. With no goal, it is the share of the set that is done.
pub fn share_of_day(timer: &Timer, settings: &TimerSettings, finished_today: u32) -> Fx {
    let (done, whole) = match settings.daily_goal.get() {
        0 if timer.phase() == Some(Phase::LongRest) => return Fx::ONE,
        0 => (timer.done().into(), timer.plan(settings).rounds.max(1)),
        goal => (finished_today, goal),
    };
    Fx::from_num(done.min(whole.into())) / i32::from(whole)
}

/// More than the end of one focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    /// The last focus of a set is finished.
    SetFinished,
    /// So is the one that meets the daily goal.
    GoalMet,
}

/// Spots each feat once.
#[derive(Clone, Copy, Debug)]
pub struct Spotter {
    finished_before: Option<u32>,
    /// The last feat, and when its focus began. That focus can be gone back to, and end again.
    spotted: Option<(Feat, Option<Instant>)>,
}

impl Spotter {
    /// One that has seen nothing.
    pub const NEW: Self = Self { finished_before: None, spotted: None };

    /// The feat to mark now, given the alert that has just been heard. The goal wins over the set.
    pub fn spot(
        &mut self,
        timer: &Timer,
        settings: &TimerSettings,
        finished_today: u32,
        alert: Option<Alert>,
    ) -> Option<Feat> {
        let has_finished = matches!(alert, Some(Alert::FocusOver | Alert::Resting)) && timer.has_just_finished();
        // Counting time away, or correcting the log, adds a focus with no alert.
        let has_gained = self.finished_before.replace(finished_today).is_some_and(|before| before < finished_today);
        if !has_finished && !has_gained {
            return None;
        }
        let goal = u32::from(settings.daily_goal.get());
        let is_last_shared_round = timer.is_together() && timer.done() >= timer.plan(settings).rounds;
        let feat = if goal > 0 && finished_today == goal {
            Feat::GoalMet
        } else if has_finished && (timer.phase() == Some(Phase::LongRest) || is_last_shared_round) {
            Feat::SetFinished
        } else {
            return None;
        };
        let spotted = (feat, timer.last_focus().map(|focus| focus.began));
        (self.spotted.replace(spotted) != Some(spotted)).then_some(feat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Count;
    use crate::time::Millis;
    use crate::timekeeping::alert::Listener;
    use crate::timekeeping::clock::Reading;
    use crate::timekeeping::plan::Asked;
    use crate::timekeeping::timer::Command;

    struct Day {
        timer: Timer,
        settings: TimerSettings,
        listener: Listener,
        spotter: Spotter,
        finished: u32,
    }

    impl Day {
        fn new(rounds: u8, goal: u8) -> Self {
            let settings =
                TimerSettings { rounds: Count::new(rounds), daily_goal: Count::new(goal), ..TimerSettings::DEFAULT };
            Self { timer: Timer::UNLIT, settings, listener: Listener::NEW, spotter: Spotter::NEW, finished: 0 }
        }

        fn look(&mut self) -> Option<Feat> {
            self.spotter.spot(&self.timer, &self.settings, self.finished, self.listener.hear(self.timer.latest()))
        }

        fn tell(&mut self, command: Command) -> Option<Feat> {
            self.timer.apply(command, &self.settings, &mut |_| {}).unwrap();
            self.look()
        }

        fn pass(&mut self, time: Millis) {
            self.timer.advance(Reading::steady(self.timer.now() + time), &self.settings, &mut |_| {});
        }

        /// Sits through a focus. Gives its feat, and the day's share in hundredths.
        fn focus(&mut self) -> (Option<Feat>, i32) {
            assert_eq!(self.tell(Command::Kindle(Asked::NOTHING)), None);
            self.pass(self.settings.focus);
            self.finished += 1;
            let feat = self.look();
            assert_eq!(self.look(), None);
            (feat, (share_of_day(&self.timer, &self.settings, self.finished) * 100).to_num())
        }
    }

    #[test]
    fn the_day_follows_the_goal_which_is_met_once_and_wins_over_the_set() {
        let mut day = Day::new(2, 4);
        let (set, goal) = (Some(Feat::SetFinished), Some(Feat::GoalMet));
        let expected = [(None, 25), (set, 50), (None, 75), (goal, 100), (None, 100), (set, 100)];
        assert_eq!(expected.map(|_| day.focus()), expected);
    }

    #[test]
    fn with_no_goal_it_follows_the_set() {
        let mut day = Day::new(2, 0);
        let expected = [(None, 50), (Some(Feat::SetFinished), 100), (None, 50)];
        assert_eq!(expected.map(|_| day.focus()), expected);
    }

    #[test]
    fn ending_the_same_focus_again_or_skipping_the_next_is_no_feat() {
        let mut day = Day::new(4, 1);
        assert_eq!(day.focus().0, Some(Feat::GoalMet));
        for command in [Command::KeepGoing, Command::Done, Command::Kindle(Asked::NOTHING), Command::Skip] {
            day.pass(Millis(5000));
            assert_eq!(day.tell(command), None, "{command:?}");
        }
    }

    #[test]
    fn a_goal_met_by_a_correction_is_marked_but_one_met_earlier_is_not() {
        let mut day = Day::new(4, 2);
        day.finished = 1;
        assert_eq!(day.look(), None);
        day.finished = 2;
        assert_eq!(day.look(), Some(Feat::GoalMet));
        day.spotter = Spotter::NEW;
        assert_eq!(day.look(), None);
    }
}
