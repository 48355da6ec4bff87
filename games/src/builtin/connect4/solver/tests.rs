use alloc::format;
use alloc::string::String;

use rand::RngExt;

use super::score::{DRAW, SolverScore};
use super::search::NullWindowSearch;
use super::{Solver, zugzwang};
use crate::builtin::connect4::bitboard;
use crate::builtin::connect4::rules::Position;
use crate::builtin::connect4::tests::{SIZES, any_of, random_position};
use crate::testing::{corpus, rng};

/// A plain alpha-beta search, which uses nothing but the rules.
fn reference(position: Position, mut alpha: SolverScore, beta: SolverScore) -> SolverScore {
    if position.is_over() {
        return if position.is_won() {
            -1 - (position.free_count() / 2) as SolverScore
        } else {
            DRAW
        };
    }
    for cell in bitboard::each(position.moves()) {
        if alpha < beta {
            alpha = alpha.max(-reference(position.after(cell), -beta, -alpha));
        }
    }
    alpha
}

#[test]
fn scores_are_exact_on_both_boards_with_any_table() {
    let mut rng = rng(1);
    let mut solvers = [0, 1000, 1 << 20].map(Solver::new);
    for size in SIZES.into_iter().cycle().take(1500) {
        let position = random_position(size, rng.random_range(0..15), &mut rng);
        let expected = reference(position, -99, 99);
        for solver in &mut solvers {
            assert_eq!(solver.solve(position).score, expected, "{position:?}");
        }
    }
}

/// Solving twice also shows that nothing is left over from the previous search.
#[test]
fn node_counts_are_the_same_on_every_platform() {
    let mut solver = Solver::new(1 << 20);
    for _ in 0..2 {
        let solution = solver.solve("444443325611".parse().unwrap());
        assert_eq!((solution.score, solution.nodes), (2, 162_465));
    }
}

#[test]
fn slicing_changes_neither_the_answer_nor_the_nodes() {
    let mut rng = rng(2);
    for size in SIZES.into_iter().cycle().take(40) {
        let position = random_position(size, 24, &mut rng);
        let [mut whole, mut sliced] = [(); 2].map(|()| NullWindowSearch::new(1 << 16));
        whole.start_search(position, DRAW);
        sliced.start_search(position, DRAW);
        let mut slices = core::iter::repeat_with(|| sliced.run(|_| rng.random(), |_| {}));
        assert_eq!(slices.find_map(|answer| answer), Some(whole.finish()));
        assert_eq!(sliced.nodes(), whole.nodes());
    }
}

/// The perfect player's guarantee depends on this property.
#[test]
fn a_win_by_zugzwang_has_an_answer_to_every_move_until_the_four() {
    let is_lost = |position: Position| {
        position.winning_moves() == 0 && zugzwang::upper_bound(position, position.threats()) < DRAW
    };
    let mut rng = rng(3);
    let mut checked = [0; 2];
    for size in SIZES.into_iter().cycle().take(40_000) {
        let mut position = random_position(size, rng.random_range(2..34), &mut rng);
        while is_lost(position) {
            checked[usize::from(position.first_player_moves())] += 1;
            let answers = |tried: Position| {
                bitboard::each(tried.moves()).filter(|&cell| is_lost(tried.after(cell))).sum()
            };
            for tried in bitboard::each(position.moves()).map(|cell| position.after(cell)) {
                assert_ne!(tried.winning_moves() | answers(tried), 0, "{position:?}");
            }
            let tried = position.after(any_of(position.sensible_moves(), &mut rng));
            if tried.winning_moves() != 0 {
                break;
            }
            position = tried.after(any_of(answers(tried), &mut rng));
        }
    }
    assert!(checked.iter().all(|&count| count > 5000), "{checked:?}");
}

#[test]
#[ignore = "reads DOT64_CORPUS"]
fn corpus_scores_are_exact() {
    let mut solver = Solver::new(64 << 20);
    let easier = ["L3_R1", "L2_R1", "L2_R2", "L1_R1"].map(|set| (set, 1000));
    for (set, count) in easier.into_iter().chain([("L1_R2", 20)]) {
        let text = String::from_utf8(corpus(&format!("connect4/Test_{set}"))).unwrap();
        assert!(text.lines().count() >= count);
        for (moves, score) in text.lines().take(count).map(|line| line.split_once(' ').unwrap()) {
            assert_eq!(Ok(solver.solve(moves.parse().unwrap()).score), score.parse(), "{moves}");
        }
    }
}
