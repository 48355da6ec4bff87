//! The console's side of the link. It decides which sender has the panel, and where the keys go
//! meanwhile.

use alloc::format;
use alloc::vec::Vec;

use dot64_games::platform::{Canvas, Event, Input, Keymap, PanelSpec, Scene, TICKS_PER_SECOND};

use crate::buttons::{PressedButtons, is_exit};
use crate::protocol::{MessageFlags, Reply, Request};

/// The most messages and live sessions that can be shown or waiting.
pub const MAX_MESSAGES: usize = 16;
/// A sender that is silent for longer than this loses the panel. With [`GAP_TICKS`], the console
/// is back within two seconds.
pub const ANSWER_TIMEOUT_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
/// After this long on the panel, a message gives way to others, as an endless one does.
pub const MAX_PRIORITY_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// A key pressed this soon after a message appears was meant for the game, so it does not skip the
/// message.
pub const IGNORE_KEYS_TICKS: u32 = TICKS_PER_SECOND / 3;
/// The panel stays dark this long after the last message, because another may follow at once.
pub const GAP_TICKS: u32 = TICKS_PER_SECOND / 5;
/// A slow sender is asked to catch up by at most this many ticks.
const MAX_TICKS_AT_ONCE: u8 = 4;
/// A tone stops when its sender has been silent for this long.
const TONE_TIMEOUT_TICKS: u32 = TICKS_PER_SECOND / 4;

/// The platform's number for one connection.
pub type SenderId = u64;

/// The messages and live sessions of one console. The platform hands it each request, ticks it with
/// the console, and sends its replies.
#[derive(Default)]
pub struct MessageQueue {
    /// The messages, in order of arrival.
    messages: Vec<QueuedMessage>,
    takeover: Option<Takeover>,
    /// Whether to drop key repeats, so that a key pressed during a message does not repeat in the
    /// console afterwards.
    drops_repeats: bool,
    replies: Replies,
}

type Replies = Vec<(SenderId, Reply)>;

/// An unbroken period in which messages have the panel.
struct Takeover {
    ticks: u32,
    empty_ticks: u32,
    dark: Canvas,
}

/// A message or a live session.
struct QueuedMessage {
    sender: SenderId,
    /// This is `None` for a live session.
    flags: Option<MessageFlags>,
    canvas: Canvas,
    brightness: Option<u8>,
    tone: Option<u16>,
    buttons: PressedButtons,
    ticks_shown: u32,
    /// The ticks in which no picture was asked for, since the last [`Reply::Alive`].
    quiet_ticks: u32,
    /// The ticks that have passed on the panel since the sender was last asked for a picture.
    ticks_owed: u8,
    /// How long the next picture has been awaited. A live session's always is.
    silent_ticks: Option<u32>,
}

impl MessageQueue {
    /// Whether a message hides the console, which must then not advance.
    pub fn is_covering(&self) -> bool {
        self.takeover.is_some()
    }

    /// Whether this sender has a message or a live session.
    pub fn has(&self, sender: SenderId) -> bool {
        self.messages.iter().any(|message| message.sender == sender)
    }

    /// Takes a request. Returns true if it is a live picture, which should be shown at once and not
    /// at the next tick.
    pub fn receive(&mut self, sender: SenderId, request: Request, panel: PanelSpec) -> bool {
        let index = self.messages.iter().position(|message| message.sender == sender);
        match (request, index) {
            (Request::Panel, _) => self.replies.push((sender, Reply::Panel(panel))),
            (Request::Off, _) => {
                for message in self.messages.extract_if(.., |message| message.flags.is_some()) {
                    message.end(Reply::Cleared, &mut self.replies);
                }
                self.replies.push((sender, Reply::Cleared));
            }
            (Request::Show(flags), _) => self.start(sender, Some(flags), panel),
            (Request::Play, _) => self.start(sender, None, panel),
            (Request::Picture(picture), Some(index)) => {
                let message = &mut self.messages[index];
                if picture.draw(&mut message.canvas) {
                    (message.brightness, message.tone) = (picture.brightness, picture.tone);
                    message.mark_answered();
                    return message.flags.is_none();
                }
                let refusal = Reply::Refused(format!("that is not a picture of {panel}"));
                self.messages.remove(index).end(refusal, &mut self.replies);
            }
            (Request::Same, Some(index)) => self.messages[index].mark_answered(),
            // These were already on their way when the console ended the message.
            (Request::Picture(_) | Request::Same, None) => {}
            (Request::End, _) => self.disconnect(sender),
            (Request::Board | Request::TryBoard(_) | Request::KeepBoard, _) => {
                self.replies.push((sender, Reply::Refused("only a Pico stores its board".into())));
            }
        }
        false
    }

    /// Removes the message of a sender that has gone.
    pub fn disconnect(&mut self, sender: SenderId) {
        self.messages.retain(|message| message.sender != sender);
    }

    /// The replies to send, in order. Take them after each call that changes the queue.
    pub fn take_replies(&mut self) -> Vec<(SenderId, Reply)> {
        core::mem::take(&mut self.replies)
    }

