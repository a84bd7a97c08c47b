//! The window, on a pseudo-terminal.

use crate::home::{BONFIRE, CONFIG, Home, eventually};
use crate::pty::Terminal;
use rustix::process::Signal;
use std::time::Duration;

#[test]
fn a_newcomer_is_told_how_to_begin_and_can_go_through_a_focus() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.until_shows("Space kindles the fire");
    terminal.press(" ");
    terminal.until("the title", |terminal| terminal.count("focus - Bonfire") > 0);
    terminal.press("nEssay\x7fy 日本\r>p");
    terminal.until_shows("Space resumes");
    let status = home.status();
    assert_eq!(
        (&status["label"], &status["paused"], &status["length_s"]),
        (&"Essay 日本".into(), &true.into(), &1800.into())
    );

    terminal.press("s");
    terminal.until_shows("Skip this focus?");
    terminal.press("nsy");
    eventually("the rest", || home.status()["phase"] == "rest");
    terminal.press("x\rq");
    assert!(terminal.exit().success() && terminal.is_restored());
    assert_eq!((home.status()["phase"].as_str(), home.log().len()), (Some("unlit"), 1));
}

#[test]
fn quitting_during_a_phase_asks_what_becomes_of_it() {
    let home = Home::new();
    for (keys, phase) in [("sql", "focus"), ("p", "unlit")] {
        let mut terminal = Terminal::bonfire(&home, &["--lit"]);
        terminal.press("q");
        terminal.until_shows("Leave it burning");
        terminal.press(keys);
        assert!(terminal.exit().success());
        assert_eq!(home.status()["phase"], phase);
    }
}

#[test]
fn every_way_out_restores_the_terminal() {
    let home = Home::new();
    for signal in [None, Some(Signal::TERM), Some(Signal::INT), Some(Signal::HUP), Some(Signal::QUIT)] {
        let mut terminal = Terminal::bonfire(&home, &["--lit"]);
        assert!(!terminal.is_restored());
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.press("\x03"),
        }
        terminal.exit();
        assert!(terminal.is_restored(), "{signal:?}");
    }
}

#[test]
fn closing_the_terminal_ends_the_window_even_with_no_signal() {
    let home = Home::new();
    // The shell leads the session and ignores the hangup, so none reaches the window.
    let mut terminal = Terminal::open(home.program("sh").args(["-c", "trap '' HUP; \"$0\"; true", BONFIRE]), 80, 24);
    terminal.until_shows("Space kindles");
    terminal.close();
    terminal.exit();
    assert!(home.processes(BONFIRE).is_empty());
}

#[test]
fn ctrl_z_gives_the_shell_back_and_fg_redraws() {
    let home = Home::new();
    let mut terminal = Terminal::open(home.program("sh").arg("-i"), 80, 24);
    terminal.press(&format!("{BONFIRE}\n"));
    terminal.until_shows("Space kindles");
    terminal.press("\x1a");
    terminal.until("the shell", Terminal::is_restored);
    terminal.until_shows("Stopped");
    terminal.press(&format!("{BONFIRE} kindle 7 && {BONFIRE} pause\n"));
    terminal.until_shows("paused");
    terminal.press("fg\n");
    terminal.until_shows("Space resumes");
    assert!(terminal.emulator.screen().alternate_screen() && terminal.text().contains('▀'));
}

#[test]
fn any_size_is_filled_and_the_clock_is_the_last_thing_to_go() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &[]);
    for size in 1..60 {
        terminal.resize(size * 7 % 150 + 1, size * 5 % 50 + 1);
    }
    for (columns, rows, clock) in [(131, 37, ""), (1, 1, ""), (12, 1, "25:00"), (3, 2, "25"), (30, 50, "")] {
        terminal.resize(columns, rows);
        terminal.until("every cell", |terminal| {
            let is_painted = |at: u16| {
                terminal.emulator.screen().cell(at / columns, at % columns).unwrap().bgcolor() != vt100::Color::Default
            };
            (0..columns * rows).all(is_painted) && terminal.text().contains(clock)
        });
    }
}

#[test]
fn a_terminal_that_stops_reading_delays_neither_keys_nor_the_timer() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &["2s", "--turntable"]);
    eventually("the rest", || home.read(crate::home::HISTORY).contains("\"finished\":true"));
    terminal.press("p");
    eventually("the pause", || home.status()["paused"] == true);
    let before = terminal.count("\x1b[?2026h");
    terminal.pump();
    assert!(terminal.count("\x1b[?2026h") - before < 30, "frames were queued");
    terminal.until("the bell", |terminal| terminal.count("\x07") == 1);
}

#[test]
fn unlit_it_sends_nothing() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &[]);
    terminal.until_shows("Space kindles");
    let before = terminal.received.len();
    std::thread::sleep(Duration::from_millis(1200));
    terminal.pump();
    assert_eq!(terminal.received.len(), before);
}

