use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};

use super::ENTRY;
use super::computer::PentePosition;
use super::rules::{End, Move, Pente};
use crate::builtin::kit::duel::{SearchPosition, Side};
use crate::builtin::kit::grid::choose;
use crate::engine::Reply;
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::platform::Run;
use crate::render::text::caption;
use crate::testing::{
    assert_told_apart, every_panel, hues, played, rng, rows, settings, sketch, stepped,
};

/// The position of a picture, with A to move and nothing barred. It must hold nothing that scores
/// as its stones are put down in reading order, other than lines.
fn position(rows: &[&str]) -> Pente {
    let mut pente = Pente::new(Size::square(12), 100);
    for (row, cells) in rows.iter().enumerate() {
        for (col, symbol) in cells.char_indices().filter(|&(_, symbol)| symbol != '.') {
            let (stone, pass) = (Move::Place(Pos::new(row, col)), Move::Pass);
            for chosen in if symbol == 'A' { [stone, pass] } else { [pass, stone] } {
                pente.play(chosen);
            }
        }
    }
    pente.play(Move::Pass);
    pente.play(Move::Pass);
    pente
}

/// A's points for a stone here, and the stones that B has left.
fn gain(rows: &[&str], row: usize, col: usize) -> (i32, i32) {
    let mut pente = position(rows);
    let before = pente.score(Side::A);
    pente.play(Move::Place(Pos::new(row, col)));
    (pente.score(Side::A) - before, pente.stones(Side::B).count())
}

#[test]
fn exactly_two_enclosed_stones_are_captured() {
    assert_eq!(gain(&["ABB."], 0, 3), (1, 0));
    assert_eq!(gain(&["AB."], 0, 2), (0, 1));
    assert_eq!(gain(&["ABBB."], 0, 4), (0, 3));
    assert_eq!(gain(&["BB."], 0, 2), (0, 2));
}

#[test]
fn moving_between_two_enemies_is_safe() {
    let mut pente = position(&["BA.B"]);
    pente.play(Move::Place(Pos::new(0, 2)));
    assert_eq!((pente.stones(Side::A).count(), pente.score(Side::B)), (2, 0));
}

#[test]
fn a_line_scores_when_it_first_reaches_five() {
    assert_eq!(gain(&["AAA."], 0, 3).0, 0);
    assert_eq!(gain(&["AA.AA"], 0, 2).0, 5);
    assert_eq!(gain(&["AAAA.AAAA"], 0, 4).0, 5);
    assert_eq!(gain(&["AAAAA."], 0, 5).0, 0);
    assert_eq!(gain(&["AAAAA.AAAA"], 0, 5).0, 0);
}

#[test]
fn one_move_scores_all_its_lines_and_captures() {
    let rows = ["AAAA.BBA", "...BA", "..B.A", ".A..A", "....A"];
    assert_eq!(gain(&rows, 0, 4), (12, 0));
}

#[test]
fn barred_cells_are_shown_and_refused() {
    let mut run = played(&ENTRY, "b=human", 1, "1,1 2,2 0,0 2,2");
    assert_eq!(run.board().steps(), 2);
    assert_eq!(run.board().symbols()[..3], ["xxx.....", "xAx.....", "xxB....."]);
    assert!(matches!(run.game_mut().press(0, Action::Click(Pos::new(0, 0))), Reply::Refused(_)));
    for _ in 0..2 {
        run.game_mut().press(0, Action::Move(Dir::RIGHT));
    }
    assert_eq!(sketch(&run.frame())[..3], ["........", ".#..,...", "..-,#,.."]);
    // While the cursor is on a barred cell, the barred cells are lit instead of its arms.
    let mut run = played(&ENTRY, "b=human", 1, "1,1 2,2 up");
    assert_eq!(sketch(&run.frame())[..3], [",,,.....", ",##.....", ",,-....."]);
}

/// One LED at every tenth tick.
fn rhythm(run: &mut Run, at: Pos) -> String {
    (0..8).map(|beat| sketch(&run.frame_at(10 * beat))[at.row].remove(at.col)).collect()
}

#[test]
fn the_cursor_blinks_in_the_light_of_the_side_to_move() {
    let cursor = |script| {
        let mut run = played(&ENTRY, "b=human", 1, script);
        let at = run.board().cursor().unwrap();
        rhythm(&mut run, at)
    };
    assert_eq!(cursor(""), "##..##..");
    assert_eq!(cursor("a"), "-.-.###.");
    assert_eq!(cursor("a left"), "--..--..");
    assert_eq!(cursor("a 0,0"), "#.#.---.");
    assert_eq!(cursor("a 0,0 down+down+down+right+right+right"), "##,,##,,");
}

#[test]
fn the_computers_stone_stays_dim_under_the_cursor() {
    let mut run = played(&ENTRY, "b=easy", 1, "a");
    let at = run.board().cursor().unwrap();
    assert_eq!((run.board().cell(at).symbol, &*rhythm(&mut run, at)), ('B', "-.-.---."));
}

