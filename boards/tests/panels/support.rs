//! Helpers for the tests: boards, and pictures drawn as characters.

use dot64_boards::Board;
use dot64_core::{Image, PanelSpec, Rgb888, RgbColor};

pub(crate) use crate::mocks::{Bus, Time};

/// A built-in board, or one with these keys in its `[panel]`.
pub(crate) fn board(name_or_keys: &str) -> Board {
    Board::built_in(name_or_keys)
        .unwrap_or_else(|| Board::parse(&format!("version = 1\n[panel]\n{name_or_keys}")).unwrap())
}

/// The red, green and blue of a colour, in a form that the tests can compute with.
pub(crate) type Rgb = [u8; 3];

pub(crate) fn pixel([red, green, blue]: Rgb) -> Rgb888 {
    Rgb888::new(red, green, blue)
}

pub(crate) fn filled(size: PanelSpec, colour: Rgb) -> Image {
    Image::from_fn(size, |_| pixel(colour))
}

/// The character for each colour whose channels are full or dark, indexed by its red, green and
/// blue bits.
pub(crate) const SIGNS: &[u8; 8] = b".BGCRMY#";

pub(crate) fn drawn(rows: &[&str]) -> Image {
    let mut image = Image::new(PanelSpec::new(rows[0].len(), rows.len(), false).unwrap());
    for (led, sign) in image.pixels_mut().iter_mut().zip(rows.concat().bytes()) {
        let bits = SIGNS.iter().position(|&known| known == sign).unwrap();
        *led = pixel([4, 2, 1].map(|bit| if bits & bit == 0 { 0 } else { 255 }));
    }
    image
}

/// A picture in which no two blocks are alike, however they are turned.
pub(crate) const WIDE: [&str; 8] = [
    "##.......####...#####...#..#...#",
    ".#..........#.......#...#..#....",
    ".#.......####....####...#####...",
    ".#.......#..........#......#....",
    "###......####...#####......#....",
    "................................",
    "......#.......##.....###....####",
    "#..............................#",
];

/// Checks that `steps` are lit exactly if `colour` is, and that no channel is far from its share as
/// the eye sees it. For a pure colour, that means a hue within 23 degrees.
pub(crate) fn assert_looks_like(steps: [u8; 3], colour: Rgb888) {
    let colour = [colour.r(), colour.g(), colour.b()];
    let [most_steps, most] = [steps, colour].map(|all| f32::from(all.into_iter().max().unwrap()));
    assert_eq!(most_steps > 0.0, most > 0.0, "{colour:?} as {steps:?}");
    for (step, channel) in steps.into_iter().zip(colour).filter(|_| most > 0.0) {
        let seen = (f32::from(step) / most_steps).powf(1.0 / 2.2);
        assert!((seen - f32::from(channel) / most).abs() < 0.38, "{colour:?} as {steps:?}");
    }
}

/// Black, white, pure hues and pastels, from the faintest to full.
pub(crate) fn palette() -> Vec<Rgb888> {
    let hues = (0..=255).step_by(15).flat_map(|part| [[255, part, 0], [part, 187, 255]]);
    let dimmed = |hue: [u16; 3], top: u16| hue.map(|channel| (channel * top / 255) as u8);
    hues.flat_map(|hue| [0, 1, 34, 85, 153, 255].map(|top| dimmed(hue, top)))
        .chain([[255; 3]])
        .map(pixel)
        .collect()
}
