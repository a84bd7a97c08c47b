//! Each parser, fed its own sample file with pieces spliced in. None may panic, and what one accepts must be safe to use.

use super::config::Config;
use super::{history, state};
use bonfire_core::settings::{Key, Settings};
use bonfire_core::time::{Countdown, Instant, Millis};
use bonfire_core::timer::{Asked, Command};
use proptest::sample::{Index, select};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

const PIECES: [&[u8]; 16] = [
    b"",
    b"0",
    b"9",
    b"-",
    b"99999",
    b"4294967295",
    b"9223372036854775807",
    b"1e99",
    b"null",
    b"\"",
    b"\\",
    b"\n",
    b"[",
    b"}",
    b"\xFF",
    b"\xE6\x97\xA5",
];

fn mangled(sample: &'static str) -> impl Strategy<Value = Vec<u8>> {
    vec((any::<Index>(), 0..8usize, select(&PIECES[..])), 1..4).prop_map(|edits| {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, length, piece) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..(start + length).min(bytes.len()), piece.iter().copied());
        }
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 5000, ..ProptestConfig::default() })]

    #[test]
    fn any_state_that_parses_is_a_timer_that_works(bytes in mangled(include_str!("../../tests/fixtures/timer-1.json"))) {
        if let Ok(state::Found::State(state::State { mut timer, .. })) = state::parse(&bytes) {
            let (now, plan) = (Instant(1_800_000_000_000), Settings::DEFAULT.plan());
            for command in [Command::Resume, Command::Extend(Millis(1000)), Command::Skip, Command::Kindle(Asked::NOTHING)] {
                timer.advance(now, plan);
                prop_assert!(timer.left() <= timer.length() && timer.progress() <= 1 && timer.round(plan) >= 1);
                prop_assert!(Countdown(timer.left()).to_string().contains(':'));
                let _ = timer.apply(command, now, plan);
            }
            prop_assert_eq!(timer.left(), plan.focus);
        }
    }

    #[test]
    fn every_line_of_a_history_is_read_or_reported(bytes in mangled(include_str!("../../tests/fixtures/history-1.jsonl"))) {
        let mut read = 0;
        let damaged = history::scan(&bytes[..], |_, _| {
            read += 1;
            Ok(())
        });
        let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).count();
        prop_assert_eq!(read + damaged.unwrap().len(), lines);
    }

    #[test]
    fn any_settings_are_in_range_and_each_mistake_has_a_line(bytes in mangled(include_str!("../../tests/fixtures/config-1.toml"))) {
        let config = Config::parse(&String::from_utf8_lossy(&bytes));
        prop_assert!(Key::ALL.iter().all(|&key| key.setting().kind.admits(config.settings.get(key))));
        prop_assert!(config.mistakes.iter().all(|mistake| mistake.starts_with("line ")));
    }
}
