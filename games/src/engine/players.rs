//! Who plays each side of a game, and what to call them.

use alloc::format;
use alloc::string::String;

use crate::engine::entry::{HUMAN, PlayerSettings};
use crate::engine::settings::{Setting, Settings};

#[derive(Clone, Debug)]
pub(crate) enum Players {
    /// A world that runs by itself.
    None,
    One(Player),
    Two([Player; 2]),
}

#[derive(Clone, Debug)]
pub(crate) struct Player {
    /// The name that the user gave, or `None` if it is the default.
    name: Option<String>,
    /// The computer's skill, or `None` for a person.
    skill: Option<String>,
}

impl Players {
    pub(crate) fn of(players: PlayerSettings, settings: &Settings) -> Self {
        let read = |player: &Setting, name: Option<&Setting>| {
            let name = name.filter(|name| settings.get(name.name) != Some(&name.default));
            // A game that only people can play has no such setting.
            let skill = settings.get(player.name).map(|_| settings.word(player));
            let skill = skill.filter(|&word| word != HUMAN);
            Player {
                name: name.map(|name| settings.word(name).into()),
                skill: skill.map(Into::into),
            }
        };
        match players {
            PlayerSettings::None => Self::None,
            PlayerSettings::One(player) => Self::One(read(player, None)),
            PlayerSettings::Two { players, names } => {
                Self::Two([0, 1].map(|side| read(players[side], Some(names[side]))))
            }
        }
    }

    fn all(&self) -> &[Player] {
        match self {
            Self::None => &[],
            Self::One(player) => core::slice::from_ref(player),
            Self::Two(players) => players,
        }
    }

    pub(crate) fn is_human(&self, side: usize) -> bool {
        self.all().get(side).is_some_and(|player| player.skill.is_none())
    }

    /// The skill of the computer that plays this side, or `None` for a person.
    pub(crate) fn skill(&self, side: usize) -> Option<&str> {
        self.all().get(side)?.skill.as_deref()
    }

    pub(crate) fn humans(&self) -> usize {
        self.all().iter().filter(|player| player.skill.is_none()).count()
    }

    /// Whether the game has players, and none of them is a computer.
    pub(crate) fn are_all_human(&self) -> bool {
        self.humans() == self.all().len().max(1)
    }

    /// The side of a person who plays alone, or against the computer. Only they can set a record.
    pub(crate) fn only_human(&self) -> Option<usize> {
        (0..2).find(|&side| self.is_human(side)).filter(|_| self.humans() == 1)
    }

    /// Whether this is the only person, and has given no name.
    pub(crate) fn is_you(&self, side: usize) -> bool {
        self.only_human() == Some(side) && self.all()[side].name.is_none()
    }

    /// What the scoreboard calls a side: "You", "Player 2", "Ada" or "Computer, hard".
    pub(crate) fn label(&self, side: usize) -> String {
        let Some(Player { name, skill }) = self.all().get(side) else { return String::new() };
        match (name, skill) {
            (name, Some(skill)) => format!("{}, {skill}", name.as_deref().unwrap_or("Computer")),
            (Some(name), None) => name.clone(),
            (None, None) if self.is_you(side) => "You".into(),
            (None, None) => format!("Player {}", side + 1),
        }
    }

    /// The name that was given, or else the side's letter, as in the settings `a` and `b`.
    pub(crate) fn name_in_results(&self, side: usize) -> String {
        let given = self.all().get(side).and_then(|player| player.name.clone());
        given.unwrap_or_else(|| ('A'..).nth(side).into_iter().collect())
    }

    /// What to call a side that has won. It is like [`Self::label`], but without the skill.
    pub(crate) fn name(&self, side: usize) -> String {
        match self.all().get(side) {
            Some(Player { name: Some(name), .. }) => name.clone(),
            _ if self.humans() == 0 && self.all().len() > 1 => format!("Computer {}", side + 1),
            _ if !self.is_human(side) => "Computer".into(),
            _ => self.label(side),
        }
    }
}
