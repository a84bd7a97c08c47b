//! How each ink looks in a scene, in colour and in 1 bit. Frontends build their tables from this.

use crate::picture::ink::Ink;
use crate::picture::ink::Ramp::{self, *};

/// Declares the ramps that a scene brings: a constant for each of its `own`, and `PALETTE`. It may also give
/// `shared` ramps another look. Each has colours and then 1-bit patterns, as in `assets`. Too many fail the build.
macro_rules! ramps {
    (
        own { $($(#[$about:meta])* $name:ident = $colours:expr, $whiteness:expr;)* }
        $(shared { $($shared:ident = $shared_colours:expr, $shared_whiteness:expr;)* })?
    ) => {
        ramps!(@number 0, $($(#[$about])* $name)*);

        pub static PALETTE: $crate::picture::palette::Palette = $crate::picture::palette::Palette::SHARED
            $(.with($name, $colours, $whiteness))*
            $($(.with($crate::picture::ink::Ramp::$shared, $shared_colours, $shared_whiteness))*)?;
    };
    (@number $index:expr,) => {};
    (@number $index:expr, $(#[$about:meta])* $name:ident $($rest:tt)*) => {
        $(#[$about])*
        pub const $name: $crate::picture::ink::Ramp = $crate::picture::ink::Ramp::own($index);
        ramps!(@number $index + 1, $($rest)*);
    };
}

/// The look of every ink.
#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    colours: [u32; 256],
    whiteness: [u8; 256],
}

impl Palette {
    /// That of a scene which brings no ramps.
    pub const SHARED: Self = Self {
        colours: Ink::table(&include!("../../../assets/ramps.rs")),
        whiteness: Ink::table(&include!("../../../assets/dither.rs")),
    };

    /// The same, with this look for a ramp. Flames, particles and text are dithered alike in every scene,
    /// so their ramps can only change colour.
    pub const fn with(mut self, ramp: Ramp, colours: [u32; Ink::LEVELS], whiteness: [u8; Ink::LEVELS]) -> Self {
        let is_drawn_over = matches!(ramp, Night | Flame | Ember | Smoke | Gold | Text);
        let mut level = 0;
        while level < Ink::LEVELS {
            let ink = Ink::new(ramp, level as u8).0 as usize;
            assert!(!is_drawn_over || self.whiteness[ink] == whiteness[level], "this ramp must keep its patterns");
            self.colours[ink] = colours[level];
            self.whiteness[ink] = whiteness[level];
            level += 1;
        }
        self
    }

    /// The colour of each level of a ramp.
    pub const fn colours_of(&self, ramp: Ramp) -> [u32; Ink::LEVELS] {
        self.colours.as_chunks().0[ramp as usize]
    }

    /// A ramp's patterns, for a scene that only changes its colours.
    pub const fn patterns(&self, ramp: Ramp) -> [u8; Ink::LEVELS] {
        self.whiteness.as_chunks().0[ramp as usize]
    }

    /// An ink's colour, as 0xRRGGBB.
    pub const fn colour(&self, ink: Ink) -> u32 {
        self.colours[ink.0 as usize]
    }

    /// How white an ink is in 1 bit, in sixteenths.
    pub const fn whiteness(&self, ink: Ink) -> u8 {
        self.whiteness[ink.0 as usize]
    }
}
