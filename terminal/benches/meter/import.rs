//! `bonfire import`, into an empty home and then again.

use crate::home::{HISTORY, Home};
use crate::probe::median_ms;
use crate::verdict;

const RUNS: usize = 3;
const TARGET_MS_PER_ENTRY: f64 = 100.0 / 50_000.0;

fn start(index: i64) -> jiff::Timestamp {
    jiff::Timestamp::from_second(1_483_228_800 + index * 600).unwrap()
}

/// Writes the same focuses in each format. The history has a correction for every tenth.
fn write_files(home: &Home, entries: i64) {
    let pomodoro = |index| format!("{} description=\"project {}\" duration=9\n", start(index), index % 40);
    home.write("pomodoro", (0..entries).map(pomodoro).collect::<String>());
    let interval = |index| {
        let [start, end] = [index, index + 1].map(|index| start(index).strftime("%Y%m%dT%H%M%SZ"));
        format!(r#"{{"id":{index},"start":"{start}","end":"{end}","tags":["project {}"]}}"#, index % 40)
    };
    home.write("timew", format!("[\n{}\n]", (0..entries).map(interval).collect::<Vec<_>>().join(",\n")));
    home.write(HISTORY, "");
    home.run(&["import", "pomodoro"]);
    let history = home.read(HISTORY);
    let correction = |line: &str| {
        let focus: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{{\"v\":2,\"id\":{},\"at\":1,\"set\":{{\"label\":\"other\"}}}}\n", focus["id"])
    };
    home.write("jsonl", history.lines().step_by(10).map(correction).collect::<String>() + &history);
    home.write("json", home.run(&["log", "--json"]));
    home.write("csv", home.run(&["log", "--csv"]));
}

pub fn report() {
    println!("\nImport, median milliseconds.");
    let home = Home::new();
    for entries in [50_000, 500_000] {
        write_files(&home, entries);
        let target_ms = TARGET_MS_PER_ENTRY * entries as f64;
        for file in ["json", "csv", "jsonl", "pomodoro", "timew"] {
            let first = median_ms(RUNS, || {
                home.write(HISTORY, "");
                assert!(home.run(&["import", file]).starts_with(&format!("Added {entries} ")));
            });
            let again = median_ms(RUNS, || assert!(home.run(&["import", file]).starts_with("Added 0 ")));
            let verdict = verdict(first.max(again) <= target_ms);
            println!("{entries} entries, {file:8}: first {first:.0}, again {again:.0}; {target_ms:.0} {verdict}");
        }
    }
}
