//! Plays a message on another console's panel, for `say` and `show`.

use std::time::Duration;
use std::{io, thread};

use dot64_games::TICKS_PER_SECOND;
use dot64_link::{ButtonChange, MessageFlags, Picture, Reply, Request};

use super::client::Remote;
use crate::failure::Failure;
use crate::message::{KeyPrinter, Message, MessagePlayer, MessageState};

impl Remote {
    /// Waits for the message's turn, shows it, and returns when it is over.
    ///
    /// # Errors
    /// If the message is malformed, or is refused or removed before it is shown.
    pub fn show(mut self, message: &Message) -> Result<(), Failure> {
        let player = message.open(self.ask_panel(&Request::Panel)?)?;
        let mut player = if self.is_simulated { player.simulated() } else { player };
        let printer = message.prints_keys().then(|| KeyPrinter::to(io::stdout()));
        let flags = MessageFlags { is_endless: player.is_endless(), takes_keys: printer.is_some() };
        // While stdin has nothing to show, the panel is left to the console.
        let mut state = MessageState::Idle;
        while state != MessageState::Done {
            state = match player.tick()? {
                MessageState::Done => MessageState::Done,
                MessageState::Idle if !flags.takes_keys => {
                    thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
                    MessageState::Idle
                }
                MessageState::Idle | MessageState::Showing => {
                    self.take_turn(flags, &mut player, printer.as_ref())?
                }
            };
        }
        self.connection.finish();
        Ok(())
    }

    fn take_turn(
        &mut self,
        flags: MessageFlags,
        player: &mut MessagePlayer,
        keys: Option<&KeyPrinter>,
    ) -> Result<MessageState, Failure> {
        self.reconnect_if_closed()?;
        player.set_panel(self.ask_panel(&Request::Show(flags))?);
        let mut turn = Turn::default();
        loop {
            let reply = self.receive()?;
            match turn.answer(reply, player, keys, |request| self.send(&request))? {
                MessageState::Showing => {}
                state => {
                    self.send(&Request::End);
                    return Ok(state);
                }
            }
        }
    }
}

/// One period in which a message waits for the panel and then plays.
#[derive(Default)]
pub(super) struct Turn {
    last_picture: Option<Picture>,
}

impl Turn {
    /// Acts on one reply. The turn goes on as long as this returns [`MessageState::Showing`].
    pub(super) fn answer(
        &mut self,
        reply: Reply,
        player: &mut MessagePlayer,
        keys: Option<&KeyPrinter>,
        send: impl FnOnce(Request),
    ) -> Result<MessageState, Failure> {
        match reply {
            Reply::Panel(_) | Reply::Alive | Reply::Board(_) => {}
            Reply::Tick(_) if keys.is_some_and(|keys| !keys.has_reader()) => {
                return Ok(MessageState::Done);
            }
            Reply::Tick(ticks) => {
                for _ in 0..ticks {
                    match player.tick()? {
                        MessageState::Showing => {}
                        MessageState::Idle if keys.is_some() => {}
                        state => return Ok(state),
                    }
                }
                let mut picture = Picture::new(player.canvas().image());
                picture.brightness = player.brightness();
                send(Request::next_picture(picture, &mut self.last_picture));
            }
            Reply::Event(event) => {
                if let Some((keys, change)) = keys.zip(ButtonChange::of(&event)) {
                    keys.print(change);
                }
            }
            Reply::Skipped if player.skip_line() => return Ok(MessageState::Idle),
            Reply::Skipped | Reply::Cleared if self.last_picture.is_some() => {
                return Ok(MessageState::Done);
            }
            Reply::Skipped | Reply::Cleared => {
                return Err(Failure::System("the message was removed before its turn".into()));
            }
            Reply::TimedOut => {
                return Err(Failure::System("this command stood still, and lost its turn".into()));
            }
            Reply::Refused(why) => return Err(Failure::System(why)),
        }
        Ok(MessageState::Showing)
    }
}
