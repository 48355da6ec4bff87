//! The line-based protocol between a client and the console.
//!
//! A connection opens with one [`Request`]. After `show`, the client answers each
//! [`ConsoleReply::Tick`] with a picture, and closes the connection when its message is over.

use std::fmt::{self, Write as _};
use std::io::{self, ErrorKind, Read, Write};

use dot64_games::{Canvas, PanelSpec};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::pixelcolor::raw::RawU24;
use embedded_graphics::prelude::{Dimensions, DrawTarget, IntoStorage};

use crate::message::ButtonChange;

#[cfg(unix)]
pub(super) type Stream = std::os::unix::net::UnixStream;
/// No connection is ever made on Windows.
#[cfg(not(unix))]
pub(super) type Stream = io::Empty;

/// The most connections that may be open without having sent their request.
pub(super) const MAX_PENDING: usize = 32;
pub(super) const BUSY: &str = "the console has too many callers; try again later";
/// In every version, a connection starts with `dot64` and the version, and `refused` is a valid
/// reply.
const VERSION: &str = "1";
const DIGITS_PER_LED: usize = 6;
/// The longest line, which has room for a picture of the largest panel.
const MAX_LINE_BYTES: usize = 8192;
/// The line that is sent in place of a picture that has not changed.
pub(super) const SAME: &str = "same";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    Panel,
    Off,
    Show(MessageFlags),
}

/// All that the console knows of a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MessageFlags {
    pub(super) is_endless: bool,
    pub(super) takes_keys: bool,
    pub(super) brightness: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ConsoleReply {
    /// The answer to `panel`, and the first answer to `show`.
    Panel(PanelSpec),
    /// Other messages are being shown first.
    Wait,
    /// Asks for the picture that comes this many ticks after the last one.
    Tick(u32),
    Button(ButtonChange),
    Skipped,
    /// The message was removed by `off` or by the Back button. This is also the answer to `off`.
    Cleared,
    Refused(String),
}

impl Request {
    /// Parses a request. The error is a message for the client's user.
    pub(super) fn read(line: &str) -> Result<Self, String> {
        let unknown = || "the console does not know this request".to_owned();
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["dot64", VERSION, "panel"] => Ok(Self::Panel),
            ["dot64", VERSION, "off"] => Ok(Self::Off),
            ["dot64", VERSION, "show", ref words @ ..] => {
                let mut flags = MessageFlags::default();
                for &word in words {
                    match (word, word.strip_suffix('%').map(str::parse)) {
                        ("endless", _) => flags.is_endless = true,
                        ("keys", _) => flags.takes_keys = true,
                        (_, Some(Ok(percent @ 1..=100))) => flags.brightness = Some(percent),
                        _ => return Err(unknown()),
                    }
                }
                Ok(Self::Show(flags))
            }
            ["dot64", version, ..] if version != VERSION => Err(format!(
                "the console is another release of dot64, which takes messages of version {VERSION}; restart it"
            )),
            _ => Err(unknown()),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "dot64 {VERSION} ")?;
        match *self {
            Self::Panel => f.write_str("panel"),
            Self::Off => f.write_str("off"),
            Self::Show(MessageFlags { is_endless, takes_keys, brightness }) => {
                f.write_str(if is_endless { "show endless" } else { "show" })?;
                f.write_str(if takes_keys { " keys" } else { "" })?;
                brightness.map_or(Ok(()), |percent| write!(f, " {percent}%"))
            }
        }
    }
}

impl ConsoleReply {
    pub(super) fn read(line: &str) -> Option<Self> {
        Some(match line.split_once(' ').unwrap_or((line, "")) {
            ("panel", panel) => Self::Panel(panel.parse().ok()?),
            ("wait", "") => Self::Wait,
            ("tick", ticks) => Self::Tick(ticks.parse::<u8>().ok()?.into()),
            ("button", change) => Self::Button(ButtonChange::read(change)?),
            ("skipped", "") => Self::Skipped,
            ("cleared", "") => Self::Cleared,
            ("refused", why) => Self::Refused(why.into()),
            _ => return None,
        })
    }
}

impl fmt::Display for ConsoleReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Panel(panel) => write!(f, "panel {panel}"),
            Self::Wait => f.write_str("wait"),
            Self::Tick(ticks) => write!(f, "tick {ticks}"),
            Self::Button(change) => write!(f, "button {change}"),
            Self::Skipped => f.write_str("skipped"),
            Self::Cleared => f.write_str("cleared"),
            Self::Refused(why) => write!(f, "refused {why}"),
        }
    }
}

/// Writes each LED as `rrggbb`, in reading order.
pub(super) fn write_picture(canvas: &Canvas) -> String {
    let mut line = String::with_capacity(canvas.pixels().len() * DIGITS_PER_LED);
    for led in canvas.pixels() {
        write!(line, "{:06x}", led.into_storage()).ok();
    }
    line
}

/// Draws a line that [`write_picture`] wrote. Returns false, and draws nothing, unless it has this
/// canvas's size.
pub(super) fn read_picture(line: &str, canvas: &mut Canvas) -> bool {
    let is_picture = line.len() == canvas.pixels().len() * DIGITS_PER_LED
        && line.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_picture {
        let digits =
            (0..line.len()).step_by(DIGITS_PER_LED).map(|at| &line[at..][..DIGITS_PER_LED]);
        let leds = digits.flat_map(|digits| u32::from_str_radix(digits, 16));
        let leds = leds.map(|led| Rgb888::from(RawU24::new(led)));
        let Ok(()) = canvas.fill_contiguous(&canvas.bounding_box(), leds);
    }
    is_picture
}

/// One end of a connection. The console's end never blocks, and a client's end has a timeout.
pub(super) struct Connection {
    stream: Stream,
    unread: Vec<u8>,
}

impl Connection {
    pub(super) fn new(stream: Stream) -> Self {
        Self { stream, unread: Vec::new() }
    }

    pub(super) fn send(&mut self, line: impl fmt::Display) -> io::Result<()> {
        self.stream.write_all(format!("{line}\n").as_bytes())
    }

    /// Returns the next line, or `None` if it is not complete in time. A closed connection is an
    /// error.
    pub(super) fn receive(&mut self) -> io::Result<Option<String>> {
        let mut searched = 0;
        loop {
            if let Some(end) = self.unread[searched..].iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&self.unread[..searched + end]).into_owned();
                self.unread.drain(..=searched + end);
                return Ok(Some(line));
            }
            searched = self.unread.len();
            let mut bytes = [0; MAX_LINE_BYTES];
            let room = &mut bytes[searched..];
            if room.is_empty() {
                let why = format!("a line has at most {MAX_LINE_BYTES} bytes");
                return Err(io::Error::new(ErrorKind::InvalidData, why));
            }
            match self.stream.read(room) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => self.unread.extend_from_slice(&room[..count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
                Err(error) => return Err(error),
            }
        }
    }
}

pub(super) fn refuse(mut connection: Connection, why: &str) {
    connection.send(ConsoleReply::Refused(why.into())).ok();
}
