//! The keys that freeze a game, move through its past and print a report.

use dot64_games::platform::{Key, Keymap, Scene};

/// A held key moves twice as far each time it has repeated this often, which takes about a second.
const REPEATS_PER_DOUBLING: u32 = 30;
const MAX_DOUBLINGS: u32 = 6;

/// What a debugging key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DebugKey {
    Back,
    Freeze,
    Forward,
    Report,
}

/// J, K and L are the keys of video players. Letters need no Fn or AltGr key, and can be found by
/// their position on any layout. The function keys are for users who have made those letters buttons.
const KEYS: [(DebugKey, [Key; 2]); 4] = [
    (DebugKey::Back, [Key::Char('j'), Key::Function(6)]),
    (DebugKey::Freeze, [Key::Char('k'), Key::Function(7)]),
    (DebugKey::Forward, [Key::Char('l'), Key::Function(8)]),
    (DebugKey::Report, [Key::Char('r'), Key::Function(9)]),
];

impl DebugKey {
    /// Looks a key up by what it types, and then by its position. A key that is a button, or that
    /// is typing a name, is left to the console.
    pub(crate) fn of(key: Key, keymap: &Keymap, is_typing: bool) -> Option<Self> {
        if keymap.button(key, false).is_some() || (is_typing && key.typed().is_some()) {
            return None;
        }
        let find = |key| KEYS.iter().find(|(_, keys)| keys.contains(&key)).map(|&(it, _)| it);
        match key {
            Key::Char(typed) => find(Key::Char(typed.to_ascii_lowercase())),
            Key::Located { typed, qwerty } => {
                find(Key::Char(typed.to_ascii_lowercase())).or_else(|| find(Key::Char(qwerty)))
            }
            _ => find(key),
        }
    }
}

/// Returns the debugging keys that work in this scene, each with its meaning.
pub fn debug_hints(scene: &Scene<'_>) -> Vec<(Key, &'static str)> {
    let Some((timeline, keymap)) = scene.timeline().zip(scene.keymap()) else { return Vec::new() };
    let hint = |(purpose, keys): (DebugKey, [Key; 2])| {
        let works = |&key: &Key| DebugKey::of(key, keymap, scene.is_typing()).is_some();
        let meaning = match purpose {
            DebugKey::Back => "rewind",
            DebugKey::Freeze if timeline.is_frozen => "go on",
            DebugKey::Freeze => "freeze",
            DebugKey::Forward => "advance",
            DebugKey::Report => "report",
        };
        Some((keys.into_iter().find(works)?, meaning))
    };
    KEYS.into_iter().filter_map(hint).collect()
}

/// Counts the repeats of a held key, so that it moves faster the longer it is held.
#[derive(Default)]
pub(crate) struct StepRepeat(u32);

impl StepRepeat {
    /// Returns the number of steps that this press or repeat moves.
    pub(crate) fn steps(&mut self, is_repeat: bool) -> i64 {
        self.0 = if is_repeat { self.0.saturating_add(1) } else { 0 };
        1 << (self.0 / REPEATS_PER_DOUBLING).min(MAX_DOUBLINGS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_by_its_letter_or_its_position_unless_it_is_a_button_or_types_a_name() {
        let mut keymap = Keymap::default();
        let keys = [Key::Char('K'), Key::at('л', 'k'), Key::at('k', 'v'), Key::Function(7)];
        let freezes = |keymap: &Keymap, is_typing| {
            keys.map(|key| DebugKey::of(key, keymap, is_typing) == Some(DebugKey::Freeze))
        };
        assert_eq!(freezes(&keymap, false), [true; 4]);
        assert_eq!(freezes(&keymap, true), [false, false, false, true]);
        keymap.bind("up", &["k"]).unwrap();
        assert_eq!(freezes(&keymap, false), [false, false, false, true]);
    }

    #[test]
    fn no_debugging_key_is_a_button_by_default() {
        for (purpose, keys) in KEYS {
            let found = keys.map(|key| DebugKey::of(key, &Keymap::default(), false));
            assert_eq!(found, [Some(purpose); 2]);
        }
    }

    #[test]
    fn a_held_key_speeds_up_to_a_limit_and_a_new_press_is_one_step() {
        let mut repeat = StepRepeat::default();
        let steps: Vec<_> = (0..1000).map(|count| repeat.steps(count > 0)).collect();
        assert_eq!([0, 29, 30, 60, 999].map(|count| steps[count]), [1, 1, 2, 4, 64]);
        assert_eq!(repeat.steps(false), 1);
    }
}
