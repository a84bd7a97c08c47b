//! Alerts arrive once, and hooks run in order.

use crate::home::{CONFIG, Home, STATE, eventually};
use crate::pty::Terminal;
use crate::sound::{RATE, raw, tone};
use rustix::process::{Pid, Signal, kill_process};
use std::os::unix::fs::{PermissionsExt, symlink};

#[test]
fn a_window_that_was_stopped_through_a_focus_and_its_rest_rings_for_the_rest() {
    let home = Home::new();
    home.run(&["kindle", "--rest", "65s"]);
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.signal(Signal::STOP);
    home.kill_watcher();
    home.move_state(1500 + 65 + 3, 0);
    terminal.signal(Signal::CONT);
    terminal.until("the title", |terminal| terminal.count("Rest is over") > 0);
    terminal.until("the bell", |terminal| terminal.count("\x07") == 1);
}

#[test]
fn a_late_alert_is_silent_and_its_hook_still_runs() {
    let home = Home::with_config(
        "remind = false\naudio_command = 'cat > heard'\n[hooks]\nrest_end = 'echo $BONFIRE_LATE_S > late'",
    );
    home.run(&["kindle"]);
    home.pass(1800 + 100, 0);
    home.write("heard", "");
    let mut terminal = Terminal::bonfire(&home, &[]);
    eventually("the hook", || home.read("late").starts_with("10") && home.processes("watch").is_empty());
    terminal.pump();
    assert_eq!((terminal.count("\x07"), home.read("heard").len()), (0, 0));
}

#[test]
fn a_skip_chimes_the_same_with_a_window_as_without() {
    for has_window in [false, true] {
        let home = Home::with_config("ambience = false\naudio_command = 'cat >> heard'");
        home.run(&["kindle"]);
        home.pass(100, 0);
        home.write("heard", "");
        let mut window = has_window.then(|| Terminal::bonfire(&home, &[]));
        home.run(&["skip"]);
        eventually("the chime", || {
            window.iter_mut().for_each(Terminal::pump);
            raw(&home, "heard").len() > RATE
        });
        assert!(tone(&raw(&home, "heard")[..RATE], 880.0) > 200.0);
        assert!(window.is_none_or(|window| window.count("\x07") == 0));
    }
}

#[test]
fn an_open_window_replaces_a_watcher_that_is_killed() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    let first = home.processes("watch");
    kill_process(Pid::from_raw(first[0]).unwrap(), Signal::KILL).unwrap();
    terminal.until("another", |_| home.processes("watch").iter().any(|id| !first.contains(id)));
}

#[test]
fn hooks_start_in_the_order_of_their_events_across_processes() {
    let home = Home::with_config(
        "sound = false\n[hooks]\nfocus_end = 'sleep .2; echo off >> f'\nfocus_start = 'echo on >> f'",
    );
    for command in ["kindle", "stop", "kindle", "stop", "kindle"] {
        home.run(&[command]);
    }
    eventually("the hooks", || home.read("f").lines().count() == 5);
    assert_eq!(home.read("f"), "on\noff\non\noff\non\n");
}

#[test]
fn a_slip_in_the_settings_leaves_the_cycle_its_hooks_and_lengths() {
    let hooks = "[hooks]\nrest_end = 'echo ran > ended'";
    let home = Home::with_config(&format!("rest = 7\n{hooks}"));
    home.run(&["kindle"]);
    home.cut_power();
    home.write(CONFIG, format!("rest = 10m\n{hooks}"));
    assert_eq!(home.attempt(&["skip"]).stdout, b"rest 07:00 1/4\n");
    assert!(home.complaint(&["stop"], 0).contains("text needs quotes"));
    eventually("the hook", || home.read("ended") == "ran\n");
}

#[test]
fn several_mistakes_at_once_are_each_shown() {
    let home = Home::with_config("fps = 30");
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.resize(200, 40);
    home.write(CONFIG, "scene = “campfire”\nfocsu = 5\nrounds = 0\n");
    let advice = ["write `scene = \"campfire\"`", "the nearest is `focus`", "`rounds` cannot be 0"];
    terminal.until("all three", |terminal| advice.iter().all(|advice| terminal.text().contains(advice)));
}

#[test]
fn saving_through_a_link_to_nothing_keeps_the_link_and_makes_its_target() {
    let home = Home::new();
    std::fs::create_dir_all(home.path(".config/bonfire")).unwrap();
    symlink("../../dotfiles/bonfire.toml", home.path(CONFIG)).unwrap();
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.press("t");
    terminal.until("the target", |_| home.read("dotfiles/bonfire.toml") == "turntable = true\n");
    assert!(home.path(CONFIG).is_symlink());
}

#[test]
fn with_read_only_settings_a_change_holds_for_the_window_and_that_is_said_once() {
    let home = Home::with_config("volume = 50");
    std::fs::set_permissions(home.path(CONFIG), PermissionsExt::from_mode(0o444)).unwrap();
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.press("]");
    terminal.until_shows("Changes hold for this window");
    terminal.press(" ]]");
    terminal.until_shows("Volume 80%");
    assert!(!terminal.text().contains("Changes hold"));
    assert_eq!(home.read(CONFIG), "volume = 50");

    terminal.press("xyojjjjlqe");
    terminal.until("the new length", |_| home.status()["length_s"] == 26 * 60);
}

#[test]
fn a_fire_in_sight_rekindles_itself_but_not_past_a_long_rest() {
    let home = Home::with_config(
        "auto_kindle = true\nfocus = '1s'\nrest = '1s'\nlong_rest = '1s'\nrounds = 2\nremind = false\nsound = false",
    );
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    terminal
        .until("the set to end", |terminal| terminal.count("Rest is over") > 0 && home.processes("watch").is_empty());
    assert_eq!((home.log().len(), home.status()["phase"].as_str()), (2, Some("unlit")));
}

#[test]
fn a_deadline_keeps_its_hook_and_its_rest_while_the_settings_are_gone_or_the_lock_is_held() {
    let home = Home::with_config("rest = 10\n[hooks]\nrest_start = 'echo $BONFIRE_LENGTH_S > rest'");
    home.run(&["kindle", "1s"]);
    eventually("the watcher", || home.read(STATE).contains("\"announced\":1"));
    std::fs::remove_file(home.path(CONFIG)).unwrap();
    let lock = std::fs::File::open(home.path(STATE).with_file_name("lock")).unwrap();
    lock.lock().unwrap();
    eventually("the hook", || home.read("rest") == "600\n");
}