    /// Advances by one tick.
    pub fn tick(&mut self, panel: PanelSpec) {
        let is_late = |it: &mut QueuedMessage| it.silent_ticks >= Some(ANSWER_TIMEOUT_TICKS);
        for message in self.messages.extract_if(.., is_late) {
            message.end(Reply::TimedOut, &mut self.replies);
        }
        let turn = self.turn();
        for (index, message) in self.messages.iter_mut().enumerate() {
            message.tick(Some(index) == turn, &mut self.replies);
        }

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
    pub fn filter(&mut self, event: Event, keymap: &Keymap) -> Option<Event> {
        let (is_press, is_repeat, is_release) = match event {
            Event::KeyRepeat(_) | Event::Input { input: Input::Repeat(_), .. } => {
                (false, true, false)
            }
            Event::KeyRelease(_) | Event::Input { input: Input::Release(_), .. } => {
                (false, false, true)
            }
            Event::Key(_) | Event::Input { .. } => (true, false, false),
            _ => (false, false, false),
        };
        if is_press {
            self.drops_repeats = self.is_covering();
        }
        let Some(takeover) = &self.takeover else {
            return (!is_repeat || !self.drops_repeats).then_some(event);
        };
        let (turn, may_skip) = (self.turn(), takeover.ticks > IGNORE_KEYS_TICKS);
        for (index, live) in self.messages.iter().enumerate().filter(|(_, it)| it.flags.is_none()) {
            // A session that has been interrupted still gets releases, so that no button sticks.
            if is_release || (is_press || is_repeat) && Some(index) == turn {
                self.replies.push((live.sender, Reply::Event(event.clone())));
            }
        }
        if let Some(turn) = turn
            && let QueuedMessage { sender, flags: Some(flags), buttons, .. } =
                &mut self.messages[turn]
        {
            if flags.takes_keys {
                buttons.follow(&event, keymap, |change| {
                    self.replies.push((*sender, Reply::Event(change.into())));
                });
            }
            if is_exit(&event, keymap) {
                self.messages.remove(turn).end(Reply::Cleared, &mut self.replies);
            } else if is_press && !flags.takes_keys && may_skip {
                self.messages.remove(turn).end(Reply::Skipped, &mut self.replies);
            }
        }
        (!is_press && !is_repeat && !matches!(event, Event::Paste(_))).then_some(event)
    }

    /// Returns the console's scene, with any message on its panel.
    pub fn over<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        let Some(takeover) = &self.takeover else { return scene };
        let message = self.turn().map(|turn| &self.messages[turn]);
        let notice = match message.map(|message| message.flags) {
            Some(None) => "Another computer has the panel and the keys.",
            Some(Some(flags)) if flags.takes_keys => {
                "A program has the panel. Back or Pause ends it."
            }
            _ => "A message has the panel. Any key skips it.",
        };
        let brightness = message.and_then(|it| it.brightness).unwrap_or(scene.brightness());
        let tone = message.filter(|it| it.silent_ticks < Some(TONE_TIMEOUT_TICKS));
        let canvas = message.map_or(&takeover.dark, |message| &message.canvas);
        scene.covered(canvas, tone.and_then(|it| it.tone), notice).with_brightness(brightness)
    }

    /// Returns the index of the message to show. Messages of a set length go first, in order. If
    /// there is none, the newest of the others is shown.
    fn turn(&self) -> Option<usize> {
        let is_brief = |it: &QueuedMessage| {
            it.flags.is_some_and(|flags| !flags.is_endless) && it.ticks_shown < MAX_PRIORITY_TICKS
        };
        self.messages.iter().position(is_brief).or(self.messages.len().checked_sub(1))
    }

    fn start(&mut self, sender: SenderId, flags: Option<MessageFlags>, panel: PanelSpec) {
        self.disconnect(sender);
        let reply = if self.messages.len() == MAX_MESSAGES {
            Reply::Refused(format!(
                "the console has {MAX_MESSAGES} messages already; try again later"
            ))
        } else {
            self.messages.push(QueuedMessage::new(sender, flags, panel));
            Reply::Panel(panel)
        };
        self.replies.push((sender, reply));
    }
}

impl QueuedMessage {
    fn new(sender: SenderId, flags: Option<MessageFlags>, panel: PanelSpec) -> Self {
        Self {
            sender,
            flags,
            canvas: Canvas::new(panel),
            brightness: None,
            tone: None,
            buttons: PressedButtons::default(),
            ticks_shown: 0,
            quiet_ticks: 0,
            ticks_owed: 0,
            silent_ticks: flags.is_none().then_some(0),
        }
    }

    fn mark_answered(&mut self) {
        self.silent_ticks = self.flags.is_none().then_some(0);
    }

    fn tick(&mut self, has_turn: bool, replies: &mut Replies) {
        self.silent_ticks = self.silent_ticks.map(|ticks| ticks + 1);
        if has_turn && self.flags.is_some() {
            if self.silent_ticks.is_none() {
                replies.push((self.sender, Reply::Tick(self.ticks_owed)));
                (self.ticks_owed, self.silent_ticks) = (0, Some(0));
            }
            self.ticks_owed = MAX_TICKS_AT_ONCE.min(self.ticks_owed + 1);
            self.ticks_shown = self.ticks_shown.saturating_add(1);
        } else {
            self.release_buttons(replies);
            self.quiet_ticks = (self.quiet_ticks + 1) % TICKS_PER_SECOND;
            replies.extend((self.quiet_ticks == 0).then_some((self.sender, Reply::Alive)));
        }
    }

    fn release_buttons(&mut self, replies: &mut Replies) {
        replies.extend(self.buttons.release_all().map(|it| (self.sender, Reply::Event(it.into()))));
    }

    fn end(mut self, reply: Reply, replies: &mut Replies) {
        self.release_buttons(replies);
        replies.push((self.sender, reply));
    }
}
