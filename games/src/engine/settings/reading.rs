//! Reads the values of settings, and the levels and parameters that they name.

use alloc::vec::Vec;

use dot64_core::Error;

use super::Settings;
use super::level_files::{LevelFile, LevelFiles};
use super::parameters::Parameter;
use super::setting::{Setting, Value};
use super::source::ChosenLevel;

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
    pub(super) fn declared_parameters(&self) -> Option<(&str, Vec<Parameter>)> {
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
