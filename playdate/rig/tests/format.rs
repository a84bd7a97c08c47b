//! The save's bytes: old, damaged, and from versions to come.

mod common;

use anyhow::Result;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::settings::Table;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::calendar::{Day, TimeOfDay};
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::stats::Total;
use bonfire_playdate::System;
use bonfire_playdate::save::{FILE, Focus, MAX_DAYS, MAX_FOCUSES, Saved, Store, Trouble, Unreadable, decode};
use bonfire_rig::StandIn;
use common::*;

/// These two were written by the released binary of version 1.
const PAUSED: &[u8] = include_bytes!("fixtures/bonfire-1.save");
const RUNNING: &[u8] = include_bytes!("fixtures/bonfire-1-running.save");
/// The rest after that running focus, as version 2 first wrote it.
const VERSION_2: &[u8] = include_bytes!("fixtures/bonfire-2.save");

/// A device that holds this save, at the moment it was written.
fn holding(bytes: &[u8]) -> StandIn {
    let mut system = StandIn::default();
    system.disk.files.insert(FILE.into(), bytes.into());
    if let Ok(contents) = decode(bytes) {
        let later_ms = contents.state.timer.now().since(system.now());
        system.clock_ms += u64::from(later_ms.0);
    }
    system
}

fn unchecked(save: &[u8]) -> &[u8] {
    &save[..save.len() - 4]
}

fn checked(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(bytes).to_le_bytes()].concat()
}

/// [`VERSION_2`], with the first of some bytes replaced by as many others.
fn edited(from: &[u8], to: &[u8]) -> Vec<u8> {
    edited_in(VERSION_2, from, to)
}

fn edited_in(save: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut bytes = unchecked(save).to_vec();
    let at = bytes.windows(from.len()).position(|window| window == from).expect("the fixture holds them");
    bytes[at..at + from.len()].copy_from_slice(to);
    checked(&bytes)
}

#[test]
fn a_paused_timer_of_version_1_opens_whole() -> Result<()> {
    let rig = launch(holding(PAUSED))?;
    let state = saved(&rig).state;
    assert_eq!((left_s(&rig), state.timer.is_paused()), ((Some(Phase::Focus), 16 * 60), true));
    assert_eq!((state.settings.app.timer.focus, state.timer.done()), (Millis::minutes(26), 1));
    assert_eq!(days(&rig), [first_day(26 * 60, 1)]);
    Ok(())
}

#[test]
fn a_running_timer_of_version_1_opens_whole_and_is_saved_as_version_2() -> Result<()> {
    let mut rig = launch(holding(RUNNING))?;
    assert_eq!((left_s(&rig), days(&rig)), ((Some(Phase::Focus), 16 * 60), &[first_day(26 * 60, 1)][..]));
    rig.skip(16 * MINUTE)?;
    let mut rig = reopen(&mut rig, 0)?;
    assert_eq!((focuses(&rig), days(&rig)), (vec![(1560, 0)], &[first_day(3120, 2)][..]));
    assert!(rig.system().disk.files[FILE].starts_with(b"BNFR\x02"));

    // Every setting had been stepped up once.
    let settings = saved(&rig).state.settings;
    let expected = "focus=26m rest=6m long_rest=16m rounds=5 daily_goal=9 auto_kindle=on sound=off volume=80 \
        ambience=off chimes=off scene=campfire stack=cabin wood=pine turntable=on clock=off fps=70";
    for (name, value) in expected.split(' ').filter_map(|pair| pair.split_once('=')) {
        assert_eq!(settings.value(name).map(ToString::to_string).as_deref(), Some(value), "{name}");
    }
    Ok(())
}

#[test]
fn the_scenes_that_version_1_numbered_are_the_same_whatever_has_come_between_them() -> Result<()> {
    use SceneId::*;
    for (number, scene) in (0..).zip([Bonfire, Campfire, Torus, Doomfire, Life]) {
        let save = edited_in(RUNNING, b"scene\x01", &[b"scene", &[number][..]].concat());
        assert_eq!(decode(&save)?.state.settings.app.scene, scene);
    }
    Ok(())
}

#[test]
fn a_save_of_any_version_is_read_without_a_playdate() -> Result<()> {
    let old = decode(RUNNING)?;
    assert_eq!((old.days().collect::<Vec<_>>(), old.focuses().count()), (vec![first_day(1560, 1)], 0));
    let new = decode(VERSION_2)?;
    assert_eq!(new.days().collect::<Vec<_>>(), [first_day(2760, 2)]);
    let kept: Vec<_> = new
        .focuses()
        .map(|focus| (focus.day(TimeOfDay::MIDNIGHT), focus.focused_s, focus.away_s, focus.reached_end))
        .collect();
    assert_eq!(kept, [(FIRST_DAY, 1200, 360, true)]);
    assert_eq!((new.state.timer.phase(), new.state.settings), (Some(Phase::Rest), old.state.settings));

    let errors = [&b"start,end"[..], &RUNNING[..50], b"BNFR\x09"].map(|bytes| decode(bytes).err());
    assert_eq!(errors, [Unreadable::NotASave, Unreadable::Damaged, Unreadable::Newer(9)].map(Some));
    Ok(())
}

