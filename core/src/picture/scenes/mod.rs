//! The scenes. To add one, give it a folder with a type that implements `Fire` or `Scene`, and name it here:
//! a `mod` line, and a row in `scenes!` below.

mod bonfire;
mod campfire;
mod doomfire;
mod hearth;
mod heat;
mod lantern;
mod life;
mod options;
mod sky;
mod steering;
mod torus;

pub use options::{SceneOptions, Species, Stack};
pub(crate) use steering::Steering;

use crate::num::{Angle, Fx};
use crate::picture::camera::View;
use crate::picture::memory::Memory;
use crate::picture::palette::Palette;
use crate::picture::screen::Screen;
use crate::picture::shade::Shade;
use crate::settings::Choice;
use crate::sound::Sound;
use crate::time::Millis;
use core::ffi::CStr;
use hearth::{Fire, Hearth};

/// What the timer wants of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    /// Unlit.
    Cold,
    /// A focus, or an endless fire.
    Burning,
    /// A rest.
    Embers,
}

/// All that a scene is told about the timer and the settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub mood: Mood,
    /// A paused scene must come to rest.
    pub paused: bool,
    /// It burns with no deadline, so `spent` and `progress` stay at zero.
    pub is_endless: bool,
    /// How long the phase has run.
    pub spent: Millis,
    /// How far through it is, from 0 to 1.
    pub progress: Fx,
    /// How near the day's goal is, from 0 to 1, or with no goal the end of the set. The sky follows it.
    pub day: Fx,
    /// Whether to show the place round the fire: it is wanted, and the picture is large enough.
    pub has_scenery: bool,
    /// A seed that is the same whenever the scene is entered.
    pub lasting_seed: u32,
    pub options: SceneOptions,
}

/// Something that happens once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Kindle,
    Stoke,
    Gust,
    /// The last focus of a set has just been finished.
    SetFinished,
    /// So has the one that meets the day's goal.
    GoalMet,
    /// The arrows or the d-pad.
    Steer(Steering),
    Crank(Angle),
    /// The pointer is down on this pixel.
    Touch(u16, u16),
}

/// Once round a film that loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lap {
    pub seed: u32,
    pub length: Millis,
}

/// A scene that paints itself. Besides these, it has a `const fn new()`, so that it is never built on the stack.
pub(crate) trait Scene {
    /// How its inks look. A scene with ramps of its own declares them with `ramps!`.
    const PALETTE: &Palette = &Palette::SHARED;

    /// Takes the stage, looking as if it had been there all along.
    fn enter(&mut self, seed: u32, moment: &Moment);
    /// Begins a lap with no jump in the picture. After a few laps that are alike, each must show the same as the last.
    fn begin_lap(&mut self, lap: Lap, moment: &Moment);
    /// Says whether it had a use for the cue. Steering that a scene has no use for moves the camera.
    fn cue(&mut self, cue: Cue) -> bool;
    fn step(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound);
    /// Whether the next step would change nothing.
    fn is_still(&self) -> bool;
    /// Whether it ignores the camera and may fill the picture, so that the clock needs a backing.
    fn is_flat(&self) -> bool {
        false
    }
    /// Says that `memory.store` no longer holds what the scene left there.
    fn forget(&mut self) {}
    /// Paints every pixel. What it leaves in `memory.store` is still there next frame.
    fn paint_geometry(&mut self, view: &View, shade: &Shade, memory: &mut Memory, screen: &mut impl Screen);
    /// Paints flames and sparks over that, if it has any.
    fn paint_fire(&self, _view: &View, _shade: &Shade, _store: &[u16], _screen: &mut impl Screen) {}
}

