//! Calls to services on the session's D-Bus. They wait for an answer, so they belong on a thread of their own.

use futures_lite::StreamExt;
use serde::Serialize;
use std::time::Duration;
use zbus::connection::Builder;
use zbus::message::Type;
use zbus::{Connection, DynamicType, MatchRule, Message, MessageStream, Result};

/// A service that has not answered by now is taken to be hung.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);

/// An interface of one of a service's objects.
pub struct Interface {
    pub service: &'static str,
    pub path: &'static str,
    pub name: &'static str,
}

/// A connection to the session bus, which lasts until it is dropped.
pub struct Bus(Connection);

impl Bus {
    pub fn connect() -> Result<Self> {
        zbus::block_on(Builder::session().method_timeout(CALL_TIMEOUT).build()).map(Self)
    }

    pub fn call(&self, to: &Interface, method: &str, arguments: &(impl Serialize + DynamicType)) -> Result<Message> {
        zbus::block_on(self.0.call_method(Some(to.service), to.path, Some(to.name), method, arguments))
    }

    /// Has a thread of its own pass on each signal of an interface, until the bus goes.
    pub fn listen(&self, to: &Interface, on_signal: impl Fn(&Message) + Send + 'static) -> Result<()> {
        let rule = MatchRule::builder().msg_type(Type::Signal).interface(to.name).path(to.path).build()?;
        let mut signals = zbus::block_on(MessageStream::for_match_rule(rule, &self.0, None))?;
        std::thread::spawn(move || {
            while let Some(Ok(signal)) = zbus::block_on(signals.next()) {
                on_signal(&signal);
            }
        });
        Ok(())
    }
}
