//! A private session bus, with stand-ins for the desktop's services on it.

use crate::home::{Home, stop};
use futures_lite::StreamExt;
use std::process::Child;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use zbus::message::Type;
use zbus::{Connection, Message, MessageStream, ObjectPath};

/// The number given to every inhibition.
pub const COOKIE: u32 = 7;

/// It names no folder of services, so nothing of the machine's can be started through it.
const BUS_CONFIG: &str = r#"<busconfig>
  <listen>ADDRESS</listen>
  <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>"#;

/// A method as its service's specification gives it.
#[derive(Clone, Copy, PartialEq)]
pub struct Method {
    pub service: &'static str,
    pub path: &'static str,
    pub interface: &'static str,
    pub name: &'static str,
    pub signature: &'static str,
}

impl Method {
    fn is_called_by(&self, message: &Message) -> bool {
        let header = message.header();
        header.message_type() == Type::MethodCall
            && header.destination().is_some_and(|service| service.as_str() == self.service)
            && header.path().is_some_and(|path| path.as_str() == self.path)
            && header.interface().is_some_and(|interface| interface.as_str() == self.interface)
            && header.member().is_some_and(|name| name.as_str() == self.name)
            && message.body().signature().to_string_no_parens() == self.signature
    }
}

pub struct MockDesktop {
    daemon: Child,
    connection: Connection,
    calls: Arc<Mutex<Vec<(Method, Message)>>>,
    /// What an idle monitor answers.
    pub idle_ms: Arc<AtomicU64>,
}

impl MockDesktop {
    /// Answers calls that fit one of these methods exactly, and no others.
    pub fn offering(home: &Home, methods: &'static [Method]) -> Self {
        home.write("bus.conf", BUS_CONFIG.replace("ADDRESS", &format!("unix:path={}", home.path("bus").display())));
        let (daemon, address) = home.serve("dbus-daemon", &["--config-file=bus.conf", "--print-address"]);
        let connection = zbus::block_on(zbus::connection::Builder::address(address.as_str()).build()).unwrap();
        let desktop = Self { daemon, connection: connection.clone(), calls: Arc::default(), idle_ms: Arc::default() };
        let mut messages = MessageStream::from(&connection);
        let calls = desktop.calls.clone();
        let idle_ms = desktop.idle_ms.clone();
        thread::spawn(move || {
            while let Some(Ok(message)) = zbus::block_on(messages.next()) {
                let Some(&method) = methods.iter().find(|method| method.is_called_by(&message)) else { continue };
                // The caller may have gone.
                let _ = zbus::block_on(answer(&connection, method, &message, idle_ms.load(Ordering::SeqCst)));
                calls.lock().unwrap().push((method, message));
            }
        });
        for method in methods {
            zbus::block_on(desktop.connection.request_name(method.service)).unwrap();
        }
        desktop
    }

    pub fn calls(&self, method: Method) -> Vec<Message> {
        self.calls.lock().unwrap().iter().filter(|call| call.0 == method).map(|call| call.1.clone()).collect()
    }

    /// The process that made a call, while its connection lasts.
    fn caller(&self, call: &Message) -> Option<u32> {
        let bus = Some("org.freedesktop.DBus");
        let sender = call.header().sender().unwrap().to_string();
        let reply = zbus::block_on(self.connection.call_method(bus, "/", bus, "GetConnectionUnixProcessID", &sender));
        Some(reply.ok()?.body().deserialize().unwrap())
    }

    /// How many inhibitions stand. As in the real services, one lasts as long as its caller's connection.
    pub fn held(&self, inhibit: Method) -> usize {
        self.calls(inhibit).iter().filter_map(|call| self.caller(call)).count()
    }
}

async fn answer(connection: &Connection, method: Method, call: &Message, idle_ms: u64) -> zbus::Result<()> {
    let header = call.header();
    match method.name {
        "GetIdletime" => connection.reply(&header, &idle_ms).await,
        "StartTransientUnit" => {
            connection.reply(&header, &ObjectPath::try_from("/org/freedesktop/systemd1/job/1").unwrap()).await
        }
        "ReleaseInhibition" => connection.reply(&header, &()).await,
        _ => connection.reply(&header, &COOKIE).await,
    }
}

impl Drop for MockDesktop {
    fn drop(&mut self) {
        stop(&mut self.daemon);
    }
}
