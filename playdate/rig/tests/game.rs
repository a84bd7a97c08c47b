//! The game's behaviour, on the build that is linked straight in. `bundle.rs` shows that the shipped builds match it.

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::settings::Key;
use bonfire_core::stats::{Day, Total};
use bonfire_core::time::Millis;
use bonfire_core::timer::Phase;
use bonfire_playdate::save::{MAX_DAYS, Saved};
use bonfire_playdate::{Buttons, Event};
use bonfire_rig::{Build, Linked, Rig, StandIn};

const SAVE: &str = "bonfire.save";
const MINUTE: u64 = 60_000;
const A: Buttons = Buttons::A;
const B: Buttons = Buttons::B;
const DOWN: Buttons = Buttons::DOWN;

fn launch(system: StandIn) -> Result<Rig<Linked>> {
    let mut rig = Rig::launch(Linked::new(system))?;
    rig.wait(1)?;
    Ok(rig)
}

/// Switches on again, with the same disk and clock.
fn reboot(rig: &mut Rig<Linked>) -> Result<Rig<Linked>> {
    launch(rig.system().after_power_cut())
}

fn saved(rig: &Rig<Linked>) -> &Saved {
    rig.build.game().saved()
}

fn left_s(rig: &Rig<Linked>) -> (Option<Phase>, u32) {
    (saved(rig).timer.phase(), saved(rig).timer.left().seconds_up())
}

#[test]
fn auto_lock_is_off_exactly_while_a_phase_runs() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    let mut locks = vec![rig.system().auto_lock];
    for (buttons, sleep) in [(&[A][..], 0), (&[A], 0), (&[A], 0), (&[], 26 * MINUTE), (&[], 5 * MINUTE)] {
        rig.tap(buttons)?;
        rig.sleep(sleep)?;
        rig.wait(1)?;
        locks.push(rig.system().auto_lock);
    }
    assert_eq!(locks, [true, false, true, false, false, true]);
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
    rig.system_menu(|system| system.clock_ms += 2 * MINUTE)?;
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
    rig.tap(&[B, DOWN, DOWN])?;
    rig.frame(Buttons::NONE, Angle::degrees(75))?;
    rig.tap(&[B, A])?;
    assert_eq!(left_s(&rig), (Some(Phase::Focus), 28 * 60));
    rig.tap(&[B, A, A])?;
    assert_eq!(left_s(&rig), (Some(Phase::Rest), 5 * 60));
    rig.tap(&[B, DOWN, DOWN, A, A])?;
    assert_eq!(left_s(&rig), (None, 0));
    Ok(())
}

#[test]
fn a_focus_belongs_to_the_local_day_on_which_it_began() -> Result<()> {
    // 09:00 UTC is 23:50 here.
    let mut rig = launch(StandIn { utc_offset_s: 14 * 3600 + 50 * 60, ..StandIn::default() })?;
    rig.tap(&[A])?;
    rig.build.event(Event::Terminate as u32)?;
    rig.system().clock_ms += 9 * 60 * MINUTE;
    let rig = launch(rig.system().clone())?;
    assert_eq!(saved(&rig).days(), [(Day(20_820), Total { focused_s: 1500, finished: 1 })]);
    assert_eq!((left_s(&rig), saved(&rig).timer.done()), ((None, 0), 0));
    Ok(())
}

#[test]
fn a_clock_set_back_while_the_game_is_closed_keeps_the_time_left() -> Result<()> {
    let mut rig = launch(StandIn::default())?;
    rig.tap(&[A])?;
    rig.system().clock_ms += 10 * MINUTE;
    rig.build.event(Event::Terminate as u32)?;
    rig.system().clock_ms -= 600 * MINUTE;
    assert_eq!(left_s(&reboot(&mut rig)?), (Some(Phase::Focus), 15 * 60));
    Ok(())
}

