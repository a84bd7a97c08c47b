//! The commands that need no window.

use crate::home::{BONFIRE, CONFIG, HISTORY, Home, eventually};
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn a_bad_value_is_named_and_exits_with_2() {
    let home = Home::new();
    for (arguments, words) in [
        (&["0"][..], ["'0'", "1 second to 24 hours"]),
        (&["-5"], ["'-5'", "1 second to 24 hours"]),
        (&["kindle", "25h"], ["'25h'", "1 second to 24 hours"]),
        (&["kindle", "25", "30"], ["'25 30'", "expected a length"]),
        (&["extend", "-0m"], ["'0m'", "1 second to 24 hours"]),
        (&["start", "50/soon"], ["'soon'", "expected a length"]),
        (&["start", "--until", "25:00"], ["--until", "3:50pm"]),
        (&["stauts"], ["'stauts'", "status"]),
        (&["--rest", "soon"], ["'soon'", "--rest"]),
        (&["--rounds", "0"], ["--rounds", "1 to 99"]),
        (&["--fps", "1000"], ["--fps", "1 to 240"]),
        (&["--scene", "volcano"], ["'volcano'", "bonfire"]),
        (&["kindle", "--label", &"x".repeat(201)], ["--label", "200"]),
        (&["status", "--format", "{nope}"], ["{nope}", "remaining"]),
        (&["render", "-o", "a.png", "--size", "99999x1"], ["'99999x1'", "2000x1200"]),
        (&["render", "-o", "a.png", "--pitch", "nan"], ["--pitch", "0 to 70"]),
        (&["render", "-o", "a.png", "--phase", "rest", "--at", "301"], ["--at 301", "300"]),
        (&["render", "-o", "a.jpg"], ["a.jpg", ".png"]),
    ] {
        let complaint = home.complaint(arguments, 2);
        assert!(words.iter().all(|word| complaint.contains(word)), "{arguments:?}: {complaint}");
    }
}

#[test]
fn with_no_terminal_it_points_to_status_and_render() {
    let complaint = Home::new().complaint(&[], 1);
    assert!(
        complaint.lines().count() == 1 && complaint.contains("bonfire status") && complaint.contains("bonfire render")
    );
}

#[test]
fn each_command_moves_the_one_timer() {
    let home = Home::new();
    assert_eq!(home.run(&["status"]), "unlit\n");
    assert!(home.complaint(&["pause"], 1).contains("not lit"));
    assert_eq!(home.run(&["kindle", "1h", "30m", "--label", "Essay", "--rounds", "2"]), "focus 90:00 1/2\n");
    assert!(home.complaint(&["kindle", "5"], 1).contains("already under way"));
    assert!(home.run(&["toggle"]).ends_with("1/2 paused\n"));
    home.run(&["extend", "10", "min"]);
    assert_eq!(home.run(&["status", "--format", "{phase} {length_s} {label} {paused}"]), "focus 6000 Essay paused\n");
    let waybar: serde_json::Value = serde_json::from_str(&home.run(&["status", "--waybar"])).unwrap();
    assert_eq!(waybar["class"], json!(["focus", "paused"]));
    assert!(home.run(&["resume"]).ends_with("1/2\n"));
    assert_eq!(home.run(&["skip"]), "rest 05:00 1/2\n");
    assert_eq!([home.run(&["stop"]), home.run(&["stop"])], ["unlit\n"; 2]);
    assert_eq!(
        home.log().iter().map(|entry| json!([entry["finished"], entry["label"]])).collect::<Vec<_>>(),
        [json!([false, "Essay"])]
    );
}

#[test]
fn with_no_window_one_watcher_runs_the_hooks_on_time_and_then_exits() {
    let hook = "'echo \"$BONFIRE_EVENT $BONFIRE_PHASE $BONFIRE_LABEL\" >> events'";
    let hooks = ["focus_end", "rest_start", "rest_end"].map(|name| format!("{name} = {hook}\n")).concat();
    let home =
        Home::with_config(&format!("sound = false\nremind = false\n[hooks]\nfocus_start = 'sleep 1000'\n{hooks}"));
    home.run(&["kindle", "1s", "--long-rest", "2s", "--rounds", "1", "--label", "$(touch pwned) `x`"]);
    home.run(&["status"]);
    assert_eq!(home.processes("watch").len(), 1);
    eventually("the hooks", || home.read("events").lines().count() == 3);
    let expected = ["focus_end focus", "rest_start long-rest", "rest_end long-rest"]
        .map(|event| format!("{event} $(touch pwned) `x`\n"));
    assert_eq!(home.read("events"), expected.concat());
    eventually("the watcher to exit", || home.processes("watch").is_empty());
    assert!(!home.path("pwned").exists());
}

