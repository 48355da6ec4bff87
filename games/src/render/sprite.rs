//! Small pictures, written in the source as they appear.

use dot64_core::level;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::{Gray4, Rgb888, RgbColor};

use crate::render::look::Level;

/// The colours that a sprite has letters for. Each letter is the first of its colour's name.
pub(crate) const COLOUR_NAMES: [&str; 8] =
    ["red", "orange", "yellow", "green", "cyan", "blue", "magenta", "white"];

/// A small picture, written as rows of characters.
///
/// `.` and spaces are transparent. `#` is full, `+` medium, `-` dim and `,` faint, in the colour
/// that the sprite is drawn with. `R`, `O`, `Y`, `G`, `C`, `B`, `M` and `W` are red, orange,
/// yellow, green, cyan, blue, magenta and white. The same letters in lower case are dim.
///
/// ```
/// use dot64_games::prelude::*;
///
/// const SHIP: Sprite = Sprite::new(&[
///     ".#.",
///     "+R+",
/// ]);
/// assert_eq!(SHIP.size(), Size::new(3, 2));
/// assert!(SHIP.points(Point::new(4, 6)).any(|dot| dot == Point::new(5, 7)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sprite(pub(super) &'static [&'static str]);

impl Sprite {
    /// Makes a sprite from its rows. In a `const`, a mistake in them fails the build.
    ///
    /// # Panics
    /// If the rows differ in length, or hold any other character.
    #[track_caller]
    pub const fn new(rows: &'static [&'static str]) -> Self {
        let mut row = 0;
        while row < rows.len() {
            let (signs, mut col) = (rows[row].as_bytes(), 0);
            while col < signs.len() {
                let is_known = matches!(signs[col], b'.' | b' ') || !is_dark(signs[col]);
                assert!(is_known, "a sprite is made of . , - + # and the letters ROYGCBMW");
                col += 1;
            }
            assert!(signs.len() == rows[0].len(), "a sprite's rows must be equally long");
            row += 1;
        }
        Self(rows)
    }

    /// The sprite's width and height.
    pub const fn size(self) -> Size {
        let width = if let [first, ..] = self.0 { first.len() } else { 0 };
        Size::new(width as u32, self.0.len() as u32)
    }

    /// The sprite's lit dots, when its top left corner is here. Two sprites collide if they share a
    /// dot.
    pub fn points(self, corner: Point) -> impl Iterator<Item = Point> {
        self.dots(corner, Rgb888::WHITE).map(|(point, _)| point)
    }

    pub(super) fn dots(
        self,
        corner: Point,
        colour: Rgb888,
    ) -> impl Iterator<Item = (Point, Rgb888)> {
        (corner.y..).zip(self.0).flat_map(move |(y, row)| {
            let lit = (corner.x..).zip(row.bytes()).filter(|&(_, sign)| !is_dark(sign));
            lit.map(move |(x, sign)| {
                let (level, own) = meaning(sign);
                (Point::new(x, y), level.dimmed(own.unwrap_or(colour)))
            })
        })
    }
}

/// The sprite letter that is nearest to a colour, or `.` if it is dark. Faint and dim colours get
/// lower case.
pub(crate) fn nearest_letter(colour: Rgb888) -> char {
    let distance = |&letter: &u8| {
        let own = at_full_level(meaning(letter).1.unwrap_or_default());
        let pairs = own.into_iter().zip(at_full_level(colour));
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    let letters = COLOUR_NAMES.into_iter().map(|name| name.as_bytes()[0]);
    let letter = letters.min_by_key(distance).map_or('.', char::from);
    match Level::of(Gray4::new(level(colour))) {
        Level::Off => '.',
        Level::Faint | Level::Dim => letter,
        Level::Medium | Level::Full => letter.to_ascii_uppercase(),
    }
}

/// The channels of a colour, brightened until the strongest is 255.
pub(crate) fn at_full_level(colour: Rgb888) -> [u8; 3] {
    let channels = [colour.r(), colour.g(), colour.b()].map(u16::from);
    let strongest = channels.into_iter().fold(1, u16::max);
    channels.map(|channel| (channel * 255 / strongest) as u8)
}

const fn is_dark(sign: u8) -> bool {
    matches!(meaning(sign).0, Level::Off)
}

/// The level of a sprite's character, and its colour if it has one of its own.
pub(super) const fn meaning(sign: u8) -> (Level, Option<Rgb888>) {
    let colour = match sign.to_ascii_uppercase() {
        b'#' => return (Level::Full, None),
        b'+' => return (Level::Medium, None),
        b'-' => return (Level::Dim, None),
        b',' => return (Level::Faint, None),
        b'R' => Rgb888::RED,
        b'O' => Rgb888::new(255, 118, 0),
        b'Y' => Rgb888::YELLOW,
        b'G' => Rgb888::GREEN,
        b'C' => Rgb888::CYAN,
        b'B' => Rgb888::BLUE,
        b'M' => Rgb888::MAGENTA,
        b'W' => Rgb888::WHITE,
        _ => return (Level::Off, None),
    };
    (if sign.is_ascii_uppercase() { Level::Full } else { Level::Dim }, Some(colour))
}
