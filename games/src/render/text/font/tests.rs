use alloc::string::String;
use alloc::vec::Vec;

use super::*;

/// Small letters. The tests add their capitals.
const ALPHABETS: [&str; 3] = [
    "abcdefghijklmnopqrstuvwxyzàáâãäåāăąæçćĉċčďđèéêëēėęěəĝğġģǥǧĥħìíîïīįĵķǩĺļľłñńņňŋ\
     òóôõöōőøœŕřśŝşșšţțťŧþùúûüūŭůűųẁẃŵẅỳýŷÿźżžʒǯ",
    "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋ",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґђѓєѕіїјљњћќѐѝўџ",
];
/// What each has besides: letters without a capital of their own.
const EXTRAS: [&str; 3] = ["ðıİßẞ", "ςΐΰ", ""];

fn assert_distinct(characters: impl Iterator<Item = char>, glyph: fn(char) -> Option<Glyph>) {
    let glyphs: Vec<_> = characters.map(|c| (c, glyph(c))).collect();
    for (index, (c, glyph)) in glyphs.iter().enumerate() {
        assert!(glyph.is_some(), "{c} is missing");
        assert_eq!(glyphs[..index].iter().find(|other| other.1 == *glyph), None, "{c}");
    }
}

#[test]
fn no_two_letters_of_an_alphabet_or_digits_share_a_glyph() {
    for (small, extra) in ALPHABETS.into_iter().zip(EXTRAS) {
        let all = [small, &small.to_uppercase(), extra, "0123456789\u{fffd}"].concat();
        assert_distinct(all.chars(), known);
    }
}

#[test]
fn no_two_signs_share_a_glyph() {
    let signs = "€£¥°±×÷«»¿¡§©←↑→↓♥♡★☺☹😀☀☁☂❄⚡\u{fffd}";
    assert_distinct((' '..='~').chain(signs.chars()), known);
    assert_distinct(('0'..='9').chain('A'..='Z').chain('a'..='z'), small_glyph);
}

#[test]
fn letters_that_are_easily_confused_differ_in_several_dots() {
    let dots_apart = |a: Glyph, b: Glyph| {
        let column = |glyph: Glyph, col| glyph.columns().get(col).copied().unwrap_or(0);
        (0..8).map(|col| (column(a, col) ^ column(b, col)).count_ones()).sum::<u32>()
    };
    for group in ["MWHN", "mwn", "0Oo", "1lI", "ШЩЖ", "шщ", "ИНП", "инп"] {
        for (a, b) in group.chars().flat_map(|a| group.chars().map(move |b| (a, b))) {
            let small = small_glyph(a).zip(small_glyph(b)).map(|(a, b)| dots_apart(a, b));
            assert!(a == b || dots_apart(glyph(a), glyph(b)) >= 3, "{a} {b}");
            assert!(a == b || small.is_none_or(|dots| dots >= 3), "small {a} {b}");
        }
    }
}

#[test]
fn digits_have_one_width_and_so_have_a_colon_and_a_space() {
    for glyph in [known, small_glyph] {
        let width = |c| glyph(c).unwrap().columns().len();
        assert!(('1'..='9').all(|digit| width(digit) == width('0')));
        assert_eq!(width(':'), width(' '));
    }
}

#[test]
fn styled_and_rare_letters_fall_back_to_their_base() {
    let glyphs = |text: &str| text.chars().map(known).collect::<Vec<_>>();
    for (styled, usual) in [
        ("Ｈｉ！７", "Hi!7"),
        ("𝐀𝐳𝕏𝚣ℝ𝟗𝟘", "AzXzR90"),
        ("𝛂𝛀𝞈", "αΩω"),
        ("Ⓐⓩ🅰", "AzA"),
        ("ảơưếἀ", "aouêα"),
    ] {
        assert_eq!(glyphs(styled), glyphs(usual), "{styled}");
    }
    let vietnamese: String = ('\u{1ea0}'..='\u{1ef9}').filter(|&c| known(c).is_none()).collect();
    assert_eq!(vietnamese, "");
}
