//! Settings are data: a game declares them, and everything that shows or checks one reads that.

mod fallback;
mod files;
mod layers;
mod levels;
mod parameters;
mod setting;
pub(crate) mod source;
#[cfg(test)]
mod tests;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::engine::Limits;
use crate::render::text::quoted;
use dot64_core::Error;
pub(crate) use layers::Preset;
use layers::{Layer, Layered};
pub(crate) use levels::ChosenLevel;
pub use levels::{LevelFile, LevelFormat, MAX_FILE_BYTES};
use parameters::Given;
pub use parameters::Parameter;
use setting::Offer;
pub(crate) use setting::TextRule;
pub use setting::{Setting, SettingKind, Value};

/// The values of one game's settings, and the user's files that they may name. Always valid.
#[derive(Clone, Debug)]
pub struct Settings {
    owner: &'static str,
    values: Vec<Layered>,
    files: Vec<LevelFile>,
    given: Vec<Given>,
    limits: Limits,
}

impl Settings {
    pub(crate) fn new(owner: &'static str, declared: &[&'static Setting]) -> Self {
        let values = declared.iter().copied().map(Layered::new).collect();
        Self { owner, values, files: Vec::new(), given: Vec::new(), limits: Limits::default() }
    }

    /// For a machine with these limits. A value beyond them is dropped.
    #[must_use]
    pub fn within(mut self, limits: Limits) -> Self {
        self.limits = limits;
        for Layered { setting, layers } in &mut self.values {
            let fits = |value: &Value| match (value, setting.kind_within(limits)) {
                (&Value::Number(number), SettingKind::Number { max, .. }) => number <= max,
                (Value::Word(word), _) => setting.offers(word, limits),
                _ => true,
            };
            layers.iter_mut().for_each(|value| *value = value.take().filter(fits));
        }
        self
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    /// The name of the game that these belong to.
    pub(crate) fn owner(&self) -> &'static str {
        self.owner
    }

    /// Each setting and its value, in the order of the settings screen.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'static Setting, &Value)> {
        self.values.iter().map(|each| (each.setting, each.value()))
    }

    /// The words that a setting offers, with the levels of the files given so far.
    pub fn choices(&self, setting: &Setting) -> Vec<String> {
        let mut choices = Vec::new();
        if let Some(format) = setting.format {
            let is_free = |name: &&str| self.files_of(format).all(|file| file.name != *name);
            let built_in = format.built_in.iter().map(|&(name, _)| name);
            choices.extend(built_in.filter(is_free).map(String::from));
            choices.extend(self.files_of(format).flat_map(LevelFile::level_names));
        }
        choices.extend(setting.words.iter().map(ToString::to_string));
        choices.retain(|word| setting.offers(word, self.limits));
        choices
    }

    fn offer_of(&self, setting: &Setting) -> Offer {
        Offer { kind: setting.kind_within(self.limits), choices: self.choices(setting) }
    }

    /// What a setting takes, in a few characters: `1-9`, `wrap|walls`.
    pub fn allowed(&self, setting: &Setting) -> String {
        setting.allowed(&self.offer_of(setting))
    }

    /// Changes one setting, as a user typed it, and no other. A level may be given by its number: in the latest
    /// file if there is one, otherwise among those built in. `name` may also be one of the
    /// [`Settings::parameters`] of the level that is chosen so far.
    ///
    /// # Errors
    /// If there is no such setting, or it does not take this value.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.assign(name, text, Layer::Chosen)
    }

    /// As [`Settings::set`], for a value that an earlier run has stored.
    pub(crate) fn set_saved(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.assign(name, text, Layer::Saved)
    }

    fn assign(&mut self, name: &str, text: &str, layer: Layer) -> Result<(), Error> {
        let (name, text) = (name.trim(), text.trim());
        let Some(index) = self.iter().position(|(each, _)| each.name.eq_ignore_ascii_case(name))
        else {
            return self.set_parameter(name, text);
        };
        let setting = self.values[index].setting;
        let offer = self.offer_of(setting);
        let value = setting.parse(text, &offer).or_else(|| self.numbered_level(setting, text));
        let value = value.ok_or_else(|| Error::new(setting.refusal(text, &offer)))?;
        self.values[index].put(layer, Some(value));
        Ok(())
    }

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

    /// Gives a setting a value that the program itself has chosen.
    pub(crate) fn choose(&mut self, setting: &Setting, text: &str) {
        let result = self.set(setting.name, text);
        debug_assert!(result.is_ok(), "{result:?}");
    }

    /// The value after or before the current one, as `set` takes it.
    pub(crate) fn nudged(&self, setting: &Setting, up: bool) -> String {
        let value = self.get(setting.name).unwrap_or(&setting.default);
        setting.nudged(value, up, &self.offer_of(setting)).to_string()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(setting, _)| setting.name == name).map(|(_, value)| value)
    }

    /// # Panics
    /// Here and below, if the game asks for a setting that it has not declared as this kind.
    pub(crate) fn number(&self, setting: &Setting) -> usize {
        match self.get(setting.name) {
            Some(&Value::Number(number)) => number,
            _ => unreachable!("{} is not a declared number", setting.name),
        }
    }

    pub(crate) fn fraction(&self, setting: &Setting) -> f64 {
        match self.get(setting.name) {
            Some(&Value::Fraction(share)) => share,
            _ => unreachable!("{} is not a declared fraction", setting.name),
        }
    }

    pub(crate) fn word(&self, setting: &Setting) -> &str {
        match self.get(setting.name) {
            Some(Value::Word(word)) => word,
            _ => unreachable!("{} is not a declared word", setting.name),
        }
    }
}
