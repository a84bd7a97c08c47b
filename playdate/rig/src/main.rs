//! The rig's command: plays a script on the shipped binary, and reports what it cost.

mod profile;
mod report;

use anyhow::{Context, Result, bail};
use bonfire_core::num::Angle;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::settings::Choice;
use bonfire_playdate::Buttons;
use bonfire_rig::sample::Sample;
use bonfire_rig::scenarios::{self, Device};
use clap::Parser;

/// Runs target/Bonfire.pdx/pdex.bin on an emulated Playdate
#[derive(Parser)]
#[command(after_help = "\
Steps:
  a, b, up, down, left, right   tap a button
  b+up:30                       hold buttons for 30 frames
  crank:9:40                    turn the crank 9 degrees a frame, for 40 frames
  wait:100                      run 100 frames
  sleep:1500                    lock the device for 1500 seconds
  scene:1                       choose a scene in the system menu
  png:FILE                      save the screen
  profile                       list where the last step's time went")]
struct Arguments {
    /// What to do, in order. With none, it reports every modelled figure beside its target
    steps: Vec<String>,
    /// Report on this scene alone
    #[arg(long)]
    scene: Option<String>,
}

fn buttons(names: &str) -> Result<Buttons> {
    names.split('+').try_fold(Buttons::NONE, |all, name| {
        let one = match name {
            "a" => Buttons::A,
            "b" => Buttons::B,
            "up" => Buttons::UP,
            "down" => Buttons::DOWN,
            "left" => Buttons::LEFT,
            "right" => Buttons::RIGHT,
            _ => bail!("there is no such step or button as {name}"),
        };
        Ok(Buttons(all.0 | one.0))
    })
}

fn play(rig: &mut Device, step: &str, last: &mut Sample) -> Result<()> {
    let (held, crank, frames) = match step.split(':').collect::<Vec<_>>()[..] {
        ["png", file] => return rig.save_png(file.as_ref()),
        ["profile"] => return profile::print(&rig.build.take_profile(), last.updates.len()),
        ["sleep", seconds] => return rig.sleep(seconds.parse::<u64>()? * 1000),
        ["scene", index] => {
            let index = index.parse()?;
            return rig.system_menu(|system| system.menu[0].1 = index);
        }
        ["wait", frames] => (Buttons::NONE, 0, frames),
        ["crank", degrees, frames] => (Buttons::NONE, degrees.parse()?, frames),
        [names, frames] => (buttons(names)?, 0, frames),
        _ => (buttons(step)?, 0, "1"),
    };
    rig.build.take_profile();
    *last = Sample::take(rig, frames.parse::<std::num::NonZero<usize>>()?.get(), held, Angle::degrees(crank))?;
    if held != Buttons::NONE {
        last.extend(rig, 1, Buttons::NONE, Angle::ZERO)?;
    }
    let [median, high, worst] = [50, 95, 100].map(|percent| last.percentile_ms(percent));
    let (load, sound) = (last.load_percent(), last.sound_percent());
    let filling = last.worst_filling_percent();
    println!(
        "{step:14} modelled ms: median {median:5.2}, 95% {high:5.2}, worst {worst:5.2}; {load:4.1}% of the processor, {sound:.1}% for sound; filling takes up to {filling:.0}% of an update"
    );
    Ok(())
}

fn main() -> Result<()> {
    let Arguments { scene, steps } = Arguments::parse();
    if steps.is_empty() {
        return report::print(scene.as_deref());
    }
    let (mut rig, mut last) = (scenarios::launch(SceneId::ALL[0])?, Sample::default());
    println!("launch to first frame: {:.1} ms modelled", rig.build.take_cost().ms());
    for step in &steps {
        play(&mut rig, step, &mut last).with_context(|| format!("in the step {step}"))?;
    }
    println!("stack {} bytes, memory {} KiB", rig.build.stack_bytes(), rig.build.memory_bytes().div_ceil(1024));
    Ok(())
}