#[test]
fn the_last_stone_glints_once_the_cursor_has_left_it() {
    let mut run = played(&ENTRY, "b=human", 1, "4,4 0,0 right");
    let [before, after] = [0, 40].map(|tick| run.frame_at(tick).get(Pos::new(0, 0)));
    assert_ne!(before, after);
}

#[test]
fn a_refusal_flashes_its_cause_until_the_next_key() {
    let flashing = |script: &str| {
        let run = played(&ENTRY, "b=human", 1, &format!("0,0 4,4 {script}"));
        let cells = run.board().size().positions().filter(|&at| run.board().cell(at).is_flashing());
        cells.map(|at| (at.row, at.col)).collect::<Vec<_>>()
    };
    assert_eq!(flashing("a"), [(4, 4)]);
    assert_eq!(flashing("1,1"), [(0, 1), (1, 0), (1, 1)]);
    assert_eq!(flashing("1,1 left"), []);
}

#[test]
fn both_sides_barred_cells_and_free_cells_are_told_apart() {
    let seats = ["b=human", "b=easy", "a=easy b=human"];
    for panel in every_panel() {
        for changes in &seats[..if panel.is_small() { 3 } else { 1 }] {
            let run = Run::new(&ENTRY, &settings(&ENTRY, changes), 1).unwrap().on_panel(panel);
            let script = "1,1 1,6 up*7 left*7 right*7 6,1 6,6 3,1 up+up+left 1,3 6,3 3,6";
            assert_told_apart(run, script, 0, &["A", "B", "barred", "free"], |run, led| {
                let (board, at) = (run.board(), run.cell_at(led)?);
                let ink = board.cell(at);
                // The cursor is known by its blinking, and so is what flashes.
                let is_still =
                    board.cursor().is_some_and(|cursor| cursor != at) && !ink.is_flashing();
                // Without colour, barred cells show only around a cursor that is on one, and any
                // other cursor has arms.
                let cursor = board.cursor()?;
                let is_on_barred = board.cell(cursor).symbol == 'x';
                let is_arm = at.row.abs_diff(cursor.row) + at.col.abs_diff(cursor.col) == 1;
                let is_plain = panel.is_colour() || is_on_barred || "AB".contains(ink.symbol);
                let symbol = if is_plain { ink.symbol } else { Some('.').filter(|_| !is_arm)? };
                "ABx.".find(symbol).filter(|_| is_still)
            });
        }
    }
}

#[test]
fn a_capture_is_followed_by_a_bar_of_points_for_each_side() {
    let barred = |changes| {
        let (mut run, mut shifted) =
            (played(&ENTRY, changes, 1, "0,0 0,1 5,5 7,7 3,3 0,2"), Vec::new());
        run.play(Some(&"0,3".parse().unwrap()), None, &mut |run, moment| {
            shifted.extend((!moment.is_step).then(|| sketch(&run.frame())));
        });
        shifted.pop().unwrap()
    };
    assert_eq!(barred("b=human")[..4], ["........", "#,,,,...", "#,,,,...", "........"]);
    assert_eq!(barred("b=human")[4..], ["........", ",,,,,...", ",,,,,...", "........"]);
    assert_eq!(barred("b=human target=10")[1..3], ["#,,,,,,,", ",,......"]);
}

#[test]
fn only_a_legal_cell_has_a_preview() {
    let run = played(&ENTRY, "b=human", 1, "0,0 4,4");
    let preview = |row, col| run.board().preview(Pos::new(row, col)).map(|(_, ink)| ink.symbol);
    assert_eq!([preview(4, 4), preview(1, 1), preview(2, 2)], [None, None, Some('A')]);
}

#[test]
fn captured_stones_flash_before_they_go() {
    let mut run = played(&ENTRY, "b=human", 1, "0,0 0,1 5,5 7,7 3,3 0,2");
    let mut flashed = Vec::new();
    run.play(Some(&"0,3".parse().unwrap()), None, &mut |run, _| {
        let board = run.board();
        flashed.extend(board.size().positions().filter(|&at| board.cell(at).is_flashing()));
    });
    // From the key, and then for as long as the scoring lasts.
    assert_eq!(flashed, [Pos::new(0, 1), Pos::new(0, 2)].repeat(2));
    // The bar outlasts B's last stone, and does not cover the cell where it stood.
    assert_eq!(run.board().symbols()[0], "Ax.A....");
    assert_eq!(run.board().scores(), [1, 0]);
}

#[test]
fn five_in_a_line_wins_at_the_default_target_and_flashes() {
    let script = "0,0 7,0 0,2 7,2 0,4 7,4 0,1 7,6 0,3";
    let run = played(&ENTRY, "b=human", 1, script);
    assert_eq!((run.board().winners(), run.board().scores()), (&[0][..], &[5, 0][..]));
    assert!((0..5).all(|col| run.board().cell(Pos::new(0, col)).is_flashing()));
    assert_eq!(played(&ENTRY, "b=human target=6", 1, script).board().ending(), None);
}

