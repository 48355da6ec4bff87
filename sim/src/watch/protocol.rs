//! The messages between `watch` and a build that it runs.
//!
//! The two may contain different versions of dot64, because dot64 can be edited or updated while
//! `watch` runs. A build therefore begins with [`Report::Hello`], whose form must never change.

use dot64_games::platform::{Event, Key, PanelSpec};
use dot64_host::Failure;
use dot64_link::{FrameDecoder, Picture, Reply};
use embedded_graphics::prelude::Point;
use serde_json::{Value, json};

use super::frame::Frame;
use crate::graphics::rect::Rect;
use crate::window::{Gesture, Keystroke};

/// Raise this with any change to the messages or to the form of a position.
pub(super) const VERSION: u64 = 2;

/// A message from `watch` to a build.
#[derive(Debug, PartialEq)]
pub(super) enum Request {
    /// The last build has ended and its saves are written, so this one may open its console.
    Start(Start),
    /// Text to keep on the page, in place of the last.
    Notices(Vec<String>),
    Window(WindowState),
    Keystroke(Keystroke),
    Gesture(Gesture),
    /// A key or a button of the real panel's, or a warning about its link.
    Event(Event),
    Stop,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct WindowState {
    pub(super) area: Rect,
    pub(super) has_focus: bool,
}

/// What a build needs to open its console. Only builds look inside the positions.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Start {
    /// This is `None` if the build is to use the terminal.
    pub(super) window: Option<WindowState>,
    /// The real panel, with `--on`.
    pub(super) panel: Option<PanelSpec>,
    /// Where the user was. It is null until a build has reported that.
    pub(super) position: Value,
    /// If this build has just crashed, the position at which it did. The console then opens one
    /// step before that, or on the menu if it is null.
    pub(super) crash: Option<Value>,
}

/// A message from a build to `watch`.
#[derive(Debug, PartialEq)]
pub(super) enum Report {
    Hello(u64),
    Title(String),
    Frame(Frame),
    /// A picture for the real panel.
    Picture(Picture),
    /// The position that the next build should return to.
    Position(Value),
    /// The build is closing in good order, and is writing its saves.
    Closing,
    /// The place and the message of a panic.
    Panic(String),
    /// The position at which the game panicked.
    Crash(Value),
    /// The reason why the build is about to end.
    Failure(Failure),
}

impl Request {
    pub(super) fn encode(self) -> Value {
        let point = |name: &str, at: Point| json!([name, at.x, at.y]);
        match self {
            Self::Start(Start { window, panel, position, crash }) => {
                let (window, panel) = (window.map(encode_window), panel.map(|it| it.to_string()));
                json!(["start", window, position, Vec::from_iter(crash), panel])
            }
            Self::Event(Event::Warning(warning)) => json!(["warning", warning]),
            Self::Event(event) => json!(["event", Reply::Event(event).encode()]),
            Self::Notices(notices) => json!(["notices", notices]),
            Self::Window(state) => json!(["window", encode_window(state)]),
            Self::Stop | Self::Keystroke(Keystroke::Quit) => json!(["stop"]),
            Self::Keystroke(Keystroke::Press(key)) => json!(["press", encode_key(key)]),
            Self::Keystroke(Keystroke::Repeat(key)) => json!(["repeat", encode_key(key)]),
            Self::Keystroke(Keystroke::Release(key)) => json!(["release", encode_key(key)]),
            Self::Keystroke(Keystroke::Zoom(steps)) => json!(["zoom", steps]),
            Self::Gesture(Gesture::Hover(at)) => point("hover", at),
            Self::Gesture(Gesture::Click(at)) => point("click", at),
            Self::Gesture(Gesture::Drag { start, to, by }) => {
                json!(["drag", start.x, start.y, to.x, to.y, by.x, by.y])
            }
            Self::Gesture(Gesture::Zoom(steps, at)) => json!(["wheel", at.x, at.y, steps]),
            Self::Gesture(Gesture::Leave) => json!(["leave"]),
            Self::Gesture(Gesture::RightClick) => json!(["right-click"]),
        }
    }

