//! `make bench` for the Playdate: every modelled figure, beside its target.

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::scenes::SceneId;
use bonfire_playdate::Buttons;
use bonfire_rig::scenarios::{self, Device, Sample, hold};

fn row(name: &str, value: f64, unit: &str, target: f64) {
    println!("  {name:42}{value:7.1} {unit:4} target {target:3}  {}", if value <= target { "met" } else { "MISSED" });
}

fn fire(scene: SceneId) -> Result<()> {
    let mut rig = scenarios::launch(scene)?;
    row("launch to first frame", rig.build.take_cost().ms(), "ms", 300.0);
    rig.wait(6000)?;
    row("unlit", scenarios::still(&mut rig)?.load_percent(), "%", 1.0);

    rig.tap(&[Buttons::A])?;
    rig.build.take_cost();
    let kindling = Sample::take(&mut rig, 200, Buttons::NONE, Angle::ZERO)?;
    row("sound, while the kindling chime rings", kindling.sound_percent(), "%", 3.0);
    rig.sleep(800_000)?;
    rig.wait(15_000)?;
    let alone = scenarios::still(&mut rig)?;
    row("left alone in focus", alone.load_percent(), "%", 20.0);
    row("of which sound", alone.sound_percent(), "%", 3.0);

    // From the default 17°, to the ground, and then up in steps.
    for (place, held, frames) in
        [("17°", Buttons::NONE, 0), ("0°", Buttons::DOWN, 20), ("35°", Buttons::UP, 32), ("70°", Buttons::UP, 40)]
    {
        hold(&mut rig, held, frames)?;
        row(
            &format!("crank turning at {place}, 95th percentile"),
            scenarios::turning(&mut rig)?.percentile_ms(95),
            "ms",
            21.0,
        );
        row(
            &format!("camera still at {place}, 95th percentile"),
            scenarios::still(&mut rig)?.percentile_ms(95),
            "ms",
            8.0,
        );
    }
    scenarios::tilt(&mut rig, false)?;
    hold(&mut rig, Buttons(Buttons::B.0 | Buttons::UP.0), 40)?;
    row("crank turning, closest", scenarios::turning(&mut rig)?.percentile_ms(95), "ms", 29.0);
    scenarios::tilt(&mut rig, true)?;
    row("crank turning, closest and at 70°", scenarios::turning(&mut rig)?.percentile_ms(95), "ms", 29.0);
    scenarios::tilt(&mut rig, false)?;
    hold(&mut rig, Buttons(Buttons::B.0 | Buttons::DOWN.0), 33)?;

    rig.sleep(700_000)?;
    rig.wait(15_000)?;
    row("left alone in rest", scenarios::still(&mut rig)?.load_percent(), "%", 8.0);
    rig.tap(&[Buttons::A])?;
    rig.wait(10_000)?;
    row("paused", scenarios::still(&mut rig)?.load_percent(), "%", 1.0);
    row("stack", rig.build.stack_bytes() as f64 / 1024.0, "KiB", 6.0);
    row("memory", rig.build.memory_bytes() as f64 / 1024.0, "KiB", 512.0);

    for (place, is_steep) in [("17°", false), ("70°", true)] {
        let worst = |scenario: fn(&mut Device) -> Result<Sample>| {
            let mut rig = scenarios::launch(scene)?;
            if is_steep {
                scenarios::tilt(&mut rig, true)?;
            }
            anyhow::Ok(scenario(&mut rig)?.percentile_ms(100))
        };
        let worst = worst(scenarios::events)?.max(worst(scenarios::collapse)?);
        row(&format!("worst single frame at {place}"), worst, "ms", 29.0);
    }
    Ok(())
}

pub fn print() -> Result<()> {
    println!("Modelled for the slower Playdate, with sound on. A share is of the processor.");
    for (&scene, name) in SceneId::ALL.iter().zip(SceneId::NAMES) {
        println!("{name}");
        match scene {
            SceneId::Bonfire | SceneId::Campfire => fire(scene)?,
            _ => {
                let worst = scenarios::turning(&mut scenarios::burning(scene)?)?.percentile_ms(100);
                row("worst frame, crank turning", worst, "ms", if scene == SceneId::Torus { 29.0 } else { 16.0 });
            }
        }
    }
    Ok(())
}
