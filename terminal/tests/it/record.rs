//! The record is true, whatever happens to the machine, its clock and its disk.

use crate::home::{BONFIRE, HISTORY, Home, STATE, eventually};
use crate::pty::Terminal;
use serde_json::{Value, json};

const FIRST_HISTORY: &str = include_str!("../fixtures/history-1.jsonl");
const SECOND_HISTORY: &str = include_str!("../fixtures/history-2.jsonl");

/// These fields of each focus in the log.
fn columns(home: &Home, names: &[&str]) -> Value {
    home.log().iter().map(|entry| names.iter().map(|&name| entry[name].clone()).collect::<Value>()).collect()
}

/// Minutes focused and away, and whether it was finished.
fn minutes(home: &Home) -> Vec<(u64, u64, bool)> {
    let rounded = |seconds: &Value| (seconds.as_u64().unwrap() + 30) / 60;
    home.log()
        .iter()
        .map(|entry| (rounded(&entry["focused_s"]), rounded(&entry["away_s"]), entry["finished"] == true))
        .collect()
}

#[test]
fn a_focus_that_was_switched_off_is_not_credited_until_its_owner_says_so() {
    let home = Home::with_config("[hooks]\nfocus_end = 'echo $BONFIRE_FINISHED >> ended'");
    home.run(&["kindle", "3h"]);
    home.switch_off_for(86_400);
    for _ in 0..2 {
        assert_eq!(home.run(&["status", "--format", "{phase} {round}"]), "unlit 1\n");
    }
    assert_eq!(minutes(&home), [(0, 180, false)]);
    eventually("the hook", || !home.read("ended").is_empty() && home.processes("watch").is_empty());
    assert_eq!(home.read("ended"), "false\n");

    let stored = home.read(HISTORY);
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.until_shows("You were away for nearly all of its 180 minutes. Count them?");
    terminal.press(" ");
    eventually("the question not to block kindling", || home.status()["phase"] == "focus");
    terminal.press("y");
    eventually("the count", || minutes(&home) == [(180, 0, true)]);
    assert!(home.read(HISTORY).starts_with(&stored));
}

#[test]
fn the_question_is_asked_once() {
    for keys in ["nq", "q"] {
        let home = Home::new();
        home.run(&["kindle"]);
        home.pass(5 * 60, 3600);
        let mut terminal = Terminal::bonfire(&home, &[]);
        terminal.until_shows("You were away for 20 of its 25 minutes. Count them?");
        terminal.close();
        terminal.exit();
        let mut terminal = Terminal::bonfire(&home, &[]);
        terminal.until_shows("Count them?");
        terminal.press(keys);
        terminal.exit();
        let mut terminal = Terminal::bonfire(&home, &[]);
        terminal.until_shows("Space kindles");
        assert!(!terminal.text().contains("away"));
        assert_eq!(minutes(&home), [(5, 20, false)]);
    }
}

#[test]
fn a_killed_watcher_does_not_make_a_working_user_look_absent() {
    let home = Home::new();
    home.run(&["kindle"]);
    home.pass(26 * 60, 0);
    assert_eq!(minutes(&home), [(25, 0, true)]);
}

#[test]
fn a_clock_set_back_and_corrected_credits_nothing_that_was_not_spent() {
    let home = Home::new();
    home.run(&["kindle"]);
    for seconds in [-3600, 3600] {
        home.pass(0, seconds);
        assert_eq!(home.run(&["status", "--format", "{phase} {remaining_m}"]), "focus 25\n");
    }
    home.run(&["stop"]);
    assert_eq!(minutes(&home), [(0, 0, false)]);
}

#[test]
fn a_pause_over_the_weekend_ends_and_monday_starts_afresh() {
    let home = Home::new();
    home.run(&["kindle", "40", "--label", "Friday"]);
    home.pass(600, 0);
    home.run(&["pause"]);
    home.switch_off_for(3 * 86_400);
    assert_eq!(home.run(&["toggle"]), "focus 25:00 1/4\n");
    assert_eq!(minutes(&home), [(10, 0, false)]);
    let start: jiff::Timestamp = home.log()[0]["start"].as_str().unwrap().parse().unwrap();
    assert_eq!(jiff::Timestamp::now().duration_since(start).as_hours(), 72);
}

#[test]
fn on_two_machines_whose_clocks_differ_a_focus_keeps_its_length() {
    let home = Home::new();
    home.run(&["kindle"]);
    for ahead_s in [20, -20].repeat(8) {
        home.edit_state(|state| {
            let seen = &mut state["timer"]["clock"]["seen"];
            *seen = json!({"wall": seen["wall"].as_i64().unwrap() + ahead_s * 1000, "boot": 7, "awake_ms": 0});
        });
        home.run(&["extend", "1s"]);
    }
    assert!(home.status()["remaining_s"].as_u64().unwrap() > 1490);
}

