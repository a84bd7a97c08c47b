//! Export then import changes nothing, whatever the history holds.

use super::{append, home, import, stored};
use crate::home::{HISTORY, Home};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

const LABELS: &[&str] = &["", "a,b;c", "=1+1", "-5", "'tis", "say \"hi\"", "日本語", "007", "start", "TRUE"];

/// Starts are close together, so that some share a second.
fn focus() -> impl Strategy<Value = Value> {
    (0..20, 0..1000, -1..=1, 0..5000, 0..900, any::<bool>(), prop::sample::select(LABELS)).prop_map(
        |(second, ms, hours, focused_s, away_s, finished, label)| {
            let start = format!("2025-03-06T14:00:{second:02}.{ms:03}{hours:+03}:00");
            json!({"start": start, "focused_s": focused_s, "away_s": away_s, "finished": finished, "label": label})
        },
    )
}

fn change() -> impl Strategy<Value = Value> {
    prop_oneof![Just(json!({"removed": true})), Just(json!({"label": "new"})), focus()]
}

/// Ids settle the order of focuses that began in the same second, and an export need not have them.
fn sorted_log(home: &Home) -> Vec<String> {
    let mut log: Vec<String> = home.log().iter().map(Value::to_string).collect();
    log.sort();
    log
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn export_then_import_changes_nothing(
        focuses in prop::collection::vec(focus(), 1..25),
        changes in prop::collection::vec((change(), any::<bool>()), 0..10),
    ) {
        let source = home();
        import(&source, focuses.iter().map(|focus| format!("{focus}\n")).collect::<String>());
        for ((at, line), (set, is_undone)) in (1..).zip(stored(&source)).zip(changes) {
            append(&source, json!({"id": line["id"], "at": at, "set": set}));
            if is_undone {
                append(&source, json!({"undo": at}));
            }
        }
        let history = source.read(HISTORY);
        for export in [source.run(&["log", "--json"]), source.run(&["log", "--csv"]), history.clone()] {
            import(&source, &export);
            prop_assert_eq!(&source.read(HISTORY), &history);
            let empty = home();
            import(&empty, &export);
            let once = empty.read(HISTORY);
            import(&empty, &export);
            prop_assert_eq!(empty.read(HISTORY), once);
            prop_assert_eq!(sorted_log(&empty), sorted_log(&source));
        }
    }
}
