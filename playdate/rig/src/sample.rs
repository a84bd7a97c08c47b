//! The modelled cost of a stretch of updates.

use crate::Rig;
use crate::arm::Arm;
use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_playdate::Buttons;

/// Any less is only the look to see that the ring needs nothing.
const LEAST_FILLING_MS: f64 = 0.5;

/// One update, with the sound that followed it.
#[derive(Clone, Copy, Debug)]
pub struct Update {
    /// All of its cost.
    pub ms: f64,
    /// The part that went on filling the ring of kept views.
    pub filling_ms: f64,
    /// The time until the next.
    pub period_ms: f64,
}

impl Update {
    /// What its own frame cost.
    pub fn frame_ms(&self) -> f64 {
        self.ms - self.filling_ms
    }
}

/// Some updates.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// In order.
    pub updates: Vec<Update>,
    sound_ms: f64,
}

impl Sample {
    /// Runs `count` updates with these controls.
    pub fn take(rig: &mut Rig<Arm>, count: usize, held: Buttons, crank: Angle) -> Result<Self> {
        let mut sample = Self::default();
        rig.build.take_cost();
        sample.extend(rig, count, held, crank)?;
        Ok(sample)
    }

    /// Runs updates with no input until `ms` have passed.
    pub fn take_for(rig: &mut Rig<Arm>, ms: u64) -> Result<Self> {
        let mut sample = Self::take(rig, 0, Buttons::NONE, Angle::ZERO)?;
        let end = rig.system().clock_ms + ms;
        while rig.system().clock_ms < end {
            sample.extend(rig, 1, Buttons::NONE, Angle::ZERO)?;
        }
        Ok(sample)
    }

    /// Runs more.
    pub fn extend(&mut self, rig: &mut Rig<Arm>, count: usize, held: Buttons, crank: Angle) -> Result<()> {
        let sound_before = rig.build.sound_ms;
        for _ in 0..count {
            rig.frame(held, crank)?;
            let filling_ms = rig.build.filling_ms;
            self.updates.push(Update {
                ms: rig.build.take_cost().ms(),
                filling_ms: if filling_ms > LEAST_FILLING_MS { filling_ms } else { 0.0 },
                period_ms: f64::from(1000 / u32::from(rig.system().refresh_rate)),
            });
        }
        self.sound_ms += rig.build.sound_ms - sound_before;
        Ok(())
    }

    /// The cost that this percentage of the frames stay within. Time spent on the ring afterward is no part of a frame.
    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let mut costs: Vec<f64> = self.updates.iter().map(Update::frame_ms).collect();
        costs.sort_by(f64::total_cmp);
        costs[(costs.len() * percent).div_ceil(100) - 1]
    }

    fn filling(&self) -> impl Iterator<Item = &Update> {
        self.updates.iter().filter(|update| update.filling_ms > 0.0)
    }

    /// Of the updates that filled the ring, the most that one took of its period, in percent.
    pub fn worst_filling_percent(&self) -> f64 {
        self.filling().map(|update| 100.0 * update.ms / update.period_ms).fold(0.0, f64::max)
    }

    /// The most that one spent on that.
    pub fn most_filling_ms(&self) -> f64 {
        self.filling().map(|update| update.filling_ms).fold(0.0, f64::max)
    }

    fn percent(&self, ms: f64) -> f64 {
        100.0 * ms / self.updates.iter().map(|update| update.period_ms).sum::<f64>()
    }

    /// The share of the processor that sound took, in percent.
    pub fn sound_percent(&self) -> f64 {
        self.percent(self.sound_ms)
    }

    /// The share that the frames took, sound included.
    pub fn frames_percent(&self) -> f64 {
        self.percent(self.updates.iter().map(Update::frame_ms).sum())
    }

    /// The share that everything took.
    pub fn load_percent(&self) -> f64 {
        self.percent(self.updates.iter().map(|update| update.ms).sum())
    }
}
