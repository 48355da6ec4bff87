//! Boards and their scores on panels other than the bare matrix.

use alloc::string::String;
use alloc::vec::Vec;

use rand::RngExt;

use super::*;
use crate::Canvas;
use crate::render::cell::colours;
use crate::render::light::Light;
use crate::testing::{hues, rng, rows};

/// A dim board whose second side is the bright one.
struct Table(Status);

impl Game for Table {
    fn press(&mut self, _side: usize, _: Action) -> Reply {
        Reply::Done
    }

    fn advance(&mut self, _: &mut Work) -> Progress {
        Progress::NeedsInput
    }

    fn cell(&self, at: Pos) -> Cell {
        Cell::EMPTY.with_look(match at {
            _ if self.0.cursor == Some(at) => Look::Cursor(Level::Full, Level::Off),
            _ if at == Pos::default() => Look::Threat(Level::Medium),
            _ => Look::DIM,
        })
    }

    fn status(&self) -> Status {
        self.0.clone()
    }

    fn side_light(&self, side: usize) -> Light {
        [Look::DIM.tinted(colours::RED), Look::FULL.tinted(colours::YELLOW)][side]
    }
}

fn status<const N: usize>(side: usize, scores: [i64; N]) -> Status {
    Status::new(Size::square(side), Pace::Turns, scores)
}

fn canvas(panel: &str, status: Status) -> Canvas {
    let mut canvas = Canvas::new(panel.parse().unwrap());
    let mut camera = Camera::new(&status, canvas.panel());
    camera.wins = [1, 3];
    camera.still(&Table(status)).draw(&mut canvas, Phase::default(), None);
    canvas
}

fn picture(panel: &str, status: Status) -> Vec<String> {
    rows(&canvas(panel, status))
}

#[test]
fn score_and_lives_stand_beside_the_board_on_a_wide_panel() {
    assert_eq!(
        picture("32x8", Status { lives: Some(3), ..status(8, [407]) }),
        [
            ",+-------.......................",
            ".--------,.....+.+.+++.+++......",
            ",--------......+.+.+.+...+......",
            ".--------,.....+++.+.+...+......",
            ",--------........+.+.+...+......",
            ".--------,.......+.+++...+......",
            ",--------.......................",
            ".--------,........+.+.+.........",
        ]
    );
}

#[test]
fn the_bright_side_comes_first_and_the_side_to_move_is_underlined() {
    let beside = |status| hues(&canvas("32x8-rgb", status)).into_iter().map(|row| row[10..].into());
    assert_eq!(
        beside(Status { turn: Some(0), ..status(8, [-4, 1]) }).collect::<Vec<String>>(),
        [
            ".....Y...........R.R..",
            "....YY...........R.R..",
            ".....Y.......RRR.RRR..",
            ".....Y.............R..",
            "....YYY............R..",
            "......................",
            ".............RRRRRRR..",
            "......................",
        ]
    );
}

#[test]
fn a_board_gives_up_size_for_its_points_but_not_for_the_wins_of_a_series() {
    assert_eq!(
        picture("16x16", status(8, [12, 3]))[..8],
        [
            "..###.....-..---",
            "....#....--....-",
            "..###.....-..---",
            "....#.....-..-..",
            "..###....---.---",
            "................",
            "....,.,.,.,.,...",
            "...,+-------....",
        ]
    );
    let series = Status { has_points: false, turn: Some(1), ..status(7, [0, 0]) };
    assert_eq!(
        picture("16x16", series)[13..],
        [".--------------,", ",.,.,.,.,.,.,.,.", "###....##......-"]
    );
}

#[test]
fn scores_that_do_not_fit_are_bars_to_scale_and_never_wrong_figures() {
    assert_eq!(picture("16x16", status(8, [300, 600]))[2], "######.......---");
    assert_eq!(picture("16x16", status(15, [-2, 1]))[15], "###.............");
}

#[test]
fn a_narrow_panel_has_two_lines_for_a_score() {
    let picture = picture("8x32", status(8, [1234]));
    assert_eq!([&picture[2], &picture[8]], [".+..+++.", "+++.+.+."]);
}

#[test]
fn a_picture_takes_the_place_of_the_board_only_where_it_fits() {
    let status = Status { picture: Some(Size::new(11, 15)), ..status(11, []) };
    let is_dark = |panel| canvas(panel, status.clone()).levels().all(|level| level == 0);
    assert_eq!(["16x16", "32x8"].map(is_dark), [true, false]);
}

#[test]
fn the_cursor_is_in_view_on_any_board_and_any_panel() {
    let mut rng = rng(1);
    let sides = (8..=64).step_by(8);
    let sizes = sides.clone().flat_map(|width| sides.clone().map(move |height| (width, height)));
    for panel in sizes.filter_map(|(width, height)| PanelSpec::new(width, height, width > height)) {
        for round in 0..12 {
            let max = [8, 18, 40][round % 3];
            let size = Size::new(rng.random_range(2..=max), rng.random_range(1..=max));
            let scores = [(); 3].map(|()| rng.random::<i64>() >> rng.random_range(0..64) >> 2);
            let mut table = Table(Status {
                hand_rows: rng.random_range(0..2),
                footer_rows: rng.random_range(0..3),
                has_points: rng.random(),
                lives: rng.random_bool(0.5).then(|| rng.random_range(0..40)),
                turn: rng.random_bool(0.5).then_some(round % 2),
                ..Status::new(size, Pace::Turns, scores.into_iter().take(round % 4))
            });
            let mut camera = Camera::new(&table.0, panel);
            for _ in 0..2 {
                table.0.cursor = Some(size.position(rng.random_range(0..size.area())));
                let lights = camera.tick(&table, crate::platform::Limits::default());
                let is_cursor = |led| lights[led].look == Look::Cursor(Level::Full, Level::Off);
                assert!(panel.size().positions().any(is_cursor), "{panel}: {:?}", table.0);
                camera.toggle();
            }
        }
    }
}

#[test]
fn in_colour_the_overview_keeps_a_few_bright_things_on_a_dim_ground() {
    let meadow = world(48, |at| match at {
        Pos { row: 2, col: 8 } => Look::FULL,
        Pos { col: ..36, .. } => Look::DIM,
        _ => Look::OFF,
    });
    let mut canvas = Canvas::new("8x8-rgb".parse().unwrap());
    let mut camera = Camera::new(&meadow.status(), canvas.panel());
    camera.still(&meadow).draw(&mut canvas, Phase::default(), None);
    assert_eq!(rows(&canvas)[..2], ["-#----..", "------.."]);
}
