//! The computer player. It simulates the ball's flight from each position at which the paddle could
//! meet it, and chooses the one that hits the most bricks.

use super::rules::{Collision, Court};

/// The number of ticks that it simulates.
const HORIZON: usize = 300;

/// Returns the best column for the paddle's left end.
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

/// Returns the number of bricks that the ball hits after its next bounce, or `None` if the paddle
/// misses it.
fn bricks_hit(mut court: Court, speed: i32) -> Option<u32> {
    let mut hits = None;
    for _ in 0..HORIZON {
        match (court.step(speed, 0), hits) {
            (Some(Collision::Paddle), None) => hits = Some(0),
            (Some(Collision::Brick), Some(so_far)) => hits = Some(so_far + 1),
            (Some(_), _) => break,
            (None, _) => {}
        }
    }
    hits
}
