//! Who plays each side, and the settings that choose them.

use crate::engine::settings::{Setting, Settings};

/// Who plays a side: a person, or the computer at some skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerKind {
    Human,
    Random,
    Easy,
    Medium,
    Hard,
    /// Only offered by games that can be solved.
    Perfect,
}

impl PlayerKind {
    /// The values of the player settings, in the order of the variants.
    pub(crate) const WORDS: &[&str] = &["human", "random", "easy", "medium", "hard", "perfect"];

    /// Reads the players of A and B from the settings.
    pub(crate) fn both(settings: &Settings) -> [Self; 2] {
        let all = [Self::Human, Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];
        [A, B].map(|side| {
            let word = settings.word(&side);
            all[Self::WORDS.iter().position(|known| *known == word).unwrap_or(0)]
        })
    }
}

const UP_TO_HARD: &[&str] = PlayerKind::WORDS.split_at(PlayerKind::Perfect as usize).0;
pub(crate) const A: Setting = side_a(UP_TO_HARD);
pub(crate) const B: Setting = side_b(UP_TO_HARD);

pub(crate) const fn side_a(players: &'static [&'static str]) -> Setting {
    Setting::choice("a", players, "human", "Who plays A, and moves first").labelled("First player")
}

pub(crate) const fn side_b(players: &'static [&'static str]) -> Setting {
    Setting::choice("b", players, "medium", "Who plays B").labelled("Second player")
}
