//! The console's side: whose turn it is on the panel, and where the keys go meanwhile.

use dot64_games::platform::{Canvas, Event, Input, Keymap, PanelSpec, Scene, TICKS_PER_SECOND};

use super::protocol::{Connection, Reply, Request, SAME, Terms, read_picture};
use super::socket::Listener;
use crate::message::{Buttons, is_way_out};

pub(super) const MAX_MESSAGES: usize = 16;
/// Besides those with a message: the ones that have yet to say what they want.
pub(super) const MAX_CALLERS: usize = 32;
pub(super) const BUSY: &str = "the console has too many callers; try again later";
/// A client that owes an answer for longer is dropped.
pub(super) const PATIENCE: u32 = 2 * TICKS_PER_SECOND;
/// After this long on the panel, a message gives way to others as an endless one does.
pub(super) const MAX_TURN: u32 = 60 * TICKS_PER_SECOND;
/// A key this soon after the game was covered was meant for the game.
pub(super) const DEAF_TICKS: u32 = TICKS_PER_SECOND / 3;
/// The panel is dark this long after the last message, as another may follow at once.
pub(super) const GAP_TICKS: u32 = TICKS_PER_SECOND / 5;
/// A slow client is asked to make up no more than this.
const MAX_TICKS_AT_ONCE: u32 = 4;

#[derive(Default)]
pub(crate) struct Queue {
    listener: Option<Listener>,
    /// With the ticks for which each has been silent.
    callers: Vec<(Connection, u32)>,
    /// In the order of their arrival.
    messages: Vec<Sender>,
    cover: Option<Cover>,
    /// A key that went down for a message must not repeat in the console afterwards.
    drops_repeats: bool,
}

/// The time for which messages have the panel.
struct Cover {
    ticks: u32,
    empty_ticks: u32,
    dark: Canvas,
}

/// A client with a message.
struct Sender {
    connection: Connection,
    terms: Terms,
    canvas: Canvas,
    buttons: Buttons,
    ticks_shown: u32,
    ticks_waited: u32,
    /// Of those shown, how many it has not been told of.
    ticks_owed: u32,
    /// For how many ticks it has owed a picture.
    silence: Option<u32>,
}

impl Queue {
    pub(crate) fn listen(&mut self, listener: Listener) {
        self.listener = Some(listener);
    }

    /// Whether the console is out of sight, and so must stand still.
    pub(crate) fn is_covering(&self) -> bool {
        self.cover.is_some()
    }

    pub(crate) fn tick(&mut self, panel: PanelSpec) {
        self.messages.retain_mut(Sender::hear);
        for connection in (0..MAX_CALLERS).map_while(|_| self.listener.as_ref()?.accept()) {
            if self.callers.len() < MAX_CALLERS {
                self.callers.push((connection, 0));
            } else {
                refuse(connection, BUSY);
            }
        }
        for (connection, silence) in std::mem::take(&mut self.callers) {
            self.hear(connection, silence + 1, panel);
        }
        let (turn, mut index) = (self.turn(), 0..);
        self.messages.retain_mut(|sender| sender.tick(index.next() == turn).is_ok());

        if !self.messages.is_empty() {
            let new = || Cover { ticks: 0, empty_ticks: 0, dark: Canvas::new(panel) };
            self.cover.get_or_insert_with(new).empty_ticks = 0;
        }
        self.cover.take_if(|cover| {
            cover.ticks = cover.ticks.saturating_add(1);
            cover.empty_ticks += u32::from(self.messages.is_empty());
            cover.empty_ticks > GAP_TICKS
        });
    }

