//! Numbers in forms that the font lacks, written out so that they keep their value.
//!
//! Drawing each character as the nearest one would turn 1½ into 11/2, and 10⁶ into 106.

use alloc::string::String;
use core::fmt::Write;
use core::iter::Peekable;
use core::str::Chars;

use super::accents::counterpart;

const BASELINE: &str = "0123456789+-=()";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎";

/// Each fraction that is one character, its numerator and its denominator.
#[rustfmt::skip]
const FRACTIONS: [(char, u8, u8); 19] = [
    ('½', 1, 2), ('↉', 0, 3), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4), ('⅕', 1, 5),
    ('⅖', 2, 5), ('⅗', 3, 5), ('⅘', 4, 5), ('⅙', 1, 6), ('⅚', 5, 6), ('⅐', 1, 7), ('⅛', 1, 8),
    ('⅜', 3, 8), ('⅝', 5, 8), ('⅞', 7, 8), ('⅑', 1, 9), ('⅒', 1, 10),
];

/// Each run of numbers in circles or brackets: its first and last characters, and the first's value.
const ENCLOSED: [(char, char, u32); 7] = [
    ('⓪', '⓪', 0),
    ('①', '⑳', 1),
    ('⑴', '⒇', 1),
    ('⓵', '⓾', 1),
    ('❶', '❿', 1),
    ('➀', '➉', 1),
    ('➊', '➓', 1),
];

/// The zero of each script that has decimal digits. The other nine follow it.
const ZEROS: [u32; 37] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6,
    0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90, 0x1b50,
    0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10,
    0x1fbf0,
];

/// If `c` starts a number in a form that the font lacks, writes that number out in plain
/// characters, consumes the rest of it from `rest`, and returns true. Otherwise it writes nothing.
pub(super) fn push_number(to: &mut String, c: char, rest: &mut Peekable<Chars<'_>>) -> bool {
    if c.is_ascii() {
        return false;
    }
    let follows_digit = to.ends_with(char::is_numeric);
    let precedes_digit = rest.peek().is_some_and(|next| next.is_numeric());
    if let Some(plain) = plain_sign(c, follows_digit && precedes_digit) {
        to.push(plain);
        return true;
    } else if let Some(value) = enclosed(c) {
        write!(to, "({value})").ok();
        return true;
    } else if let Some((_, above, below)) = FRACTIONS.iter().find(|fraction| fraction.0 == c) {
        write!(to, "{}{above}/{below}", if follows_digit { " " } else { "" }).ok();
    } else if RAISED.contains(c) {
        push_raised(to, c, rest);
    } else if LOWERED.contains(c) {
        // After a letter, as in CO₂, the plain digit is how people type it.
        to.extend(follows_digit.then_some('_'));
        push_run(to, c, rest, LOWERED);
    } else {
        return false;
    }
    if rest.peek().is_some_and(|&next| next.is_numeric() && !is_off_the_line(next)) {
        to.push(' ');
    }
    true
}

fn is_off_the_line(c: char) -> bool {
    RAISED.contains(c) || LOWERED.contains(c)
}

/// Writes out an exponent, or the numerator of a fraction such as ¹⁄₃₂.
fn push_raised(to: &mut String, first: char, rest: &mut Peekable<Chars<'_>>) {
    let follows_digit = to.ends_with(char::is_numeric);
    let mut after = rest.clone().skip_while(|&c| RAISED.contains(c));
    let is_numerator = matches!(after.next(), Some('⁄' | '∕' | '/'))
        && after.next().is_some_and(|c| LOWERED.contains(c));
    let is_alone = rest.peek().is_none_or(|&next| !RAISED.contains(next));
    if is_numerator {
        to.extend(follows_digit.then_some(' '));
    } else if is_alone && to.ends_with(char::is_alphabetic) && matches!(first, '²' | '³') {
        // The font has these two raised, for units such as m².
        return to.push(first);
    } else {
        to.push('^');
    }
    push_run(to, first, rest, RAISED);
}

/// Writes `first`, and the characters of the same `style` that follow it, as ordinary digits and
/// signs.
fn push_run(to: &mut String, first: char, rest: &mut Peekable<Chars<'_>>, style: &str) {
    let others = core::iter::from_fn(|| rest.next_if(|&next| style.contains(next)));
    to.extend([first].into_iter().chain(others).filter_map(|c| counterpart(c, style, BASELINE)));
}

/// The ASCII digit or sign that means the same.
fn plain_sign(c: char, is_between_digits: bool) -> Option<char> {
    let digit = |zero: &u32| char::from_digit(u32::from(c).checked_sub(*zero)?, 10);
    match c {
        '˗' | '⁃' | '⁒' | '﹘' | '﹣' => Some('-'),
        '﹢' => Some('+'),
        // The Arabic percent sign, decimal point and thousands separator.
        '\u{66a}' => Some('%'),
        '\u{66b}' => Some('.'),
        '\u{66c}' => Some(','),
        // A low quotation mark looks like a comma, and is typed for one.
        '‚' if is_between_digits => Some(','),
        // The invisible times, comma and plus of typeset mathematics.
        '\u{2062}' if is_between_digits => Some('×'),
        '\u{2063}' | '\u{2064}' if is_between_digits => Some(' '),
        _ => ZEROS.iter().find_map(digit),
    }
}

fn enclosed(c: char) -> Option<u32> {
    let &(first, _, value) =
        ENCLOSED.iter().find(|(first, last, _)| (first..=last).contains(&&c))?;
    Some(value + u32::from(c) - u32::from(first))
}
