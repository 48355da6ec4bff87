use alloc::string::String;
use alloc::vec::Vec;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::rules::{LOCK_TICKS, Tetromino};
use super::*;

/// Starts a game whose first pieces are J, Z, I and T.
fn game(changes: &str) -> Tester {
    Tester::new::<Blocks>(1, changes)
}

fn top(game: &Tester) -> Vec<String> {
    game.picture()[..3].to_vec()
}

#[test]
fn the_falling_piece_is_brightest_and_its_shadow_faintest() {
    game("").play(".*8 left*20 a").assert_picture(&[
        "..##....", "...##...", "........", "........", "........", "........", "-.,,....",
        "---,,...",
    ]);
    assert!(!game("shadow=off").picture().concat().contains(','));
}

#[test]
fn a_tap_moves_one_cell_and_a_held_key_repeats() {
    assert_eq!(top(game("").play("right*10"))[1], "...###..");
    assert_eq!(top(game("").play("right*20"))[1], ".....###");
}

#[test]
fn a_piece_turns_both_ways_and_kicks_off_a_wall() {
    assert_eq!(top(game("").play("up")), ["...##...", "...#....", "...#...."]);
    assert_eq!(top(game("").play("b")), ["...#....", "...#....", "..##...."]);
    assert_eq!(top(game("").play("up left*30 up")), ["........", "###.....", "..#....."]);
}

#[test]
fn a_key_for_one_piece_does_not_bury_the_next() {
    assert_eq!(top(game("").play("down*80"))[0], "..##....");
    assert_eq!(top(game("").play(".*8 a . a"))[0], "..##....");
}

#[test]
fn a_full_row_flashes_scores_and_vanishes() {
    let mut game = game("shadow=off");
    game.play(".*8 left*20 a .*8 a .*8 left*20 a .*8 right*20 a");
    assert_eq!(game.picture()[5..], ["----....", "-.--..-.", "########"]);
    assert_eq!(game.score(), 1);
    assert_eq!(game.play(".*30").picture()[5..], ["........", "----....", "-.--..-."]);
}

#[test]
fn an_overflow_costs_a_life_and_the_last_ends_the_game() {
    let mut game = game("");
    while game.picture()[3] != "###.+++." {
        assert!(game.play(".*9 a").board().steps() < 300);
    }
    game.assert_picture(&[
        "........", "....+++.", "#.#...+.", "###.+++.", ".#..+...", "....+++.", "........",
        "........",
    ]);
    assert!(!game.play(".*60").picture().concat().contains('-'));
    assert!(game.play(&".*9 a ".repeat(60)).is_over());
}

#[test]
fn a_larger_panel_shows_the_next_piece_and_the_score() {
    let mut game = game("leds=16x16 player=auto");
    game.play(".*2400");
    assert_eq!(game.score(), 22);
    game.assert_picture(&[
        ".....#....,....+",
        "....##....,..+++",
        "....#.....,.....",
        "..........,.....",
        "..........,.....",
        "..........,..+++",
        "..........,....+",
        "..........,..+++",
        "..........,..+..",
        "..........,..+++",
        "..........,.....",
        "..........,..+++",
        ".....,....,....+",
        "....,,....,..+++",
        "....,..---,..+..",
        "-----.----,..+++",
    ]);
}

#[test]
fn every_seven_pieces_are_all_seven() {
    let (mut bag, mut rng) = (Bag::default(), Rng::seed_from_u64(1));
    let mut firsts = [0; 7];
    for _ in 0..700 {
        let mut seven = [(); 7].map(|()| bag.deal(|count| rng.random_range(0..count)));
        firsts[usize::from(seven[0])] += 1;
        seven.sort_unstable();
        assert_eq!(seven, [0, 1, 2, 3, 4, 5, 6]);
    }
    assert!(firsts.iter().all(|count| (70..130).contains(count)), "{firsts:?}");
}

#[test]
fn every_piece_can_turn_on_the_floor_and_at_either_wall() {
    let well = Well::new(8, 8);
    for (kind, way, is_clockwise) in
        (0..7).flat_map(|kind| [(kind, LEFT, true), (kind, RIGHT, true), (kind, LEFT, false)])
    {
        let mut piece = well.enter(kind);
        for _ in 0..4 {
            let slid = core::iter::successors(Some(piece), |&piece| well.shifted(piece, way));
            let cornered: Tetromino = well.dropped(slid.last().unwrap());
            piece = well.turned(cornered, is_clockwise).expect("a kick makes room");
        }
    }
}

#[test]
fn a_landed_piece_waits_but_cannot_be_kept_up_for_ever() {
    let well = Well::new(8, 8);
    for kind in 0..7 {
        let ticks_to_stick = |period: u32| {
            let mut falling = Falling::new(well.dropped(well.enter(kind)));
            (1..2000).find(|tick| {
                if tick % period == 0 {
                    falling.turn(&well, true);
                }
                falling.tick(&well, 20)
            })
        };
        assert_eq!(ticks_to_stick(u32::MAX), Some(LOCK_TICKS));
        assert!(ticks_to_stick(7).is_some_and(|ticks| ticks > 2 * LOCK_TICKS), "{kind}");
    }
}

#[test]
fn no_cell_is_ever_lost_or_doubled() {
    let (mut rng, mut rows) = (Rng::seed_from_u64(2), 0);
    for _ in 0..60 {
        let (mut well, mut cells) = (Well::new(5, 8), 0);
        while !well.has_overflowed() {
            let mut falling = Falling::new(well.enter(rng.random_range(0..7)));
            while !falling.tick(&well, 3) {
                match rng.random_range(0..5) {
                    way @ 0..3 => falling.shift(&well, [LEFT, RIGHT, DOWN][way]),
                    turn => falling.turn(&well, turn == 3),
                }
                assert!(well.fits(falling.piece));
            }
            well.add(well.dropped(falling.piece));
            (cells, rows) = (cells + 4 - 5 * well.full_rows(), rows + well.full_rows());
            well.clear_full_rows();
            assert_eq!((-4..8).flat_map(|y| well.row(y)).flatten().count(), cells);
        }
    }
    assert!(rows > 5, "{rows}");
}
