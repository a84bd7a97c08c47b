//! The working day: overtime, going back to a focus, reminders, the shared cycle, and how days are reckoned.

mod common;

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::picture::overlay::ClockSize;
use bonfire_core::settings::Table;
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::alert::Alert;
use bonfire_core::timekeeping::calendar::Day;
use bonfire_core::timekeeping::plan::{Phase, Warning};
use bonfire_core::timekeeping::stats::Total;
use bonfire_core::timekeeping::timer::Refusal;
use bonfire_playdate::save::{FILE, decode};
use bonfire_playdate::{Buttons, Settings};
use bonfire_rig::StandIn;
use common::*;

const NUDGE: Angle = Angle::degrees(3);

fn with_settings(change: impl FnOnce(&mut bonfire_core::Settings)) -> Result<Host> {
    launch(StandIn::with_save(|saved| change(&mut saved.state.settings.app)))
}

/// Opens the menu, and goes down to the row with this label.
fn go_to(rig: &mut Host, label: &str) -> Result<()> {
    rig.tap(&[B])?;
    let menu = rig.build.game().app().menu().expect("B opens the menu");
    let row = menu.rows(menu.row_count(), &Settings::DEFAULT).position(|(_, row)| row.label == label);
    rig.tap(&vec![DOWN; row.expect("the menu has that row")])
}

fn choose(rig: &mut Host, label: &str) -> Result<()> {
    go_to(rig, label)?;
    rig.tap(&[A])
}

fn footnotes(rig: &Host) -> [&str; 2] {
    rig.build.game().app().footnotes().each_ref().map(|line| line.as_str())
}

/// Whether the round button of a hint is in the bottom left corner.
fn shows_a_hint(rig: &Host) -> bool {
    (225..229).all(|y| rig.screen[y][0] & 0b0011_1111 == 0b0000_0011)
}

#[test]
fn the_days_settings_are_offered_and_saved() -> Result<()> {
    let rows = [
        ("Overtime", "overtime", "on"),
        ("Together", "together", "on"),
        ("Remind after rest", "remind", "off"),
        ("Warn before", "warn_before", "1m"),
        ("Day starts", "day_starts", "01:00"),
        ("Week starts", "week_starts", "tuesday"),
        ("Days off", "days_off", "sat, sun"),
    ];
    let mut rig = launch(StandIn::default())?;
    for (label, ..) in rows {
        go_to(&mut rig, label)?;
        rig.tap(&[RIGHT, B])?;
    }
    let settings = saved(&reopen(&mut rig, 0)?).state.settings;
    for (_, name, value) in rows {
        assert_eq!(settings.value(name).map(ToString::to_string).as_deref(), Some(value), "{name}");
    }
    Ok(())
}

#[test]
fn overtime_says_that_a_starts_the_rest_and_it_does() -> Result<()> {
    for clock in [ClockSize::Large, ClockSize::Off] {
        let mut rig = with_settings(|settings| {
            settings.timer.overtime = true;
            settings.clock = clock;
        })?;
        rig.tap(&[A])?;
        rig.wait(4000)?;
        assert!(!shows_a_hint(&rig));
        rig.skip(28 * MINUTE - 4000)?;
        rig.wait(200)?;
        assert!(shows_a_hint(&rig));
        rig.tap(&[A])?;
        assert_eq!((left_s(&rig), days(&rig)), ((Some(Phase::Rest), 300), &[first_day(28 * 60, 1)][..]));
        rig.wait(4000)?;
        assert!(!shows_a_hint(&rig));
    }
    Ok(())
}

#[test]
fn the_crank_vouches_for_overtime_and_time_away_in_it_unfinishes_nothing() -> Result<()> {
    for (crank, kept) in [(NUDGE, (75 * 60, 70 * 60)), (Angle::ZERO, (55 * 60, 90 * 60))] {
        let mut rig = with_settings(|settings| settings.timer.overtime = true)?;
        rig.tap(&[A])?;
        rig.skip(45 * MINUTE)?;
        rig.frame(Buttons::NONE, crank)?;
        rig.skip(100 * MINUTE)?;
        rig.tap(&[A])?;
        let rig = reopen(&mut rig, 0)?;
        assert_eq!((focuses(&rig), days(&rig)), (vec![kept], &[first_day(kept.0, 1)][..]));
    }
    Ok(())
}

#[test]
fn a_focus_that_is_gone_back_to_is_kept_once_in_its_first_zone() -> Result<()> {
    let mut rig = kindled()?;
    rig.skip(27 * MINUTE)?;
    rig.system().utc_offset_s = 3600;
    choose(&mut rig, "Keep going")?;
    let mut rig = reopen(&mut rig, 0)?;
    rig.skip(3 * MINUTE)?;
    choose(&mut rig, "Done")?;
    assert_eq!((focuses(&rig), days(&rig)), (vec![(1800, 0)], &[first_day(1800, 1)][..]));
    assert!(saved(&rig).history.focuses().all(|focus| focus.utc_offset_s == 0));
    Ok(())
}

