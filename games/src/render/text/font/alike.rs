//! Characters that have no glyph of their own, and borrow that of a similar character.

use crate::render::text::accents::counterpart;

/// Pairs of strings. Each character of the first is drawn as the character at the same index in the
/// second.
const LETTERS: &[(&str, &str)] = &[
    // Greek, Cyrillic and Latin share many shapes.
    ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧνο", "ABEZHIKMNOPTYXvo"),
    ("АВГЕЅІЈКМНОПРСТФХаеѕіјкорсћух", "ABΓESIJKMHOΠPCTΦXaesijκopcħyx"),
    ("ÐµĸſӘәҺһ∆∑", "ĐμκsƏəHhΔΣ"),
    ("ℂℊℋℌℍℎℐℑℒℓℕℙℚℛℜℝℤℨℬℭℯℰℱℳℴℹ", "CgHHHhIILlNPQRRRZZBCeEFMoi"),
    ("ʼʻʹ΄‛‟⁄∕∙⋅➕➖❗❕❓❔", "'''''\"//··+-!!??"),
    // Unicode defines these as equivalent to other characters.
    ("\u{37e}\u{387}\u{2126}\u{212a}\u{212b}", ";·ΩKÅ"),
    ("\u{1f71}\u{1f73}\u{1f75}\u{1f77}\u{1f79}\u{1f7b}\u{1f7d}\u{1fbb}", "άέήίόύώΆ"),
    ("\u{1fbe}\u{1fc9}\u{1fcb}\u{1fd3}\u{1fdb}\u{1fe3}\u{1feb}\u{1ff9}\u{1ffb}", "ιΈΉΐΊΰΎΌΏ"),
];

/// A sign, and the signs and emoji that are drawn as it is.
const SIGNS: &[(char, &str)] = &[
    ('←', "⬅⇐⇦👈"),
    ('↑', "⬆⇑⇧👆"),
    ('→', "➡⇒⇨➔➜👉"),
    ('↓', "⬇⇓⇩👇"),
    ('▲', "△🔺🔼"),
    ('▼', "▽🔻🔽"),
    ('◀', "◁◄"),
    ('▶', "▷►"),
    ('♥', "❤❣💓💕💖💗💙💚💛💜🖤🤎🧡🩵🩶🩷"),
    ('♡', "🤍"),
    ('★', "☆⭐🌟"),
    ('♪', "♩♫♬🎵🎶"),
    ('✓', "✔☑✅"),
    ('✗', "✘✕✖❌❎"),
    ('•', "●◦"),
    ('☺', "☻🙂😊"),
    ('😀', "😁😂😃😄😆🤣"),
    ('😐', "😑"),
    ('☹', "🙁😞😟😢😭"),
    ('😮', "😯😲"),
    ('☀', "☼🌞"),
    ('☾', "🌙🌜"),
    ('⛅', "🌤🌥"),
    ('🌧', "🌦"),
    ('☂', "☔"),
    ('❄', "❅❆🌨"),
    ('⚡', "⛈🌩"),
];

pub(super) fn alike(c: char) -> Option<char> {
    let listed = || LETTERS.iter().find_map(|(from, to)| counterpart(c, from, to));
    let sign = || SIGNS.iter().find(|(_, others)| others.contains(c)).map(|&(sign, _)| sign);
    unstyled(c).or_else(listed).or_else(sign)
}

/// A full-width, circled, squared, bold or italic character in its usual form.
fn unstyled(c: char) -> Option<char> {
    // Each style of a range has the same characters in the same order.
    let of = |alphabet: &str, first: char| {
        alphabet.chars().nth((c as usize - first as usize) % alphabet.chars().count())
    };
    const LATIN: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const GREEK: &str = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΘΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂εθκφρπ";
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        'Ⓐ'..='ⓩ' => of(LATIN, 'Ⓐ'),
        '\u{1d400}'..='\u{1d6a3}' => of(LATIN, '\u{1d400}'),
        '\u{1d6a8}'..='\u{1d7c9}' => of(GREEK, '\u{1d6a8}'),
        '\u{1d7ce}'..='\u{1d7ff}' => of("0123456789", '\u{1d7ce}'),
        '\u{1f130}'..='\u{1f149}' => of(LATIN, '\u{1f130}'),
        '\u{1f150}'..='\u{1f169}' => of(LATIN, '\u{1f150}'),
        '\u{1f170}'..='\u{1f189}' => of(LATIN, '\u{1f170}'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::text::font::known;

    #[test]
    fn every_listed_character_is_drawn_as_its_counterpart() {
        for (from, to) in LETTERS {
            assert_eq!(from.chars().count(), to.chars().count(), "{from}");
        }
        let letters = LETTERS.iter().flat_map(|(from, to)| from.chars().zip(to.chars()));
        let signs = SIGNS.iter().flat_map(|&(to, from)| from.chars().map(move |from| (from, to)));
        for (from, to) in letters.chain(signs) {
            assert!(known(to).is_some() && known(from) == known(to), "{from} {to}");
        }
    }
}
