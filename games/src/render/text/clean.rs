//! Prepares any text for the font, so that each character is drawn as one glyph.

use alloc::string::String;

use super::accents::{ACCENTS, with_accent};
use super::numbers::push_number;
use super::plain::as_typed;

/// Cleaning makes a text at most this many times as long, in bytes.
pub(super) const MAX_GROWTH: usize = 2;
const JOINER: char = '\u{200d}';

/// Appends `text` to `to`. It joins accents to their letters, writes out numbers, drops invisible
/// characters, and keeps only the first emoji of a sequence that makes one picture.
pub(super) fn push_clean(to: &mut String, text: &str) {
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        if is_half_a_flag(c) {
            rest.next_if(|&next| is_half_a_flag(next));
            to.push(c);
        } else if push_number(to, c, &mut rest) {
            continue;
        } else if ACCENTS.contains(&c) && to.ends_with(char::is_numeric) {
            // A bar or a dot over a digit marks a recurring decimal. Dropping it would change the
            // number, so it is kept and drawn as a box.
            to.push(c);
        } else if c == JOINER && to.ends_with(is_emoji) {
            rest.next_if(|&next| is_emoji(next));
        } else if ACCENTS.contains(&c) {
            let last = to.pop();
            to.extend(last.and_then(|last| with_accent(last, c)).or(last));
        } else if is_skin_tone(c) && to.ends_with(is_emoji) || is_invisible(c) {
            continue;
        } else if let Some(letters) = expanded(c) {
            to.push_str(letters);
        } else {
            to.push(as_typed(c));
        }
    }
}

fn is_half_a_flag(c: char) -> bool {
    matches!(c, '\u{1f1e6}'..='\u{1f1ff}')
}

fn is_skin_tone(c: char) -> bool {
    matches!(c, '\u{1f3fb}'..='\u{1f3ff}')
}

/// Whether it is in the blocks of symbols where emoji are.
fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

fn is_invisible(c: char) -> bool {
    match c {
        // Soft hyphens, joiners, fillers, and marks of direction and of byte order.
        '\u{ad}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' => true,
        '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}' => true,
        '\u{115f}' | '\u{3164}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' => true,
        // Variation selectors, and the tags of a region's flag.
        '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}' => true,
        // Rarer accents, and what encloses a character, such as a keycap.
        '\u{483}'..='\u{489}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' => true,
        '\u{20d0}'..='\u{20ff}' | '\u{fe20}'..='\u{fe2f}' => true,
        // The later parts of a Korean or a Japanese syllable.
        '\u{1160}'..='\u{11ff}' | '\u{3099}'..='\u{309a}' => true,
        _ => c.is_control() && !c.is_whitespace(),
    }
}

fn expanded(c: char) -> Option<&'static str> {
    Some(match c {
        '…' => "...",
        '‼' => "!!",
        '⁉' => "!?",
        '℃' => "°C",
        '℉' => "°F",
        '№' => "No",
        '™' => "TM",
        'Ĳ' => "IJ",
        'ĳ' => "ij",
        'Ŀ' => "L·",
        'ŀ' => "l·",
        'ŉ' => "'n",
        'Ǆ' => "DŽ",
        'ǅ' => "Dž",
        'ǆ' => "dž",
        'Ǉ' => "LJ",
        'ǈ' => "Lj",
        'ǉ' => "lj",
        'Ǌ' => "NJ",
        'ǋ' => "Nj",
        'ǌ' => "nj",
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        _ => return None,
    })
}
