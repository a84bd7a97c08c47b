//! The situations whose cost is reported and guarded.

use crate::arm::{Arm, LOAD_ADDRESSES};
use crate::cost::Cost;
use crate::{Rig, StandIn, bundle};
use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::time::Instant;
use bonfire_playdate::save::{Focus, MAX_DAYS};
use bonfire_playdate::{Buttons, System};

/// The shipped binary, on the slower device.
pub type Device = Rig<Arm>;

/// Launches it on this scene, unlit.
pub fn launch(scene: SceneId) -> Result<Device> {
    launch_on(scene, StandIn::default())
}

/// The same, on this system.
pub fn launch_on(scene: SceneId, system: StandIn) -> Result<Device> {
    let mut rig = Rig::launch(Arm::load(&bundle(), LOAD_ADDRESSES[0], system)?)?;
    rig.system().menu[0].1 = scene as u8;
    rig.wait(1)?;
    Ok(rig)
}

/// Launches it, kindles, and waits for the banner to go.
pub fn burning(scene: SceneId) -> Result<Device> {
    let mut rig = launch(scene)?;
    rig.tap(&[Buttons::A])?;
    rig.wait(4000)?;
    Ok(rig)
}

/// The modelled cost of some frames.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// Of each, in order.
    pub frames: Vec<Cost>,
    /// The time that they spanned.
    pub elapsed_ms: u64,
    /// The part of their cost that was sound.
    pub sound_ms: f64,
}

impl Sample {
    /// Runs `count` frames with these controls.
    pub fn take(rig: &mut Device, count: usize, held: Buttons, crank: Angle) -> Result<Self> {
        let mut sample = Self::default();
        rig.build.take_cost();
        sample.extend(rig, count, held, crank)?;
        Ok(sample)
    }

    /// Runs more.
    pub fn extend(&mut self, rig: &mut Device, count: usize, held: Buttons, crank: Angle) -> Result<()> {
        let (start, sound_before) = (rig.system().clock_ms, rig.build.sound_ms);
        for _ in 0..count {
            rig.frame(held, crank)?;
            self.frames.push(rig.build.take_cost());
        }
        self.sound_ms += rig.build.sound_ms - sound_before;
        self.elapsed_ms += rig.system().clock_ms - start;
        Ok(())
    }

    /// The cost that this percentage of the frames stay within.
    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let mut costs: Vec<f64> = self.frames.iter().map(Cost::ms).collect();
        costs.sort_by(f64::total_cmp);
        costs[(costs.len() * percent).div_ceil(100) - 1]
    }

    /// The share of the processor that sound took, in percent.
    pub fn sound_percent(&self) -> f64 {
        100.0 * self.sound_ms / self.elapsed_ms as f64
    }

    /// The share of the processor that they took, in percent.
    pub fn load_percent(&self) -> f64 {
        100.0 * self.frames.iter().map(Cost::ms).sum::<f64>() / self.elapsed_ms as f64
    }
}

/// A whole turn of the crank.
pub fn turning(rig: &mut Device) -> Result<Sample> {
    Sample::take(rig, 40, Buttons::NONE, Angle::degrees(9))
}

/// Nothing touched, once the camera has come to rest.
pub fn still(rig: &mut Device) -> Result<Sample> {
    rig.wait(600)?;
    Sample::take(rig, 200, Buttons::NONE, Angle::ZERO)
}

/// The same, once the game has slowed down and any chime has died away.
pub fn left_alone(rig: &mut Device, frames: usize) -> Result<Sample> {
    rig.wait(15_000)?;
    Sample::take(rig, frames, Buttons::NONE, Angle::ZERO)
}

/// Holds some buttons for a while, and lets the camera come to rest.
pub fn hold(rig: &mut Device, held: Buttons, frames: usize) -> Result<()> {
    (0..frames).try_for_each(|_| rig.frame(held, Angle::ZERO))?;
    rig.wait(500)
}

/// Holds the d-pad until the camera is at its steepest, or back at about where it began.
pub fn tilt(rig: &mut Device, is_up: bool) -> Result<()> {
    if is_up { hold(rig, Buttons::UP, 60) } else { hold(rig, Buttons::DOWN, 48) }
}

/// The dearest moments of a focus: kindling, stoking, the menu, waking near the end, a change of scene and back,
/// the camera coming to rest, and the turn to rest. The timer must be unlit; it is left resting.
pub fn events(rig: &mut Device) -> Result<Sample> {
    let (mut sample, scene) = (Sample::default(), rig.system().menu[0].1);
    let mut play = |rig: &mut Device, held: Buttons, frames: usize| {
        sample.extend(rig, 1, held, Angle::ZERO)?;
        sample.extend(rig, frames, Buttons::NONE, Angle::ZERO)
    };
    rig.build.take_cost();
    play(rig, Buttons::A, 60)?;
    play(rig, Buttons(Buttons::B.0 | Buttons::RIGHT.0), 60)?;
    play(rig, Buttons::B, 10)?;
    play(rig, Buttons::B, 10)?;
    rig.sleep(1_490_000)?;
    play(rig, Buttons::NONE, 10)?;
    for scene in [(scene + 1) % 2, scene] {
        rig.system_menu(|system| system.menu[0].1 = scene)?;
        play(rig, Buttons::NONE, 10)?;
    }
    play(rig, Buttons::LEFT, 380)?;
    Ok(sample)
}

/// A focus seen in glimpses, in which a campfire collapses. The timer must be unlit.
pub fn collapse(rig: &mut Device) -> Result<Sample> {
    rig.tap(&[Buttons::A])?;
    rig.build.take_cost();
    let mut sample = Sample::default();
    // These leaps are short enough for the wood to be seen falling.
    for _ in 0..42 {
        rig.sleep(35_000)?;
        sample.extend(rig, 16, Buttons::NONE, Angle::ZERO)?;
    }
    Ok(sample)
}

/// A system whose save holds as many days and focuses as one can.
pub fn with_full_history() -> StandIn {
    const DAY_MS: i64 = 86_400_000;
    const HALF_HOUR_MS: i64 = 1_800_000;
    let now = StandIn::default().now();
    StandIn::with_save(|saved| {
        for days_ago in (1..=MAX_DAYS as i64).rev() {
            for round in 0..16 {
                let began = Instant(now.0 - days_ago * DAY_MS + round * HALF_HOUR_MS);
                let focus = Focus {
                    began,
                    utc_offset_s: 3600,
                    focused_s: 1300,
                    away_s: 200,
                    reached_end: true,
                    finished: true,
                    label: Some(1),
                };
                saved.history.add(focus);
            }
        }
    })
}

/// The end of a focus, and all the frames in which it is saved, with the crank turning. The timer must be unlit.
pub fn saving(rig: &mut Device) -> Result<Sample> {
    rig.tap(&[Buttons::A])?;
    rig.wait(4000)?;
    rig.skip(1_494_000)?;
    rig.wait(1800)?;
    Sample::take(rig, 80, Buttons::NONE, Angle::degrees(9))
}