#[test]
fn b_says_the_score_and_on_a_large_board_the_place() {
    let said = |changes| played(&ENTRY, changes, 1, "up").game_mut().press(0, Action::B);
    assert_eq!(said(""), Reply::Say(caption("0-0")));
    assert_eq!(said("size=16"), Reply::Say(caption("0-0 row 8 col 9")));
}

#[test]
fn random_games_keep_the_rules_through_passes_and_full_boards() {
    let (mut rng, mut passes, mut full_boards) = (rng(1), 0, 0);
    for _ in 0..200 {
        let mut pente = Pente::new(Size::square(8), 15);
        let mut previous: [Option<Pos>; 2] = [None; 2];
        while pente.end().is_none() {
            let (mover, mut moves) = (pente.turn(), Vec::new());
            PentePosition { pente, lists_every_move: true }.moves(&mut moves);
            let is_barred = |at: Pos| {
                previous[mover.index()].is_some_and(|last| {
                    last != at && last.row.abs_diff(at.row) < 2 && last.col.abs_diff(at.col) < 2
                })
            };
            let open = |&at: &Pos| pente.free().contains(at) && !is_barred(at);
            let legal: Vec<_> = pente.size.positions().filter(open).map(Move::Place).collect();
            assert_eq!(moves, if legal.is_empty() { Vec::from([Move::Pass]) } else { legal });
            let chosen = choose(moves.into_iter(), &mut rng).unwrap();
            previous[mover.index()] = if let Move::Place(at) = chosen { Some(at) } else { None };
            passes += usize::from(chosen == Move::Pass);
            pente.play(chosen);
            let stones = pente.stones(Side::A).count() + pente.stones(Side::B).count();
            assert_eq!(stones + pente.free().count(), 64);
        }
        if let Some(End::Full(winner)) = pente.end() {
            full_boards += 1;
            let leads = |&side: &Side| pente.score(side) > pente.score(side.other());
            assert_eq!(winner, Side::BOTH.into_iter().find(leads));
        }
    }
    assert!(passes > 0 && full_boards > 0);
}

#[test]
fn the_best_looking_moves_are_a_five_and_then_a_block() {
    let mut moves = Vec::new();
    let pente = position(&["", "..BB.BB", "", "", "", "AAAA."]);
    PentePosition { pente, lists_every_move: false }.moves(&mut moves);
    assert_eq!(moves[..2], [Pos::new(5, 4), Pos::new(1, 4)].map(Move::Place));
}

#[test]
fn every_level_varies_with_the_seed() {
    for level in ["random", "easy", "medium", "hard"] {
        let settings = settings(&ENTRY, &format!("a={level} b={level}"));
        let opening = |seed| stepped(&ENTRY, &settings, seed, 3).board().symbols().concat();
        let openings: Vec<String> = (0..4).map(opening).collect();
        assert!(openings.iter().any(|other| *other != openings[0]), "{level}");
    }
}

/// A takes the two stones of B on the top row.
const CAPTURE: &str = "0,0 0,1 5,5 7,7 5,0 0,2 0,3";

#[test]
fn the_offered_board_is_shown_whole_with_points_and_turn() {
    for panel in every_panel() {
        let mut run = Run::new(&ENTRY, &ENTRY.offered(panel), 1).unwrap().on_panel(panel);
        assert!(run.view().shows_all(run.board().size()), "{panel}");
        assert_eq!(run.view().has_score_digits, panel.width() == 32, "{panel}");
        assert_eq!(rows(&run.canvas_at(0)).concat().contains("##"), !panel.is_small(), "{panel}");
    }
    let run = played(&ENTRY, "b=human size=15", 1, &format!("{CAPTURE} right+right"));
    let picture = hues(&run.on_panel("16x16-rgb".parse().unwrap()).canvas_at(0));
    assert_eq!(picture[..2], ["Yr.Y.B..........", ".rrr...........w"]);
    assert_eq!(picture[15], "Y......BB.......");
}

#[test]
fn score_bars_fill_the_width_and_give_way_to_figures() {
    let barred = |panel: &str| {
        let mut run = played(&ENTRY, "b=human", 1, "").on_panel(panel.parse().unwrap());
        let mut shifted = false;
        run.play(Some(&CAPTURE.parse().unwrap()), None, &mut |run, _| {
            shifted |= rows(&run.canvas_at(0)).iter().any(|row| row.starts_with("#,,,,."));
        });
        shifted
    };
    assert_eq!(["8x8", "32x8"].map(barred), [true, false]);
    let mut run = played(&ENTRY, "b=human size=16", 1, "").on_panel("16x16".parse().unwrap());
    let mut lines = Vec::new();
    run.play(Some(&CAPTURE.parse().unwrap()), None, &mut |run, _| {
        lines.push(rows(&run.canvas_at(0)).remove(3))
    });
    assert!(lines.contains(&"###,,,,,,,,,,,,.".into()), "{lines:?}");
}

#[test]
fn a_stone_is_heard_and_a_capture_sounds_otherwise() {
    let cues = played(&ENTRY, "b=human", 1, "").cues(CAPTURE);
    assert_eq!(cues, [[Cue::Place; 6].as_slice(), &[Cue::Clear]].concat());
}
