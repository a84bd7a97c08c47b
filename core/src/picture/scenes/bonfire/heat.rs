//! The heat in the blade, which tells the time: it climbs from the ash to the guard in a focus, and sinks in a rest.

use super::materials::{BLADE, COLD_BLADE};
use super::ramps::HEAT;
use crate::num::Fx;
use crate::picture::light::Materials;
use crate::picture::light::finish::{Finish, bands};
use crate::picture::scenes::{Moment, Mood};

/// How high it stands in a fire that has no end to climb toward.
const ENDLESS: Fx = fx!(0.45);

const fn glowing(levels: [u8; 4]) -> Finish {
    Finish::Lit([bands(HEAT, levels); 4])
}

/// A length of the blade passes through these as the heat comes.
const WARMING: [Finish; 3] = [COLD_BLADE, glowing([1, 2, 3, 3]), glowing([4, 4, 5, 6])];
/// In a rest it is duller.
const COOLING: [Finish; 3] = [COLD_BLADE, glowing([1, 2, 2, 3]), glowing([3, 4, 4, 5])];

/// The share of the blade that is hot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heat(Fx);

impl Heat {
    pub const FULL: Self = Self(Fx::ONE);

    /// What it is at this moment. A rest never adds to it, so one after a focus that was cut short begins low.
    pub fn at(self, moment: &Moment) -> Self {
        Self(match moment.mood {
            Mood::Cold => Fx::ZERO,
            Mood::Burning if moment.is_endless => ENDLESS,
            Mood::Burning => moment.progress,
            Mood::Embers => self.0.min(Fx::ONE - moment.progress),
        })
    }

    /// How far each length of the blade has warmed, from the ash up.
    fn stages(self) -> impl Iterator<Item = usize> {
        let halves = (self.0 * (2 * BLADE.len() as i32)).ceil().to_num::<usize>();
        (0..BLADE.len()).map(move |length| halves.saturating_sub(2 * length).min(2))
    }

    #[inline(never)]
    pub fn show(self, mood: Mood, materials: &mut Materials) {
        let looks = if mood == Mood::Burning { &WARMING } else { &COOLING };
        for (material, stage) in BLADE.into_iter().zip(self.stages()) {
            materials.set(material, looks[stage]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heat_climbs_from_the_ash_to_the_guard() {
        assert!(Heat(Fx::ZERO).stages().all(|stage| stage == 0));
        assert!(Heat(fx!(0.5)).stages().eq([2, 2, 2, 2, 1, 0, 0, 0, 0]));
        assert!(Heat::FULL.stages().all(|stage| stage == 2));
    }
}
