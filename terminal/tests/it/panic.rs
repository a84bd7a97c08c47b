//! No input is known to make the command panic. So this test binary takes the terminal with the command's own
//! code, in a second process, and panics there.

#[path = "../../src/window/job.rs"]
mod job;
#[path = "../../src/window/tty.rs"]
#[allow(dead_code, reason = "only taking the terminal is tried here")]
mod tty;

use crate::home::Home;
use crate::pty::Terminal;

const IS_VICTIM: &str = "BONFIRE_TEST_PANICS";

#[test]
fn a_panic_in_any_thread_restores_the_terminal_and_ends_the_program() {
    if std::env::var_os(IS_VICTIM).is_some() {
        let _tty = tty::Tty::take().unwrap();
        std::thread::spawn(|| panic!("the cause"));
        loop {
            std::thread::park();
        }
    }
    let (home, this) = (Home::new(), std::env::current_exe().unwrap());
    let mut command = home.program(this.to_str().unwrap());
    let mut terminal = Terminal::open(command.args(["panic::", "--nocapture"]).env(IS_VICTIM, "1"), 80, 24);
    assert_eq!(terminal.exit().code(), Some(101));
    assert!(terminal.count("\x1b[?1049h") == 1 && terminal.is_restored() && terminal.text().contains("the cause"));
}