#[test]
fn a_reboot_with_the_clock_set_back_keeps_the_time_left_and_starts_a_watcher() {
    let home = Home::new();
    home.run(&["kindle"]);
    home.switch_off_for(-86_400);
    assert_eq!(home.status()["remaining_s"], 1500);
    assert_eq!(home.processes("watch").len(), 1);
}

#[test]
fn a_change_of_time_zone_leaves_lengths_alone() {
    let mut home = Home::new();
    home.run(&["kindle"]);
    let paused = home.run(&["pause"]);
    home.variables.push(("TZ", "<+0545>-5:45".into()));
    assert_eq!(home.run(&["status"]), paused);
    home.run(&["stop"]);
    assert!(home.log()[0]["start"].as_str().unwrap().ends_with("+05:45"));
}

#[test]
fn a_focus_belongs_to_the_local_day_on_which_it_began() {
    let now = jiff::Timestamp::now();
    let today = jiff::tz::Offset::UTC.to_datetime(now).date();
    let mut home = Home::new();
    // A zone in which it is now about noon, so that midnight cannot pass during the test.
    home.variables.push(("TZ", format!("NOON{}", jiff::tz::Offset::UTC.to_datetime(now).hour() - 12)));
    let line = |start: String| format!("{}\n", json!({"v": 1, "start": start, "focused_s": 1500, "finished": true}));
    home.write(
        HISTORY,
        line(format!("{}T23:50:00-11:00", today.yesterday().unwrap())) + &line(format!("{today}T00:05:00+13:00")),
    );
    let stats = home.run(&["stats"]);
    assert!(stats.contains("Today       25m, 1 of 8 finished") && stats.contains("Streak      2 days"), "{stats}");
}

#[test]
fn follow_prints_each_change_and_ends_with_its_reader() {
    let home = Home::new();
    let mut follower = home
        .program(BONFIRE)
        .args(["status", "--follow", "--format", "{phase} {paused}"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(follower.stdout.take().unwrap()).lines();
    for (command, line) in [("status", "unlit "), ("kindle", "focus "), ("pause", "focus paused"), ("stop", "unlit ")] {
        home.run(&[command]);
        assert_eq!(lines.next().unwrap().unwrap(), line);
    }
    drop(lines);
    assert!(follower.wait().unwrap().success());
}

#[test]
fn a_mistake_in_the_settings_stops_a_kindling_but_not_a_status_bar() {
    let home = Home::with_config("rest = 10\nfocsu = 50\n");
    assert!(home.complaint(&["kindle"], 2).contains("config.toml line 2: unknown key `focsu`; the nearest is `focus`"));
    assert!(home.complaint(&["status"], 0).contains("line 2"));
    home.write(CONFIG, b"\xFF\xFEf\0o\0");
    assert!(home.complaint(&["kindle"], 2).contains("save it as UTF-8"));
    home.write(CONFIG, "#".repeat(2 << 20));
    assert!(home.complaint(&["kindle"], 2).contains("limit of 1 MiB"));
}

#[test]
fn labels_stay_text_in_every_output() {
    let (home, label) = (Home::new(), "=cmd|' /c'!A1, \"x\"\x1b[2J");
    home.run(&["kindle", "--label", label]);
    assert_eq!(home.status()["label"], label);
    home.run(&["stop"]);
    assert_eq!(home.log()[0]["label"], label);
    assert!(home.run(&["log", "--csv"]).contains(",\"'=cmd|' /c'!A1, \"\"x\"\" [2J\",0,"));
    assert!(
        ["log", "stats"]
            .iter()
            .map(|command| home.run(&[command]))
            .all(|text| text.contains("=cmd") && !text.contains('\x1b'))
    );
}
