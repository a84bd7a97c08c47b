//! What the watcher asks of the desktop, against stand-ins on a private bus.

use crate::home::{CONFIG, Home, eventually};
use crate::mock_desktop::{COOKIE, Method, MockDesktop};
use std::sync::atomic::Ordering;
use zbus::Variant;

/// `Inhibit(s app_id, u toplevel_xid, s reason, u flags)`. Flags: 1 logout, 2 switching user, 4 suspend, 8 idle.
const GNOME: Method = Method {
    service: "org.gnome.SessionManager",
    path: "/org/gnome/SessionManager",
    interface: "org.gnome.SessionManager",
    name: "Inhibit",
    signature: "susu",
};
/// `GetIdletime(out t idletime)`, in milliseconds.
const MUTTER: Method = Method {
    service: "org.gnome.Mutter.IdleMonitor",
    path: "/org/gnome/Mutter/IdleMonitor/Core",
    interface: "org.gnome.Mutter.IdleMonitor",
    name: "GetIdletime",
    signature: "",
};
/// `AddInhibition(u types, s app_name, s reason)`. Types: 1 interrupting the session, 4 changing the screen's settings.
const PLASMA: Method = Method {
    service: "org.kde.Solid.PowerManagement",
    path: "/org/kde/Solid/PowerManagement/PolicyAgent",
    interface: "org.kde.Solid.PowerManagement.PolicyAgent",
    name: "AddInhibition",
    signature: "uss",
};
/// `ReleaseInhibition(u cookie)`.
const PLASMA_RELEASE: Method = Method { name: "ReleaseInhibition", signature: "u", ..PLASMA };
/// `StartTransientUnit(s name, s mode, a(sv) properties, a(sa(sv)) aux)`, from org.freedesktop.systemd1(5).
const SYSTEMD: Method = Method {
    service: "org.freedesktop.systemd1",
    path: "/org/freedesktop/systemd1",
    interface: "org.freedesktop.systemd1.Manager",
    name: "StartTransientUnit",
    signature: "ssa(sv)a(sa(sv))",
};

#[test]
fn idle_suspend_is_held_off_only_while_a_phase_runs() {
    let home = Home::new();
    let desktop = MockDesktop::offering(&home, &[GNOME]);
    for (command, held) in [("kindle", 1), ("pause", 0), ("resume", 1), ("skip", 1), ("stop", 0), ("kindle", 1)] {
        home.run(&[command]);
        eventually(command, || desktop.held(GNOME) == held);
    }
    let body = desktop.calls(GNOME)[0].body();
    assert_eq!(body.deserialize::<(&str, u32, &str, u32)>().unwrap(), ("Bonfire", 0, "A timer is running", 4));

    let watcher = rustix::process::Pid::from_raw(home.processes("watch")[0]).unwrap();
    rustix::process::kill_process(watcher, rustix::process::Signal::KILL).unwrap();
    eventually("its death to release it", || desktop.held(GNOME) == 0);
}

#[test]
fn on_gnome_someone_at_the_keys_can_still_ask_for_sleep() {
    const NEARLY_IDLE_MS: u64 = 29_500;
    let home = Home::new();
    let desktop = MockDesktop::offering(&home, &[GNOME, MUTTER]);
    desktop.idle_ms.store(NEARLY_IDLE_MS, Ordering::SeqCst);
    home.run(&["kindle"]);
    eventually("a second look", || desktop.calls(MUTTER).len() >= 2);
    assert!(desktop.calls(GNOME).is_empty());

    desktop.idle_ms.store(60_000, Ordering::SeqCst);
    eventually("the guard", || desktop.held(GNOME) == 1);
    desktop.idle_ms.store(0, Ordering::SeqCst);
    eventually("a key to release it", || desktop.held(GNOME) == 0);
}

#[test]
fn plasma_is_asked_to_leave_the_session_running_and_nothing_of_the_screen() {
    let home = Home::new();
    let desktop = MockDesktop::offering(&home, &[PLASMA, PLASMA_RELEASE]);
    home.run(&["kindle"]);
    eventually("the guard", || desktop.held(PLASMA) == 1);
    let body = desktop.calls(PLASMA)[0].body();
    assert_eq!(body.deserialize::<(u32, &str, &str)>().unwrap(), (1, "Bonfire", "A timer is running"));
    home.run(&["stop"]);
    eventually("its release", || desktop.held(PLASMA) == 0 && !desktop.calls(PLASMA_RELEASE).is_empty());
    assert_eq!(desktop.calls(PLASMA_RELEASE)[0].body().deserialize::<u32>().unwrap(), COOKIE);
}

#[test]
fn a_setting_turns_the_guard_off() {
    let home = Home::with_config("stay_awake = false\n[hooks]\nrest_start = 'echo over > ended'");
    let desktop = MockDesktop::offering(&home, &[GNOME]);
    home.run(&["kindle", "1s"]);
    eventually("the focus to end", || !home.read("ended").is_empty());
    assert!(desktop.calls(GNOME).is_empty());

    home.write(CONFIG, "stay_awake = true");
    eventually("the guard", || desktop.held(GNOME) == 1);
    home.write(CONFIG, "stay_awake = false");
    eventually("its release", || desktop.held(GNOME) == 0);
}

#[test]
fn the_watcher_moves_to_a_systemd_scope_of_its_own() {
    type Properties<'a> = Vec<(&'a str, Variant<'a>)>;
    let home = Home::with_config("chimes = false");
    let desktop = MockDesktop::offering(&home, &[SYSTEMD]);
    home.run(&["kindle"]);
    eventually("the request", || !desktop.calls(SYSTEMD).is_empty());

    let body = desktop.calls(SYSTEMD)[0].body();
    let (name, mode, properties, aux): (&str, &str, Properties, Vec<(&str, Properties)>) = body.deserialize().unwrap();
    assert_eq!(name, format!("app-bonfire-{}.scope", home.processes("watch")[0]));
    assert_eq!(mode, "fail");
    // 0 is the caller.
    assert!(properties.contains(&("PIDs", vec![0_u32].into())));
    assert!(aux.is_empty());
}
