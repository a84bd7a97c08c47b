//! Each parser, fed its own sample file with pieces spliced in. None may panic, and what one accepts must be safe to use.

use super::config::Config;
use super::state;
use crate::history;
use crate::settings::Settings;
use bonfire_core::settings::Table;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::plan::{Asked, TimerSettings};
use bonfire_core::timekeeping::timer::Command;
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
    fn any_state_that_parses_is_a_timer_that_works(bytes in prop_oneof![
        mangled(include_str!("../../tests/fixtures/timer-1.json")),
        mangled(include_str!("../../tests/fixtures/timer-2.json")),
    ]) {
        if let Ok(Some(state::State { mut timer, .. })) = state::parse(&bytes) {
            let (now, settings) = (Reading::steady(Instant(1_798_881_500_000)), &TimerSettings::DEFAULT);
            let asked = Asked { focus: Some(Millis::minutes(9)), ..Asked::NOTHING };
            for command in [Command::Resume, Command::Extend(Millis(1000)), Command::Skip, Command::Kindle(asked)] {
                timer.advance(now, settings, &mut |_| {});
                prop_assert!(!timer.is_running() || timer.left() > Millis::ZERO, "an overdue phase was not ended");
                let _ = timer.apply(command, settings, &mut |_| {});
            }
            prop_assert_eq!(timer.left(), Millis::minutes(9));
        }
    }

    #[test]
    fn every_line_of_a_history_is_read_or_reported(bytes in prop_oneof![
        mangled(include_str!("../../tests/fixtures/history-1.jsonl")),
        mangled(include_str!("../../tests/fixtures/history-2.jsonl")),
    ]) {
        let (read, skipped) = history::scan(&bytes[..]).unwrap();
        let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).count();
        prop_assert!(read.len() + skipped.0.len() >= lines);
        let written = super::history_file::encode(&read).unwrap();
        prop_assert_eq!(history::entries(history::scan(&written[..]).unwrap().0), history::entries(read));
    }

    #[test]
    fn any_settings_are_in_range_and_each_mistake_has_a_line(bytes in mangled(include_str!("../../tests/fixtures/config-1.toml"))) {
        let config = Config::parse(&String::from_utf8_lossy(&bytes));
        let mut copy = Settings::DEFAULT;
        for key in Settings::keys() {
            prop_assert!(copy.value_mut(key.name).unwrap().read(&config.settings.value(key.name).unwrap().to_string()).is_ok());
        }
        prop_assert!(config.mistakes.iter().all(|mistake| mistake.starts_with("line ")));
    }
}
