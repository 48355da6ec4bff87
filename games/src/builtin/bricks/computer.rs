//! The computer plays the ball on in its head, from each place where the paddle could meet it.

use super::rules::{Court, Event};

/// How many ticks it looks ahead.
const HORIZON: usize = 300;

/// Where the paddle's left end should be.
pub(super) fn aim(court: &Court, speed: i32) -> i32 {
    let mut ahead = court.clone();
    for _ in 0..HORIZON {
        if ahead.is_coming() && ahead.ball().y >= court.height - 2 {
            break;
        }
        ahead.step(speed, 0);
    }
    let last = court.width - court.paddle_width();
    let under = ahead.ball().x - court.paddle_width() / 2;
    let places = (under - 2..=under + 2).map(|paddle| paddle.clamp(0, last));
    let best = places.max_by_key(|&paddle| {
        let mut trial = ahead.clone();
        trial.paddle = paddle;
        (bricks_hit(trial, speed), -(paddle - under).abs())
    });
    best.unwrap_or(court.paddle)
}

/// In the flight after the next bounce. `None` if the paddle misses.
fn bricks_hit(mut court: Court, speed: i32) -> Option<u32> {
    let mut hits = None;
    for _ in 0..HORIZON {
        match (court.step(speed, 0), hits) {
            (Some(Event::Paddle), None) => hits = Some(0),
            (Some(Event::Brick), Some(so_far)) => hits = Some(so_far + 1),
            (Some(_), _) => break,
            (None, _) => {}
        }
    }
    hits
}
