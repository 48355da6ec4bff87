//! The Pico's end of the link. It hands a sender's requests to the message queue, and itself
//! answers those about the board.
//!
//! A board is tried before it is stored. The Pico restarts with it, and keeps it dark but for the
//! sender's pictures. Unless the sender then says to keep it, the Pico restarts with its own again.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::time::Duration;

use dot64_boards::Board;
use dot64_games::platform::{Event, Keymap, Scene};
use dot64_link::{Frame, MessageQueue, Reply, Request, SenderId};

use crate::chip::Chip;
use crate::wiring;

/// The USB port is the only connection.
const USB: SenderId = 0;
/// After a restart, the sender may take this long to find the port again.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(25);
/// Before a restart the panel is dark for this long, since modules and WS2812s keep their picture.
/// The last reply and the saves get out meanwhile.
const RESTART_DELAY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Link {
    queue: MessageQueue,
    /// The time of the coming restart, and the board to try then, if any.
    restart: Option<(Duration, Option<Vec<u8>>)>,
    /// Whether a sender has had the panel since the start.
    has_shown: bool,
}

impl Link {
    /// Whether the console must stand still, unseen.
    pub(crate) fn is_covering(&self, chip: &Chip) -> bool {
        self.queue.is_covering() || chip.is_on_trial || self.restart.is_some()
    }

    /// Takes a frame from the USB port. Returns whether there is a picture to show at once.
    pub(crate) fn receive(&mut self, frame: &Frame, now: Duration, chip: &mut Chip) -> bool {
        // An answer now would look to the sender as if the restart were over.
        if self.restart.is_some() {
            return false;
        }
        let reply = match (Request::read(frame), &chip.board) {
            (Err(error), _) => error.reply(),
            (Ok(Request::Board), board) => {
                Some(Reply::Board(board.as_ref().map(Board::to_bytes).unwrap_or_default()))
            }
            (Ok(Request::TryBoard(bytes)), _) if Board::from_bytes(&bytes).is_some() => {
                self.restart = Some((now + RESTART_DELAY, Some(bytes.clone())));
                Some(Reply::Board(bytes))
            }
            (Ok(Request::TryBoard(_)), _) => Some(Reply::Refused(
                "the Pico cannot read that board; give it this release's UF2 file".into(),
            )),
            (Ok(_), Err(why)) => Some(Reply::Refused(why.to_string())),
            (Ok(Request::KeepBoard), Ok(board)) => {
                Some(match wiring::store(board, &mut chip.flash.wiring()) {
                    Ok(()) => {
                        chip.is_on_trial = false;
                        Reply::Board(board.to_bytes())
                    }
                    Err(wiring::WornOut) => Reply::Refused("the Pico's flash is worn out".into()),
                })
            }
            (Ok(request), Ok(board)) => return self.queue.receive(USB, request, board.panel()),
        };
        reply.inspect(|reply| _ = chip.serial.send(&reply.encode()));
        false
    }

    /// Returns the event if the console should get it.
    pub(crate) fn filter(&mut self, event: Event, keymap: &Keymap, chip: &Chip) -> Option<Event> {
        self.queue.filter(event, keymap).filter(|_| !chip.is_on_trial)
    }

    pub(crate) fn tick(&mut self, now: Duration, chip: &Chip) {
        self.queue.tick(chip.display.panel());
        self.has_shown |= self.queue.is_covering();
        let is_abandoned = !self.queue.is_covering() && (self.has_shown || now > TRIAL_TIMEOUT);
        if chip.is_on_trial && is_abandoned {
            self.restart.get_or_insert((now + RESTART_DELAY, None));
        }
    }

    /// Sends the replies. A sender that has closed the port, or reads nothing, loses the panel.
    pub(crate) fn send_replies(&mut self, chip: &mut Chip) {
        let mut replies = self.queue.take_replies().into_iter();
        if !(replies.all(|(_, reply)| chip.serial.send(&reply.encode())) && chip.serial.is_open()) {
            self.queue.disconnect(USB);
        }
    }

    /// Returns the scene to show in place of the console's, or `None` for darkness.
    pub(crate) fn over<'a>(&'a self, scene: Scene<'a>, chip: &Chip) -> Option<Scene<'a>> {
        let is_dark = self.restart.is_some() || chip.is_on_trial && !self.queue.is_covering();
        (!is_dark).then(|| self.queue.over(scene))
    }

    /// Whether a restart is coming, before which the saves must be written.
    pub(crate) fn is_restarting(&self) -> bool {
        self.restart.is_some()
    }

    /// Restarts the Pico, if the time for that has come.
    pub(crate) fn restart_if_due(&self, now: Duration) {
        if let Some((_, board)) = self.restart.as_ref().filter(|(due, _)| now >= *due) {
            Chip::restart(board.as_deref());
        }
    }
}
