use alloc::string::String;
use alloc::vec::Vec;

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use rand::RngExt;

use super::clean::{MAX_GROWTH, push_clean};
use super::*;
use crate::testing::{every_panel, rng, rows, sketch};
use crate::{Canvas, Frame, TICKS_PER_SECOND};

fn pass(mut marquee: Marquee) -> Vec<Frame> {
    core::iter::from_fn(|| (!marquee.has_passed()).then(|| (marquee.frame(), marquee.tick()).0))
        .collect()
}

/// A frame for each column.
fn frames(text: &str) -> Vec<Frame> {
    pass(Marquee::new(text).with_speed(TICKS_PER_SECOND))
}

fn shown(marquee: &mut Marquee, panel: &str) -> Canvas {
    let mut canvas = Canvas::new(panel.parse().unwrap());
    marquee.show(&mut canvas);
    canvas
}

fn standing(text: &str, panel: &str) -> Vec<String> {
    rows(&shown(&mut Marquee::new(text).still_if_it_fits(), panel))
}

#[test]
fn text_enters_from_the_right_and_leaves_on_the_left() {
    let frames = pass(Marquee::new("Hi"));
    assert_eq!(frames[0], Frame::default());
    assert_eq!(
        sketch(&frames[8 * 4]),
        [
            "#...#.#.", //
            "#...#...", "#...#.#.", "#####.#.", "#...#.#.", "#...#.#.", "#...#.#.", "........",
        ]
    );
    assert_eq!((frames.len(), frames.last()), (16 * 4, Some(&Frame::default())));
}

#[test]
fn letters_have_their_own_widths_and_their_accents() {
    assert_eq!(
        standing("Łódź", "24x8"),
        [
            "...#.......#....#....#..",
            "...#......#.....#...#...",
            "...##.........###.####..",
            "...#.....##..#..#....#..",
            "..##....#..#.#..#..##...",
            "...#....#..#.#..#.#.....",
            "...####..##...###.####..",
            "........................",
        ]
    );
    assert_eq!(
        standing("MWHЩ", "32x8"),
        [
            ".#.....#.#.....#.#...#.#..#..#..",
            ".##...##.#.....#.#...#.#..#..#..",
            ".#.#.#.#.#..#..#.#...#.#..#..#..",
            ".#..#..#.#..#..#.#####.#..#..#..",
            ".#.....#.#.#.#.#.#...#.#..#..#..",
            ".#.....#.#.#.#.#.#...#.#..#..#..",
            ".#.....#..#...#..#...#.########.",
            ".............................##.",
        ]
    );
}

#[test]
fn text_takes_small_letters_to_stand_still() {
    assert_eq!(
        standing("12:34:56", "32x8")[1..6],
        [
            "...#..###...###.#.#...###.###...",
            "..##....#.#...#.#.#.#.#...#.....",
            "...#..###...###.###...###.###...",
            "...#..#.......#...#.....#.#.#...",
            "..###.###.#.###...#.#.###.###...",
        ]
    );
}

#[test]
fn text_stands_on_every_panel_that_it_fits_and_scrolls_on_the_others() {
    for panel in every_panel().into_iter().chain(["64x8", "64x16"].map(|p| p.parse().unwrap())) {
        // An ш has no small form, and takes six columns with its gap.
        let max = (panel.width() + 1) / 6;
        for (letters, fits) in [(max, true), (max + 1, false)] {
            let mut marquee = Marquee::new(&"ш".repeat(letters)).still_if_it_fits();
            let (mut first, mut later) = (Canvas::new(panel), Canvas::new(panel));
            marquee.show(&mut first);
            (0..20).for_each(|_| marquee.tick());
            marquee.show(&mut later);
            assert_eq!([marquee.is_still(), first == later], [fits; 2], "{letters} on {panel:?}");
            assert!(later.levels().any(|level| level == 15));
        }
    }
}

#[test]
fn every_speed_is_even_and_passes_are_counted() {
    let columns = frames("Hi");
    for speed in Marquee::SPEEDS {
        let mut marquee = Marquee::new("Hi").with_speed(speed);
        for passes in 0..2 {
            for column in (0..).map(|tick| (tick * speed / TICKS_PER_SECOND) as usize) {
                let Some(&frame) = columns.get(column) else { break };
                assert_eq!((marquee.passes(), marquee.frame()), (passes, frame), "{speed}");
                marquee.tick();
            }
        }
        assert_eq!(marquee.passes(), 2);
    }
    let ticks = |speed| pass(Marquee::new("Hi").with_speed(speed)).len();
    assert_eq!([0, u32::MAX].map(ticks), [1, 240].map(ticks));
}

#[test]
fn a_colour_is_exact_on_a_colour_panel_and_full_on_a_red_one() {
    let navy = Rgb888::new(0, 0, 128);
    for (panel, lit) in [("8x8-rgb", navy), ("8x8", Rgb888::RED)] {
        let canvas = shown(&mut Marquee::new("H").with_colour(navy).still_if_it_fits(), panel);
        assert_eq!(canvas.pixels()[..2], [Rgb888::BLACK, lit]);
    }
}

