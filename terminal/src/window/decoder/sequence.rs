//! Where each key, report and reply ends in the bytes that a terminal sends, by the grammar of ECMA-48.

use crossterm::event::{Event, KeyCode, KeyModifiers};

pub const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
pub const PASTE_BEGINS: &[u8] = b"\x1b[200~";
pub const PASTE_ENDS: &[u8] = b"\x1b[201~";

/// What some bytes begin with.
pub enum Front {
    /// An event, and its length in bytes.
    Event(Event, usize),
    /// So many bytes that nobody typed: a reply, or something unknown.
    Reply(usize),
    /// Part of something, whose rest is sure to come.
    Unfinished,
    /// Either keys or the start of a sequence. Only more bytes, or silence, can tell.
    Doubtful,
}

/// What `bytes` begin with. `pause` is how many of them came before a silence, if there was one.
pub fn front(bytes: &[u8], pause: Option<usize>) -> Front {
    match bytes {
        [ESC] | [ESC, b'[' | b'O'] => Front::Doubtful,
        [ESC, b'[' | b'O', b'0'..=b'?' | b'A'..=b'Z', ..] => control_sequence(bytes, pause),
        [ESC, b'[' | b'O', b'@'..=b'~', ..] if pause.is_none() => control_sequence(bytes, pause),
        [ESC, b'P' | b']' | b'_' | b'^' | b'X', ..] => control_string(bytes, pause),
        // rxvt sends Alt with an arrow as Esc and the arrow.
        [ESC, ESC, b'[' | b'O', ..] if pause.is_none() => match front(&bytes[1..], None) {
            arrow @ Front::Event(Event::Key(_), 3..) => with_alt(arrow),
            _ => key(bytes, pause),
        },
        _ => key(bytes, pause),
    }
}

/// The first key in `bytes`, given that they do not begin with a sequence.
pub fn key(bytes: &[u8], pause: Option<usize>) -> Front {
    match bytes {
        [ESC, next, ..] if *next != ESC && pause != Some(1) => with_alt(character(&bytes[1..])),
        [ESC, ..] => Front::Event(Event::Key(KeyCode::Esc.into()), 1),
        _ => character(bytes),
    }
}

fn with_alt(after_escape: Front) -> Front {
    match after_escape {
        Front::Event(Event::Key(mut key), length) => {
            key.modifiers |= KeyModifiers::ALT;
            Front::Event(Event::Key(key), length + 1)
        }
        Front::Reply(length) => Front::Reply(length + 1),
        other => other,
    }
}

fn character(bytes: &[u8]) -> Front {
    for length in 1..=bytes.len() {
        match std::str::from_utf8(&bytes[..length]).map_err(|error| error.error_len()) {
            Ok(_) => return decode(&bytes[..length]),
            Err(Some(invalid)) => return Front::Reply(invalid),
            Err(None) => {}
        }
    }
    Front::Unfinished
}

/// `ESC [` or `ESC O`, parameters, and a final byte.
fn control_sequence(bytes: &[u8], pause: Option<usize>) -> Front {
    let of_length = |length| bytes.get(..length).map_or(Front::Unfinished, decode);
    if bytes.starts_with(PASTE_BEGINS) {
        let end = bytes.windows(PASTE_ENDS.len()).position(|window| window == PASTE_ENDS);
        return end.map_or(Front::Unfinished, |end| of_length(end + PASTE_ENDS.len()));
    }
    let digits = bytes[2..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let end = 2 + bytes[2..].iter().take_while(|byte| matches!(byte, b' '..=b'?')).count();
    match (&bytes[1..3], bytes.get(end)) {
        // Three kinds break the grammar: old mouse reports, the Linux console's F1 to F5, and rxvt's shifted keys.
        (b"[M", _) => of_length(6),
        (b"[[", _) => of_length(4),
        _ if digits > 0 && bytes.get(2 + digits) == Some(&b'$') => Front::Reply(3 + digits),
        // The cursor's position, which would pass for F3.
        ([b'[', _], Some(b'R')) => Front::Reply(end + 1),
        (_, Some(b'@'..=b'~')) => of_length(end + 1),
        (_, None) if pause.is_some() && end == 3 => Front::Doubtful,
        (_, None) => Front::Unfinished,
        (_, Some(_)) if pause.is_some() && end == 3 => key(bytes, pause),
        (_, Some(_)) => Front::Reply(end),
    }
}

/// DCS, OSC, APC, PM or SOS: two bytes that are also Alt and a key, any text, and a terminator.
fn control_string(bytes: &[u8], pause: Option<usize>) -> Front {
    let end = 2 + bytes[2..].iter().take_while(|byte| !byte.is_ascii_control()).count();
    let opening = opening(bytes[1], &bytes[2..end]);
    match bytes[end..] {
        [BELL, ..] => Front::Reply(end + 1),
        [ESC, b'\\', ..] => Front::Reply(end + 2),
        [] | [ESC] if opening != Opening::Unknown => Front::Unfinished,
        [] | [ESC] => Front::Doubtful,
        // Any other control cuts it short, and is a key.
        _ if opening == Opening::Whole => Front::Reply(end),
        _ => key(bytes, pause),
    }
}

/// How much a control string has of an opening that terminals' replies use, and that nobody types.
#[derive(PartialEq)]
enum Opening {
    Unknown,
    Begun,
    Whole,
}

fn opening(introducer: u8, text: &[u8]) -> Opening {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match (introducer, digits, &text[digits..]) {
        (b'P', 1.., [b'$' | b'+' | b'!', b'@'..=b'~', ..])
        | (b'P', 0, [b'>' | b'!', b'|', ..])
        | (b']', 1.., [b';', ..])
        | (b'_', 0, [b'G', _, b'=', ..]) => Opening::Whole,
        (b'P', 1.., [] | [b'$' | b'+' | b'!'])
        | (b'P', 0, [b'>' | b'!'])
        | (b']', 1.., [])
        | (b'_', 0, [b'G'] | [b'G', _]) => Opening::Begun,
        _ => Opening::Unknown,
    }
}

fn decode(whole: &[u8]) -> Front {
    let event = terminput::Event::parse_from(whole).ok().flatten();
    match event.and_then(|event| terminput_crossterm::to_crossterm(event).ok()) {
        Some(event) => Front::Event(event, whole.len()),
        None => Front::Reply(whole.len()),
    }
}
