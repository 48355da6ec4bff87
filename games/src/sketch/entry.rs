//! Makes a game's [`Entry`] from the constants of a sketch, and checks them.

use alloc::format;
use alloc::string::{String, ToString};
use core::any::type_name;

use dot64_core::{Error, PanelSpec};

use super::levels::{LEVEL, SketchLevels};
use super::settings::{LEDS, SketchSettings, size_on};
use super::{Sketch, game};
use crate::engine::TURN_TICKS;
use crate::engine::entry::Entry;
use crate::engine::settings::{Preset, SettingKind, Settings, Value};
use crate::engine::tutorial::Tutorial;
use crate::render::icon::Icon;

/// How long the computer plays the game on the help screen.
const TUTORIAL_TICKS: u32 = 400;

impl Entry {
    pub(crate) const fn of_sketch<S: Sketch>(name: &'static str) -> Self {
        let title = if S::TITLE.is_empty() { name } else { S::TITLE };
        let (settings, count) = SketchSettings::<S>::SETTINGS;
        let step_ticks = if S::TURNS { TURN_TICKS } else { 1 };
        let steps = if S::COMPUTER.is_some() { (TUTORIAL_TICKS / step_ticks) as u64 } else { 0 };
        // An icon can show only an ASCII letter or digit, which every name begins with.
        let label = if matches!(title.as_bytes(), [first, ..] if first.is_ascii_alphanumeric()) {
            title
        } else {
            name
        };
        Self {
            name,
            title,
            help: S::HELP,
            icon: if let Some(sprite) = S::ICON { Icon::of(sprite) } else { Icon::initial(label) },
            tutorial: Tutorial { steps, ..Tutorial::WATCH },
            players: SketchSettings::<S>::PLAYERS,
            settings: settings.split_at(*count).0,
            preset: preset::<S>,
            fewest_wins: S::FEWEST_WINS,
            saved_as: None,
            own_type: None,
            start: game::start::<S>,
        }
    }

    /// The entry of a user's sketch, or an error if the sketch declares something impossible.
    pub(crate) fn of_checked_sketch<S: Sketch>(name: &'static str) -> Result<Self, Error> {
        match mistake::<S>() {
            Some(why) => Err(Error::new(format_args!("{name} cannot be played: {why}"))),
            None => Ok(Self { own_type: Some(type_name::<S>), ..Self::of_sketch::<S>(name) }),
        }
    }

    /// The game's default settings, except that a sketch gets the size of this panel.
    pub fn settings_on(&self, panel: PanelSpec) -> Settings {
        let settings = self.settings();
        if settings.get(LEDS.name).is_some() { self.offered(panel) } else { settings }
    }
}

/// Chooses the smallest panel on which the game has the same size as on `panel`, so that all such
/// panels share their records.
fn preset<S: Sketch>(panel: PanelSpec) -> Preset {
    let alike = PanelSpec::every_size().filter(|&other| size_on::<S>(other) == size_on::<S>(panel));
    Preset::NONE.with(&LEDS, alike.min_by_key(|other| other.size().area()).unwrap_or(panel.grey()))
}

/// The rule for the name of a game or a setting, worded to follow that name in an error message.
pub(crate) const PLAIN_NAME: &str =
    "must be 1 to 24 small letters (a-z), digits or hyphens, and begin with a letter";

pub(crate) fn is_plain_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    name.len() <= 24
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(is_plain)
}

/// The first thing that is wrong with what a sketch declares.
fn mistake<S: Sketch>() -> Option<String> {
    const TAKEN: [&str; 6] = ["leds", "player", "a", "b", "name-a", "name-b"];
    if S::ICON.is_some_and(|sprite| !Icon::can_show(sprite)) {
        return Some("its ICON is up to 8 dots wide and 7 high".into());
    }
    if let Err(error) = SketchLevels::<S>::check() {
        return Some(error.to_string());
    }
    if S::FEWEST_WINS && S::PLAYERS != 1 {
        return Some("FEWEST_WINS needs PLAYERS = 1; a game for two records wins in a row".into());
    }
    S::SETTINGS.iter().enumerate().find_map(|(index, setting)| {
        let is_twin = S::SETTINGS[..index].iter().any(|other| other.name == setting.name);
        let is_allowed = match (setting.kind, &setting.default) {
            (SettingKind::Number { min, max }, Value::Number(number)) => {
                (min..=max).contains(number)
            }
            (_, default) => setting.words.contains(&default.to_string().as_str()),
        };
        let why = match setting.name {
            name if TAKEN.contains(&name) => "is the console's own",
            LEVEL if !S::LEVELS.is_empty() => "is the console's own in a game that has LEVELS",
            name if !is_plain_name(name) => PLAIN_NAME,
            _ if is_twin => "is declared twice",
            _ if !is_allowed => "has a default that it does not allow",
            _ => return None,
        };
        Some(format!("its setting '{}' {why}", setting.name))
    })
}
