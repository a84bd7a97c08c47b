//! `make bench` for the terminal: what the real command costs, beside its targets and its peers.

mod history;
#[path = "../../tests/it/home.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod home;
mod import;
mod probe;
#[path = "../../tests/it/pty.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod pty;
mod sound;

use bonfire_core::picture::scenes::SceneId;
use bonfire_core::settings::Choice;
use home::{BONFIRE, Home};
use probe::{Usage, cpu_percent, drain, median_ms};
use pty::Terminal;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

const SETTLE: Duration = Duration::from_secs(5);
const ONLY_WRITE: &str = "only-write";
const RIGHT_ARROW: &str = "\x1b[C";
/// The most that a frame may send.
const STILL_BYTES: usize = 2500;
const ORBITING_BYTES: usize = 24_000;

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn window(arguments: &[&str], keys: &str, held: &str) -> Usage {
    let home = Home::new();
    let mut terminal = Terminal::open(home.program(BONFIRE).args(arguments), 120, 40);
    drain(&mut terminal, Duration::from_millis(300), "");
    terminal.press(keys);
    drain(&mut terminal, if keys.contains('p') { 2 * SETTLE } else { SETTLE }, "");
    Usage::of(&mut terminal, held)
}

fn against_cacafire() {
    let home = Home::new();
    let mut terminal = Terminal::open(home.program("cacafire").env("CACA_DRIVER", "ncurses"), 120, 40);
    drain(&mut terminal, Duration::from_secs(1), "");
    let peer = Usage::of(&mut terminal, "").cpu_percent;
    home.cut_power();
    let this = std::env::current_exe().unwrap();
    let mut terminal = Terminal::open(home.program(this.to_str().unwrap()).arg(ONLY_WRITE), 120, 40);
    drain(&mut terminal, Duration::from_secs(1), "");
    let least = Usage::of(&mut terminal, "").cpu_percent;
    drop(home);
    println!(
        "\nOn a pseudo-terminal of 120x40, cacafire takes {peer:.1}% of a core, and only sleeping and writing {least:.2}%."
    );
    println!("{:22} {:>6} {:>6} {:>12} {:>5}  target", "", "CPU %", "fps", "bytes/frame", "MiB");
    let row = |name: &str, usage: &Usage, share: f64, bytes: usize| {
        let Usage { cpu_percent, fps, bytes_per_frame, peak_mib } = usage;
        let (cpu, size) = (verdict(*cpu_percent <= peer / share), verdict(*bytes_per_frame <= bytes));
        println!(
            "{name:22} {cpu_percent:6.2} {fps:6.1} {bytes_per_frame:12} {peak_mib:5.1}  {:.2}% {cpu}; {bytes} bytes {size}",
            peer / share
        );
    };
    for scene in SceneId::FIRES.iter().map(|scene| scene.name()) {
        let still = window(&["--mute", "--scene", scene], "e", "");
        row(&format!("{scene}, still"), &still, 40.0, STILL_BYTES);
        row(
            &format!("{scene}, orbiting"),
            &window(&["--mute", "--scene", scene], "e", RIGHT_ARROW),
            20.0,
            ORBITING_BYTES,
        );
        row(
            &format!("{scene}, with sound"),
            &window(&["--scene", scene], "e", ""),
            peer / (still.cpu_percent * 1.25),
            STILL_BYTES,
        );
    }
    row("paused", &window(&["--mute"], "ep", ""), 400.0, 0);
    row("unlit", &window(&["--mute"], "", ""), 400.0, 0);
    let home = Home::with_config("sound = false");
    home.run(&["kindle"]);
    let mut follower = Terminal::open(home.program(BONFIRE).args(["status", "--follow"]), 120, 40);
    drain(&mut follower, Duration::from_secs(1), "");
    row("status --follow", &Usage::of(&mut follower, ""), 400.0, 0);
}

/// The terminal's own work is part of the bill.
fn inside_terminals() {
    println!("\nThe terminal's own CPU, with a still bonfire inside at 120x40.");
    let (mut home, fire) = (Home::new(), [BONFIRE, "--endless", "--mute"]);
    let socket = home.path("tmux").display().to_string();
    let mut client = Terminal::open(
        home.program("tmux").args(["-S", &socket, "-f", "/dev/null", "-T", "RGB", "new"]).args(fire),
        120,
        41,
    );
    drain(&mut client, SETTLE, "");
    let server =
        home.processes(&socket).into_iter().find(|&id| id != client.child.id() as i32).expect("tmux has a server");
    println!("tmux  {:6.2}%", cpu_percent(server as u32, |time| _ = drain(&mut client, time, "")));
    home.cut_power();

    let (mut screen, display) = home.serve("Xvfb", &["-displayfd", "1", "-nolisten", "tcp"]);
    home.variables.push(("DISPLAY", format!(":{display}")));
    let mut xterm =
        home.program("xterm").args(["-geometry", "120x40", "-e"]).args(fire).stderr(Stdio::null()).spawn().unwrap();
    std::thread::sleep(SETTLE);
    println!("xterm {:6.2}%", cpu_percent(xterm.id(), std::thread::sleep));
    [&mut xterm, &mut screen].into_iter().for_each(home::stop);
}