#[test]
fn other_ways_to_write_a_text_look_the_same() {
    for (one, other) in [
        ("“l’été” – oui…", "\"l'e\u{301}te\u{301}\" - oui..."),
        ("Łódź йΐș", "Ło\u{301}dz\u{301} и\u{306}ι\u{308}\u{301}s\u{326}"),
        ("Việt 한が", "Vie\u{323}\u{302}t \u{1112}\u{1161}\u{11ab}か\u{3099}"),
        ("ab c", "\u{feff}\u{301}a\u{200b}\u{ad}\u{200d}\u{202e}\u{1b}b\u{a0}c\u{fe0f}"),
        ("ﬁ 5℃", "fi 5°C"),
        ("♥☀👍1", "❤\u{fe0f}☀\u{fe0f}👍\u{1f3fd}1\u{fe0f}\u{20e3}"),
    ] {
        assert!(frames(one) == frames(other), "{one}");
    }
}

fn cleaned(text: &str) -> String {
    let mut clean = String::new();
    push_clean(&mut clean, text);
    clean
}

#[test]
fn a_number_keeps_its_value_in_whatever_form_it_is_written() {
    for (written, drawn) in [
        ("1½ h, 10⁶", "1 1/2 h, 10^6"),
        ("½ 2⅒ ⅔5 -¾ ½½", "1/2 2 1/10 2/3 5 -3/4 1/2 1/2"),
        ("3¹⁄₃₂ ⁷/₈ 1\u{2064}1⁄2", "3 1⁄32 7/8 1 1⁄2"),
        ("10⁻³ 2¹⁰ 5² 2³4 s⁻¹ x⁴ 10²/5", "10^-3 2^10 5^2 2^3 4 s^-1 x^4 10^2/5"),
        ("5 m² 2 cm³", "5 m² 2 cm³"),
        ("CO₂ C₆H₁₂ 101₂ x₁2 x₁²", "CO2 C6H12 101_2 x1 2 x1^2"),
        ("①② 1⑳ ❿", "(1)(2) 1(20) (10)"),
        ("٣٫٥٪ ۱۲ १२३ ๔๒ ７½", "3.5% 12 123 42 7 1/2"),
        ("−5 –5 ﹣5 ˗5", "-5 -5 -5 -5"),
        ("1\u{202f}000 1’000 1‚5 2\u{2062}3", "1 000 1'000 1,5 2×3"),
    ] {
        assert_eq!(cleaned(written), drawn);
        assert_eq!(Marquee::new(written).missing_glyphs().next(), None, "{written}");
    }
}

#[test]
fn no_numeric_character_becomes_a_digit_of_its_neighbours() {
    for c in ('\u{80}'..'\u{3400}').filter(|c| c.is_numeric()) {
        let clean = cleaned(&alloc::format!("1{c}1"));
        let is_one_number =
            clean.chars().all(|c| ('0'..='9').any(|d| font::glyph(d) == font::glyph(c)));
        // Only the plain digits of other scripts may join, and they all come before U+2000.
        assert!(!is_one_number || c < '\u{2000}' && clean.len() == 3 && c > 'ÿ', "{c}: {clean}");
        assert!(clean.len() <= (2 + c.len_utf8()) * MAX_GROWTH, "{c}: {clean}");
    }
}

#[test]
fn what_the_font_lacks_is_named() {
    let missing = |text| Marquee::new(text).missing_glyphs().collect::<String>();
    assert_eq!(missing("Zoe\u{301} ♥ Ж\u{200b} 5€"), "");
    assert_eq!(missing("青 ₪5 Ⅻ 0.3\u{305} 🦀"), "青₪Ⅻ\u{305}🦀");
}

#[test]
fn an_unknown_emoji_is_one_mark() {
    for emoji in [
        "🦀",
        "👋\u{1f3ff}",
        "👨\u{200d}👩\u{200d}👧\u{200d}👦",
        "🏃\u{1f3fd}\u{200d}♀\u{fe0f}\u{200d}➡\u{fe0f}",
        "🏳\u{fe0f}\u{200d}🌈",
        "🇵🇱",
        "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
    ] {
        assert!(frames(emoji) == frames("\u{fffd}"), "{emoji}");
        assert!(frames(&emoji.repeat(2)) == frames("\u{fffd}\u{fffd}"), "{emoji}");
    }
}

#[test]
fn in_any_text_every_frame_is_the_last_moved_by_a_column() {
    let blocks =
        [0..0x80, 0x80..0x530, 0x300..0x330, 0x1e00..0x2800, 0x1f1e0..0x1f700, 0..0x11_0000];
    for seed in 0..100 {
        let mut rng = rng(seed);
        let mut code = || {
            let block = blocks[rng.random_range(0..blocks.len())].clone();
            rng.random_range(block)
        };
        let text: String = (0..12).filter_map(|_| char::from_u32(code())).collect();
        let mut frames = frames(&text);
        frames.push(frames[0]);
        for pair in frames.windows(2) {
            for (before, after) in pair[0].levels().iter().zip(pair[1].levels()) {
                assert_eq!(before[1..], after[..7], "{text:?}");
            }
        }
    }
}

#[test]
fn every_character_of_the_alphabets_and_signs_is_drawn_in_the_room_kept_for_it() {
    for c in ('\0'..'\u{530}').chain('\u{1e00}'..'\u{2200}') {
        let mut clean = String::new();
        push_clean(&mut clean, c.encode_utf8(&mut [0; 4]));
        assert!(clean.len() <= c.len_utf8() * MAX_GROWTH, "{c:?}");
        let is_lit = |c| font::glyph(c).columns().iter().any(|&column| column != 0);
        assert!(clean.chars().all(|c| c == ' ' || is_lit(c)), "{c:?}");
    }
}

#[test]
fn plain_joins_only_the_accents_of_western_letters() {
    assert_eq!(plain("Y\u{308}c\u{327} z\u{301} e\u{301}\u{301}"), "Ÿç z é");
}
