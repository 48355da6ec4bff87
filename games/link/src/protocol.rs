//! What a sender and a console say to each other.
//!
//! A frame holds the protocol's version in one byte, and then a line of words. Pictures and boards
//! follow that line as bytes. The frames and the first byte are the same in every version, so that
//! each side can tell which of them needs an upgrade.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_games::platform::{Event, PanelSpec};

use crate::event;
use crate::frame::{self, Frame};
use crate::picture::Picture;

const VERSION: u8 = 2;

/// What a sender says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Asks for [`Reply::Panel`].
    Panel,
    /// Removes all messages.
    Off,
    /// Starts a message, in place of any that this sender has. The console answers with its panel,
    /// and then asks for each picture with [`Reply::Tick`].
    Show(MessageFlags),
    /// Starts a live session, in place of any message that this sender has. The console answers
    /// with its panel. It then shows each picture as it arrives, and passes on all keys and
    /// buttons.
    Play,
    /// The next picture.
    Picture(Picture),
    /// The picture has not changed.
    Same,
    /// Ends the message or the live session.
    End,
    /// Asks a Pico for [`Reply::Board`].
    Board,
    /// Has a Pico restart with this encoded board, without storing it.
    TryBoard(Vec<u8>),
    /// Has a Pico store the board that it is trying.
    KeepBoard,
}

/// All that the console knows of a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MessageFlags {
    /// Whether it has no set length, and so must give way to others.
    pub is_endless: bool,
    /// Whether the buttons go to its sender, instead of skipping it.
    pub takes_keys: bool,
}

/// What a console says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The console's panel.
    Panel(PanelSpec),
    /// The console is still there. It says so every second that it asks for no picture.
    Alive,
    /// Asks for the picture that comes this many ticks after the last one.
    Tick(u8),
    /// A key or a button has moved.
    Event(Event),
    /// A key has skipped the message.
    Skipped,
    /// The message was removed by `off` or by the Back button. This is also the answer to `off`.
    Cleared,
    /// No picture has come for too long, so the sender has lost the panel.
    TimedOut,
    /// The request is refused, for this reason.
    Refused(String),
    /// A Pico's encoded board, which is empty if it has none. This also confirms
    /// [`Request::TryBoard`] and [`Request::KeepBoard`].
    Board(Vec<u8>),
}

/// Why an intact frame cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// The other side speaks an earlier version.
    Older,
    /// The other side speaks a later version.
    Newer,
    /// It is not something that the other side should say. It may be an echo.
    Unknown,
}

impl Request {
    /// The request for a picture, given the last one that was sent, which it updates.
    pub fn next_picture(picture: Picture, last: &mut Option<Picture>) -> Self {
        if last.as_ref() == Some(&picture) {
            return Self::Same;
        }
        Self::Picture(last.insert(picture).clone())
    }

    /// The bytes to send.
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Panel => encode("panel?", &[]),
            Self::Off => encode("off", &[]),
            Self::Show(MessageFlags { is_endless, takes_keys }) => {
                encode(&format!("show {is_endless} {takes_keys}"), &[])
            }
            Self::Play => encode("play", &[]),
            Self::Picture(Picture { brightness, tone, leds }) => {
                encode(&format!("picture {} {}", brightness.unwrap_or(0), tone.unwrap_or(0)), leds)
            }
            Self::Same => encode("same", &[]),
            Self::End => encode("end", &[]),
            Self::Board => encode("board?", &[]),
            Self::TryBoard(board) => encode("try", board),
            Self::KeepBoard => encode("keep", &[]),
        }
    }

    /// Reads a frame that a console has received.
    ///
    /// # Errors
    /// If it is of another version, or is no request.
    pub fn read(frame: &Frame) -> Result<Self, ReadError> {
        read(frame, |name, words, bytes| {
            Some(match (name, words.split_once(' ')) {
                ("panel?", _) => Self::Panel,
                ("off", _) => Self::Off,
                ("show", Some((is_endless, takes_keys))) => Self::Show(MessageFlags {
                    is_endless: is_endless.parse().ok()?,
                    takes_keys: takes_keys.parse().ok()?,
                }),
                ("play", _) => Self::Play,
                ("picture", Some((percent, hertz))) => Self::Picture(Picture {
                    brightness: match percent.parse().ok()? {
                        0 => None,
                        percent @ 1..=100 => Some(percent),
                        _ => return None,
                    },
                    tone: Some(hertz.parse().ok()?).filter(|&hertz| hertz > 0),
                    leds: bytes.into(),
                }),
                ("same", _) => Self::Same,
                ("end", _) => Self::End,
                ("board?", _) => Self::Board,
                ("try", _) => Self::TryBoard(bytes.into()),
                ("keep", _) => Self::KeepBoard,
                _ => return None,
            })
        })
    }
}

impl Reply {
    /// The bytes to send. There are none for an event that the link does not carry.
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Panel(panel) => encode(&format!("panel {panel}"), &[]),
            Self::Alive => encode("alive", &[]),
            Self::Tick(ticks) => encode(&format!("tick {ticks}"), &[]),
            Self::Event(event) => event::write(event)
                .map(|words| encode(&format!("event {words}"), &[]))
                .unwrap_or_default(),
            Self::Skipped => encode("skipped", &[]),
            Self::Cleared => encode("cleared", &[]),
            Self::TimedOut => encode("timed-out", &[]),
            Self::Refused(why) => encode("refused", why.as_bytes()),
            Self::Board(board) => encode("board", board),
        }
    }

    /// Reads a frame that a sender has received.
    ///
    /// # Errors
    /// If it is of another version, or is no reply.
    pub fn read(frame: &Frame) -> Result<Self, ReadError> {
        read(frame, |name, words, bytes| {
            Some(match name {
                "panel" => Self::Panel(words.parse().ok()?),
                "alive" => Self::Alive,
                "tick" => Self::Tick(words.parse().ok()?),
                "event" => Self::Event(event::read(words)?),
                "skipped" => Self::Skipped,
                "cleared" => Self::Cleared,
                "timed-out" => Self::TimedOut,
                "refused" => Self::Refused(str::from_utf8(bytes).ok()?.into()),
                "board" => Self::Board(bytes.into()),
                _ => return None,
            })
        })
    }
}

impl ReadError {
    /// A console's answer to a frame that it cannot read. A sender of another version cannot read
    /// the answer either, but learns the console's version from it. An echo gets no answer, since
    /// that would be echoed again.
    pub fn reply(self) -> Option<Reply> {
        (self != Self::Unknown).then(|| Reply::Refused("another version".into()))
    }
}

fn encode(words: &str, bytes: &[u8]) -> Vec<u8> {
    frame::encode(&[&[VERSION], words.as_bytes(), b"\n", bytes].concat())
}

/// Calls `understand` with the first word, the other words, and the bytes after them.
fn read<T>(
    Frame(contents): &Frame,
    understand: impl FnOnce(&str, &str, &[u8]) -> Option<T>,
) -> Result<T, ReadError> {
    let rest = match contents.split_first() {
        Some((&VERSION, rest)) => rest,
        Some((..VERSION, _)) => return Err(ReadError::Older),
        Some(_) => return Err(ReadError::Newer),
        None => return Err(ReadError::Unknown),
    };
    let understood = || {
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        let line = str::from_utf8(&rest[..end]).ok()?;
        let (name, words) = line.split_once(' ').unwrap_or((line, ""));
        understand(name, words, &rest[end + 1..])
    };
    understood().ok_or(ReadError::Unknown)
}
