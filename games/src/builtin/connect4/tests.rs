use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{Dir, MATRIX, Pos, Size};

use super::bitboard::{self, Bitboard};
use super::rules::BoardSize;
use super::{ENTRY, Position};
use crate::builtin::kit::grid::choose;
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::engine::{Reply, Rng};
use crate::platform::{BoardView, Run};
use crate::testing::{
    assert_told_apart, every_panel, hues, played, rng, rows, settings, sketch, stepped,
};

pub(super) const SIZES: [BoardSize; 2] = [BoardSize::SevenBySix, BoardSize::EightBySeven];

pub(super) fn any_of(moves: Bitboard, rng: &mut Rng) -> Bitboard {
    choose(bitboard::each(moves), rng).unwrap()
}

/// Returns a random unfinished position with `free` empty cells.
pub(super) fn random_position(size: BoardSize, free: u8, rng: &mut Rng) -> Position {
    let mut position = Position::empty(size);
    while position.free_count() > free {
        position = position.after(any_of(position.sensible_moves(), rng));
        if position.is_won() {
            position = Position::empty(size);
        }
    }
    position
}

/// Returns a script that clicks on these columns, which are numbered from 1.
fn clicks(columns: &str) -> String {
    columns.bytes().map(|column| format!("0,{} ", column - b'1')).collect()
}

fn flashing(board: &BoardView<'_>) -> Vec<Pos> {
    board.size().positions().filter(|&at| board.cell(at).is_flashing()).collect()
}

#[test]
fn the_hand_rides_the_top_row_and_the_sides_are_bright_and_dim() {
    let mut run = played(&ENTRY, "b=human", 1, "a down left a right");
    let picture = [
        "....-...", //
        ",,,,.,,,", //
        ".......,", //
        ".......,", //
        ".......,", //
        ".......,", //
        "...-...,", //
        "..##...,",
    ];
    assert_eq!(sketch(&run.frame()), picture);
    let board = [".......", ".......", ".......", ".......", "...B...", "..AA..."];
    assert_eq!(run.board().symbols(), board);
    assert_eq!(run.board().steps(), 3);
}

#[test]
fn a_person_who_plays_the_computer_is_bright_in_either_seat() {
    for changes in ["b=easy", "a=easy b=human"] {
        let mut run = played(&ENTRY, changes, 1, "0,0");
        let picture = sketch(&run.frame());
        assert_eq!(picture[0], "#.......", "{changes}");
        assert_eq!(picture[2..].concat().matches('#').count(), 1, "{changes}");
    }
}

#[test]
fn the_hand_blinks_and_the_last_disc_glints() {
    for (script, last) in [("0,0", Pos::new(7, 0)), ("0,0 0,6", Pos::new(7, 6))] {
        let mut run = played(&ENTRY, "b=human size=8x7", 1, script);
        let hand = Pos::new(0, if last.col == 0 { 3 } else { 0 });
        let [before, after] = [0, 40].map(|tick| run.frame_at(tick));
        let changes = |&led: &Pos| before.get(led) != after.get(led);
        let changed: Vec<_> = MATRIX.positions().filter(changes).collect();
        assert_eq!(changed, [hand, last]);
    }
}

#[test]
fn both_sides_the_rack_and_the_dark_are_told_apart() {
    let seats = ["b=human size=8x7", "b=easy", "a=easy b=human"];
    for panel in every_panel() {
        for changes in &seats[..if panel.is_small() { 3 } else { 1 }] {
            let run = Run::new(&ENTRY, &settings(&ENTRY, changes), 1).unwrap().on_panel(panel);
            let script = clicks(if panel.is_small() { "4453627117" } else { "445" });
            assert_told_apart(run, &script, 0, &["A", "B", "all else"], |run, led| {
                let (board, at) = (run.board(), run.dot_at(led)?);
                let cell = board.cell(at);
                // Skip the disc in hand, which is recognised by its position, and the end, when the
                // winning line flashes.
                let is_in_play = at.row >= board.hand_rows() && board.ending().is_none();
                let disc = run.cell_at(led).and("AB".find(cell.symbol));
                disc.or(Some(2)).filter(|_| is_in_play)
            });
        }
    }
}

#[test]
fn in_colour_the_discs_are_yellow_and_red_in_a_blue_rack() {
    let on = |panel: &str| {
        played(&ENTRY, "b=human", 1, "a down left a right")
            .on_panel(panel.parse().unwrap())
            .canvas_at(0)
    };
    assert_eq!(
        hues(&on("8x8-rgb")),
        [
            "....R...", //
            "........", "bbbbbbb.", "bbbbbbb.", "bbbbbbb.", "bbbbbbb.", "bbbRbbb.", "bbYYbbb.",
        ]
    );
    assert_eq!(
        rows(&on("16x16"))[12..],
        ["......--......,.", ",.,.,.--,.,.,.,.", "....####......,.", ",.,.####,.,.,.,."]
    );
    let disc = hues(&on("32x32-rgb")).into_iter().skip(24).take(4).map(|row| row[9..21].into());
    assert_eq!(
        disc.collect::<Vec<String>>(),
        ["b..bbRRbb..b", "....RRRR....", "....RRRR....", "b..bbRRbb..b"]
    );
}

#[test]
fn each_disc_is_heard_once_as_it_lands() {
    assert_eq!(played(&ENTRY, "b=easy", 1, "").cues("left a"), [Cue::Place; 2]);
}

#[test]
fn the_preview_is_where_the_disc_would_land() {
    let run = played(&ENTRY, "b=human", 1, &clicks("1111112"));
    let preview = |col| run.board().preview(Pos::new(2, col)).map(|(at, cell)| (at, cell.symbol));
    assert_eq!([preview(0), preview(1)], [None, Some((Pos::new(6, 1), 'B'))]);
}

