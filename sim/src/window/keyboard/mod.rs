//! The window's key presses, repeats and releases, in order and with none lost.
//!
//! minifb's `get_keys_pressed` misses a tap that is shorter than a frame, so its callback is used.
//! On every system, a held key reports many presses and a single release. On X11 that is because
//! minifb turns on detectable auto-repeat.

mod server;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use dot64_games::platform::Key;
use minifb::{InputCallback, Key as Code};
use server::{Keycode, XServer};

/// No key repeats this slowly, so a press after this long means that a release was missed. That
/// happens on macOS, where minifb never reports that the window has lost the focus.
const SLOWEST_REPEAT: Duration = Duration::from_millis(2500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keystroke {
    Press(Key),
    Repeat(Key),
    Release(Key),
    Zoom(i8),
    Quit,
}

/// A physical key, identified by the source that will report its release.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PhysicalKey {
    Minifb(Code),
    Server(Keycode),
}

#[derive(Clone, Default)]
pub(super) struct WindowKeyboard(Rc<RefCell<State>>);

impl WindowKeyboard {
    pub(super) fn attach(window: &mut minifb::Window) -> Self {
        let keyboard = Self::default();
        #[cfg(all(unix, not(target_os = "macos")))]
        {
            keyboard.0.borrow_mut().server = x11::connect();
        }
        window.set_input_callback(Box::new(keyboard.clone()));
        keyboard
    }

    pub(super) fn set_focus(&self, has_focus: bool) {
        self.0.borrow_mut().set_focus(has_focus);
    }

    pub(super) fn release_all(&self) {
        self.0.borrow_mut().release_all();
    }

    pub(super) fn strokes(&self) -> Vec<Keystroke> {
        let mut state = self.0.borrow_mut();
        state.ask_for_releases();
        std::mem::take(&mut state.strokes)
    }
}

impl InputCallback for WindowKeyboard {
    fn add_char(&mut self, code: u32) {
        if let Some(c) = char::from_u32(code) {
            self.0.borrow_mut().typed(c, Instant::now());
        }
    }

    fn set_key_state(&mut self, code: Code, is_down: bool) {
        let mut state = self.0.borrow_mut();
        match code {
            Code::F4 if is_down && is_swallowed_alt_down() => state.strokes.push(Keystroke::Quit),
            _ if is_down => state.down(code, Instant::now()),
            _ => state.up(code),
        }
    }
}

/// Whether Alt is down. On Windows, minifb keeps Alt-F4 from reaching the system and does not
/// report Alt, so the window has to recognise the shortcut itself.
#[cfg(windows)]
#[expect(unsafe_code, reason = "only the system knows whether Alt is down")]
fn is_swallowed_alt_down() -> bool {
    const VK_MENU: i32 = 0x12;
    // SAFETY: this is the signature in winuser.h, and the function accepts any number.
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetKeyState(key: i32) -> i16;
    }
    GetKeyState(VK_MENU) < 0
}

#[cfg(not(windows))]
fn is_swallowed_alt_down() -> bool {
    false
}

#[derive(Default)]
struct State {
    strokes: Vec<Keystroke>,
    /// Each key that is down, its meaning when it was pressed, and the time of its last press or
    /// repeat.
    held: Vec<(PhysicalKey, Key, Instant)>,
    /// The key that was just pressed. minifb reports its character next, in the user's layout.
    typing: Option<Code>,
    /// Whether the left and the right Ctrl key are down.
    ctrl: [bool; 2],
    has_focus: bool,
    server: Option<Box<dyn XServer>>,
}

impl State {
    fn down(&mut self, code: Code, now: Instant) {
        self.typing = None;
        match code {
            Code::LeftCtrl => self.ctrl[0] = true,
            Code::RightCtrl => self.ctrl[1] = true,
            Code::C if self.has_ctrl() => self.strokes.push(Keystroke::Quit),
            Code::PageUp => self.strokes.push(Keystroke::Zoom(1)),
            Code::PageDown => self.strokes.push(Keystroke::Zoom(-1)),
            Code::LeftShift | Code::RightShift | Code::LeftAlt | Code::RightAlt => {}
            Code::LeftSuper | Code::RightSuper | Code::CapsLock => {}
            _ => match named(code) {
                Some(key) => self.hold(PhysicalKey::Minifb(code), key, now),
                None => self.typing = Some(code),
            },
        }
    }

