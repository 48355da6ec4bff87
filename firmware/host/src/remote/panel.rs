//! Another console's panel, piezo and controls, as a front end of this one. This is `--on`.

use std::time::{Duration, Instant};

use dot64_games::platform::{Event, PanelSpec, Scene};
use dot64_link::{LiveSender, Picture, Request};

use super::client::Remote;
use super::connection::Connection;
use super::endpoint::{Endpoint, Prompts};
use crate::failure::Failure;
use crate::front_end::FrontEnd;

/// The pause between two attempts to connect again.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// The panel of a Pico or a Pi. If the link is lost, play goes on, and it connects again by itself.
pub struct RemotePanel {
    endpoint: Endpoint,
    connection: Option<Connection>,
    sender: LiveSender,
    /// When the last reply came, or the connection was last opened or lost.
    last_change: Instant,
    /// Whether the user has been told that the link is lost, since it last worked.
    has_warned: bool,
    refusal: Option<String>,
}

impl RemotePanel {
    /// Asks the console for its panel. The console keeps that until the first picture.
    ///
    /// # Errors
    /// If the console refuses, or does not answer.
    pub fn open(mut remote: Remote) -> Result<Self, Failure> {
        let sender = LiveSender::new(remote.ask_panel(&Request::Panel)?);
        let (endpoint, connection) = (remote.endpoint, Some(remote.connection));
        Ok(Self {
            endpoint,
            connection,
            sender,
            last_change: Instant::now(),
            has_warned: false,
            refusal: None,
        })
    }

    /// The panel to draw for.
    pub fn panel(&self) -> PanelSpec {
        self.sender.panel()
    }

    /// Sends a picture, unless the link is lost or slow. The console takes its panel back if none
    /// comes for a second and a half.
    ///
    /// # Errors
    /// If the console has refused the pictures.
    pub fn send(&mut self, picture: Picture) -> Result<(), Failure> {
        if let Some(why) = &self.refusal {
            return Err(Failure::System(format!("cannot go on with {}: {why}", self.endpoint)));
        }
        if let Some(connection) = &mut self.connection {
            // The console says nothing between two sessions, so that silence does not count.
            if !self.sender.is_playing() {
                self.last_change = Instant::now();
            }
            self.sender.show(picture, |bytes| connection.send(&bytes).is_ok());
        }
        Ok(())
    }

    fn receive(&mut self, events: &mut Vec<Event>) -> Result<(), Failure> {
        let Some(connection) = &mut self.connection else { return Ok(()) };
        let silence = self.sender.is_playing().then(|| self.last_change.elapsed());
        let mut silence = silence.unwrap_or_default();
        while let Some(reply) = self.endpoint.receive(connection, std::mem::take(&mut silence))? {
            (self.last_change, self.has_warned) = (Instant::now(), false);
            if let Err(why) = self.sender.receive(reply, events) {
                self.refusal.get_or_insert(why);
            }
        }
        Ok(())
    }
}

impl FrontEnd for RemotePanel {
    fn poll(&mut self, events: &mut Vec<Event>) {
        if self.connection.is_none() && self.last_change.elapsed() > RETRY_INTERVAL {
            self.connection = self.endpoint.connect(Prompts::Forbidden).ok();
            self.last_change = Instant::now();
        }
        if let Err(failure) = self.receive(events) {
            (self.connection, self.last_change) = (None, Instant::now());
            self.sender.reset(events);
            if !std::mem::replace(&mut self.has_warned, true) {
                events.push(Event::Warning(format!(
                    "The link was lost, and dot64 will connect again: {failure}"
                )));
            }
        }
    }

    fn needs_polling(&self) -> bool {
        false
    }

    fn show(&mut self, scene: &Scene<'_>) -> Result<(), Failure> {
        self.send(Picture::of(scene))
    }

    fn resume(&mut self) {
        self.last_change = Instant::now();
    }
}

impl Drop for RemotePanel {
    fn drop(&mut self) {
        if let Some(connection) = &mut self.connection {
            connection.send(&Request::End.encode()).ok();
            connection.finish();
        }
    }
}
