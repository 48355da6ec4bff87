//! Words: making them safe to show, and fitting them on a panel.

mod accents;
mod clean;
pub(crate) mod digits;
mod font;
mod marquee;
mod numbers;
mod plain;
pub(crate) mod spelling;
mod strip;
#[cfg(test)]
mod tests;

use alloc::string::String;
use core::fmt::{Display, Write};

use arrayvec::ArrayString;

pub(crate) use accents::counterpart;
pub use accents::with_accent;
pub(crate) use dot64_core::text::{is_printable, printable, quoted};
pub use marquee::Marquee;
pub use plain::plain;
pub(crate) use strip::{draw_letter, letter};

/// A few words for the matrix, made without allocating.
pub(crate) type Caption = ArrayString<64>;

/// Whatever does not fit is left off.
pub(crate) fn caption(words: impl Display) -> Caption {
    let mut caption = Caption::new();
    write!(caption, "{words}").ok();
    caption
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
