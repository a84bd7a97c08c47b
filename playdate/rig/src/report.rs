//! `make bench` for the Playdate: every modelled figure, beside its target.

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::settings::Choice;
use bonfire_playdate::Buttons;
use bonfire_rig::sample::Sample;
use bonfire_rig::scenarios::{self, Place, left_alone};
use bonfire_rig::{focus, limits};

const FRAMES_ALONE: usize = 300;
const FOCUS_SAMPLES: u64 = 12;

fn row(name: &str, value: f64, unit: &str, target: f64) {
    println!("  {name:52}{value:7.1} {unit:4} target {target:3}  {}", if value <= target { "met" } else { "MISSED" });
}

/// A whole cycle with nobody at the controls.
fn unattended(scene: SceneId) -> Result<()> {
    let mut rig = scenarios::launch(scene)?;
    row("launch to first frame", rig.build.take_cost().ms(), "ms", limits::LAUNCH_MS);
    row("unlit", left_alone(&mut rig, FRAMES_ALONE)?.load_percent(), "%", 1.0);

    rig.tap(&[Buttons::A])?;
    let kindling = Sample::take(&mut rig, 200, Buttons::NONE, Angle::ZERO)?;
    row("sound, while the kindling chime rings", kindling.sound_percent(), "%", 3.0);
    let alone = focus::left_alone(scene, FOCUS_SAMPLES)?;
    row("left alone in focus", alone.percent(), "%", limits::ALONE_PERCENT);
    println!("    of which filling the ring {:.1}%", alone.filling_percent);
    row("of which sound", alone.sound_percent, "%", limits::SOUND_PERCENT);

    rig.sleep(1_500_000)?;
    row("left alone in rest, asked about time away", left_alone(&mut rig, FRAMES_ALONE)?.load_percent(), "%", 8.0);
    rig.tap(&[Buttons::LEFT])?;
    row("left alone in rest", left_alone(&mut rig, FRAMES_ALONE)?.load_percent(), "%", 8.0);
    rig.tap(&[Buttons::A])?;
    row("paused", left_alone(&mut rig, FRAMES_ALONE)?.load_percent(), "%", 1.0);
    Ok(())
}

fn views(scene: SceneId) -> Result<()> {
    for place in Place::ALL {
        let (_, costs) = scenarios::view(scene, place)?;
        let row = |name: &str, value, unit, target| row(&format!("{place:?}: {name}"), value, unit, target);
        row("crank turning, worst frame", costs.turning.percentile_ms(100), "ms", limits::TURNING_MS);
        row("drawn afresh, 95th percentile", costs.afresh.percentile_ms(95), "ms", limits::afresh_ms(place));
        row("camera still, 95th percentile", costs.still.percentile_ms(95), "ms", limits::STILL_MS);
        row("filling, most of an update", costs.waiting.worst_filling_percent(), "%", limits::FILLING_PERCENT);
    }
    println!("  frames from kept views in a natural turn: {:.0}%", focus::kept_percent(scene)?);
    Ok(())
}

/// The dearest single frames.
fn moments(scene: SceneId) -> Result<()> {
    let mut rig = scenarios::launch(scene)?;
    let events = scenarios::events(&mut rig)?;
    let collapse = scenarios::collapse(&mut scenarios::launch(scene)?)?;
    row("worst single frame", events.percentile_ms(100).max(collapse.percentile_ms(100)), "ms", limits::WORST_FRAME_MS);
    if scene == SceneId::Campfire {
        row("wood falling, 95th percentile", collapse.percentile_ms(95), "ms", limits::FALLING_WOOD_MS);
    }
    row("stack", rig.build.stack_bytes() as f64, "B", limits::STACK_BYTES as f64);
    row("memory", (rig.build.memory_bytes() >> 10) as f64, "KiB", (limits::MEMORY_BYTES >> 10) as f64);
    Ok(())
}

/// With five years of days and a year of focuses.
fn full_history(scene: SceneId) -> Result<()> {
    let mut rig = scenarios::launch_on(scene, scenarios::with_full_history())?;
    row("launch with a full history", rig.build.take_cost().ms(), "ms", limits::LAUNCH_MS);
    row(
        "worst frame saving it, crank turning",
        scenarios::saving(&mut rig)?.percentile_ms(100),
        "ms",
        limits::WORST_FRAME_MS,
    );
    Ok(())
}

/// Of one scene, or of all.
pub fn print(only: Option<&str>) -> Result<()> {
    println!("Modelled for the slower Playdate, with sound on. A share is of the processor.");
    for (&scene, name) in
        SceneId::ALL.iter().zip(SceneId::NAMES).filter(|&(_, &name)| only.is_none_or(|only| only == name))
    {
        println!("{name}");
        match scene {
            _ if SceneId::FIRES.contains(&scene) => {
                [unattended, views, moments, full_history].iter().try_for_each(|report| report(scene))?
            }
            _ => {
                let worst = scenarios::turning(&mut scenarios::burning(scene)?)?.percentile_ms(100);
                row("worst frame, crank turning", worst, "ms", if scene == SceneId::Torus { 29.0 } else { 16.0 });
            }
        }
    }
    Ok(())
}
