//! The save, on a disk that fails.

mod common;

use anyhow::Result;
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::alert::Alert;
use bonfire_core::timekeeping::plan::Phase;
use bonfire_playdate::Mode;
use bonfire_playdate::save::{FILE, Trouble};
use bonfire_rig::{Call, Fault, StandIn};
use common::*;

const UNREADABLE: [Fault; 3] = [Fault::From(0), Fault::Every(Call::Open(Mode::Read)), Fault::Every(Call::Read)];

/// A device with one finished focus of 26 minutes, and the next one paused after ten.
fn used() -> Result<StandIn> {
    let mut rig = launch(StandIn::default())?;
    rig.tap(&[B, DOWN, DOWN, DOWN, RIGHT, B, A])?;
    rig.skip(40 * MINUTE)?;
    rig.tap(&[A])?;
    rig.skip(10 * MINUTE)?;
    rig.tap(&[A])?;
    Ok(rig.system().after_power_cut())
}

fn with_fault(system: &StandIn, fault: Fault) -> StandIn {
    let mut system = system.clone();
    system.disk.fault = fault;
    system
}

fn assert_as_used(rig: &Host, case: Fault) {
    assert_eq!((days(rig), left_s(rig)), (&[first_day(1560, 1)][..], (Some(Phase::Focus), 960)), "{case:?}");
    assert_eq!(rig.build.game().notice(), None, "{case:?}");
}

#[test]
fn any_one_call_may_fail_at_launch() -> Result<()> {
    let system = used()?;
    let steps = launch(system.clone())?.system().disk.steps;
    for fault in (0..steps).map(Fault::Once).chain([Fault::Every(Call::Stat)]) {
        let mut rig = launch(with_fault(&system, fault))?;
        assert_as_used(&rig, fault);
        assert!(rig.system().disk.files == system.disk.files && rig.system().disk.open_files() == 0);
    }
    Ok(())
}

#[test]
fn a_save_left_inside_a_rename_is_read_and_outlives_any_further_fault() -> Result<()> {
    let mut system = used()?;
    system.disk.files = system.disk.files.into_iter().map(|(name, bytes)| (name + ".new", bytes)).collect();
    let steps = launch(system.clone())?.system().disk.steps;
    for fault in (0..=steps).flat_map(|step| [Fault::Once(step), Fault::From(step)]) {
        assert_as_used(&reboot(&mut launch(with_fault(&system, fault))?)?, fault);
    }
    Ok(())
}

#[test]
fn a_fault_at_any_step_of_saving_loses_no_focus_and_doubles_none() -> Result<()> {
    let system = used()?;
    let play = |fault: &dyn Fn(u32) -> Fault| {
        let mut rig = launch(system.clone())?;
        rig.tap(&[A])?;
        rig.skip(15 * MINUTE + 30_000)?;
        rig.wait(100)?;
        let before = rig.system().disk.steps;
        rig.system().disk.fault = fault(before);
        for ms in [MINUTE, 10 * MINUTE] {
            rig.skip(ms)?;
            rig.wait(200)?;
        }
        anyhow::Ok((rig.system().disk.steps - before, reboot(&mut rig)?))
    };
    for step in 0..play(&|_| Fault::None)?.0 {
        let (_, rig) = play(&|first| Fault::Once(first + step))?;
        assert_eq!(days(&rig), [first_day(3120, 2)], "step {step} failed");
        let (_, rig) = play(&|first| Fault::From(first + step))?;
        assert!(matches!(focuses(&rig)[..], [(1560, 0), (1530..=1560, 0..=30)]), "a cut at step {step}");
    }
    Ok(())
}

#[test]
fn while_writes_fail_it_rings_and_keeps_trying_and_saves_at_quit() -> Result<()> {
    for call in [Call::Open(Mode::Write), Call::Write, Call::Close, Call::Rename] {
        for quits in [false, true] {
            let mut rig = kindled()?;
            rig.system().disk.fault = Fault::Every(call);
            rig.skip(25 * MINUTE)?;
            assert_eq!(rig.build.game().alert(), Some(Alert::FocusOver));
            rig.skip(10 * MINUTE)?;
            rig.wait(500)?;
            assert_eq!(rig.build.game().notice(), Some(Trouble::NotSaved));
            rig.system().disk.fault = Fault::None;
            if !quits {
                rig.wait(4000)?;
                assert_eq!(rig.build.game().notice(), None);
            }
            let rig = if quits { reopen(&mut rig, HOUR)? } else { reboot(&mut rig)? };
            assert_eq!(days(&rig), [first_day(1500, 1)], "{call:?}");
        }
    }
    Ok(())
}

/// Finishes a focus, changes a setting and works five minutes of another, all without the save.
fn work_without_the_save(system: &StandIn, fault: Fault) -> Result<Host> {
    let mut rig = launch(with_fault(system, fault))?;
    assert_eq!(rig.build.game().notice(), Some(Trouble::NotRead));
    rig.tap(&[A])?;
    rig.skip(40 * MINUTE)?;
    rig.tap(&[B, DOWN, DOWN, DOWN, DOWN, RIGHT, B, A])?;
    rig.skip(5 * MINUTE)?;
    assert!(system.disk.files.iter().all(|(name, bytes)| rig.system().disk.files[name] == *bytes));
    Ok(rig)
}

#[test]
fn what_is_done_before_the_save_can_be_read_is_joined_to_it() -> Result<()> {
    for fault in UNREADABLE {
        let mut rig = work_without_the_save(&used()?, fault)?;
        rig.system().disk.fault = Fault::None;
        rig.wait(4000)?;
        let mut rig = reboot(&mut rig)?;
        let timer = saved(&rig).state.settings.app.timer;
        assert_eq!((timer.focus, timer.rest), (Millis::minutes(26), Millis::minutes(6)));
        assert_eq!((days(&rig), left_s(&rig)), (&[first_day(3660, 2)][..], (Some(Phase::Focus), 1196)));
        assert!(rig.system().disk.files.keys().all(|name| name.starts_with("bonfire.")));
    }
    Ok(())
}

#[test]
fn whole_runs_without_the_save_are_joined_to_it_once_whatever_fails() -> Result<()> {
    let mut system = used()?;
    for _ in 0..2 {
        system = work_without_the_save(&system, Fault::Every(Call::Read))?.system().after_power_cut();
    }
    let steps = launch(system.clone())?.system().disk.steps;
    for fault in (0..=steps).flat_map(|step| [Fault::Once(step), Fault::From(step)]) {
        let mut rig = reboot(&mut launch(with_fault(&system, fault))?)?;
        assert_eq!(focuses(&rig), [(1560, 0), (1500, 0), (300, 0), (1500, 0), (300, 0)], "{fault:?}");
        assert_eq!(saved(&rig).state.settings.app.timer.rest, Millis::minutes(6));
        assert!(rig.system().disk.files.keys().all(|name| name.starts_with("bonfire.")), "{fault:?}");
    }
    Ok(())
}

#[test]
fn a_save_from_a_newer_version_is_left_alone_and_the_screen_says_so() -> Result<()> {
    for name in [FILE, "bonfire.save.new"] {
        let mut system = StandIn::default();
        system.disk.files.insert(name.into(), b"BNFR\x03 and who knows what".into());
        let mut rig = launch(system.clone())?;
        assert_eq!(rig.build.game().notice(), Some(Trouble::Newer));
        rig.tap(&[A])?;
        rig.skip(HOUR)?;
        assert!(reopen(&mut rig, 0)?.system().disk.files == system.disk.files);
    }
    Ok(())
}
