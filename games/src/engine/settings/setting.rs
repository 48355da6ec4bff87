//! A setting, declared once. The menu, `--set`, `list`, help and errors all come from this.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::{LevelFormat, Parameter};
use crate::engine::Limits;
use crate::engine::settings::source::{Source, number};
use crate::render::text::{capitalised, is_printable, quoted};

/// Something that a player can change about a game.
#[derive(Debug)]
pub struct Setting {
    /// As in `--set NAME=VALUE`.
    pub name: &'static str,
    /// One sentence on what it does.
    pub help: &'static str,
    /// What it takes.
    pub kind: SettingKind,
    /// Its value until it is changed.
    pub default: Value,
    /// Its name on screen, where `name` would not be plain.
    label: Option<&'static str>,
    /// The words it takes; for text, the ones to offer; for a level, those that name no file.
    pub(crate) words: &'static [&'static str],
    pub(crate) format: Option<&'static LevelFormat>,
    /// Finds those that a level declares.
    pub(super) parameters: Option<fn(Source<'_>) -> Vec<Parameter>>,
    text: Option<&'static TextRule>,
    pub(crate) affects_records: bool,
    /// The highest number, and the words that are left out, where memory is small.
    small: (usize, &'static [&'static str]),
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

/// What a setting takes on this machine, with the files given so far.
pub(super) struct Offer {
    pub(super) kind: SettingKind,
    pub(super) choices: Vec<String>,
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
            small: (usize::MAX, &[]),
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
    pub(crate) const fn small_up_to(mut self, most: usize) -> Self {
        self.small.0 = most;
        self
    }

    /// A microcontroller has no room for these.
    pub(crate) const fn small_without(mut self, words: &'static [&'static str]) -> Self {
        self.small.1 = words;
        self
    }

    pub(super) fn kind_within(&self, limits: Limits) -> SettingKind {
        match self.kind {
            SettingKind::Number { min, max } if limits.is_small() => {
                SettingKind::Number { min, max: max.min(self.small.0) }
            }
            kind => kind,
        }
    }

    pub(crate) fn offers(&self, word: &str, limits: Limits) -> bool {
        !(limits.is_small() && self.small.1.contains(&word))
    }

    pub(crate) const fn labelled(mut self, label: &'static str) -> Self {
        self.label = Some(label);
        self
    }

    /// The kind of file whose levels it names, if it names levels.
    pub fn format(&self) -> Option<&'static LevelFormat> {
        self.format
    }

    /// Its name on screen.
    pub fn label(&self) -> String {
        self.label.map_or_else(|| capitalised(&self.name.replace('-', " ")), Into::into)
    }

    pub(super) fn parse(&self, text: &str, Offer { kind, choices }: &Offer) -> Option<Value> {
        let word = |word: &str| Value::Word(word.to_string().into());
        let exact = choices.iter().find(|choice| *choice == text);
        let like = || choices.iter().find(|choice| choice.to_lowercase() == text.to_lowercase());
        match *kind {
            SettingKind::Number { min, max } => {
                text.parse().ok().filter(|number| (min..=max).contains(number)).map(Value::Number)
            }
            SettingKind::Fraction => number(text)
                .filter(|share| (0.0..=1.0).contains(share))
                .map(|share| Value::Fraction(share.abs())),
            SettingKind::Text if text.chars().all(is_printable) && (self.text?.accepts)(text) => {
                Some(word(text))
            }
            SettingKind::Text | SettingKind::Choice => {
                exact.or_else(like).map(|choice| word(choice))
            }
        }
    }

    pub(super) fn allowed(&self, Offer { kind, choices }: &Offer) -> String {
        match (kind, self.text) {
            (SettingKind::Number { min, max }, _) => format!("{min}-{max}"),
            (SettingKind::Fraction, _) => "0-1".into(),
            (_, Some(rule)) => rule.allowed.into(),
            (_, None) => choices.join("|"),
        }
    }

    pub(super) fn refusal(&self, text: &str, offer: &Offer) -> String {
        format!("{} cannot be {}; it takes {}", self.name, quoted(text), self.allowed(offer))
    }

    /// The value after or before `value`, for changing it with two buttons.
    pub(super) fn nudged(&self, value: &Value, up: bool, Offer { kind, choices }: &Offer) -> Value {
        match (*kind, value) {
            (SettingKind::Number { min, max }, &Value::Number(number)) => {
                Value::Number(round_neighbour(number, up).clamp(min, max))
            }
            (_, &Value::Fraction(share)) => {
                let twentieths = (share * 20.0 + 0.5) as i32 + if up { 1 } else { -1 };
                Value::Fraction(f64::from(twentieths.clamp(0, 20)) / 20.0)
            }
            _ => {
                let now = choices.iter().position(|choice| *choice == value.to_string());
                let by = if up { 1 } else { choices.len() - 1 };
                // What was typed is among no choices, and an arrow must not erase it.
                now.map_or(value.clone(), |now| {
                    Value::Word(choices[(now + by) % choices.len()].clone().into())
                })
            }
        }
    }
}

/// The next round number, in strides that grow so that a thousand is a few dozen presses away.
fn round_neighbour(number: usize, up: bool) -> usize {
    let from = if up { number } else { number.saturating_sub(1) };
    let stride = match from {
        0..20 => 1,
        20..100 => 5,
        _ => 10_usize.pow(from.ilog10()) / 2,
    };
    (from / stride + usize::from(up)) * stride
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
