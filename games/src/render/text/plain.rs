//! Simplifies text for embedded-graphics' ISO 8859-15 fonts.

use alloc::string::String;

use super::accents::{ACCENTS, with_accent};

/// Replaces curly quotes, dashes and combining accents, which those fonts would draw as `?`.
///
/// ```
/// assert_eq!(dot64_games::platform::plain("l’e\u{301}té…"), "l'été...");
/// ```
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '…' => plain.push_str("..."),
            _ if ACCENTS.contains(&c) => {
                let is_western = |letter: &char| matches!(letter, 'À'..='ÿ' | 'Ÿ');
                let last = plain.pop();
                plain
                    .extend(last.and_then(|last| with_accent(last, c)).filter(is_western).or(last));
            }
            _ => plain.push(as_typed(c)),
        }
    }
    plain
}

/// Replaces a typeset quote, dash or space by its ASCII form. Any other character is unchanged.
pub(super) fn as_typed(c: char) -> char {
    match c {
        '‘' | '’' | '‚' | '′' | '´' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '‐'..='―' | '−' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
