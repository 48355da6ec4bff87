use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rand::RngExt;

use super::ENTRY;
use crate::PanelSpec;
use crate::builtin::kit::grid::Topology;
use crate::platform::{BoardView, Pos, Run};
use crate::render::look::Level;
use crate::testing::{
    assert_symbols_told_apart, assert_told_apart, every_panel, played, rng, settings, sketch,
    stepped,
};

fn stats(board: &BoardView<'_>) -> [f64; 2] {
    [0, 1].map(|index| board.stats()[index].number().unwrap())
}

/// `unhappy` and `similarity`, worked out from the symbols alone.
fn recount(board: &BoardView<'_>, rates: [f64; 2]) -> [f64; 2] {
    let symbol = |at: Pos| board.cell(at).symbol;
    let (mut unhappy, mut shares) = (0.0, Vec::new());
    for at in board.size().positions().filter(|&at| symbol(at) != '.') {
        let around = Topology::bounded(board.size()).with_diagonals().neighbours(at);
        let neighbours: String = around.map(symbol).filter(|&other| other != '.').collect();
        if !neighbours.is_empty() {
            let share = neighbours.matches(symbol(at)).count() as f64 / neighbours.len() as f64;
            unhappy += f64::from(share < rates[usize::from(symbol(at) == 'B')]);
            shares.push(share);
        }
    }
    [unhappy, shares.iter().sum::<f64>() / shares.len().max(1) as f64]
}

#[test]
fn the_default_town_ends_content_and_segregated() {
    for seed in 0..20 {
        let [start, end] = [0, 100].map(|steps| stepped(&ENTRY, &ENTRY.settings(), seed, steps));
        let ([_, before], [unhappy, after]) = (stats(&start.board()), stats(&end.board()));
        assert_eq!((end.board().ending(), unhappy), (Some("Everyone is content"), 0.0));
        assert!(before < 0.6 && after > before + 0.25, "{before} to {after}");
    }
}

#[test]
fn nobody_is_lost_and_the_stats_are_those_of_the_board() {
    let mut random = rng(1);
    for seed in 0..100 {
        let [rows, cols] = [(); 2].map(|()| random.random_range(4..12));
        let fewest = if seed % 2 == 0 { 0 } else { rows * cols * 7 / 16 };
        let [a, b] = [(); 2].map(|()| random.random_range(fewest..=rows * cols / 2));
        let rates = [(); 2].map(|()| f64::from(random.random_range(0..=8)) / 8.0);
        let changes = format!(
            "rows={rows} cols={cols} count-a={a} count-b={b} rate-a={} rate-b={}",
            rates[0], rates[1]
        );
        let mut run = Run::new(&ENTRY, &settings(&ENTRY, &changes), seed).unwrap().sliced(20);
        run.play(None, Some(10), &mut |run, _| {
            let (board, cells) = (run.board(), run.board().symbols().concat());
            assert_eq!(['A', 'B'].map(|kind| cells.matches(kind).count()), [a, b]);
            let (told, counted) = (stats(&board), recount(&board, rates));
            assert!(told[0] == counted[0] && (told[1] - counted[1]).abs() < 1e-9, "{changes}");
        });
    }
}

#[test]
fn the_content_stay_where_they_are() {
    let only_b = |steps| {
        let run = stepped(&ENTRY, &settings(&ENTRY, "rate-a=1 rate-b=0"), 1, steps);
        (run.board().symbols().concat().replace('A', "."), run.board().steps())
    };
    assert_eq!(only_b(3), (only_b(0).0, 3));
}

#[test]
fn a_full_town_says_that_nobody_can_move() {
    let full = settings(&ENTRY, "rows=4 cols=4 count-a=8 count-b=8 rate-a=1");
    assert_eq!(stepped(&ENTRY, &full, 1, 5).board().ending(), Some("No free cell to move to"));
}

#[test]
fn a_shrunk_grid_is_told_what_to_set() {
    let error = Run::new(&ENTRY, &settings(&ENTRY, "rows=8 cols=8"), 1).err().unwrap();
    assert_eq!(
        error.to_string(),
        "a grid of 8x8 has 64 cells, too few for count-a=200 and count-b=250; \
         raise rows and cols, or set count-a=8 and count-b=10 for the usual density"
    );
}

#[test]
fn the_matrix_shows_both_kinds_or_either_alone() {
    let restless = "rows=8 cols=8 count-a=25 count-b=30 rate-a=1";
    for (script, a, b) in [(".", "#", "-"), ("a", "#", "."), ("a a", ".", "#"), ("a a a", "#", "-")]
    {
        let mut run = played(&ENTRY, restless, 1, script);
        let expected = run.board().symbols().concat().replace('A', a).replace('B', b);
        assert_eq!(sketch(&run.frame()).concat(), expected);
    }
}

