//! The interface between the run loop and a screen, a keyboard or a matrix.

use dot64_games::platform::{Event, Scene};

use crate::failure::Failure;

/// A source of events, a place to show scenes, or both. Dropping it restores the device.
///
/// No method may block for long, because they all run between two ticks.
pub trait FrontEnd {
    /// Appends what has happened since the last call, in order.
    fn poll(&mut self, _events: &mut Vec<Event>) {}

    /// Whether [`FrontEnd::poll`] must also be called between ticks. A front end that says no must
    /// unpark the run loop's thread when input arrives.
    fn needs_polling(&self) -> bool {
        true
    }

    /// Whether the user is attending to this front end. A window without the focus says no.
    fn has_focus(&self) -> bool {
        true
    }

    /// Learns whether all the front ends have the focus. A game pad is shared with other programs,
    /// and must be ignored while the user attends to one of those.
    fn set_focus(&mut self, _has_focus: bool) {}

    /// Takes the state after a tick that is not shown, because the run loop is catching up.
    fn skip(&mut self, _scene: &Scene<'_>) {}

    /// Shows the state after a tick.
    ///
    /// # Errors
    /// If the device has failed, and the program should end.
    fn show(&mut self, _scene: &Scene<'_>) -> Result<(), Failure> {
        Ok(())
    }

    /// Restores the device, because the process is about to be stopped.
    fn suspend(&mut self) {}

    /// Takes the device again after the process has been continued.
    fn resume(&mut self) {}
}
