//! Against real programs: a notification daemon on a private bus, tmux and a sound server. `make test` installs them.

use crate::home::{BONFIRE, Home, PATH, eventually};
use crate::pty::Terminal;
use crate::sound::{RATE, raw, tone};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

/// Starts a server that prints a line when it is ready, and returns that line.
fn serve(home: &Home, program: &str, arguments: &[&str], servers: &mut Vec<Child>) -> String {
    let mut server =
        home.program(program).args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    servers.push(server);
    line.trim().to_owned()
}

#[test]
fn a_real_notification_daemon_gets_exactly_one_notice_and_none_that_is_late() {
    let (mut home, mut servers) = (Home::new(), Vec::new());
    let display = serve(&home, "Xvfb", &["-displayfd", "1", "-nolisten", "tcp"], &mut servers);
    home.variables.push(("DISPLAY", format!(":{display}")));
    let address = format!("--address=unix:path={}", home.path("bus").display());
    serve(&home, "dbus-daemon", &["--session", "--print-address", &address], &mut servers);
    servers
        .push(home.program("sh").args(["-c", "exec stdbuf -oL dunst -print > notices 2> /dev/null"]).spawn().unwrap());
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
        windows.iter().all(|window| window.count("\x07") > 0)
            && home.read("notices").contains("summary")
            && home.processes("announce").is_empty()
    });
    let notices = home.read("notices");
    assert_eq!(
        notices.lines().filter(|line| line.contains("summary:")).map(str::trim).collect::<Vec<_>>(),
        ["summary: 'Focus finished: <b>R&D</b>'"]
    );
    // Asked politely, Xvfb removes its socket.
    for mut server in servers {
        rustix::process::kill_process(rustix::process::Pid::from_child(&server), rustix::process::Signal::TERM)
            .unwrap();
        server.wait().unwrap();
    }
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
    terminal.until_shows("unlit");
    home.run(&["kindle", "--label", "#[fg=red]#(touch pwned)"]);
    terminal.until_shows("focus 24:5");
    terminal.until_shows("1/4 ＃[fg=red]＃(touch pwned)");
    assert!(!home.path("pwned").exists());
}

#[test]
fn a_real_sound_server_records_our_chime() {
    let mut home = Home::new();
    let socket = home.path("pulse-socket");
    home.variables.extend([("PULSE_SERVER", format!("unix:{}", socket.display())), ("PATH", "/usr/bin:/bin".into())]);
    let protocol = format!("--load=module-native-protocol-unix socket={} auth-anonymous=1", socket.display());
    let flags = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--load=module-null-sink sink_name=void", &protocol];
    let mut server = home.program("pulseaudio").args(flags).stderr(Stdio::null()).spawn().unwrap();
    eventually("the server", || socket.exists());
    let record = "exec parec -d void.monitor --raw --rate=44100 --channels=1 --format=s16le --latency-msec=30 > heard";
    let mut recorder = home.program("sh").args(["-c", record]).spawn().unwrap();
    eventually("the recorder", || !raw(&home, "heard").is_empty());

    let mut terminal = Terminal::bonfire(&home, &["--lit", "--volume", "100"]);
    terminal.until("the bell's minor third", |_| {
        raw(&home, "heard").rchunks_exact(RATE / 2).take(4).any(|part| tone(part, 701.0) > 500.0)
    });
    for child in [&mut recorder, &mut server] {
        child.kill().and_then(|()| child.wait()).unwrap();
    }
}
