//! How a fight looks: its cells and their light.

use dot64_core::Pos;
use embedded_graphics::pixelcolor::Rgb888;

use super::robot::{Robot, RobotState};
use super::rules::{Fight, Trace};
use crate::engine::MAX_SIDES;
use crate::render::cell::{Cell, Figure, Shape, colours, shade};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;

pub(super) const FOLLOWED: Look = Look::Player(Level::Full);
pub(super) const RIVAL: Look = Look::Threat(Level::Medium);
/// Shots and mines share the one brightness level that is left. A shot is a line and a mine is a
/// dot, so they can still be told apart.
const WEAPON: Look = Look::DIM;
const BLAST: Cell = Cell::new('.', Shape::Cross, colours::ORANGE, Look::Flash(Level::Dim));
/// The background of a robot that has just been hurt.
const HURT_BACKGROUND: Rgb888 = Rgb888::new(150, 70, 20);

/// The light of each robot on a colour panel. The differences in brightness let people with
/// red-green colour blindness tell them apart.
const HUES: [Light; MAX_SIDES] = [
    Look::FULL.tinted(colours::RED),
    Look::FULL.tinted(colours::YELLOW),
    Look::FULL.tinted(colours::BLUE),
    Look::FULL.tinted(colours::WHITE),
    Look::MEDIUM.tinted(colours::PINK),
    Look::MEDIUM.tinted(SKY_BLUE),
];
/// This replaces cyan, which looks too much like white with red-green colour blindness.
const SKY_BLUE: Rgb888 = Rgb888::new(70, 204, 240);

pub(super) fn hue(side: usize) -> Light {
    HUES[side]
}

pub(super) fn colour(side: usize) -> Rgb888 {
    hue(side).colour
}

/// Returns the light of a cell on a colour panel. Each robot has its own hue. All shots share one
/// hue and all mines another, because in their owners' hues they would be mistaken for robots.
pub(super) fn in_colour(fight: &Fight, cell: Cell, at: Pos, view: View) -> Light {
    match (fight.robot_at(at).map(hue), cell.look) {
        (Some(hue), FOLLOWED) => hue.with_look(Look::Player(hue.look.level())),
        (Some(hue), RIVAL) => hue.with_look(Look::Threat(hue.look.level())),
        (Some(hue), Look::Cursor(..)) => hue.with_look(Look::Pointed(hue.look.level())),
        (None, Look::Cursor(_, under)) => cell.light().with_look(Look::Pointed(under)),
        (None, WEAPON) if fight.mines[at].is_some() => WEAPON.tinted(colours::RED),
        (None, WEAPON) => Look::MEDIUM.white(),
        _ => cell.light_in_a_maze(view),
    }
}

/// Returns the cell of a robot, for the board or for the notes.
pub(super) fn robot(fight: &Fight, side: usize) -> Cell {
    let robot = &fight.robots[side];
    let number = char::from(b'1' + side as u8);
    if robot.state == RobotState::Stopped {
        return Cell::new('.', Shape::Cross, shade(colour(side), 2), Look::OFF);
    }
    let shape = if robot.is_hidden() { Shape::Ring } else { Shape::Square };
    let mut cell = Cell::new(number, shape, colour(side), RIVAL).with_label(number);
    if !robot.is_hidden() {
        cell = cell.with_figure(Figure::Robot);
    }
    cell.ground = robot.is_hurt().then_some(HURT_BACKGROUND);
    cell
}

pub(super) fn cell(fight: &Fight, followed: Option<usize>, at: Pos) -> Cell {
    if fight.terrain[at] {
        return Cell::WALL;
    }
    if let Some(side) = fight.robot_at(at) {
        return robot(fight, side).with_look(match side {
            _ if fight.winners.contains(&side) => Look::Flash(Level::Full),
            _ if followed == Some(side) => FOLLOWED,
            _ => RIVAL,
        });
    }
    let is_stopped_here = |side: &usize| {
        let robot = &fight.robots[*side];
        robot.state == RobotState::Stopped && robot.at == at
    };
    let is_hit_beside =
        |robot: &Robot| robot.is_hurt() && fight.floor().distance(robot.at, at) == 1;
    match (fight.mines[at], fight.traces[at]) {
        (Some(owner), _) => {
            Cell::new('*', Shape::Diamond, colour(owner), WEAPON).with_figure(Figure::Mine)
        }
        (_, Some(Trace::Shot { side, dir })) => {
            Cell::new('.', Shape::Beam(dir), colour(side), WEAPON)
        }
        (_, Some(Trace::Blast)) => BLAST,
        (None, None) if fight.robots.iter().any(is_hit_beside) => BLAST,
        (None, None) => (0..fight.robots.len())
            .find(is_stopped_here)
            .map_or(Cell::EMPTY, |side| robot(fight, side)),
    }
}