    /// Gives the event back if it is for the console. A release always is, so that no button sticks.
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
        let Some(cover) = &self.cover else {
            return (!is_repeat || !self.drops_repeats).then_some(event);
        };
        if let Some(turn) = self.turn() {
            let sender = &mut self.messages[turn];
            let Sender { connection, buttons, terms, .. } = sender;
            let is_way_out = is_way_out(&event, keymap);
            if terms.takes_keys {
                buttons.follow(&event, keymap, |it| drop(connection.send(Reply::Button(it))));
            }
            if is_way_out {
                self.messages.remove(turn).end(Reply::Cleared);
            } else if is_press && !terms.takes_keys && cover.ticks > DEAF_TICKS {
                self.messages.remove(turn).end(Reply::Skipped);
            }
        }
        (!is_press && !is_repeat && !matches!(event, Event::Paste(_))).then_some(event)
    }

    /// The console's scene, with any message on its panel.
    pub(crate) fn over<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        let Some(cover) = &self.cover else { return scene };
        let sender = self.turn().map(|turn| &self.messages[turn]);
        let terms = sender.map(|sender| sender.terms).unwrap_or_default();
        let notice = match terms.takes_keys {
            true => "A program has the panel. Back or Pause ends it.",
            false => "A message has the panel. Any key skips it.",
        };
        let brightness = terms.brightness.unwrap_or(scene.brightness());
        let canvas = sender.map_or(&cover.dark, |sender| &sender.canvas);
        scene.covered(canvas, notice).with_brightness(brightness)
    }

    /// Messages that end by themselves go in order. When there is none, the newest of the rest shows.
    fn turn(&self) -> Option<usize> {
        let is_brief = |it: &Sender| !it.terms.is_endless && it.ticks_shown < MAX_TURN;
        self.messages.iter().position(is_brief).or(self.messages.len().checked_sub(1))
    }

    fn hear(&mut self, mut connection: Connection, silence: u32, panel: PanelSpec) {
        let request = match connection.receive() {
            Ok(Some(line)) => Request::read(&line),
            Ok(None) if silence > PATIENCE => Err(too_slow()),
            Ok(None) => return self.callers.push((connection, silence)),
            Err(error) => Err(error.to_string()),
        };
        match request {
            Ok(Request::Panel) => drop(connection.send(Reply::Panel(panel))),
            Ok(Request::Off) => {
                self.messages.drain(..).for_each(|mut sender| sender.end(Reply::Cleared));
                drop(connection.send(Reply::Cleared));
            }
            Ok(Request::Show(_)) if self.messages.len() == MAX_MESSAGES => refuse(
                connection,
                &format!("the console has {MAX_MESSAGES} messages already; try again later"),
            ),
            Ok(Request::Show(terms)) => {
                if connection.send(Reply::Panel(panel)).is_ok() {
                    self.messages.push(Sender::new(connection, terms, panel));
                }
            }
            Err(why) => refuse(connection, &why),
        }
    }
}

impl Sender {
    fn new(connection: Connection, terms: Terms, panel: PanelSpec) -> Self {
        Self {
            connection,
            terms,
            canvas: Canvas::new(panel),
            buttons: Buttons::default(),
            ticks_shown: 0,
            ticks_waited: 0,
            ticks_owed: 0,
            silence: None,
        }
    }

    /// Takes its picture, if that has come. False if it has gone, or has been sent away.
    fn hear(&mut self) -> bool {
        let why = match (self.connection.receive(), self.silence) {
            (Ok(Some(line)), Some(_)) if line == SAME || read_picture(&line, &mut self.canvas) => {
                self.silence = None;
                return true;
            }
            (Ok(Some(_)), _) => "that is not the picture that the console asked for".into(),
            (Ok(None), Some(PATIENCE..)) => too_slow(),
            (Ok(None), silence) => {
                self.silence = silence.map(|ticks| ticks + 1);
                return true;
            }
            (Err(error), _) => error.to_string(),
        };
        self.end(Reply::Refused(why));
        false
    }

    fn tick(&mut self, has_turn: bool) -> std::io::Result<()> {
        if !has_turn {
            self.release_buttons();
            self.ticks_waited = (self.ticks_waited + 1) % TICKS_PER_SECOND;
            return if self.ticks_waited == 0 { self.connection.send(Reply::Wait) } else { Ok(()) };
        }
        if self.silence.is_none() {
            self.connection.send(Reply::Tick(self.ticks_owed.min(MAX_TICKS_AT_ONCE)))?;
            (self.ticks_owed, self.silence) = (0, Some(0));
        }
        self.ticks_owed += 1;
        self.ticks_shown = self.ticks_shown.saturating_add(1);
        Ok(())
    }

    fn release_buttons(&mut self) {
        let Self { buttons, connection, .. } = self;
        buttons.release_all().for_each(|change| drop(connection.send(Reply::Button(change))));
    }

    fn end(&mut self, reply: Reply) {
        self.release_buttons();
        // One that has gone need not be told.
        self.connection.send(reply).ok();
    }
}

pub(super) fn refuse(mut connection: Connection, why: &str) {
    connection.send(Reply::Refused(why.into())).ok();
}

fn too_slow() -> String {
    format!(
        "this command stood still for {} seconds, and lost its turn",
        PATIENCE / TICKS_PER_SECOND
    )
}
