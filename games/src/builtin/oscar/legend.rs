//! Chooses a shape, a symbol and a background for each state. A file chooses only the colours, and
//! they may clash.

use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::Dir;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::program::{Kingdom, Paint, Program, StateId};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::look::Look;

/// The background of a world whose ground is an icon.
const PLAIN_GROUND: Rgb888 = Rgb888::new(24, 26, 32);
/// Two colours are hard to see on each other if their lightness, from 0 to 255, differs by less
/// than this.
const MIN_CONTRAST: u8 = 48;
const DARK: u8 = 48;
const PALE: u8 = 216;

const SHAPES: [Shape; 9] = [
    Shape::Square,
    Shape::Diamond,
    Shape::Disc,
    Shape::Ring,
    Shape::Cross,
    Shape::Arrow(Dir::UP),
    Shape::Arrow(Dir::DOWN),
    Shape::Arrow(Dir::RIGHT),
    Shape::Arrow(Dir::LEFT),
];

pub(super) struct Legend {
    /// The cell of each state, with its LED dark.
    pub(super) cells: Vec<Cell>,
    pub(super) icons: Vec<String>,
}

impl Legend {
    pub(super) fn new(program: &Program) -> Self {
        let void = &program[StateId::VOID].paint;
        let ground = if let Paint::Colour(colour) = *void { colour } else { PLAIN_GROUND };
        let is_free = |&colour: &Rgb888| {
            program.states.iter().all(|state| state.paint != Paint::Colour(colour))
        };
        let mut spare_colours = colours::SERIES.into_iter().filter(is_free).cycle();
        let mut legend = Self { cells: Vec::new(), icons: Vec::new() };
        for (index, state) in program.states.iter().enumerate() {
            let mut cell = Cell::new(symbol(index), Shape::Empty, ground, Look::OFF);
            cell.ground = Some(ground);
            if state.paint != *void {
                cell.colour = match state.paint {
                    Paint::Colour(colour) => colour,
                    _ => spare_colours.next().unwrap_or(colours::GREY),
                };
                cell.ground = Some(backing(cell.colour, ground));
                cell = match legend.unused_shape(state.kingdom) {
                    Some(shape) => with_shape(cell, shape),
                    None => with_shape(cell, Shape::Square).with_label(format_args!("{index:02X}")),
                };
            }
            if let Paint::Icon(file) = &state.paint {
                (cell.icon, cell.ground) = (Some(legend.icons.len() as u8), Some(ground));
                legend.icons.push(file.clone());
            }
            legend.cells.push(cell);
        }
        legend
    }

    /// A shape that no state has yet. Minerals prefer squares, vegetals diamonds and animals discs.
    fn unused_shape(&self, kingdom: Kingdom) -> Option<Shape> {
        let shapes = SHAPES.into_iter().cycle().skip(kingdom as usize).take(SHAPES.len());
        shapes.into_iter().find(|&shape| self.cells.iter().all(|cell| cell.shape != shape))
    }
}

fn with_shape(mut cell: Cell, shape: Shape) -> Cell {
    cell.shape = shape;
    cell
}

/// A state's character in the output of a batch run: `.` for void, then `a` to `z`, `A` to `Z`, the
/// digits, and accented letters.
fn symbol(index: usize) -> char {
    let letters = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('Ā'..);
    ['.'].into_iter().chain(letters).nth(index).unwrap_or('?')
}

/// The background for a state. It is the ground, darkened or lightened if needed, so that the state
/// keeps its own colour and yellow still shows on white.
fn backing(colour: Rgb888, ground: Rgb888) -> Rgb888 {
    if lightness(colour).abs_diff(lightness(ground)) >= MIN_CONTRAST {
        ground
    } else if lightness(colour) > u8::MAX / 2 {
        blend(ground, Rgb888::BLACK)
    } else {
        blend(ground, Rgb888::WHITE)
    }
}

/// A colour for a curve, which must show on a dark panel and on white paper.
pub(super) fn curve_colour(colour: Rgb888) -> Rgb888 {
    if lightness(colour) < PALE { panel_colour(colour) } else { blend(colour, Rgb888::BLACK) }
}

/// A colour for the legend beside the world. The legend's background is dark, so a dark colour is
/// lightened.
pub(super) fn panel_colour(colour: Rgb888) -> Rgb888 {
    let lighter = |colour| blend(colour, Rgb888::WHITE);
    if lightness(colour) < DARK { lighter(lighter(colour)) } else { colour }
}

fn lightness(colour: Rgb888) -> u8 {
    let [r, g, b] = [colour.r(), colour.g(), colour.b()].map(u32::from);
    ((3 * r + 6 * g + b) / 10) as u8
}

/// The colour that lies a third of the way from one colour to another.
fn blend(from: Rgb888, to: Rgb888) -> Rgb888 {
    let mix =
        |part: fn(&Rgb888) -> u8| ((2 * u16::from(part(&from)) + u16::from(part(&to))) / 3) as u8;
    Rgb888::new(mix(Rgb888::r), mix(Rgb888::g), mix(Rgb888::b))
}
