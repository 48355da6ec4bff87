//! How a game describes one cell of its board, for the panel, the window, the terminal and batch
//! runs.

use core::fmt::{Display, Write};

use arrayvec::ArrayString;
use dot64_core::Dir;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::render::light::Light;
use crate::render::look::{Look, Rhythm};
use crate::render::view::View;

/// The outline of a piece, so that colour is never the only difference between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Nothing.
    Empty,
    /// A small point.
    Dot,
    /// A filled circle.
    Disc,
    /// A hollow circle.
    Ring,
    /// A block with a gap around it.
    Square,
    /// A square on its corner.
    Diamond,
    /// An X.
    Cross,
    /// The whole cell, joined to its neighbours.
    Tile,
    /// A triangle that points this way.
    Arrow(Dir),
    /// A thin line through the cell, along this direction.
    Beam(Dir),
}

/// A figure, such as a ghost, for screens that can draw more detail than a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// A disc whose mouth opens this way.
    Muncher(Dir),
    /// A ghost.
    Ghost,
    /// A snake's head that faces this way.
    Head(Dir),
    /// An apple.
    Apple,
    /// A fish.
    Fish,
    /// A shark.
    Shark,
    /// A robot.
    Robot,
    /// A mine.
    Mine,
    /// A person who faces this way.
    Runner(Dir),
    /// A monster that faces this way.
    Monster(Dir),
    /// An exit.
    Door,
    /// A life.
    Heart,
}

/// What one cell looks like on a screen, on the panel and as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The character that stands for the cell in the `board` of a batch run.
    pub symbol: char,
    /// The piece's outline.
    pub shape: Shape,
    /// The piece's colour.
    pub colour: Rgb888,
    /// The background colour behind the piece.
    pub ground: Option<Rgb888>,
    /// The zone that the cell belongs to. A line is drawn between neighbours in different zones.
    pub zone: Option<u8>,
    /// A picture to draw in place of the shape: an index into [`crate::BoardView::icons`].
    pub icon: Option<u8>,
    label: ArrayString<2>,
    figure: Option<Figure>,
    pub(crate) look: Look,
}

impl Cell {
    pub(crate) const EMPTY: Self = Self::new('.', Shape::Empty, colours::GREY, Look::OFF);
    pub(crate) const WALL: Self = Self::new('#', Shape::Tile, colours::SLATE, Look::FAINT);

    pub(crate) const fn new(symbol: char, shape: Shape, colour: Rgb888, look: Look) -> Self {
        let label = ArrayString::new_const();
        Self {
            symbol,
            shape,
            colour,
            ground: None,
            zone: None,
            icon: None,
            label,
            figure: None,
            look,
        }
    }

    pub(crate) const fn with_look(mut self, look: Look) -> Self {
        self.look = look;
        self
    }

    pub(crate) const fn light(self) -> Light {
        self.look.tinted(self.colour)
    }

    /// The cell's light in a game with blue walls. Blue LEDs give so little light that a faint wall
    /// is raised to dim on a colour panel. In the overview it stays faint, since that recognises
    /// walls by their level.
    pub(crate) fn light_in_a_maze(self, view: View) -> Light {
        let is_blue_wall = view.is_colour && !view.is_overview && self.look == Look::FAINT;
        self.light().with_look(if is_blue_wall { Look::DIM } else { self.look })
    }

    pub(crate) const fn with_figure(mut self, figure: Figure) -> Self {
        self.figure = Some(figure);
        self
    }

    /// The figure to draw instead of the shape, in the piece's colour.
    pub fn figure(&self) -> Option<Figure> {
        self.figure
    }

    /// Writes up to two ASCII characters on the piece.
    pub(crate) fn with_label(mut self, label: impl Display) -> Self {
        self.label.clear();
        let fits = write!(self.label, "{label}");
        debug_assert!(fits.is_ok(), "a label has two characters");
        self
    }

    /// Up to two characters to write on the piece.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Whether the cell has just won, or is about to vanish.
    pub fn is_flashing(&self) -> bool {
        matches!(self.look, Look::Flash(_) | Look::Drawn(_, Rhythm::Flash))
    }

    /// Whether the player is moving this cell.
    pub fn is_controlled(&self) -> bool {
        self.look.is_controlled()
    }
}

/// Colours that are easy to see on a dark screen. LEDs show them saturated: see `light::for_leds`.
pub(crate) mod colours {
    use embedded_graphics::pixelcolor::Rgb888;

    pub(crate) const RED: Rgb888 = Rgb888::new(240, 82, 82);
    pub(crate) const GREEN: Rgb888 = Rgb888::new(72, 199, 116);
    pub(crate) const BLUE: Rgb888 = Rgb888::new(77, 148, 255);
    pub(crate) const YELLOW: Rgb888 = Rgb888::new(250, 214, 66);
    pub(crate) const PURPLE: Rgb888 = Rgb888::new(176, 116, 245);
    pub(crate) const CYAN: Rgb888 = Rgb888::new(70, 215, 225);
    pub(crate) const ORANGE: Rgb888 = Rgb888::new(255, 148, 56);
    pub(crate) const PINK: Rgb888 = Rgb888::new(255, 140, 196);
    pub(crate) const LIME: Rgb888 = Rgb888::new(186, 240, 96);
    pub(crate) const BROWN: Rgb888 = Rgb888::new(176, 124, 84);
    pub(crate) const GREY: Rgb888 = Rgb888::new(140, 146, 158);
    pub(crate) const WHITE: Rgb888 = Rgb888::new(240, 240, 244);
    pub(crate) const SLATE: Rgb888 = Rgb888::new(68, 80, 112);

    /// Colours for things that have only a number, with the most distinct ones first.
    pub(crate) const SERIES: [Rgb888; 12] =
        [RED, GREEN, BLUE, YELLOW, PURPLE, CYAN, ORANGE, PINK, LIME, BROWN, GREY, WHITE];
}

/// Divides each channel by `divisor`, for example to get the background behind a piece.
pub(crate) fn shade(colour: Rgb888, divisor: u8) -> Rgb888 {
    Rgb888::new(colour.r() / divisor, colour.g() / divisor, colour.b() / divisor)
}