    fn typed(&mut self, c: char, now: Instant) {
        match (c, self.typing.take()) {
            ('\u{3}', _) => self.strokes.push(Keystroke::Quit),
            // macOS also reports arrows and function keys as characters, in this private range.
            ('\u{f700}'..='\u{f8ff}', _) => {}
            _ if c.is_control() => {}
            (_, code) => match self.locate(c, code) {
                (_, Key::Located { qwerty: 'c', .. }) if !c.is_ascii() && self.has_ctrl() => {
                    self.strokes.push(Keystroke::Quit);
                }
                (Some(physical), key) => self.hold(physical, key, now),
                // No release will be reported for this key, so it counts as a tap.
                (None, key) => {
                    self.strokes.extend([Keystroke::Press(key), Keystroke::Release(key)])
                }
            },
        }
    }

    fn has_ctrl(&self) -> bool {
        self.ctrl.contains(&true)
    }

    /// Finds the key that typed a character. minifb's codes are physical positions, except on X11,
    /// where the server is asked.
    fn locate(&self, typed: char, code: Option<Code>) -> (Option<PhysicalKey>, Key) {
        let (keycode, qwerty) = match &self.server {
            Some(server) => server.letter_key(typed).unzip(),
            None => (None, code.and_then(letter)),
        };
        let key = qwerty.map_or(Key::Char(typed), |qwerty| Key::at(typed, qwerty));
        (code.map(PhysicalKey::Minifb).or(keycode.map(PhysicalKey::Server)), key)
    }

    fn hold(&mut self, physical: PhysicalKey, key: Key, now: Instant) {
        match self.held.iter_mut().find(|(held, ..)| *held == physical) {
            Some((_, pressed, time)) if now.duration_since(*time) < SLOWEST_REPEAT => {
                *time = now;
                self.strokes.push(Keystroke::Repeat(*pressed));
            }
            _ => {
                self.release(physical);
                self.held.push((physical, key, now));
                self.strokes.push(Keystroke::Press(key));
            }
        }
        // The key may be up again already. If it stayed in `held`, its next tap would look like a
        // repeat.
        if matches!(physical, PhysicalKey::Server(_)) {
            self.ask_for_releases();
        }
    }

    fn up(&mut self, code: Code) {
        self.typing.take_if(|typing| *typing == code);
        self.ctrl[0] &= code != Code::LeftCtrl;
        self.ctrl[1] &= code != Code::RightCtrl;
        self.release(PhysicalKey::Minifb(code));
    }

    fn release(&mut self, physical: PhysicalKey) {
        let released = self.held.extract_if(.., |(held, ..)| *held == physical);
        self.strokes.extend(released.map(|(_, key, _)| Keystroke::Release(key)));
    }

    /// Releases the held keys that minifb has no code for, if the X server says that they are up.
    fn ask_for_releases(&mut self) {
        let Some(server) = &self.server else { return };
        let is_up =
            |physical| matches!(physical, PhysicalKey::Server(keycode) if !server.is_down(keycode));
        let released = self.held.extract_if(.., |(held, ..)| is_up(*held));
        self.strokes.extend(released.map(|(_, key, _)| Keystroke::Release(key)));
    }

    /// Releases all keys when the focus is lost. Merely having no focus does not count, because
    /// without a window manager, keys reach a window that never has the focus.
    fn set_focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.release_all();
        }
    }

    /// Releases every held key. This is for when the real releases will go to another window.
    fn release_all(&mut self) {
        self.strokes.extend(self.held.drain(..).map(|(_, key, _)| Keystroke::Release(key)));
        (self.typing, self.ctrl) = (None, [false; 2]);
    }
}

