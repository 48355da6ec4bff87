mod images;
mod mutations;
mod programs;
mod streams;
mod texts;

use clap::Parser;
use dot64_games::{Canvas, PanelSpec};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::*;

/// A picture with no symmetry, so that any rotation or mirroring shows.
const ARROW: [&str; 8] = [
    "000f0000", "00ff0000", "0fffffff", "ffffffff", "0fffffff", "00ff0000", "000f0000", "00000000",
];

fn arrow_is_lit(x: usize, y: usize) -> bool {
    ARROW[y].as_bytes()[x] == b'f'
}

/// The arrow as text, with a word for each LED.
fn arrow_in(off: &str, on: &str, between: &str) -> Vec<String> {
    let row = |y| (0..8).map(|x| if arrow_is_lit(x, y) { on } else { off }).collect::<Vec<_>>();
    (0..8).map(|y| row(y).join(between)).collect()
}

#[derive(Parser)]
struct CommandLine {
    #[arg(long, default_value = "8x8")]
    panel: String,
    #[command(flatten)]
    options: ReadOptions,
}

/// Reads a file called `p`, with options such as `--panel 16x16 --size 8x8`.
fn opened(options: &str, bytes: &[u8]) -> Result<Animation, Failure> {
    let line = CommandLine::parse_from(["show"].into_iter().chain(options.split_whitespace()));
    Animation::from_bytes("p", bytes, ReadRequest::new(line.panel.parse().unwrap(), &line.options))
}

fn of_words(words: &[String]) -> Result<Animation, Failure> {
    Animation::from_words(words, ReadRequest::new(PanelSpec::default(), &ReadOptions::default()))
}

fn file(bytes: impl AsRef<[u8]>) -> Animation {
    opened("", bytes.as_ref()).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    input_error(opened("", bytes.as_ref()))
}

fn input_error(result: Result<Animation, Failure>) -> String {
    match result {
        Err(Failure::Input(why)) => why,
        other => panic!("not refused as input: {other:?}"),
    }
}

fn argument(words: &str) -> Result<Animation, Failure> {
    of_words(&words.split(' ').map(String::from).collect::<Vec<_>>())
}

fn drawn(picture: &SourcePicture, panel: &str) -> Canvas {
    let mut canvas = Canvas::new(panel.parse().unwrap());
    picture.draw(&mut canvas, None);
    canvas
}

/// Draws a picture on a panel, and returns rows of hex digits.
fn shown(picture: &SourcePicture, panel: &str) -> Vec<String> {
    let canvas = drawn(picture, panel);
    let digits: Vec<_> = canvas.levels().map(|level| format!("{level:x}")).collect();
    digits.chunks(canvas.panel().width()).map(<[_]>::concat).collect()
}

/// Draws each picture on the bare matrix, and returns rows of hex digits.
fn frames(animation: &Animation) -> Vec<Vec<String>> {
    animation.pictures().iter().map(|picture| shown(picture, "8x8")).collect()
}

#[test]
fn the_same_picture_in_every_format_gives_the_same_leds() {
    let expected = file(ARROW.join("\n"));
    assert_eq!(frames(&expected), [ARROW]);
    let texts = texts::arrows().into_iter().map(|(name, text)| (name, text.into_bytes()));
    for (name, bytes) in texts.chain(images::arrows()) {
        let animation = opened("", &bytes).expect(name);
        assert_eq!(frames(&animation), [ARROW], "{name}");
        for panel in ["8x8-rgb", "16x16", "32x8-rgb"] {
            let [found, expected] = [&animation, &expected].map(|a| drawn(&a.pictures[0], panel));
            assert_eq!(found, expected, "{name} on {panel}");
        }
    }
}

#[test]
fn eight_rows_are_centred_and_enlarged_on_any_panel() {
    use dot64_games::prelude::{Gray4, Point, PointsIter, Rectangle, Size};

    let text = "01234567 89abcdef ".repeat(4);
    for panel in ["8x8", "8x8-rgb", "24x16-rgb", "8x64", "32x32"] {
        let mut canvas = Canvas::new(panel.parse().unwrap());
        let (width, height) = (canvas.width(), canvas.height());
        let scale = width.min(height) / 8;
        let corner = Point::new(width - 8 * scale, height - 8 * scale) / 2;
        for at in Rectangle::new(Point::zero(), Size::new_equal(8 * scale as u32)).points() {
            let level = (at.y / scale % 2 * 8 + at.x / scale) as u8;
            canvas.dot(corner + at, Gray4::new(level));
        }
        assert_eq!(drawn(&argument(&text).unwrap().pictures[0], panel), canvas, "{panel}");
    }
}

