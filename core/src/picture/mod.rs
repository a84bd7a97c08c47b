//! The picture: from a scene to ink on a screen. It knows nothing of files, keys or either display.
//!
//! Each part uses only those before it: ink and screen, camera, surface and shade, light, scenery, raster, fire,
//! scenes, overlay.

#[macro_use]
pub(crate) mod light;
#[macro_use]
pub mod palette;

pub mod camera;
pub(crate) mod fire;
pub mod ink;
pub mod overlay;
pub(crate) mod raster;
pub(crate) mod scenery;
pub mod scenes;
pub mod screen;
pub(crate) mod shade;
pub(crate) mod surface;

pub use raster::memory;
