//! Draws an accent on a letter.

use super::glyph::{Column, Glyph};

/// The two top rows, which lower-case letters leave free for an accent.
const ABOVE: Column = 0b11;
const SECOND_ROW: Column = 0b10;
const BOTTOM_ROW: usize = 7;

/// Adds an accent to the glyph of the letter `bare`. A second accent above the letter is left off,
/// and so is an accent that has no picture.
pub(super) fn accented(bare: char, letter: Glyph, accent: char) -> Glyph {
    let width = letter.columns().len();
    let is_greek_capital = matches!(bare, 'Α'..='Ω');
    match accent {
        '\u{301}' if is_greek_capital && width < 7 => {
            Glyph::of([ABOVE, 0].iter().chain(letter.columns()).copied())
        }
        '\u{323}' => letter.overlaid(picture(BOTTOM_ROW, &["#"])),
        '\u{326}' => letter.overlaid(picture(BOTTOM_ROW, &[if width > 4 { "#.." } else { "#" }])),
        '\u{327}' => letter.overlaid(picture(BOTTOM_ROW, &[if width > 3 { "##." } else { "#." }])),
        '\u{328}' => with_hook(letter),
        _ => {
            let Some(pictures) = above(accent) else { return letter };
            let mark = picture(0, &pictures[usize::from(width.is_multiple_of(2) && width > 2)]);
            mark.overlaid(match letter.touches(ABOVE) {
                true if super::split_accent(bare).is_some() => return letter,
                true => lowered(letter),
                false if mark.touches(SECOND_ROW) => shortened(letter),
                false => letter,
            })
        }
    }
}

/// The two rows of an accent that goes above: first for a letter of odd width, and then for one of
/// even width.
fn above(accent: char) -> Option<[[&'static str; 2]; 2]> {
    Some(match accent {
        '\u{300}' => [["#..", ".#."], ["#...", ".#.."]],
        '\u{301}' => [["..#", ".#."], ["...#", "..#."]],
        '\u{302}' => [[".#.", "#.#"], [".##.", "#..#"]],
        '\u{303}' | '\u{342}' => [[".##.#", "#..#."], [".#.#", "#.#."]],
        '\u{304}' => [["###", "..."], ["####", "...."]],
        '\u{306}' => [["#...#", ".###."], ["#..#", ".##."]],
        '\u{307}' => [[".#.", "..."], ["..#.", "...."]],
        '\u{308}' => [["#.#", "..."], ["#..#", "...."]],
        '\u{30b}' => [["..#.#", ".#.#."], [".#.#", ".#.#"]],
        '\u{30c}' => [["#.#", ".#."], [".#.#", "..#."]],
        _ => return None,
    })
}

/// Squeezes a tall letter into five rows to make room for an accent, by dropping its second and
/// sixth rows.
fn lowered(letter: Glyph) -> Glyph {
    let lower = |column: &Column| {
        ((column & 0b1) << 2) | ((column & 0b1_1100) << 1) | (column & 0b1100_0000)
    };
    Glyph::of(letter.columns().iter().map(lower))
}

/// Makes a lower-case letter one row shorter, so that it does not touch its accent. That is
/// possible only if two neighbouring rows are equal.
fn shortened(letter: Glyph) -> Glyph {
    let columns = letter.columns().iter();
    let is_spare =
        |row: &u8| columns.clone().all(|column| (column >> row) & 1 == (column >> (row + 1)) & 1);
    let Some(spare) = (2..6).find(is_spare) else { return letter };
    let upper: Column = (1 << spare) - 1;
    Glyph::of(columns.map(|column| ((column & upper) << 1) | (column & (!upper << 1))))
}

/// Adds an ogonek, which starts under the last column and turns right.
fn with_hook(letter: Glyph) -> Glyph {
    let Some((last, others)) = letter.columns().split_last() else { return letter };
    Glyph::of(others.iter().copied().chain([last | (1 << BOTTOM_ROW), 1 << BOTTOM_ROW]))
}

fn picture(top: usize, rows: &[&str]) -> Glyph {
    let mut glyph = Glyph::blank(0);
    for (row, signs) in (top..).zip(rows) {
        glyph.draw_row(row, signs.as_bytes());
    }
    glyph
}
