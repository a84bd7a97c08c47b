//! `make bench` for the Playdate: every modelled figure, beside its target.

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::settings::Choice;
use bonfire_playdate::Buttons;
use bonfire_rig::scenarios::{self, Sample, hold, left_alone};

/// Enough to take in several changes of a campfire's wood.
const FRAMES_ALONE: usize = 750;

fn row(name: &str, value: f64, unit: &str, target: f64) {
    println!("  {name:42}{value:7.1} {unit:4} target {target:3}  {}", if value <= target { "met" } else { "MISSED" });
}

/// A whole cycle with nobody at the controls.
fn unattended(scene: SceneId) -> Result<()> {
    let mut rig = scenarios::launch(scene)?;
    row("launch to first frame", rig.build.take_cost().ms(), "ms", 300.0);
    row("unlit", left_alone(&mut rig, FRAMES_ALONE)?.load_percent(), "%", 1.0);

    rig.tap(&[Buttons::A])?;
    let kindling = Sample::take(&mut rig, 200, Buttons::NONE, Angle::ZERO)?;
    row("sound, while the kindling chime rings", kindling.sound_percent(), "%", 3.0);
    rig.sleep(800_000)?;
    let alone = left_alone(&mut rig, FRAMES_ALONE)?;
    row("left alone in focus", alone.load_percent(), "%", 20.0);
    row("of which sound", alone.sound_percent(), "%", 3.0);

    rig.sleep(660_000)?;
    row("left alone in rest, asked about time away", left_alone(&mut rig, FRAMES_ALONE)?.load_percent(), "%", 8.0);
    rig.tap(&[Buttons::LEFT])?;
    row("left alone in rest", left_alone(&mut rig, FRAMES_ALONE)?.load_percent(), "%", 8.0);
    rig.tap(&[Buttons::A])?;
    row("paused", left_alone(&mut rig, FRAMES_ALONE)?.load_percent(), "%", 1.0);
    Ok(())
}

/// Before any wood falls, which [`moments`] covers.
fn views(scene: SceneId) -> Result<()> {
    let mut rig = scenarios::burning(scene)?;
    rig.sleep(400_000)?;
    rig.wait(12_000)?;
    // From the default 17°, to the ground, and then up in steps.
    for (place, held, frames) in
        [("17°", Buttons::NONE, 0), ("0°", Buttons::DOWN, 20), ("35°", Buttons::UP, 32), ("70°", Buttons::UP, 40)]
    {
        hold(&mut rig, held, frames)?;
        let (turning, still) = (scenarios::turning(&mut rig)?, scenarios::still(&mut rig)?);
        row(&format!("crank turning at {place}, 95th percentile"), turning.percentile_ms(95), "ms", 21.0);
        row(&format!("camera still at {place}, 95th percentile"), still.percentile_ms(95), "ms", 8.0);
    }
    hold(&mut rig, Buttons(Buttons::B.0 | Buttons::UP.0), 40)?;
    row("crank turning, closest and at 70°", scenarios::turning(&mut rig)?.percentile_ms(95), "ms", 29.0);
    scenarios::tilt(&mut rig, false)?;
    row("crank turning, closest", scenarios::turning(&mut rig)?.percentile_ms(95), "ms", 29.0);
    Ok(())
}

/// The dearest single frames.
fn moments(scene: SceneId) -> Result<()> {
    for (place, is_steep) in [("17°", false), ("70°", true)] {
        let launch = || {
            let mut rig = scenarios::launch(scene)?;
            if is_steep {
                scenarios::tilt(&mut rig, true)?;
            }
            anyhow::Ok(rig)
        };
        let mut rig = launch()?;
        let (events, collapse) = (scenarios::events(&mut rig)?, scenarios::collapse(&mut launch()?)?);
        row(
            &format!("worst single frame at {place}"),
            events.percentile_ms(100).max(collapse.percentile_ms(100)),
            "ms",
            29.0,
        );
        if scene == SceneId::Campfire {
            row(&format!("wood falling at {place}, 95th percentile"), collapse.percentile_ms(95), "ms", 21.0);
        }
        if !is_steep {
            row("stack", rig.build.stack_bytes() as f64 / 1024.0, "KiB", 6.0);
            row("memory", rig.build.memory_bytes() as f64 / 1024.0, "KiB", 1024.0);
        }
    }
    Ok(())
}

/// With five years of days and a year of focuses.
fn full_history(scene: SceneId) -> Result<()> {
    let mut rig = scenarios::launch_on(scene, scenarios::with_full_history())?;
    row("launch with a full history", rig.build.take_cost().ms(), "ms", 300.0);
    row("worst frame saving it, crank turning", scenarios::saving(&mut rig)?.percentile_ms(100), "ms", 29.0);
    Ok(())
}

pub fn print() -> Result<()> {
    println!("Modelled for the slower Playdate, with sound on. A share is of the processor.");
    for (&scene, name) in SceneId::ALL.iter().zip(SceneId::NAMES) {
        println!("{name}");
        match scene {
            SceneId::Bonfire | SceneId::Campfire => {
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
