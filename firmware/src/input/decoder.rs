//! Turns a keyboard's key codes into the characters and commands that they stand for.

use std::collections::HashMap;

use dot64_games::platform::{Event, Key};
use evdev::KeyCode;

use super::layout::{XkbLayout, accented};

const UP: i32 = 0;
const REPEAT: i32 = 2;

const CTRL: [KeyCode; 2] = [KeyCode::KEY_LEFTCTRL, KeyCode::KEY_RIGHTCTRL];
const ALT: [KeyCode; 2] = [KeyCode::KEY_LEFTALT, KeyCode::KEY_RIGHTALT];
const SHIFT: [KeyCode; 2] = [KeyCode::KEY_LEFTSHIFT, KeyCode::KEY_RIGHTSHIFT];
const DELETE: [KeyCode; 2] = [KeyCode::KEY_DELETE, KeyCode::KEY_KPDOT];

#[derive(Debug, PartialEq)]
pub(super) enum Decoded {
    Event(Event),
    /// Ctrl-Alt-K gives the keyboard to Linux's text console, or takes it back.
    ToggleGrab,
    /// Ctrl-Alt-Del gives the keyboard to Linux's text console, so that pressing it again reaches
    /// Linux.
    Ungrab,
}

pub(super) struct KeyDecoder {
    layout: &'static XkbLayout,
    /// The keys that are down, each with its meaning when it was pressed, since Shift may change
    /// before it repeats or is released.
    down: HashMap<KeyCode, Option<Key>>,
    has_caps_lock: bool,
    accent: Option<char>,
}

impl KeyDecoder {
    pub(super) fn new(layout: &'static XkbLayout) -> Self {
        Self { layout, down: HashMap::new(), has_caps_lock: false, accent: None }
    }

    /// Whether the decoder uses this key. Some keyboards report an odd key as down for ever, and
    /// such a key must not delay the grab.
    pub(super) fn knows(&self, code: KeyCode) -> bool {
        self.key(code).is_some() || [CTRL, ALT, SHIFT, DELETE].as_flattened().contains(&code)
    }

    /// Decodes one evdev key event, given its code and its value.
    pub(super) fn feed(&mut self, code: KeyCode, value: i32) -> Option<Decoded> {
        let event = match value {
            UP => Event::KeyRelease(self.down.remove(&code)??),
            REPEAT => Event::KeyRepeat((*self.down.get(&code)?)?),
            _ => return self.press(code),
        };
        Some(Decoded::Event(event))
    }

    /// Releases every key that was down on a keyboard that has been unplugged.
    pub(super) fn unplug(&mut self) -> impl Iterator<Item = Decoded> {
        self.down.drain().filter_map(|(_, key)| Some(Decoded::Event(Event::KeyRelease(key?))))
    }

    fn press(&mut self, code: KeyCode) -> Option<Decoded> {
        self.down.insert(code, None);
        self.has_caps_lock ^= code == KeyCode::KEY_CAPSLOCK;
        if self.is_down(CTRL) || self.is_down(ALT) {
            return self.command(code);
        }
        let key = self.key(code)?;
        let key = match (self.accent.take(), key) {
            (_, Key::Char(accent)) if self.layout.is_dead(accent) => {
                self.accent = Some(accent);
                return None;
            }
            (Some(accent), Key::Char(letter)) => Key::Char(accented(accent, letter)),
            _ => key,
        };
        self.down.insert(code, Some(key));
        Some(Decoded::Event(Event::Key(key)))
    }

    fn is_down(&self, modifier: [KeyCode; 2]) -> bool {
        modifier.iter().any(|code| self.down.contains_key(code))
    }

    fn command(&self, code: KeyCode) -> Option<Decoded> {
        if self.is_down(CTRL) && self.is_down(ALT) && DELETE.contains(&code) {
            return Some(Decoded::Ungrab);
        }
        match (self.is_down(CTRL), self.is_down(ALT), self.layout.character(code, false)?) {
            (true, false, 'c') => Some(Decoded::Event(Event::Quit)),
            (true, false, 'z') => Some(Decoded::Event(Event::Suspend)),
            (true, true, 'k') => Some(Decoded::ToggleGrab),
            _ => None,
        }
    }

    fn key(&self, code: KeyCode) -> Option<Key> {
        const FUNCTION_KEYS: std::ops::RangeInclusive<u16> = KeyCode::KEY_F1.0..=KeyCode::KEY_F10.0;
        Some(match code {
            KeyCode::KEY_UP | KeyCode::KEY_KP8 => Key::Up,
            KeyCode::KEY_DOWN | KeyCode::KEY_KP2 => Key::Down,
            KeyCode::KEY_LEFT | KeyCode::KEY_KP4 => Key::Left,
            KeyCode::KEY_RIGHT | KeyCode::KEY_KP6 => Key::Right,
            KeyCode::KEY_ENTER | KeyCode::KEY_KPENTER => Key::Enter,
            KeyCode::KEY_BACKSPACE => Key::Backspace,
            KeyCode::KEY_TAB => Key::Tab,
            KeyCode::KEY_ESC => Key::Esc,
            KeyCode::KEY_SPACE => Key::Char(' '),
            KeyCode::KEY_KPPLUS => Key::Char('+'),
            KeyCode::KEY_KPMINUS => Key::Char('-'),
            KeyCode::KEY_KPDOT => Key::Char('.'),
            KeyCode::KEY_F11 => Key::Function(11),
            KeyCode::KEY_F12 => Key::Function(12),
            _ if FUNCTION_KEYS.contains(&code.0) => {
                Key::Function((code.0 - FUNCTION_KEYS.start()) as u8 + 1)
            }
            _ => Key::Char(self.character(code)?),
        })
    }

    fn character(&self, code: KeyCode) -> Option<char> {
        let is_shifted = self.is_down(SHIFT);
        let typed = self.layout.character(code, is_shifted)?;
        match (self.has_caps_lock, is_shifted) {
            (false, _) => Some(typed),
            (true, false) => typed.to_uppercase().next(),
            (true, true) => typed.to_lowercase().next(),
        }
    }
}