/// With a focus running and corrections in the history, in a named zone and in that of /etc/localtime.
fn status_against_true() {
    let home = Home::with_config("sound = false");
    home.write(home::HISTORY, history::history(50_000));
    home.run(&["log", "add", "--length", "25"]);
    home.run(&["log", "edit", "last", "--label", "Corrected"]);
    home.run(&["kindle"]);
    for zone in [Some("Europe/Berlin"), None] {
        let time = |program: &str, arguments: &[&str]| {
            let mut command = home.program(program);
            command.args(arguments).env_remove("TZ").envs(zone.map(|zone| ("TZ", zone))).stdout(Stdio::null());
            median_ms(200, || assert!(command.status().unwrap().success()))
        };
        for arguments in [&["status"][..], &["status", "--json"]] {
            let (status, nothing) = (time(BONFIRE, arguments), time("/bin/true", &[]));
            let name = format!("{} in {}", arguments.join(" "), zone.unwrap_or("/etc/localtime"));
            println!("{name} {status:.2}, /bin/true {nothing:.2}: three times {}", verdict(status <= 3.0 * nothing));
        }
    }
}

fn commands() {
    println!("\nCommands, median milliseconds.");
    let home = Home::with_config("sound = false");
    home.run(&["kindle"]);
    let time = |runs, arguments: &[&str]| {
        median_ms(runs, || _ = home.program(BONFIRE).args(arguments).stdout(Stdio::null()).status())
    };
    status_against_true();
    println!("first frame {:.1}", median_ms(9, || _ = probe::first_frame(&home)));
    let mut follower = home
        .program(BONFIRE)
        .args(["status", "--follow", "--format", "{paused}"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(follower.stdout.take().unwrap()).lines();
    lines.next();
    let seen = median_ms(20, || _ = (home.run(&["toggle"]), lines.next()));
    println!("from starting toggle until status --follow shows it {seen:.1}: 250 {}", verdict(seen <= 250.0));
    home::stop(&mut follower);
    for size in ["200x120", "2000x1200"] {
        println!("render {size} {:.1}", time(5, &["render", "--size", size, "-o", "a.png"]));
    }
    history::report(&home);
}

fn every_scene_and_look() {
    const GRIDS: [(usize, usize); 5] = [(80, 24), (200, 60), (500, 140), (311, 17), (37, 93)];
    let home = Home::new();
    let bench = |arguments: &[&str]| -> f64 {
        let report = home.run(&[&["bench"], arguments].concat());
        report.lines().last().and_then(|orbiting| orbiting.split_whitespace().nth(6)?.parse().ok()).unwrap()
    };
    let orbiting = bench(&["--size", "120x70"]);
    println!("\nbonfire bench, 120x70 pixels, orbiting: {orbiting:.3} ms a frame; 0.1 {}", verdict(orbiting <= 0.1));
    println!(
        "\nMilliseconds a frame, orbiting.\n{:18}{}",
        "",
        GRIDS.map(|(columns, rows)| format!("{:>9}", format!("{columns}x{rows}"))).concat()
    );
    for scene in SceneId::NAMES {
        for look in ["color", "256", "glyphs", "playdate"] {
            let time = |(columns, rows)| {
                bench(&[
                    "--scene",
                    scene,
                    "--look",
                    look,
                    "--frames",
                    "150",
                    "--size",
                    &format!("{columns}x{}", 2 * rows),
                ])
            };
            println!("{scene:9}{look:9}{}", GRIDS.map(|grid| format!("{:9.2}", time(grid))).concat());
        }
    }
}

/// The least that any program can cost: it sleeps, and writes about as much as a still frame.
fn only_write() {
    let frame = format!("\x1b[?2026h{}", "x".repeat(1500));
    while rustix::io::write(rustix::stdio::stdout(), frame.as_bytes()).is_ok() {
        std::thread::sleep(Duration::from_secs(1) / 60);
    }
}

/// With the names of some parts as its arguments, it runs only those.
fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if wanted == [ONLY_WRITE] {
        return only_write();
    }
    let parts: [(&str, fn()); 6] = [
        ("cpu", against_cacafire),
        ("terminals", inside_terminals),
        ("sound", sound::report),
        ("commands", commands),
        ("import", import::report),
        ("scenes", every_scene_and_look),
    ];
    for (_, run) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        run();
    }
}
