//! A setting, declared once. The menu, `--set`, `list`, help and errors all come from this.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::format::LevelFormat;
use super::parameters::Parameter;
use super::source::Source;
use crate::engine::limits::Limits;
use crate::render::text::capitalised;

/// Something that a player can change about a game.
#[derive(Debug)]
pub struct Setting {
    /// As in `--set NAME=VALUE`.
    pub name: &'static str,
    /// One sentence on what it does.
    pub help: &'static str,
    /// What it takes.
    #[doc(hidden)]
    pub kind: SettingKind,
    /// Its value until it is changed.
    #[doc(hidden)]
    pub default: Value,
    /// Its name on screen, where `name` would not be plain.
    label: Option<&'static str>,
    /// The words it takes; for text, the ones to offer; for a level, those that name no file.
    pub(crate) words: &'static [&'static str],
    pub(crate) format: Option<&'static LevelFormat>,
    /// Finds those that a level declares.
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
        /// The lowest allowed.
        min: usize,
        /// The highest allowed.
        max: usize,
    },
    /// A number from 0 to 1.
    Fraction,
    /// One of [`crate::platform::Settings::choices`].
    Choice,
    /// Typed text.
    Text,
}

/// The value of a [`Setting`].
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Of [`SettingKind::Number`].
    Number(usize),
    /// Of [`SettingKind::Fraction`].
    Fraction(f64),
    /// Of [`SettingKind::Choice`] and [`SettingKind::Text`].
    Word(Cow<'static, str>),
}

/// What a text setting accepts, besides its own words.
#[derive(Debug)]
pub(crate) struct TextRule {
    /// Completes "it takes ...".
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

    /// A whole number. `help` is one sentence on what it does.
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

    /// One of some words.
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

    /// Typed text, or one of `words`, of which the first is the default.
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

    /// A built-in level, a level of a user's file, or one of `words`, such as "random" or "none".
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

    /// Its levels may declare parameters. For one setting of a game at most.
    pub(crate) const fn with_parameters(mut self, find: fn(Source<'_>) -> Vec<Parameter>) -> Self {
        self.parameters = Some(find);
        self
    }

    /// Has no bearing on difficulty, so records are not kept apart by it.
    pub(crate) const fn cosmetic(mut self) -> Self {
        self.affects_records = false;
        self
    }

    /// A microcontroller has no room for more.
    pub(crate) const fn small_up_to(mut self, max: usize) -> Self {
        self.max_when_small = max;
        self
    }

    /// A microcontroller has no room for these.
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

    /// The kind of file whose levels it names, if it names levels.
    #[doc(hidden)]
    pub fn format(&self) -> Option<&'static LevelFormat> {
        self.format
    }

    /// Its name on screen.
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
