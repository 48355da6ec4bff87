//! From the front ends' events to the console's inputs.

use super::event::Event;
use super::key::Key;
use super::keymap::Keymap;
use crate::console::Console;
use dot64_core::{Button, Input};

/// More than any name or number can hold.
const MAX_PASTE: usize = 256;

pub(super) struct Router {
    pub(super) keymap: Keymap,
    /// The key that went down last, if text was being typed by then. Only that one types again
    /// while held: the Space that opened a name must not fill it.
    typing_key: Option<Key>,
}

impl Router {
    pub(super) fn new(keymap: Keymap) -> Self {
        Self { keymap, typing_key: None }
    }

    pub(super) fn send(&mut self, event: Event, console: &mut Console) {
        let is_typing = console.is_typing();
        if let (Event::Key(key), Some(panel)) = (&event, console.next_panel())
            && Some(*key) == self.keymap.panel_key()
        {
            return console.set_panel(panel);
        }
        let side = |key: Key| console.needs_two_pads().then(|| key.side());
        let pad = match event {
            Event::Key(key) | Event::KeyRepeat(key) => side(key),
            _ => None,
        };
        let input = match event {
            // Initials have no spaces, so Space stays the usual key for A.
            Event::Key(key) if console.is_entering_initials() && key.typed() == Some(' ') => {
                self.typing_key = None;
                Some(Input::Press(Button::A))
            }
            Event::Key(key) => {
                self.typing_key = is_typing.then_some(key);
                self.keymap.input(key, is_typing)
            }
            Event::KeyRepeat(key @ (Key::Char(_) | Key::Located { .. } | Key::Backspace))
                if is_typing =>
            {
                self.keymap.input(key, true).filter(|_| self.typing_key == Some(key))
            }
            Event::KeyRepeat(key) => self.keymap.button(key, is_typing).map(Input::Repeat),
            // Typing may have begun since the key went down.
            Event::KeyRelease(key) => {
                let button = self.keymap.button(key, is_typing);
                let input = button.or_else(|| self.keymap.button(key, false)).map(Input::Release);
                // So may a game for two have begun or ended.
                input.inspect(|&input| console.press_as(key.side(), input))
            }
            Event::Paste(text) if is_typing => return paste(&text, console),
            Event::Input(input) => Some(input),
            Event::Pad(side, button) => return console.press_as(side, Input::Press(button)),
            Event::PadRepeat(side, button) => return console.press_as(side, Input::Repeat(button)),
            Event::PadRelease(side, button) => {
                return console.press_as(side, Input::Release(button));
            }
            Event::Warning(warning) => return console.warn(&warning),
            Event::Paste(_) | Event::Suspend | Event::Quit => None,
        };
        match (input, pad) {
            (Some(input), Some(side)) => console.press_as(side, input),
            (Some(input), None) => console.press(input),
            (None, _) => {}
        }
    }
}

/// Types the first line, and leaves it to the user to confirm.
fn paste(text: &str, console: &mut Console) {
    let line = text.trim_start().split(['\r', '\n']).next().unwrap_or_default().trim_end();
    line.chars().take(MAX_PASTE).for_each(|c| console.press(Input::Char(c)));
}

#[cfg(test)]
mod tests {
    use alloc::borrow::ToOwned;
    use alloc::string::{String, ToString};
    use alloc::vec;
    use alloc::vec::Vec;

    use super::*;
    use crate::prelude::{Canvas, Play, Rgb888, RgbColor, Sketch};
    use crate::{Catalogue, Entry, Kind};

    const SPACE: Key = Key::Char(' ');

    fn send(console: &mut Console, events: impl IntoIterator<Item = Event>) {
        let mut router = Router::new(Keymap::default());
        events.into_iter().for_each(|event| router.send(event, console));
    }

    fn hold(key: Key, repeats: usize) -> Vec<Event> {
        let repeats = vec![Event::KeyRepeat(key); repeats];
        [vec![Event::Key(key)], repeats, vec![Event::KeyRelease(key)]].concat()
    }

    /// The settings of Connect-4, at a player's name.
    fn at_a_name() -> Console {
        let (mut console, entry) = (Console::new(1), Entry::find("connect4").unwrap());
        let row = entry.settings().iter().position(|(setting, _)| setting.kind == Kind::Text);
        console.play(entry).unwrap();
        console.leave();
        console.press(Input::Press(Button::B));
        (0..row.unwrap()).for_each(|_| console.press(Input::Press(Button::Down)));
        console
    }

