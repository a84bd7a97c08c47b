//! The commands that read the whole history, on ten years of it with corrections.

use crate::home::{BONFIRE, HISTORY, Home};
use crate::probe::median_ms;
use serde_json::json;
use std::fmt::Write;
use std::process::Stdio;

const FIRST_S: i64 = 1_420_070_400;
const TEN_YEARS_S: i64 = 315_360_000;
/// The target is 100 ms for 50,000 entries, and in proportion for more.
const ENTRIES_PER_MS: i64 = 500;

fn base_36(number: i64) -> String {
    (0..=number.ilog(36))
        .rev()
        .filter_map(|place| char::from_digit((number / 36_i64.pow(place) % 36) as u32, 36))
        .collect()
}

/// One focus in ten is corrected, and one correction in ten is undone.
pub fn history(entries: i64) -> String {
    let mut text = String::new();
    for index in 0..entries {
        let start = jiff::Timestamp::from_second(FIRST_S + index * TEN_YEARS_S / entries).unwrap();
        let id = base_36(start.as_millisecond());
        let label = format!("project {}", index % 40);
        let at = start.as_millisecond() + 1;
        let mut add = |line| writeln!(text, "{line}").unwrap();
        add(json!({"v": 2, "id": id, "start": start.to_string(), "focused_s": 1500, "finished": true, "label": label}));
        if index % 10 == 0 {
            add(json!({"v": 2, "id": id, "at": at, "set": {"focused_s": 1200, "label": "Corrected"}}));
        }
        if index % 100 == 0 {
            add(json!({"v": 2, "undo": at}));
        }
    }
    text
}

pub fn report(home: &Home) {
    let run = |arguments: &[&str]| {
        assert!(home.program(BONFIRE).args(arguments).stdout(Stdio::null()).status().unwrap().success());
    };
    for entries in [50_000, 500_000] {
        home.write(HISTORY, history(entries));
        let target = (entries / ENTRIES_PER_MS) as f64;
        let row = |name: &str, ms: f64| println!("  {name:12}{ms:6.0}  {target} {}", crate::verdict(ms <= target));
        println!("{entries} entries, a tenth of them corrected: status {:.1}", median_ms(5, || run(&["status"])));
        for command in [&["stats"][..], &["log"], &["log", "--json"]] {
            row(&command.join(" "), median_ms(5, || run(command)));
        }
        let mut labels = ["a", "b", "c", "d", "e"].into_iter();
        row("log edit", median_ms(labels.len(), || run(&["log", "edit", "last", "--label", labels.next().unwrap()])));
        row("log undo", median_ms(5, || run(&["log", "undo"])));
    }
}
