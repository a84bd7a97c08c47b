//! What a pixel is: a ramp, and a level on it. Each frontend has a table that turns ink into its own kind of mark.

/// A family of tones that runs from dark to light.
///
/// The ground and what lies on it have a ramp for each light that they are seen in: the moon, embers,
/// the fire, and the fire as it flares. That is how firelight flickers without a frontend knowing.
/// The last few are each scene's own: see [`Palette`](crate::picture::palette::Palette).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "assets/ramps.rs shows each shared one")]
pub enum Ramp {
    Night,
    Flame,
    Ember,
    Coals,
    Smoke,
    Gold,
    Text,
    MoonFloor,
    DuskFloor,
    Floor,
    FlareFloor,
    MoonAsh,
    DuskAsh,
    Ash,
    FlareAsh,
    MoonBone,
    DuskBone,
    Bone,
    FlareBone,
    MoonIron,
    Iron,
    HotIron,
    Own0,
    Own1,
    Own2,
    Own3,
    Own4,
    Own5,
    Own6,
    Own7,
    Own8,
}

impl Ramp {
    /// One of the ramps whose look is up to the scene that is showing.
    pub const fn own(index: usize) -> Self {
        use Ramp::*;
        const OWN: [Ramp; 9] = [Own0, Own1, Own2, Own3, Own4, Own5, Own6, Own7, Own8];
        const { assert!(Ink::new(OWN[OWN.len() - 1], 7).0 < Ink::CLEAR.0 && (Own8 as usize) < 256 / Ink::LEVELS) };
        assert!(index < OWN.len(), "a scene has too many ramps");
        OWN[index]
    }
}

/// One pixel's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ink(pub u8);

impl Ink {
    /// Levels on each ramp. Level 0 is its darkest, and draws outlines.
    pub const LEVELS: usize = 8;
    /// The empty night.
    pub const SKY: Self = Self::new(Ramp::Night, 0);
    /// The edge of something bright against the dark.
    pub const OUTLINE: Self = Self::new(Ramp::Night, 1);
    /// The edge of something dark against the dark. In colour it is an outline; 1 bit draws it white.
    pub const RIM: Self = Self::new(Ramp::Night, 2);

    /// Not a pixel's value: a run of it leaves what was there.
    pub const CLEAR: Self = Self(u8::MAX);

    /// A level on a ramp.
    pub const fn new(ramp: Ramp, level: u8) -> Self {
        Self((ramp as u8) << 3 | level & 7)
    }

    /// How far up its ramp it is.
    pub const fn level(self) -> u8 {
        self.0 & 7
    }

    /// The same ramp, this many levels darker.
    pub const fn dimmed(self, levels: u8) -> Self {
        if self.0 == Self::CLEAR.0 { self } else { Self(self.0 & !7 | self.level().saturating_sub(levels)) }
    }

    /// Builds a table with an entry for every ink from a list of ramps. Inks not listed look like the first.
    pub const fn table<T: Copy>(ramps: &[(Ramp, [T; Self::LEVELS])]) -> [T; 256] {
        let mut table = [ramps[0].1[0]; 256];
        let mut index = 0;
        while index < ramps.len() * Self::LEVELS {
            let ((ramp, entries), level) = (&ramps[index / Self::LEVELS], index % Self::LEVELS);
            table[Self::new(*ramp, level as u8).0 as usize] = entries[level];
            index += 1;
        }
        table
    }
}
