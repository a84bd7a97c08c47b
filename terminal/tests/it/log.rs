//! Correcting the history and reporting on it, by command and in the window.

use crate::home::{HISTORY, Home, eventually};
use crate::pty::Terminal;
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use serde_json::{Value, json};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn add(home: &Home, start: &str, label: &str) -> String {
    home.run(&["log", "add", "--start", start, "--length", "25", "--label", label])
}

fn column(home: &Home, name: &str) -> Value {
    home.log().iter().map(|entry| entry[name].clone()).collect()
}

fn stats(home: &Home, options: &str) -> Value {
    serde_json::from_str(&home.run(&words(&format!("stats --json {options}")))).unwrap()
}

/// A home where it is about noon, so that no test runs across midnight.
fn home_at_noon(config: &str) -> (Home, jiff::civil::Date) {
    let mut home = Home::with_config(config);
    let now = TimeZone::UTC.to_datetime(Timestamp::now());
    home.variables.push(("TZ", format!("NOON{}", now.hour() - 12)));
    (home, now.date())
}

fn store_focus_with_time_away(home: &Home, start: &str) {
    let line = json!({"start": start, "focused_s": 300, "away_s": 1200, "finished": false, "reached_end": true});
    home.write(HISTORY, format!("{line}\n"));
}

#[test]
fn each_change_is_told_and_can_be_undone_and_no_line_is_lost() {
    let home = Home::new();
    store_focus_with_time_away(&home, "2020-03-02 10:00");
    let id = home.log()[0]["id"].as_str().unwrap().to_owned();
    assert!(home.run(&["log"]).ends_with(&format!("\t{id}\taway 20m\n")));
    let mut logs = Vec::new();
    for (command, told) in [
        ("log edit last --count-away", "5m → 25m, unfinished → finished, away 20m → no time away"),
        (&format!("log edit {id} --start 9:30am --label Essay"), "→ 2020-03-02T09:30:00+00:00, no label → \"Essay\""),
        ("log edit last --length 10 --unfinished --away 2", "25m → 10m, finished → unfinished, no time away → away 2m"),
        ("log add --start 2020-03-02T10:00 --length 50", "Mon 2020-03-02 10:00, 50m, finished"),
        ("log remove last", "Removed"),
        ("log add --start 2020-03-02T10:00 --length 5", "10:00, 5m"),
    ] {
        logs.push(home.log());
        let stored = home.read(HISTORY);
        let said = home.run(&words(command));
        assert!(said.contains(told), "{said}");
        assert!(home.read(HISTORY).starts_with(&stored));
    }
    assert_eq!(column(&home, "focused_s"), json!([600, 300]));
    assert!(home.run(&words("log edit last --finished")).contains("changes nothing"));
    while let Some(before) = logs.pop() {
        home.run(&["log", "undo"]);
        assert_eq!(home.log(), before);
    }
    assert!(home.complaint(&["log", "undo"], 2).contains("no change to undo"));
}

