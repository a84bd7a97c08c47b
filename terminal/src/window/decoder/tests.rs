use super::*;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

const REPLIES: &[&str] = &[
    "\x1bP1$r0;48:2::1:2:3m\x1b\\",
    "\x1bP0$r\x1b\\",
    "\x1bP>|some term(1.2)\x1b\\",
    "\x1b]11;rgb:ffff/eeee/cccc\x1b\\",
    "\x1b]10;rgb:0/0/0\x07",
    "\x1b_Gi=1;OK\x1b\\",
    "\x1b[?62;4;22c",
    "\x1b[>1;4000;0c",
    "\x1b[?2026;2$y",
    "\x1b[12;40R",
    "\x1b[6;24;8t",
    "\x1b[0n",
];

fn plain(code: KeyCode) -> Event {
    Event::Key(code.into())
}

fn alt(code: KeyCode) -> Event {
    Event::Key(KeyEvent::new(code, KeyModifiers::ALT))
}

fn letters(text: &str) -> Vec<Event> {
    text.chars().map(|letter| plain(KeyCode::Char(letter))).collect()
}

/// The events in pieces that come `gap` apart, and are followed by a long silence.
fn events(pieces: &[&[u8]], gap: Duration, is_answer_owed: bool) -> Vec<Event> {
    let mut decoder = Decoder::default();
    let mut inputs = Vec::new();
    for piece in pieces {
        if decoder.patience(is_answer_owed).is_some_and(|patience| patience <= gap) {
            inputs.extend(decoder.settle());
        }
        inputs.extend(decoder.feed(piece, gap));
    }
    inputs.extend(decoder.settle());
    inputs.into_iter().filter_map(|input| if let Input::Event(event) = input { Some(event) } else { None }).collect()
}

#[test]
fn no_reply_is_a_key_wherever_it_is_split_and_the_keys_around_it_are_kept() {
    for reply in REPLIES.iter().chain(&["\x1b]la title\x1b\\", "\x1b^message\x1b\\"]) {
        let bytes = format!("é{reply}q").into_bytes();
        for (gap, is_answer_owed) in [(PAUSE / 2, false), (ESCAPE_WHILE_OWED / 2, true)] {
            for size in 1..=bytes.len() {
                let pieces: Vec<_> = bytes.chunks(size).collect();
                assert_eq!(events(&pieces, gap, is_answer_owed), letters("éq"), "{reply:?} in pieces of {size}");
            }
        }
    }
}

#[test]
fn a_reply_that_stalls_for_a_minute_types_nothing() {
    for reply in REPLIES {
        for at in 1..reply.len() {
            let (start, rest) = reply.as_bytes().split_at(at);
            let mut found = events(&[start, rest, b"q"], Duration::from_secs(60), false);
            assert_eq!(found.pop(), letters("q").pop(), "{reply:?} at {at}");
            // One byte cannot be told from Esc, nor two from Alt and a key.
            assert_eq!(found.len(), usize::from(at <= 2), "{reply:?} at {at}: {found:?}");
        }
    }
}

#[test]
fn alt_stays_with_its_key_and_does_not_swallow_the_next() {
    for byte in b' '..=b'~' {
        for (next, is_answer_owed) in [("q", false), ("q", true), ("?", false), (" ", false)] {
            let found = events(&[&[ESC, byte], next.as_bytes()], PAUSE * 2, is_answer_owed);
            let key = found[0].as_key_event().unwrap();
            assert!(key.code == KeyCode::Char(byte.into()) && key.modifiers.contains(KeyModifiers::ALT), "{key:?}");
            assert_eq!(found[1..], letters(next), "after {key:?}");
        }
    }
    let found = events(&["\x1bé\x1b\x7f\x1b[1;3D\x1b\x1b[C".as_bytes()], PAUSE, false);
    assert_eq!(found, [KeyCode::Char('é'), KeyCode::Backspace, KeyCode::Left, KeyCode::Right].map(alt));
}

#[test]
fn escape_alone_is_a_key_and_so_is_whatever_is_typed_next() {
    for next in ["q", "[", "]", "_", "]]q", "\x1b[?62cq"] {
        for is_answer_owed in [false, true] {
            let found = events(&[&[ESC], next.as_bytes()], PAUSE * 2, is_answer_owed);
            assert_eq!(found[0], plain(KeyCode::Esc));
            assert_eq!(found[1..], letters(next.trim_start_matches("\x1b[?62c")));
        }
    }
}

#[test]
fn odd_keys_and_bad_bytes_take_nothing_with_them() {
    let found = events(&[b"\x1b[[A\x1bOP\x1b[3$\xe9\x1b[c\x1b[Hq"], PAUSE, false);
    assert_eq!(found, [KeyCode::F(1), KeyCode::F(1), KeyCode::Home, KeyCode::Char('q')].map(plain));
}

#[test]
fn a_paste_of_any_length_is_one_event_and_ctrl_c_ends_one_that_does_not_end() {
    let bytes = format!("\x1b[200~{}\x1b[201~q", "x\x1b[A\r".repeat(100_000)).into_bytes();
    let found = events(&bytes.chunks(4093).collect::<Vec<_>>(), PAUSE, false);
    assert!(matches!(&found[0], Event::Paste(text) if (MOST_HELD..2 * MOST_HELD).contains(&text.len())));
    assert_eq!(found[1..], letters("q"));

    let ctrl_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
    assert_eq!(events(&[b"\x1b[200~text", &[CTRL_C]], PAUSE, false), [ctrl_c]);
}
