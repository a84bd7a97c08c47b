//! Overtime, going back, reminders, and the shared cycle.

use super::tests::{KINDLE, Trial};
use super::*;
use crate::timekeeping::plan::Warning;

const FOCUS: Option<Phase> = Some(Phase::Focus);
const REST: Option<Phase> = Some(Phase::Rest);

fn minutes(count: u32) -> Millis {
    Millis::minutes(count)
}

fn unlit() -> Trial {
    let mut trial = Trial::kindled();
    trial.tell(Command::Discard).unwrap();
    trial
}

/// Fifty minutes and ten, joined this far past the hour.
fn together(past_the_hour: i64) -> Trial {
    let mut trial = unlit();
    trial.wait(past_the_hour);
    let asked = Asked { focus: Some(minutes(50)), rest: Some(minutes(10)), together: Some(true), ..Asked::NOTHING };
    trial.tell(Command::Kindle(asked)).unwrap();
    trial
}

#[test]
fn lengths_last_for_the_set_but_a_timing_and_a_false_start_do_not() {
    let mut trial = unlit();
    let asked = Asked { focus: Some(minutes(3)), rest: Some(minutes(2)), rounds: Some(2), ..Asked::NOTHING };
    trial.tell(Command::KindleTimed(asked, Timing { ago: minutes(10), left: Some(minutes(7)) })).unwrap();
    assert_eq!([trial.wait(0), trial.wait(7), trial.wait(30)], [(FOCUS, 7), (REST, 2), (None, 0)]);
    trial.tell(Command::Toggle(Asked::NOTHING)).unwrap();
    assert_eq!([trial.wait(0), trial.wait(3)], [(FOCUS, 3), (Some(Phase::LongRest), 15)]);
    trial.tell(KINDLE).unwrap();
    assert_eq!((trial.wait(0), trial.log()), ((FOCUS, 25), vec![(17, 0, true), (3, 0, true)]));

    for command in [Command::Discard, Command::Kindle(asked), Command::PutOut, KINDLE] {
        trial.tell(command).unwrap();
    }
    assert_eq!(trial.wait(0), (FOCUS, 25));
}

#[test]
fn a_start_cannot_be_backdated_into_the_last_focus_or_past_its_own_end() {
    let mut trial = Trial::kindled();
    trial.wait(29);
    let mut backdate = |ago| trial.tell(Command::KindleTimed(Asked::NOTHING, Timing { ago: minutes(ago), left: None }));
    assert_eq!(
        [25, 5, 4].map(&mut backdate),
        [Err(Refusal::OverAlready(minutes(25))), Err(Refusal::Overlaps(minutes(4))), Ok(())]
    );
}

#[test]
fn done_finishes_a_focus_early_and_shortening_stops_short_of_the_end() {
    let mut trial = Trial::kindled();
    trial.wait(10);
    trial.tell(Command::Shorten(minutes(5))).unwrap();
    assert_eq!(trial.tell(Command::Shorten(minutes(10))), Err(Refusal::TooShort(minutes(10))));
    trial.tell(Command::Done).unwrap();
    assert_eq!((trial.wait(0), trial.log(), trial.timer.done()), ((REST, 5), vec![(10, 0, true)], 1));
    assert_eq!(trial.tell(Command::Done), Err(Refusal::NoFocus));
    trial.tell(Command::Rest(Some(minutes(40)))).unwrap();
    assert_eq!(trial.wait(0), (REST, 40));
}

#[test]
fn keeping_going_counts_the_time_since_the_chime_and_the_round_once() {
    let mut trial = Trial::kindled();
    trial.settings.rounds = crate::settings::Count::new(1);
    trial.wait(28);
    trial.tell(Command::KeepGoing).unwrap();
    trial.wait(4);
    assert_eq!((trial.timer.overtime(), trial.timer.done()), (Some(minutes(7)), 0));
    trial.tell(Command::Done).unwrap();
    assert_eq!((trial.wait(0), trial.log()), ((Some(Phase::LongRest), 15), vec![(25, 0, true), (32, 0, true)]));
    assert!(trial.focuses[1].is_continued && trial.focuses[0].began == trial.focuses[1].began);
    trial.wait(15);
    assert_eq!(trial.tell(Command::KeepGoing), Err(Refusal::NoFocusToGoOnWith));
}

#[test]
fn overtime_chimes_and_burns_on_and_is_time_away_after_half_an_hour_with_no_sign() {
    let mut trial = Trial::kindled();
    trial.settings.overtime = true;
    assert_eq!((trial.wait(25), trial.hear()), ((FOCUS, 0), Some(Alert::Overtime)));
    trial.wait(20);
    assert!(trial.timer.wants_sign());
    trial.tell(Command::Sign).unwrap();
    trial.wait(130);
    trial.tell(Command::Done).unwrap();
    assert_eq!(trial.log(), [(25 + 20 + 30, 100, true)]);

    trial.tell(KINDLE).unwrap();
    assert_eq!((trial.wait(24 * 60), trial.log()[1]), ((None, 0), (55, 150, true)));
}

