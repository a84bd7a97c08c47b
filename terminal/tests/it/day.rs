//! A working day, through the real command and the window.

use crate::home::{HISTORY, Home, eventually};
use crate::pty::Terminal;
use serde_json::json;

const QUIET: &str = "sound = false\n";

fn shown(home: &Home, template: &str) -> String {
    home.run(&["status", "--format", template]).trim_end().to_owned()
}

#[test]
fn a_label_and_lengths_last_for_the_set_however_it_is_kindled() {
    let home = Home::with_config(QUIET);
    assert_eq!(home.run(&["start", "50/10", "--label", "Essay", "--rounds", "3"]), "focus 50:00 1/3\n");
    assert_eq!(home.run(&["done"]), "rest 10:00 1/3\n");
    home.run(&["skip"]);
    assert_eq!([home.run(&["toggle"]), shown(&home, "{label}")], ["focus 50:00 2/3\n", "Essay"]);
    home.run(&["done"]);
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.press("e");
    eventually("the third round", || shown(&home, "{phase} {length_s} {round} {label}") == "focus 3000 3 Essay");
    assert_eq!([home.run(&["done"]), home.run(&["kindle"])], ["long-rest 15:00 3/3\n", "focus 25:00 1/4\n"]);
    assert_eq!(home.minutes_and_labels(), json!([[0, true, "Essay"], [0, true, "Essay"], [0, true, "Essay"]]));
    assert_eq!(shown(&home, "{label}"), "");
}

#[test]
fn a_focus_can_end_at_a_time_of_day_and_begin_some_time_ago() {
    let end = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now() + jiff::SignedDuration::from_mins(90));
    for form in ["%H:%M", "%-I:%M%P"] {
        let home = Home::with_config(QUIET);
        home.run(&["start", "--until", &end.strftime(form).to_string(), "--ago", "10"]);
        assert_eq!(home.status()["ends_at"], end.strftime("%Y-%m-%dT%H:%M:00+00:00").to_string());
        home.run(&["done"]);
        assert_eq!(home.minutes_and_labels(), json!([[10, true, null]]));
        assert!(home.complaint(&["start", "--ago", "5"], 1).contains("would overlap"));
        assert_eq!(home.run(&["start"]), "focus 25:00 2/4\n");
    }
    let gone = end - jiff::SignedDuration::from_hours(2);
    assert!(
        Home::new().complaint(&["start", "--until", &gone.strftime("%H:%M").to_string()], 2).contains("has gone by")
    );
}

#[test]
fn a_focus_can_be_shortened_discarded_and_labelled_afterwards() {
    let home = Home::with_config(QUIET);
    home.run(&["start", "--label", "mistake"]);
    home.run(&["extend", "-5"]);
    assert_eq!(home.status()["length_s"], 1200);
    assert!(home.complaint(&["extend", "-20m"], 1).contains("bonfire done"));
    assert_eq!((home.run(&["stop", "--discard"]).as_str(), home.log().len()), ("unlit\n", 0));

    assert_eq!(home.run(&["rest", "7"]), "rest 07:00 1/4\n");
    assert_eq!(home.run(&["label", "first", "try"]), "The next focus is labelled: first try\n");
    home.run(&["start"]);
    home.run(&["done"]);
    assert_eq!(home.minutes_and_labels(), json!([[0, true, "first try"]]));
    assert_eq!(home.run(&["label", "Notes"]), "The focus just ended is labelled: Notes\n");
    assert_eq!(home.minutes_and_labels(), json!([[0, true, "Notes"]]));
}

#[test]
fn keeping_going_makes_one_longer_focus() {
    let home = Home::with_config(QUIET);
    home.run(&["start", "--label", "Proof"]);
    home.pass(28 * 60, 0);
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.until_shows("b keeps going");
    terminal.press("b");
    terminal.until_shows("d starts the rest");
    assert!(home.run(&["status"]).starts_with("focus +03:"));
    terminal.press("d");
    terminal.until_shows("b keeps going");
    assert_eq!(home.minutes_and_labels(), json!([[28, true, "Proof"]]));
    assert_eq!(shown(&home, "{round} {today} {today_finished}"), "1 28m 1");
}

