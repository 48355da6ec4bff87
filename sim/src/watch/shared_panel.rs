//! The real panel that `watch --on` keeps connected, and on which one build after another shows.

use std::time::{Duration, Instant};

use dot64_games::platform::{Event, PanelSpec};
use dot64_host::{Failure, FrontEnd, RemotePanel};
use dot64_link::Picture;

/// Between two builds the last picture is sent this often, so that the panel is not taken back.
const REPEAT_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct SharedPanel {
    remote: RemotePanel,
    /// The last picture without its tone, and when it was last sent.
    last: Option<(Picture, Instant)>,
}

impl SharedPanel {
    pub(super) fn new(remote: RemotePanel) -> Self {
        Self { remote, last: None }
    }

    pub(super) fn panel(&self) -> PanelSpec {
        self.remote.panel()
    }

    pub(super) fn show(&mut self, picture: Picture) -> Result<(), Failure> {
        let mut silent = picture.clone();
        silent.tone = None;
        self.last = Some((silent, Instant::now()));
        self.remote.send(picture)
    }

    /// Keeps the panel, and returns what has happened there since the last call.
    pub(super) fn poll(&mut self) -> Result<Vec<Event>, Failure> {
        if let Some((picture, _)) = self.last.take_if(|(_, sent)| sent.elapsed() > REPEAT_INTERVAL)
        {
            self.show(picture)?;
        }
        let mut events = Vec::new();
        self.remote.poll(&mut events);
        Ok(events)
    }

    pub(super) fn resume(&mut self) {
        self.remote.resume();
    }
}
