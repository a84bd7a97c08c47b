//! What is credited, what is asked, and what rings.

mod common;

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::alert::Alert;
use bonfire_core::timekeeping::plan::Phase;
use bonfire_playdate::{Buttons, Event};
use bonfire_rig::{Build, StandIn};
use common::*;

/// Five minutes of a focus, and then a lock until its rest is over.
fn asked() -> Result<Host> {
    let mut rig = kindled()?;
    rig.skip(5 * MINUTE)?;
    rig.sleep(HOUR)?;
    rig.wait(100)?;
    assert!(rig.build.game().is_asking());
    assert_eq!(days(&rig), [first_day(300, 0)]);
    Ok(rig)
}

/// Every alert in the next few frames.
fn alerts(rig: &mut Host) -> Result<Vec<Alert>> {
    let mut heard = Vec::from_iter(rig.build.game().alert());
    for _ in 0..10 {
        rig.skip(20)?;
        heard.extend(rig.build.game().alert());
    }
    Ok(heard)
}

#[test]
fn slow_frames_the_system_menu_a_short_lock_and_a_change_of_zone_are_not_time_away() -> Result<()> {
    let mut rig = kindled()?;
    rig.skip(9 * MINUTE)?;
    rig.system_menu(|system| system.pass(10 * MINUTE))?;
    rig.sleep(MINUTE)?;
    rig.system().utc_offset_s = 3600;
    rig.skip(5 * MINUTE)?;
    assert_eq!((focuses(&rig), left_s(&rig)), (vec![(1500, 0)], (Some(Phase::Rest), 300)));
    Ok(())
}

#[test]
fn a_lock_is_time_away_even_under_the_menu_and_even_if_the_counter_runs_on() -> Result<()> {
    let mut rig = kindled()?;
    for event in [Event::Pause, Event::Lock] {
        rig.build.event(event as u32)?;
    }
    rig.system().pass(10 * MINUTE);
    for event in [Event::Unlock, Event::Resume] {
        rig.build.event(event as u32)?;
    }
    rig.skip(15 * MINUTE)?;
    assert_eq!((focuses(&rig), days(&rig)), (vec![(900, 600)], &[first_day(900, 1)][..]));
    Ok(())
}

#[test]
fn a_long_focus_switched_off_at_once_is_not_credited() -> Result<()> {
    let mut rig = launch(StandIn::with_save(|saved| saved.state.settings.app.timer.focus = Millis::minutes(180)))?;
    rig.tap(&[A])?;
    rig.wait(1000)?;
    let rig = reopen(&mut rig, 24 * HOUR)?;
    assert_eq!((focuses(&rig), days(&rig)), (vec![(1, 10_799)], &[first_day(1, 0)][..]));
    assert!(rig.build.game().is_asking());
    Ok(())
}

#[test]
fn a_power_cut_loses_a_minute_at_most_even_under_the_crank() -> Result<()> {
    for crank in [Angle::ZERO, Angle::degrees(5)] {
        let mut rig = kindled()?;
        for spent_s in 1..200 {
            rig.system().pass(980);
            rig.frame(Buttons::NONE, crank)?;
            if spent_s % 10 == 9 {
                let mut system = rig.system().after_power_cut();
                system.clock_ms += HOUR;
                let focused_s = focuses(&launch(system)?)[0].0;
                assert!(focused_s <= spent_s && focused_s + 60 >= spent_s, "{focused_s} of {spent_s}");
            }
        }
        assert!(rig.system().disk.bytes_written < 5000);
    }
    Ok(())
}

#[test]
fn a_clock_set_back_and_corrected_credits_nothing_and_one_set_forward_is_time_away() -> Result<()> {
    let mut rig = kindled()?;
    rig.system().clock_ms -= HOUR;
    rig.skip(4000)?;
    rig.system().clock_ms += HOUR;
    rig.skip(0)?;
    assert_eq!(left_s(&rig), (Some(Phase::Focus), 1496));
    rig.system().clock_ms += HOUR;
    rig.skip(0)?;
    assert_eq!(focuses(&rig), [(4, 1496)]);
    Ok(())
}

#[test]
fn a_clock_set_back_while_the_game_is_closed_keeps_the_time_left() -> Result<()> {
    let mut rig = kindled()?;
    rig.system().pass(10 * MINUTE);
    rig.build.event(Event::Terminate as u32)?;
    rig.system().clock_ms -= 10 * HOUR;
    assert_eq!(left_s(&reboot(&mut rig)?), (Some(Phase::Focus), 15 * 60));
    Ok(())
}

#[test]
fn a_focus_belongs_to_the_local_day_and_zone_in_which_it_began() -> Result<()> {
    // 09:00 UTC is 23:50 here.
    let utc_offset_s = 14 * 3600 + 50 * 60;
    let mut rig = launch(StandIn { utc_offset_s, ..StandIn::default() })?;
    rig.tap(&[A])?;
    rig.skip(20 * MINUTE)?;
    rig.system().utc_offset_s += 3600;
    let rig = reopen(&mut rig, 9 * HOUR)?;
    assert_eq!(days(&rig), [first_day(1200, 1)]);
    assert_eq!(saved(&rig).history.focuses().map(|focus| focus.utc_offset_s).collect::<Vec<_>>(), [utc_offset_s]);
    Ok(())
}

#[test]
fn a_pause_over_the_weekend_is_logged_on_its_own_day_and_monday_starts_afresh() -> Result<()> {
    let mut rig = kindled()?;
    rig.skip(10 * MINUTE)?;
    rig.tap(&[A])?;
    let mut rig = reopen(&mut rig, 72 * HOUR)?;
    rig.tap(&[A])?;
    assert_eq!((days(&rig), left_s(&rig)), (&[first_day(600, 0)][..], (Some(Phase::Focus), 1500)));
    Ok(())
}