#[test]
fn overtime_rings_and_burns_on_and_is_not_credited_for_ever() {
    let home = Home::with_config("overtime = true\nsound = false\n[hooks]\novertime = 'echo $BONFIRE_LENGTH_S > over'");
    let mut terminal = Terminal::bonfire(&home, &["1s"]);
    terminal.until("the bell", |terminal| terminal.count("\x07") == 1 && terminal.count("+00:01 overtime") == 1);
    eventually("the hook", || home.read("over") == "1\n");
    home.pass(50 * 60, 0);
    assert_eq!(home.run(&["done"]), "rest 05:00 1/4\n");
    assert_eq!(home.minutes_and_labels(), json!([[30, true, null]]));
    assert_eq!(home.log()[0]["away_s"].as_u64().unwrap() / 60, 20);
}

#[test]
fn when_a_rest_is_over_all_say_how_long_ago_and_it_rings_again() {
    let home = Home::with_config(QUIET);
    home.run(&["start"]);
    home.pass(30 * 60 + 118, 0);
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.until_shows("Rest ended 2m ago");
    terminal
        .until("the reminder", |terminal| terminal.count("\x07") == 1 && terminal.count("Rest is over, 2m ago") == 1);
    assert_eq!(home.run(&["status"]), "unlit (rest ended 2m ago)\n");
    assert_eq!(home.run(&["status", "--unlit", ""]), "\n");
    assert_eq!(home.processes("watch").len(), 1);
    terminal.press("g");
    terminal.until("a key to answer it", |_| home.processes("watch").is_empty());
}

#[test]
fn together_ends_at_the_same_moment_in_any_zone() {
    for zone in ["UTC0", "<+0545>-5:45", "PST8"] {
        let mut home = Home::with_config(QUIET);
        home.variables.push(("TZ", zone.into()));
        assert!(home.run(&["start", "50/10", "--together"]).ends_with("together 50/10\n"));
        let status = home.status();
        let end: jiff::Timestamp = status["ends_at"].as_str().unwrap().parse().unwrap();
        assert_eq!(end.as_second() % 3600, if status["phase"] == "focus" { 50 * 60 } else { 0 });
        assert!(home.complaint(&["pause"], 1).contains("`bonfire stop` leaves"));
        Terminal::bonfire(&home, &[]).until_shows("Together 50/10 until");
    }
}

#[test]
fn status_knows_today_without_the_history_and_learns_of_lines_joined_to_it() {
    let mut home = Home::with_config("daily_goal = 6\nsound = false");
    let now = jiff::Timestamp::now();
    // A zone in which it is now about noon, so that midnight cannot pass during the test.
    home.variables.push(("TZ", format!("NOON{}", jiff::tz::Offset::UTC.to_datetime(now).hour() - 12)));
    let today = || shown(&home, "{today} {today_finished}/{goal}");
    home.run(&["start", "--ago", "20"]);
    home.run(&["done"]);
    assert_eq!(today(), "20m 1/6");
    Terminal::bonfire(&home, &[]).until_shows("1 of 6 today");

    let own = home.read(HISTORY);
    let start = home.log()[0]["start"].as_str().unwrap()[..10].to_owned();
    home.write(HISTORY, format!("{own}{}\n", json!({"start": format!("{start} 08:00"), "focused_s": 600})));
    eventually("the watcher to add it up", || today() == "30m 2/6");

    // The same size and time, and nothing that could be read.
    home.cut_power();
    let file = std::fs::File::options().write(true).open(home.path(HISTORY)).unwrap();
    let about = file.metadata().unwrap();
    home.write(HISTORY, "x".repeat(about.len() as usize));
    file.set_modified(about.modified().unwrap()).unwrap();
    assert_eq!(today(), "30m 2/6");
}

#[test]
fn corrections_show_in_status_at_once_and_settle_the_question() {
    let mut home = Home::with_config(QUIET);
    let hour = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).hour();
    home.variables.push(("TZ", format!("NOON{}", hour - 12)));
    home.run(&["start"]);
    home.pass(5 * 60, 3600);
    for (command, today) in [
        (&["log", "edit", "last", "--length", "15"][..], "15m"),
        (&["log", "add", "--start", "8:00", "--length", "30"], "45m"),
        (&["log", "undo"], "15m"),
        (&["log", "edit", "last", "--start", "yesterday 9:00"], "0m"),
    ] {
        home.run(command);
        assert_eq!(shown(&home, "{today}"), today);
    }
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.until_shows("Space kindles");
    assert!(!terminal.text().contains("Count them"));
}
