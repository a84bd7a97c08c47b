//! The terminal's command and the ARM binary, in different zones, on the shared cycle.

use anyhow::{Context, Result, ensure};
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::time::Millis;
use bonfire_playdate::{Buttons, EPOCH_S};
use bonfire_rig::{Linked, Rig, StandIn, scenarios};
use serde_json::Value;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Neither is a whole number of hours from UTC or from the other, so a cycle on local time would show.
const TERMINAL_ZONE: &str = "NPT-5:45";
const PLAYDATE_OFFSET_S: i32 = -(3 * 3600 + 30 * 60);
/// Both must join and be asked within one phase, so they do not start this near to its end.
const CLEARANCE_S: u64 = 10;

fn now() -> Result<Duration> {
    Ok(SystemTime::now().duration_since(UNIX_EPOCH)?)
}

/// Runs the command that `cargo test --workspace` has built beside this test.
fn bonfire(home: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let program = std::env::current_exe()?.with_file_name("../bonfire");
    let no_bus = format!("unix:path={}", home.join("bus").display());
    let output = Command::new(&program)
        .args(arguments)
        .env_clear()
        .envs([("HOME", home), ("XDG_RUNTIME_DIR", home)])
        .envs([("TZ", TERMINAL_ZONE), ("DBUS_SESSION_BUS_ADDRESS", &no_bus), ("DBUS_SYSTEM_BUS_ADDRESS", &no_bus)])
        .output()
        .with_context(|| format!("cannot run {}: run `make test`", program.display()))?;
    ensure!(output.status.success(), "bonfire {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

#[test]
fn the_terminal_and_the_arm_binary_keep_step_in_different_zones() -> Result<()> {
    // Every phase of 50/10 ends on a multiple of ten minutes.
    while 600 - now()?.as_secs() % 600 <= CLEARANCE_S {
        std::thread::sleep(Duration::from_secs(1));
    }
    let home = tempfile::tempdir()?;
    bonfire(home.path(), &["kindle", "50/10", "--together"])?;
    let before = now()?;
    let status = bonfire(home.path(), &["status", "--json"]);
    let after = now()?;
    bonfire(home.path(), &["stop", "--discard"])?;
    let status: Value = serde_json::from_slice(&status?)?;

    let mut system = StandIn::with_save(|saved| {
        let settings = &mut saved.state.settings.app.timer;
        settings.focus = Millis::minutes(50);
        settings.rest = Millis::minutes(10);
        settings.together = true;
    });
    system.clock_ms = before.as_millis() as u64 - EPOCH_S as u64 * 1000;
    system.utc_offset_s = PLAYDATE_OFFSET_S;
    let mut device = scenarios::launch_on(SceneId::Bonfire, system)?;
    device.tap(&[Buttons::A])?;
    device.wait(100)?;
    // What the binary saved, as the host's build finds it.
    let opened = Rig::launch(Linked::new(device.system().after_power_cut()))?;
    let timer = opened.build.game().saved().state.timer;
    let end_s = (timer.deadline().context("the Playdate's fire is unlit")?.0 as u64 + 500) / 1000;

    assert_eq!(status["phase"], serde_json::to_value(timer.phase())?);
    assert_eq!(status["length_s"], timer.length().seconds_up());
    let remaining_s = status["remaining_s"].as_u64().context("the status has no remaining_s")?;
    let while_asked = end_s - after.as_secs() - 1..=end_s - before.as_secs() + 1;
    assert!(while_asked.contains(&remaining_s), "{status} against {while_asked:?}");
    assert_eq!(end_s % 3600, if status["phase"] == "focus" { 50 * 60 } else { 0 });
    assert!(status["ends_at"].as_str().is_some_and(|end| end.ends_with("+05:45")), "{status}");
    Ok(())
}
