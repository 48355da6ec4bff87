//! What the console knows of a game before it starts.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Error, PanelSpec};
use rand::SeedableRng;

use crate::engine::settings::{Preset, Setting, Settings, TextRule};
use crate::engine::tutorial::Tutorial;
use crate::engine::{Game, Rng};
use crate::render::icon::Icon;

/// The value of a player's setting that means a person.
pub(crate) const HUMAN: &str = "human";

/// The setting that says who plays a one-player game.
pub(crate) const PLAYER: Setting = Setting::choice("player", &[HUMAN, "auto"], HUMAN, "Who plays");

const NAME: TextRule = TextRule {
    allowed: "1-24 characters",
    accepts: |name| (1..=24).contains(&name.chars().count()),
};
pub(crate) const NAME_A: Setting = Setting::text("name-a", &NAME, &["A"], "The name of A")
    .labelled("First player's name")
    .cosmetic();
pub(crate) const NAME_B: Setting = Setting::text("name-b", &NAME, &["B"], "The name of B")
    .labelled("Second player's name")
    .cosmetic();

pub(crate) type Started = Result<Box<dyn Game>, Error>;

/// The settings that say who plays. Any value but [`HUMAN`] is a computer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PlayerSettings {
    /// A world that runs by itself.
    None,
    One(&'static Setting),
    /// The words of each player's setting are [`HUMAN`], and then the computer's skills from the
    /// weakest to the strongest.
    Two {
        players: [&'static Setting; 2],
        names: [&'static Setting; 2],
    },
}

/// Everything about one game that is known before it starts, and the function that starts it.
#[derive(Debug)]
pub struct Entry {
    /// The game's name on the command line.
    pub name: &'static str,
    /// The game's name in the menu.
    pub title: &'static str,
    /// The rules, in a few short sentences that hold on every panel.
    pub help: &'static str,
    /// The game's picture in the menu. Its bottom row must be dark, because the menu shows the
    /// position in the list there.
    pub(crate) icon: Icon,
    pub(crate) tutorial: Tutorial,
    pub(crate) players: PlayerSettings,
    pub(crate) settings: &'static [&'static Setting],
    /// Returns the values that suit a panel better than the defaults do. The defaults themselves
    /// never change.
    pub(crate) preset: fn(PanelSpec) -> Preset,
    /// Whether the score counts something to keep low, such as moves. It then counts only when the
    /// game is won.
    pub fewest_wins: bool,
    /// The game's name in the saves, if another game has `name` there. See
    /// [`Catalogue::add`](crate::console::Catalogue::add).
    pub(crate) saved_as: Option<&'static str>,
    /// Gives the full path of the game's type, if it is a user's game. Only such a game can remember
    /// values between runs.
    pub(crate) own_type: Option<fn() -> &'static str>,
    /// Starts the game, or fails if the settings conflict with each other.
    pub(crate) start: fn(&Settings, Rng) -> Started,
}

impl Entry {
    /// The name under which the game's settings, high scores and all else are stored.
    pub fn save_name(&self) -> &'static str {
        self.saved_as.unwrap_or(self.name)
    }

    /// This game's settings, at their defaults.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::new(self.save_name(), self.settings);
        settings.has_memory = self.own_type.is_some();
        settings
    }

    /// The settings that the console offers on a panel, until the user chooses others.
    pub fn offered(&self, panel: PanelSpec) -> Settings {
        let mut settings = self.settings();
        settings.use_preset(&(self.preset)(panel));
        settings
    }

    /// The rules, and how to read the game on this panel.
    pub(crate) fn help_on(&self, panel: PanelSpec, settings: &Settings) -> String {
        [self.help]
            .into_iter()
            .chain((self.tutorial.legend)(settings, panel))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Adapts the settings of a stored game to the current panel, for which `offered` has the
    /// settings. The settings that any preset changes are taken to depend on the panel.
    pub(crate) fn on_present_panel(&self, earlier: &Settings, offered: &Settings) -> Settings {
        let usual = PanelSpec::USUAL.iter().filter_map(|name| name.parse().ok());
        let presets: Vec<_> = usual.map(self.preset).collect();
        let mut settings = earlier.clone();
        settings.follow_panel(offered, |setting| presets.iter().any(|preset| preset.has(setting)));
        settings
    }

    /// Whether the game can run without a person.
    pub(crate) fn plays_itself(&self) -> bool {
        match self.players {
            PlayerSettings::None => true,
            PlayerSettings::One(player) | PlayerSettings::Two { players: [player, _], .. } => {
                player.words.len() > 1
            }
        }
    }

    /// The offered settings, with the computer playing every side. The game must be able to [play
    /// itself](Self::plays_itself).
    pub(crate) fn automated(&self, panel: PanelSpec) -> Settings {
        let mut settings = self.offered(panel);
        match self.players {
            PlayerSettings::None => {}
            PlayerSettings::One(player) => settings.choose(player, "auto"),
            PlayerSettings::Two { players, .. } => {
                let skill = if players[0].words.contains(&"medium") { "medium" } else { "auto" };
                players.into_iter().for_each(|player| settings.choose(player, skill));
            }
        }
        settings
    }

    pub(crate) fn start(&self, settings: &Settings, seed: u64) -> Started {
        if settings.owner() != self.save_name() {
            return Err(Error::new(format_args!("these are not the settings of {}", self.name)));
        }
        (self.start)(settings, Rng::seed_from_u64(seed))
    }
}
