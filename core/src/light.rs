//! From surfaces to ink. The rasterizer works out how squarely each pixel faces the light, and keeps that
//! while the camera is still. How strong the light is changes every frame, and only this small table knows.

use crate::ink::{Ink, Ramp};
use crate::noise::wander;
use crate::num::Fx;
use crate::time::Millis;
use core::ops::Range;

macro_rules! materials {
    ($($(#[$about:meta])* $name:ident $(= $number:literal)?,)*) => {
        /// What a thing is made of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Material { $($(#[$about])* $name $(= $number)?,)* }

        const MATERIALS: &[Material] = &[$(Material::$name,)*];
    };
}

materials! {
    /// Level 0 is nothing at all; the rest are outlines.
    Night,
    Floor,
    Bone,
    /// Bone that stands in the flames, and is dark against them.
    CharredBone,
    /// The inside of a skull.
    Socket,
    /// The cut end of a log.
    Heartwood,
    /// A split in charred wood, through which the heat shows.
    Crack,
    // The solids from here on are dark, and get a rim.
    Coal,
    Stone,
    Bark,
    /// A raised plate of bark.
    Plate,
    Iron,
    /// Iron that a fire turns dull red.
    WarmIron,
    /// Iron that a fire turns bright red.
    HotIron,
    /// The mound. Only its surfaces have the top bit set.
    Ash = 16,
    /// Glows in the mound. Levels 1 to 3 are dull and 4 to 6 bright; the three of each pulse out of step.
    /// Level 7 is the mound's ragged edge, where the floor shows.
    Ember,
}

impl Material {
    /// A material and a level of light, in a byte.
    pub const fn surface(self, level: u8) -> u8 {
        (self as u8) << 3 | level
    }

    /// The levels that it can have. Solids have four bands.
    fn levels(self) -> Range<u8> {
        if matches!(self, Self::Night | Self::Floor | Self::Ash | Self::Ember) { 0..Ink::LEVELS as u8 } else { 1..5 }
    }
}

/// The ink of every surface.
pub type Inks = [Ink; 256];

/// Surfaces from here up would be lost against the night in 1 bit.
pub const FIRST_DARK_SURFACE: u8 = Material::Coal.surface(0);

/// Surfaces are numbered below this.
pub const SURFACES: usize = BARE as usize + 1;
/// Where the mound has no ash.
pub const BARE: u8 = Material::Ember.surface(7);

/// How strongly the fire lights its surroundings: 0 under the moon alone, 1 in a steady blaze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glow {
    pub steady: Fx,
    /// Added to `steady`; it is 0 for people who asked for less flashing.
    pub flicker: Fx,
    /// Drives the pulse of the embers.
    pub clock_ms: u32,
    /// The ramp for bark.
    pub bark: Ramp,
}

/// The light that a surface is seen in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tone {
    Moon,
    Dusk,
    Fire,
    Flare,
}

impl Glow {
    /// Whether the fire, not the moon, casts the shadows.
    pub fn is_lit(&self) -> bool {
        self.steady > fx!(0.1)
    }

    /// What faces the fire answers to it first, so a change of light spreads outward from the hearth.
    fn tone(&self, level: u8) -> Tone {
        let felt = self.steady + self.flicker + fx!(0.04) * i32::from(level);
        match felt {
            _ if !self.is_lit() => Tone::Moon,
            _ if felt < fx!(0.72) => Tone::Dusk,
            _ if felt < fx!(1.24) => Tone::Fire,
            _ => Tone::Flare,
        }
    }

