//! The console's own settings, and the panel that it draws for.

use alloc::string::ToString;

use super::high_scores::{Initials, MAX_INITIALS, NO_INITIALS};
use super::{Console, editor};
use crate::engine::settings::{Setting, Settings, TextRule, Value};
use crate::render::canvas::Canvas;
use dot64_core::{self, PanelSpec};

const OWNER: &str = "console";
const ON_OFF: &[&str] = &["on", "off"];

const BRIGHTNESS: Setting =
    Setting::number("brightness", 5..=100, 100, "Of the matrix, in percent");
const ATTRACT: Setting = Setting::choice(
    "attract",
    ON_OFF,
    "on",
    "Whether the console plays by itself when left in the menu",
)
.labelled("Play when idle");
const SOUND: Setting = Setting::choice("sound", ON_OFF, "on", "Whether games make sounds");
const INITIALS: Setting = Setting::text(
    "initials",
    &TextRule {
        allowed: "up to three letters, or ---",
        accepts: |text| {
            let is_letter = |c| Initials::capital(c).is_some();
            (1..=MAX_INITIALS).contains(&text.chars().count()) && text.chars().all(is_letter)
        },
    },
    &[NO_INITIALS],
    "What is offered for the next high score",
);
const PANEL: Setting = Setting::text(
    "panel",
    &TextRule { allowed: PanelSpec::ALLOWED, accepts: |text| text.parse::<PanelSpec>().is_ok() },
    PanelSpec::USUAL,
    "The size and colours of the simulated panel",
);

pub(super) fn new(offers_panels: bool) -> Settings {
    const ALL: &[&Setting] = &[&BRIGHTNESS, &ATTRACT, &SOUND, &INITIALS, &PANEL];
    Settings::new(OWNER, &ALL[..ALL.len() - usize::from(!offers_panels)])
}

/// Whether a saved setting is one that only a simulator has. Its files may be copied to a Pi.
pub(super) fn is_for_another_platform(settings: &Settings, name: &str) -> bool {
    settings.owner() == OWNER && name == PANEL.name && settings.get(name).is_none()
}

impl Console {
    /// How bright the user wants the matrix, in percent.
    pub fn brightness(&self) -> u8 {
        self.settings[self.own_line()].number(&BRIGHTNESS) as u8
    }

    pub(super) fn may_attract(&self) -> bool {
        self.settings[self.own_line()].word(&ATTRACT) == "on"
            && self
                .games
                .entries()
                .iter()
                .any(|entry| entry.plays_itself() || self.saved.records.contains_key(entry.name))
    }

    /// Those that were entered last.
    pub(super) fn initials(&self) -> Initials {
        Initials::of(self.settings[self.own_line()].word(&INITIALS).chars())
    }

    pub(super) fn keep_initials(&mut self, initials: Initials) {
        let own = self.own_line();
        editor::change(&INITIALS, &initials.or_dashes(), &mut self.settings[own], &mut self.saved);
    }

    /// Whether the user has turned the sound off.
    pub fn is_muted(&self) -> bool {
        self.settings[self.own_line()].word(&SOUND) == "off"
    }

    /// Turns the sound off or on, as the settings screen does.
    pub fn set_muted(&mut self, is_muted: bool) {
        let (own, word) = (self.own_line(), if is_muted { "off" } else { "on" });
        editor::change(&SOUND, word, &mut self.settings[own], &mut self.saved);
    }

    /// Draws for this panel from now on. A game in progress goes on, and new games get settings
    /// that suit the panel, unless the user has chosen others.
    pub fn set_panel(&mut self, panel: PanelSpec) {
        let own = self.own_line();
        if self.settings[own].get(PANEL.name).is_some() {
            editor::change(&PANEL, &panel.to_string(), &mut self.settings[own], &mut self.saved);
        }
        self.draw_for(panel);
    }

    /// As [`Console::set_panel`], but the saved panel stays what it is.
    pub fn set_panel_without_saving(&mut self, panel: PanelSpec) {
        let own = self.own_line();
        // It fails only where the panel is not a setting.
        self.settings[own].set(PANEL.name, &panel.to_string()).ok();
        self.draw_for(panel);
    }

    /// The usual panel that follows the present one, if the panel is simulated.
    pub fn next_panel(&self) -> Option<PanelSpec> {
        self.settings[self.own_line()].get(PANEL.name)?;
        let usual = PanelSpec::USUAL.iter().filter_map(|name| name.parse().ok());
        let from_present = usual.clone().skip_while(|&panel| panel != self.canvas.panel());
        from_present.skip(1).chain(usual).next()
    }

    pub(super) fn follow_panel_setting(&mut self) {
        if let Some(Value::Word(word)) = self.settings[self.own_line()].get(PANEL.name)
            && let Ok(panel) = word.parse()
        {
            self.draw_for(panel);
        }
    }

    fn draw_for(&mut self, panel: PanelSpec) {
        if panel != self.canvas.panel() {
            self.canvas = Canvas::new(panel);
            for (entry, settings) in self.games.entries().iter().zip(&mut self.settings) {
                settings.use_preset(&(entry.preset)(panel));
            }
        }
    }
}