#[test]
fn a_power_cut_at_any_file_call_loses_nothing_and_doubles_nothing() -> Result<()> {
    for changes in 0..20 {
        let mut rig = launch(StandIn::default())?;
        rig.tap(&[B, DOWN, DOWN, Buttons::RIGHT, B, A])?;
        rig.system().disk_changes_left = Some(changes);
        for minutes in [27, 10] {
            rig.sleep(minutes * MINUTE)?;
            rig.wait(1)?;
        }
        let rig = reboot(&mut rig)?;
        assert_eq!(saved(&rig).days(), [(Day(20_820), Total { focused_s: 26 * 60, finished: 1 })], "after {changes}");
        assert_eq!(saved(&rig).settings.plan().focus, Millis::minutes(26));
    }
    Ok(())
}

#[test]
fn any_damage_to_the_save_has_it_set_aside_whole() -> Result<()> {
    let good = include_bytes!("fixtures/bonfire-1.save");
    let flipped = (0..good.len())
        .map(|at| good.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index == at) << (at % 8)).collect());
    for bytes in flipped.chain((0..good.len()).map(|length| good[..length].to_vec())) {
        let mut system = StandIn::default();
        system.files.extend([(SAVE.into(), bytes.clone()), ("damaged-1.save".into(), vec![1])]);
        let mut state = Box::new(Saved::new());
        assert!(state.load(&mut system).is_err() && state.store(&mut system).is_ok());
        assert_eq!((&system.files["damaged-1.save"], &system.files["damaged-2.save"]), (&vec![1], &bytes));
    }
    Ok(())
}

#[test]
fn the_first_version_of_the_save_still_opens() -> Result<()> {
    let mut system = StandIn::default();
    system.files.insert(SAVE.into(), include_bytes!("fixtures/bonfire-1.save").to_vec());
    let rig = launch(system)?;
    assert_eq!((left_s(&rig), saved(&rig).timer.is_paused()), ((Some(Phase::Focus), 16 * 60), true));
    assert_eq!((saved(&rig).settings.get(Key::Focus), saved(&rig).timer.done()), (26 * 60_000, 1));
    assert_eq!(saved(&rig).days(), [(Day(20_820), Total { focused_s: 26 * 60, finished: 1 })]);
    Ok(())
}

#[test]
fn a_full_calendar_of_the_largest_totals_fits_in_the_save() {
    let (mut system, mut full, mut read) = (StandIn::default(), Box::new(Saved::new()), Box::new(Saved::new()));
    (0..=MAX_DAYS as i32)
        .for_each(|day| full.credit(Day(i32::MIN + day), Total { focused_s: u32::MAX, finished: u32::MAX }));
    assert_eq!((full.store(&mut system), read.load(&mut system)), (Ok(()), Ok(())));
    assert_eq!((read.days(), read.days()[0].0), (full.days(), Day(i32::MIN + 1)));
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
    assert!(rig.played.iter().all(|&sample| sample == 0) && !saved(&reboot(&mut rig)?).settings.is_on(Key::Sound));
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
fn any_save_with_a_good_checksum_is_set_aside_or_playable() -> Result<()> {
    let good = include_bytes!("fixtures/bonfire-1.save").split_last_chunk::<4>().expect("it has a checksum").0;
    // Numbers are in groups of seven bits: these are the least, and the largest of each width.
    let pieces: [&[u8]; 7] =
        [&[], &[0], &[1], &[0x7F], &[0xFF], b"\xFF\xFF\xFF\xFF\x0F", b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01"];
    let mut opened = 0;
    for (at, piece) in (0..good.len()).flat_map(|at| pieces.map(|piece| (at, piece))) {
        let number = 1 + good[at..].iter().take_while(|&&byte| byte >= 0x80).count();
        let mut bytes = [&good[..at], piece, good.get(at + number..).unwrap_or_default()].concat();
        bytes.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
        let mut rig = launch(StandIn { files: [(SAVE.into(), bytes.clone())].into(), ..StandIn::default() })?;
        match rig.system().files.get("damaged-1.save") {
            Some(kept) => assert_eq!(*kept, bytes),
            None => opened += 1,
        }
        // Resume, extend, see the statistics, and run out the clock.
        rig.tap(&[A, B, DOWN, A, B, DOWN, DOWN, DOWN, A, B])?;
        rig.sleep(100 * 24 * 60 * MINUTE)?;
        rig.wait(1)?;
        assert!(!reboot(&mut rig)?.system().files.contains_key("damaged-2.save"), "{piece:?} at {at}");
    }
    assert!(opened > 100, "{opened}");
    Ok(())
}
