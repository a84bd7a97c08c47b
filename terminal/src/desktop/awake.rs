//! Keeps the desktop from suspending itself when idle, and from nothing else.
//!
//! Linux has no one way to ask for that, so each desktop is asked in its own:
//!
//! - GNOME, Cinnamon and MATE take `org.gnome.SessionManager.Inhibit` with the suspend flag alone. They pass it on to
//!   logind as a `sleep` lock, which makes `systemctl suspend` refuse unless it is of the newer `block-weak` kind.
//!   So where the compositor tells how long the user has been idle, it is held only while they are.
//! - KDE Plasma takes an inhibition of the kind `InterruptSession`, which leaves the screen alone.
//!
//! Both end an inhibition when its connection closes, so a crash releases it too.
//!
//! The other ways do too much, and desktops that have only those go unguarded:
//!
//! - On Xfce, `org.freedesktop.PowerManagement.Inhibit` also stops the screen saver, and so the lock.
//! - logind's `idle` lock makes swayidle and its like skip every timeout, the screen lock's included.
//! - logind's `sleep` lock cannot tell an idle daemon's `systemctl suspend` from the user's: `block` stops both, and
//!   `block-weak` neither.
//! - The portal's `Inhibit` only passes the request on to one of the above.

use super::bus::{Bus, Interface};
use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

const APPLICATION: &str = "Bonfire";
const REASON: &str = "A timer is running";

const GNOME_SESSION: Interface = Interface {
    service: "org.gnome.SessionManager",
    path: "/org/gnome/SessionManager",
    name: "org.gnome.SessionManager",
};
const GNOME_NO_WINDOW: u32 = 0;
const GNOME_SUSPEND_FLAG: u32 = 4;

/// GNOME's and Cinnamon's.
const IDLE_MONITORS: [Interface; 2] = [
    Interface {
        service: "org.gnome.Mutter.IdleMonitor",
        path: "/org/gnome/Mutter/IdleMonitor/Core",
        name: "org.gnome.Mutter.IdleMonitor",
    },
    Interface {
        service: "org.cinnamon.Muffin.IdleMonitor",
        path: "/org/cinnamon/Muffin/IdleMonitor/Core",
        name: "org.cinnamon.Muffin.IdleMonitor",
    },
];

const PLASMA_POLICY: Interface = Interface {
    service: "org.kde.Solid.PowerManagement",
    path: "/org/kde/Solid/PowerManagement/PolicyAgent",
    name: "org.kde.Solid.PowerManagement.PolicyAgent",
};
const PLASMA_INTERRUPT_SESSION: u32 = 1;

/// The user is idle after this long without input, which is well before any desktop suspends.
const IDLE_AFTER: Duration = Duration::from_secs(30);
/// How soon their return is noticed: before they have typed a command or found the menu.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// How soon it asks again when nobody took the request, as happens just after logging in.
const RETRY_AFTER: Duration = Duration::from_secs(30);
/// The longest that dropping the guard waits for its release, as the process may be about to exit.
const RELEASE_WAIT: Duration = Duration::from_millis(200);

/// The guard. Its work is done on a thread, so a hung or missing bus delays nobody.
#[derive(Default)]
pub struct StayAwake {
    /// Nothing is ever sent: the thread guards until this is dropped.
    wanted: Option<Sender<Infallible>>,
    /// Likewise, this closes when the thread has let go.
    released: Option<Receiver<Infallible>>,
}

impl StayAwake {
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes or releases the guard. It returns at once, and costs nothing when there is no change.
    pub fn set(&mut self, is_wanted: bool) {
        if !is_wanted {
            self.wanted = None;
        } else if self.wanted.is_none() {
            let (wanted, until_unwanted) = mpsc::channel();
            let (guarding, released) = mpsc::channel();
            thread::spawn(move || {
                guard(&until_unwanted);
                drop(guarding);
            });
            self.wanted = Some(wanted);
            self.released = Some(released);
        }
    }
}

impl Drop for StayAwake {
    fn drop(&mut self) {
        self.set(false);
        if let Some(released) = &self.released {
            let Err(_closed_or_late) = released.recv_timeout(RELEASE_WAIT);
        }
    }
}

fn guard(wanted: &Receiver<Infallible>) {
    let mut desktop = None;
    let mut pause = Duration::ZERO;
    while wanted.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        if desktop.is_none() {
            desktop = Bus::connect().ok().map(|bus| Desktop { bus, inhibition: None });
        }
        pause = desktop.as_mut().map_or(RETRY_AFTER, Desktop::tend);
    }
}

struct Desktop {
    /// For questions.
    bus: Bus,
    inhibition: Option<Inhibition>,
}

impl Desktop {
    /// Holds the inhibition unless the user is known to be at the keys. Returns how soon to look again.
    fn tend(&mut self) -> Duration {
        let idle = self.idle_time();
        if let Some(idle) = idle.filter(|&idle| idle < IDLE_AFTER) {
            self.inhibition = None;
            return (IDLE_AFTER - idle).max(LOOK_EVERY);
        }
        if self.inhibition.is_none() {
            self.inhibition = Inhibition::take().ok();
        }
        if idle.is_some() && self.inhibition.is_some() { LOOK_EVERY } else { RETRY_AFTER }
    }

    fn idle_time(&self) -> Option<Duration> {
        let reply = IDLE_MONITORS.iter().find_map(|monitor| self.bus.call(monitor, "GetIdletime", &()).ok())?;
        reply.body().deserialize().ok().map(Duration::from_millis)
    }
}

/// It lasts as long as its own connection.
struct Inhibition {
    bus: Bus,
    plasma_cookie: Option<u32>,
}

impl Inhibition {
    fn take() -> zbus::Result<Self> {
        let bus = Bus::connect()?;
        if bus.call(&GNOME_SESSION, "Inhibit", &(APPLICATION, GNOME_NO_WINDOW, REASON, GNOME_SUSPEND_FLAG)).is_ok() {
            return Ok(Self { bus, plasma_cookie: None });
        }
        let reply = bus.call(&PLASMA_POLICY, "AddInhibition", &(PLASMA_INTERRUPT_SESSION, APPLICATION, REASON))?;
        Ok(Self { bus, plasma_cookie: Some(reply.body().deserialize()?) })
    }
}

impl Drop for Inhibition {
    fn drop(&mut self) {
        // Older versions of Plasma miss a connection that closes within five seconds, and would never suspend again.
        if let Some(cookie) = self.plasma_cookie {
            let _ = self.bus.call(&PLASMA_POLICY, "ReleaseInhibition", &cookie);
        }
    }
}