#[test]
fn a_discarded_focus_leaves_only_what_had_ended_before() -> Result<()> {
    for has_ended in [false, true] {
        let mut rig = kindled()?;
        rig.skip(if has_ended { 27 * MINUTE } else { 9 * MINUTE })?;
        if has_ended {
            choose(&mut rig, "Keep going")?;
        }
        choose(&mut rig, "Put out")?;
        rig.tap(&[DOWN, DOWN, A])?;
        let rig = reopen(&mut rig, 0)?;
        let focused_s: Vec<u32> = days(&rig).iter().map(|(_, total)| total.focused_s).collect();
        assert_eq!((left_s(&rig), focuses(&rig).len()), ((None, 0), usize::from(has_ended)));
        assert_eq!(focused_s, if has_ended { vec![25 * 60] } else { vec![] });
    }
    Ok(())
}

#[test]
fn it_stays_awake_to_ring_again_until_it_is_touched() -> Result<()> {
    let rest_over = || {
        let mut rig = kindled()?;
        rig.skip(30 * MINUTE)?;
        anyhow::Ok(rig)
    };
    let mut rig = rest_over()?;
    for wait in [2 * MINUTE, 3 * MINUTE] {
        assert!(!rig.system().auto_lock);
        rig.skip(wait)?;
        assert_eq!(rig.build.game().alert(), Some(Alert::Reminder));
    }
    assert!(rig.system().auto_lock);

    for (button, crank) in [(DOWN, Angle::ZERO), (Buttons::NONE, NUDGE)] {
        let mut rig = rest_over()?;
        rig.wait(500)?;
        rig.frame(button, crank)?;
        rig.wait(200)?;
        let mut rig = reboot(&mut rig)?;
        assert!(rig.system().auto_lock);
        rig.skip(2 * MINUTE)?;
        assert_eq!(rig.build.game().alert(), None);
    }
    Ok(())
}

#[test]
fn a_warning_comes_as_far_ahead_as_was_set() -> Result<()> {
    let mut rig = with_settings(|settings| settings.timer.warn_before = Warning(Some(Millis::minutes(2))))?;
    rig.tap(&[A])?;
    rig.skip(23 * MINUTE)?;
    assert_eq!(rig.build.game().alert(), Some(Alert::NearEnd));
    Ok(())
}

#[test]
fn together_a_says_for_a_moment_why_it_cannot_pause_and_a_late_join_is_not_finished() -> Result<()> {
    let mut rig = with_settings(|settings| settings.timer.together = true)?;
    rig.skip(20 * MINUTE - 500)?;
    rig.tap(&[A])?;
    rig.wait(4000)?;
    rig.tap(&[A])?;
    let has_border = |rig: &Host| rig.screen[235][1..49].iter().all(|&byte| byte == 0xFF);
    assert_eq!((rig.build.game().refusal(), has_border(&rig)), (Some(Refusal::Together), true));
    assert_eq!(footnotes(&rig)[1], "Together until 09:25");
    rig.wait(4100)?;
    assert_eq!((rig.build.game().refusal(), has_border(&rig)), (None, false));
    rig.skip(5 * MINUTE)?;
    assert_eq!(days(&reopen(&mut rig, 0)?), [first_day(300, 0)]);
    Ok(())
}

#[test]
fn the_footnotes_follow_the_day_in_local_time() -> Result<()> {
    let mut rig = launch(StandIn { utc_offset_s: 19_800, ..StandIn::default() })?;
    assert_eq!(footnotes(&rig), ["0 of 8 today", ""]);
    rig.tap(&[A])?;
    assert_eq!(footnotes(&rig), ["0 of 8 today", "Ends 14:55"]);
    rig.skip(26 * MINUTE)?;
    assert_eq!(footnotes(&rig), ["1 of 8 today", "Ends 15:00"]);
    rig.skip(14 * MINUTE)?;
    rig.wait(30_000)?;
    assert_eq!(footnotes(&rig), ["1 of 8 today", "Rest ended 10m ago"]);
    let before = rig.screen.clone();
    rig.skip(MINUTE)?;
    assert!(footnotes(&rig)[1] == "Rest ended 11m ago" && rig.screen != before);
    rig.skip(9 * HOUR)?;
    assert_eq!(footnotes(&rig), ["0 of 8 today", ""]);
    Ok(())
}

#[test]
fn kept_focuses_follow_the_start_of_the_day_and_older_totals_stay() -> Result<()> {
    let older = Total { focused_s: 600, finished: 2 };
    let mut system = StandIn::with_save(|saved| saved.history.credit(FIRST_DAY, older));
    // It is 00:00 here.
    system.utc_offset_s = -9 * 3600;
    let mut rig = launch(system)?;
    rig.tap(&[A])?;
    rig.skip(26 * MINUTE)?;
    let moved = [(Day(FIRST_DAY.0 - 1), Total { focused_s: 1500, finished: 1 }), (FIRST_DAY, older)];
    for (button, expected, count) in
        [(RIGHT, &moved[..], "1 of 8 today"), (LEFT, &[first_day(2100, 3)], "3 of 8 today")]
    {
        go_to(&mut rig, "Day starts")?;
        // It is quit with the cursor still on the row, and then again once the totals have followed.
        rig.tap(&[button])?;
        for _ in 0..2 {
            rig = reopen(&mut rig, 0)?;
            assert_eq!((days(&rig), footnotes(&rig)[0]), (expected, count));
            assert!(decode(&rig.system().disk.files[FILE])?.unaccounted_days().eq([(FIRST_DAY, older)]));
        }
    }
    Ok(())
}
