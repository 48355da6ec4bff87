//! The sender's side of a live session, in which a whole console plays on another one's panel.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_games::platform::{Event, Input, PanelSpec};

use crate::picture::Picture;
use crate::protocol::{Reply, Request};

/// Turns pictures into requests, and replies into events. The caller carries both.
#[derive(Debug)]
pub struct LiveSender {
    panel: PanelSpec,
    /// Whether [`Request::Play`] has been sent since the session last ended.
    is_playing: bool,
    last_picture: Option<Picture>,
    /// The release of each key and button that is down at the far end.
    releases: Vec<Event>,
}

impl LiveSender {
    /// A sender of pictures for this panel, which the console has named.
    pub fn new(panel: PanelSpec) -> Self {
        Self { panel, is_playing: false, last_picture: None, releases: Vec::new() }
    }

    /// The panel that the pictures must be drawn for.
    pub fn panel(&self) -> PanelSpec {
        self.panel
    }

    /// Whether a session is under way, in which the console says something every second.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Offers `send` the bytes for a picture, which start a session if there is none. `send`
    /// returns false if it has no room for them. The console needs a picture at least once a
    /// second.
    pub fn show(&mut self, picture: Picture, send: impl FnOnce(Vec<u8>) -> bool) {
        let mut bytes = if self.is_playing { Vec::new() } else { Request::Play.encode() };
        bytes.extend(Request::next_picture(picture, &mut self.last_picture).encode());
        if send(bytes) {
            self.is_playing = true;
        } else {
            self.last_picture = None;
        }
    }

    /// Acts on a reply, and appends any events that it brings.
    ///
    /// # Errors
    /// If the console will not show these pictures. The text says why.
    pub fn receive(&mut self, reply: Reply, events: &mut Vec<Event>) -> Result<(), String> {
        match reply {
            Reply::Panel(panel) if panel != self.panel => {
                return Err(format!("its panel is now {panel}, and no longer {}", self.panel));
            }
            Reply::Refused(why) => return Err(why),
            Reply::TimedOut => self.reset(events),
            Reply::Event(event) => {
                let release = release_of(&event);
                self.releases.retain(|held| *held != event && Some(held) != release.as_ref());
                self.releases.extend(release);
                events.push(event);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes note that the session has ended, and releases whatever was held at the far end. The
    /// next picture starts another session.
    pub fn reset(&mut self, events: &mut Vec<Event>) {
        events.append(&mut self.releases);
        *self = Self::new(self.panel);
    }
}

/// The release that matches an event, if that is a press.
fn release_of(event: &Event) -> Option<Event> {
    match *event {
        Event::Key(key) => Some(Event::KeyRelease(key)),
        Event::Input { input: Input::Press(button), side } => {
            Some(Event::Input { input: Input::Release(button), side })
        }
        _ => None,
    }
}
