use super::*;
use crate::timekeeping::alert::Listener;
use crate::timekeeping::event::Event;

pub const KINDLE: Command = Command::Kindle(Asked::NOTHING);
const MINUTE_MS: i64 = 60_000;

/// A timer on a machine whose clocks the test moves, and all that has come of it.
pub struct Trial {
    pub timer: Timer,
    pub settings: TimerSettings,
    now: Reading,
    pub focuses: Vec<Record>,
    listener: Listener,
}

impl Trial {
    pub fn kindled() -> Self {
        let mut trial = Self {
            timer: Timer::UNLIT,
            settings: TimerSettings::DEFAULT,
            now: Reading { wall: Instant(1_800_000_000_000), boot: 1, awake_ms: 100_000_000, asleep_ms: 0 },
            focuses: Vec::new(),
            listener: Listener::NEW,
        };
        trial.tell(KINDLE).unwrap();
        trial
    }

    /// Looks at the clocks, and returns the phase and its whole minutes left.
    fn look(&mut self) -> (Option<Phase>, u32) {
        self.timer.advance(self.now, &self.settings, &mut |event: Event| self.focuses.extend(event.ended_focus()));
        (self.timer.phase(), self.timer.left().0 / 60_000)
    }

    fn unseen_ms(&mut self, ms: i64) {
        self.now.wall.0 += ms;
        self.now.awake_ms += ms;
    }

    pub fn wait(&mut self, minutes: i64) -> (Option<Phase>, u32) {
        self.unseen_ms(minutes * MINUTE_MS);
        self.look()
    }

    /// A sleep, or a change to the clock.
    pub fn jump(&mut self, minutes: i64) -> (Option<Phase>, u32) {
        self.now.wall.0 += minutes * MINUTE_MS;
        self.look()
    }

    fn reboot(&mut self, minutes_off: i64) {
        self.now = Reading {
            wall: Instant(self.now.wall.0 + minutes_off * MINUTE_MS),
            boot: self.now.boot + 1,
            ..Reading::default()
        };
    }

    pub fn tell(&mut self, command: Command) -> Result<(), Refusal> {
        self.look();
        self.timer.apply(command, &self.settings, &mut |event: Event| self.focuses.extend(event.ended_focus()))
    }

    pub fn hear(&mut self) -> Option<Alert> {
        self.listener.hear(self.timer.latest())
    }

    /// Of each focus: minutes present, minutes away, and whether it was finished.
    pub fn log(&self) -> Vec<(u32, u32, bool)> {
        self.focuses.iter().map(|focus| (focus.focused_s() / 60, focus.away_s() / 60, focus.is_finished())).collect()
    }
}

#[test]
fn every_fourth_focus_earns_the_long_rest() {
    let mut trial = Trial::kindled();
    for round in (1..=4).cycle().take(9) {
        assert_eq!(trial.timer.round(&trial.settings), round);
        assert_eq!(trial.wait(25), if round == 4 { (Some(Phase::LongRest), 15) } else { (Some(Phase::Rest), 5) });
        assert_eq!(trial.wait(15), (None, 0));
        trial.tell(KINDLE).unwrap();
    }
}

#[test]
fn only_time_present_is_credited_and_half_finishes_a_focus() {
    for (present, expected) in [(0, (0, 25, false)), (12, (12, 13, false)), (13, (13, 12, true)), (25, (25, 0, true))] {
        let mut trial = Trial::kindled();
        trial.wait(present);
        assert_eq!(trial.jump(27 - present), (Some(Phase::Rest), 3), "the rest runs from the deadline");
        assert_eq!(trial.log(), [expected]);
        assert_eq!(trial.timer.done(), u8::from(expected.2));
        assert_eq!(trial.timer.question().is_some(), present < 25);
    }
}

#[test]
fn a_gap_under_two_minutes_is_not_time_away() {
    let mut trial = Trial::kindled();
    trial.now.wall.0 += 119_000;
    trial.look();
    trial.jump(2);
    trial.wait(25);
    assert_eq!(trial.log(), [(23, 2, true)]);
}

#[test]
fn time_awake_is_credited_with_nobody_watching() {
    let mut trial = Trial::kindled();
    trial.unseen_ms(20 * MINUTE_MS);
    assert_eq!(trial.jump(600), (None, 0));
    assert_eq!(trial.log(), [(20, 5, true)]);
    assert_eq!(trial.timer.round(&trial.settings), 1);
}

#[test]
fn across_a_reboot_only_the_time_switched_off_is_away() {
    for (minutes_off, minutes_on, expected) in [(4, 30, (21, 4, true)), (24 * 60, 300, (0, 25, false))] {
        let mut trial = Trial::kindled();
        trial.reboot(minutes_off);
        trial.wait(minutes_on);
        assert_eq!(trial.log(), [expected]);
    }
}

#[test]
fn counting_the_time_away_finishes_the_focus_once() {
    let mut trial = Trial::kindled();
    trial.wait(5);
    trial.jump(40);
    let record = trial.timer.question().unwrap();
    assert_eq!(record.absence().to_string(), "You were away for 20 of its 25 minutes.");
    trial.tell(KINDLE).unwrap();

    let mut events = Vec::new();
    for _ in 0..2 {
        trial.timer.apply(Command::Answer { counts: true }, &trial.settings, &mut |event| events.push(event)).unwrap();
    }
    assert_eq!(events, [Event::AwayCounted(record)]);
    assert!(record.with_away_counted().is_finished());
    assert_eq!(trial.timer.round(&trial.settings), 2);
}

