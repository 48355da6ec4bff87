//! A game declares each setting once, as data. The settings screen, `--set`, `list`, the saves and
//! the error messages are all made from those declarations.
//!
//! [`Settings`] holds the state of one game's settings, in three parts:
//!
//! | Part | Holds |
//! |---|---|
//! | [`LayeredValues`] | Each setting's value, and whether it is a preset, saved or chosen |
//! | [`LevelFiles`] | The user's level files, whose levels a setting can name |
//! | [`ParameterValues`] | The user's values for the numbers that a level itself declares |
//!
//! Every change is checked against the setting's [`AllowedValues`]. `loading.rs` adds and removes
//! files, and `fallback.rs` resolves conflicts between settings when a game starts.

mod allowed;
mod fallback;
mod format;
mod layers;
mod level_files;
mod loading;
mod parameters;
mod setting;
pub(crate) mod source;
#[cfg(test)]
mod tests;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::Error;
use dot64_core::text::quoted;

use crate::engine::limits::Limits;
pub use allowed::AllowedValues;
pub use format::{LevelFormat, MAX_FILE_BYTES};
pub(crate) use layers::Preset;
use layers::{Layer, LayeredValues};
use level_files::ChosenLevel;
pub use level_files::{LevelFile, LevelFiles};
pub use parameters::Parameter;
use parameters::ParameterValues;
pub(crate) use setting::TextRule;
pub use setting::{Setting, SettingKind, Value};

/// The values of one game's settings, and the user's files that they may name. Every value is one
/// that its setting allows.
#[derive(Clone, Debug)]
pub struct Settings {
    owner: &'static str,
    limits: Limits,
    values: LayeredValues,
    files: LevelFiles,
    parameters: ParameterValues,
}

impl Settings {
    pub(crate) fn new(owner: &'static str, declared: &[&'static Setting]) -> Self {
        Self {
            owner,
            limits: Limits::default(),
            values: LayeredValues::new(declared),
            files: LevelFiles::default(),
            parameters: ParameterValues::default(),
        }
    }

    /// Adapts the settings to a machine with these limits, and drops any value beyond them.
    #[must_use]
    pub fn within(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self.values.retain(|setting, value| match value {
            Value::Number(number) => !limits.is_small() || *number <= setting.max_when_small,
            Value::Word(word) => setting.offers(word, limits),
            Value::Fraction(_) => true,
        });
        self
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    /// The name of the game that the settings belong to.
    pub(crate) fn owner(&self) -> &'static str {
        self.owner
    }

    /// A copy without the files that no value names, which is cheaper to keep with a running game.
    pub(crate) fn snapshot(&self) -> Self {
        let files = LevelFiles(self.files_in_use().cloned().collect());
        Self { values: self.values.clone(), files, parameters: self.parameters.clone(), ..*self }
    }
}

/// Reading values.
impl Settings {
    /// Each setting and its value, in the order of the settings screen.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'static Setting, &Value)> {
        self.values.0.iter().map(|each| (each.setting, each.value()))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(setting, _)| setting.name == name).map(|(_, value)| value)
    }

    /// Panics unless the game has declared `setting` as a number.
    pub(crate) fn number(&self, setting: &Setting) -> usize {
        match self.get(setting.name) {
            Some(&Value::Number(number)) => number,
            _ => unreachable!("{} is not a declared number", setting.name),
        }
    }

    /// Panics unless the game has declared `setting` as a fraction.
    pub(crate) fn fraction(&self, setting: &Setting) -> f64 {
        match self.get(setting.name) {
            Some(&Value::Fraction(share)) => share,
            _ => unreachable!("{} is not a declared fraction", setting.name),
        }
    }

    /// Panics unless the game has declared `setting` as a choice, text or a level.
    pub(crate) fn word(&self, setting: &Setting) -> &str {
        match self.get(setting.name) {
            Some(Value::Word(word)) => word,
            _ => unreachable!("{} is not a declared word", setting.name),
        }
    }

    /// The level that `setting` names, or `None` if its value is a word such as "random".
    pub(crate) fn level(&self, setting: &Setting) -> Option<ChosenLevel<'_>> {
        self.files.level(setting, self.word(setting))
    }

    /// All of the user's level files for this game.
    pub fn files(&self) -> &LevelFiles {
        &self.files
    }

    /// The user's files that a value names.
    pub fn files_in_use(&self) -> impl Iterator<Item = &LevelFile> {
        let is_named = |file: &&LevelFile| self.iter().any(|(it, value)| file.has(it, value));
        self.files.0.iter().filter(is_named)
    }

    /// The likely mistakes in the files in use, each with its path and line. The files can still be
    /// played.
    pub fn warnings(&self) -> Vec<Error> {
        self.files_in_use().flat_map(LevelFile::warnings).collect()
    }

    /// The parameters of the chosen level, in the order of its file. [`Settings::set`] changes them.
    ///
    /// ```
    /// let mut settings = dot64_games::platform::Entry::find("oscar")?.settings();
    /// settings.set("world", "wildfire")?;
    /// settings.set("density", "1/4")?;
    /// let density = &settings.parameters()[0];
    /// assert_eq!((density.name(), density.value()), ("density", 0.25));
    /// # Ok::<(), dot64_games::Error>(())
    /// ```
    pub fn parameters(&self) -> Vec<Parameter> {
        let Some((level, mut parameters)) = self.declared_parameters() else { return Vec::new() };
        self.parameters.apply(level, &mut parameters);
        parameters
    }

    /// The chosen level's name and its parameters at their defaults. It is `None` for a game whose
    /// levels cannot have parameters.
    fn declared_parameters(&self) -> Option<(&str, Vec<Parameter>)> {
        self.iter().find_map(|(setting, _)| {
            let (declared_in, level) = (setting.parameters?, self.level(setting)?);
            let mut parameters = declared_in(level.source);
            if self.limits.is_small() {
                parameters.iter_mut().for_each(Parameter::limit_for_small_machine);
            }
            Some((level.name, parameters))
        })
    }
}

/// Changing values.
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
    /// latest file if there is one, and otherwise among the built-in levels.
    ///
    /// # Errors
    /// If there is no such setting, or it does not allow this value.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.assign(name, text, Layer::Chosen)
    }

    /// Like [`Settings::set`], for a value that an earlier run has stored.
    pub(crate) fn set_saved(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.assign(name, text, Layer::Saved)
    }

    /// Like [`Settings::set`], for a value that the program has chosen and knows to be allowed.
    pub(crate) fn choose(&mut self, setting: &Setting, text: &str) {
        let result = self.set(setting.name, text);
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
            return self.assign_parameter(name, text);
        };
        let setting = self.values.0[index].setting;
        let allowed = self.allowed(setting);
        let value = allowed.parse(text).or_else(|| self.files.numbered_level(setting, text));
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
