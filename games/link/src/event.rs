//! The words for a key or a button of the console's, such as `down key Esc` or `up button a 1`.

use alloc::format;
use alloc::string::{String, ToString};

use dot64_games::platform::{Button, Event, Input, Key};

/// Returns `None` for an event that is not sent, such as a click or a warning.
pub(crate) fn write(event: &Event) -> Option<String> {
    Some(match *event {
        Event::Key(key) => format!("down {}", write_key(key)),
        Event::KeyRepeat(key) => format!("repeat {}", write_key(key)),
        Event::KeyRelease(key) => format!("up {}", write_key(key)),
        Event::Input { input, side } => {
            let (motion, button) = match input {
                Input::Press(button) => ("down", button),
                Input::Repeat(button) => ("repeat", button),
                Input::Release(button) => ("up", button),
                Input::Click(_) | Input::Pick(_) | Input::Char(_) => return None,
            };
            let side = side.map_or("any".into(), |side| side.to_string());
            format!("{motion} button {} {side}", button.name())
        }
        _ => return None,
    })
}

pub(crate) fn read(words: &str) -> Option<Event> {
    let (motion, rest) = words.split_once(' ')?;
    type Motion = (fn(Key) -> Event, fn(Button) -> Input);
    let (of_key, of_button): Motion = match motion {
        "down" => (Event::Key, Input::Press),
        "repeat" => (Event::KeyRepeat, Input::Repeat),
        "up" => (Event::KeyRelease, Input::Release),
        _ => return None,
    };
    let (device, rest) = rest.split_once(' ')?;
    match (device, rest.split_once(' ')) {
        ("key", _) => Key::named(rest).map(of_key),
        ("char", Some((typed, qwerty))) => {
            let character = |code: &str| char::from_u32(code.parse().ok()?);
            Some(of_key(Key::at(character(typed)?, character(qwerty)?)))
        }
        ("button", Some((name, side))) => {
            let side = match side {
                "any" => None,
                _ => Some(side.parse().ok().filter(|&side| side < 2)?),
            };
            Some(Event::Input { input: of_button(Button::named(name)?), side })
        }
        _ => None,
    }
}

/// A key that types is written as the codes of its character and of the QWERTY letter in its
/// position, because its name would lose the letter's case.
fn write_key(key: Key) -> String {
    let (typed, qwerty) = match key {
        Key::Char(typed) => (typed, typed),
        Key::Located { typed, qwerty } => (typed, qwerty),
        named => return format!("key {named}"),
    };
    format!("char {} {}", u32::from(typed), u32::from(qwerty))
}
