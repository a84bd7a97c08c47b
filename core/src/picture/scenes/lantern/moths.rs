//! Moths, which circle the lantern while it burns.

use crate::noise::wander;
use crate::num::{Angle, Fx, Vec3, approach};
use crate::picture::camera::View;
use crate::picture::ink::{Ink, Ramp};
use crate::picture::raster::{Kept, Nearness};
use crate::picture::scenes::{Moment, Mood};
use crate::picture::screen::{Screen, stroke};
use crate::time::Millis;

const ARRIVALS_PER_S: Fx = fx!(0.6);
const DEPARTURES_PER_S: Fx = fx!(2);
const WINGBEAT: Millis = Millis(150);

/// A moth with its wings up and with them down: a row of bits for each row of pixels, with the low bit at the left.
type Frames = [&'static [u8]; 2];
const LARGE: Frames = [&[0b110_0011, 0b111_0111, 0b011_1110, 0b001_0100], &[0, 0, 0b111_1111, 0b011_0110]];
const MEDIUM: Frames = [&[0b11011, 0b01110, 0b00100], &[0, 0b01110, 0b11011]];
const SMALL: Frames = [&[0b101, 0b010], &[0, 0b111]];
const SPECK: Frames = [&[1], &[1]];

pub struct Moths {
    /// How many there are. The fraction is one that is on its way in or out.
    count: Fx,
    clock_ms: u32,
    is_fluttering: bool,
}

fn wanted(moment: &Moment) -> Fx {
    match moment.mood {
        _ if moment.paused || !moment.has_scenery => Fx::ZERO,
        Mood::Cold => Fx::ZERO,
        Mood::Burning => fx!(4),
        Mood::Embers => fx!(1),
    }
}

impl Moths {
    pub const NONE: Self = Self { count: Fx::ZERO, clock_ms: 0, is_fluttering: false };

    pub fn gathered(moment: &Moment) -> Self {
        Self { count: wanted(moment), ..Self::NONE }
    }

    /// They fly by the fire's own clock, so that a film of them loops when that does.
    pub fn step(&mut self, dt: Millis, clock_ms: u32, moment: &Moment) {
        let wanted = wanted(moment);
        let pace = if wanted > self.count { ARRIVALS_PER_S } else { DEPARTURES_PER_S };
        self.count = approach(self.count, wanted, pace * dt.min(Millis(1000)).seconds());
        self.clock_ms = clock_ms;
        self.is_fluttering = !moment.options.reduce_flashing;
    }

    pub fn are_gone(&self) -> bool {
        self.count == 0
    }

    /// Where one is, from the light. `away` is 1 as it comes out of the dark, and 0 once it has arrived.
    #[inline(never)]
    fn place(&self, moth: u32, away: Fx) -> Vec3 {
        let stray = |period: u32, strand: u32| wander(self.clock_ms, Millis(period), 64 + 4 * moth + strand);
        // They keep apart, dawdling and hurrying, and every other one goes the other way.
        let flown = self.clock_ms.wrapping_mul(7).wrapping_add(moth * 16_000) as u16;
        let bearing = Angle(if moth.is_multiple_of(2) { flown.into() } else { -i32::from(flown) });
        let radius = fx!(0.95) + stray(1700, 0) * fx!(0.14) + away;
        let height = stray(2300, 1) * fx!(0.55) + stray(370, 2) * fx!(0.05) + away / 2;
        Vec3::around(bearing + Angle::turns(stray(1900, 3) / 14), radius, height)
    }

    #[inline(never)]
    pub fn paint(&self, light: Vec3, view: &View, kept: &Kept, screen: &mut impl Screen) {
        let unit_px = view.unit_px.to_num::<i32>();
        let (frames, width) = match unit_px {
            ..20 => (SPECK, 1),
            20..30 => (SMALL, 3),
            30..44 => (MEDIUM, 5),
            _ => (LARGE, 7),
        };
        let scale = 1 + unit_px / 130;
        for moth in 0..self.count.ceil().to_num::<u32>() {
            let away = (Fx::from_num(moth + 1) - self.count).max(Fx::ZERO);
            let seen = view.see(light + self.place(moth, away));
            let (x, y) = view.pixel(&seen);
            let (x, y) = (x.to_num::<i32>(), y.to_num::<i32>());
            if kept.standing(x, y) > Nearness::new(seen.nearness) {
                continue;
            }
            // Beyond the lantern, it is the lit side of a moth that shows.
            let level = if seen.nearness < 0 { 7 } else { 6 };
            let ink = Ink::new(Ramp::Bone, level).dimmed((away * 5).to_num());
            let beat = if self.is_fluttering { self.clock_ms / WINGBEAT.0 + moth } else { 0 };
            let rows = frames[beat as usize % 2];
            for down in 0..rows.len() as i32 * scale {
                for across in (0..width).filter(|across| rows[(down / scale) as usize] >> across & 1 == 1) {
                    let left = x + (across - width / 2) * scale;
                    stroke(screen, view.stage.size, left..left + scale, y + down, ink);
                }
            }
        }
    }
}
