//! The console's own settings: brightness, attract mode, sound, initials and the simulated panel.

use alloc::string::ToString;

use dot64_core::PanelSpec;

use super::Console;
use super::saves::score_table::{Initials, MAX_INITIALS, NO_INITIALS};
use crate::engine::settings::{Setting, Settings, TextRule, Value};
use crate::render::canvas::Canvas;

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

/// Whether a saved setting is one that only a simulator has. That is no error, since a simulator's
/// files may be copied to a Pi.
pub(super) fn is_for_another_platform(settings: &Settings, name: &str) -> bool {
    settings.owner() == OWNER && name == PANEL.name && settings.get(name).is_none()
}

impl Console {
    fn own_settings(&self) -> &Settings {
        &self.settings[self.own_line()]
    }

    /// Does nothing if this console lacks the setting, as one with a real panel lacks [`PANEL`].
    fn save_own_setting(&mut self, setting: &Setting, text: &str) {
        let own = self.own_line();
        self.saved.change_setting(setting, text, &mut self.settings[own]).ok();
        self.invalidate_page();
    }

    /// How bright the user wants the matrix, in percent.
    pub fn brightness(&self) -> u8 {
        self.own_settings().number(&BRIGHTNESS) as u8
    }

    /// Whether attract mode is on and has anything to show.
    pub(super) fn may_attract(&self) -> bool {
        self.own_settings().word(&ATTRACT) == "on"
            && self.games.entries().iter().any(|entry| {
                entry.plays_itself() || self.saved.records.contains_key(entry.save_name())
            })
    }

    /// The initials that were entered last.
    pub(super) fn initials(&self) -> Initials {
        Initials::of(self.own_settings().word(&INITIALS).chars())
    }

    pub(super) fn keep_initials(&mut self, initials: Initials) {
        self.save_own_setting(&INITIALS, &initials.or_dashes());
    }

    /// Whether the user has turned the sound off.
    pub fn is_muted(&self) -> bool {
        self.own_settings().word(&SOUND) == "off"
    }

    /// Turns the sound off or on, as the settings screen does.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.save_own_setting(&SOUND, if is_muted { "off" } else { "on" });
    }

    /// Switches to this panel, and saves the choice if the panel is simulated. A game in progress
    /// continues. New games get settings that suit the panel, unless the user has chosen others.
    pub fn set_panel(&mut self, panel: PanelSpec) {
        self.save_own_setting(&PANEL, &panel.to_string());
        self.draw_for(panel);
    }

    /// Like [`Console::set_panel`], but leaves the saved panel unchanged.
    pub fn set_panel_without_saving(&mut self, panel: PanelSpec) {
        let own = self.own_line();
        // This fails only if the panel is real, and so is not a setting.
        self.settings[own].set(PANEL.name, &panel.to_string()).ok();
        self.invalidate_page();
        self.draw_for(panel);
    }

    /// The next panel in [`PanelSpec::USUAL`] after the current one, if the panel is simulated.
    pub(super) fn next_panel(&self) -> Option<PanelSpec> {
        self.own_settings().get(PANEL.name)?;
        let usual = PanelSpec::USUAL.iter().filter_map(|name| name.parse().ok());
        let from_current = usual.clone().skip_while(|&panel| panel != self.canvas.panel());
        from_current.skip(1).chain(usual).next()
    }

    /// Switches to the panel that the setting names, which the settings screen may have changed.
    pub(super) fn follow_panel_setting(&mut self) {
        if let Some(Value::Word(word)) = self.own_settings().get(PANEL.name)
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
