//! What the run loop asks of a screen, a keyboard or a matrix.

use dot64_games::platform::{Event, Scene};

use crate::failure::Failure;

/// A source of events, a place to show scenes, or both. Dropping it gives the device back as it was.
///
/// No method may wait for long: they all run between two ticks.
pub trait FrontEnd {
    /// Appends what has happened since the last call, in order.
    fn poll(&mut self, _events: &mut Vec<Event>) {}

    /// Whether [`FrontEnd::poll`] must also be called between ticks. A front end that says no must
    /// unpark the run loop's thread when input arrives.
    fn needs_polling(&self) -> bool {
        true
    }

    /// Shows the state after a tick.
    ///
    /// # Errors
    /// If there is no point in going on.
    fn show(&mut self, _scene: &Scene<'_>) -> Result<(), Failure> {
        Ok(())
    }

    /// The process is about to be stopped: give the device back before returning.
    fn suspend(&mut self) {}

    /// The process has been continued.
    fn resume(&mut self) {}
}
