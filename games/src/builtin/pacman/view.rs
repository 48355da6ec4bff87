//! Pac-Man's world as cells and words.

use alloc::vec::Vec;

use embedded_graphics::pixelcolor::Rgb888;

use super::rules::{Event, World};
use crate::builtin::kit::grid::Topology;
use crate::engine::page::PageLine;
use crate::render::cell::{Cell, Figure, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;
use dot64_core::{Dir, Pos};

pub(super) const PACMAN: Look = Look::Player(Level::Full);
pub(super) const GHOST: Look = Look::Threat(Level::Medium);
pub(super) const DOT: Look = Look::DIM;
pub(super) const RARE_DOT: Look = Look::Beacon(Level::Dim);

const HEART: Cell =
    Cell::new('P', Shape::Disc, colours::RED, Look::FULL).with_figure(Figure::Heart);
const FLOOR: Cell = Cell::new(' ', Shape::Empty, colours::GREY, Look::OFF);
/// With their levels on a colour panel, at which red-green blind eyes tell them apart too.
const GHOSTS: [(Rgb888, Level); 4] = [
    (colours::RED, Level::Medium),
    (colours::PURPLE, Level::Full),
    (colours::CYAN, Level::Full),
    (colours::ORANGE, Level::Full),
];
/// This few dots are goals: they blink, and on a map that scrolls the edge points to them.
const FEW_DOTS: usize = 12;

/// `event` is the one being shown, if any.
pub(super) fn cell(world: &World, event: Option<Event>, at: Pos) -> Cell {
    let ink = piece(world, event, at);
    // Without this cross, a death would look as if he had eaten the ghost.
    let is_in_burst = event == Some(Event::Death)
        && Topology::bounded(world.map.size()).distance(world.pacman, at) == 1;
    if is_in_burst {
        Cell::new(ink.symbol, Shape::Cross, colours::RED, Look::Flash(Level::Medium))
    } else {
        ink
    }
}

fn piece(world: &World, event: Option<Event>, at: Pos) -> Cell {
    if !world.map.is_open(at) {
        let is_cleared = event == Some(Event::Cleared);
        return if is_cleared { Cell::WALL.with_look(Look::Flash(Level::Dim)) } else { Cell::WALL };
    }
    let dot = |look| Cell::new('.', Shape::Dot, colours::WHITE, look);
    match world.ghost_at(at) {
        Some(_) if at == world.pacman => {
            Cell::new('G', Shape::Cross, colours::YELLOW, Look::Flash(Level::Full))
        }
        Some(index) => ghost(index, world.ghosts[index].mood.attacks()),
        None if at == world.pacman => pacman(world.facing),
        None if !world.dots[at] => FLOOR,
        None if world.dots_left <= FEW_DOTS => dot(RARE_DOT),
        None => dot(DOT),
    }
}

pub(super) fn light(ink: Cell, view: View) -> Light {
    match GHOSTS.iter().find(|&&(colour, _)| ink.look == GHOST && ink.colour == colour) {
        Some(&(colour, level)) if view.is_colour => Look::Threat(level).tinted(colour),
        // White dots cannot be taken for blue walls, so a pulse is enough.
        _ if view.is_colour && ink.look == RARE_DOT => Look::Goal(Level::Dim).tinted(ink.colour),
        _ => ink.light_in_a_maze(view),
    }
}

/// Green where Pac-Man gets first and red where a ghost does, stronger for a longer lead.
pub(super) fn tint(difference: i32) -> Rgb888 {
    const MAX_LEAD: u32 = 24;
    let strength = (56 + 2 * difference.unsigned_abs().min(MAX_LEAD)) as u8;
    if difference > 0 { Rgb888::new(24, strength + 40, 56) } else { Rgb888::new(strength, 20, 28) }
}

pub(super) fn notes(world: &World) -> Vec<PageLine> {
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