macro_rules! scenes {
    (
        fires { $($fire_module:ident::$fire:ident,)* }
        others { $($module:ident::$scene:ident,)* }
    ) => {
        /// One of the scenes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::VariantNames)]
        #[strum(serialize_all = "lowercase")]
        pub enum SceneId {
            $(#[doc = stringify!($fire_module)] $fire,)*
            $(#[doc = stringify!($module)] $scene,)*
        }

        impl SceneId {
            /// Their names, as C strings.
            pub const C_NAMES: &[&CStr] = &[
                $(c_string(concat!(stringify!($fire_module), "\0")),)*
                $(c_string(concat!(stringify!($module), "\0")),)*
            ];

            /// How inks look while it is showing.
            pub const fn palette(self) -> &'static Palette {
                match self {
                    $(Self::$fire => $fire_module::$fire::PALETTE,)*
                    $(Self::$scene => $module::$scene::PALETTE,)*
                }
            }

            /// The 3D fires.
            pub const FIRES: &[Self] = &[$(Self::$fire,)*];
        }

        /// Every scene, side by side: replacing one with another would build it on the stack.
        pub(crate) struct Scenes {
            current: SceneId,
            /// Lent to whichever fire is showing.
            hearth: Hearth,
            $($fire_module: $fire_module::$fire,)*
            $($module: $module::$scene,)*
        }

        impl Scenes {
            pub const fn new() -> Self {
                Self {
                    current: SceneId::ALL[0],
                    hearth: Hearth::new(),
                    $($fire_module: $fire_module::$fire::new(),)*
                    $($module: $module::$scene::new(),)*
                }
            }
        }

        /// Matches the current scene to the first arm if it is a fire, and otherwise to the second.
        macro_rules! match_current {
            ($scenes:ident, $as_fire:pat => $for_fire:expr, $as_other:pat => $for_other:expr) => {
                match $scenes.current {
                    $(SceneId::$fire => match $scenes.$fire_module { $as_fire => $for_fire },)*
                    $(SceneId::$scene => match $scenes.$module { $as_other => $for_other },)*
                }
            };
        }
    };
}

scenes! {
    fires {
        bonfire::Bonfire,
        campfire::Campfire,
        lantern::Lantern,
    }
    others {
        torus::Torus,
        doomfire::Doomfire,
        life::Life,
    }
}

impl Choice for SceneId {}

const fn c_string(text: &str) -> &CStr {
    match CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(string) => string,
        Err(_) => panic!("a name must end in its only zero"),
    }
}

impl Scenes {
    pub fn current(&self) -> SceneId {
        self.current
    }

    /// The hearth, while a fire is showing.
    pub fn hearth(&mut self) -> Option<&mut Hearth> {
        match_current!(self, _ => Some(&mut self.hearth), _ => None)
    }

    pub fn enter(&mut self, scene: SceneId, seed: u32, moment: &Moment) {
        self.current = scene;
        self.hearth.sweep(seed, moment);
        match_current!(self,
            ref mut fire => fire.enter(&mut self.hearth, seed, moment),
            ref mut scene => scene.enter(seed, moment)
        );
    }

    /// Out of line, so that only a film pays for the stack that it takes.
    #[inline(never)]
    pub fn begin_lap(&mut self, lap: Lap, moment: &Moment) {
        match_current!(self,
            ref mut fire => self.hearth.replay(lap, moment, |hearth| fire.enter(hearth, lap.seed, moment)),
            ref mut scene => scene.begin_lap(lap, moment)
        );
    }

    pub fn cue(&mut self, cue: Cue) -> bool {
        match_current!(self,
            ref mut fire => fire.cue(&mut self.hearth, cue),
            ref mut scene => scene.cue(cue)
        )
    }

    pub fn step(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound) {
        match_current!(self,
            ref mut fire => fire.step(&mut self.hearth, dt, moment, view, sound),
            ref mut scene => scene.step(dt, moment, view, sound)
        );
    }

    pub fn has_caught_up(&self) -> bool {
        match_current!(self, ref fire => fire.has_caught_up(), _ => false)
    }

    pub fn is_flat(&self) -> bool {
        match_current!(self, _ => false, ref scene => scene.is_flat())
    }

    pub fn forget(&mut self) {
        match_current!(self, _ => self.hearth.forget(), ref mut scene => scene.forget());
    }

    pub fn is_still(&self) -> bool {
        match_current!(self,
            ref fire => fire.is_at_rest() && self.hearth.is_still(),
            ref scene => scene.is_still()
        )
    }

    pub fn paint_geometry(&mut self, view: &View, shade: &Shade, memory: &mut Memory, screen: &mut impl Screen) {
        match_current!(self,
            _ => self.hearth.paint_geometry(view, shade, memory, screen),
            ref mut scene => scene.paint_geometry(view, shade, memory, screen)
        );
    }

    pub fn is_from_ring(&self) -> bool {
        match_current!(self, _ => self.hearth.is_from_ring(), _ => false)
    }

    pub fn paint_fire(&self, view: &View, shade: &Shade, store: &[u16], screen: &mut impl Screen) {
        match_current!(self,
            ref fire => self.hearth.paint_fire(fire, view, shade, store, screen),
            ref scene => scene.paint_fire(view, shade, store, screen)
        );
    }
}