#[test]
fn a_full_disk_at_the_deadline_loses_neither_the_alert_nor_the_focus() {
    let home = Home::with_config("audio_command = 'cat >> heard'\n[hooks]\nfocus_end = 'echo $BONFIRE_LABEL >> ended'");
    home.run(&["kindle", "--label", "kept"]);
    home.pass(1501, 0);
    // The state is replaced through this name.
    let blocker = home.path(&format!("{STATE}.new"));
    let _ = std::fs::remove_file(&blocker);
    std::fs::create_dir(&blocker).unwrap();
    home.write("heard", "");
    for _ in 0..3 {
        let status = home.attempt(&["status"]);
        assert!(status.status.success() && status.stdout.starts_with(b"rest "));
        assert!(String::from_utf8_lossy(&status.stderr).contains("will be saved later"));
        assert_eq!(columns(&home, &["label", "finished"]), json!([["kept", true]]));
        eventually("the hook and the chime", || !home.read("ended").is_empty() && !home.read("heard").is_empty());
    }
    assert_eq!(home.read(HISTORY), "");

    std::fs::remove_dir(blocker).unwrap();
    home.run(&["stop"]);
    eventually("the watcher to finish", || home.processes("watch").is_empty());
    assert_eq!((home.read("ended").as_str(), home.read(HISTORY).lines().count()), ("kept\n", 1));
}

#[test]
fn a_command_that_cannot_be_saved_says_so_and_changes_nothing() {
    let home = Home::new();
    home.run(&["kindle", "--label", "kept"]);
    let full =
        home.program("sh").args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" stop", BONFIRE]).output().unwrap();
    assert!(!full.status.success() && String::from_utf8_lossy(&full.stderr).contains("cannot save"));
    assert_eq!(home.status()["phase"], "focus");

    // The history alone cannot be written: the focus waits in the state until it can.
    std::fs::create_dir_all(home.path(HISTORY)).unwrap();
    assert!(home.complaint(&["stop"], 0).contains("will be added later"));
    home.cut_power();
    std::fs::remove_dir(home.path(HISTORY)).unwrap();
    assert_eq!(columns(&home, &["label"]), json!([["kept"]]));
}

#[test]
fn corrections_hold_in_any_order_and_repeats_count_once() {
    let home = Home::new();
    let backward: String = SECOND_HISTORY.lines().rev().map(|line| format!("{line}\n")).collect();
    for text in [SECOND_HISTORY.to_owned(), backward.clone(), backward.trim_end().to_owned() + SECOND_HISTORY] {
        home.write(HISTORY, text);
        home.run(&["log"]);
        assert_eq!(columns(&home, &["focused_s", "label"]), json!([[1500, "Chapter 2"], [1500, "Notes"]]));
    }
    home.write(HISTORY, format!("{}{FIRST_HISTORY}", &SECOND_HISTORY[..30]));
    assert_eq!(home.log().len(), 3, "a torn line took its neighbour with it");
    home.write(HISTORY, FIRST_HISTORY.lines().rev().chain(FIRST_HISTORY.lines()).collect::<Vec<_>>().join("\n"));
    assert_eq!(columns(&home, &["focused_s"]), json!([[1500], [412], [3000]]));
}

#[test]
fn a_line_is_read_if_its_meaning_is_plain_and_else_the_message_says_why_not() {
    let mut home = Home::new();
    home.variables.push(("TZ", "CEST-2".into()));
    for line in [
        r#"{"start": "2026-05-04 10:00", "focused_s": 3000, "finished": true}"#,
        r#"{"focused_s": "3000", "start": "2026-05-04T10:00:00+0200", "finished": "Yes"}"#,
        r#"{"v": 9, "start": "2026-05-04t10:00:00.5+02:00", "focused_s": 3000.0, "mood": [1]}"#,
    ] {
        home.write(HISTORY, line);
        assert_eq!(
            home.run(&["log"]).split_whitespace().take(3).collect::<Vec<_>>(),
            ["2026-05-04T10:00:00+02:00", "50m", "finished"]
        );
    }
    for (line, reason) in [
        (r#"{"start": "4 May", "focused_s": 1}"#, r#"`start` is "4 May", not a date and time"#),
        (r#"{"start": "2026-05-04 10:00", "focused_s": -5}"#, "`focused_s` is -5, not a number of seconds"),
        (r#"{"start": "2026-05-04 10:00"}"#, "it has no `focused_s`"),
        (r#"{"v": 3, "kind": "goal"}"#, "it is from a newer bonfire (format 3)"),
        (r#"{'start': 1}"#, "it is not JSON: key must be a string at column 2"),
    ] {
        home.write(HISTORY, format!("{FIRST_HISTORY}{line}"));
        let complaint = home.complaint(&["log"], 0);
        assert!(complaint.contains("skipped line 4 of") && complaint.contains(reason), "{complaint}");
    }
}