#[test]
fn two_muted_windows_share_one_timer_and_both_ring_but_its_hooks_run_once() {
    let home = Home::with_config(
        "sound = false\nremind = false\nnotifications = false\n[hooks]\nfocus_end = 'echo $BONFIRE_FINISHED >> ended'",
    );
    let mut terminals = [Terminal::bonfire(&home, &[]), Terminal::bonfire(&home, &[])];
    home.run(&["kindle", "1s", "--rest", "1s"]);
    eventually("both to ring twice", || {
        terminals.iter_mut().for_each(Terminal::pump);
        terminals.iter().all(|terminal| terminal.count("\x07") == 2 && terminal.count("Rest is over - Bonfire") == 1)
    });
    eventually("the helpers to finish", || home.processes("watch").is_empty());
    assert_eq!((home.read("ended"), home.log().len()), ("true\n".into(), 1));
    for terminal in &terminals {
        let tasks = || std::fs::read_dir(format!("/proc/{}/task", terminal.child.id())).unwrap();
        eventually("no zombie", || {
            tasks().all(|task| std::fs::read(task.unwrap().path().join("children")).unwrap_or_default().is_empty())
        });
    }
}

#[test]
fn a_length_never_discards_the_running_focus() {
    let home = Home::new();
    home.run(&["kindle", "40"]);
    Terminal::bonfire(&home, &["5"]).until_shows("Joined the focus");
    assert_eq!(home.status()["length_s"], 2400);
}

#[test]
fn an_endless_fire_has_no_deadline_and_logs_nothing() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &["--endless"]);
    terminal.until("a moving fire", |terminal| terminal.count("\x1b[?2026l") > 20);
    terminal.press(" ");
    terminal.until_shows("Space resumes");
    terminal.press("q");
    assert!(terminal.exit().success());
    assert_eq!((home.status()["phase"].as_str(), home.log().len()), (Some("unlit"), 0));
}

#[test]
fn the_menu_saves_a_setting_but_no_flag_and_never_over_a_broken_file() {
    let home = Home::with_config("focus = 50 # mine\n");
    let mut terminal = Terminal::bonfire(&home, &["--fps", "20"]);
    terminal.press("ojjjjll");
    terminal.until_shows("‹ 52m ›");
    assert_eq!(home.read(CONFIG), "focus = \"52m\" # mine\n");

    home.write(CONFIG, "focus = = 5");
    terminal.until_shows("line 1:");
    terminal.press("l");
    terminal.until_shows("not saved");
    terminal.until_shows("‹ 53m ›");
    assert_eq!(home.read(CONFIG), "focus = = 5");
}

#[test]
fn borders_line_up_at_every_size_with_any_label() {
    let home = Home::new();
    let mut terminal =
        Terminal::bonfire(&home, &["--label", "日本語 e\u{301} 🔥 \x1b[31m and a long tail to make it scroll"]);
    for (keys, title) in [("n", "Wh"), ("\ro", "Bo"), ("q?", "Ke"), (" ojj\r", "St")] {
        terminal.press(keys);
        for (columns, rows) in [(80, 24), (21, 7), (22, 8), (9, 3)] {
            terminal.resize(columns, rows);
            terminal.until("a square frame", |terminal| {
                let find = |row, marks: &str| -> Vec<u16> {
                    let is_mark = |&column: &u16| {
                        terminal.emulator.screen().cell(row, column).unwrap().contents().contains(|c| marks.contains(c))
                    };
                    (0..columns).filter(is_mark).collect()
                };
                let edges: Vec<_> = (0..rows).map(|row| find(row, "╭╮│╰╯")).filter(|edges| !edges.is_empty()).collect();
                let is_whole = terminal.text().contains(&format!("╭ {title}")) && terminal.text().contains('╯');
                is_whole && edges.len() >= 3 && edges.iter().all(|row| row.len() == 2 && *row == edges[0])
            });
        }
    }
    assert_eq!(terminal.count("\x1b[31m"), 0);
}

#[test]
fn the_terminal_is_asked_about_colour_when_the_environment_is_silent() {
    let mut home = Home::new();
    home.variables.push(("COLORTERM", String::new()));
    for (answer, code) in [("\x1bP1$r0;48:2::1:2:3m\x1b\\\x1b[?62c", "38;2;"), ("\x1b[?62c", "38;5;")] {
        let mut terminal = Terminal::open(&mut home.program(BONFIRE), 80, 24);
        terminal.until("the question", |terminal| terminal.count("\x1b[c") > 0);
        terminal.press(answer);
        terminal.until(code, |terminal| terminal.count(code) > 0);
    }
}

#[test]
fn tilt_and_zoom_go_on_from_the_last_window_or_from_the_default() {
    const VIEW: &str = ".local/state/bonfire/view.json";
    let home = Home::new();
    let after = |keys: &str| {
        let mut terminal = Terminal::bonfire(&home, &[]);
        terminal.press(keys);
        assert!(terminal.exit().success());
        home.read(VIEW)
    };
    let twice = after("kk++q");
    home.write(VIEW, "not a view");
    assert_ne!(after("k+q"), twice);
    assert_eq!(after("k+q"), twice);
    assert!(!home.path(CONFIG).exists());
}

#[test]
fn the_clock_steps_on_from_a_switch_in_the_settings() {
    let home = Home::with_config("clock = true # mine\n");
    let mut terminal = Terminal::bonfire(&home, &[]);
    for size in ["small", "off", "large"] {
        terminal.press("c");
        eventually(size, || home.read(CONFIG) == format!("clock = \"{size}\" # mine\n"));
    }
}
