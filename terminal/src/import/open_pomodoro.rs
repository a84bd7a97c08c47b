//! Open Pomodoro's history: on each line a start in RFC 3339, then attributes in logfmt.

use super::cells::complaint;
use super::found::{Found, plain_focus};
use crate::calendar::LocalTime;
use crate::history::Entry;
use bonfire_core::time::{Instant, Millis, parse_length};

const DEFAULT_LENGTH: Millis = Millis::minutes(25);

/// The start, and what follows it. A start that was typed may have a space before its time.
fn split_start(line: &str) -> Option<(LocalTime, &str)> {
    let line = line.trim();
    let word_ends = line.match_indices(char::is_whitespace).map(|(at, _)| at).chain([line.len()]);
    word_ends.take(2).find_map(|end| Some((line[..end].parse().ok()?, &line[end..])))
}

pub fn is_entry(line: &str) -> bool {
    split_start(line).is_some_and(|(_, rest)| rest.is_empty() || rest.contains('='))
}

/// A value, and what follows it. One in quotes has JSON's escapes.
fn split_value(text: &str) -> Result<(String, &str), String> {
    if !text.starts_with('"') {
        let (value, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        return Ok((value.into(), rest));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    let value = strings.next().and_then(Result::ok).ok_or("a value in quotes is not closed, or has a bad escape")?;
    Ok((value, &text[strings.byte_offset()..]))
}

fn entry(line: &str, now: Instant) -> Result<Entry, String> {
    let (start, mut rest) = split_start(line).ok_or("it does not begin with a time such as 2027-01-04T10:00:00Z")?;
    let mut length = DEFAULT_LENGTH;
    let mut description = String::new();
    let mut tags = String::new();
    while let Some((before, after)) = rest.split_once('=') {
        let (value, following) = split_value(after)?;
        rest = following;
        match before.split_whitespace().last().unwrap_or_default().to_lowercase().as_str() {
            // One that was ended at once is written so.
            "duration" if value == "0" => length = Millis::ZERO,
            "duration" => length = parse_length(&value).map_err(|_| complaint("duration", &value, "minutes"))?,
            "description" => description = value,
            "tags" => tags = value.split(',').map(str::trim).collect::<Vec<_>>().join(", "),
            _ => {}
        }
    }
    // A line is written as its pomodoro starts, and changed if that ends early.
    if now.since(start.moment) < length {
        return Err("it has not ended yet".into());
    }
    Ok(plain_focus(start, length.seconds_up(), if description.trim().is_empty() { &tags } else { &description }))
}

pub fn read(text: &str, now: Instant) -> Found {
    let mut found = Found::new("Open Pomodoro");
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        found.take(number, entry(line, now));
    }
    found
}
