//! The game's behaviour, on the build that is linked straight in. `bundle.rs` shows that the shipped builds match it.

mod common;

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::timekeeping::plan::Phase;
use bonfire_playdate::Buttons;
use bonfire_rig::StandIn;
use common::*;

#[test]
fn auto_lock_is_off_exactly_while_something_is_to_ring() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    let mut locks = vec![rig.system().auto_lock];
    for (buttons, sleep) in
        [(&[A][..], 0), (&[A], 0), (&[A], 0), (&[], 26 * MINUTE), (&[], 5 * MINUTE), (&[], 5 * MINUTE)]
    {
        rig.tap(buttons)?;
        rig.sleep(sleep)?;
        rig.wait(1)?;
        locks.push(rig.system().auto_lock);
    }
    assert_eq!(locks, [true, false, true, false, false, false, true]);
    Ok(())
}

#[test]
fn lock_and_the_system_menu_lose_no_time_and_the_screen_is_redrawn() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    let unlit = rig.screen.clone();
    rig.sleep(MINUTE)?;
    rig.wait(1)?;
    assert!(rig.screen == unlit);

    rig.tap(&[A])?;
    rig.sleep(10 * MINUTE)?;
    rig.system_menu(|system| system.pass(2 * MINUTE))?;
    rig.wait(1)?;
    assert_eq!(left_s(&rig), (Some(Phase::Focus), 13 * 60));
    Ok(())
}

#[test]
fn only_rows_that_changed_are_sent_and_all_of_those() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    rig.wait(100)?;
    assert_eq!(rig.rows_sent, 0);
    rig.tap(&[A])?;
    for frame in 0..400 {
        rig.frame(Buttons::NONE, Angle::degrees(if frame % 100 < 10 { 7 } else { 0 }))?;
        assert_eq!(rig.rows_wasted, 0);
        assert!(rig.shows_its_frame());
    }
    assert!((1..220).contains(&rig.rows_sent));
    Ok(())
}

#[test]
fn the_crank_turns_the_view_one_to_one_and_the_pad_works_without_it() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    (0..10).try_for_each(|_| rig.frame(Buttons::NONE, Angle(1234)))?;
    rig.wait(1000)?;
    let before = rig.build.game().app().pose();
    assert_eq!(before.yaw, Angle(12_340));

    for held in [Buttons::RIGHT, Buttons::UP, Buttons(B.0 | Buttons::UP.0), Buttons::NONE] {
        (0..10).try_for_each(|_| rig.frame(held, Angle::ZERO))?;
    }
    let after = rig.build.game().app().pose();
    assert!(after.yaw > before.yaw && after.pitch > before.pitch && after.zoom > before.zoom);
    assert!(rig.build.game().app().menu().is_none(), "B was a chord, not a tap");
    Ok(())
}

#[test]
fn the_menu_skips_and_puts_out_and_the_crank_sets_values() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    rig.tap(&[B, DOWN, DOWN, DOWN])?;
    rig.frame(Buttons::NONE, Angle::degrees(75))?;
    rig.tap(&[B, A])?;
    assert_eq!(left_s(&rig), (Some(Phase::Focus), 28 * 60));
    rig.tap(&[B, A, A])?;
    assert_eq!(left_s(&rig), (Some(Phase::Rest), 5 * 60));
    rig.tap(&[B, DOWN, DOWN, DOWN, A, A])?;
    assert_eq!(left_s(&rig), (None, 0));
    Ok(())
}

#[test]
fn sound_goes_on_through_a_slow_frame_and_stops_with_the_system_menus_switch() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    let quietest =
        |samples: &[i16]| samples.chunks(256).map(|chunk| chunk.iter().map(|sample| sample.abs()).max()).min();
    rig.tap(&[A])?;
    rig.wait(12_000)?;
    rig.played.clear();
    rig.listen(2000)?;
    assert!(quietest(&rig.played) > Some(Some(100)));

    rig.system_menu(|system| system.menu[1].1 = 0)?;
    rig.wait(150)?;
    rig.played.clear();
    rig.wait(1000)?;
    assert!(rig.played.iter().all(|&sample| sample == 0) && !saved(&reboot(&mut rig)?).state.settings.app.audio.sound);
    Ok(())
}

#[test]
fn the_systems_reduce_flashing_slows_the_kindling() -> Result<()> {
    let white_pixels = |reduce_flashing: bool| {
        let mut rig = launch(StandIn::default())?;
        rig.system_menu(|system| system.reduce_flashing = reduce_flashing)?;
        rig.tap(&[A])?;
        rig.wait(400)?;
        anyhow::Ok(rig.screen.as_flattened().iter().map(|byte| byte.count_ones()).sum::<u32>())
    };
    let (gentle, usual) = (white_pixels(true)?, white_pixels(false)?);
    assert!(gentle + 1000 < usual, "{gentle} against {usual}");
    Ok(())
}

#[test]
fn tilt_and_zoom_are_saved_once_the_controls_are_still() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    let vantage = |rig: &Host| rig.build.game().app().vantage();
    let home = vantage(&rig);
    for held in [Buttons::UP, Buttons(B.0 | Buttons::UP.0)] {
        (0..20).try_for_each(|_| rig.frame(held, Angle::ZERO))?;
    }
    assert_eq!(vantage(&reboot(&mut rig)?), home);
    rig.wait(2000)?;
    let left_at = rig.build.game().app().pose();
    assert!(left_at.pitch != home.pose().pitch && left_at.zoom != home.pose().zoom);
    assert_eq!(reboot(&mut rig)?.build.game().app().pose(), left_at);
    Ok(())
}

#[test]
fn the_sky_follows_the_days_goal_across_a_restart() -> Result<()> {
    let mut rig = kindled()?;
    assert_eq!(rig.build.game().app().day, 0);
    rig.skip(26 * MINUTE)?;
    assert_eq!(reopen(&mut rig, 0)?.build.game().app().day * 8, 1);
    assert_eq!(reopen(&mut rig, 24 * HOUR)?.build.game().app().day, 0);
    Ok(())
}
