//! Files as people save them: one decoder, and errors that give the path and the line.

use alloc::string::String;
use core::fmt::Display;

use dot64_core::Error;

/// Turns the bytes of a text file into plain text.
///
/// It reads UTF-8, UTF-16 in either order and Latin-1 (as Windows writes it), with or without a
/// byte-order mark. Every line end becomes `\n`, tabs and no-break spaces become spaces, and
/// invisible characters are dropped. Lines keep their numbers.
///
/// ```
/// assert_eq!(dot64_games::platform::decode(b"caf\xe9\tnoir\r\n"), "café noir\n");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    decode_keeping_tabs(bytes).replace('\t', " ")
}

pub(super) fn decode_keeping_tabs(bytes: &[u8]) -> String {
    let raw = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8_or_latin1(bytes),
    };
    raw.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .chars()
        .filter_map(|c| match c {
            '\r' | '\n' | '\u{2028}' | '\u{2029}' => Some('\n'),
            '\0' | '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
            _ if c.is_whitespace() && c != '\t' => Some(' '),
            _ => Some(c),
        })
        .collect()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Decides byte by byte, since a file edited on two machines may hold both.
fn utf8_or_latin1(bytes: &[u8]) -> String {
    const WINDOWS_80_TO_9F: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    let latin1 = |&byte: &u8| {
        let windows = byte.checked_sub(0x80).and_then(|n| WINDOWS_80_TO_9F.chars().nth(n.into()));
        windows.unwrap_or(byte.into())
    };
    bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(latin1)))
        .collect()
}

/// A finite number, with a decimal point or comma and either minus sign.
pub(crate) fn number(word: &str) -> Option<f64> {
    let plain = word.replace(',', ".").replace(['−', '–'], "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Such as `0.25`, `0,25` or `1/4`.
pub(crate) fn quotient(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    Some(number(above)? / number(below)?).filter(|quotient| quotient.is_finite())
}

/// Decoded text and where it came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub(crate) path: &'a str,
    pub(crate) text: &'a str,
}

impl<'a> Source<'a> {
    /// Every line as it is, numbered from 1.
    pub(crate) fn raw_lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        (1..).zip(self.text.lines())
    }

    /// The lines that hold something, trimmed, and cut at the `comment` mark if there is one.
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

    /// For what is missing when the file ends.
    pub(crate) fn error_at_end(self, message: impl Display) -> Error {
        self.error(self.lines(None).last().map_or(1, |(number, _)| number), message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::saved_forms;
    use alloc::string::ToString;
    use alloc::vec::Vec;

    #[test]
    fn every_saved_form_gives_the_same_words() {
        let clean = "élan vital\n# note\nlast line\n";
        for (form, bytes) in saved_forms(clean) {
            let text = decode(&bytes);
            let lines = Source { path: "", text: &text }.lines(Some('#'));
            let lines: Vec<_> = lines.map(|(_, line)| line).collect();
            assert_eq!(lines, ["élan vital", "last line"], "{form}");
        }
    }

    #[test]
    fn windows_punctuation_and_mixed_encodings_are_read() {
        assert_eq!(decode(b"l\x92\xc3\xa9t\xe9 \x80"), "l’été €");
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
