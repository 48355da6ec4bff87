//! Gives `show` picture files as people really have them, and checks the LEDs in the GIF it
//! records.
#![expect(clippy::unwrap_used, reason = "the helpers fail a test as the test itself would")]

use std::path::Path;

use clap::{Args, Command, FromArgMatches};
use dot64_games::{Canvas, PanelSpec};
use dot64_host::{Message, ShowOptions};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::simulator;

const FLAG: [&str; 8] = [
    ".######.", ".#....#.", ".######.", ".#......", ".#......", ".#......", ".#......", "###.....",
];

/// Records `show` of a file or of a picture written as text, and returns the GIF and stderr.
fn recorded(picture: &str, panel: &str) -> (Vec<u8>, String) {
    let mut command = simulator(&["show", picture, "--panel", panel, "--gif", "-"]);
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/user/cases");
    let output = command.current_dir(cases).output().unwrap();
    assert!(output.status.success(), "{picture}: {}", String::from_utf8_lossy(&output.stderr));
    (output.stdout, String::from_utf8(output.stderr).unwrap())
}

/// Asserts that a file gives the same GIF as these pictures written as rows of colours, and returns
/// stderr. `#` has the colour `lit`, `o` has `other`, and `.` is dark.
fn shows(file: &str, panel: &str, pictures: &[Vec<String>], [lit, other]: [&str; 2]) -> String {
    let colour = |sign| match sign {
        '#' => lit,
        'o' => other,
        _ => "000000",
    };
    let row = |signs: &String| signs.chars().map(colour).collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = pictures.iter().flatten().map(row).collect();
    let size: PanelSpec = panel.parse().unwrap();
    let expected =
        recorded(&format!("{}x{}\n{}", size.width(), size.height(), rows.join("\n")), panel);
    let (found, stderr) = recorded(file, panel);
    assert!(found == expected.0, "{file} is not shown as {pictures:#?}");
    stderr
}

/// Asserts that a file shows one picture in one colour, with no warning.
fn shows_only(file: &str, panel: &str, rows: [impl Into<String>; 8], colour: &str) {
    assert_eq!(shows(file, panel, &[rows.map(Into::into).into()], [colour; 2]), "", "{file}");
}

#[test]
fn the_flag_is_read_from_every_kind_of_file() {
    for file in ["flag.xbm", "other-numbers.ino", "set-column.ino"] {
        shows_only(file, "8x8", FLAG, "ffffff");
    }
    for file in
        ["table-rgb565.ino", "bare-tuples.py", "fastled-names.ino", "flag.ppm", "extra-block.gif"]
    {
        shows_only(file, "8x8-rgb", FLAG, "ff0000");
    }
    shows_only("flat-rgb565.h", "8x8-rgb", FLAG, "00ff00");
}

/// A JPEG's colours are slightly off, so its GIF cannot be compared byte for byte.
#[test]
fn a_jpeg_of_the_flag_is_red_on_dark() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/user/cases/flag.jpg");
    let sign = |led: &Rgb888| match [led.r(), led.g(), led.b()] {
        [250..=255, ..=5, ..=5] => '#',
        [0, 0, 0] => '.',
        _ => '?',
    };
    let mut shown = String::new();
    let matches = ShowOptions::augment_args(Command::new("show")).get_matches_from(["show", path]);
    let message = Message::from(ShowOptions::from_arg_matches(&matches).unwrap());
    let take = |canvas: &Canvas| {
        shown = canvas.pixels().iter().map(sign).collect();
        Ok(true)
    };
    message.record("8x8-rgb".parse().unwrap(), 3, take).unwrap();
    assert_eq!(shown, FLAG.concat());
}

#[test]
fn a_picture_has_the_size_that_its_file_declares() {
    let row = |y: usize, between: &str| format!("{0}{between}{0}", FLAG[y]);
    let bar = |y, at| if y == at { "########" } else { "........" };
    let wide = std::array::from_fn(|y| format!("....{}....", row(y, bar(y, 1))));
    shows_only("wide-bitmap.ino", "32x8", wide, "ffffff");
    let sign = std::array::from_fn(|y| row(y, bar(y, 1)) + bar(y, 3));
    shows_only("colours-32x8.ino", "32x8-rgb", sign, "ff2000");
    shows_only("uno-r4.h", "16x8", FLAG.map(|row| format!("....{row}....")), "ffffff");

    let dark = "........";
    let letter = [dark, "..###...", ".#...#..", ".#####..", ".#...#..", ".#...#..", dark, dark];
    shows_only("five-bytes.ino", "8x8", letter, "ffffff");
    let sign = ["..##....", ".#......", ".#......", ".#......", "..##....", dark, dark, dark];
    shows_only("parola-char.ino", "8x8", sign, "ffffff");
}

#[test]
fn an_icon_of_the_panels_size_is_shown_as_it_was_drawn() {
    let (dark, edge, side, dot) = ("........", ".######.", ".#....#.", ".#.o..#.");
    let dim = [dark, edge, side, dot, dot, side, edge, dark].map(String::from);
    assert_eq!(shows("dim-icon.gif", "8x8-rgb", &[dim.into()], ["3c3c3c", "00ffff"]), "");

    let mut framed = vec![String::from("#oo#ooo#"); 8];
    (framed[0], framed[7]) = ("########".into(), "########".into());
    assert_eq!(shows("white-frame-icon.png", "8x8-rgb", &[framed], ["ffffff", "003cff"]), "");
}

#[test]
fn a_strip_of_sprites_is_an_animation() {
    let strip = [
        ".######.######..#####..#####..#####..#####..#####..#####..######",
        ".#....#.#....#......#..#...#..#...#..#...#..#...#..#......#....#",
        ".######.######..#####..#####..#####..#####..#####..#####..######",
        ".#......#..............#......#......#......#......#......#.....",
        ".#......#..............#......#......#......#......#......#.....",
        ".#......#..............#......#......#......#......#......#.....",
        ".#......#..............#......#......#......#......#......#.....",
        "###.....##.....##.....##.....###....###....###....###....###....",
    ];
    let sprite = |n: usize| strip.map(|row| row[8 * n..][..8].to_owned()).into();
    let sprites: Vec<_> = (0..8).map(sprite).collect();
    let warning = shows("sprite-strip.png", "8x8-rgb", &sprites, ["ffa000"; 2]);
    assert!(
        warning.contains("a strip of 8 sprites") && warning.contains("--size 64x8"),
        "{warning}"
    );
}
