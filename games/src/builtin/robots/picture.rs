//! A fight as cells.

use embedded_graphics::pixelcolor::Rgb888;

use super::robot::{Robot, State};
use super::rules::{Fight, Trace};
use crate::engine::MAX_SIDES;
use crate::render::cell::{Cell, Figure, Shape, colours, shade};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;
use dot64_core::Pos;

pub(super) const FOLLOWED: Look = Look::Player(Level::Full);
pub(super) const RIVAL: Look = Look::Threat(Level::Medium);
/// Shots and mines share the last level. A shot is a line, and a mine a dot.
const WEAPON: Look = Look::DIM;
const BLAST: Cell = Cell::new('.', Shape::Cross, colours::ORANGE, Look::Flash(Level::Dim));
/// Behind a robot that has just been hurt.
const WOUND: Rgb888 = Rgb888::new(150, 70, 20);

/// On a colour panel. At these levels red-green blind eyes tell the robots apart too.
const HUES: [Light; MAX_SIDES] = [
    Look::FULL.tinted(colours::RED),
    Look::FULL.tinted(colours::YELLOW),
    Look::FULL.tinted(colours::BLUE),
    Look::FULL.tinted(colours::WHITE),
    Look::MEDIUM.tinted(colours::PINK),
    Look::MEDIUM.tinted(SKY),
];
/// To those eyes cyan is too near to white.
const SKY: Rgb888 = Rgb888::new(70, 204, 240);

pub(super) fn hue(side: usize) -> Light {
    HUES[side]
}

pub(super) fn colour(side: usize) -> Rgb888 {
    hue(side).colour
}

/// A hue of its own for each robot, one for all shots and one for all mines. In their owners' hues
/// those would be taken for robots.
pub(super) fn in_colour(fight: &Fight, ink: Cell, at: Pos, view: View) -> Light {
    match (fight.robot_at(at).map(hue), ink.look) {
        (Some(hue), FOLLOWED) => hue.with_look(Look::Player(hue.look.level())),
        (Some(hue), RIVAL) => hue.with_look(Look::Threat(hue.look.level())),
        (Some(hue), Look::Cursor(..)) => hue.with_look(Look::Pointed(hue.look.level())),
        (None, Look::Cursor(_, under)) => ink.light().with_look(Look::Pointed(under)),
        (None, WEAPON) if fight.mines[at].is_some() => WEAPON.tinted(colours::RED),
        (None, WEAPON) => Look::MEDIUM.white(),
        _ => ink.light_in_a_maze(view),
    }
}

/// A robot on the board or beside its name.
pub(super) fn robot(fight: &Fight, side: usize) -> Cell {
    let robot = &fight.robots[side];
    let number = char::from(b'1' + side as u8);
    if robot.state == State::Stopped {
        return Cell::new('.', Shape::Cross, shade(colour(side), 2), Look::OFF);
    }
    let shape = if robot.is_hidden() { Shape::Ring } else { Shape::Square };
    let mut ink = Cell::new(number, shape, colour(side), RIVAL).with_label(number);
    if !robot.is_hidden() {
        ink = ink.with_figure(Figure::Robot);
    }
    ink.ground = robot.is_hurt().then_some(WOUND);
    ink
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
    let is_wreck = |side: &usize| {
        let robot = &fight.robots[*side];
        robot.state == State::Stopped && robot.at == at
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
        (None, None) => {
            (0..fight.robots.len()).find(is_wreck).map_or(Cell::EMPTY, |side| robot(fight, side))
        }
    }
}