#[test]
fn times_are_read_as_people_type_them() {
    let (home, today) = home_at_noon("day_starts = \"04:00\"");
    let yesterday = today.yesterday().unwrap();
    for (typed, start) in [
        ("10:00", format!("{today}T10:00:00")),
        ("Yesterday 3:50 PM", format!("{yesterday}T15:50:00")),
        ("yesterday 1am", format!("{today}T01:00:00")),
        (&yesterday.strftime("%A at 9").to_string(), format!("{yesterday}T09:00:00")),
        (&today.strftime("last %A 10:00").to_string(), format!("{}T10:00:00", today - 7.days())),
        (&yesterday.strftime("%b %d 15:00").to_string(), format!("{yesterday}T15:00:00")),
        (&yesterday.strftime("%-d %B, 3pm").to_string(), format!("{yesterday}T15:00:00")),
        ("24h ago", format!("{yesterday}T1")),
        ("2020-03-02T10:00:30Z", "2020-03-02T10:00:30+00:00".into()),
        ("2020/3/2 3:50pm -0500", "2020-03-02T15:50:00-05:00".into()),
    ] {
        add(&home, typed, "");
        assert!(home.run(&["log"]).starts_with(&start), "{typed}");
        home.run(&["log", "undo"]);
    }
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    let mut home = Home::new();
    home.variables.push(("TZ", "CET-1CEST,M3.5.0,M10.5.0/3".into()));
    add(&home, "2020-03-02 10:00", "");
    let id = home.log()[0]["id"].as_str().unwrap().to_owned();
    let stored = home.read(HISTORY);
    for (command, reason) in [
        ("log add --length 25 --start 2999-01-01T10:00", "in the future"),
        ("log add --length 25 --start 2020-03-29T02:30", "daylight saving"),
        ("log add --length 50 --start 2020-03-02T09:00Z", &format!("log edit {id}")),
        ("log add --length 25 --start yesterday", "needs a time of day"),
        ("log add --length 25 --start 03/02/20T10:00", "2027-01-04"),
        ("log add --start 10:00", "--length"),
        ("log edit last", "--label"),
        (&format!("log remove {}{}", &id[..2], &id[3..]), &format!("did you mean {id}")),
        ("log remove 3", "lists the ids"),
        ("log --since 2020-03-02 --until 2020-03-01", "later than"),
    ] {
        let complaint = home.complaint(&words(command), 2);
        assert!(complaint.contains(reason), "{command}: {complaint}");
    }
    assert_eq!(home.read(HISTORY), stored);
    home.run(&["log", "remove", &id]);
    assert!(home.complaint(&["log", "remove", &id], 2).contains("has been removed"));
}

#[test]
fn reports_are_narrowed_by_time_and_by_label_in_any_case() {
    let home = Home::with_config("day_starts = \"04:00\"");
    let long = "Reading for the seminar on the history of the long nineteenth century";
    add(&home, "2020-03-02 10:00", "STRASSE É");
    add(&home, "2020-03-04 23:00", long);
    add(&home, "2020-03-05 01:00", "Straße é");
    add(&home, "2020-03-05 10:00", "");
    let report = stats(&home, "--since 2020-03-02 --until 2020-03-04");
    assert_eq!([&report["focused_s"], &report["finished"]], [4500, 3]);
    assert_eq!(report["days"][1], json!({"date": "2020-03-03", "focused_s": 0, "finished": 0}));
    assert_eq!(report["days"][2]["finished"], 2);
    assert_eq!(report["labels"][0], json!({"label": "Straße é", "focused_s": 3000, "finished": 2}));
    assert_eq!(
        stats(&home, "--until 2020-03-02")["labels"],
        json!([{"label": "Straße é", "focused_s": 1500, "finished": 1}])
    );
    assert_eq!(home.run(&["log", "--label", "strasse é"]).lines().count(), 2);
    assert_eq!(home.run(&["log", "--label", ""]).lines().count(), 1);
    assert_eq!(home.run(&words("log --since 2020-03-04T23:00 --until 2020-03-05T10:00")).lines().count(), 2);
    let page = home.run(&words("stats --since 2020-03-02 --until 2020-03-04"));
    assert!(page.contains("Wed  4 Mar     50m   2✓ █") && long.split(' ').all(|word| page.contains(word)), "{page}");
}

#[test]
fn periods_follow_the_first_day_of_the_week() {
    let (home, today) = home_at_noon("week_starts = \"sunday\"");
    let sunday = today - today.weekday().to_sunday_zero_offset().days();
    let first = today.first_of_month();
    for (period, from, to) in [
        ("today", today, today),
        ("yesterday", today - 1.day(), today - 1.day()),
        ("week", sunday, today),
        ("last-week", sunday - 7.days(), sunday - 1.day()),
        ("month", first, today),
        ("last-month", first - 1.month(), first - 1.day()),
    ] {
        let report = stats(&home, &format!("--period {period}"));
        let days = report["days"].as_array().unwrap();
        assert_eq!(days[0]["date"], from.to_string(), "{period}");
        assert_eq!(days[days.len() - 1]["date"], to.to_string(), "{period}");
    }
}

