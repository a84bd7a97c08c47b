//! What the rasterizer knows of a pixel: what is there, and how squarely it faces the light.
//!
//! | Byte | Surface |
//! |---|---|
//! | 0 to 2 | Nothing, an outline, a rim |
//! | 8 to 15 | The floor, at 8 levels |
//! | 16 to 47 | 8 pale materials, in 4 bands each |
//! | 48 to 127 | 20 dark materials |
//! | 128 to 143 | The mound: ash at 8 levels, 7 kinds of ember, and its bare edge |

/// What a solid is made of. It is a place in its scene's table, which says how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material(u8);

impl Material {
    /// The bands of light on a solid.
    pub const BANDS: usize = 4;
    /// How many pale materials a scene can have.
    pub const MAX_PALE: usize = 8;
    /// How many dark ones.
    pub const MAX_DARK: usize = 20;
    /// The bits that a material's [number](Self::number) takes.
    pub const BITS: u32 = 5;
    /// For a shadow, which is made of nothing.
    pub const NONE: Self = Self(0);

    const FIRST_PALE: usize = 4;
    const FIRST_DARK: usize = Self::FIRST_PALE + Self::MAX_PALE;

    /// One of the materials that stand out against the night, and get a dark outline.
    pub const fn pale(index: usize) -> Self {
        assert!(index < Self::MAX_PALE, "a scene has too many pale materials");
        Self((Self::FIRST_PALE + index) as u8)
    }

    /// One of those that would be lost against the night in 1 bit, and get a rim.
    pub const fn dark(index: usize) -> Self {
        assert!(index < Self::MAX_DARK, "a scene has too many dark materials");
        Self((Self::FIRST_DARK + index) as u8)
    }

    /// For packing it with other things.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// For unpacking it.
    pub const fn from_number(number: u8) -> Self {
        Self(number)
    }

    /// What is drawn round it.
    pub const fn edge(self) -> Surface {
        if self.0 >= Self::FIRST_DARK as u8 { Surface::RIM } else { Surface::OUTLINE }
    }

    /// Its surface in a band of light, from 0 to 3.
    pub const fn surface(self, band: u8) -> Surface {
        Surface(self.0 * Self::BANDS as u8 + band)
    }
}

const _: () = {
    let last = Material::dark(Material::MAX_DARK - 1);
    assert!(last.0 >> Material::BITS == 0);
    assert!(last.surface(Material::BANDS as u8 - 1).is_solid());
    assert!(Surface::floor(Surface::LEVELS - 1).0 < Material::pale(0).surface(0).0);
};

/// The low byte of a pixel in the G-buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface(pub u8);

impl Surface {
    /// The levels of light on the floor and on ash.
    pub const LEVELS: u8 = 8;
    /// Set in the mound's surfaces, and no others.
    pub const MOUND_BIT: u8 = 0x80;
    /// Surfaces are numbered below this.
    pub const COUNT: usize = Self::BARE.index() + 1;

    /// The ground or the sky shows through.
    pub const NOTHING: Self = Self(0);
    /// The edge of a pale solid.
    pub const OUTLINE: Self = Self(1);
    /// The edge of a dark solid.
    pub const RIM: Self = Self(2);
    /// The mound's ragged edge, where the floor shows.
    pub const BARE: Self = Self::ember(7);

    pub const fn floor(level: u8) -> Self {
        Self(Self::LEVELS + level)
    }

    pub const fn ash(level: u8) -> Self {
        Self(Self::MOUND_BIT + level)
    }

    /// What glows in the mound. Kind 0 is dead, 1 to 3 are dull and 4 to 6 bright; the three of each pulse out of step.
    pub const fn ember(kind: u8) -> Self {
        Self::ash(Self::LEVELS + kind)
    }

    /// Its place in a table.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether it is an outline or a rim.
    pub const fn is_edge(self) -> bool {
        matches!(self, Self::OUTLINE | Self::RIM)
    }

    /// Whether it is of a material. Only these take markings.
    pub const fn is_solid(self) -> bool {
        // The mound's bit is the sign.
        self.0 as i8 >= Material::pale(0).surface(0).0 as i8
    }

    /// Whether it is ash that is light enough for a shadow to show on it.
    pub const fn is_light_ash(self) -> bool {
        const DIMMEST: u8 = 3;
        self.0.wrapping_sub(Self::ash(DIMMEST).0) < Self::LEVELS - DIMMEST
    }

    /// A solid's band of light.
    pub const fn band(self) -> u8 {
        self.0 % Material::BANDS as u8
    }
}
