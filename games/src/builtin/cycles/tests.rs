use alloc::format;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::*;

/// Starts a game in which the riders take their first step at tick 60, and another every 8 ticks.
fn two_people(changes: &str) -> Tester {
    Tester::new::<Cycles>(1, &format!("b=human speed=9 {changes}"))
}

#[test]
fn each_player_steers_a_light_of_their_own() {
    two_people("").play("down 2:up .*58").assert_picture(&[
        "........", "......+.", "......--", "........", "........", "--......", ".#......",
        "........",
    ]);
}

#[test]
fn two_turns_within_a_step_both_count_and_none_turns_back() {
    for keys in ["up left", "left+up .", "left+up+right ."] {
        let picture = two_people("").play(&format!(".*60 {keys} .*14")).picture();
        assert_eq!(picture[4..6], [".#-.....", "---....."], "{keys}");
    }
    assert_eq!(two_people("").play("left .*59").picture()[5], "--#.....");
}

#[test]
fn the_score_shows_between_rounds_and_five_win() {
    let mut game = two_people("");
    game.play("2:up .*130").assert_picture(&[
        "........", ".#...+++", "##...+.+", ".#...+.+", ".#...+.+", "###..+++", "........",
        "........",
    ]);
    while !game.is_over() {
        assert!(game.play("2:up .*9").board().steps() < 3000);
    }
    assert_eq!((game.score(), game.board().winners()), (5, &[0][..]));
}

#[test]
fn five_ties_in_a_row_draw_the_match() {
    let mut game = two_people("");
    assert!(game.play(".*1200").is_over() && game.board().winners().is_empty());
}

#[test]
fn an_edge_may_lead_round() {
    assert_eq!(two_people("edges=wrap").play("down .*75").picture()[0], ".#......");
}

#[test]
fn swapping_the_players_swaps_the_result() {
    let (mut rng, mut decided) = (Rng::seed_from_u64(1), 0);
    for round in 0..300 {
        let [mut arena, mut swapped] = [(); 2].map(|()| Arena::new(8, 8, round % 2 == 0));
        let row = rng.random_range(1..7);
        arena.line_up(row);
        swapped.line_up(row);
        let crashes = |arena: &Arena| arena.riders.map(|rider| rider.has_crashed);
        while crashes(&arena) == [false; 2] {
            for side in 0..2 {
                let way = DIRECTIONS[rng.random_range(0..4)];
                arena.riders[side].steer(way);
                swapped.riders[1 - side].steer(-way);
            }
            arena.step();
            swapped.step();
            let [first, second] = crashes(&swapped);
            assert_eq!(crashes(&arena), [second, first]);
            assert_ne!(arena.riders[0].at, arena.riders[1].at);
        }
        decided += u32::from(crashes(&arena) != [true; 2]);
    }
    assert!(decided > 150);
}

#[test]
fn each_skill_beats_the_one_below() {
    let (mut rng, mut arena) = (Rng::seed_from_u64(2), Arena::new(8, 8, false));
    let mut computer = CyclesComputer::new(&arena);
    for skills in [[2, 1], [3, 2]] {
        let mut crashes = [0; 2];
        for round in 0..60 {
            arena.line_up(1 + round % 6);
            while arena.riders.iter().all(|rider| !rider.has_crashed) {
                for (side, skill) in skills.into_iter().enumerate() {
                    let random = |count| rng.random_range(0..count);
                    if let Some(way) = computer.choose(&arena, side, skill, random) {
                        arena.riders[side].steer(DIRECTIONS[way]);
                    }
                }
                arena.step();
            }
            (0..2).for_each(|side| crashes[side] += u32::from(arena.riders[side].has_crashed));
        }
        assert!(2 * crashes[0] < crashes[1], "{skills:?}: {crashes:?}");
    }
}
