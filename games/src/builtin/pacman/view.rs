//! How Pac-Man's world looks: its cells, their light, and the notes beside the board.

use alloc::vec::Vec;

use dot64_core::{Dir, Pos};
use embedded_graphics::pixelcolor::Rgb888;

use super::rules::{PacmanWorld, RoundEnd};
use crate::builtin::kit::grid::Topology;
use crate::engine::page::PageLine;
use crate::render::cell::{Cell, Figure, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;

pub(super) const PACMAN: Look = Look::Player(Level::Full);
pub(super) const GHOST: Look = Look::Threat(Level::Medium);
pub(super) const DOT: Look = Look::DIM;
pub(super) const RARE_DOT: Look = Look::Beacon(Level::Dim);

const HEART: Cell =
    Cell::new('P', Shape::Disc, colours::RED, Look::FULL).with_figure(Figure::Heart);
const FLOOR: Cell = Cell::new(' ', Shape::Empty, colours::GREY, Look::OFF);
/// The ghosts' colours, with their brightness on a colour panel. The differences in brightness let
/// people with red-green colour blindness tell them apart.
const GHOSTS: [(Rgb888, Level); 4] = [
    (colours::RED, Level::Medium),
    (colours::PURPLE, Level::Full),
    (colours::CYAN, Level::Full),
    (colours::ORANGE, Level::Full),
];
/// When no more than this many dots remain, they become goals. They blink, and on a map that
/// scrolls the edge of the panel points to them.
const FEW_DOTS: usize = 12;

/// `event` is the event that is being shown, if any.
pub(super) fn cell(world: &PacmanWorld, event: Option<RoundEnd>, at: Pos) -> Cell {
    let cell = piece(world, event, at);
    // Without this cross, a death would look as if Pac-Man had eaten the ghost.
    let is_in_cross = event == Some(RoundEnd::Death)
        && Topology::bounded(world.map.size()).distance(world.pacman, at) == 1;
    if is_in_cross {
        Cell::new(cell.symbol, Shape::Cross, colours::RED, Look::Flash(Level::Medium))
    } else {
        cell
    }
}

fn piece(world: &PacmanWorld, event: Option<RoundEnd>, at: Pos) -> Cell {
    if !world.map.is_open(at) {
        let is_cleared = event == Some(RoundEnd::Cleared);
        return if is_cleared { Cell::WALL.with_look(Look::Flash(Level::Dim)) } else { Cell::WALL };
    }
    let dot = |look| Cell::new('.', Shape::Dot, colours::WHITE, look);
    match world.ghost_at(at) {
        Some(_) if at == world.pacman => {
            Cell::new('G', Shape::Cross, colours::YELLOW, Look::Flash(Level::Full))
        }
        Some(index) => ghost(index, world.ghosts[index].phase.attacks()),
        None if at == world.pacman => pacman(world.facing),
        None if !world.dots[at] => FLOOR,
        None if world.dots_left <= FEW_DOTS => dot(RARE_DOT),
        None => dot(DOT),
    }
}

pub(super) fn light(cell: Cell, view: View) -> Light {
    match GHOSTS.iter().find(|&&(colour, _)| cell.look == GHOST && cell.colour == colour) {
        Some(&(colour, level)) if view.is_colour => Look::Threat(level).tinted(colour),
        // White dots cannot be mistaken for blue walls, so they pulse instead of blinking.
        _ if view.is_colour && cell.look == RARE_DOT => Look::Goal(Level::Dim).tinted(cell.colour),
        _ => cell.light_in_a_maze(view),
    }
}

/// Returns green for a cell that Pac-Man reaches first, and red for one that a ghost does. A longer
/// lead gives a stronger tint.
pub(super) fn tint(difference: i32) -> Rgb888 {
    const MAX_LEAD: u32 = 24;
    let strength = (56 + 2 * difference.unsigned_abs().min(MAX_LEAD)) as u8;
    if difference > 0 { Rgb888::new(24, strength + 40, 56) } else { Rgb888::new(strength, 20, 28) }
}

pub(super) fn notes(world: &PacmanWorld) -> Vec<PageLine> {
    let mut lines = match world.lives() {
        Some(lives) => Vec::from([
            PageLine::new("Lives")
                .with_value(lives)
                .with_pieces(core::iter::repeat_n(HEART, lives)),
            PageLine::new("Level").with_value(world.level),
            PageLine::new("Dots left").with_value(world.dots_left),
        ]),
        None => Vec::from([PageLine::new("Deaths").with_value(world.deaths)]),
    };
    lines.push(PageLine::new("Ghost attacking").with_pieces([ghost(0, true)]));
    lines.push(PageLine::new("Ghost resting").with_pieces([ghost(0, false)]));
    lines
}

pub(super) fn pacman(facing: Dir) -> Cell {
    Cell::new('P', Shape::Arrow(facing), colours::YELLOW, PACMAN)
        .with_figure(Figure::Muncher(facing))
}

fn ghost(index: usize, attacks: bool) -> Cell {
    let shape = if attacks { Shape::Disc } else { Shape::Ring };
    Cell::new('G', shape, GHOSTS[index % GHOSTS.len()].0, GHOST).with_figure(Figure::Ghost)
}
