use alloc::vec::Vec;
use core::task::Poll;
use std::collections::HashSet;

use super::proof::ProofScan;
use super::{Advice, Perfect, book};
use crate::builtin::connect4::Solver;
use crate::builtin::connect4::bitboard::{self, Bitboard};
use crate::builtin::connect4::rules::{BoardSize, Position};
use crate::builtin::connect4::solver::score::DRAW;
use crate::builtin::connect4::solver::zugzwang;
use crate::builtin::connect4::tests::{SIZES, random_position};
use crate::engine::Work;
use crate::testing::rng;

fn ready<T>(mut poll: impl FnMut(&mut Work) -> Poll<T>) -> T {
    loop {
        if let Poll::Ready(value) = poll(&mut Work::slice()) {
            return value;
        }
    }
}

/// Returns the positions after each of `moves` and each reply to it.
fn two_plies_on(position: Position, moves: Bitboard) -> impl Iterator<Item = Position> {
    let moved = bitboard::each(moves).map(move |cell| position.after(cell));
    moved.flat_map(|moved| bitboard::each(moved.moves()).map(move |reply| moved.after(reply)))
}

/// Returns every position at which a game can leave the book.
fn book_exits() -> Vec<Position> {
    let player = Perfect::new();
    let (mut open, mut seen) =
        (Vec::from([Position::empty(BoardSize::SevenBySix)]), HashSet::new());
    let mut exits = Vec::new();
    while let Some(position) = open.pop() {
        match player.advice_without_search(position) {
            Some(Advice::AnyOf(moves)) => open.extend(
                two_plies_on(position, moves)
                    .filter(|next| next.winning_moves() == 0 && seen.insert(next.key())),
            ),
            Some(Advice::SearchAmong(_)) => panic!("{position:?} is missing from the book"),
            None => exits.push(position),
        }
    }
    exits
}

#[test]
fn the_book_serves_mirror_images_and_only_its_own_board() {
    for (moves, _) in book::lines() {
        let position: Position = moves.parse().unwrap();
        let answers = book::look_up(position).unwrap();
        assert_eq!(book::look_up(position.mirrored()), Some(position.reflect(answers)));
    }
    assert_eq!(book::look_up(Position::empty(BoardSize::EightBySeven)), None);
}

fn check_proof(exit: Position) {
    let mut player = Perfect::new();
    assert!(player.proves_a_win(exit), "{exit:?}");
    let mut scan = ProofScan::new(exit);
    assert_ne!(ready(|work| scan.advance(&player.proof, work)), 0, "{exit:?}");
    follow_proof(&player, exit);
}

/// Follows a proof through every defence, until four in a line or a win by zugzwang.
fn follow_proof(player: &Perfect, exit: Position) {
    let listed: HashSet<_> = player.proof.keys().iter().collect();
    let (mut open, mut seen) = (Vec::from([exit]), HashSet::new());
    while let Some(position) = open.pop() {
        let mut has_answer = position.winning_moves() != 0;
        for cell in bitboard::each(position.safe_moves(position.threats())) {
            let next = position.after(cell);
            let is_listed = listed.contains(&next.key());
            has_answer |= is_listed || zugzwang::upper_bound(next, next.threats()) < DRAW;
            if is_listed && position.winning_moves() == 0 && seen.insert(next.key()) {
                open.extend(two_plies_on(position, cell));
            }
        }
        assert!(has_answer, "{position:?}");
    }
}

/// This is the perfect player's guarantee. If a change to the search breaks it, rebuild the book
/// with `dot64-sim book`.
#[test]
fn every_way_out_of_the_book_is_won_in_time_against_every_defence() {
    let exits = book_exits();
    assert!(exits.len() > book::lines().count());
    exits.into_iter().for_each(check_proof);
}

#[test]
fn mirror_images_get_the_same_proof() {
    for exit in book_exits().into_iter().step_by(40) {
        let [mut left, mut right] = [(); 2].map(|()| Perfect::new());
        assert!(left.proves_a_win(exit) && right.proves_a_win(exit.mirrored()));
        assert_eq!(left.proof.keys(), right.proof.keys());
    }
}

#[test]
fn within_its_budget_it_offers_only_the_best_moves() {
    let (mut solver, mut rng) = (Solver::new(1 << 20), rng(2));
    for (size, free) in SIZES.into_iter().cycle().zip((1..26).cycle()).take(300) {
        let (position, mut player) = (random_position(size, free, &mut rng), Perfect::new());
        let Advice::AnyOf(moves) = ready(|work| player.advise(position, work)) else {
            panic!("{position:?} was out of reach")
        };
        assert_ne!(moves, 0);
        let best = solver.solve(position).score;
        for next in bitboard::each(moves).map(|cell| position.after(cell)) {
            assert!(next.is_won() || solver.solve(next).score == -best, "{position:?}");
        }
    }
}

/// An undo or a resume puts a new player into the middle of a game. The perfect player can reach
/// this position, and from an empty table its win takes about twice the budget to find.
#[test]
fn a_player_that_takes_over_a_won_game_finds_the_win_even_beyond_its_budget() {
    let position: Position = "422122".parse().unwrap();
    assert!(book::look_up(position).is_none() && !Perfect::new().proves_a_win(position));
    let mut player = Perfect::new();
    let advice = ready(|work| player.advise(position, work));
    let Advice::AnyOf(moves) = advice else { panic!("it only guesses: {advice:?}") };
    let mut scan = ProofScan::new(position);
    let proved = ready(|work| scan.advance(&player.proof, work));
    assert!(moves != 0 && moves & !proved == 0);
    follow_proof(&player, position);
}