fn letter(code: Code) -> Option<char> {
    let place = (code as u8).checked_sub(Code::A as u8)?;
    ('a'..='z').nth(place.into())
}

/// Translates a key that types no character.
fn named(code: Code) -> Option<Key> {
    const FUNCTIONS: [Code; 12] = {
        use Code::*;
        [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
    };
    Some(match code {
        Code::Up => Key::Up,
        Code::Down => Key::Down,
        Code::Left => Key::Left,
        Code::Right => Key::Right,
        Code::Enter | Code::NumPadEnter => Key::Enter,
        Code::Backspace => Key::Backspace,
        Code::Tab => Key::Tab,
        Code::Escape => Key::Esc,
        _ => Key::Function((1..).zip(FUNCTIONS).find(|&(_, function)| function == code)?.0),
    })
}

#[cfg(test)]
mod tests {
    use super::Keystroke::{Press, Quit, Release, Repeat};
    use super::*;

    const D: Key = Key::Char('d');

    fn type_key(state: &mut State, code: Code, c: char, now: Instant) {
        state.down(code, now);
        state.typed(c, now);
    }

    #[test]
    fn a_held_key_repeats_and_two_taps_are_two_presses() {
        let (mut state, now) = (State::default(), Instant::now());
        type_key(&mut state, Code::D, 'd', now);
        state.down(Code::LeftShift, now);
        type_key(&mut state, Code::D, 'D', now);
        state.up(Code::D);
        for _ in 0..2 {
            state.down(Code::Up, now);
            state.up(Code::Up);
        }
        let tap = [Press(Key::Up), Release(Key::Up)];
        assert_eq!(state.strokes, [&[Press(D), Repeat(D), Release(D)][..], &tap, &tap].concat());
    }

    #[test]
    fn a_letter_with_no_key_code_is_a_tap() {
        let (mut state, now) = (State::default(), Instant::now());
        state.down(Code::LeftShift, now);
        state.typed('Ж', now);
        state.typed('Ж', now);
        assert_eq!(state.strokes, [Press(Key::Char('Ж')), Release(Key::Char('Ж'))].repeat(2));
    }

    /// This is the case on Windows and macOS, where there is no X server to ask.
    #[test]
    fn a_code_gives_the_position_of_another_layouts_letter() {
        let (mut state, now) = (State::default(), Instant::now());
        type_key(&mut state, Code::W, 'ц', now);
        state.up(Code::W);
        type_key(&mut state, Code::Z, 'w', now);
        type_key(&mut state, Code::Key1, '&', now);
        let (up, w) = (Key::at('ц', 'w'), Key::at('w', 'z'));
        assert_eq!(state.strokes, [Press(up), Release(up), Press(w), Press(Key::Char('&'))]);
    }

    #[test]
    fn losing_focus_releases_what_is_held() {
        let (mut state, now) = (State::default(), Instant::now());
        state.set_focus(true);
        type_key(&mut state, Code::D, 'd', now);
        state.down(Code::LeftCtrl, now);
        state.set_focus(false);
        type_key(&mut state, Code::C, 'c', now);
        assert_eq!(state.strokes, [Press(D), Release(D), Press(Key::Char('c'))]);
    }

    #[test]
    fn a_key_whose_release_was_missed_can_be_pressed_again() {
        let (mut state, now) = (State::default(), Instant::now());
        type_key(&mut state, Code::D, 'd', now);
        type_key(&mut state, Code::D, 'd', now + SLOWEST_REPEAT);
        assert_eq!(state.strokes, [Press(D), Release(D), Press(D)]);
    }

    /// macOS reports both Ctrl keys whenever one changes, and no character for Ctrl-C.
    #[test]
    fn ctrl_c_quits_whatever_is_said_of_focus_or_of_the_other_ctrl() {
        for has_focus in [false, true] {
            let (mut state, now) = (State::default(), Instant::now());
            state.down(Code::LeftCtrl, now);
            state.up(Code::RightCtrl);
            state.set_focus(has_focus);
            state.down(Code::C, now);
            assert_eq!(state.strokes, [Quit]);
        }
    }
}
