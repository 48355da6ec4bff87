//! The console's font: eight rows high, and each glyph as wide as it needs to be.
//!
//! Capitals take rows 0 to 6, digits 1 to 6, and small letters 2 to 6, with row 7 for their tails.
//! Digits, most capitals and most punctuation are embedded-graphics'. The sheets in this folder have
//! the rest, and whatever needs another width than those fonts' one. Accents are added by rule.

mod accented;
mod alike;
mod glyph;
mod sheet;
#[cfg(test)]
mod tests;

use accented::accented;
use alike::alike;
use embedded_graphics::mono_font::ascii::{FONT_4X6, FONT_5X8};
use embedded_graphics::mono_font::iso_8859_15::FONT_6X10;
pub(super) use glyph::{Column, Glyph};
use sheet::{Sheet, count};

use super::accents::split_accent;
use super::digits;

/// Stands for whatever the font lacks.
const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

const USUAL_SHEETS: &[&str] = &[
    include_str!("latin.txt"),
    include_str!("greek.txt"),
    include_str!("cyrillic.txt"),
    include_str!("signs.txt"),
];
const SMALL_SHEETS: &[&str] = &[include_str!("small.txt")];
static USUAL: Sheet<{ count(USUAL_SHEETS) }> = Sheet::read(USUAL_SHEETS);
static SMALL: Sheet<{ count(SMALL_SHEETS) }> = Sheet::read(SMALL_SHEETS);

/// The picture of any character.
pub(super) fn glyph(c: char) -> Glyph {
    known(c).or_else(|| USUAL.get(UNKNOWN)).unwrap_or(Glyph::blank(0))
}

pub(super) fn has_glyph(c: char) -> bool {
    known(c).is_some()
}

fn known(c: char) -> Option<Glyph> {
    USUAL.get(c).or_else(|| match c {
        // A space is as wide as a colon, so that a clock's digits stay in place when the colon
        // blinks.
        ' ' => Some(Glyph::blank(2)),
        '0'..='9' => Some(Glyph::from_font(&FONT_5X8, c, 0)),
        '!'..='~'
        | '¢'..='£'
        | '¥'
        | '§'
        | '©'..='¬'
        | '®'
        | '±'..='³'
        | '¶'
        | '·'
        | '¹'..='»'
        | '¿' => Some(Glyph::from_font(&FONT_6X10, c, -1).trimmed()),
        _ => alike(c).map_or_else(|| with_accent(c), known),
    })
}

fn with_accent(c: char) -> Option<Glyph> {
    let (bare, accent) = split_accent(c)?;
    let is_below = matches!(accent, '\u{323}'..='\u{331}');
    let body = match alike(bare).unwrap_or(bare) {
        'i' if !is_below => 'ı',
        'j' => 'ȷ',
        _ => bare,
    };
    Some(accented(bare, known(body)?, accent))
}

/// The glyph in the small font of five rows, for text that would not fit otherwise. That font has
/// no accented letters.
pub(super) fn small_glyph(c: char) -> Option<Glyph> {
    SMALL.get(c).or_else(|| match c {
        ' ' => Some(Glyph::blank(1)),
        '0'..='9' => {
            let mut columns = [0; digits::width(1)];
            digits::dots(&[c as u8]).for_each(|dot| columns[dot.col] |= 1 << (dot.row + 1));
            Some(Glyph::of(columns))
        }
        '!'..='~' => Some(Glyph::from_font(&FONT_4X6, c, 1).trimmed()),
        _ => None,
    })
}