#[test]
fn the_window_relabels_counts_removes_and_undoes() {
    let (home, today) = home_at_noon("");
    store_focus_with_time_away(&home, &format!("{today} 09:00"));
    add(&home, "10:00", "Essay");
    let mut terminal = Terminal::bonfire(&home, &[]);
    for (keys, shown) in [
        ("r", "away 20m"),
        ("", "bonfire log has more"),
        ("kc", "Today: 50m, 2 finished"),
        ("", "Now 25m, finished, no time away"),
        ("nNotes\r", "09:00    25m ✓ Notes"),
        ("x", "Today: 25m, 1 finished"),
        ("u", "Restored 09:00, 25m Notes"),
    ] {
        terminal.press(keys);
        terminal.until_shows(shown);
    }
    eventually("the log", || column(&home, "label") == json!(["Notes", "Essay"]));
}

#[test]
fn the_prompt_edits_like_a_shell_and_offers_recent_labels() {
    let home = Home::new();
    for (hour, label) in [(8, "essay"), (9, "Maths"), (10, "Essay"), (11, "Reading")] {
        add(&home, &format!("2020-03-02 {hour}:00"), label);
    }
    let mut terminal = Terminal::bonfire(&home, &[]);
    for (keys, shown) in [
        ("n\x1b[A", "Reading█"),
        ("\x1b[B\x1b[B", "Maths█"),
        ("\x15SS\t", "Essay█"),
        (" 日本e\u{301}\x1b[D\x1b[D", "Essay 日█本e\u{301}"),
        ("\x1b[3~\x01x \x1bf", "x Essay █日e\u{301}"),
        ("\x0b\x17\x1b[200~one two\x1b[201~\x1bb", "x one █two"),
        ("\x1b[H\x1b[3~\x1b[3~\x05!", "│ one two!█"),
    ] {
        terminal.press(keys);
        terminal.until_shows(shown);
    }
}

#[test]
fn an_added_focus_has_ended_and_its_overlaps_are_named() {
    let home = Home::new();
    assert!(home.complaint(&["log", "add", "--start", "10m ago", "--length", "25"], 2).contains("would end at"));
    home.run(&words("log add --length 25"));
    let start: Timestamp = home.log()[0]["start"].as_str().unwrap().parse().unwrap();
    assert_eq!(Timestamp::now().duration_since(start).as_mins(), 25);

    add(&home, "2020-03-02 10:00", "");
    let id = home.log()[0]["id"].as_str().unwrap().to_owned();
    assert!(!add(&home, "2020-03-02 10:24:30", "").contains("overlaps"));
    assert!(add(&home, "2020-03-02 9:36", "").contains(&format!("it overlaps {id}")));
    assert_eq!(home.log().len(), 4);
}

#[test]
fn the_start_or_the_end_of_only_one_id_will_do() {
    let home = Home::new();
    for start in ["2020-03-02 10:00", "2020-03-02 10:30", "2021-03-02 10:00"] {
        add(&home, start, "A label that is longer than its column");
    }
    let ids: Vec<String> = serde_json::from_value(column(&home, "id")).unwrap();
    assert!(home.run(&["log"]).contains(&format!("column  \t{}", ids[0])));
    assert!(home.complaint(&["log", "rm", &ids[0][..3]], 2).contains("2 ids start or end"));
    home.run(&["log", "rm", &ids[0][4..]]);
    home.run(&["log", "rm", &ids[2][..3]]);
    assert_eq!(column(&home, "id"), json!([ids[1]]));
}

#[cfg(feature = "desktop-tests")]
#[test]
fn a_zone_may_be_named_or_given_as_a_file() {
    for zone in ["Europe/Berlin", ":Europe/Berlin", "/usr/share/zoneinfo/Europe/Berlin"] {
        let mut home = Home::new();
        home.variables.push(("TZ", zone.into()));
        add(&home, "2020-01-02 10:00", "");
        add(&home, "2020-07-02 10:00", "");
        assert_eq!(column(&home, "start"), json!(["2020-01-02T10:00:00+01:00", "2020-07-02T10:00:00+02:00"]));
    }
}
