//! Desktop notifications, by the Desktop Notifications Specification. A service sends the press of a button only to
//! the connection that showed it, so one thread keeps that connection, and another listens on it.

use super::bus::{Bus, Interface};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use zbus::{Message, Variant};

const NOTIFICATIONS: Interface = Interface {
    service: "org.freedesktop.Notifications",
    path: "/org/freedesktop/Notifications",
    name: "org.freedesktop.Notifications",
};
const BUTTON_ACTION: &str = "button";
/// No notification has this id.
const NONE: u32 = 0;
/// The reason for closing that means "dismissed by the user".
const DISMISSED: u32 = 2;
const SERVICE_TIMEOUT: i32 = -1;

pub struct Notification {
    /// Plain text to every service, unlike the body, which may be read as markup.
    pub summary: String,
    pub body: String,
    pub button: Option<&'static str>,
}

/// What the user did with a notification that has a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Pressed,
    Dismissed,
}

type OnAnswer = Arc<dyn Fn(Answer) + Send + Sync>;

/// Shows notifications without ever waiting. With no service there is nobody to tell, and nothing happens.
pub struct Notifier {
    /// Each takes down the one with a button, if there is one, and may put another in its place.
    changes: mpsc::Sender<Option<Notification>>,
    /// The id of the one with a button.
    open: Arc<AtomicU32>,
    thread: JoinHandle<()>,
}

impl Notifier {
    pub fn new(on_answer: impl Fn(Answer) + Send + Sync + 'static) -> Self {
        let (changes, wanted) = mpsc::channel();
        let open = Arc::new(AtomicU32::new(NONE));
        let mut service = Service { bus: None, open: open.clone(), on_answer: Arc::new(on_answer) };
        let thread = thread::spawn(move || {
            for notification in wanted {
                if service.replace(notification).is_err() {
                    service.bus = None;
                }
            }
        });
        Self { changes, open, thread }
    }

    pub fn show(&self, notification: Notification) {
        let _ = self.changes.send(Some(notification));
    }

    pub fn has_button(&self) -> bool {
        self.open.load(SeqCst) != NONE
    }

    pub fn withdraw_button(&self) {
        if self.has_button() {
            let _ = self.changes.send(None);
        }
    }

    /// Waits for what has been asked for to be done.
    pub fn finish(self) {
        drop(self.changes);
        let _ = self.thread.join();
    }
}

struct Service {
    bus: Option<Bus>,
    open: Arc<AtomicU32>,
    on_answer: OnAnswer,
}

impl Service {
    fn connect(&self) -> zbus::Result<Bus> {
        let bus = Bus::connect()?;
        let (open, on_answer) = (self.open.clone(), self.on_answer.clone());
        bus.listen(&NOTIFICATIONS, move |signal| {
            if let Some((id, answer)) = read_signal(signal)
                && open.compare_exchange(id, NONE, SeqCst, SeqCst).is_ok()
                && let Some(answer) = answer
            {
                on_answer(answer);
            }
        })?;
        Ok(bus)
    }

    fn replace(&mut self, notification: Option<Notification>) -> zbus::Result<()> {
        let old = self.open.swap(NONE, SeqCst);
        let bus = match self.bus.take() {
            Some(bus) => bus,
            None => self.connect()?,
        };
        let bus = self.bus.insert(bus);
        if old != NONE {
            // It may have gone already.
            let _ = bus.call(&NOTIFICATIONS, "CloseNotification", &old);
        }
        let Some(Notification { summary, body, button }) = notification else { return Ok(()) };
        let actions: Vec<&str> = button.into_iter().flat_map(|label| [BUTTON_ACTION, label]).collect();
        let hints: HashMap<&str, Variant> = HashMap::new();
        let icon = "";
        let arguments = ("Bonfire", NONE, icon, summary, body, actions, hints, SERVICE_TIMEOUT);
        let id: u32 = bus.call(&NOTIFICATIONS, "Notify", &arguments)?.body().deserialize()?;
        if button.is_some() {
            self.open.store(id, SeqCst);
        }
        Ok(())
    }
}

/// The notification that a signal says is over, and what the user did, if anything.
fn read_signal(signal: &Message) -> Option<(u32, Option<Answer>)> {
    let body = signal.body();
    match signal.header().member()?.as_str() {
        "ActionInvoked" => {
            let (id, action): (u32, &str) = body.deserialize().ok()?;
            Some((id, (action == BUTTON_ACTION).then_some(Answer::Pressed)))
        }
        "NotificationClosed" => {
            let (id, reason): (u32, u32) = body.deserialize().ok()?;
            Some((id, (reason == DISMISSED).then_some(Answer::Dismissed)))
        }
        _ => None,
    }
}
