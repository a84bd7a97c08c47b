//! What is wrong with a file that is not TOML, and how to mend it.

use crate::text::fit;
use std::ops::Range;
use toml_edit::{Document, Value};

/// Past a screenful, more would not help.
pub const MOST_MISTAKES: usize = 20;
/// The most of a user's line that is repeated back to them.
pub const QUOTED_COLUMNS: usize = 60;
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// Counted from 1.
pub fn line_at(text: &str, span: Option<Range<usize>>) -> usize {
    1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count()
}

/// For the usual slips, which are in the quotes round a text: what is wrong, and the line as it should be.
fn mended(line: &str) -> Option<(&'static str, String)> {
    let (key, value) = line.split_once('=')?;
    let value = value.split_once(" #").map_or(value, |(value, _comment)| value).trim();
    let (advice, bare) = if value.starts_with(CURLY_QUOTES) || value.ends_with(CURLY_QUOTES) {
        ("quotes must be straight", value.trim_matches(|mark| mark == '"' || CURLY_QUOTES.contains(&mark)))
    } else if value.matches('"').count() == 1 {
        ("a quote is missing", value.trim_matches('"'))
    } else if value.starts_with(|first: char| first.is_alphanumeric() || "~/".contains(first)) {
        ("text needs quotes", value)
    } else {
        return None;
    };
    let line_again = format!("{} = {}", key.trim(), Value::from(bare));
    (Document::parse(line).is_err() && Document::parse(&line_again).is_ok()).then_some((advice, line_again))
}

/// The document, and its mistakes. Past a slip whose meaning is plain it reads on, so that all are told at once.
pub fn parse(text: &str) -> (Option<Document<String>>, Vec<String>) {
    let mut text = text.to_owned();
    let mut mistakes = Vec::new();
    while mistakes.len() < MOST_MISTAKES {
        let error = match Document::parse(text.clone()) {
            Ok(document) => return (Some(document), mistakes),
            Err(error) => error,
        };
        let number = line_at(&text, error.span());
        let mut lines: Vec<&str> = text.split('\n').collect();
        let written = lines[number - 1].trim();
        let Some((advice, line)) = mended(written) else {
            let cause = error.message().trim().replace('\n', "; ");
            mistakes.push(format!("line {number}: {cause}, in `{}`", fit(written, QUOTED_COLUMNS)));
            break;
        };
        mistakes.push(format!("line {number}: {advice}: write `{}`", fit(&line, 2 * QUOTED_COLUMNS)));
        lines[number - 1] = &line;
        text = lines.join("\n");
    }
    (None, mistakes)
}
