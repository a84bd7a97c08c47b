//! Users' text, made safe to show, and styled text for the window and for `bonfire stats`.

use bonfire_core::picture::ink::{Ink, Ramp};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The most characters in a label.
pub const MAX_LABEL_CHARS: usize = 200;

pub const BRIGHT: Ink = Ink::new(Ramp::Text, 7);
pub const PLAIN: Ink = Ink::new(Ramp::Text, 5);
pub const FAINT: Ink = Ink::new(Ramp::Text, 3);
pub const ACCENT: Ink = Ink::new(Ramp::Gold, 5);

/// The same text, with a space for each character that would command a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let is_command = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(is_command, " ")
}

/// Whether a label needs an apostrophe before it in CSV. A spreadsheet would run one that begins like a formula; and
/// one that looks guarded already gets another, so that taking one off gives it back.
pub fn needs_guard_in_csv(label: &str) -> bool {
    label.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// As much of the text as fits in this many columns, ending in a dot if some was cut.
pub fn fit(text: &str, columns: usize) -> String {
    let text = printable(text);
    if width(&text) <= columns {
        return text;
    }
    let mut used = 1;
    let fits = |cluster: &&str| {
        used += width(cluster);
        used <= columns
    };
    text.graphemes(true).take_while(fits).chain((columns > 0).then_some("…")).collect()
}

/// The columns that some text takes.
pub fn width(text: &str) -> usize {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.len();
    }
    text.graphemes(true).map(|cluster| cluster.width().min(2)).sum()
}

/// The text, cut or filled with spaces to exactly this many columns.
pub fn padded(text: &str, columns: usize) -> String {
    let text = fit(text, columns);
    format!("{text}{}", " ".repeat(columns - width(&text)))
}

/// Pieces of text, each with its colour.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line(pub Vec<(String, Ink)>);

impl Line {
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self::default().and(text, ink)
    }

    pub fn and(mut self, text: impl Into<String>, ink: Ink) -> Self {
        self.0.push((text.into(), ink));
        self
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| width(&printable(text))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_line_breaks_become_spaces() {
        assert_eq!(printable("a\x1b]0;x\x07\nb\u{9b}c\u{202e}"), "a ]0;x  b c ");
    }

    #[test]
    fn padding_counts_columns_and_never_splits_a_character() {
        assert_eq!([0, 1, 4, 5, 7].map(|columns| padded("日本語", columns)), ["", "…", "日… ", "日本…", "日本語 "]);
        assert_eq!(padded("e\u{301}", 2), "e\u{301} ");
    }
}
