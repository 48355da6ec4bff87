//! How a maze looks: its cells and their light.

use dot64_core::{Dir, Pos};

use super::rules::Maze;
use crate::render::cell::{Cell, Figure, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;

pub(super) const RUNNER: Look = Look::Player(Level::Full);
pub(super) const CHASER: Look = Look::Threat(Level::Medium);
pub(super) const EXIT: Look = Look::Beacon(Level::Full);

pub(super) const DOOR: Cell =
    Cell::new('E', Shape::Diamond, colours::GREEN, EXIT).with_figure(Figure::Door);

/// An obstacle that is being destroyed.
pub(super) const BEING_DESTROYED: Cell =
    Cell::new('*', Shape::Cross, colours::ORANGE, Look::Flash(Level::Full));
/// An obstacle that is being built.
pub(super) const BEING_BUILT: Cell = Cell::new('*', Shape::Square, colours::CYAN, Look::DIM);

pub(super) fn cell(maze: &Maze, at: Pos) -> Cell {
    let cell = match maze.chaser_at(at) {
        Some(found) => chaser(found.facing),
        None if at == maze.player.at => player(maze.player.facing),
        None if maze.exits.contains(&at) => DOOR,
        None if maze.is_obstacle(at) => Cell::WALL,
        None => Cell::EMPTY,
    };
    let has_ended_here = at == maze.player.at && maze.end().is_some();
    if has_ended_here { cell.with_look(Look::Flash(cell.look.level())) } else { cell }
}

pub(super) fn light(cell: Cell, view: View) -> Light {
    match cell.look {
        // Green already identifies the exit, so it pulses instead of blinking.
        EXIT if view.is_colour => cell.light().with_look(Look::Goal(Level::Full)),
        _ => cell.light_in_a_maze(view),
    }
}

pub(super) fn player(facing: Dir) -> Cell {
    Cell::new('P', Shape::Arrow(facing), colours::WHITE, RUNNER).with_figure(Figure::Runner(facing))
}

pub(super) fn chaser(facing: Dir) -> Cell {
    Cell::new('C', Shape::Arrow(facing), colours::RED, CHASER)
        .with_figure(Figure::Monster(facing))
        .with_label('C')
}
