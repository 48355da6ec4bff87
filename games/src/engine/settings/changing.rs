//! Changes the values of settings, and refuses any value that a setting does not allow.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::Error;
use dot64_core::text::quoted;

use super::Settings;
use super::allowed::AllowedValues;
use super::layers::{Layer, Preset};
use super::parameters::ParameterValues;
use super::setting::Setting;

impl Settings {
    /// The values that a setting allows on this machine, with the files given so far.
    pub fn allowed(&self, setting: &Setting) -> AllowedValues {
        AllowedValues::new(setting, self.limits, self.files.level_names(setting))
    }

    /// The value after the current one, or before it, written as [`Settings::set`] takes it.
    pub(crate) fn nudged(&self, setting: &Setting, up: bool) -> String {
        let value = self.get(setting.name).unwrap_or(&setting.default);
        self.allowed(setting).nudged(value, up).to_string()
    }

    /// Changes one setting, or one of the chosen level's [parameters](Settings::parameters), to a
    /// value as the user typed it. A level may be given by its number, which counts within the
    /// latest file if there is one, and otherwise among the built-in levels. In a user's game, only
    /// a file from [`Settings::load`] counts.
    ///
    /// The name `memory.NAME` sets a value in the game's [memory](Settings::memory).
    ///
    /// # Errors
    /// If there is no such setting, or it does not allow this value.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let named = self.iter().find(|(it, _)| it.name.eq_ignore_ascii_case(name.trim()));
        let level = named.and_then(|(it, _)| self.files.level_of_given_file(it, text.trim()));
        self.assign(name, level.transpose()?.as_deref().unwrap_or(text), Layer::Chosen)
    }

    /// Like [`Settings::set`], for a value from a list of the choices. There, the number of a
    /// built-in level means that level even if a file has been loaded.
    pub(crate) fn pick(&mut self, setting: &Setting, text: &str) -> Result<(), Error> {
        self.assign(setting.name, text, Layer::Chosen)
    }

    /// Like [`Settings::set`], for a value that an earlier run has stored.
    pub(crate) fn set_saved(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.assign(name, text, Layer::Saved)
    }

    /// Like [`Settings::set`], for a value that the program has chosen and knows to be allowed.
    pub(crate) fn choose(&mut self, setting: &Setting, text: &str) {
        let result = self.pick(setting, text);
        debug_assert!(result.is_ok(), "{result:?}");
    }

    /// Replaces the preset, and leaves the layers above it alone.
    pub(crate) fn use_preset(&mut self, preset: &Preset) {
        self.values.clear(Layer::Preset);
        for (name, value) in &preset.0 {
            let result = self.assign(name, value, Layer::Preset);
            debug_assert!(result.is_ok(), "{result:?}");
        }
    }

    /// Goes back to the defaults and this preset. The user's files can still be chosen.
    pub(crate) fn reset(&mut self, preset: &Preset) {
        self.values.retain(|_, _| false);
        self.parameters = ParameterValues::default();
        self.use_preset(preset);
    }

    /// Adapts the settings of a stored game to the panel that `offered` is for.
    ///
    /// A stored game does not say which of its values came from a preset. So every setting that
    /// `depends_on_panel` follows the panel, unless the user has a value or a file for it.
    pub(crate) fn follow_panel(
        &mut self,
        offered: &Self,
        depends_on_panel: impl Fn(&Setting) -> bool,
    ) {
        self.values.follow(&offered.values, |setting, value| {
            depends_on_panel(setting) && !self.files.0.iter().any(|file| file.has(setting, value))
        });
    }

    fn assign(&mut self, name: &str, text: &str, layer: Layer) -> Result<(), Error> {
        let (name, text) = (name.trim(), text.trim());
        let Some(index) = self.iter().position(|(each, _)| each.name.eq_ignore_ascii_case(name))
        else {
            let remembered =
                (self.has_memory && layer == Layer::Chosen).then(|| self.assign_memory(name, text));
            return remembered.flatten().unwrap_or_else(|| self.assign_parameter(name, text));
        };
        let setting = self.values.0[index].setting;
        let allowed = self.allowed(setting);
        let value = allowed.parse(text).or_else(|| self.files.level_with_number(setting, text));
        let value = value.ok_or_else(|| {
            let (name, text) = (setting.name, quoted(text));
            Error::new(format_args!("{name} cannot be {text}; it takes {allowed}"))
        })?;
        self.values.0[index].put(layer, Some(value));
        Ok(())
    }

    fn assign_parameter(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let found = self.declared_parameters().and_then(|(level, parameters)| {
            Some((String::from(level), parameters.into_iter().find(|each| each.is_called(name))?))
        });
        let (level, parameter) = found.ok_or_else(|| self.unknown(name))?;
        self.parameters.set(&level, parameter, text)
    }

    /// The error for a name that is neither a setting nor a parameter. It lists those that are.
    pub(crate) fn unknown(&self, name: &str) -> Error {
        let known: Vec<_> = self.iter().map(|(setting, _)| setting.name).collect();
        let (owner, name, known) = (self.owner, quoted(name), known.join(", "));
        let of_level = self.declared_parameters().map(|(level, parameters)| {
            let listed = parameters.iter().map(|it| format!("{} ({})", it.name(), it.allowed()));
            let listed = listed.collect::<Vec<_>>().join(", ");
            let listed = if listed.is_empty() { "no parameters" } else { &listed };
            format!(", and {}, which is chosen so far, has {listed}", quoted(level))
        });
        let of_level = of_level.unwrap_or_default();
        Error::new(format_args!("{owner} has no setting {name}; it has {known}{of_level}"))
    }
}