#[test]
fn a_new_length_applies_from_the_next_phase() -> Result<()> {
    let mut rig = kindled()?;
    rig.tap(&[B, DOWN, DOWN, DOWN, DOWN, DOWN, RIGHT, B])?;
    assert_eq!(left_s(&rig), (Some(Phase::Focus), 1500));
    rig.skip(HOUR)?;
    rig.tap(&[A])?;
    assert_eq!(left_s(&rig), (Some(Phase::Focus), 1560));
    Ok(())
}

#[test]
fn it_rekindles_only_in_sight_and_never_past_a_long_rest() -> Result<()> {
    let start = || {
        let mut rig = launch(StandIn::with_save(|saved| saved.state.settings.app.timer.auto_kindle = true))?;
        rig.tap(&[A])?;
        anyhow::Ok(rig)
    };
    let mut rig = start()?;
    for _ in 0..3 {
        rig.skip(30 * MINUTE)?;
        assert_eq!(alerts(&mut rig)?, [Alert::NextFocus]);
    }
    rig.skip(40 * MINUTE)?;
    assert_eq!((alerts(&mut rig)?, left_s(&rig)), (vec![Alert::LongRestOver], (None, 0)));

    let mut rig = start()?;
    rig.system_menu(|system| system.pass(31 * MINUTE))?;
    rig.wait(100)?;
    assert_eq!(left_s(&rig), (None, 0));
    Ok(())
}

#[test]
fn an_alert_rings_once_and_not_if_it_is_over_a_minute_late() -> Result<()> {
    for (closed_ms, expected) in [
        (25 * MINUTE + 30_000, vec![Alert::FocusOver]),
        (26 * MINUTE + 1000, vec![]),
        (30 * MINUTE + 3000, vec![Alert::RestOver]),
    ] {
        let mut rig = reopen(&mut kindled()?, closed_ms)?;
        assert_eq!(alerts(&mut rig)?, expected);
        assert_eq!(alerts(&mut reboot(&mut rig)?)?, []);
    }
    Ok(())
}

#[test]
fn an_alert_is_seen_when_muted_and_heard_when_not() -> Result<()> {
    for sound in [false, true] {
        let mut rig = launch(StandIn::with_save(|saved| {
            saved.state.settings.app.audio.sound = sound;
            saved.state.settings.app.audio.ambience = false;
        }))?;
        rig.tap(&[A])?;
        rig.wait(15_000)?;
        rig.played.clear();
        rig.skip(25 * MINUTE)?;
        rig.wait(300)?;
        assert!(rig.build.game().app().has_banner());
        assert_eq!(rig.played.iter().any(|&sample| sample > 1000), sound);
    }
    Ok(())
}

#[test]
fn right_counts_the_time_away_and_left_does_not_and_neither_moves_the_view() -> Result<()> {
    for (button, focus, day) in [(RIGHT, (1500, 0), first_day(1500, 1)), (LEFT, (300, 1200), first_day(300, 0))] {
        let mut rig = asked()?;
        let pose = rig.build.game().app().pose();
        for _ in 0..5 {
            rig.frame(button, Angle::ZERO)?;
        }
        assert!(!rig.build.game().is_asking() && rig.build.game().app().pose() == pose);
        let rig = reboot(&mut rig)?;
        assert_eq!((focuses(&rig), days(&rig)), (vec![focus], &[day][..]));
    }
    Ok(())
}

#[test]
fn the_question_never_blocks_kindling_and_goes_a_minute_into_the_focus() -> Result<()> {
    let mut rig = asked()?;
    rig.tap(&[A])?;
    assert_eq!(left_s(&rig), (Some(Phase::Focus), 1500));
    rig.wait(5000)?;
    rig.tap(&[Buttons(B.0 | RIGHT.0)])?;
    assert!(rig.build.game().is_asking());
    rig.skip(MINUTE)?;
    assert!(!rig.build.game().is_asking() && focuses(&rig) == [(300, 1200)]);
    Ok(())
}

#[test]
fn the_question_leaves_nothing_of_itself_on_a_burning_picture() -> Result<()> {
    // On black, whatever is left shows.
    let mut rig = launch(StandIn::with_save(|saved| saved.state.settings.app.scenery = false))?;
    rig.tap(&[A])?;
    rig.sleep(25 * MINUTE)?;
    rig.wait(8000)?;
    let has_border = |rig: &Host| rig.screen[235][1..49].iter().all(|&byte| byte == 0xFF);
    assert!(has_border(&rig));
    rig.frame(LEFT, Angle::ZERO)?;
    assert!(!has_border(&rig) && rig.screen[220][..8].iter().all(|&byte| byte == 0));
    Ok(())
}

#[test]
fn the_question_is_asked_once_and_waits_until_it_has_been() -> Result<()> {
    assert!(!reopen(&mut asked()?, MINUTE)?.build.game().is_asking());
    assert!(!reboot(&mut asked()?)?.build.game().is_asking());

    let mut rig = kindled()?;
    rig.sleep(HOUR)?;
    assert!(reopen(&mut rig, MINUTE)?.build.game().is_asking());
    Ok(())
}

#[test]
fn left_in_the_system_menu_it_locks_as_usual() -> Result<()> {
    let mut rig = kindled()?;
    rig.system_menu(|system| assert!(system.auto_lock))?;
    rig.wait(1)?;
    assert!(!rig.system().auto_lock);
    Ok(())
}
