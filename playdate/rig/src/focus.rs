//! Figures for runs that are too long to emulate whole. The game that is linked in does just what the device's does,
//! so it can count what the emulator has put a price on.

use crate::sample::Sample;
use crate::scenarios;
use crate::{Linked, Rig, StandIn};
use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::picture::scenes::SceneId;
use bonfire_playdate::Buttons;

const FOCUS_MS: u64 = 1_500_000;
/// A sample is this many updates, and begins once the leap to it has been got over.
const SAMPLED_UPDATES: usize = 100;
const SETTLING_MS: u64 = 1500;

fn kindled(scene: SceneId) -> Result<Rig<Linked>> {
    let mut rig = Rig::launch(Linked::new(StandIn::default()))?;
    rig.system().menu[0].1 = scene as u8;
    rig.wait(1000)?;
    rig.tap(&[Buttons::A])?;
    Ok(rig)
}

/// The shares of the processor that a focus takes with nobody at the controls, in percent.
#[derive(Debug)]
pub struct LeftAlone {
    /// For its frames and sound.
    pub frames_percent: f64,
    /// For the sound alone.
    pub sound_percent: f64,
    /// For filling the ring of kept views.
    pub filling_percent: f64,
}

impl LeftAlone {
    /// All together.
    pub fn percent(&self) -> f64 {
        self.frames_percent + self.filling_percent
    }
}

/// Frames are sampled evenly through the focus. Every update that fills the ring is counted, at the highest price seen.
pub fn left_alone(scene: SceneId, samples: u64) -> Result<LeftAlone> {
    let mut linked = kindled(scene)?;
    let mut fillings = 0.0;
    let end = linked.system().clock_ms + FOCUS_MS;
    while linked.system().clock_ms < end {
        linked.frame(Buttons::NONE, Angle::ZERO)?;
        linked.played.clear();
        fillings += f64::from(u8::from(linked.build.game().is_filling()));
    }

    let mut device = scenarios::launch(scene)?;
    device.tap(&[Buttons::A])?;
    let began = device.system().clock_ms;
    let filling_ms = Sample::take_for(&mut device, 6000)?.most_filling_ms();
    let mut sampled = Sample::default();
    for sample in 0..samples {
        let due = began + FOCUS_MS * (2 * sample + 1) / (2 * samples);
        let leap_ms = due - device.system().clock_ms;
        device.skip(leap_ms)?;
        device.wait(SETTLING_MS)?;
        device.build.take_cost();
        sampled.extend(&mut device, SAMPLED_UPDATES, Buttons::NONE, Angle::ZERO)?;
    }
    Ok(LeftAlone {
        frames_percent: sampled.frames_percent(),
        sound_percent: sampled.sound_percent(),
        filling_percent: 100.0 * fillings * filling_ms / FOCUS_MS as f64,
    })
}

/// Launches, kindles and waits, and then cranks back and forth for a minute at speeds that swell and die away.
/// Of the frames in which the crank turns, returns the percentage that are painted from kept views.
pub fn kept_percent(scene: SceneId) -> Result<f64> {
    /// The top speed of each stroke, in degrees a frame, and how many frames it lasts.
    const STROKES: [(f64, u32); 8] =
        [(9.0, 150), (-5.0, 100), (2.0, 200), (-14.0, 80), (6.0, 250), (-1.0, 150), (20.0, 60), (-3.5, 180)];
    const PAUSE_MS: u64 = 900;
    let mut rig = kindled(scene)?;
    rig.wait(20_000)?;
    let mut frames = 0.0;
    let mut kept = 0.0;
    for (top_speed, length) in STROKES.repeat(2) {
        for frame in 1..length {
            let degrees = top_speed * (std::f64::consts::PI * f64::from(frame) / f64::from(length)).sin();
            rig.frame(Buttons::NONE, Angle((degrees * f64::from(Angle::TURN.0) / 360.0) as i32))?;
            frames += 1.0;
            kept += f64::from(u8::from(rig.build.game().app().is_from_ring()));
        }
        rig.wait(PAUSE_MS)?;
    }
    Ok(100.0 * kept / frames)
}
