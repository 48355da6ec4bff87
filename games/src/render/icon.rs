//! Animated 8x8 pictures for menus, written in the source as rows of characters.

use dot64_core::{MATRIX, Pos, SIDE};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::area::Area;
use super::canvas::Canvas;
use super::on_off::OnOff;
use super::sprite::{Sprite, meaning};
use super::text::letter;
use crate::render::look::{Level, Look, Phase};

const TICKS_PER_PICTURE: u32 = 15;

/// The frames of an animation, side by side with a space between them. The characters are those of
/// a [`Sprite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Icon {
    rows: [&'static str; SIDE],
    /// A letter to show instead of the rows.
    initial: Option<u8>,
    /// The colour of the dots of each level.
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

    /// Whether a sprite can be an icon. It must leave the bottom row free for the menu, and be
    /// either at most 8 dots wide or a row of frames of 8 dots each.
    pub(crate) fn can_show(sprite: Sprite) -> bool {
        let (width, height) = (sprite.size().width as usize, sprite.size().height as usize);
        height < SIDE && (width <= SIDE || width % (SIDE + 1) == SIDE)
    }

    /// An icon that shows a sprite, centred above the bottom row.
    pub(crate) const fn of(Sprite(signs): Sprite) -> Self {
        let (mut rows, mut row) = ([""; SIDE], 0);
        while row < signs.len() && signs.len() < SIDE {
            rows[(SIDE - 1 - signs.len()) / 2 + row] = signs[row];
            row += 1;
        }
        Self { rows, ..Self::DARK }
    }

    /// An icon that shows the first letter of a name, as a capital.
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

    /// The colour of the icon's full dots, which the text that goes with it also uses.
    pub(crate) fn colour(&self) -> Rgb888 {
        self.colours[Level::Full as usize]
    }

    /// The level and the colour of one dot, this many ticks into the animation.
    fn dot(&self, at: Pos, ticks: u32) -> (Level, Rgb888) {
        let signs = self.rows[at.row].as_bytes();
        let pictures = signs.len().div_ceil(SIDE + 1).max(1);
        let left = (ticks / TICKS_PER_PICTURE) as usize % pictures * (SIDE + 1);
        let col = (left + at.col).checked_sub(SIDE.saturating_sub(signs.len()) / 2);
        let (level, colour) =
            meaning(col.and_then(|col| signs.get(col)).map_or(b'.', |&sign| sign));
        (level, colour.unwrap_or(self.colours[level as usize]))
    }

    fn levels(&self, ticks: u32) -> [Level; SIDE * SIDE] {
        let initial = self.initial.map(|initial| letter(initial.to_ascii_uppercase().into()));
        core::array::from_fn(|index| match &initial {
            Some(initial) => initial(MATRIX.position(index)),
            None => self.dot(MATRIX.position(index), ticks).0,
        })
    }

    #[cfg(test)]
    pub(crate) fn frame(&self, ticks: u32) -> super::frame::Frame {
        let levels = self.levels(ticks);
        super::frame::Frame::from_fn(|at| levels[MATRIX.index(at)].gray())
    }

    /// Draws the icon in the middle of `area`, as large as fits.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Area, ticks: u32) {
        let levels = self.levels(ticks);
        let levels = if canvas.panel().is_on_off() { on_and_off(&levels) } else { levels };
        canvas.draw_enlarged(area, Phase::default(), OnOff::STEADY, |at| {
            Look::Steady(levels[MATRIX.index(at)]).tinted(self.dot(at, ticks).1)
        });
    }
}

/// Reduces an icon to full and dark dots, for a panel without levels. Faint dots are left out,
/// except that a patch of 2x2 or more becomes a chequer. Dim dots are lit, unless they would merge
/// with brighter ones: that is, if a patch of them or most of them touch something brighter.
fn on_and_off(levels: &[Level; SIDE * SIDE]) -> [Level; SIDE * SIDE] {
    let level = |at| levels[MATRIX.index(at)];
    let is_in_patch = |at: Pos| {
        let corners = |index: usize| index.saturating_sub(1)..=index.min(SIDE - 2);
        let is_patch =
            |top, left| (0..4).all(|n| level(Pos::new(top + n / 2, left + n % 2)) == level(at));
        corners(at.row).any(|top| corners(at.col).any(|left| is_patch(top, left)))
    };
    let touches_brighter = |at| MATRIX.neighbours(at).any(|next| level(next) > Level::Dim);
    let dim = || MATRIX.positions().filter(|&at| level(at) == Level::Dim);
    let touching = || dim().filter(|&at| touches_brighter(at));
    let would_merge = touching().any(is_in_patch) || 2 * touching().count() > dim().count();
    core::array::from_fn(|index| {
        let at = MATRIX.position(index);
        let is_lit = match level(at) {
            Level::Off => false,
            Level::Faint => is_in_patch(at) && (at.row + at.col).is_multiple_of(2),
            Level::Dim => !would_merge,
            Level::Medium | Level::Full => true,
        };
        if is_lit { Level::Full } else { Level::Off }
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
