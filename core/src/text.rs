//! Short pieces of text, with no allocation.

use core::fmt::{self, Write};

/// A line of a menu, or less.
pub type Text = heapless::String<40>;

/// Formats as much as fits in a [`Text`].
pub fn text(arguments: fmt::Arguments) -> Text {
    let mut text = Text::new();
    let _ = text.write_fmt(arguments);
    text
}
