//! The bundle that `make pdx` wrote: its ARM binary on the emulator, and its library in this process.

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::settings::Choice;
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::alert::Alert;
use bonfire_core::timekeeping::timer::Timer;
use bonfire_playdate::Buttons;
use bonfire_rig::arm::{Arm, LOAD_ADDRESSES};
use bonfire_rig::native::Native;
use bonfire_rig::{Build, Linked, Rig, ScreenBits, StandIn, bundle, limits};

/// All that a build did.
#[derive(PartialEq)]
struct Trace {
    screens: Vec<ScreenBits>,
    /// The refresh rate and the auto-lock at each frame.
    asked: Vec<(u8, bool)>,
    files: Vec<Vec<u8>>,
    played: Vec<i16>,
}

/// The timer, as a launch would find it on the disk now.
fn stored_timer<B: Build>(rig: &mut Rig<B>) -> Result<Timer> {
    let relaunched = Rig::launch(Linked::new(rig.system().after_power_cut()))?;
    Ok(relaunched.build.game().saved().state.timer)
}

/// Goes through every scene, phase and page, with every control.
fn play<B: Build>(rig: &mut Rig<B>) -> Result<Trace> {
    let mut trace = Trace { screens: Vec::new(), asked: Vec::new(), files: Vec::new(), played: Vec::new() };
    let mut run = |rig: &mut Rig<B>, steps: &[(u8, i32, usize)]| -> Result<()> {
        for &(held, degrees, frames) in steps {
            for held in std::iter::repeat_n(held, frames).chain([0]) {
                rig.frame(Buttons(held), Angle::degrees(degrees))?;
                trace.screens.push(*rig.screen);
                trace.asked.push((rig.system().refresh_rate, rig.system().auto_lock));
            }
        }
        Ok(())
    };
    let [left, right, up, down, b, a] = [1, 2, 4, 8, 16, 32];
    for &scene in SceneId::ALL {
        rig.system_menu(|system| system.menu[0].1 = scene as u8)?;
        // An event from a newer system.
        rig.build.event(42)?;
        run(
            rig,
            &[
                (0, 0, 2),
                (a, 0, 1),
                (0, 0, 40),
                (0, 11, 5),
                (up, 0, 4),
                (b | down, 0, 2),
                (b | right, 0, 1),
                (b | left, 0, 1),
            ],
        )?;
        rig.sleep(800_000)?;
        run(
            rig,
            &[
                (0, 0, 20),
                (a, 0, 1),
                (a, 0, 1),
                (b, 0, 1),
                (down, 0, 1),
                (down, 0, 1),
                (down, 0, 1),
                (down, 0, 1),
                (a, 0, 1),
                (b, 0, 1),
            ],
        )?;
        rig.sleep(699_000)?;
        run(rig, &[(0, 0, 36)])?;
        rig.sleep(1_000_000)?;
        run(rig, &[(0, -5, 3)])?;
    }

    // From the top of the unlit menu: turn on overtime and a warning, and start the day at 23:00.
    let tap = |button| (button, 0, 1);
    let downs = |count| vec![tap(down); count];
    let watch = [(0, 0, 50)];
    run(
        rig,
        &[vec![tap(b)], downs(9), vec![tap(a)], downs(3), vec![tap(right), tap(down), tap(left), tap(b)]].concat(),
    )?;
    run(rig, &[tap(a)])?;
    let mut states = Vec::new();
    // The warning, overtime, its rest, going back, the rest again, its end, and a reminder.
    let keep_going = [tap(b), tap(a)];
    for (minutes, taps) in
        [(24, &[][..]), (1, &[]), (3, &[tap(a)]), (1, &keep_going), (1, &[tap(a)]), (5, &[]), (2, &[])]
    {
        rig.skip(minutes * 60_000)?;
        run(rig, &[taps, &watch].concat())?;
        rig.wait(3000)?;
        run(rig, &[(0, 0, 2)])?;
        states.push(stored_timer(rig)?.latest().within(Millis::minutes(1)));
    }
    use Alert::*;
    assert_eq!(states, [NearEnd, Overtime, Resting, Kindled, Resting, RestOver, Reminder].map(Some));
    // Together, where A is refused.
    run(rig, &[vec![tap(b)], downs(10), vec![tap(a), tap(b), tap(a), tap(a)], watch.into()].concat())?;
    assert!(stored_timer(rig)?.is_together());

    trace.files = rig.system().disk.files.values().cloned().collect();
    trace.played = rig.played.clone();
    Ok(trace)
}

#[test]
fn the_arm_binary_the_library_and_the_host_do_exactly_the_same() -> Result<()> {
    let expected = play(&mut Rig::launch(Linked::new(StandIn::default()))?)?;
    assert!(expected.screens.chunk_by(|a, b| a == b).count() > 60 * SceneId::ALL.len());
    assert!(expected.played.iter().any(|&sample| sample > 3000));
    assert!(play(&mut Rig::launch(Native::load(&bundle(), StandIn::default())?)?)? == expected);
    for address in LOAD_ADDRESSES {
        let mut rig = Rig::launch(Arm::load(&bundle(), address, StandIn::default())?)?;
        let memory = rig.build.memory_bytes();
        assert!(play(&mut rig)? == expected, "at {address:#x}");
        assert_eq!(rig.system().menu[0].0, "scene");
        assert!(rig.build.stack_bytes() < limits::STACK_BYTES, "{} bytes of stack", rig.build.stack_bytes());
        assert!(memory < limits::MEMORY_BYTES && rig.build.memory_bytes() == memory);
    }
    Ok(())
}

#[test]
fn the_bundle_holds_what_the_launcher_looks_for() -> Result<()> {
    let info = std::fs::read_to_string(bundle().join("pdxinfo"))?;
    let keys: Vec<_> = info.lines().filter_map(|line| Some(line.split_once('=')?.0)).collect();
    assert_eq!(
        keys,
        ["name", "author", "description", "bundleID", "imagePath", "version", "buildNumber", "pdxversion", "buildtime"]
    );
    for image in ["card", "icon", "launchImage"] {
        assert!(std::fs::read(bundle().join(format!("launcher/{image}.pdi")))?.starts_with(b"Playdate IMG"));
    }
    Ok(())
}
