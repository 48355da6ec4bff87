//! The real panel that `watch --on` keeps connected, as a build sees it.

use dot64_games::platform::{Event, Scene};
use dot64_host::{Failure, FrontEnd};
use dot64_link::Picture;

use super::parent::Parent;
use crate::watch::protocol::Report;

pub(super) struct ParentPanel(pub(super) &'static Parent);

impl FrontEnd for ParentPanel {
    fn poll(&mut self, events: &mut Vec<Event>) {
        events.append(&mut self.0.inbox().events);
    }

    fn needs_polling(&self) -> bool {
        false
    }

    fn show(&mut self, scene: &Scene<'_>) -> Result<(), Failure> {
        self.0.send(Report::Picture(Picture::of(scene)));
        Ok(())
    }
}
