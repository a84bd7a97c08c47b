//! The situations whose cost is reported and guarded.

use crate::arm::{Arm, LOAD_ADDRESSES};
use crate::sample::Sample;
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

/// A whole turn of the crank.
pub fn turning(rig: &mut Device) -> Result<Sample> {
    Sample::take(rig, 40, Buttons::NONE, Angle::degrees(9))
}

/// Nothing touched, once the camera has come to rest.
pub fn still(rig: &mut Device) -> Result<Sample> {
    rig.wait(600)?;
    Sample::take(rig, 100, Buttons::NONE, Angle::ZERO)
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

/// Where the camera can be put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Where it starts, at a tilt of 17°.
    Home,
    /// At 0°.
    Level,
    /// At 70°.
    Above,
    /// At the closest zoom.
    Closest,
    /// Both of those.
    ClosestFromAbove,
}

impl Place {
    /// Every one.
    pub const ALL: [Self; 5] = [Self::Home, Self::Level, Self::Above, Self::Closest, Self::ClosestFromAbove];

    /// Takes the camera there from home.
    pub fn go(self, rig: &mut Device) -> Result<()> {
        if self == Self::Level {
            hold(rig, Buttons::DOWN, 20)?;
        }
        if matches!(self, Self::Above | Self::ClosestFromAbove) {
            hold(rig, Buttons::UP, 52)?;
        }
        if matches!(self, Self::Closest | Self::ClosestFromAbove) {
            hold(rig, Buttons(Buttons::B.0 | Buttons::UP.0), 36)?;
        }
        Ok(())
    }
}

/// What each kind of frame costs from one place.
pub struct ViewCosts {
    /// A whole turn, straight after a change of scene.
    pub afresh: Sample,
    /// The rest of the 15 seconds after that change.
    pub waiting: Sample,
    /// A whole turn then.
    pub turning: Sample,
    /// The camera still.
    pub still: Sample,
}

/// Measures them, seven minutes into a focus.
pub fn view(scene: SceneId, place: Place) -> Result<(Device, ViewCosts)> {
    const RING_READY_MS: u64 = 15_000;
    let mut rig = launch(scene)?;
    rig.tap(&[Buttons::A])?;
    rig.skip(400_000)?;
    rig.wait(3600)?;
    place.go(&mut rig)?;
    // Whatever has been kept by now is lost with the change of scene and back.
    for index in [SceneId::Life, scene] {
        rig.system_menu(|system| system.menu[0].1 = index as u8)?;
        rig.wait(1)?;
    }
    let changed_ms = rig.system().clock_ms;
    let afresh = turning(&mut rig)?;
    let left_ms = changed_ms + RING_READY_MS - rig.system().clock_ms;
    let waiting = Sample::take_for(&mut rig, left_ms)?;
    let turning = turning(&mut rig)?;
    let still = still(&mut rig)?;
    Ok((rig, ViewCosts { afresh, waiting, turning, still }))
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
