//! From surfaces to ink. The rasterizer works out how squarely each pixel faces the light, and that can be kept.
//! How strong the light is, and how each material looks in it, may change every frame: only a small table knows.

pub mod finish;
mod glow;
#[macro_use]
mod materials;

pub use finish::Finish;
pub use glow::Glow;
pub use materials::Materials;

/// The ink of every [`Surface`](crate::picture::surface::Surface).
pub type Inks = [crate::picture::ink::Ink; 256];
