//! What is written over the scene: the clock, its footnotes and the banner.

mod banner;
mod block;
mod dial;
mod font;
pub(crate) mod footnotes;
mod layout;

pub(crate) use banner::{Banner, Message, Placed};
pub use dial::Dial;
pub use font::Font;
pub use footnotes::Footnotes;
pub use layout::ClockSize;
pub(crate) use layout::Layout;
