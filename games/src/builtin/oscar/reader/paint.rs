//! Reads a COLOUR, which is hex digits, a colour's name, or the file name of an icon.

use dot64_core::Error;

use super::words::Words;
use crate::builtin::oscar::program::Paint;
use crate::render::colour::{read_colour, suggestion};
use crate::render::text::is_printable;

pub(super) fn read(words: &mut Words<'_>) -> Result<Paint, Error> {
    let word = words.word("a colour such as F80 (without #, which starts a comment)")?;
    if let Ok(colour) = read_colour(word) {
        return Ok(Paint::Colour(colour));
    }
    if is_file_name(word) {
        return Ok(Paint::Icon(word.into()));
    }
    let usual = "write 3 or 6 hex digits, a name such as red, or a file such as tree.png";
    let advice = suggestion(word).unwrap_or_else(|| usual.into());
    Err(words.word_error(format_args!("is not a colour; {advice}")))
}

fn is_file_name(word: &str) -> bool {
    let is_extension = |text: &str| !text.is_empty() && text.chars().all(char::is_alphabetic);
    word.chars().all(is_printable)
        && word.rsplit_once('.').is_some_and(|(stem, end)| !stem.is_empty() && is_extension(end))
}
