//! Reads users' text, and makes it safe to repeat in a message.

use alloc::format;
use alloc::string::String;

/// Turns the bytes of a text file into text: UTF-16 if it has that byte-order mark, and otherwise
/// UTF-8, where any byte that is not valid UTF-8 is Latin-1 as Windows writes it.
///
/// The encoding is never guessed from the content, because records are keyed by a hash of a level's
/// text. A detector takes a Latin-1 line of dashes for Japanese.
///
/// ```
/// assert_eq!(dot64_core::text::decode(b"l\x92\xc3\xa9t\xe9 \x80"), "l’été €");
/// assert_eq!(dot64_core::text::decode(b"\xff\xfe\x16\x04"), "Ж");
/// ```
#[cfg(feature = "decode")]
pub fn decode(bytes: &[u8]) -> String {
    use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
    match Encoding::for_bom(bytes) {
        // A line that was split off at its `\n` byte can end in half a UTF-16 unit.
        Some((utf16, _)) if utf16 != UTF_8 => utf16.decode(&bytes[..bytes.len() & !1]).0.into(),
        _ => bytes
            .utf8_chunks()
            .flat_map(|chunk| [chunk.valid().into(), WINDOWS_1252.decode(chunk.invalid()).0])
            .collect(),
    }
}

/// Removes the differences between editors. Every line end becomes `\n`, tabs and no-break spaces
/// become spaces, and invisible characters are dropped. Lines keep their numbers.
///
/// ```
/// assert_eq!(dot64_core::text::normalise("\u{feff}café\tnoir\r\n"), "café noir\n");
/// ```
pub fn normalise(text: &str) -> String {
    normalise_keeping_tabs(text).replace('\t', " ")
}

/// Like [`normalise`], for a format in which a tab is not just a space.
pub fn normalise_keeping_tabs(text: &str) -> String {
    // The zeros go first, since UTF-16 without a byte-order mark has one inside each `\r\n`.
    let text = text.replace('\0', "").replace("\r\r\n", "\n").replace("\r\n", "\n");
    let plain = |c: char| match c {
        '\r' | '\n' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// Replaces the characters that could command a terminal or reorder its text.
///
/// ```
/// assert_eq!(dot64_core::text::printable("Zoé\x1b[2J"), "Zoé\u{fffd}[2J");
/// ```
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_printable(c) { c } else { char::REPLACEMENT_CHARACTER }).collect()
}

/// Whether [`printable`] keeps this character.
pub fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's word as an error message shows it: in quotes, and cut if it is very long.
pub fn quoted(word: &str) -> String {
    const MAX_CHARS: usize = 40;
    match word.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("'{}...'", &word[..end]),
        None => format!("'{word}'"),
    }
}
