//! Text on a panel: the font, scrolling, and preparing any Unicode text to be drawn.

mod accents;
mod clean;
mod columns;
pub(crate) mod digits;
mod font;
mod marquee;
mod numbers;
mod plain;
pub(crate) mod spelling;
#[cfg(test)]
mod tests;
mod writing;

use alloc::string::String;
use core::fmt::{Display, Write};

pub(crate) use accents::counterpart;
pub use accents::with_accent;
use arrayvec::ArrayString;
pub(crate) use columns::{draw_letter, letter};
pub(crate) use dot64_core::text::{is_printable, printable, quoted};
pub use marquee::Marquee;
pub use plain::plain;

/// A short text for the panel. It has a fixed capacity, so that a game can make one without
/// allocating.
pub(crate) type Caption = ArrayString<64>;

/// Formats a caption. Any part that does not fit is left out.
pub(crate) fn caption(words: impl Display) -> Caption {
    let mut caption = Caption::new();
    write!(caption, "{words}").ok();
    caption
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
