//! `bonfire import`.

mod playdate;
mod round_trip;

use crate::home::{BONFIRE, HISTORY, Home};
use serde_json::{Value, json};
use std::fs::File;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/import");
const SAMPLES: [&str; 4] = ["pomodoro.history", "timewarrior.json", "spreadsheet.csv", "history.jsonl"];

fn home() -> Home {
    let mut home = Home::new();
    home.variables.push(("TZ", "CET-1CEST,M3.5.0,M10.5.0/3".into()));
    home
}

#[track_caller]
fn import(home: &Home, contents: impl AsRef<[u8]>) -> String {
    home.write("file", contents);
    home.run(&["import", "file"])
}

fn focuses(home: &Home) -> Vec<Value> {
    home.log().iter().map(|it| json!([it["start"], it["focused_s"], it["finished"], it["label"]])).collect()
}

fn the_two() -> [Value; 2] {
    [
        json!(["2025-03-06T14:00:00+01:00", 2400, true, "Tax \"forms\""]),
        json!(["2025-03-06T16:30:00+01:00", 1500, true, "Übung"]),
    ]
}

fn append(home: &Home, line: Value) {
    home.write(HISTORY, format!("{}{line}\n", home.read(HISTORY)));
}

fn stored(home: &Home) -> Vec<Value> {
    home.read(HISTORY).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_format_gives_the_same_focuses_and_none_adds_to_another() {
    for first in SAMPLES {
        let home = home();
        assert!(home.run(&["import", &format!("{FIXTURES}/{first}")]).starts_with("Added 2 focuses (1h 05m)"));
        assert_eq!(focuses(&home), the_two(), "{first}");
        for second in SAMPLES {
            home.run(&["import", &format!("{FIXTURES}/{second}")]);
            assert_eq!(stored(&home).len(), 2, "{first}, then {second}");
        }
    }
}

#[test]
fn a_dry_run_adds_nothing_and_one_undo_takes_an_import_back() {
    let home = home();
    let path = format!("{FIXTURES}/history.jsonl");
    assert!(home.run(&["import", "--dry-run", &path]).starts_with("Would add 2 focuses"));
    assert_eq!(home.read(HISTORY), "");
    home.run(&["import", &path]);
    append(&home, json!({"undo": stored(&home)[0]["at"]}));
    assert!(home.log().is_empty());
    let piped = home.program(BONFIRE).args(["import", "-"]).stdin(File::open(path).unwrap()).output().unwrap();
    assert!(piped.status.success());
    assert_eq!(focuses(&home), the_two());
}

#[test]
fn a_focus_that_was_removed_or_moved_does_not_come_back() {
    let home = home();
    home.run(&["import", &format!("{FIXTURES}/history.jsonl")]);
    for (line, set) in stored(&home).iter().zip([json!({"removed": true}), json!({"start": "2025-03-01 08:00"})]) {
        append(&home, json!({"id": line["id"], "at": line["at"].as_i64().unwrap() + 1, "set": set}));
    }
    for sample in SAMPLES {
        assert!(home.run(&["import", &format!("{FIXTURES}/{sample}")]).contains("removed from the history here"));
        assert_eq!(focuses(&home), [json!(["2025-03-01T08:00:00+01:00", 1500, true, "Übung"])], "{sample}");
    }
}

#[test]
fn another_history_brings_its_corrections() {
    let home = home();
    let history = std::fs::read_to_string(format!("{FIXTURES}/history.jsonl")).unwrap();
    let first = |count| history.split_inclusive('\n').take(count).collect::<String>();
    import(&home, first(2));
    assert!(import(&home, first(3)).contains("Corrected 1 focus"));
    assert_eq!(focuses(&home), the_two());
    assert!(import(&home, first(4)).contains("Removed 1 focus"));
    assert_eq!(focuses(&home), the_two()[1..]);
}

#[test]
fn a_spreadsheet_may_mangle_ids_and_drop_seconds() {
    let home = home();
    home.write(HISTORY, r#"{"id":"m7xcpa2o","start":"2025-03-06T14:00:41+01:00","focused_s":60}"#);
    for row in ["2025-03-06 14:00,60,1.2E+07", "2025-03-06 14:00:41,60,", "2025-03-09 10:00,60,M7XCPA2O"] {
        assert!(import(&home, format!("start,focused_s,id\n{row}")).contains("(line 2): already in"), "{row}");
    }
}

#[test]
fn dates_are_read_as_they_are_spelled_unless_they_are_ambiguous() {
    let home = home();
    for date in
        ["2025/3/6 14:00", "6 Mar 2025 2:00 PM", "Thu, March 6, 2025 14:00 GMT+01:00", "6.3.25 14:00", "45722.583333"]
    {
        import(&home, format!("start\tfocused_s\n{date}\t60\n"));
        assert_eq!(focuses(&home), [json!(["2025-03-06T14:00:00+01:00", 60, true, null])], "{date}");
        home.write(HISTORY, "");
    }
    home.write("file", "start,focused_s\r\n\r\n03/06/2025 14:00,60\r\n");
    let complaint = home.complaint(&["import", "file"], 2);
    assert!(["line 3", "03/06/2025 14:00", "--dates day-first"].iter().all(|it| complaint.contains(it)), "{complaint}");
    home.run(&["import", "file", "--dates", "month-first"]);
    import(&home, "start,focused_s\n07/03/2025 14:00,60\n13/03/2025 14:00,60\n");
    let days: Vec<_> = home.log().iter().map(|it| it["start"].as_str().unwrap()[..10].to_owned()).collect();
    assert_eq!(days, ["2025-03-06", "2025-03-07", "2025-03-13"]);
}

#[test]
fn files_are_read_as_people_type_them() {
    for text in [
        "start,focused_s\n2025-03-06 14:00,１５００",
        "start|focused_s\n2025-03-06 14:00|1 500 s",
        "My history\r2025-03-06T14:00:00+01:00 tags=\r",
        r#"{"v": 1.0, "start": "6.3.2025 14:00", "focused_s": "1,500"}"#,
    ] {
        let home = home();
        import(&home, text);
        assert_eq!(focuses(&home), [json!(["2025-03-06T14:00:00+01:00", 1500, true, null])], "{text}");
    }
}

#[test]
fn it_says_what_it_skipped_and_labels_keep_to_the_limit() {
    let home = home();
    let long = "é".repeat(300);
    let said = import(&home, format!("start,focused_s,label\n2025-03-06 14:00,60,{long}\n2025-03-06 15:00,\x1b[2J,\n"));
    assert!(said.contains("Skipped line 3: `focused_s` is \" [2J\"") && said.contains("Shortened"), "{said}");
    assert_eq!(home.log()[0]["label"], "é".repeat(200));
}

#[test]
fn a_file_that_cannot_be_used_is_refused() {
    let home = home();
    for (contents, cause) in [
        (&b""[..], "empty"),
        (b"Dear diary", "it is not Bonfire's"),
        (b"[{\"start\":", "not whole JSON"),
        (b"BNFR\x02", "damaged"),
        (b"start,focused_s,label\n2025-03-06 14:00,60,caf\xe9", "line 2: its label is not UTF-8"),
    ] {
        home.write("file", contents);
        assert!(home.complaint(&["import", "file"], 2).contains(cause), "{cause}");
    }
    File::create(home.path("file")).unwrap().set_len(1 << 30).unwrap();
    assert!(home.complaint(&["import", "file"], 2).contains("256 MiB"));
    assert!(home.complaint(&["import", "missing"], 2).contains("missing"));
    assert_eq!(home.read(HISTORY), "");
}

#[cfg(feature = "desktop-tests")]
#[test]
fn the_real_timewarrior_is_read() {
    let home = home();
    home.write("timew/timewarrior.cfg", "");
    let timew = |arguments: &[&str]| {
        let output = home.program("timew").env("TIMEWARRIORDB", home.path("timew")).args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output.stdout
    };
    timew(&["track", "2025-03-06T14:00:00", "-", "2025-03-06T14:40:00", "Tax \"forms\"", ":yes"]);
    timew(&["track", "2025-03-06T16:30:00", "-", "2025-03-06T16:55:00"]);
    timew(&["annotate", "@1", "Übung"]);
    timew(&["start", "2025-03-07T09:00:00", "unended"]);
    assert!(import(&home, timew(&["export"])).contains("line 4: it has no `end`"));
    assert_eq!(focuses(&home), the_two());
}

#[test]
fn a_row_that_differs_from_its_focus_as_it_now_stands_is_pointed_out() {
    let home = home();
    let file = |label: &str| format!("start,focused_s,label\n2025-03-06 14:00,1500,{label}");
    let is_pointed_out =
        |label| import(&home, file(label)).contains("(line 2): already in the history with other values");
    import(&home, file("Essay"));
    assert_eq!(["Essay", "Notes"].map(is_pointed_out), [false, true]);
    home.run(&["log", "edit", "last", "--label", "Notes"]);
    assert_eq!(["Essay", "Notes"].map(is_pointed_out), [true, false]);
}
