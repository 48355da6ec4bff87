//! Measures and cuts text as a terminal lays it out: a character takes one or two columns, and a
//! combining accent takes none.

use std::iter;

use arrayvec::ArrayString;
use dot64_games::platform::with_accent;
use unicode_width::UnicodeWidthChar;

/// A character and its combining marks. Marks that do not fit are dropped.
pub(super) type Symbol = ArrayString<16>;

/// The columns that a text takes.
pub(super) fn width(text: &str) -> usize {
    text.chars().map(columns).sum()
}

/// Returns the longest start of `text` that fits in `max_cols` columns.
pub(super) fn start(text: &str, max_cols: usize) -> &str {
    let mut taken = 0;
    let overflows = |c| {
        taken += columns(c);
        taken > max_cols
    };
    &text[..text.find(overflows).unwrap_or(text.len())]
}

/// Returns the longest end of `text` that fits in `max_cols` columns.
pub(super) fn end(text: &str, max_cols: usize) -> &str {
    let mut left = width(text);
    text.trim_start_matches(|c| {
        let is_dropped = left > max_cols || columns(c) == 0;
        left -= columns(c);
        is_dropped
    })
}

/// Cuts `text`, or pads it with spaces, to exactly `cols` columns.
pub(super) fn fit(text: &str, cols: usize) -> String {
    let kept = start(text, cols);
    format!("{kept}{}", " ".repeat(cols - width(kept)))
}

/// Each symbol of a text, and the columns that it takes.
pub(super) fn symbols(text: &str) -> impl Iterator<Item = (Symbol, usize)> {
    let mut rest = text.chars().filter(|&c| !is_format(c)).skip_while(is_mark).peekable();
    iter::from_fn(move || {
        let mut base = rest.next().map(|c| if c.is_control() { '?' } else { c })?;
        // Some terminals, such as the Linux console, can draw an accent only as part of a
        // precomposed letter.
        while let Some(accented) = rest.peek().and_then(|&mark| with_accent(base, mark)) {
            base = accented;
            rest.next();
        }
        let mut symbol = Symbol::new();
        for c in iter::once(base).chain(iter::from_fn(|| rest.next_if(is_mark))) {
            symbol.try_push(c).ok();
        }
        Some((symbol, columns(base)))
    })
}

fn columns(c: char) -> usize {
    if is_format(c) { 0 } else { c.width().unwrap_or(1).min(2) }
}

fn is_mark(c: &char) -> bool {
    columns(*c) == 0
}

/// Whether a character would reorder the line, or change its neighbours' width on only some
/// terminals.
fn is_format(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200d}'..='\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_measured_and_cut_by_columns() {
        let name = "e\u{301}青组e\u{301}";
        assert_eq!(width(name), 6);
        assert_eq!(
            [1, 2, 3].map(|max_cols| start(name, max_cols)),
            ["e\u{301}", "e\u{301}", "e\u{301}青"]
        );
        assert_eq!(
            [2, 3, 5].map(|max_cols| end(name, max_cols)),
            ["e\u{301}", "组e\u{301}", &name[3..]]
        );
        assert_eq!([fit("青组", 3), fit("青组", 5)], ["青 ", "青组 "]);
    }

    #[test]
    fn marks_stay_with_their_letters_and_nothing_can_command_the_terminal() {
        let found: Vec<_> = symbols("\u{301}E\u{301}น้\u{202e}青\x1b")
            .map(|(symbol, cols)| format!("{symbol}{cols}"))
            .collect();
        assert_eq!(found, ["É1", "น้1", "青2", "?1"]);
    }
}
