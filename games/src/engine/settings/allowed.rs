//! The values that a setting allows: reading one, describing them, and stepping through them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use dot64_core::text::is_printable;

use super::setting::{Setting, SettingKind, TextRule, Value};
use super::source::number;
use crate::engine::limits::Limits;

/// What one setting allows on this machine, with the level files given so far.
///
/// It displays as a short description, such as `1-9` or `wrap|walls`.
#[derive(Debug)]
pub struct AllowedValues {
    /// The words and the level names that can be chosen. It is empty for a number.
    pub choices: Vec<String>,
    kind: SettingKind,
    text: Option<&'static TextRule>,
    has_numbered_levels: bool,
}

impl AllowedValues {
    pub(super) fn new(setting: &Setting, limits: Limits, level_names: Vec<String>) -> Self {
        let mut choices = level_names;
        choices.extend(setting.words.iter().map(ToString::to_string));
        choices.retain(|word| setting.offers(word, limits));
        let kind = match setting.kind {
            SettingKind::Number { min, max } if limits.is_small() => {
                SettingKind::Number { min, max: max.min(setting.max_when_small) }
            }
            kind => kind,
        };
        Self {
            choices,
            kind,
            text: setting.text,
            has_numbered_levels: setting.numbered().is_some(),
        }
    }

    /// Reads a value as a user typed it. Returns `None` if it is not allowed.
    pub(super) fn parse(&self, text: &str) -> Option<Value> {
        let word = |word: &str| Value::Word(word.to_string().into());
        match self.kind {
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
                let exact = self.choices.iter().find(|choice| *choice == text);
                let is_alike = |choice: &&String| choice.to_lowercase() == text.to_lowercase();
                exact.or_else(|| self.choices.iter().find(is_alike)).map(|choice| word(choice))
            }
        }
    }

    /// The value after `value`, or the one before it, for changing a setting with two buttons.
    pub(super) fn nudged(&self, value: &Value, up: bool) -> Value {
        let Self { choices, kind, .. } = self;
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
                // Typed text is not among the choices, and an arrow key must not erase it.
                now.map_or(value.clone(), |now| {
                    Value::Word(choices[(now + by) % choices.len()].clone().into())
                })
            }
        }
    }
}

/// The next round number up or down. The step grows with the number, so that a thousand is only a few
/// dozen presses away.
fn round_neighbour(number: usize, up: bool) -> usize {
    let from = if up { number } else { number.saturating_sub(1) };
    let stride = match from {
        0..20 => 1,
        20..100 => 5,
        _ => 10_usize.pow(from.ilog10()) / 2,
    };
    (from / stride + usize::from(up)) * stride
}

impl fmt::Display for AllowedValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.text) {
            (SettingKind::Number { min, max }, _) => write!(f, "{min}-{max}"),
            (SettingKind::Fraction, _) => f.write_str("0-1"),
            (_, Some(rule)) => f.write_str(rule.allowed),
            // A file may have hundreds of levels, so only its first and last are named.
            (_, None) if self.has_numbered_levels => {
                let is_built_in = |name: &str| name.parse::<usize>().is_ok();
                let files =
                    self.choices.chunk_by(|_, next| is_built_in(next) || next.contains(':'));
                files.enumerate().try_for_each(|(index, names)| {
                    f.write_str(if index == 0 { "" } else { "|" })?;
                    match names {
                        [first, .., last] if is_built_in(first) => write!(f, "{first}-{last}"),
                        [first, .., last] => write!(f, "{first} to {last}"),
                        only => f.write_str(&only.concat()),
                    }
                })
            }
            (_, None) => f.write_str(&self.choices.join("|")),
        }
    }
}
