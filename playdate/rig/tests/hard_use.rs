//! Random use of the ARM binary, built with overflow checks, beside the same on the host.

mod life;

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::settings::Choice;
use bonfire_pack::pdex::Program;
use bonfire_playdate::Buttons;
use bonfire_rig::arm::{Arm, LOAD_ADDRESSES};
use bonfire_rig::{Build, Linked, Rig, StandIn};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use proptest::{collection::vec, prelude::*, sample::select};

const DAY_MS: i64 = 86_400_000;

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Buttons, degrees of crank a frame, and frames.
    Hold(Buttons, i32, u8),
    Sleep(u64),
    SetClock(i64),
    Scene(SceneId),
    PowerCut,
}

fn step() -> impl Strategy<Value = Step> {
    let taps = vec![Buttons::A, Buttons::A, Buttons::B, Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT];
    prop_oneof![
        12 => select(taps).prop_map(|button| Step::Hold(button, 0, 1)),
        5 => (0..32u8, -180..180, 1..10u8).prop_map(|(held, crank, frames)| Step::Hold(Buttons(held), crank, frames)),
        6 => prop_oneof![12 => 0..1_800_000u64, 1 => Just(60 * DAY_MS as u64)].prop_map(Step::Sleep),
        1 => (-DAY_MS..DAY_MS).prop_map(Step::SetClock),
        2 => select(SceneId::ALL).prop_map(Step::Scene),
        1 => Just(Step::PowerCut),
    ]
}

fn take<B: Build>(rig: &mut Rig<B>, step: Step, build: impl Fn(StandIn) -> Result<B>) -> Result<()> {
    match step {
        Step::Hold(held, crank, frames) => (0..frames).try_for_each(|_| rig.frame(held, Angle::degrees(crank)))?,
        Step::Sleep(ms) => rig.sleep(ms)?,
        Step::SetClock(by_ms) => rig.system().clock_ms = rig.system().clock_ms.strict_add_signed(by_ms),
        Step::Scene(scene) => rig.system_menu(|system| system.menu[0].1 = scene as u8)?,
        Step::PowerCut => *rig = Rig::launch(build(rig.system().after_power_cut())?)?,
    }
    rig.frame(Buttons::NONE, Angle::ZERO)
}

#[test]
fn nothing_overflows_or_grows_whatever_is_pressed() -> Result<()> {
    let program = Program::from_elf(&bonfire_rig::elf("checked")?)?;
    let (on_arm, on_host) =
        (|system| Arm::start(&program, LOAD_ADDRESSES[0], system), |system| Ok(Linked::new(system)));
    let (mut arm, mut host) = (Rig::launch(on_arm(StandIn::default())?)?, Rig::launch(on_host(StandIn::default())?)?);
    let (memory, start_ms) = (arm.build.memory_bytes(), host.system().clock_ms);

    let steps = vec(step(), 300).new_tree(&mut TestRunner::deterministic()).expect("no step is refused").current();
    for (index, step) in steps.into_iter().enumerate() {
        take(&mut arm, step, on_arm)?;
        take(&mut host, step, on_host)?;
        assert!(arm.screen == host.screen && arm.played == host.played, "step {index}: {step:?}");
        assert!(arm.system().disk.files == host.system().disk.files && arm.build.memory_bytes() == memory);
    }
    assert!(host.build.game().saved().history.focus_count() > 5 && host.system().clock_ms > start_ms + DAY_MS as u64);
    Ok(())
}

#[test]
fn the_record_of_weeks_on_the_arm_binary_is_what_really_happened() -> Result<()> {
    let program = Program::from_elf(&bonfire_rig::elf("checked")?)?;
    life::live(1, 260, &|system| Arm::start(&program, LOAD_ADDRESSES[0], system))
}