    pub(super) fn decode(body: &Value) -> Option<Self> {
        let point = |at: usize| Some(Point::new(number(&body[at])?, number(&body[at + 1])?));
        let key = || decode_key(&body[1]);
        Some(match body[0].as_str()? {
            "start" => Self::Start(Start {
                window: decode_window(&body[1]),
                position: body[2].clone(),
                crash: body[3].get(0).cloned(),
                panel: body[4].as_str().and_then(|panel| panel.parse().ok()),
            }),
            "warning" => Self::Event(Event::Warning(body[1].as_str()?.into())),
            "event" => {
                let bytes: Vec<u8> = body[1].as_array()?.iter().filter_map(number).collect();
                let Ok(Reply::Event(event)) = Reply::read(&link_frame(&bytes)?) else {
                    return None;
                };
                Self::Event(event)
            }
            "notices" => Self::Notices(decode_texts(&body[1])?),
            "window" => Self::Window(decode_window(&body[1])?),
            "stop" => Self::Stop,
            "press" => Self::Keystroke(Keystroke::Press(key()?)),
            "repeat" => Self::Keystroke(Keystroke::Repeat(key()?)),
            "release" => Self::Keystroke(Keystroke::Release(key()?)),
            "zoom" => Self::Keystroke(Keystroke::Zoom(number(&body[1])?)),
            "hover" => Self::Gesture(Gesture::Hover(point(1)?)),
            "click" => Self::Gesture(Gesture::Click(point(1)?)),
            "drag" => {
                Self::Gesture(Gesture::Drag { start: point(1)?, to: point(3)?, by: point(5)? })
            }
            "wheel" => Self::Gesture(Gesture::Zoom(number(&body[3])?, point(1)?)),
            "leave" => Self::Gesture(Gesture::Leave),
            "right-click" => Self::Gesture(Gesture::RightClick),
            _ => return None,
        })
    }
}

impl Report {
    /// Returns the message's body, and the pixels that follow it.
    pub(super) fn encode(self) -> (Value, Vec<u8>) {
        let body = match self {
            Self::Hello(version) => json!(["hello", version]),
            Self::Title(title) => json!(["title", title]),
            Self::Frame(Frame { area, changed, pixels }) => {
                let changed: Vec<_> = changed.into_iter().map(encode_rect).collect();
                return (json!(["frame", encode_rect(area), changed]), pixels);
            }
            Self::Picture(picture) => {
                return (json!(["picture"]), dot64_link::Request::Picture(picture).encode());
            }
            Self::Position(position) => json!(["position", position]),
            Self::Closing => json!(["closing"]),
            Self::Panic(message) => json!(["panic", message]),
            Self::Crash(position) => json!(["crash", position]),
            Self::Failure(Failure::Input(message)) => json!(["bad-input", message]),
            Self::Failure(Failure::System(message)) => json!(["failure", message]),
        };
        (body, Vec::new())
    }

    pub(super) fn decode(body: &Value, pixels: Vec<u8>) -> Option<Self> {
        let text = || body[1].as_str().map(String::from);
        Some(match body[0].as_str()? {
            "hello" => Self::Hello(body[1].as_u64()?),
            "title" => Self::Title(text()?),
            "frame" => {
                let changed = body[2].as_array()?.iter().filter_map(decode_rect).collect();
                Self::Frame(Frame { area: decode_rect(&body[1])?, changed, pixels })
            }
            "picture" => match dot64_link::Request::read(&link_frame(&pixels)?) {
                Ok(dot64_link::Request::Picture(picture)) => Self::Picture(picture),
                _ => return None,
            },
            "position" => Self::Position(body[1].clone()),
            "closing" => Self::Closing,
            "panic" => Self::Panic(text()?),
            "crash" => Self::Crash(body[1].clone()),
            "bad-input" => Self::Failure(Failure::Input(text()?)),
            "failure" => Self::Failure(Failure::System(text()?)),
            _ => return None,
        })
    }
}

/// Events and pictures are passed on in the link's own form.
fn link_frame(bytes: &[u8]) -> Option<dot64_link::Frame> {
    FrameDecoder::default().frames(bytes).next()
}

fn number<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    value.as_i64()?.try_into().ok()
}

pub(super) fn decode_texts(list: &Value) -> Option<Vec<String>> {
    list.as_array()?.iter().map(|text| text.as_str().map(String::from)).collect()
}

fn encode_window(state: WindowState) -> Value {
    json!([encode_rect(state.area), state.has_focus])
}

fn decode_window(value: &Value) -> Option<WindowState> {
    Some(WindowState { area: decode_rect(&value[0])?, has_focus: value[1].as_bool()? })
}

