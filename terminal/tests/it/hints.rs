//! What newcomers try, and where it points them.

use crate::home::{BONFIRE, Home};
use crate::pty::Terminal;

const QUIET: &str = "sound = false\n";

#[test]
fn a_near_miss_names_what_does_it() {
    let home = Home::with_config(QUIET);
    for (command, hint) in [
        ("stats last-week", "--period last-week"),
        ("log today", "--period today"),
        ("start 25 Essay", "--label \"Essay\""),
        ("export --csv", "bonfire log --csv"),
        ("config", "bonfire/config.toml"),
    ] {
        let complaint = home.complaint(&command.split(' ').collect::<Vec<_>>(), 2);
        assert!(complaint.contains(hint), "{command}: {complaint}");
    }
    assert!(["--csv", "config.toml"].iter().all(|word| home.run(&["--help"]).contains(word)));
    assert!(home.run(&["status", "--help"]).contains("today_finished"));
    home.run(&["start"]);
    assert!(home.complaint(&["start", "--ago", "5"], 1).contains("stop --discard"));
}

#[test]
fn a_rest_has_nothing_to_discard() {
    let home = Home::with_config(QUIET);
    home.run(&["start"]);
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.press("x");
    terminal.until_shows("log nothing");
    home.run(&["done"]);
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.press("x");
    terminal.until_shows("No, go on");
    assert!(!terminal.text().contains("log nothing"));
    assert!(home.complaint(&["stop", "--discard"], 0).contains("bonfire log remove last"));
    assert_eq!(home.log().len(), 1);
}

#[test]
fn a_person_is_told_what_a_start_takes_from_the_set_and_a_script_is_not() {
    let home = Home::with_config(QUIET);
    home.run(&["start", "50/10", "--label", "Essay"]);
    home.run(&["done"]);
    assert_eq!(home.attempt(&["start"]).stderr, b"");
    home.run(&["done"]);
    Terminal::open(home.program(BONFIRE).arg("start"), 200, 24).until_shows("kept 50/10 and the label \"Essay\"");
}

#[test]
fn once_the_rest_is_over_the_record_is_pointed_to() {
    let home = Home::with_config(QUIET);
    home.run(&["start"]);
    home.pass(31 * 60, 0);
    assert!(home.run(&["label", "Essay"]).contains("log edit last"));
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.press("b");
    terminal.until_shows("r lists today's focuses");
    terminal.press("n\r");
    terminal.until_shows("r relabels");
}
