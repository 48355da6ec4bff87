//! Turns a platform's events into inputs for the current screen.

use dot64_core::{Button, Input};

use super::event::Event;
use super::key::Key;
use crate::console::Console;

/// The most characters that are taken from pasted text. No name or number is longer.
const MAX_PASTE: usize = 256;

impl Console {
    /// Takes an [`Event`] or an [`Input`]. [`Event::Quit`] and [`Event::Suspend`] are ignored, as
    /// they are for the platform itself.
    pub fn handle(&mut self, event: impl Into<Event>) {
        match event.into() {
            Event::Key(key) => self.press_key(key),
            Event::KeyRepeat(key) => self.repeat_key(key),
            Event::KeyRelease(key) => self.release_key(key),
            Event::Paste(text) if self.is_typing() => self.paste(&text),
            Event::Input { input, side } => self.route(side, input),
            Event::Time(control) => self.control_time(control),
            Event::Warning(warning) => self.warn(&warning),
            Event::Paste(_) | Event::Suspend | Event::Quit => {}
        }
    }

    fn press_key(&mut self, key: Key) {
        if Some(key) == self.keymap.panel_key()
            && let Some(panel) = self.next_panel()
        {
            return self.set_panel(panel);
        }
        // Initials have no spaces, so Space stays the usual key for A.
        if self.is_entering_initials() && key.typed() == Some(' ') {
            self.typing_key = None;
            return self.route(None, Input::Press(Button::A));
        }
        let is_typing = self.is_typing();
        self.typing_key = is_typing.then_some(key);
        self.route_key(key, self.keymap.input(key, is_typing));
    }

    fn repeat_key(&mut self, key: Key) {
        let is_typing = self.is_typing();
        let input = match key {
            Key::Char(_) | Key::Located { .. } | Key::Backspace if is_typing => {
                self.keymap.input(key, true).filter(|_| self.typing_key == Some(key))
            }
            _ => self.keymap.button(key, is_typing).map(Input::Repeat),
        };
        self.route_key(key, input);
    }

    /// Typing, or a game for two, may have begun or ended since the key went down. So this looks
    /// the key up in both modes, and releases its button both for its own side and for anyone.
    fn release_key(&mut self, key: Key) {
        let button = self.keymap.button(key, self.is_typing());
        if let Some(button) = button.or_else(|| self.keymap.button(key, false)) {
            self.route(Some(key.side()), Input::Release(button));
            self.route(None, Input::Release(button));
        }
    }

    /// A key belongs to one side only while two people play at the same time.
    fn route_key(&mut self, key: Key, input: Option<Input>) {
        if let Some(input) = input {
            self.route(self.needs_two_pads().then(|| key.side()), input);
        }
    }

    /// Types the first line of the text, and leaves it to the user to confirm.
    fn paste(&mut self, text: &str) {
        let line = text.trim_start().split(['\r', '\n']).next().unwrap_or_default().trim_end();
        line.chars().take(MAX_PASTE).for_each(|c| self.route(None, Input::Char(c)));
    }
}

#[cfg(test)]
mod tests {
    use alloc::borrow::ToOwned;
    use alloc::string::{String, ToString};
    use alloc::vec;
    use alloc::vec::Vec;

    use super::*;
    use crate::platform::{Catalogue, Config, Entry, Keymap, PanelSource, SettingKind};
    use crate::prelude::{Canvas, Play, Rgb888, RgbColor, Sketch};

    const SPACE: Key = Key::Char(' ');

    fn send(console: &mut Console, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| console.handle(event));
    }

    fn hold(key: Key, repeats: usize) -> Vec<Event> {
        let repeats = vec![Event::KeyRepeat(key); repeats];
        [vec![Event::Key(key)], repeats, vec![Event::KeyRelease(key)]].concat()
    }

    /// The settings of Connect-4, at a player's name.
    fn at_a_name() -> Console {
        let (mut console, entry) =
            (Console::new(Config::built_in(1)), Entry::find("connect4").unwrap());
        let row =
            entry.settings().iter().position(|(setting, _)| setting.kind == SettingKind::Text);
        console.play(entry).unwrap();
        console.leave();
        console.handle(Input::Press(Button::B));
        (0..row.unwrap()).for_each(|_| console.handle(Input::Press(Button::Down)));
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
            let mut console = Console::new(Config::built_in(1));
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
        let mut console = Console::new(Config::built_in(1));
        let after_f2 = |console: &mut Console| {
            send(console, hold(F2, 3));
            console.canvas().panel().to_string()
        };
        assert_eq!(after_f2(&mut console), "8x8");
        let panel = PanelSource::Simulated("64x16".parse().ok());
        let mut console = Console::new(Config { panel, ..Config::built_in(1) });
        for expected in crate::PanelSpec::USUAL.iter().chain(&["8x8"]) {
            assert_eq!(after_f2(&mut console), *expected);
        }

        let mut keymap = Keymap::default();
        keymap.bind("b", &["f2"]).unwrap();
        let panel = PanelSource::Simulated(None);
        let mut console = Console::new(Config { panel, keymap, ..Config::built_in(1) });
        console.handle(Event::Key(F2));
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
        let mut console = Console::new(Config::new(games, 1));
        let mut after = |events: &[Event]| {
            send(&mut console, events.iter().cloned());
            (0..130).for_each(|_| console.tick());
            console.canvas().frame().rows()[0][..2].to_owned()
        };
        let (a, left) = (Key::Char('a'), Key::Left);
        after(&hold(SPACE, 0));
        assert_eq!(after(&[Event::Key(left)]), "0f");
        assert_eq!(after(&[Event::Key(a)]), "ff");
        assert_eq!(after(&[Event::KeyRelease(left)]), "f0");
        after(&[hold(Key::Char('p'), 0), vec![Event::KeyRelease(a)]].concat());
        assert_eq!(after(&hold(SPACE, 0)), "00");

        let keys = console.scene().keys(&console.page());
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
