//! The declaration of a setting: its name, its kind, its default and its help.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::format::{LevelFormat, NumberedLevels};
use super::parameters::Parameter;
use super::source::Source;
use crate::engine::limits::Limits;
use crate::render::text::capitalised;

/// Something that a player can change about a game.
#[derive(Debug)]
pub struct Setting {
    /// The setting's name, as in `--set NAME=VALUE`.
    pub name: &'static str,
    /// One sentence that says what the setting does.
    pub help: &'static str,
    /// The kind of value that the setting takes.
    #[doc(hidden)]
    pub kind: SettingKind,
    /// The value that the setting has until it is changed.
    #[doc(hidden)]
    pub default: Value,
    /// The name to show on screen, if `name` would be unclear there.
    label: Option<&'static str>,
    /// The words of a choice. For text they are suggestions, and for a level they are the values
    /// that name no level, such as "random".
    pub(crate) words: &'static [&'static str],
    pub(crate) format: Option<&'static LevelFormat>,
    /// Finds the parameters that a level declares.
    pub(super) parameters: Option<fn(Source<'_>) -> Vec<Parameter>>,
    pub(super) text: Option<&'static TextRule>,
    pub(crate) affects_records: bool,
    /// The highest number that a microcontroller has memory for.
    pub(super) max_when_small: usize,
    /// The words that a microcontroller has no memory for.
    omitted_when_small: &'static [&'static str],
}

/// The sort of value that a [`Setting`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingKind {
    /// A whole number.
    Number {
        /// The lowest allowed value.
        min: usize,
        /// The highest allowed value.
        max: usize,
    },
    /// A number from 0 to 1.
    Fraction,
    /// One of a list of words or levels.
    Choice,
    /// Typed text.
    Text,
}

/// The value of a [`Setting`].
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The value of a [`SettingKind::Number`].
    Number(usize),
    /// The value of a [`SettingKind::Fraction`].
    Fraction(f64),
    /// The value of a [`SettingKind::Choice`] or a [`SettingKind::Text`].
    Word(Cow<'static, str>),
}

/// What a text setting accepts, besides its own words.
#[derive(Debug)]
pub(crate) struct TextRule {
    /// The rule in words, to follow "it takes" in a message.
    pub(crate) allowed: &'static str,
    pub(crate) accepts: fn(&str) -> bool,
}

impl Setting {
    const fn new(
        name: &'static str,
        kind: SettingKind,
        default: Value,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            help,
            kind,
            default,
            label: None,
            words: &[],
            format: None,
            parameters: None,
            text: None,
            affects_records: true,
            max_when_small: usize::MAX,
            omitted_when_small: &[],
        }
    }

    /// A setting that is a whole number. `help` is one sentence that says what it does.
    ///
    /// ```
    /// use dot64_games::Setting;
    ///
    /// const SPEED: Setting = Setting::number("speed", 1..=9, 4, "How fast the drops fall");
    /// ```
    pub const fn number(
        name: &'static str,
        range: RangeInclusive<usize>,
        default: usize,
        help: &'static str,
    ) -> Self {
        let kind = SettingKind::Number { min: *range.start(), max: *range.end() };
        Self::new(name, kind, Value::Number(default), help)
    }

    pub(crate) const fn fraction(name: &'static str, default: f64, help: &'static str) -> Self {
        Self::new(name, SettingKind::Fraction, Value::Fraction(default), help)
    }

    /// A setting that is one of these `words`. `help` is one sentence that says what it does.
    pub const fn choice(
        name: &'static str,
        words: &'static [&'static str],
        default: &'static str,
        help: &'static str,
    ) -> Self {
        let mut setting =
            Self::new(name, SettingKind::Choice, Value::Word(Cow::Borrowed(default)), help);
        setting.words = words;
        setting
    }

    /// A setting that is typed text or one of `words`. The first word is the default.
    pub(crate) const fn text(
        name: &'static str,
        rule: &'static TextRule,
        words: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        let mut setting = Self::choice(name, words, words[0], help);
        setting.kind = SettingKind::Text;
        setting.text = Some(rule);
        setting
    }

    /// A setting that names a built-in level or a level of a user's file, or is one of `words`,
    /// such as "random" or "none".
    pub(crate) const fn level(
        name: &'static str,
        format: &'static LevelFormat,
        words: &'static [&'static str],
        default: &'static str,
        help: &'static str,
    ) -> Self {
        let mut setting = Self::choice(name, words, default, help);
        setting.format = Some(format);
        setting
    }

    /// Lets this setting's levels declare parameters. At most one setting of a game may do so.
    pub(crate) const fn with_parameters(mut self, find: fn(Source<'_>) -> Vec<Parameter>) -> Self {
        self.parameters = Some(find);
        self
    }

    /// Marks a setting that does not affect the difficulty, so that all its values share one table
    /// of records.
    pub(crate) const fn cosmetic(mut self) -> Self {
        self.affects_records = false;
        self
    }

    /// Lowers the maximum on a microcontroller, which has no memory for more.
    pub(crate) const fn small_up_to(mut self, max: usize) -> Self {
        self.max_when_small = max;
        self
    }

    /// Leaves out these words on a microcontroller, which has no memory for them.
    pub(crate) const fn small_without(mut self, words: &'static [&'static str]) -> Self {
        self.omitted_when_small = words;
        self
    }

    pub(crate) fn offers(&self, word: &str, limits: Limits) -> bool {
        !(limits.is_small() && self.omitted_when_small.contains(&word))
    }

    pub(crate) const fn labelled(mut self, label: &'static str) -> Self {
        self.label = Some(label);
        self
    }

    /// The format of the levels that the setting names, if it names levels.
    #[doc(hidden)]
    pub fn format(&self) -> Option<&'static LevelFormat> {
        self.format
    }

    /// The functions of the setting's format, if it chooses among numbered levels.
    pub(crate) fn numbered(&self) -> Option<&'static NumberedLevels> {
        self.format?.numbered
    }

    /// The setting's name on screen.
    #[doc(hidden)]
    pub fn label(&self) -> String {
        self.label.map_or_else(|| capitalised(&self.name.replace('-', " ")), Into::into)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Fraction(share) => share.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}
