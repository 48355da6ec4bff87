//! Small moving pictures, drawn in the source as they appear on the matrix.

use embedded_graphics::pixelcolor::{Gray4, Rgb888, RgbColor};

use super::area::Area;
use super::canvas::Canvas;
use super::frame::Frame;
use super::sprite::{Sprite, meaning};
use super::text::letter;
use crate::builtin::kit::grid::Topology;
use crate::render::look::Level;
use dot64_core::Pos;
use dot64_core::{MATRIX, SIDE};

const TICKS_PER_PICTURE: u32 = 15;

/// Pictures side by side with a space between them, in the signs of a [`Sprite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Icon {
    rows: [&'static str; SIDE],
    /// Shown in place of the rows.
    initial: Option<u8>,
    /// By level.
    colours: [Rgb888; 5],
}

impl Icon {
    pub(crate) const DARK: Self = Self::new(["........"; SIDE]);

    /// Rows of the wrong length fail the build.
    pub(crate) const fn new(rows: [&'static str; SIDE]) -> Self {
        let mut row = 0;
        while row < SIDE {
            assert!(rows[row].len() == rows[0].len() && rows[row].len() % (SIDE + 1) == SIDE);
            row += 1;
        }
        Self { rows, initial: None, colours: [Rgb888::WHITE; 5] }
    }

    /// Whether a sprite fits above the menu's mark, or is several such pictures.
    pub(crate) fn can_show(sprite: Sprite) -> bool {
        let (width, height) = (sprite.size().width as usize, sprite.size().height as usize);
        height < SIDE && (width <= SIDE || width % (SIDE + 1) == SIDE)
    }

    /// The sprite is centred above the bottom row.
    pub(crate) const fn of(Sprite(signs): Sprite) -> Self {
        let (mut rows, mut row) = ([""; SIDE], 0);
        while row < signs.len() && signs.len() < SIDE {
            rows[(SIDE - 1 - signs.len()) / 2 + row] = signs[row];
            row += 1;
        }
        Self { rows, ..Self::DARK }
    }

    /// The first letter of a name, as a capital.
    pub(crate) const fn initial(name: &str) -> Self {
        Self { initial: name.as_bytes().first().copied(), ..Self::DARK }
    }

    /// Gives a colour to the dots that are drawn with any of these `signs`. The others are white.
    pub(crate) const fn tinted(mut self, signs: &str, colour: Rgb888) -> Self {
        let mut index = 0;
        while index < signs.len() {
            self.colours[meaning(signs.as_bytes()[index]).0 as usize] = colour;
            index += 1;
        }
        self
    }

    /// That of its brightest dots, for the words that go with it.
    pub(crate) fn colour(&self) -> Rgb888 {
        self.colours[Level::Full as usize]
    }

    fn dot(&self, at: Pos, ticks: u32) -> (Gray4, Rgb888) {
        let signs = self.rows[at.row].as_bytes();
        let pictures = signs.len().div_ceil(SIDE + 1).max(1);
        let left = (ticks / TICKS_PER_PICTURE) as usize % pictures * (SIDE + 1);
        let col = (left + at.col).checked_sub(SIDE.saturating_sub(signs.len()) / 2);
        let (level, colour) =
            meaning(col.and_then(|col| signs.get(col)).map_or(b'.', |&sign| sign));
        (level.gray(), colour.unwrap_or(self.colours[level as usize]))
    }

    pub(crate) fn frame(&self, ticks: u32) -> Frame {
        match self.initial {
            Some(initial) => letter(initial.to_ascii_uppercase().into()),
            None => Frame::from_fn(|at| self.dot(at, ticks).0),
        }
    }

    /// In the middle of an area, as large as fits.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Area, ticks: u32) {
        let frame = self.frame(ticks);
        let frame = if canvas.panel().is_on_off() { on_and_off(&frame) } else { frame };
        canvas.draw_small(area, |at| (frame.get(at), self.dot(at, ticks).1));
    }
}

/// A picture without levels. What is faint is left out, except that a patch of it becomes a chequer.
/// What is dim is lit, unless a patch or most of it would run together with something brighter.
fn on_and_off(frame: &Frame) -> Frame {
    let level = |at| Level::of(frame.get(at));
    let is_in_patch = |at: Pos| {
        let corners = |index: usize| index.saturating_sub(1)..=index.min(SIDE - 2);
        let is_patch =
            |top, left| (0..4).all(|n| level(Pos::new(top + n / 2, left + n % 2)) == level(at));
        corners(at.row).any(|top| corners(at.col).any(|left| is_patch(top, left)))
    };
    let touches_brighter =
        |at| Topology::bounded(MATRIX).neighbours(at).any(|next| level(next) > Level::Dim);
    let dim = || MATRIX.positions().filter(|&at| level(at) == Level::Dim);
    let touching = || dim().filter(|&at| touches_brighter(at));
    let would_merge = touching().any(is_in_patch) || 2 * touching().count() > dim().count();
    Frame::from_fn(|at| {
        let is_lit = match level(at) {
            Level::Off => false,
            Level::Faint => is_in_patch(at) && (at.row + at.col).is_multiple_of(2),
            Level::Dim => !would_merge,
            Level::Medium | Level::Full => true,
        };
        if is_lit { Level::Full } else { Level::Off }.gray()
    })
}

#[test]
fn without_levels_an_icon_keeps_its_shapes_apart() {
    let shown = |top: [&'static str; 4]| {
        let mut rows = ["........"; SIDE];
        rows[..4].copy_from_slice(&top);
        let mut canvas = Canvas::new(dot64_core::PanelSpec::BARE.on_off());
        let area = canvas.area();
        Icon::new(rows).draw(&mut canvas, area, 0);
        crate::testing::rows(&canvas)[..4].to_vec()
    };
    assert_eq!(
        shown(["##.--.,,", "++.--.,,", "........", "----,,,,"]),
        ["##.##.#.", "##.##..#", "........", "####...."]
    );
    assert_eq!(
        shown(["##--....", "##--....", "........", "##------"]),
        ["##......", "##......", "........", "##......"]
    );
    assert_eq!(
        shown(["#-#-#-#-", "-#-#-#-#", "........", "........"])[..2],
        ["#.#.#.#.", ".#.#.#.#"]
    );
}
