//! The console's connections. It passes their requests to the message queue, and its replies back.

use std::collections::BTreeMap;

use dot64_games::platform::{Event, Keymap, PanelSpec, Scene};
use dot64_link::{ANSWER_TIMEOUT_TICKS, MessageQueue, Reply, Request, SenderId};

use super::connection::Connection;
use super::socket::Listener;

/// The most connections that may be open without a message.
pub(super) const MAX_IDLE: usize = 32;
/// A sender's requests beyond this many wait for the next poll, so that it cannot hold up a tick.
const MAX_REQUESTS_AT_ONCE: usize = 8;

#[derive(Default)]
pub(crate) struct Server {
    listener: Option<Listener>,
    queue: MessageQueue,
    /// Each connection, with the ticks since it was opened.
    connections: BTreeMap<SenderId, (Connection, u32)>,
    last_id: SenderId,
}

impl Server {
    pub(crate) fn listen(&mut self, listener: Listener) {
        self.listener = Some(listener);
    }

    /// Whether a message hides the console, which must then not advance.
    pub(crate) fn is_covering(&self) -> bool {
        self.queue.is_covering()
    }

    /// Between two ticks, takes the requests of the senders that have messages. Returns whether
    /// there is a picture to show at once.
    pub(crate) fn poll(&mut self, panel: PanelSpec) -> bool {
        self.is_covering() && self.receive(panel)
    }

    pub(crate) fn tick(&mut self, panel: PanelSpec) {
        for _ in 0..MAX_IDLE {
            let Some(connection) = self.listener.as_ref().and_then(Listener::accept) else { break };
            if self.connections.keys().filter(|&&id| !self.queue.has(id)).count() < MAX_IDLE {
                self.last_id += 1;
                self.connections.insert(self.last_id, (connection, 0));
            } else {
                refuse(connection, BUSY);
            }
        }
        self.receive(panel);
        self.connections.retain(|_, (connection, ticks)| {
            *ticks = ticks.saturating_add(1);
            connection.has_heard || *ticks <= ANSWER_TIMEOUT_TICKS
        });
        self.queue.tick(panel);
        self.send_replies();
    }

    /// Returns the event if the console should get it.
    pub(crate) fn filter(&mut self, event: Event, keymap: &Keymap) -> Option<Event> {
        let event = self.queue.filter(event, keymap);
        self.send_replies();
        event
    }

    /// Returns the console's scene, with any message on its panel.
    pub(crate) fn over<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        self.queue.over(scene)
    }

    fn receive(&mut self, panel: PanelSpec) -> bool {
        let mut has_picture = false;
        self.connections.retain(|&id, (connection, _)| {
            for _ in 0..MAX_REQUESTS_AT_ONCE {
                match connection.receive().map(|frame| frame.as_ref().map(Request::read)) {
                    Ok(Some(Ok(request))) => has_picture |= self.queue.receive(id, request, panel),
                    Ok(Some(Err(error))) => {
                        _ = error.reply().map(|it| connection.send(&it.encode()))
                    }
                    Ok(None) => break,
                    Err(_) => {
                        self.queue.disconnect(id);
                        return false;
                    }
                }
            }
            true
        });
        self.send_replies();
        has_picture
    }

    fn send_replies(&mut self) {
        for (id, reply) in self.queue.take_replies() {
            // A sender that has gone, or that reads nothing, is dropped.
            let connection = self.connections.get_mut(&id);
            if connection.is_some_and(|(it, _)| it.send(&reply.encode()).is_err()) {
                self.connections.remove(&id);
                self.queue.disconnect(id);
            }
        }
    }
}

pub(super) const BUSY: &str = "the console has too many callers; try again later";

pub(super) fn refuse(mut connection: Connection, why: &str) {
    connection.send(&Reply::Refused(why.into()).encode()).ok();
}