#[test]
fn a_clock_set_back_and_corrected_passes_no_time() {
    let mut trial = Trial::kindled();
    trial.wait(10);
    let left = [trial.jump(-60), trial.wait(1), trial.jump(60), trial.jump(-100_000), trial.wait(13)];
    assert_eq!(left.map(|now| now.1), [15, 14, 14, 14, 1]);
    trial.wait(1);
    assert_eq!(trial.log(), [(25, 0, true)]);
}

#[test]
fn a_sleep_is_not_taken_for_the_correction_of_a_clock() {
    let mut trial = Trial::kindled();
    trial.jump(-60);
    trial.now.asleep_ms += 10 * MINUTE_MS;
    assert_eq!(trial.jump(10), (Some(Phase::Focus), 15));
    trial.reboot(5);
    assert_eq!(trial.look(), (Some(Phase::Focus), 10));
}

#[test]
fn two_machines_that_disagree_about_the_time_keep_the_length() {
    for skew_ms in [-20_000, 20_000, -600_000] {
        let mut trial = Trial::kindled();
        for _ in 0..100 {
            trial.unseen_ms(5000);
            let other = Reading { wall: Instant(trial.now.wall.0 + skew_ms), boot: 2, ..trial.now };
            trial.timer.advance(other, &trial.settings, &mut |event| panic!("{event:?}"));
            trial.unseen_ms(5000);
            trial.look();
        }
        trial.wait(1);
        let error_ms = i64::from(trial.timer.elapsed().0) - 1_060_000;
        assert!((0..=skew_ms.max(0)).contains(&error_ms), "{skew_ms}: {error_ms}");
    }
}

#[test]
fn a_pause_ends_after_three_hours_and_the_next_focus_starts_afresh() {
    let mut trial = Trial::kindled();
    trial.wait(30);
    trial.tell(KINDLE).unwrap();
    trial.wait(10);
    trial.tell(Command::Pause).unwrap();
    assert_eq!([trial.jump(179), trial.wait(1)], [(Some(Phase::Focus), 15), (None, 0)]);
    assert_eq!((trial.log()[1], trial.hear(), trial.timer.question()), ((10, 0, false), None, None));
    trial.tell(Command::Toggle(Asked::NOTHING)).unwrap();
    assert_eq!((trial.look(), trial.timer.round(&trial.settings)), ((Some(Phase::Focus), 25), 1));
}

#[test]
fn an_abandoned_focus_counts_its_time_less_pauses_and_no_round() {
    for (command, next) in [(Command::Skip, Some(Phase::Rest)), (Command::PutOut, None)] {
        let mut trial = Trial::kindled();
        for (minutes, command) in [(4, Command::Pause), (60, Command::Resume), (3, command)] {
            trial.wait(minutes);
            trial.tell(command).unwrap();
        }
        assert_eq!(trial.log(), [(7, 0, false)]);
        assert_eq!((trial.timer.phase(), trial.timer.done()), (next, 0));
    }
}

#[test]
fn each_alert_is_heard_once_unless_it_is_late_or_overtaken() {
    let mut trial = Trial::kindled();
    assert_eq!([trial.hear(), trial.hear()], [Some(Alert::Kindled), None]);
    trial.wait(26);
    assert_eq!([trial.hear(), trial.hear()], [Some(Alert::FocusOver), None]);
    trial.wait(11);
    assert_eq!((trial.hear(), trial.timer.rest_over_for()), (None, Some(Millis::minutes(7))));

    trial.tell(KINDLE).unwrap();
    trial.wait(30);
    assert_eq!(trial.hear(), Some(Alert::RestOver));
    for (command, alert) in
        [(KINDLE, Some(Alert::Kindled)), (Command::Skip, Some(Alert::Resting)), (Command::Skip, None)]
    {
        trial.tell(command).unwrap();
        assert_eq!(trial.hear(), alert);
    }
}

#[test]
fn the_fire_rekindles_itself_only_as_a_short_rest_runs_out() {
    let mut trial = Trial::kindled();
    trial.settings.auto_kindle = true;
    let rekindled_after = |trial: &mut Trial, minutes| {
        trial.wait(minutes);
        trial.tell(Command::Rekindle(Asked::NOTHING)).unwrap();
        trial.timer.phase().is_some()
    };
    assert_eq!([30, 30, 30, 40].map(|minutes| rekindled_after(&mut trial, minutes)), [true, true, true, false]);
    trial.tell(KINDLE).unwrap();
    assert!(!rekindled_after(&mut trial, 31));
}

#[test]
fn a_new_length_applies_from_the_next_phase() {
    let mut trial = Trial::kindled();
    trial.settings.focus = Millis::minutes(50);
    trial.settings.rest = Millis::minutes(10);
    assert_eq!(trial.wait(25), (Some(Phase::Rest), 10));
}

#[test]
fn refusals_change_nothing() {
    let mut trial = Trial::kindled();
    let before = trial.timer;
    assert_eq!(trial.tell(KINDLE), Err(Refusal::AlreadyBurning));
    assert_eq!(trial.tell(Command::Extend(Millis::minutes(24 * 60))), Err(Refusal::TooLong));
    assert_eq!(trial.timer, before);
    trial.wait(30);
    assert_eq!(trial.tell(Command::Pause), Err(Refusal::Unlit));
}

#[test]
fn an_extension_slows_progress_without_setting_it_back() {
    let mut trial = Trial::kindled();
    trial.wait(20);
    trial.tell(Command::Extend(Millis::minutes(5))).unwrap();
    let percent = |trial: &Trial| (trial.timer.progress() * 100).round().to_num::<i32>();
    assert_eq!(percent(&trial), 80);
    trial.wait(5);
    assert_eq!(percent(&trial), 90);
}