    fn ink(&self, material: Material, level: u8, pulses: &[Fx; 3]) -> Ink {
        use Ramp::*;
        let tone = self.tone(level);
        let lit = |ramps: [Ramp; 4], level: u8| Ink::new(ramps[tone as usize], level);
        let ash = [MoonAsh, DuskAsh, Ash, FlareAsh];
        let band = |levels: [u8; 4]| levels[usize::from(level.wrapping_sub(1)) & 3];
        match (material, tone) {
            _ if [Material::Night.surface(0), BARE].contains(&material.surface(level)) => Ink::CLEAR,
            (Material::Night, _) => Ink::new(Night, level),
            (Material::Floor, _) => lit([MoonFloor, DuskFloor, Floor, FlareFloor], level),
            (Material::Ash, _) => lit(ash, level),
            (Material::Bone, _) => lit([MoonBone, DuskBone, Bone, FlareBone], band([3, 5, 6, 7])),
            (Material::CharredBone, Tone::Moon) => Ink::new(MoonBone, band([3, 4, 5, 6])),
            (Material::CharredBone, _) => lit(ash, band([1, 2, 3, 5])),
            (Material::Socket, _) => Ink::OUTLINE,
            (Material::Coal, _) => lit(ash, band([1, 1, 2, 4])),
            (Material::Stone, Tone::Moon | Tone::Dusk) => lit(ash, band([2, 3, 5, 7])),
            (Material::Stone, _) => Ink::new(Stone, band([3, 4, 5, 6 + u8::from(tone == Tone::Flare)])),
            (Material::Heartwood, Tone::Moon) => Ink::new(MoonBone, band([5, 5, 6, 6])),
            (Material::Heartwood, _) => {
                Ink::new(Heartwood, band([4, 5, 6, 7]).saturating_sub(u8::from(tone == Tone::Dusk)))
            }
            (Material::Bark, Tone::Moon) if self.bark == Birch => Ink::new(MoonBone, band([3, 5, 6, 7])),
            (Material::Bark, Tone::Moon) => Ink::new(MoonIron, band([1, 2, 4, 5])),
            (Material::Plate, Tone::Moon) => Ink::new(MoonIron, band([3, 4, 5, 6])),
            (Material::Bark, _) => Ink::new(self.bark, band([2, 3, 4, 4 + u8::from(self.bark == Birch) * 2])),
            (Material::Plate, _) => Ink::new(self.bark, band([4, 5, 6, 7])),
            (Material::Crack, _) if tone > Tone::Moon => {
                let heat = fx!(5.4) + self.steady.min(Fx::ONE) * fx!(1.7) + pulses[usize::from(level % 3)];
                Ink::new(Ember, heat.to_num::<i32>().clamp(1, 7) as u8)
            }
            (Material::Ember | Material::Crack, Tone::Moon) => lit(ash, 1),
            (Material::Ember, _) if level == 0 => Ink::new(Ember, 0),
            (Material::Ember | Material::Crack, _) => {
                let base = if level > 3 { fx!(4.3) } else { fx!(2.3) };
                let heat = base + self.steady.min(Fx::ONE) * 2 + pulses[usize::from(level % 3)];
                Ink::new(if self.steady < fx!(0.6) { Ember } else { Coals }, heat.to_num::<i32>().clamp(1, 7) as u8)
            }
            (_, Tone::Moon) => Ink::new(MoonIron, band([1, 3, 5, 7])),
            (Material::Iron | Material::WarmIron, Tone::Dusk) => Ink::new(Iron, band([1, 2, 4, 5])),
            (Material::Iron, _) => Ink::new(Iron, band([1, 3, 5, 7])),
            (Material::WarmIron, _) | (Material::HotIron, Tone::Dusk) => Ink::new(HotIron, band([1, 2, 3, 5])),
            (Material::HotIron, _) => Ink::new(HotIron, band([2, 3, 4, 6])),
        }
    }

    /// Sets the ink of every surface.
    #[inline(never)]
    pub fn fill(&self, table: &mut Inks) {
        let pulses = [0, 1, 2].map(|strand| wander(self.clock_ms, Millis(900), 40 + strand) * fx!(1.1));
        for &material in MATERIALS {
            for level in material.levels() {
                table[usize::from(material.surface(level))] = self.ink(material, level, &pulses);
            }
        }
    }
}