fn encode_rect(area: Rect) -> Value {
    json!([area.x, area.y, area.width, area.height])
}

fn decode_rect(value: &Value) -> Option<Rect> {
    let side = |index: usize| number(&value[index]);
    Some(Rect::new(side(0)?, side(1)?, side(2)?, side(3)?))
}

/// A key that types is written as its characters, because its name would lose the letter's case.
fn encode_key(key: Key) -> Value {
    match key {
        Key::Char(typed) => json!([typed, typed]),
        Key::Located { typed, qwerty } => json!([typed, qwerty]),
        named => json!(named.to_string()),
    }
}

fn decode_key(value: &Value) -> Option<Key> {
    let letter = |index: usize| value[index].as_str()?.chars().next();
    value.as_str().map_or_else(|| Some(Key::at(letter(0)?, letter(1)?)), Key::named)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::watch::link;

    fn sent(body: Value, bytes: &[u8]) -> Vec<u8> {
        let mut stream = Vec::new();
        link::write(&mut stream, body, bytes).unwrap();
        stream
    }

    fn requests() -> Vec<Request> {
        let (at, area) = (Point::new(-3, 700), Rect::new(0, 0, 1200, 620));
        let keys = [Key::Char('A'), Key::Char(' '), Key::at('ц', 'w'), Key::Esc, Key::Function(12)];
        let strokes = keys
            .map(|key| [Keystroke::Press(key), Keystroke::Repeat(key), Keystroke::Release(key)]);
        let gestures = [
            Gesture::Hover(at),
            Gesture::Click(at),
            Gesture::Drag { start: at, to: at * 2, by: at * 3 },
            Gesture::Zoom(-1, at),
            Gesture::Leave,
            Gesture::RightClick,
        ];
        let mut all = vec![
            Request::Start(Start::default()),
            Request::Start(Start {
                window: Some(WindowState { area, has_focus: true }),
                panel: "16x8-rgb".parse().ok(),
                position: json!({"seed": u64::MAX}),
                crash: Some(Value::Null),
            }),
            Request::Notices(vec!["two\nlines".into()]),
            Request::Window(WindowState { area, has_focus: false }),
            Request::Keystroke(Keystroke::Zoom(-1)),
            Request::Event(Event::KeyRelease(Key::Esc)),
            Request::Event(Event::Warning("lost".into())),
            Request::Stop,
        ];
        all.extend(strokes.into_iter().flatten().map(Request::Keystroke));
        all.extend(gestures.map(Request::Gesture));
        all
    }

    fn reports() -> Vec<Report> {
        let area = Rect::new(0, 0, 1, 1);
        vec![
            Report::Hello(VERSION),
            Report::Title("dot64 - Żółw".into()),
            Report::Frame(Frame { area, changed: vec![area], pixels: b"\n\0\xff\n".into() }),
            Report::Picture(Picture::new(dot64_games::Canvas::default().image())),
            Report::Position(json!(["a"])),
            Report::Closing,
            Report::Panic("no".into()),
            Report::Crash(Value::Null),
            Report::Failure(Failure::Input("bad".into())),
            Report::Failure(Failure::System("broken".into())),
        ]
    }

    #[test]
    fn every_request_arrives_unchanged() {
        for (request, expected) in requests().into_iter().zip(requests()) {
            let (body, _) = link::read(&mut &*sent(request.encode(), &[])).unwrap();
            assert_eq!(Request::decode(&body), Some(expected));
        }
    }

    #[test]
    fn a_stream_that_is_cut_anywhere_gives_only_the_whole_reports_before_the_cut() {
        let messages = reports().into_iter().map(Report::encode);
        let stream: Vec<u8> = messages.flat_map(|(body, pixels)| sent(body, &pixels)).collect();
        for cut in 0..=stream.len() {
            let mut rest = &stream[..cut];
            let read = std::iter::from_fn(|| link::read(&mut rest));
            let read: Vec<_> = read.map(|(body, it)| Report::decode(&body, it).unwrap()).collect();
            assert!(reports().starts_with(&read));
            assert!(cut < stream.len() || read == reports());
        }
    }

    #[test]
    fn the_greeting_keeps_its_form() {
        assert_eq!(sent(Report::Hello(7).encode().0, &[]), b"[0,[\"hello\",7]]\n");
    }
}
