//! Writes any text as one word, so that it fits on a line of a file and in the settings of a test.
//!
//! As in a web address, a character that would break the word becomes `%` and two hexadecimal
//! digits for each of its bytes. A shell and a Rust string both leave a `%` alone.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use dot64_core::text::is_printable;

/// In a name, `=` would begin the value, and `#` would begin a comment.
pub(super) fn escape_name(name: &str) -> Cow<'_, str> {
    escape(name, &['%', '=', '#'])
}

pub(super) fn escape_value(value: &str) -> Cow<'_, str> {
    escape(value, &['%'])
}

fn escape<'a>(text: &'a str, special: &[char]) -> Cow<'a, str> {
    let is_plain =
        |c: char| is_printable(c) && !c.is_whitespace() && c != '\u{feff}' && !special.contains(&c);
    if text.chars().all(is_plain) {
        return text.into();
    }
    let mut word = String::new();
    for c in text.chars() {
        if is_plain(c) {
            word.push(c);
        } else {
            c.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| _ = write!(word, "%{byte:02X}"));
        }
    }
    word.into()
}

/// A `%` that is not part of an escape, as in `50%`, stands for itself.
pub(super) fn unescape(word: &str) -> Cow<'_, str> {
    if !word.contains('%') {
        return word.into();
    }
    let (mut bytes, mut rest) = (Vec::new(), word.as_bytes());
    while let Some((&first, after)) = rest.split_first() {
        let digit = |index: usize| char::from(*after.get(index)?).to_digit(16);
        let (byte, length) = match (first, digit(0), digit(1)) {
            (b'%', Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    String::from_utf8(bytes).map_or(word.into(), Cow::Owned)
}

/// The length of the text that was escaped to give this word.
pub(super) fn unescaped_len(word: &str) -> usize {
    word.len() - 2 * word.bytes().filter(|&byte| byte == b'%').count()
}
