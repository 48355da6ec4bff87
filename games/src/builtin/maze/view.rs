//! A maze as cells.

use super::rules::Maze;
use crate::render::cell::{Cell, Figure, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;
use dot64_core::{Dir, Pos};

pub(super) const RUNNER: Look = Look::Player(Level::Full);
pub(super) const CHASER: Look = Look::Threat(Level::Medium);
pub(super) const EXIT: Look = Look::Beacon(Level::Full);

pub(super) const DOOR: Cell =
    Cell::new('E', Shape::Diamond, colours::GREEN, EXIT).with_figure(Figure::Door);

/// An obstacle that is being destroyed.
pub(super) const RUBBLE: Cell =
    Cell::new('*', Shape::Cross, colours::ORANGE, Look::Flash(Level::Full));
/// An obstacle that is being built.
pub(super) const SCAFFOLD: Cell = Cell::new('*', Shape::Square, colours::CYAN, Look::DIM);

pub(super) fn cell(maze: &Maze, at: Pos) -> Cell {
    let ink = match maze.chaser_at(at) {
        Some(found) => chaser(found.facing),
        None if at == maze.player.at => player(maze.player.facing),
        None if maze.exits.contains(&at) => DOOR,
        None if maze.is_obstacle(at) => Cell::WALL,
        None => Cell::EMPTY,
    };
    let has_ended_here = at == maze.player.at && maze.end().is_some();
    if has_ended_here { ink.with_look(Look::Flash(ink.look.level())) } else { ink }
}

pub(super) fn light(ink: Cell, view: View) -> Light {
    match ink.look {
        // Its green says what it is, so a pulse is enough.
        EXIT if view.is_colour => ink.light().with_look(Look::Goal(Level::Full)),
        _ => ink.light_in_a_maze(view),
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