#[test]
fn fields_and_settings_can_be_added_and_dropped_without_a_new_version() -> Result<()> {
    // Under another name, each is both one that this version does not know and one that the save lacks.
    for (known, unknown) in
        [("idle", "odle"), ("question", "qwestion"), ("reached_end", "reached_emd"), ("wood=", "food=")]
    {
        let rig = launch(holding(&edited(known.as_bytes(), unknown.as_bytes())))?;
        assert_eq!((rig.build.game().notice(), left_s(&rig).0), (None, Some(Phase::Rest)), "{known}");
        assert_eq!((days(&rig), saved(&rig).state.settings.app.scene), (&[first_day(2760, 2)][..], SceneId::Campfire));
    }
    let settings = decode(&edited(b"=campfire", b"=volcanos"))?.state.settings;
    assert_eq!((settings.app.scene, settings.fps.get()), (SceneId::Bonfire, 70));
    Ok(())
}

#[test]
fn a_timer_that_cannot_be_read_takes_nothing_else_with_it() -> Result<()> {
    let mut rig = launch(holding(&edited(b"\x64rest", b"\x64doze")))?;
    assert_eq!((rig.build.game().notice(), left_s(&rig)), (Some(Trouble::TimerLost), (None, 0)));
    rig.tap(&[A])?;
    let rig = reopen(&mut rig, 0)?;
    assert_eq!((focuses(&rig), days(&rig)), (vec![(1200, 360)], &[first_day(2760, 2)][..]));
    assert_eq!((left_s(&rig), rig.build.game().notice()), ((Some(Phase::Focus), 26 * 60), None));
    Ok(())
}

#[test]
fn any_damage_to_the_save_has_it_set_aside_whole() {
    for good in [PAUSED, VERSION_2] {
        let flipped = (0..good.len()).map(|at| [&good[..at], &[good[at] ^ 1 << (at % 8)], &good[at + 1..]].concat());
        let damaged = flipped.chain((0..good.len()).map(|length| good[..length].to_vec()));
        for bytes in damaged.filter(|bytes| !matches!(decode(bytes), Err(Unreadable::Newer(_)))) {
            let mut system = holding(&bytes);
            system.disk.files.insert("damaged-1.save".into(), vec![1]);
            let mut store = Box::<Store>::default();
            store.flush(&mut Box::<Saved>::default(), Reading::default(), &mut system);
            assert_eq!(store.trouble(), Some(Trouble::SetAside));
            assert_eq!(
                (&system.disk.files["damaged-1.save"], &system.disk.files["damaged-2.save"]),
                (&vec![1], &bytes)
            );
        }
    }
}

#[test]
fn a_full_history_of_the_largest_numbers_fits_in_the_save() -> Result<()> {
    let largest = Focus {
        began: Instant(i64::MIN),
        utc_offset_s: i32::MIN,
        focused_s: u32::MAX,
        away_s: u32::MAX,
        reached_end: true,
        finished: true,
        label: Some(u8::MAX),
    };
    let most = Total { focused_s: u32::MAX, finished: u32::MAX };
    let system = StandIn::with_save(|saved| {
        for _ in 0..MAX_FOCUSES {
            saved.history.add(largest);
        }
        for back in (0..MAX_DAYS as i32).rev() {
            saved.history.credit(Day(i32::MAX - back), most);
        }
    });
    let rig = Box::new(launch(system)?);
    assert_eq!((days(&rig).len(), days(&rig)[0].1), (MAX_DAYS, most));
    assert!(saved(&rig).history.focuses().eq(&vec![largest; MAX_FOCUSES]));
    Ok(())
}

#[test]
fn a_history_of_any_length_comes_back_as_it_was() -> Result<()> {
    for count in (1..470).step_by(37).chain([75, 150, 300]) {
        let focus = |day: i64| Focus {
            began: Instant(day * 24 * HOUR as i64),
            utc_offset_s: 0,
            focused_s: day as u32,
            away_s: 1,
            reached_end: true,
            finished: true,
            label: None,
        };
        let system = StandIn::with_save(|saved| (0..count).for_each(|day| saved.history.add(focus(day))));
        let contents = decode(&system.disk.files[FILE])?;
        assert!(contents.focuses().eq((0..count).map(focus)));
        assert!(contents.days().eq((0..count).map(focus).map(|focus| (focus.day(TimeOfDay::MIDNIGHT), focus.total()))));
    }
    Ok(())
}

#[test]
fn any_save_with_a_good_checksum_is_kept_or_playable() -> Result<()> {
    // Numbers are in groups of seven bits: these are the least, and the largest of each width.
    let pieces: [&[u8]; 7] =
        [&[], &[0], &[1], &[0x7F], &[0xFF], b"\xFF\xFF\xFF\xFF\x0F", b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01"];
    let old = unchecked(PAUSED);
    let version_1 = (0..old.len()).flat_map(|at| {
        let number = 1 + old[at..].iter().take_while(|&&byte| byte >= 0x80).count();
        pieces.map(|piece| [&old[..at], piece, old.get(at + number..).unwrap_or_default()].concat())
    });
    let new = unchecked(VERSION_2);
    let version_2 = (0..new.len()).map(|at| [&new[..at], &[!new[at]], &new[at + 1..]].concat());
    let mut opened = 0;
    for bytes in version_1.chain(version_2).map(|bytes| checked(&bytes)) {
        let mut rig = launch(holding(&bytes))?;
        if decode(&bytes).is_err() {
            assert!(rig.system().disk.files.values().any(|kept| *kept == bytes));
            continue;
        }
        opened += 1;
        // Answer, resume, extend, see the statistics, and run out the clock.
        rig.tap(&[RIGHT, A, B, DOWN, A, B, DOWN, DOWN, DOWN, DOWN, A, B])?;
        rig.sleep(100 * 24 * HOUR)?;
        assert!(reopen(&mut rig, 0)?.system().disk.files.keys().all(|name| name.starts_with("bonfire.")));
    }
    assert!(opened > 500, "{opened}");
    Ok(())
}
