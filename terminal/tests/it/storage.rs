//! The files: what was stored stays readable, whatever happens to a write.

use crate::home::{BONFIRE, CONFIG, HISTORY, Home, STATE, eventually};
use std::process::Stdio;
use std::time::{Duration, Instant};

const FIRST_HISTORY: &str = include_str!("../fixtures/history-1.jsonl");

#[test]
fn the_first_version_of_each_format_still_opens() {
    let home = Home::with_config(include_str!("../fixtures/config-1.toml"));
    home.store_first_version(include_str!("../fixtures/timer-1.json"));
    home.write(HISTORY, FIRST_HISTORY);
    assert_eq!(
        home.run(&["status", "--format", "{phase} {remaining} {round}/{rounds} {paused} {label}"]),
        "focus 12:34 3/6 paused Chapter 3\n"
    );
    let csv = home.run(&["log", "--csv"]);
    let without_ids: Vec<_> = csv.lines().map(|row| row.rsplit_once(',').unwrap().0).collect();
    assert_eq!(without_ids, include_str!("../fixtures/history-1.csv").lines().collect::<Vec<_>>());
    assert_eq!(home.run(&["skip"]), "rest 07:00 2/6\n");
}

#[test]
fn files_that_the_first_release_wrote_open_whole() {
    let states = [
        (include_str!("../fixtures/released/running.json"), ""),
        (include_str!("../fixtures/released/paused.json"), "paused"),
    ];
    for (state, paused) in states {
        let home = Home::with_config(include_str!("../fixtures/released/config.toml"));
        home.write(HISTORY, include_str!("../fixtures/released/history.jsonl"));
        home.store_first_version(state);
        let format = "{phase} {remaining_m} {length_s} {round}/{rounds} {label} {paused}";
        assert_eq!(home.run(&["status", "--format", format]), format!("focus 45 2700 2/3 Chapter 3 {paused}\n"));

        let before: Vec<serde_json::Value> =
            serde_json::from_str(include_str!("../fixtures/released/log.json")).unwrap();
        assert_eq!(home.log().len(), before.len());
        for (before, now) in before.iter().zip(home.log()) {
            assert!(before.as_object().unwrap().iter().all(|(name, value)| now[name] == *value), "{now}");
        }
        assert_eq!(home.run(&["skip"]), "rest 07:00 1/3\n");
        eventually("the hook", || home.read("ended") == "Chapter 3\n");
    }
}

#[test]
fn the_second_version_of_the_state_still_opens() {
    let home = Home::new();
    home.write(STATE, include_str!("../fixtures/timer-2.json"));
    home.edit_state(|state| state["timer"]["clock"]["seen"]["wall"] = jiff::Timestamp::now().as_millisecond().into());
    let format = "{phase} {remaining} {round}/{rounds} {paused} {label}";
    assert_eq!(home.run(&["status", "--format", format]), "focus 12:34 3/6 paused Chapter 3\n");
}

#[test]
fn the_xdg_variables_move_the_files_unless_they_are_relative() {
    let mut home = Home::new();
    let [config, state] = ["a b", "é"].map(|name| home.path(name).display().to_string());
    home.variables.extend([("XDG_CONFIG_HOME", config), ("XDG_STATE_HOME", state), ("XDG_DATA_HOME", "data".into())]);
    home.write("a b/bonfire/config.toml", "focus = 7");
    assert_eq!(home.run(&["kindle"]), "focus 07:00 1/4\n");
    home.run(&["stop"]);
    assert_eq!(
        ["é/bonfire/timer.json", HISTORY, STATE, "data"].map(|name| home.path(name).exists()),
        [true, true, false, false]
    );
}

#[test]
fn a_torn_or_damaged_line_costs_that_line_alone() {
    let home = Home::new();
    let lines: Vec<&str> = FIRST_HISTORY.lines().collect();
    let text =
        format!("\u{FEFF}{}\r\n\n\0\0\u{1}\n{}\n{}\n{}", lines[0], "x".repeat(200_000), lines[1], &lines[2][..30]);
    home.write(HISTORY, text);
    home.run(&["kindle"]);
    home.run(&["stop"]);
    assert_eq!(home.log().len(), 3);
    for command in ["log", "stats"] {
        let complaint = home.complaint(&[command], 0);
        let numbers: Vec<_> = complaint.lines().filter_map(|line| line.split(' ').nth(3)).collect();
        assert_eq!(numbers, ["3", "4", "6"], "{complaint}");
    }
}

#[test]
fn a_damaged_state_is_set_aside_and_a_newer_one_is_left_alone() {
    let home = Home::new();
    home.write(STATE, "{\"version\":1,\"tim");
    assert!(home.complaint(&["status"], 0).contains("timer.json.damaged-1"));
    assert_eq!(home.read(&format!("{STATE}.damaged-1")), "{\"version\":1,\"tim");
    home.write(STATE, "{\"version\":3}");
    assert!(home.complaint(&["kindle"], 1).contains("newer bonfire"));
    assert_eq!(home.read(STATE), "{\"version\":3}");
}

#[test]
fn a_kill_at_any_moment_of_a_write_loses_nothing_and_doubles_nothing() {
    let home = Home::with_config("focus = 30");
    home.write(HISTORY, FIRST_HISTORY);
    home.run(&["kindle"]);
    let start = Instant::now();
    home.run(&["stop"]);
    let (whole, earlier) = (start.elapsed().max(Duration::from_millis(2)), home.log().len());

    for round in 0..60 {
        home.run(&["kindle", "--label", &round.to_string()]);
        let mut doomed = home.program(BONFIRE).arg("stop").stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole * round / 50);
        doomed.kill().and_then(|()| doomed.wait()).unwrap();
        home.run(&["stop"]);
    }
    let labels: Vec<_> =
        home.log()[earlier..].iter().map(|entry| entry["label"].as_str().unwrap().parse::<u32>().unwrap()).collect();
    assert_eq!(labels, (0..60).collect::<Vec<_>>());
    assert!(home.read(HISTORY).starts_with(FIRST_HISTORY) && home.read(CONFIG) == "focus = 30");
}

#[test]
fn a_crash_between_the_history_and_the_state_does_not_log_twice() {
    let home = Home::new();
    let last = FIRST_HISTORY.lines().last().unwrap();
    home.write(HISTORY, FIRST_HISTORY);
    home.store_first_version(
        &include_str!("../fixtures/timer-1.json").replace("\"unlogged\":[]", &format!("\"unlogged\":[{last}]")),
    );
    home.run(&["status"]);
    assert_eq!(home.log().len(), 3);
    assert!(home.read(STATE).contains("\"unlogged\":[]"));
}

#[test]
fn twenty_commands_at_once_leave_one_consistent_timer() {
    let home = Home::new();
    let successes = |arguments: &[&str]| {
        let start =
            |_| home.program(BONFIRE).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        (0..20)
            .map(start)
            .collect::<Vec<_>>()
            .iter_mut()
            .filter_map(|child| child.wait().unwrap().success().then_some(()))
            .count()
    };
    assert_eq!([successes(&["kindle"]), successes(&["extend", "1"]), successes(&["toggle"])], [1, 20, 20]);
    assert_eq!(home.run(&["status", "--format", "{length_s}{paused}"]), "2700\n");
    eventually("one watcher", || home.processes("watch").len() == 1);
    assert_eq!((successes(&["stop"]), home.log().len()), (20, 1));
}