#[test]
fn the_end_of_a_rest_rings_again_after_two_and_five_minutes_unless_answered() {
    let rings = |remind: bool, answers_after: u32| {
        let mut trial = Trial::kindled();
        trial.settings.remind = remind;
        trial.wait(29);
        trial.hear();
        let mut rings = Vec::new();
        for minute in 0..10 {
            trial.wait(1);
            rings.extend(trial.hear().map(|_| minute));
            assert_eq!(trial.timer.rest_over_for(), Some(minutes(minute)));
            if minute == answers_after {
                trial.tell(Command::Sign).unwrap();
            }
        }
        rings
    };
    assert_eq!([rings(true, 99), rings(true, 3), rings(false, 99)], [vec![0, 2, 5], vec![0, 2], vec![0]]);
}

#[test]
fn a_warning_comes_once_ahead_of_the_end() {
    let mut trial = Trial::kindled();
    trial.settings.warn_before = Warning(Some(minutes(5)));
    trial.hear();
    let heard: Vec<_> =
        (1..30).filter_map(|minute| (trial.wait(1), trial.hear()).1.map(|alert| (minute, alert))).collect();
    assert_eq!(heard, [(20, Alert::NearEnd), (25, Alert::FocusOver)]);
}

#[test]
fn together_you_join_mid_phase_and_are_credited_your_own_time() {
    let mut trial = together(20);
    assert_eq!([trial.wait(0), trial.wait(30), trial.wait(10)], [(FOCUS, 30), (REST, 10), (FOCUS, 50)]);
    assert_eq!((trial.hear(), trial.log()), (Some(Alert::NextFocus), vec![(30, 0, true)]));
    assert_eq!(trial.tell(Command::Pause), Err(Refusal::Together));
    trial.wait(15);
    trial.tell(Command::Done).unwrap();
    assert_eq!(trial.wait(0), (REST, 45));

    let mut late = together(45);
    late.wait(5);
    assert_eq!((late.log(), together(53).wait(0)), (vec![(5, 0, false)], (REST, 7)));
}

#[test]
fn shared_rounds_follow_for_a_set_after_the_last_sign_with_no_long_rest() {
    let mut trial = together(0);
    trial.wait(130);
    trial.tell(Command::Sign).unwrap();
    assert_eq!([trial.wait(100), trial.wait(125), trial.wait(5)], [(REST, 10), (REST, 5), (None, 0)]);
    assert_eq!(trial.log(), [(50, 0, true); 6]);
}

#[test]
fn shared_rounds_that_are_slept_through_are_not_logged() {
    let mut trial = together(0);
    trial.wait(40);
    assert_eq!((trial.jump(12 * 60), trial.log()), ((None, 0), vec![(40, 10, true)]));
}

#[test]
fn the_shared_cycle_follows_a_clock_that_is_put_right() {
    let mut trial = together(10);
    assert_eq!([trial.jump(-3), trial.wait(43), trial.wait(10)], [(FOCUS, 43), (REST, 10), (FOCUS, 50)]);
}

#[test]
fn discarding_a_focus_that_was_gone_back_to_leaves_its_record_and_its_round() {
    let mut trial = Trial::kindled();
    trial.wait(28);
    trial.tell(Command::KeepGoing).unwrap();
    trial.tell(Command::Discard).unwrap();
    assert_eq!((trial.log(), trial.timer.done()), (vec![(25, 0, true)], 1));
}

#[test]
fn a_focus_that_reached_its_deadline_stays_finished_however_it_is_extended() {
    for overtime in [false, true] {
        let mut trial = Trial::kindled();
        trial.settings.overtime = overtime;
        trial.wait(26);
        if !overtime {
            trial.tell(Command::KeepGoing).unwrap();
        }
        trial.tell(Command::Extend(minutes(60))).unwrap();
        trial.wait(2);
        trial.tell(Command::PutOut).unwrap();
        assert_eq!((trial.log().last(), trial.timer.done()), (Some(&(28, 0, true)), 1));
    }
}

#[test]
fn together_takes_no_lengths_from_an_earlier_set() {
    for is_setting in [false, true] {
        let mut trial = unlit();
        trial.tell(Command::Kindle(Asked { focus: Some(minutes(7)), ..Asked::NOTHING })).unwrap();
        trial.wait(8);
        trial.settings.together = is_setting;
        trial.tell(Command::Kindle(Asked { together: (!is_setting).then_some(true), ..Asked::NOTHING })).unwrap();
        assert_eq!(trial.timer.plan(&trial.settings).lengths().to_string(), "25/5");
    }
}

#[test]
fn friends_agree_on_the_round_whenever_they_joined() {
    let mut early = together(10);
    let mut rounds = Vec::new();
    for hour in 1..=4 {
        early.tell(Command::Done).unwrap();
        early.wait(60);
        let round = early.timer.round(&early.settings);
        for late in [together(60 * hour + 10), together(60 * hour + 55)] {
            assert_eq!(late.timer.round(&late.settings), round);
        }
        assert_eq!(early.timer.done(), round - 1);
        rounds.push(round);
    }
    rounds.sort();
    assert_eq!(rounds, [1, 2, 3, 4]);
}