/// The board and the stats.
type Step = (Vec<String>, [f64; 2]);

/// Each step, and the number of pictures between them.
fn steps_and_pictures(changes: &str, seed: u64) -> (Vec<Step>, usize) {
    let (mut steps, mut pictures) = (Vec::new(), 0);
    let mut run = Run::new(&ENTRY, &settings(&ENTRY, changes), seed).unwrap().sliced(25);
    run.play(None, Some(6), &mut |run, moment| match moment.is_step {
        true => steps.push((run.board().symbols(), stats(&run.board()))),
        false => pictures += 1,
    });
    (steps, pictures)
}

#[test]
fn showing_moves_one_by_one_changes_no_step_and_leaves_large_towns_alone() {
    for (seed, count) in (0..12).zip((9..32).step_by(2)) {
        let town = format!("rows=8 cols=8 count-a={count} count-b={count} rate-a=0.6");
        let together = steps_and_pictures(&town, seed);
        let one_by_one = steps_and_pictures(&format!("{town} moves=one-by-one"), seed);
        assert_eq!(together, (one_by_one.0, 0));
        assert!(one_by_one.1 > 0);
    }
    assert_eq!(steps_and_pictures("moves=one-by-one", 1), steps_and_pictures("", 1));
}

#[test]
fn one_resident_moves_at_a_time_and_the_first_three_cross_the_town_cell_by_cell() {
    let mut run = Run::new(&ENTRY, &ENTRY.offered(PanelSpec::BARE), 1).unwrap();
    let (mut before, mut was_travelling, mut trips) = (run.board().symbols(), false, 0);
    run.play(None, Some(100), &mut |run, _| {
        let board = run.board();
        let is_new =
            |at: &Pos| board.cell(*at).symbol != char::from(before[at.row].as_bytes()[at.col]);
        match board.size().positions().filter(is_new).collect::<Vec<_>>()[..] {
            [] | [_] => {}
            [a, b] if trips < 3 || was_travelling => {
                assert_eq!(a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)), 1);
            }
            [_, _] => {}
            ref more => panic!("{more:?} changed at once"),
        }
        let is_travelling =
            board.size().positions().any(|at| board.cell(at).look.level() == Level::Medium);
        trips += usize::from(is_travelling && !was_travelling);
        (before, was_travelling) = (board.symbols(), is_travelling);
    });
    assert_eq!(trips, 3);
}

#[test]
fn the_offered_town_splits_in_about_five_seconds() {
    let mut durations: Vec<_> = (0..101)
        .map(|seed| {
            let (mut run, mut ticks) =
                (Run::new(&ENTRY, &ENTRY.offered(PanelSpec::BARE), seed).unwrap(), 0);
            run.play(None, Some(100), &mut |_, moment| ticks += moment.ticks);
            assert_eq!(run.board().ending(), Some("Everyone is content"));
            assert!(stats(&run.board())[1] > 0.85);
            f64::from(ticks) / f64::from(crate::TICKS_PER_SECOND)
        })
        .collect();
    durations.sort_by(f64::total_cmp);
    assert!((4.5..5.5).contains(&durations[50]) && durations[90] < 7.0, "{durations:?}");
}

#[test]
fn both_kinds_a_traveller_and_a_free_cell_are_told_apart() {
    for panel in every_panel() {
        let run = Run::new(&ENTRY, &ENTRY.offered(panel), 1).unwrap().on_panel(panel);
        assert_eq!(run.board().size(), panel.size());
        if panel.is_small() {
            assert_told_apart(run, "", 100, &["free", "A", "B", "traveller"], |run, led| {
                let cell = run.board().cell(led);
                if cell.look.level() == Level::Medium { Some(3) } else { ".AB".find(cell.symbol) }
            });
        } else {
            assert_symbols_told_apart(run, "", 2, &[".", "A", "B"]);
        }
    }
    let mut large = Run::new(&ENTRY, &ENTRY.settings(), 1).unwrap();
    large.camera().toggle();
    assert_symbols_told_apart(large, "", 10, &[".", "A", "B"]);
}

#[test]
fn the_graph_gives_way_to_the_finished_town() {
    let picture = |script| sketch(&played(&ENTRY, "", 1, script).frame());
    assert_eq!(picture("b")[7], "......--");
    assert_eq!(picture("b . . . . . . . . . . ."), picture(". . . . . . . . . . . ."));
}

#[test]
fn a_larger_town_takes_its_time_to_split() {
    for panel in ["16x16", "32x8", "32x32"] {
        let run = stepped(&ENTRY, &ENTRY.offered(panel.parse().unwrap()), 1, 60);
        assert_eq!(run.board().ending(), Some("Everyone is content"), "{panel}");
        assert!(run.board().steps() >= 10 && stats(&run.board())[1] > 0.9, "{panel}");
    }
}
