//! Parses the words of dot64's own picture format, which files, arguments and streams share.

use embedded_graphics::pixelcolor::Rgb888;

/// This invisible character comes along when a picture is copied from the start of a file.
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';
pub(crate) const COLOUR_DIGITS: usize = 6;

/// Parses `rrggbb` or `#rrggbb`.
pub(crate) fn colour(word: &str) -> Option<Rgb888> {
    let digits = word.strip_prefix('#').unwrap_or(word);
    let is_colour = digits.len() == COLOUR_DIGITS && levels(digits).is_some();
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok().filter(|_| is_colour)?.to_be_bytes();
    Some(Rgb888::new(r, g, b))
}

/// Yields a level for each hex digit, or returns `None` if the word has any other character.
pub(crate) fn levels(word: &str) -> Option<impl Iterator<Item = u8>> {
    let levels = word.chars().filter_map(|c| c.to_digit(16)).map(|level| level as u8);
    word.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(levels)
}
