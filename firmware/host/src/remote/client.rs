//! The client side of the socket, used by `say`, `show` and `off`.

use std::time::Duration;
use std::{io, thread};

use dot64_games::{Canvas, TICKS_PER_SECOND};

use super::protocol::{Connection, ConsoleReply, MessageFlags, Request, SAME, write_picture};
use super::socket::{self, Address};
use crate::failure::Failure;
use crate::message::{KeyPrinter, Message, MessagePlayer, MessageState};

/// A console that is running in another process.
#[derive(Debug)]
pub struct Remote {
    address: Address,
    is_simulated: bool,
}

impl Remote {
    /// Finds the simulator that this user started most recently.
    ///
    /// # Errors
    /// If none is running, and always on Windows.
    pub fn simulator() -> Result<Self, Failure> {
        Ok(Self { address: socket::find_simulator()?, is_simulated: true })
    }

    /// The console at this address, if there is one.
    #[cfg(unix)]
    pub fn at(address: Address) -> Option<Self> {
        socket::connect(&address).is_ok().then_some(Self { address, is_simulated: false })
    }

    /// Waits for the message's turn, shows it, and returns when it is over.
    ///
    /// # Errors
    /// If the message is malformed, or is refused or removed before it is shown.
    pub fn show(&self, message: &Message) -> Result<(), Failure> {
        let ConsoleReply::Panel(panel) = receive(&mut self.ask(Request::Panel)?)? else {
            return Err(unexpected());
        };
        let player = message.open(panel)?;
        let mut player = if self.is_simulated { player.simulated() } else { player };
        let printer = message.prints_keys().then(|| KeyPrinter::to(io::stdout()));
        let flags = MessageFlags {
            is_endless: player.is_endless(),
            takes_keys: printer.is_some(),
            brightness: message.brightness(),
        };
        // While stdin has nothing to show, the panel is left to the console.
        loop {
            match player.tick()? {
                MessageState::Done => return Ok(()),
                MessageState::Idle if !flags.takes_keys => {
                    thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
                }
                MessageState::Idle | MessageState::Showing => {
                    let mut turn = PanelSession::new(self.ask(Request::Show(flags))?);
                    if turn.play(&mut player, printer.as_ref())? == MessageState::Done {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Removes the current message and all that are waiting.
    ///
    /// # Errors
    /// If the console refuses.
    pub fn clear(&self) -> Result<(), Failure> {
        match receive(&mut self.ask(Request::Off)?)? {
            ConsoleReply::Cleared => Ok(()),
            _ => Err(unexpected()),
        }
    }

    fn ask(&self, request: Request) -> Result<Connection, Failure> {
        let stream = socket::connect(&self.address)
            .map_err(|error| Failure::System(format!("cannot reach the console: {error}")))?;
        let mut connection = Connection::new(stream);
        // If the console has already closed the connection, its reason can still be read.
        connection.send(request).ok();
        Ok(connection)
    }
}

/// One connection on which a message waits for the panel and then plays.
pub(super) struct PanelSession {
    pub(super) connection: Connection,
    sent: Option<Canvas>,
}

impl PanelSession {
    pub(super) fn new(connection: Connection) -> Self {
        Self { connection, sent: None }
    }

    fn play(
        &mut self,
        player: &mut MessagePlayer,
        keys: Option<&KeyPrinter>,
    ) -> Result<MessageState, Failure> {
        loop {
            let reply = receive(&mut self.connection)?;
            match self.answer(reply, player, keys)? {
                MessageState::Showing => {}
                state => return Ok(state),
            }
        }
    }

    /// Acts on one reply. The session goes on as long as this returns [`MessageState::Showing`].
    pub(super) fn answer(
        &mut self,
        reply: ConsoleReply,
        player: &mut MessagePlayer,
        keys: Option<&KeyPrinter>,
    ) -> Result<MessageState, Failure> {
        match reply {
            ConsoleReply::Panel(panel) => player.set_panel(panel),
            ConsoleReply::Wait => {}
            ConsoleReply::Tick(_) if keys.is_some_and(|keys| !keys.has_reader()) => {
                return Ok(MessageState::Done);
            }
            ConsoleReply::Tick(ticks) => {
                for _ in 0..ticks {
                    match player.tick()? {
                        MessageState::Showing => {}
                        MessageState::Idle if keys.is_some() => {}
                        state => return Ok(state),
                    }
                }
                self.send(player.canvas());
            }
            ConsoleReply::Button(change) => keys.into_iter().for_each(|keys| keys.print(change)),
            ConsoleReply::Skipped if player.skip_line() => return Ok(MessageState::Idle),
            ConsoleReply::Skipped | ConsoleReply::Cleared if self.sent.is_some() => {
                return Ok(MessageState::Done);
            }
            ConsoleReply::Skipped | ConsoleReply::Cleared => {
                return Err(Failure::System("the message was removed before its turn".into()));
            }
            ConsoleReply::Refused(why) => return Err(Failure::System(why)),
        }
        Ok(MessageState::Showing)
    }

    fn send(&mut self, canvas: &Canvas) {
        // If the console has closed the connection, the next reply says why.
        if self.sent.as_ref() == Some(canvas) {
            self.connection.send(SAME).ok();
        } else {
            self.connection.send(write_picture(canvas)).ok();
            self.sent = Some(canvas.clone());
        }
    }
}

fn receive(connection: &mut Connection) -> Result<ConsoleReply, Failure> {
    let why = match connection.receive() {
        Ok(Some(line)) => match ConsoleReply::read(&line).ok_or_else(unexpected)? {
            ConsoleReply::Refused(why) => why,
            reply => return Ok(reply),
        },
        Ok(None) => "the console does not answer; if it is suspended, continue it with `fg`".into(),
        Err(_) => "the console has quit".into(),
    };
    Err(Failure::System(why))
}

fn unexpected() -> Failure {
    Failure::System("the console's answer makes no sense; restart it".into())
}
