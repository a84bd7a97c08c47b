//! Terminals that answer late or take no output, and shells that stop and kill their jobs.

use crate::home::{BONFIRE, CONFIG, Home, eventually};
use crate::pty::Terminal;
use rustix::process::Signal;
use std::thread::sleep;
use std::time::Duration;

const ANSWER: &str = "\x1bP1$r0;48:2::1:2:3m\x1b\\\x1b[?62;22c";
const QUESTION_ENDS: &str = "\x1b[c";
const TRUE_COLOUR: &str = "38;2;";

/// A home whose environment does not say which colours the terminal has.
fn home_over_ssh() -> Home {
    let mut home = Home::new();
    home.variables.push(("COLORTERM", String::new()));
    home
}

/// An interactive shell, with the window as its job.
fn window_in_shell(home: &Home, shell: &str) -> Terminal {
    let mut terminal = Terminal::open(home.program(shell).arg("-i"), 80, 24);
    terminal.press(&format!("{BONFIRE}\n"));
    terminal.until_shows("Space kindles");
    terminal
}

/// Waits for the program to exit, reading none of its output.
fn exit_unread(terminal: &mut Terminal) {
    eventually("the program to exit", || terminal.child.try_wait().unwrap().is_some());
}

#[test]
fn a_late_answer_presses_no_key_and_improves_the_look() {
    let home = home_over_ssh();
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    assert_eq!(terminal.count(TRUE_COLOUR), 0);
    terminal.press(&format!("{ANSWER}?"));
    terminal.until_shows("Keys");
    assert_eq!((home.status()["paused"].as_bool(), home.read(CONFIG)), (Some(false), String::new()));
    terminal.until("24-bit colour", |terminal| terminal.count(TRUE_COLOUR) > 0);
}

#[test]
fn an_answer_that_comes_byte_by_byte_leaves_the_label_as_typed() {
    let home = home_over_ssh();
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    terminal.press("nEs");
    for byte in ANSWER.chars() {
        terminal.press(&byte.to_string());
        terminal.until("the byte to be read", Terminal::has_read_all);
    }
    terminal.press("say\r");
    eventually("the label", || home.status()["label"] == "Essay");
}

#[test]
fn keys_typed_before_the_answer_count() {
    let home = home_over_ssh();
    let mut terminal = Terminal::open(&mut home.program(BONFIRE), 80, 24);
    terminal.until("the question", |terminal| terminal.count(QUESTION_ENDS) > 0);
    terminal.press(&format!("ncof{ANSWER}fee\re"));
    eventually("the label", || home.status()["label"] == "coffee");
}

#[test]
fn replies_and_alt_keys_do_nothing_in_a_menu_and_escape_closes_it() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    terminal.press("\x1bm\x1bps");
    terminal.until_shows("Skip this focus?");
    terminal.press("\x1by\x1b]11;rgb:0/0/0\x07\x1bP>|yes\x1b\\\x1b_Gi=1;yes\x1b\\\x1b[?2026;2$y\x1b");
    terminal.until("the menu to close", |terminal| !terminal.text().contains("Skip this focus?"));
    let status = home.status();
    assert_eq!((status["phase"].as_str(), status["paused"].as_bool()), (Some("focus"), Some(false)));
    assert_eq!(home.read(CONFIG), "");
}

#[test]
fn pasted_text_goes_into_the_label_and_nowhere_else() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    terminal.press("\x1b[200~mxy\x1b[201~n\x1b[200~Café\x1b[201~\r");
    eventually("the label", || home.status()["label"] == "Café");
    assert_eq!(home.read(CONFIG), "");
}

#[test]
fn quitting_at_once_leaves_no_answer_for_the_shell() {
    let home = home_over_ssh();
    let script = "\"$0\"; echo ready; read -r line; echo \"got <$line>\"";
    let mut terminal = Terminal::open(home.program("sh").args(["-c", script, BONFIRE]), 80, 24);
    terminal.until_shows("Space kindles");
    terminal.press("q");
    terminal.until("the window to close", |terminal| !terminal.emulator.screen().alternate_screen());
    sleep(Duration::from_millis(200));
    terminal.press(ANSWER);
    terminal.until_shows("ready");
    terminal.press("typed\n");
    terminal.until_shows("typed>");
    assert_eq!(terminal.count("got <typed>"), 1);
}

#[test]
fn kill_ends_a_suspended_window() {
    // dash leaves any stopped job stopped, with the signal waiting until something continues it.
    for (shell, commands) in
        [("bash", "kill %1"), ("bash", "bg; sleep 1; kill %1"), ("sh", "kill %1; kill -CONT %1"), ("sh", "kill %1; fg")]
    {
        let home = Home::new();
        let mut terminal = window_in_shell(&home, shell);
        terminal.press("\x1a");
        terminal.until_shows("Stopped");
        terminal.press(&format!("{commands}\n"));
        terminal.until(commands, |_| home.processes(BONFIRE).is_empty());
        terminal.press("exec cat\n");
        terminal.until("the terminal to be restored", Terminal::is_restored);
    }
}

#[test]
fn a_window_sent_to_the_background_leaves_the_shell_its_keys_and_comes_back() {
    let home = Home::new();
    let mut terminal = window_in_shell(&home, "bash");
    terminal.press("\x1a");
    terminal.until_shows("Stopped");
    terminal.press("bg\necho $((6 * 7))nd\n");
    terminal.until_shows("42nd");
    terminal.press("fg\n");
    terminal.until_shows("Space kindles");
    terminal.press("?");
    terminal.until_shows("Keys");
}

#[test]
fn a_signal_ends_the_window_while_output_is_stopped() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    terminal.stop_output();
    terminal.signal(Signal::TERM);
    exit_unread(&mut terminal);
}

#[test]
fn a_signal_ends_a_farewell_that_cannot_be_written() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    terminal.stop_output();
    terminal.press("\x03");
    eventually("the window to close", || terminal.has_line_editing());
    terminal.signal(Signal::TERM);
    exit_unread(&mut terminal);
}

#[test]
fn a_signal_ends_the_window_on_a_full_terminal_which_is_restored_when_it_reads_again() {
    let home = Home::new();
    let mut terminal = Terminal::bonfire(&home, &["--lit"]);
    terminal.fill();
    terminal.signal(Signal::TERM);
    exit_unread(&mut terminal);
    terminal.until("the terminal to be restored", Terminal::is_restored);
}
