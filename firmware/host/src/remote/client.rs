//! A sender's connection to a console, for commands that wait for each answer.

use std::thread;
use std::time::{Duration, Instant};

use dot64_games::PanelSpec;
use dot64_link::{Reply, Request};

use super::connection::Connection;
use super::endpoint::{Endpoint, Prompts};
use super::socket;
use crate::failure::Failure;

/// How often a wait checks for its timeout. A reply ends the wait at once.
const WAKE_INTERVAL: Duration = Duration::from_millis(100);

/// A console that is running in another process, or on another machine.
pub struct Remote {
    pub(super) endpoint: Endpoint,
    pub(super) connection: Connection,
    pub(super) is_simulated: bool,
}

impl Remote {
    /// Opens the connection. Nothing is said on it yet.
    ///
    /// # Errors
    /// If there is no such console.
    pub fn connect(endpoint: Endpoint) -> Result<Self, Failure> {
        Ok(Self { connection: endpoint.connect(Prompts::Allowed)?, endpoint, is_simulated: false })
    }

    /// Connects to the simulator that this user started most recently.
    ///
    /// # Errors
    /// If none is running.
    pub fn simulator() -> Result<Self, Failure> {
        let endpoint = Endpoint::Local(socket::find_simulator()?);
        Ok(Self { is_simulated: true, ..Self::connect(endpoint)? })
    }

    /// Removes the current message and all that are waiting.
    ///
    /// # Errors
    /// If the console refuses, or does not answer.
    pub fn clear(mut self) -> Result<(), Failure> {
        self.ask(&Request::Off, |reply| (reply == Reply::Cleared).then_some(()))
    }

    /// Sends a request, and waits for the reply that `answer` accepts. Any before that one belong
    /// to an earlier request, and are dropped.
    ///
    /// # Errors
    /// If the console refuses, or does not answer.
    pub fn ask<T>(
        &mut self,
        request: &Request,
        answer: impl Fn(Reply) -> Option<T>,
    ) -> Result<T, Failure> {
        self.send(request);
        loop {
            if let Some(answer) = answer(self.receive()?) {
                return Ok(answer);
            }
        }
    }

    /// Sends a request that the console answers with its panel.
    ///
    /// # Errors
    /// As for [`Remote::ask`].
    pub fn ask_panel(&mut self, request: &Request) -> Result<PanelSpec, Failure> {
        self.ask(request, |reply| if let Reply::Panel(panel) = reply { Some(panel) } else { None })
    }

    /// Connects again if the connection has closed since the last reply was read. A sender that was
    /// idle then outlasts a restart of the console.
    pub(super) fn reconnect_if_closed(&mut self) -> Result<(), Failure> {
        loop {
            match self.connection.receive() {
                Ok(Some(_)) => {}
                Ok(None) => return Ok(()),
                Err(_) => self.connection = self.endpoint.connect(Prompts::Forbidden)?,
            }
            if !self.connection.has_heard {
                return Ok(());
            }
        }
    }

    /// Sends a request. If the connection has closed, the next wait for a reply says so.
    pub fn send(&mut self, request: &Request) {
        self.connection.send(&request.encode()).ok();
    }

    pub(super) fn receive(&mut self) -> Result<Reply, Failure> {
        let start = Instant::now();
        loop {
            match self.endpoint.receive(&mut self.connection, start.elapsed())? {
                Some(Reply::Refused(why)) => return Err(Failure::System(why)),
                Some(reply) => return Ok(reply),
                None => thread::park_timeout(WAKE_INTERVAL),
            }
        }
    }
}
