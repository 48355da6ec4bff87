use std::io::{self, Read};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn streamed(text: impl AsRef<[u8]>, panel: &str) -> Result<Vec<Vec<String>>, String> {
    let stream = PictureStream::new(text.as_ref(), panel.parse().unwrap());
    stream.map(|next| next.map(|p| shown(&p, panel)).map_err(|why| why.to_string())).collect()
}

/// Stands for a pipe whose writer has not sent anything more yet.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for what follows a picture");
    }
}

#[test]
fn a_picture_comes_with_its_last_digit() {
    let wide = |row: &String| format!("{row}{}", " 000000".repeat(8));
    let colours = arrow_in("000000", "ffffff", " ");
    let in_the_middle = ARROW.map(|row| format!("0000{row}0000"));
    let at_the_left = ARROW.map(|row| format!("{row}00000000"));
    for (text, expected) in [
        (ARROW.join("/"), &in_the_middle),
        (colours.join("\r\n"), &in_the_middle),
        (arrow_in("#000000", "#FFFFFF", " ").join(" "), &in_the_middle),
        (at_the_left.join("\n"), &at_the_left),
        (format!("16x8-rgb {}", at_the_left.join(" ")), &at_the_left),
        (colours.iter().map(wide).collect::<Vec<_>>().join("/"), &at_the_left),
    ] {
        let mut stream = PictureStream::new(text.as_bytes().chain(Silent), "16x8".parse().unwrap());
        assert_eq!(shown(&stream.next().unwrap().unwrap(), "16x8"), expected, "{text}");
        assert_eq!(shown(&argument(&text).unwrap().pictures[0], "16x8"), expected, "{text}");
    }
}

#[test]
fn a_size_holds_until_the_next() {
    let large = "ffff000000000000\n".repeat(16);
    let text = format!("16x16\n{large}{large}8x8\n{}", ARROW.join("\n"));
    assert_eq!(streamed(text, "8x8").unwrap(), [["ff000000"; 8], ["ff000000"; 8], ARROW]);
}

#[test]
fn a_stream_keeps_its_colours_and_its_faint_ones() {
    let text = format!("{}\n{}", "ff8001 ".repeat(64), "00000001\n".repeat(8));
    let pictures: Vec<_> =
        PictureStream::new(text.as_bytes(), Default::default()).flatten().collect();
    assert_eq!(drawn(&pictures[0], "8x8-rgb").pixels(), [Rgb888::new(255, 128, 1); 64]);
    assert_eq!(shown(&pictures[1], "8x8"), ["00000001"; 8]);
    assert_eq!([0, 1].map(|n| pictures[n].hint().is_some()), [false, true]);
}

#[test]
fn whatever_is_a_frame_means_that_frame_in_an_argument_and_a_pipe() {
    let gaps = [" ", "/", "\n", "\r\n", "\n\n", " //", "\t", "\u{a0}", "\u{3000}", "\u{b}"];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..300 {
        let mut text = String::from("\u{feff}");
        let digits = ["01", "0bB1", "0123456789abcdefABCDEF"][rng.random_range(0..3)].as_bytes();
        for _ in 0..8 {
            text.extend((0..8).map(|_| digits[rng.random_range(0..digits.len())] as char));
            text.extend((0..rng.random_range(1..4)).map(|_| gaps[rng.random_range(0..gaps.len())]));
        }
        let digits: Vec<_> = text.to_lowercase().chars().filter(char::is_ascii_hexdigit).collect();
        let rows: [String; 8] = std::array::from_fn(|row| digits[row * 8..][..8].iter().collect());
        assert_eq!(frames(&argument(&text).unwrap()), [&rows], "{text:?}");
        assert_eq!(streamed(text.repeat(2), "8x8").unwrap(), [&rows; 2], "{text:?}");
    }
}

#[test]
fn a_pipe_may_be_utf_16_or_latin_1() {
    let text = ARROW.join("\u{a0}");
    let units = || [0xfeff].into_iter().chain(text.encode_utf16());
    let encodings: [Vec<u8>; 3] = [
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|c| c as u8).collect(),
    ];
    for bytes in encodings {
        assert_eq!(streamed(bytes, "8x8").unwrap(), [ARROW]);
    }
}

#[test]
fn a_bad_picture_is_refused_by_line() {
    for (text, why) in [
        ("00000000\n000\n", "stdin:2: a row has 3 digits"),
        ("000000\n", "stdin:1: a row has 6 digits"),
        ("000000000\n", "stdin:1: a row has 9 digits"),
        (&"0".repeat(65), "stdin:1: a row has more than 64 digits"),
        (&format!("{}0", ARROW.join("\n")), "stdin:8: a row has more than 8 digits"),
        ("0000000000000000\n", "stdin:1: a row has 16 digits, so print a size such as 16x8"),
        ("16x8\n00000000\n", "stdin:2: a row has 8 digits, and the size is 16x8"),
        ("12x8\n", "stdin:1: a panel cannot be '12x8'"),
        ("ff0000 ff0000\n", "stdin:1: a row has 2 colours"),
        ("ff0000 f00\n", "stdin:1: 'f00' is not a colour"),
        ("\n\n\x1b", "stdin:3: '\\x1b' is not a hex digit"),
        ("00000000\u{200b}", "stdin:1: '\\u{200b}' is not a hex digit"),
        ("00000000", "stdin:1: the last picture is not complete"),
    ] {
        let error = streamed(text, "8x8").unwrap_err();
        assert!(error.starts_with(why), "{error}, not {why}");
    }
}
