//! Notifications, hooks, and chimes while no window is open. They can be slow or hang, so each has a thread.

use super::duty::Announcer;
use crate::audio;
use crate::desktop::notifier::{Notification, Notifier};
use crate::desktop::process::shell;
use crate::hooks::Hook;
use crate::store::Paths;
use crate::store::config::Config;
use crate::store::state::State;
use crate::text::printable;
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::alert::Alert;
use bonfire_core::timekeeping::glance::ago;
use bonfire_core::timekeeping::timer::Timer;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Hooks start in order, but one that takes longer than this does not hold up the next.
const HEAD_START: Duration = Duration::from_secs(1);
/// How long a notification service may take to show something.
const SHOWN_WITHIN: Duration = Duration::from_secs(1);
const LOOK_EVERY: Duration = Duration::from_millis(20);

pub struct Desktop {
    paths: Paths,
    /// The thread that waits for the last hook, and the end of its head start.
    last_hook: Option<(JoinHandle<()>, Instant)>,
    chimes: Vec<JoinHandle<()>>,
    notifier: Notifier,
    /// A notification with a button has been sent, and may take until then to show.
    button_due_until: Option<Instant>,
}

fn notification(alert: Alert, state: &State) -> Notification {
    let timer = &state.timer;
    let about = state.label.as_deref().map_or(String::new(), |label| format!(": {}", printable(label)));
    let (summary, body) = match alert {
        Alert::FocusOver | Alert::Resting => {
            let outcome = if timer.last_focus().is_some_and(|focus| focus.is_finished()) { "finished" } else { "over" };
            (format!("Focus {outcome}{about}"), format!("Rest for {}.", timer.length()))
        }
        Alert::Overtime => (format!("Time is up{about}"), "The fire burns on until you are done.".into()),
        Alert::NearEnd => (format!("{} to go", Millis(timer.left().seconds_up() * 1000)), String::new()),
        Alert::NextFocus | Alert::Kindled => (format!("Rest is over{about}"), "The next focus has begun.".into()),
        Alert::RestOver | Alert::LongRestOver => ("Rest is over".into(), "Kindle the fire when you are ready.".into()),
        Alert::Reminder => {
            ("Rest is over".into(), format!("It ended {}.", ago(timer.rest_over_for().unwrap_or_default())))
        }
    };
    Notification { summary, body, button: timer.rest_over_for().map(|_| "Kindle") }
}

impl Desktop {
    pub fn new(paths: Paths, notifier: Notifier) -> Self {
        Self { paths, notifier, button_due_until: None, last_hook: None, chimes: Vec::new() }
    }

    /// How soon it must be looked at again, if it is waiting for a hook or a notification.
    pub fn patience(&mut self) -> Option<Duration> {
        (!self.is_ready() || self.button_due_until.is_some()).then_some(LOOK_EVERY)
    }

    /// Waits for chimes and notifications to end.
    pub fn finish(self) {
        self.notifier.finish();
        for chime in self.chimes {
            let _ = chime.join();
        }
    }
}

impl Announcer for Desktop {
    fn raise(&mut self, alert: Alert, state: &State, config: &Config) {
        if alert.notifies() && config.settings.notifications {
            let notification = notification(alert, state);
            self.button_due_until = notification.button.map(|_| Instant::now() + SHOWN_WITHIN);
            self.notifier.show(notification);
        }
        let sound = config.settings.app.audio;
        if sound.chimes && sound.loudness() > 0 {
            let (paths, config) = (self.paths.clone(), config.clone());
            self.chimes.retain(|chime| !chime.is_finished());
            self.chimes.push(thread::spawn(move || {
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

    fn awaits_button(&mut self, timer: &Timer) -> bool {
        if timer.rest_over_for().is_none() {
            self.notifier.withdraw_button();
        }
        self.button_due_until.take_if(|until| *until <= Instant::now());
        self.button_due_until.is_some() || self.notifier.has_button()
    }

    /// Our standard input is the lock that makes us the only watcher.
    fn resign(&mut self) {
        let _ = rustix::fs::flock(std::io::stdin(), rustix::fs::FlockOperation::Unlock);
    }
}