#[test]
fn a_small_picture_is_enlarged_by_whole_steps_and_centred() {
    let picture = &file("#..\n.+.\n..#").pictures[0];
    let rows = ["0ff00000", "000aa000", "00000ff0"].map(|row| [row; 2]).concat();
    assert_eq!(shown(picture, "8x8"), [&["00000000"][..], &rows, &["00000000"]].concat());
}

#[test]
fn a_large_picture_is_averaged_and_keeps_its_shape() {
    let picture = &file("####.#.#........\n".repeat(4)).pictures[0];
    assert_eq!(shown(picture, "8x8")[2..6], ["00000000", "ff880000", "ff880000", "00000000"]);
}

#[test]
fn a_colour_is_only_for_a_picture_and_a_panel_that_can_take_it() {
    let corner = |text: String, panel: &str| {
        let mut canvas = Canvas::new(panel.parse().unwrap());
        file(text).pictures[0].draw(&mut canvas, Some(Rgb888::new(0, 30, 120)));
        canvas.pixels()[0]
    };
    assert_eq!(corner("55555555 ".repeat(8), "8x8-rgb"), Rgb888::new(0, 10, 40));
    assert_eq!(corner("ffffffff ".repeat(8), "8x8"), Rgb888::RED);
    assert_eq!(corner("ffff00 ".repeat(64), "8x8-rgb"), Rgb888::YELLOW);
}

#[test]
fn files_are_shown_in_turn_and_a_missing_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["arrow", "lit (2).txt"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&paths[0], ARROW.join("/")).unwrap();
    let missing = format!("cannot read {}: there is no such file", paths[1]);
    assert_eq!(input_error(of_words(&paths)), missing);
    std::fs::write(&paths[1], "0xffffffffffffffff").unwrap();
    assert_eq!(frames(&of_words(&paths).unwrap()), [ARROW, ["ffffffff"; 8]]);
}

#[test]
fn a_word_is_refused_as_what_it_was_meant_for() {
    for path in ["heart", "a.gif", "1.h", "face.c", "ab/cd/smile", "Łódź.png"] {
        let missing = format!("cannot read {path}: there is no such file");
        assert_eq!(input_error(argument(path)), missing);
    }
    for (words, why) in [
        ("123", "'123' is neither a file nor a picture; a picture is 8 rows of 8 hex digits"),
        ("00000000/0000000g", "'0000000g' is not a row of a picture; a picture is 8 rows"),
        ("00000000 00000000", "found 2 rows"),
        ("..##..##", "found 1 row;"),
        ("0x10, 0x20, 0x30, 0x40, 0x50", "a list has 5 bytes"),
        ("", "there is no picture"),
    ] {
        let error = input_error(argument(words));
        assert!(error.starts_with(why), "{words}: {error}");
    }
}

#[test]
fn another_kind_of_file_is_named() {
    let heic = refusal(b"\0\0\0\x18ftypheic");
    assert!(heic.starts_with("p: this is a video, or a HEIC") && heic.ends_with("GIF or JPEG"));
    assert!(refusal("<?xml?>\n<svg/>").starts_with("p: this is an SVG"));
    assert!(refusal(b"\x7fELF\x02\x01\x01\0").starts_with("p: this is not a picture in a known"));
    assert!(refusal("Dear diary").starts_with("p:1: 'Dear' is not a row of a picture; show takes"));
    assert!(refusal("").starts_with("p: there is no picture"));
}

#[test]
fn a_grey_picture_has_a_form_for_a_panel_that_is_only_on_or_off() {
    let top_row = |row: &str| {
        let animation = argument(&[row; 8].join("/")).unwrap();
        drawn(&animation.pictures()[0], "8x8-onoff").frame().rows()[0].to_string()
    };
    assert_eq!(top_row("00226af0"), "0000fff0", "a drawing loses what is faint");
    assert_eq!(top_row("00022000"), "000ff000", "unless that is all of it");
    assert_eq!(top_row("456789ab"), "0000ffff", "a picture with no dark ground");
}
