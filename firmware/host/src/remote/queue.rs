//! The console's side of the socket. It decides which message has the panel, and where the keys go
//! meanwhile.

use dot64_games::platform::{Canvas, Event, Input, Keymap, PanelSpec, Scene, TICKS_PER_SECOND};

use super::protocol::{
    BUSY, Connection, ConsoleReply, MAX_PENDING, MessageFlags, Request, SAME, read_picture, refuse,
};
use super::socket::Listener;
use crate::message::{ButtonTracker, is_exit};

pub(super) const MAX_MESSAGES: usize = 16;
/// A client that takes longer than this to answer is dropped.
pub(super) const ANSWER_TIMEOUT_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// After this long on the panel, a message gives way to others, as an endless one does.
pub(super) const MAX_PRIORITY_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// A key pressed this soon after a message appears was meant for the game, so it does not skip the
/// message.
pub(super) const IGNORE_KEYS_TICKS: u32 = TICKS_PER_SECOND / 3;
/// The panel stays dark this long after the last message, because another may follow at once.
pub(super) const GAP_TICKS: u32 = TICKS_PER_SECOND / 5;
/// A slow client is asked to catch up by at most this many ticks.
const MAX_TICKS_AT_ONCE: u32 = 4;

#[derive(Default)]
pub(crate) struct MessageQueue {
    listener: Option<Listener>,
    /// Connections that have not sent their request yet, each with the ticks that it has waited.
    pending: Vec<(Connection, u32)>,
    /// The messages, in order of arrival.
    messages: Vec<QueuedMessage>,
    takeover: Option<Takeover>,
    /// Whether to drop key repeats, so that a key pressed during a message does not repeat in the
    /// console afterwards.
    drops_repeats: bool,
}

/// An unbroken period in which messages have the panel.
struct Takeover {
    ticks: u32,
    empty_ticks: u32,
    dark: Canvas,
}

/// A client with a message.
struct QueuedMessage {
    connection: Connection,
    flags: MessageFlags,
    canvas: Canvas,
    buttons: ButtonTracker,
    ticks_shown: u32,
    ticks_waited: u32,
    /// The ticks that have passed on the panel since the client was last asked for a picture.
    ticks_owed: u32,
    /// The ticks since the client was asked for a picture, if it has not answered yet.
    silent_ticks: Option<u32>,
}

impl MessageQueue {
    pub(crate) fn listen(&mut self, listener: Listener) {
        self.listener = Some(listener);
    }

    /// Whether a message hides the console, which must then not advance.
    pub(crate) fn is_covering(&self) -> bool {
        self.takeover.is_some()
    }

    pub(crate) fn tick(&mut self, panel: PanelSpec) {
        self.messages.retain_mut(QueuedMessage::receive_picture);
        for connection in (0..MAX_PENDING).map_while(|_| self.listener.as_ref()?.accept()) {
            if self.pending.len() < MAX_PENDING {
                self.pending.push((connection, 0));
            } else {
                refuse(connection, BUSY);
            }
        }
        for (connection, silent_ticks) in std::mem::take(&mut self.pending) {
            self.receive_request(connection, silent_ticks + 1, panel);
        }
        let (turn, mut index) = (self.turn(), 0..);
        self.messages.retain_mut(|message| message.tick(index.next() == turn).is_ok());

        if !self.messages.is_empty() {
            let new = || Takeover { ticks: 0, empty_ticks: 0, dark: Canvas::new(panel) };
            self.takeover.get_or_insert_with(new).empty_ticks = 0;
        }
        self.takeover.take_if(|takeover| {
            takeover.ticks = takeover.ticks.saturating_add(1);
            takeover.empty_ticks += u32::from(self.messages.is_empty());
            takeover.empty_ticks > GAP_TICKS
        });
    }

    /// Returns the event if the console should get it. It always gets releases, so that no button
    /// sticks.
    pub(crate) fn filter(&mut self, event: Event, keymap: &Keymap) -> Option<Event> {
        let (is_press, is_repeat) = match event {
            Event::KeyRepeat(_) | Event::Input { input: Input::Repeat(_), .. } => (false, true),
            Event::Input { input: Input::Release(_), .. } => (false, false),
            Event::Key(_) | Event::Input { .. } => (true, false),
            _ => (false, false),
        };
        if is_press {
            self.drops_repeats = self.is_covering();
        }
        let Some(takeover) = &self.takeover else {
            return (!is_repeat || !self.drops_repeats).then_some(event);
        };
        if let Some(turn) = self.turn() {
            let message = &mut self.messages[turn];
            let QueuedMessage { connection, buttons, flags, .. } = message;
            let is_exit = is_exit(&event, keymap);
            if flags.takes_keys {
                buttons
                    .follow(&event, keymap, |it| drop(connection.send(ConsoleReply::Button(it))));
            }
            if is_exit {
                self.messages.remove(turn).end(ConsoleReply::Cleared);
            } else if is_press && !flags.takes_keys && takeover.ticks > IGNORE_KEYS_TICKS {
                self.messages.remove(turn).end(ConsoleReply::Skipped);
            }
        }
        (!is_press && !is_repeat && !matches!(event, Event::Paste(_))).then_some(event)
    }

