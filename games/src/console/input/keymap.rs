//! The default keys, and the user's changes to them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{Button, Input};

use super::key::Key;

/// Each button and its default keys. To give a button another key, add it here.
const DEFAULT_KEYS: [(Button, &[Key]); 14] = [
    (Button::Up, &[Key::Up, Key::Char('w')]),
    (Button::Down, &[Key::Down, Key::Char('s')]),
    (Button::Left, &[Key::Left, Key::Char('a')]),
    (Button::Right, &[Key::Right, Key::Char('d')]),
    (Button::A, &[Key::Char(' '), Key::Enter]),
    (Button::B, &[Key::Char('x'), Key::Backspace]),
    (Button::View, &[Key::Tab]),
    (Button::Pause, &[Key::Char('p')]),
    (Button::Back, &[Key::Esc]),
    (Button::Help, &[Key::Char('h'), Key::Function(1)]),
    (Button::Faster, &[Key::Char('+'), Key::Char('=')]),
    (Button::Slower, &[Key::Char('-')]),
    (Button::Step, &[Key::Char('.')]),
    (Button::Undo, &[Key::Char('u')]),
];

/// While text is being typed, only these keys are buttons, whatever the user has remapped.
const WHILE_TYPING: [(Key, Button); 7] = [
    (Key::Up, Button::Up),
    (Key::Down, Button::Down),
    (Key::Left, Button::Left),
    (Key::Right, Button::Right),
    (Key::Enter, Button::A),
    (Key::Backspace, Button::B),
    (Key::Esc, Button::Back),
];

/// The key that switches a simulator to its next panel.
const PANEL_KEY: Key = Key::Function(2);

/// Maps keys to buttons. By default, the arrows and WASD move, and Space and Enter are button A.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, Button)>);

impl Default for Keymap {
    fn default() -> Self {
        Self(
            DEFAULT_KEYS
                .iter()
                .flat_map(|&(button, keys)| keys.iter().map(move |&key| (key, button)))
                .collect(),
        )
    }
}

impl Keymap {
    /// Replaces a button's keys with these, and takes them away from any other button.
    ///
    /// # Errors
    /// If a name is unknown. Nothing changes then.
    pub fn bind(&mut self, button: &str, keys: &[&str]) -> Result<(), String> {
        let button = Button::named(button).ok_or_else(|| {
            format!(
                "there is no button '{button}'; the buttons are {}",
                Button::ALL.map(Button::name).join(", ")
            )
        })?;
        let key = |&name: &&str| {
            Key::named(name)
                .ok_or_else(|| format!("there is no key '{name}'; a key is {}", Key::NAMES))
        };
        let keys = keys.iter().map(key).collect::<Result<Vec<_>, _>>()?;
        self.0.retain(|(key, bound)| *bound != button && !keys.contains(key));
        self.0.extend(keys.into_iter().map(|key| (key, button)));
        Ok(())
    }

    fn bindings(&self, is_typing: bool) -> &[(Key, Button)] {
        if is_typing { &WHILE_TYPING } else { &self.0 }
    }

    /// The button that a key is bound to. The key is looked up by what it types, and then by its
    /// position, so that the keys at WASD work in any keyboard layout.
    pub fn button(&self, key: Key, is_typing: bool) -> Option<Button> {
        let bound = |key| self.bindings(is_typing).iter().find(|(bound, _)| *bound == key).copied();
        // A user who binds a Latin letter means the key that types it. So a key that types a Latin
        // letter is looked up by position only among the default bindings.
        let is_latin = key.typed().is_some_and(|c| c.is_ascii_alphabetic());
        let by_position = || bound(key.on_qwerty()?).filter(|&it| !is_latin || is_default(it));
        bound(key.unshifted()).or_else(by_position).map(|(_, button)| button)
    }

    /// The key for the next panel, unless the user has made it a button.
    pub(crate) fn panel_key(&self) -> Option<Key> {
        self.button(PANEL_KEY, false).is_none().then_some(PANEL_KEY)
    }

    /// The keys that are bound to the four directions.
    pub fn directions(&self) -> impl Iterator<Item = Key> {
        self.0.iter().filter(|(_, button)| Button::DIRECTIONS.contains(button)).map(|&(key, _)| key)
    }

