use alloc::format;

use dot64_core::{Dir, Size};
use rand::RngExt;

use super::ENTRY;
use super::rules::Snake;
use crate::builtin::kit::grid::Topology;
use crate::engine::{Progress, Work};
use crate::platform::Run;
use crate::render::look::Look;
use crate::testing::{
    assert_symbols_told_apart, every_panel, hues, offered_on, played, rng, settings, sketch,
    stepped,
};

#[test]
fn the_start_shows_head_body_and_apple() {
    let mut run = played(&ENTRY, "", 1, "");
    assert_eq!(run.board().symbols()[4], ".ooH....");
    assert_eq!(sketch(&run.frame())[4], ".--#....");
    assert_eq!(run.board().symbols().concat().matches('*').count(), 1);
}

#[test]
fn head_body_apple_and_ground_are_told_apart() {
    for panel in every_panel() {
        let run = offered_on(&ENTRY, panel, "player=auto", 1);
        let steps = if panel.is_small() { 120 } else { 40 };
        assert_symbols_told_apart(run, "", steps, &["H", "o", "*", "."]);
    }
}

#[test]
fn only_walls_frame_the_countdown() {
    let outside = |edges| played(&ENTRY, edges, 1, "").game().status().outside.look;
    assert_eq!(["edges=walls", "edges=wrap"].map(outside), [Look::FAINT, Look::OFF]);
}

#[test]
fn two_quick_turns_are_taken_one_a_step() {
    let board = played(&ENTRY, "", 1, "up+left .").board().symbols();
    assert_eq!(board[3..5], ["..Ho....", "...o...."]);
}

#[test]
fn edges_wrap_or_kill() {
    assert_eq!(played(&ENTRY, "", 1, ". . . . .").board().symbols()[4], "H.....oo");
    let run = played(&ENTRY, "edges=walls", 1, ". . . . . . .");
    assert_eq!((run.board().steps(), run.board().ending()), (5, Some("Hit the wall")));
}

#[test]
fn the_cell_that_the_tail_is_leaving_is_safe() {
    let run = played(&ENTRY, "length=4", 1, &"up left down right ".repeat(5));
    assert_eq!((run.board().steps(), run.board().ending()), (20, None));
}

#[test]
fn a_snake_that_visits_every_cell_fills_the_board_and_wins() {
    let tour = "right . . . . . . down ".repeat(8);
    let run = played(&ENTRY, "", 1, &tour.repeat(64));
    assert_eq!((run.board().winners(), run.board().scores()), (&[0][..], &[61][..]));
}

#[test]
fn no_sequence_of_keys_reverses_the_snake() {
    let mut keys = rng(2);
    for seed in 0..3000 {
        let mut snake =
            Snake::new(Topology::torus(Size::square(8)), seed as usize % 4 + 1, rng(seed));
        for _ in 0..100 {
            for _ in 0..keys.random_range(0..14) {
                snake.turn(Dir::FOUR[keys.random_range(0..4)]);
            }
            let before = snake.heading();
            snake.step();
            assert_ne!(snake.heading(), before.reversed());
            if snake.end().is_some() {
                assert!(snake.length() > 4, "only a reversal can kill a snake this short");
                break;
            }
        }
    }
}

#[test]
fn auto_fills_the_board_and_thinks_within_the_fastest_step() {
    for (edges, length) in ["walls", "wrap"].into_iter().flat_map(|e| [1, 2, 3, 4].map(|l| (e, l)))
    {
        let settings = settings(&ENTRY, &format!("player=auto edges={edges} length={length}"));
        for seed in 0..5 {
            let mut run = Run::new(&ENTRY, &settings, seed).unwrap();
            let mut steps = 0;
            while run.board().ending().is_none() {
                let mut ticks = (0..4).map(|_| run.game_mut().advance(&mut Work::slice()));
                assert!(ticks.any(|progress| progress == Progress::Stepped));
                steps += 1;
                assert!(steps < 700, "{edges} {length} {seed}");
            }
            assert_eq!(run.board().winners(), [0], "{edges} {length} {seed}");
        }
    }
}

#[test]
fn keys_do_not_disturb_auto() {
    let board = |key: &str| played(&ENTRY, "player=auto", 1, &key.repeat(30)).board().symbols();
    assert_eq!(board("up "), board(". "));
}

#[test]
fn in_colour_the_body_turns_from_green_to_cyan() {
    let mut run = offered_on(&ENTRY, "8x8-rgb".parse().unwrap(), "length=4", 1);
    assert_eq!(hues(&run.canvas_at(0))[4], "CGGL....");
}

#[test]
fn the_board_fills_all_but_the_room_for_the_score() {
    let size = |panel| offered_on(&ENTRY, panel, "", 1).board().size();
    let sizes = [(8, 8), (8, 8), (16, 16), (16, 16), (8, 16), (24, 32)];
    assert_eq!(every_panel().map(size), sizes.map(|(rows, cols)| Size::new(rows, cols)));
}

#[test]
fn auto_fills_a_large_board_far_sooner_than_a_fixed_cycle() {
    for (rows, cols) in [(8, 10), (10, 8), (12, 12)] {
        for (edges, length) in [("walls", 1), ("walls", 4), ("wrap", 1), ("wrap", 4)] {
            let changes =
                format!("player=auto rows={rows} cols={cols} edges={edges} length={length}");
            // On a fixed cycle, the average apple is half of the free cells away.
            let cycle = (rows * cols) * (rows * cols) / 4;
            let run = stepped(&ENTRY, &settings(&ENTRY, &changes), length, cycle * 6 / 10);
            assert_eq!(run.board().winners(), [0], "{changes}");
        }
    }
}

#[test]
fn auto_takes_a_step_of_the_largest_board_in_one_slice() {
    let mut run = Run::new(&ENTRY, &settings(&ENTRY, "player=auto rows=16 cols=64"), 1).unwrap();
    assert!((0..100).all(|_| run.game_mut().advance(&mut Work::slice()) == Progress::Stepped));
}

#[test]
fn a_board_that_is_too_large_or_has_no_tour_for_auto_is_refused() {
    let error =
        |changes| Run::new(&ENTRY, &settings(&ENTRY, changes), 1).err().map(|e| format!("{e}"));
    assert_eq!(
        error("rows=33 cols=32").unwrap(),
        "33 rows of 32 cols are too many cells; the limit is 1024"
    );
    assert_eq!(
        error("rows=9 player=auto").unwrap(),
        "player=auto needs even numbers of rows and cols"
    );
    assert_eq!(error("rows=9 cols=9"), None);
}
