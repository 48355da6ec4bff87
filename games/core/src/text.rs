//! Makes a user's text safe to repeat in a message.

use alloc::format;
use alloc::string::String;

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
