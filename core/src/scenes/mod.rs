//! The scenes. To add one, give it a folder with a type that implements `Scene`, and a line in `scenes!` below.

mod hearth;
mod options;
mod steering;

pub use options::{SceneOptions, Species, Stack};
pub(crate) use steering::Steering;

use crate::camera::View;
use crate::memory::{Memory, Retouch};
use crate::num::{Angle, Fx};
use crate::screen::Screen;
use crate::settings::Choice;
use crate::shade::Shade;
use crate::sound::Sound;
use crate::time::Millis;
use core::ffi::CStr;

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
    /// The arrows or the d-pad.
    Steer(Steering),
    Crank(Angle),
    /// The pointer is down on this pixel.
    Touch(u16, u16),
}

/// A backdrop for the timer. Besides these, it has a `const fn new()`, so that it is never built on the stack.
pub(crate) trait Scene {
    /// Takes the stage, looking as if it had been there all along.
    fn enter(&mut self, seed: u32, moment: &Moment);
    /// Says whether it had a use for the cue. Steering that a scene has no use for moves the camera.
    fn cue(&mut self, cue: Cue) -> bool;
    fn step(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound);
    /// Whether the next step would change nothing.
    fn is_still(&self) -> bool;
    /// Whether the last step made up for much lost time, which is a frame's work in itself on the Playdate.
    fn has_leapt(&self) -> bool {
        false
    }
    /// Whether it ignores the camera and may fill the picture, so that the clock needs a backing.
    fn is_flat(&self) -> bool {
        false
    }
    /// Says that `memory.store` no longer holds what the scene left there.
    fn forget(&mut self) {}
    /// Paints every pixel. What it leaves in `memory.store` is still there next frame.
    fn paint_geometry(&mut self, view: &View, shade: &Shade, memory: &mut Memory, screen: &mut impl Screen);
    /// See [`App::retouch_geometry`](crate::App::retouch_geometry).
    fn retouch(&mut self, _: &View, _part: Retouch, _: &mut impl Screen) -> Option<usize> {
        None
    }
    /// Paints flames and sparks over that, if it has any.
    fn paint_fire(&self, _view: &View, _shade: &Shade, _store: &[u16], _screen: &mut impl Screen) {}
}

macro_rules! scenes {
    ($($module:ident::$scene:ident,)*) => {
        $(mod $module;)*

        /// One of the scenes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::VariantNames)]
        #[strum(serialize_all = "lowercase")]
        pub enum SceneId { $(#[doc = stringify!($module)] $scene,)* }

        impl Choice for SceneId {}

        impl SceneId {
            /// Their names, as C strings.
            pub const C_NAMES: &[&CStr] = &[$(c_string(concat!(stringify!($module), "\0")),)*];
        }

        /// Every scene, side by side: replacing one with another would build it on the stack.
        pub(crate) struct Scenes { current: SceneId, $($module: $module::$scene,)* }

        impl Scenes {
            pub const fn new() -> Self {
                Self { current: SceneId::ALL[0], $($module: $module::$scene::new(),)* }
            }
        }

        /// Calls a method of the current scene.
        macro_rules! current {
            ($scenes:ident . $method:ident $arguments:tt) => {
                match $scenes.current { $(SceneId::$scene => $scenes.$module.$method $arguments,)* }
            };
        }
    };
}

scenes! {
    bonfire::Bonfire,
    campfire::Campfire,
    torus::Torus,
    doomfire::Doomfire,
    life::Life,
}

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

    pub fn enter(&mut self, scene: SceneId, seed: u32, moment: &Moment) {
        self.current = scene;
        current!(self.enter(seed, moment));
    }

    pub fn cue(&mut self, cue: Cue) -> bool {
        current!(self.cue(cue))
    }

    pub fn step(&mut self, dt: Millis, moment: &Moment, view: &View, sound: &mut Sound) {
        current!(self.step(dt, moment, view, sound));
    }

    pub fn has_leapt(&self) -> bool {
        current!(self.has_leapt())
    }

    pub fn is_flat(&self) -> bool {
        current!(self.is_flat())
    }

    pub fn forget(&mut self) {
        current!(self.forget());
    }

    pub fn is_still(&self) -> bool {
        current!(self.is_still())
    }

    pub fn paint_geometry(&mut self, view: &View, shade: &Shade, memory: &mut Memory, screen: &mut impl Screen) {
        current!(self.paint_geometry(view, shade, memory, screen));
    }

    pub fn retouch(&mut self, view: &View, part: Retouch, screen: &mut impl Screen) -> Option<usize> {
        current!(self.retouch(view, part, screen))
    }

    pub fn paint_fire(&self, view: &View, shade: &Shade, store: &[u16], screen: &mut impl Screen) {
        current!(self.paint_fire(view, shade, store, screen));
    }
}