#[test]
fn the_hand_stops_at_the_edges_of_either_board() {
    let script = "left left left left a right right right right right a";
    assert_eq!(played(&ENTRY, "b=human", 1, script).board().symbols()[5], "A.....B");
    assert_eq!(played(&ENTRY, "b=human size=8x7", 1, script).board().symbols()[6], "A......B");
}

#[test]
fn a_disc_is_seen_in_every_row_that_it_falls_through() {
    let mut run = Run::new(&ENTRY, &settings(&ENTRY, "b=human"), 1).unwrap();
    let mut rows = Vec::new();
    run.play(Some(&"a".parse().unwrap()), None, &mut |run, _| {
        rows.extend(sketch(&run.frame()).iter().position(|row| row.contains('#')));
    });
    rows.dedup();
    assert_eq!(rows, [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_full_column_is_refused_and_costs_no_turn() {
    let mut run = played(&ENTRY, "b=human", 1, "a a a a a a");
    assert_eq!(run.game_mut().press(0, Action::A), Reply::Refused("That column is full"));
    run.play(Some(&"a 0,3 left a".parse().unwrap()), None, &mut |_, _| {});
    assert_eq!((run.board().steps(), run.board().symbols()[5].as_str()), (7, "..AA..."));
}

#[test]
fn the_winning_line_flashes_and_scores_one() {
    let run = played(&ENTRY, "b=human", 1, &clicks("71223433444"));
    assert_eq!(run.board().ending(), None);
    let mut run = played(&ENTRY, "b=human", 1, &clicks("712233434474"));
    assert_eq!(run.board().winners(), [1]);
    assert_eq!(run.board().scores(), [0, 1]);
    assert_eq!(sketch(&run.frame())[4..], ["...#....", "..#,....", ".#,,..,.", "#,,,..,."]);
    assert_eq!(
        flashing(&run.board()),
        [(4, 3), (5, 2), (6, 1), (7, 0)].map(|(r, c)| Pos::new(r, c))
    );
}

#[test]
fn a_full_board_is_a_draw() {
    let run = played(&ENTRY, "b=human", 1, &clicks("111111222222333333544444455555666666777777"));
    assert_eq!(run.board().ending(), Some("The board is full"));
    assert_eq!((run.board().winners(), run.board().scores()), (&[][..], &[0, 0][..]));
}

#[test]
fn fours_are_those_that_the_grid_kit_finds() {
    let mut rng = rng(1);
    for size in SIZES.into_iter().cycle().take(600) {
        let board = Size::new(size.rows(), size.columns());
        let mut position = Position::empty(size);
        while !position.is_over() {
            let (cell, winning) = (any_of(position.moves(), &mut rng), position.winning_moves());
            position = position.after(cell);
            let bit = |at: Pos| bitboard::cell(at.col, at.row);
            let last = Pos::new(bitboard::height_of(cell), bitboard::column_of(cell));
            let runs = Dir::AXES
                .map(|axis| board.run(last, axis, |at| bit(at) & position.opponent() != 0));
            let fours = runs.into_iter().filter(|run| run.len() >= 4).flatten();
            let fours = fours.fold(0, |cells, at| cells | bit(at));
            assert_eq!(bitboard::fours(position.opponent()), fours);
            assert_eq!([position.is_won(), winning & cell != 0], [fours != 0; 2]);
        }
    }
}

#[test]
fn bad_moves_are_named() {
    let error = |moves: &str| moves.parse::<Position>().unwrap_err().to_string();
    assert_eq!(error("448"), "move 3 is '8'; columns are 1 to 7");
    assert_eq!(error("4\u{1b}"), "move 2 is '\\u{1b}'; columns are 1 to 7");
    assert_eq!(error("1111111"), "move 7 is in column 1, which is full");
    assert_eq!(error("12121214"), "move 7 makes a four, so the game is over");
}

#[test]
fn every_skill_varies_its_games_with_the_seed() {
    for skill in ["random", "easy", "medium", "hard", "perfect"] {
        let changes = format!("a={skill} b=human");
        let game = |seed| played(&ENTRY, &changes, seed, &clicks("17")).board().symbols();
        assert!((0..6).map(game).collect::<BTreeSet<_>>().len() > 1, "{skill}");
    }
}

#[test]
fn a_plain_stack_sometimes_beats_easy_and_never_medium() {
    let wins = |changes| {
        let won = |&seed: &u64| played(&ENTRY, changes, seed, "a a a a").board().winners() == [0];
        (0..100).filter(won).count()
    };
    assert!((10..=40).contains(&wins("b=easy")));
    assert_eq!(wins("b=medium"), 0);
}

#[test]
fn perfect_plays_the_same_game_however_its_work_is_sliced() {
    let game = |work| {
        let settings = settings(&ENTRY, "a=perfect b=medium");
        let mut run = Run::new(&ENTRY, &settings, 2).unwrap().sliced(work);
        run.play(None, None, &mut |_, _| {});
        run.board().symbols()
    };
    assert_eq!(game(37), game(u32::MAX));
}

#[test]
fn perfect_beats_easy_from_the_second_seat_of_the_large_board() {
    let run = stepped(&ENTRY, &settings(&ENTRY, "size=8x7 a=easy b=perfect"), 1, 56);
    assert_eq!(run.board().winners(), [1]);
}

#[test]
fn perfect_allocates_nothing_during_play() {
    let mut run = Run::new(&ENTRY, &settings(&ENTRY, "a=perfect b=medium"), 3).unwrap();
    let counted = allocation_counter::measure(|| run.play(None, None, &mut |_, _| {}));
    assert_eq!((counted.count_total, run.board().winners()), (0, &[0][..]));
}
