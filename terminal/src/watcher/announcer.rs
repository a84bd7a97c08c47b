//! Notifications, hooks, and chimes while no window is open. They can be slow or hang, so each has a thread.

use super::duty::Announcer;
use crate::audio;
use crate::desktop::process::shell;
use crate::hooks::Hook;
use crate::store::Paths;
use crate::store::config::Config;
use crate::store::state::State;
use crate::text::printable;
use bonfire_core::timekeeping::alert::Alert;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Hooks start in order, but one that takes longer than this does not hold up the next.
const HEAD_START: Duration = Duration::from_secs(1);
/// Longer than the longest chime. A notification that takes this long is not coming.
const LONGEST_ALERT: Duration = Duration::from_secs(70);
const LOOK_EVERY: Duration = Duration::from_millis(20);

pub struct Desktop {
    paths: Paths,
    /// The thread that waits for the last hook, and the end of its head start.
    last_hook: Option<(JoinHandle<()>, Instant)>,
    alerts: Vec<JoinHandle<()>>,
}

/// A summary is plain text to every server, but a body may be read as markup. So the label goes in the summary.
fn notification(alert: Alert, state: &State) -> (String, String) {
    let about = state.label.as_deref().map_or(String::new(), |label| format!(": {}", printable(label)));
    let length = state.timer.length();
    match alert {
        Alert::FocusOver | Alert::Resting => {
            let outcome =
                if state.timer.last_focus().is_some_and(|focus| focus.is_finished()) { "finished" } else { "over" };
            (format!("Focus {outcome}{about}"), format!("Rest for {length}."))
        }
        Alert::NextFocus | Alert::Kindled => (format!("Rest is over{about}"), format!("Focus for {length}.")),
        Alert::RestOver | Alert::LongRestOver => ("Rest is over".into(), "Kindle the fire when you are ready.".into()),
    }
}

impl Desktop {
    pub fn new(paths: Paths) -> Self {
        Self { paths, last_hook: None, alerts: Vec::new() }
    }

    /// How soon [`Announcer::is_ready`] must be asked again, if it is not.
    pub fn patience(&mut self) -> Option<Duration> {
        (!self.is_ready()).then_some(LOOK_EVERY)
    }

    /// Waits for chimes and notifications to end.
    pub fn finish(self) {
        let give_up = Instant::now() + LONGEST_ALERT;
        while !self.alerts.iter().all(JoinHandle::is_finished) && Instant::now() < give_up {
            thread::sleep(LOOK_EVERY);
        }
    }
}

impl Announcer for Desktop {
    fn raise(&mut self, alert: Alert, state: &State, config: &Config) {
        self.alerts.retain(|alert| !alert.is_finished());
        if alert.calls_for_attention() && config.settings.notifications {
            let (summary, body) = notification(alert, state);
            self.alerts.push(thread::spawn(move || {
                // With no notification service there is nobody to tell; the bell and the chime remain.
                let _ = notify_rust::Notification::new().appname("Bonfire").summary(&summary).body(&body).show();
            }));
        }
        let sound = config.settings.app.audio;
        if sound.chimes && sound.loudness() > 0 {
            let (paths, config) = (self.paths.clone(), config.clone());
            self.alerts.push(thread::spawn(move || {
                let _ = audio::chime_alone(bonfire_core::chime_for(alert), &paths, config);
            }));
        }
    }

    fn is_ready(&mut self) -> bool {
        self.last_hook.take_if(|(waiter, until)| waiter.is_finished() || *until <= Instant::now());
        self.last_hook.is_none()
    }

    fn start(&mut self, hook: &Hook) {
        let Ok(mut child) = shell(&hook.command).envs(hook.environment.iter().cloned()).spawn() else { return };
        let waiter = thread::spawn(move || {
            let _ = child.wait();
        });
        self.last_hook = Some((waiter, Instant::now() + HEAD_START));
    }

    /// Our standard input is the lock that makes us the only watcher.
    fn resign(&mut self) {
        let _ = rustix::fs::flock(std::io::stdin(), rustix::fs::FlockOperation::Unlock);
    }
}