    /// The input for a press of this key: its button, or else the character that it types.
    pub(crate) fn input(&self, key: Key, is_typing: bool) -> Option<Input> {
        self.button(key, is_typing).map(Input::Press).or(key.typed().map(Input::Char))
    }

    /// Names the first key of each button, such as `Space` or `Arrows`.
    pub fn label(&self, buttons: &[Button], is_typing: bool) -> String {
        self.label_among(buttons, is_typing, |_| true)
    }

    /// Names the keys of each of two people who share the keyboard. Returns `None` unless these are
    /// a game's own buttons and both people have keys for them.
    pub(crate) fn labels_for_two(&self, buttons: &[Button]) -> Option<[String; 2]> {
        let is_the_games =
            |button| Button::DIRECTIONS.contains(button) || matches!(button, Button::A | Button::B);
        let [a, b] = [0, 1].map(|side| self.label_among(buttons, false, |key| key.side() == side));
        (buttons.iter().all(is_the_games) && !a.is_empty() && !b.is_empty()).then_some([a, b])
    }

    fn label_among(
        &self,
        buttons: &[Button],
        is_typing: bool,
        is_usable: impl Fn(Key) -> bool,
    ) -> String {
        let first_key = |button: &Button| {
            self.bindings(is_typing).iter().find(|&(key, bound)| bound == button && is_usable(*key))
        };
        let keys: Vec<_> =
            buttons.iter().filter_map(first_key).map(|(key, _)| key.to_string()).collect();
        if keys == ["Up", "Down", "Left", "Right"] { "Arrows".into() } else { keys.join("/") }
    }
}

fn is_default((key, button): (Key, Button)) -> bool {
    DEFAULT_KEYS.iter().any(|(default, keys)| *default == button && keys.contains(&key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rebound_key_leaves_its_old_button() {
        let mut keymap = Keymap::default();
        keymap.bind("Up", &["Z", "space"]).unwrap();
        let input = |key| keymap.input(key, false);
        assert_eq!(input(Key::Char('Z')), Some(Input::Press(Button::Up)));
        assert_eq!(input(Key::Char(' ')), Some(Input::Press(Button::Up)));
        assert_eq!((input(Key::Up), input(Key::Char('w'))), (None, Some(Input::Char('w'))));
        assert_eq!(keymap.label(Button::DIRECTIONS, false), "Z/Down/Left/Right");
        assert_eq!(keymap.label(&[Button::A], false), "Enter");
    }

    #[test]
    fn letters_are_letters_while_typing() {
        let keymap = Keymap::default();
        assert_eq!(keymap.input(Key::Char('W'), true), Some(Input::Char('W')));
        assert_eq!(keymap.input(Key::Enter, true), Some(Input::Press(Button::A)));
    }

    #[test]
    fn a_key_goes_by_its_letter_and_then_by_its_position() {
        let mut keymap = Keymap::default();
        let azerty = [('z', 'w'), ('q', 'a'), ('w', 'z'), ('a', 'q')].map(|(c, at)| Key::at(c, at));
        let (up, left) = (Some(Button::Up), Some(Button::Left));
        assert_eq!(azerty.map(|key| keymap.button(key, false)), [up, left, up, left]);
        assert_eq!(keymap.button(Key::at('s', 'd'), false), Some(Button::Down));
        assert_eq!(keymap.button(Key::at('Ц', 'w'), false), up);
        assert_eq!(keymap.input(Key::at('Ц', 'w'), true), Some(Input::Char('Ц')));

        keymap.bind("up", &["z"]).unwrap();
        keymap.bind("left", &["q"]).unwrap();
        assert_eq!(azerty.map(|key| keymap.button(key, false)), [up, left, None, None]);
        assert_eq!(keymap.button(Key::at('я', 'z'), false), up);
    }

    #[test]
    fn a_bad_binding_changes_nothing() {
        let mut keymap = Keymap::default();
        assert!(keymap.bind("jump", &["j"]).unwrap_err().starts_with("there is no button 'jump'"));
        assert!(keymap.bind("a", &["j", "f13"]).unwrap_err().starts_with("there is no key 'f13'"));
        assert_eq!(keymap, Keymap::default());
    }
}
