//! What is written over the scene: the clock and the banner.

mod banner;
mod dial;
mod font;
mod layout;

pub(crate) use banner::{Banner, Message, Placed, Veil, Veiled};
pub use dial::Dial;
pub use font::Font;
pub(crate) use layout::Layout;