    /// Returns the console's scene, with any message on its panel.
    pub(crate) fn over<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        let Some(takeover) = &self.takeover else { return scene };
        let message = self.turn().map(|turn| &self.messages[turn]);
        let flags = message.map(|message| message.flags).unwrap_or_default();
        let notice = match flags.takes_keys {
            true => "A program has the panel. Back or Pause ends it.",
            false => "A message has the panel. Any key skips it.",
        };
        let brightness = flags.brightness.unwrap_or(scene.brightness());
        let canvas = message.map_or(&takeover.dark, |message| &message.canvas);
        scene.covered(canvas, notice).with_brightness(brightness)
    }

    /// Returns the index of the message to show. Messages of a set length go first, in order. If
    /// there is none, the newest of the others is shown.
    fn turn(&self) -> Option<usize> {
        let is_brief =
            |it: &QueuedMessage| !it.flags.is_endless && it.ticks_shown < MAX_PRIORITY_TICKS;
        self.messages.iter().position(is_brief).or(self.messages.len().checked_sub(1))
    }

    fn receive_request(&mut self, mut connection: Connection, silent_ticks: u32, panel: PanelSpec) {
        let request = match connection.receive() {
            Ok(Some(line)) => Request::read(&line),
            Ok(None) if silent_ticks > ANSWER_TIMEOUT_TICKS => Err(too_slow()),
            Ok(None) => return self.pending.push((connection, silent_ticks)),
            Err(error) => Err(error.to_string()),
        };
        match request {
            Ok(Request::Panel) => drop(connection.send(ConsoleReply::Panel(panel))),
            Ok(Request::Off) => {
                self.messages.drain(..).for_each(|mut message| message.end(ConsoleReply::Cleared));
                drop(connection.send(ConsoleReply::Cleared));
            }
            Ok(Request::Show(_)) if self.messages.len() == MAX_MESSAGES => refuse(
                connection,
                &format!("the console has {MAX_MESSAGES} messages already; try again later"),
            ),
            Ok(Request::Show(flags)) => {
                if connection.send(ConsoleReply::Panel(panel)).is_ok() {
                    self.messages.push(QueuedMessage::new(connection, flags, panel));
                }
            }
            Err(why) => refuse(connection, &why),
        }
    }
}

impl QueuedMessage {
    fn new(connection: Connection, flags: MessageFlags, panel: PanelSpec) -> Self {
        Self {
            connection,
            flags,
            canvas: Canvas::new(panel),
            buttons: ButtonTracker::default(),
            ticks_shown: 0,
            ticks_waited: 0,
            ticks_owed: 0,
            silent_ticks: None,
        }
    }

    /// Reads the client's picture, if it has arrived. Returns false if the client has gone or has
    /// been dropped.
    fn receive_picture(&mut self) -> bool {
        let why = match (self.connection.receive(), self.silent_ticks) {
            (Ok(Some(line)), Some(_)) if line == SAME || read_picture(&line, &mut self.canvas) => {
                self.silent_ticks = None;
                return true;
            }
            (Ok(Some(_)), _) => "that is not the picture that the console asked for".into(),
            (Ok(None), Some(ANSWER_TIMEOUT_TICKS..)) => too_slow(),
            (Ok(None), silent_ticks) => {
                self.silent_ticks = silent_ticks.map(|ticks| ticks + 1);
                return true;
            }
            (Err(error), _) => error.to_string(),
        };
        self.end(ConsoleReply::Refused(why));
        false
    }

    fn tick(&mut self, has_turn: bool) -> std::io::Result<()> {
        if !has_turn {
            self.release_buttons();
            self.ticks_waited = (self.ticks_waited + 1) % TICKS_PER_SECOND;
            return if self.ticks_waited == 0 {
                self.connection.send(ConsoleReply::Wait)
            } else {
                Ok(())
            };
        }
        if self.silent_ticks.is_none() {
            self.connection.send(ConsoleReply::Tick(self.ticks_owed.min(MAX_TICKS_AT_ONCE)))?;
            (self.ticks_owed, self.silent_ticks) = (0, Some(0));
        }
        self.ticks_owed += 1;
        self.ticks_shown = self.ticks_shown.saturating_add(1);
        Ok(())
    }

    fn release_buttons(&mut self) {
        let Self { buttons, connection, .. } = self;
        buttons
            .release_all()
            .for_each(|change| drop(connection.send(ConsoleReply::Button(change))));
    }

    fn end(&mut self, reply: ConsoleReply) {
        self.release_buttons();
        // Sending fails if the client has gone, and then it need not be told.
        self.connection.send(reply).ok();
    }
}

fn too_slow() -> String {
    format!(
        "this command stood still for {} seconds, and lost its turn",
        ANSWER_TIMEOUT_TICKS / TICKS_PER_SECOND
    )
}