    fn selected_value(console: &Console) -> String {
        console.page().lines.into_iter().find(|line| line.selected).unwrap().value
    }

    #[test]
    fn letters_and_backspace_repeat_in_a_name_but_not_the_key_that_opened_it() {
        let mut console = at_a_name();
        let keys = [(SPACE, 5), (Key::Char('w'), 5), (Key::Backspace, 2), (Key::Char('u'), 0)];
        send(&mut console, keys.into_iter().flat_map(|(key, repeats)| hold(key, repeats)));
        assert_eq!(selected_value(&console), "wwwu_");
    }

    #[test]
    fn a_held_key_is_one_press() {
        let page_after = |key, repeats| {
            let mut console = Console::new(1);
            console.play(Entry::find("connect4").unwrap()).unwrap();
            send(&mut console, hold(key, repeats));
            console.page()
        };
        for key in [Key::Char('p'), Key::Char('h'), Key::Esc] {
            assert_eq!(page_after(key, 7), page_after(key, 0), "{key}");
        }
    }

    #[test]
    fn f2_goes_round_the_usual_panels_where_they_are_offered_and_it_is_no_button() {
        const F2: Key = Key::Function(2);
        let mut console = Console::new(1);
        let after_f2 = |console: &mut Console| {
            send(console, hold(F2, 3));
            console.canvas().panel().to_string()
        };
        assert_eq!(after_f2(&mut console), "8x8");
        console.offer_panels();
        console.set_panel("64x16".parse().unwrap());
        assert_eq!(
            [(); 10].map(|()| after_f2(&mut console)),
            [
                "8x8",
                "8x8-rgb",
                "16x16",
                "16x16-rgb",
                "32x8",
                "32x8-rgb",
                "32x32-rgb",
                "8x8-onoff",
                "32x8-onoff",
                "8x8"
            ]
        );

        let mut keymap = Keymap::default();
        keymap.bind("b", &["f2"]).unwrap();
        Router::new(keymap).send(Event::Key(F2), &mut console);
        assert_eq!(console.canvas().panel().to_string(), "8x8");
        assert_eq!(console.page().title, "Snake settings");
    }

    /// Lights an LED for each player who holds Left.
    #[derive(Default)]
    struct Two([bool; 2]);

    impl Sketch for Two {
        const PLAYERS: usize = 2;

        fn update(&mut self, play: &mut Play) {
            self.0 = [0, 1].map(|player| play.pad(player).held(Button::Left));
        }

        fn draw(&self, canvas: &mut Canvas) {
            (0..)
                .zip(self.0)
                .filter(|&(_, is_held)| is_held)
                .for_each(|(x, _)| canvas.dot((x, 0), Rgb888::RED));
        }
    }

    #[test]
    fn two_people_at_once_play_the_letters_against_the_arrows() {
        let mut games = Catalogue::empty();
        games.add::<Two>("two").unwrap();
        let mut console = Console::with_games(games, 1);
        let mut after = |events: &[Event]| {
            send(&mut console, events.iter().cloned());
            (0..130).for_each(|_| console.tick());
            console.frame().rows()[0][..2].to_owned()
        };
        let (a, left) = (Key::Char('a'), Key::Left);
        after(&hold(SPACE, 0));
        assert_eq!(after(&[Event::Key(left)]), "0f");
        assert_eq!(after(&[Event::Key(a)]), "ff");
        assert_eq!(after(&[Event::KeyRelease(left)]), "f0");
        after(&[hold(Key::Char('p'), 0), vec![Event::KeyRelease(a)]].concat());
        assert_eq!(after(&hold(SPACE, 0)), "00");

        let keymap = Keymap::default();
        let scene = crate::Scene::of(&console, &keymap);
        let keys = scene.keys(&console.page());
        let labels: Vec<_> = keys.iter().map(|(label, _)| label).collect();
        assert_eq!(labels[..4], ["W/S/A/D", "Arrows", "Space", "Enter"]);
    }

    #[test]
    fn pasted_text_is_only_ever_text() {
        let mut console = at_a_name();
        let (before, paste) = (console.page(), Event::Paste("\n Zoé P \rsecond line".into()));
        send(&mut console, [paste.clone()]);
        assert_eq!(console.page(), before);
        send(&mut console, [Event::Key(SPACE), paste]);
        assert_eq!(selected_value(&console), "Zoé P_");
    }
}
