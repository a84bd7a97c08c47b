//! Against real programs: a notification daemon on a private bus, tmux and a sound server. `make test` installs them.

use crate::home::{BONFIRE, Home, PATH, eventually, stop};
use crate::pty::Terminal;
use crate::sound::{RATE, raw, tone};
use std::process::Stdio;

#[test]
fn a_real_notification_daemon_gets_exactly_one_notice_and_none_that_is_late() {
    let mut home = Home::new();
    let (screen, display) = home.serve("Xvfb", &["-displayfd", "1", "-nolisten", "tcp"]);
    home.variables.push(("DISPLAY", format!(":{display}")));
    let address = format!("--address=unix:path={}", home.path("bus").display());
    let mut servers = vec![screen, home.serve("dbus-daemon", &["--session", "--print-address", &address]).0];
    let daemon = "exec stdbuf -oL dunst -print > notices 2> /dev/null";
    servers.push(home.program("sh").args(["-c", daemon]).spawn().unwrap());
    let ask = ["--session", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"];
    eventually("dunst", || {
        String::from_utf8_lossy(&home.program("dbus-send").args(ask).output().unwrap().stdout).contains("Notifications")
    });

    // A focus and a rest that ended long ago.
    let earlier = Home::new();
    earlier.run(&["kindle"]);
    earlier.switch_off_for(3600);
    home.write(crate::home::STATE, earlier.read(crate::home::STATE));

    let mut windows = [Terminal::bonfire(&home, &[]), Terminal::bonfire(&home, &[])];
    servers.push(home.program(BONFIRE).args(["status", "--follow"]).stdout(Stdio::null()).spawn().unwrap());
    home.run(&["kindle", "1s", "--label", "<b>R&D</b>"]);
    eventually("the notice", || {
        windows.iter_mut().for_each(Terminal::pump);
        windows.iter().all(|window| window.count("\x07") > 0) && home.read("notices").contains("summary")
    });
    let notices = home.read("notices");
    assert_eq!(
        notices.lines().filter(|line| line.contains("summary:")).map(str::trim).collect::<Vec<_>>(),
        ["summary: 'Focus finished: <b>R&D</b>'"]
    );

    home.run(&["rest", "1s"]);
    eventually("the button to be pressed", || {
        windows.iter_mut().for_each(Terminal::pump);
        home.program("dunstctl").args(["action", "0"]).output().unwrap();
        home.status()["phase"] == "focus"
    });
    assert!(home.read("notices").contains("Kindle"));
    servers.iter_mut().for_each(stop);
}

#[test]
fn the_tmux_recipe_in_the_docs_works() {
    let mut home = Home::new();
    let recipe =
        include_str!("../../../docs/status-bars.md").split("```tmux\n").nth(1).unwrap().split("```").next().unwrap();
    home.write("tmux.conf", recipe);
    home.variables.push(("PATH", format!("{}:{PATH}", BONFIRE.strip_suffix("/bonfire").unwrap())));
    let socket = home.path("tmux").display().to_string();
    let mut terminal = Terminal::open(
        home.program("tmux").args(["-S", &socket, "-f", "tmux.conf", "new-session", "bonfire"]),
        100,
        30,
    );
    terminal.until_shows("Space kindles");
    assert!(!terminal.text().contains("unlit"));
    home.run(&["kindle", "--label", "#[fg=red]#(touch pwned)"]);
    terminal.until_shows("focus 24:5");
    home.run(&["pause"]);
    terminal.until_shows("1/4 ＃[fg=red]＃(touch pwned) paused");
    assert!(!home.path("pwned").exists());
}

#[test]
fn a_real_sound_server_records_our_chime() {
    let mut home = Home::new();
    let mut servers = home.record_sound();
    let mut terminal = Terminal::bonfire(&home, &["--lit", "--volume", "100"]);
    terminal.until("the bell's minor third", |_| {
        raw(&home, "heard").rchunks_exact(RATE / 2).take(4).any(|part| tone(part, 701.0) > 500.0)
    });
    servers.iter_mut().for_each(stop);
}

#[test]
fn the_fire_rekindles_itself_in_tmux_only_where_it_can_be_seen() {
    for (is_attached, is_covered, rekindles) in [(false, false, false), (true, true, false), (true, false, true)] {
        let home = Home::with_config("auto_kindle = true\nsound = false\nrest = '1s'");
        let socket = home.path("tmux").display().to_string();
        let tmux = |arguments: &[&str]| {
            let mut command = home.program("tmux");
            command.args(["-S", &socket, "-f", "/dev/null"]).args(arguments);
            command
        };
        let pane =
            |format| String::from_utf8(tmux(&["display", "-p", "-t", "%0", format]).output().unwrap().stdout).unwrap();
        tmux(&["new-session", "-d", BONFIRE]).status().unwrap();
        if is_covered {
            tmux(&["new-window", "cat"]).status().unwrap();
        }
        let mut client = is_attached.then(|| Terminal::open(&mut tmux(&["attach"]), 80, 24));
        let mut until = |what: &str, is_true: &dyn Fn() -> bool| {
            eventually(what, || {
                client.iter_mut().for_each(Terminal::pump);
                is_true()
            });
        };
        let attached = format!("Bonfire {}\n", u8::from(is_attached));
        until("the window", &|| pane("#{pane_title} #{session_attached}") == attached);
        home.run(&["kindle", "--ago", "24:59"]);
        until("the rest to end", &|| {
            ["Rest is over", "24:5"].iter().any(|title| pane("#{pane_title}").starts_with(title))
        });
        assert_eq!(home.status()["phase"] == "focus", rekindles);
    }
}
