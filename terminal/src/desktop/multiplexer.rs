//! Whether tmux or GNU screen is keeping us out of sight. Both go on reading a pane that nobody can see.

use std::env::var;
use std::process::{Command, Stdio};

/// What a multiplexer answers, or nothing if it does not.
fn ask(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}

fn is_hidden_by_tmux(pane: &str) -> bool {
    // The clients that show our window, or none if another of its panes is zoomed.
    const VIEWERS: &str = "#{?#{&&:#{window_zoomed_flag},#{==:#{pane_active},0}},0,#{window_active_clients}}";
    !ask("tmux", &["display-message", "-p", "-t", pane, VIEWERS]).trim().parse::<u32>().is_ok_and(|viewers| viewers > 0)
}

fn is_hidden_by_screen(session: &str) -> bool {
    !ask("screen", &["-ls", session]).to_lowercase().contains("attached)")
}

pub fn hides_us() -> bool {
    var("TMUX_PANE").is_ok_and(|pane| is_hidden_by_tmux(&pane))
        || var("STY").is_ok_and(|name| is_hidden_by_screen(&name))
}
