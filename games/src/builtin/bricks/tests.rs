use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::*;

fn game(changes: &str) -> Tester {
    Tester::new::<Bricks>(1, changes)
}

fn hits_left(court: &Court) -> u32 {
    let cells = Rectangle::new(Point::zero(), Size::new(court.width as u32, 8)).points();
    cells.map(|cell| u32::from(court.hits_at(cell))).sum::<u32>() * 8 / court.width as u32
}

#[test]
fn the_ball_rides_on_the_paddle_and_leaves_a_trail_once_served() {
    let mut game = game("level=3");
    game.play("right*5").assert_picture(&[
        ".--++--.", "..----..", "...++...", "........", "........", "........", "....#...",
        "...+++..",
    ]);
    assert_eq!(game.play("a .*8").picture()[5..], ["....#...", "....,...", "...+++.."]);
}

#[test]
fn a_held_key_takes_the_paddle_across_in_half_a_second() {
    assert_eq!(game("").play("left*30 right*30").picture()[7], ".....+++");
    assert_eq!(game("leds=16x16").play("left*30 right*30").picture()[15], "............++++");
}

#[test]
fn a_miss_shows_the_lives_left_and_the_third_ends_the_game() {
    let mut game = game("");
    game.play("a left*9");
    while game.picture()[3] != "###.+++." {
        assert!(game.play(".*10").board().steps() < 600);
    }
    assert_eq!(game.picture()[1..6], ["....+++.", "#.#...+.", "###.+++.", ".#..+...", "....+++."]);
    assert!(game.play(".*3000").is_over() && game.score() > 0);
}

#[test]
fn the_place_on_the_paddle_aims_the_ball() {
    let drift = |paddle| {
        let mut court = Court::new(16, 15);
        court.hold_ball();
        while !(court.is_coming() && court.ball().y == 13) {
            court.step(100, 0);
        }
        // Move the ball to just above the paddle.
        (0..10).for_each(|_| assert_eq!(court.step(100, 0), None));
        let start = court.ball().x;
        court.paddle = start + paddle;
        while court.ball().y > 10 {
            assert_ne!(court.step(100, 0), Some(Collision::Miss));
        }
        court.ball().x - start
    };
    let drifts = [0, -1, -2, -3].map(drift);
    assert!(drifts.is_sorted() && drifts[0] <= -2 && drifts[3] >= 2, "{drifts:?}");
}

#[test]
fn every_wall_falls_to_a_paddle_that_only_follows_the_ball() {
    let mut rng = Rng::seed_from_u64(1);
    for (level, (width, height)) in (0..8).flat_map(|level| [(level, (8, 8)), (level, (16, 16))]) {
        let mut court = Court::new(width, height);
        court.build(level);
        court.hold_ball();
        let (mut left, speed) = (hits_left(&court), rng.random_range(300..=CELL / 2));
        let is_cleared = (0..20_000).any(|_| {
            let under = court.ball().x - rng.random_range(1..court.paddle_width() - 1);
            court.move_paddle(under - court.paddle);
            let event = court.step(speed, rng.random_range(-4..5));
            assert_ne!(event, Some(Collision::Miss));
            assert_eq!(court.hits_at(court.ball()), 0);
            left -= u32::from(event == Some(Collision::Brick));
            court.is_cleared()
        });
        assert!(is_cleared && left == 0, "wall {level} at {width}x{height}: {left}");
    }
}

#[test]
fn the_computer_clears_a_wall_and_goes_on_to_the_next() {
    let mut game = game("player=auto speed=9");
    while game.picture()[..2] != ["--.--.--"; 2] {
        assert!(game.play(".*10").board().steps() < 2400);
    }
    // The wall has twelve bricks, and several in one flight score extra.
    assert!(game.score() > 12, "{}", game.score());
}
