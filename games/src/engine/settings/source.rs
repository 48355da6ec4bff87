//! The text of a level file, split into numbered lines, and errors that name the path and the line.

use core::fmt::Display;

use dot64_core::Error;

/// Reads a finite number. It may have a decimal point or a comma, and a hyphen or a typeset minus
/// sign.
pub(crate) fn number(word: &str) -> Option<f64> {
    let plain = word.replace(',', ".").replace(['−', '–'], "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads a number or a fraction, such as `0.25`, `0,25` or `1/4`.
pub(crate) fn quotient(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    Some(number(above)? / number(below)?).filter(|quotient| quotient.is_finite())
}

/// The normalised text of a file, and its path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub(crate) path: &'a str,
    pub(crate) text: &'a str,
}

/// The level that a setting names, whether it is built in or comes from a user's file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChosenLevel<'a> {
    pub(crate) name: &'a str,
    pub(crate) source: Source<'a>,
    /// Which of the file's levels it is, counted from 0.
    pub(crate) index: usize,
    pub(crate) is_built_in: bool,
}

impl<'a> Source<'a> {
    /// Every line as it is, numbered from 1.
    pub(crate) fn raw_lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        (1..).zip(self.text.lines())
    }

    /// The lines that are not blank, with their numbers. Each is cut at the `comment` character,
    /// and trimmed.
    pub(crate) fn lines(
        self,
        comment: Option<char>,
    ) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.raw_lines().filter_map(move |(number, line)| {
            let line = line.split(|c| Some(c) == comment).next()?.trim();
            (!line.is_empty()).then_some((number, line))
        })
    }

    pub(crate) fn error(self, line: usize, message: impl Display) -> Error {
        Error::new(format_args!("{}:{line}: {message}", self.path))
    }

    /// An error at the last line that is not blank, for something that the file lacks.
    pub(crate) fn error_at_end(self, message: impl Display) -> Error {
        self.error(self.lines(None).last().map_or(1, |(number, _)| number), message)
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;
    use alloc::vec::Vec;

    use dot64_core::text::{decode, normalise};

    use super::*;
    use crate::testing::saved_forms;

    #[test]
    fn every_saved_form_gives_the_same_words() {
        let clean = "élan vital\n# note\nlast line\n";
        for (form, bytes) in saved_forms(clean) {
            let text = normalise(&decode(&bytes));
            let lines = Source { path: "", text: &text }.lines(Some('#'));
            let lines: Vec<_> = lines.map(|(_, line)| line).collect();
            assert_eq!(lines, ["élan vital", "last line"], "{form}");
        }
    }

    #[test]
    fn errors_give_path_and_line_without_control_codes() {
        let source = Source { path: "a\x1b.txt", text: "one\n\nthree\n\n" };
        assert_eq!(source.error_at_end("too short").to_string(), "a\u{fffd}.txt:3: too short");
    }

    #[test]
    fn numbers_take_a_comma_but_not_infinity() {
        assert_eq!(number("−0,25"), Some(-0.25));
        assert_eq!([number("inf"), number("NaN"), number("1e999"), number("")], [None; 4]);
    }
}
